#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <iterator>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/monitor/audit.hpp"
#include "analysis/monitor/names.hpp"
#include "analysis/sections.hpp"
#include "cli/common.hpp"
#include "interpreters/contracts/remarks.hpp"
#include "report/table.hpp"

namespace warrant::cli::monitor_command {
namespace {

using contracts::Incident;

struct Call {
  std::string file;
  contracts::AuditOptions audit{"-"};
  std::string map;
  std::vector<std::string> rules;
  std::vector<std::string> keys;
  bool closed = false;
  bool quiet = false;
  bool summary = false;
  bool json = false;
  CommonOptions common;
};

// Prints incidents as they come, so that even the JSON takes no memory.
class Printer {
 public:
  explicit Printer(const Call& call)
      : call_(call), log_(printable(call.audit.log == "-" ? "<stdin>" : call.audit.log)) {
    if (call.json)
      out_ = fmt::format(R"({{"file": {}, "log": {}, "events": [)", quoted(call.file), quoted(call.audit.log));
  }

  std::optional<contracts::Summary> summary;

  void add(const Incident& incident) {
    if (summary) summary->add(incident);
    constexpr std::array names{"violation", "breach", "reparation", "owed"};
    const auto kind = static_cast<std::size_t>(incident.kind);
    ++counts_.at(kind);
    if (call_.quiet || summary) return;
    if (call_.json) {
      fmt::format_to(
          std::back_inserter(out_),
          "{}\n  {{\"kind\": \"{}\", \"line\": {}, \"key\": {}, \"label\": {}, \"clause_line\": {}, \"message\": {}}}",
          std::exchange(separator_, ","), names.at(kind), incident.line,
          incident.key.empty() ? "[]" : quoted(incident.key), incident.label.empty() ? "null" : quoted(incident.label),
          incident.clause_line, quoted(incident.message));
    } else {
      const std::string key =
          incident.key.empty() ? "" : printable(fmt::format("[{}] ", fmt::join(incident.key, ", ")));
      fmt::format_to(std::back_inserter(out_), "{}:{}: {}{}\n", log_, incident.line, key, printable(incident.message));
    }
    if (out_.size() > (std::size_t{1} << 16U)) flush();
  }

  void warn(const Diagnostic& warning) {
    flush();
    std::fputs(to_string(warning).c_str(), stderr);
    warnings_.push_back(warning_line(warning));
  }

  // What was printed before an error stays, so the object is closed.
  void abandon(const std::string& error) {
    if (call_.json && *separator_ != '\0') {
      out_ += fmt::format("\n], \"warnings\": {}, \"error\": {}}}\n", quoted(warnings_), quoted(error));
    }
    flush();
  }

  void flush() {
    // Until there is an incident, an error leaves no half object behind.
    if (out_.empty() || (call_.json && *separator_ == '\0')) return;
    print(out_);
    out_.clear();
  }

  // Returns the exit status.
  int finish(std::size_t steps) {
    const auto [violations, breaches, reparations, owed] = counts_;
    if (call_.json) {
      out_ += fmt::format(
          "\n], \"steps\": {}, \"violations\": {}, \"breaches\": {}, \"reparations\": {}, \"owed\": {}, "
          "\"warnings\": {}{}}}\n",
          steps, violations, breaches, reparations, owed, quoted(warnings_), summary ? summary_json() : "");
    } else {
      if (summary) out_ += report::table_text(log_section(*summary));
      out_ += fmt::format("{}: {}, {} with a reparation, {} met, {} still owed{}\n", report::counted(steps, "step"),
                          report::counted(violations, "violation"), report::counted(breaches, "broken norm"),
                          report::counted(reparations, "reparation"), owed,
                          warnings_.empty() ? "" : "; " + report::counted(warnings_.size(), "warning"));
    }
    print(out_);
    return violations > 0 || (call_.closed && owed > 0) ? exit_refuted : exit_success;
  }

 private:
  [[nodiscard]] std::string summary_json() const {
    nlohmann::json clauses = nlohmann::json::array();
    for (const contracts::Summary::Row& row : summary->rows()) {
      clauses.push_back({{"label", row.label.empty() ? nlohmann::json() : nlohmann::json(row.label)},
                         {"clause_line", row.line},
                         {"violations", row.violations},
                         {"violating", row.violating},
                         {"breaching", row.breaching},
                         {"owing", row.owing}});
    }
    return fmt::format(R"(, "cases": {}, "clauses": {})", summary->cases(), quoted(clauses));
  }

