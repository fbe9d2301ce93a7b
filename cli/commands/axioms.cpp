#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "axioms/recognition.hpp"
#include "axioms/table.hpp"
#include "cli/common.hpp"
#include "cli/terminal.hpp"
#include "report/json.hpp"

namespace warrant::cli::axioms_command {
namespace {

using axioms::DecidedInstance;
using axioms::Row;
using axioms::SchemaFile;
using report::Json;

constexpr std::uint64_t max_size = 12;
constexpr std::uint64_t max_programs = 100'000;
constexpr std::uint64_t not_given = UINT64_MAX;

struct Call {
  std::string file;
  std::string schemas;
  bool as_printed = false;
  bool list = false;
  std::string instance;
  std::uint64_t per_schema = axioms::SearchOptions().per_schema;
  std::uint64_t size = not_given;
  double budget = -1;
  std::uint64_t programs = 0;
  CommonOptions common;

  [[nodiscard]] std::string reading() const { return as_printed ? "printed" : "sound"; }
};

Json substitution_json(const axioms::Substitution& substitution) {
  Json letters = Json::object();
  for (const auto& [letter, value] : substitution) letters[letter] = value;
  return letters;
}

int list_schemas(const Call& call, const SchemaFile& file) {
  std::string text;
  Json json;
  for (const axioms::Schema& schema : file.schemas) {
    for (const axioms::Form& form : schema.forms) {
      text += fmt::format("{:5} {}\n", &form == schema.forms.data() ? schema.name : "  or", form.text);
      for (const std::string& condition : form.side_conditions) text += fmt::format("{:8}where {}\n", "", condition);
      json["schemas"].push_back(
          {{"name", schema.name}, {"text", form.text}, {"side_conditions", form.side_conditions}});
    }
  }
  print(call.common.json ? report::json_text(json) : printable(text));
  return exit_success;
}

Json instance_json(const DecidedInstance& instance) {
  return {{"goal", instance.result.goal.ref.name},
          {"formula", instance.formula},
          {"premises", instance.premises},
          {"substitution", substitution_json(instance.substitution)},
          {"size", instance.size}};
}

Json row_json(const Row& row) {
  const Row::Evaluation& tested = row.evaluation;
  Json json{{"name", row.schema->name},
            {"standing", name_of(row.standing)},
            {"summary", row.summary},
            {"instances", row.instances.size()},
            {"proved", row.count(Verdict::proved)},
            {"refuted", row.count(Verdict::refuted)},
            {"unknown", row.count(Verdict::unknown)},
            {"sampled", row.sampled},
            {"tested",
             {{"size", tested.size ? Json(*tested.size) : Json()},
              {"instances", tested.instances},
              {"states", tested.states},
              {"all_states", tested.all_states},
              {"stopped_by", tested.stopped_by}}},
            {"least", row.least ? instance_json(row.instances[*row.least]) : Json()},
            {"programs", row.programs},
            {"least_program", Json()}};
  if (row.breaker) {
    json["least_program"] = instance_json(row.breaker->instance);
    json["least_program"]["text"] = row.breaker->program;
    json["least_program"]["result"] = report::result_json(row.breaker->instance.result);
  }
  return json;
}

Json table_json(const Call& call, const axioms::Table& table) {
  Json output = report::results_json(table.results());
  output["side_conditions"] = call.schemas.empty() ? call.reading() : call.schemas;
  output["schemas"] = mapped(table.rows, row_json);
  std::size_t goal = 0;
  for (const Row& row : table.rows) {
    for (const DecidedInstance& instance : row.instances) output["goals"][goal++]["formula"] = instance.formula;
  }
  return output;
}

std::string instance_text(const DecidedInstance& instance, const CommonOptions& common) {
  std::string text = report::result_text(instance.result, common.style());
  const auto letters = mapped(instance.substitution, [](const auto& pair) { return pair.first + " = " + pair.second; });
  if (letters.empty()) return text;
  const std::string line = printable(fmt::format("{:9}with:  {}\n", "", fmt::join(letters, ",  ")));
  return text.insert(text.find('\n') + 1, line);
}

std::string failures_text(const Row& row, const CommonOptions& common) {
  std::string text;
  for (std::size_t place = 0; place < row.instances.size(); ++place) {
    if (place == row.least || common.explain || !common.goals.empty())
      text += instance_text(row.instances[place], common);
  }
  if (!row.breaker) return text;
  text += fmt::format("The least generated program that breaks {}:\n    ", row.schema->name);
  for (const char byte : row.breaker->program) text += byte == '\n' ? "\n    " : std::string(1, byte);
  return text.erase(text.size() - 4) + instance_text(row.breaker->instance, common);
}

std::string table_text(const Call& call, const axioms::Table& table) {
  std::size_t width = 8;
  for (const Row& row : table.rows) width = std::max(width, row.schema->name.size() + 1);
  std::string details;
  std::string lines = fmt::format("{:{}}instances  proved  refuted  unknown\n", "schema", width);
  for (const Row& row : table.rows) {
    details += failures_text(row, call.common);
    lines += fmt::format("{:{}}{:9}{:8}{:9}{:9}  {}\n", row.schema->name, width, row.instances.size(),
                         row.count(Verdict::proved), row.count(Verdict::refuted), row.count(Verdict::unknown),
                         printable(row.summary));
  }
  std::string title =
      call.schemas.empty() ? "the " + call.reading() + " side conditions" : "the schemas of " + call.schemas;
  title = call.file.empty() ? "With " + title : call.file + ", with " + title;
  std::string text = fmt::format("{}\n{}{}{}\n", printable(title), details, details.empty() ? "" : "\n", lines);
  if (const std::vector<Result> results = table.results(); !results.empty()) text += report::tally_text(results) + '\n';
  const auto shown_for_all = [](const Row& row) {
    return row.standing == axioms::Standing::valid || row.standing == axioms::Standing::refuted;
  };
  if (!std::ranges::all_of(table.rows, shown_for_all))
    text += "Only a schema that is valid for all instances is shown to be sound.\n";
  return text;
}

axioms::SearchOptions search_options(const Call& call) {
  if (call.per_schema == 0) throw InputError({}, "--per-schema is at least 1");
  if (call.size != not_given && call.size > max_size) refuse({}, "--size is at most {}", "", max_size);
  if (call.programs > max_programs) refuse({}, "--programs is at most {}", "", max_programs);
  axioms::SearchOptions search{.per_schema = call.per_schema, .programs = call.programs};
  if (call.budget >= 0) {
    search.budget = call.budget;
    search.size = max_size;
  }
  if (call.size != not_given) search.size = call.size;
  if (!call.common.goals.empty() || !call.common.shard.empty())
    search.select = [&call](std::vector<Task> tasks) { return call.common.select(std::move(tasks)); };
  return search;
}

int check_schemas(const Call& call, const SchemaFile& file, InterpretedModel& subject) {
  const axioms::Table table = [&] {
    Progress progress("listing the instances");
    axioms::SearchOptions search = search_options(call);
    search.progress = [&](const std::string& status) { progress.set(status); };
    return axioms::check_schemas(file, subject, search, call.common.prove_options());
  }();
  print(call.common.json ? report::json_text(table_json(call, table)) : table_text(call, table));
  std::vector<Result> results = table.results();
  for (const Row& row : table.rows) {
    if (row.breaker) results.push_back(row.breaker->instance.result);
  }
  for (const Result& result : results) {
    if (!result.write_failure.empty()) print_diagnostics(std::array{Diagnostic{{}, result.write_failure}});
  }
  const int status = exit_status(results);
  const bool open = std::ranges::count(table.rows, axioms::Standing::unknown, &Row::standing) > 0 ||
                    interrupt_token().stop_requested();
  return status == exit_success && open ? exit_unknown : status;
}

std::string match_text(const axioms::Match& match, bool as_printed) {
  std::string text = match.failed ? fmt::format("has the form of {}, but fails the side condition that {}\n",
                                                match.schema->name, *match.failed)
                                  : fmt::format("is an instance of {}\n", match.schema->name);
  if (match.failed && as_printed) text += "  the paper's side condition allows it, but is unsound\n";
  if (match.form != nullptr) text += fmt::format("  {}: {}\n", match.schema->name, match.form->text);
  for (const auto& [letter, value] : match.substitution) text += fmt::format("  {} = {}\n", letter, value);
  return printable(text);
}

int classify(const Call& call, const SchemaFile& file, agents::InterpretedProgram& program) {
  const CommonOptions& common = call.common;
  const axioms::Recognition found =
      axioms::recognise(file, program, "--instance", call.instance, common.prove_options());
  const std::vector<Result> results = common.prove({found.task});
  if (common.json) {
    Json output = report::results_json(results);
    output["instance_of"] = found.is_instance() ? Json(found.matches[0].schema->name) : Json();
    output["matches"] = Json::array();
    for (std::size_t i = 0; i < found.matches.size(); ++i) {
      const axioms::Match& match = found.matches[i];
      output["matches"].push_back({{"schema", match.schema->name},
                                   {"substitution", substitution_json(match.substitution)},
                                   {"failed_side_condition", match.failed ? Json(*match.failed) : Json()},
                                   {"allowed_as_printed", bool{found.allowed_as_printed[i]}}});
    }
    print(report::json_text(output));
    return exit_status(results);
  }
  for (std::size_t i = 0; i < found.matches.size(); ++i)
    print("The formula " + match_text(found.matches[i], found.allowed_as_printed[i]));
  if (found.matches.empty())
    print(fmt::format("The formula is an instance of no schema{}\n", found.may_be_tautology ? ", unless of CL" : ""));
  constexpr std::array<std::string_view, 3> validity{"It is valid", "It is not valid",
                                                     "It is unknown whether it is valid"};
  print(fmt::format("{} in the program's model\n{}", validity.at(static_cast<std::size_t>(results[0].verdict)),
                    report::result_text(results[0], common.style())));
  return exit_status(results);
}

int run(Call& call) {
  call.common.share_timeout();
  if (call.schemas.empty() && call.file.ends_with(".axioms")) std::swap(call.file, call.schemas);
  std::optional<SchemaFile> own;
  if (!call.schemas.empty()) {
    if (call.as_printed) throw InputError({}, "--as-printed and --schemas each choose the schemas", "give one of them");
    own = axioms::read_schemas(call.common.read(call.schemas));
  }
  const SchemaFile& file = own ? *own : built_in(call.as_printed ? axioms::BuiltIn::printed : axioms::BuiltIn::sound);
  if (call.list) return list_schemas(call, file);
  if (call.file.empty()) {
    if (!call.instance.empty()) throw InputError({}, "--instance needs a 3APL program");
    if (!own && call.programs == 0)
      throw InputError({}, "axioms needs a 3APL program, --schemas, --programs or --list");
    const auto subject = axioms::no_program(std::filesystem::path(call.common.out) / "schemas.pdl");
    if (!call.common.out.empty()) {
      make_folder(call.common.out);
      write_atomically(subject->sources.front()->path(), subject->sources.front()->text());
    }
    return check_schemas(call, file, *subject);
  }
  const SourcePtr source = call.common.read(call.file);
  if (family_of(source) != Family::agents) throw InputError({}, call.file + " is not a 3APL program");
  const auto program = call.common.load_as<agents::InterpretedProgram>(source);
  return call.instance.empty() ? check_schemas(call, file, *program) : classify(call, file, *program);
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{
      {"PROGRAM", &call->file, "A 3APL program in the paper's propositional language"},
      {"--schemas", &call->schemas, "Check the schemas of this .axioms file, in place of the paper's", "FILE"},
      {"--as-printed", &call->as_printed, "Use the paper's side conditions, which admit false instances"},
      {"--instance", &call->instance, "Say which schema this is an instance of, and whether it is valid", "FORMULA"},
      {"--per-schema", &call->per_schema, "Prove at most this many instances of a schema (default: 500)", "N"},
      {"--size", &call->size, "Test instances up to this size (default: 3, or with --budget, any)", "N"},
      {"--budget", &call->budget, "Test instances for this much processor time (default: 5)", "SECONDS"},
      {"--programs", &call->programs, "Also try this many small generated programs", "N"},
      {"--list", &call->list, "Print the schemas and their side conditions"}};
  CommonOptions& common = call->common;
  return {"axioms", "Check axiom schemas: your own, or those of PDL-3APL",
          joined({own, common.selection_options(), common.search_options(), common.output_options()}),
          [call] { return run(*call); }};
}

}  // namespace warrant::cli::axioms_command