  static std::string quoted(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }

  const Call& call_;
  std::string log_;
  std::string out_;
  const char* separator_ = "";
  std::array<std::size_t, 4> counts_{};
  std::vector<std::string> warnings_;
};

// A limit or a signal ends the process from another thread, which first prints the incidents so far.
std::size_t audit_until_stopped(const Call& call, const contracts::Contract& contract,
                                const contracts::Mapping& mapping, Printer& printer) {
  std::timed_mutex printing;
  const LastWords last_words([&] {
    // The lock is kept, so that nothing follows. It cannot be had while a full pipe holds up the output.
    if (printing.try_lock_for(std::chrono::milliseconds(200)))
      printer.abandon(interrupt_token().stop_requested() ? "interrupted" : "a limit was reached");
  });
  const auto locked = [&](auto method) {
    return [&, method](const auto&... arguments) {
      const std::scoped_lock lock(printing);
      (printer.*method)(arguments...);
    };
  };
  contracts::AuditListener listener{locked(&Printer::add), locked(&Printer::warn), locked(&Printer::flush)};
  if (call.summary) {
    printer.summary.emplace(contract);
    listener.instance = [&](const std::vector<std::string>& key) { printer.summary->add_case(key); };
  }
  return contracts::audit(contract, mapping, call.audit, listener);
}

int run(const Call& call) {
  const std::string extension = contracts::lowered(std::filesystem::path(call.file).extension().string());
  if (extension == ".pl" || extension == ".fievel") {
    throw InputError({},
                     fmt::format("{} is an institution, and `monitor` checks logs only against contracts", call.file),
                     "write the norms as a contract (.cl), or check an agent program against them with `complies`");
  }
  const Phase phase = call.common.phase("monitoring " + call.audit.log);
  Printer printer(call);
  const auto warn = [&](const Diagnostic& warning) { printer.warn(warning); };
  std::vector<Diagnostic> warnings;
  const auto contract = contracts::read_with_remarks(Source::from_file(call.file), warnings);
  for (const Diagnostic& warning : warnings) warn(warning);

  contracts::Mapping mapping;
  for (const std::string& key : call.keys) {
    // A name with spaces needs no backquotes when it is a whole argument.
    const bool one_name = key.find_first_of(",`$") == std::string::npos;
    contracts::read_mapping(Source::from_text("--key", one_name ? "key `" + key + '`' : "key " + key), *contract,
                            mapping);
  }
  mapping.key_is_final = !call.keys.empty();
  if (!call.map.empty()) contracts::read_mapping(Source::from_file(call.map), *contract, mapping);
  for (const std::string& rule : call.rules)
    contracts::read_mapping(Source::from_text("--rule", rule), *contract, mapping);

  try {
    return printer.finish(audit_until_stopped(call, *contract, mapping, printer));
  } catch (const InputError& error) {
    printer.abandon(warning_line(error.diagnostics().front()));
    throw;
  }
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  return {
      "monitor", "Check a log against a contract",
      joined({{{"FILE", &call->file, "The contract", "", {}, true},
               {"LOG", &call->audit.log, "One step a line, as CSV or JSON Lines (default: standard input)"},
               {"--map", &call->map, "Make actions and keys from the log's columns, by the rules in this file", "FILE"},
               {"--rule", &call->rules, "Add a rule, such as 'late: days > 30' (repeatable)", "RULE"},
               {"--key", &call->keys, "Run the contract once for each value of this column (repeatable)", "COLUMN"},
               {"--format",
                &call->audit.format,
                "Read the log as this (default: by its extension and first line)",
                "NAME",
                {"csv", "jsonl", "list"}},
               {"--closed", &call->closed, "The log is complete: fail if anything is still owed"},
               {"--lenient", &call->audit.lenient,
                "Only warn of what is probably a mistake, such as a slip in a name or an empty key"},
               {"--summary", &call->summary, "In place of the events, count the cases that break each clause"},
               {"-q,--quiet", &call->quiet, "Print only the totals"},
               {"--json", &call->json, "Print one JSON object"}},
              call->common.limit_options()}),
      [call] { return run(*call); }};
}

}  // namespace warrant::cli::monitor_command
