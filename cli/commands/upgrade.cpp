// Brings the certificates and reports of an earlier release up to date. No verdict ever changes on the way.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <tuple>

#include "checker/verifier/verifier.hpp"
#include "cli/common.hpp"
#include "cli/terminal.hpp"
#include "logic/mapped.hpp"

namespace warrant::cli::upgrade_command {
namespace {

namespace fs = std::filesystem;

struct Call {
  std::string source;
  std::vector<std::string> certificates;
  std::string out;
  CommonOptions common;
};

// Each source under each setting, loaded once.
class Sources {
 public:
  InterpretedModel& get(const fs::path& path, const Settings& settings, const CommonOptions& common) {
    const Phase phase = common.phase("reading " + path.string());
    std::unique_ptr<InterpretedModel>& model = models_[{path, settings.parameters, settings.goals_file}];
    if (!model) model = load(path, settings);
    return *model;
  }

 private:
  std::map<std::tuple<fs::path, std::map<std::string, std::string>, std::string>, std::unique_ptr<InterpretedModel>>
      models_;
};

// Nothing if the source does not have the certificate's goal.
std::optional<Claim> claim_in(Model& model, std::string_view certificate, const CommonOptions& common) {
  const Phase phase = common.phase("building the goal of a certificate");
  try {
    return claim_of(model, statement_in(certificate));
  } catch (const checker::Rejection&) {
    return std::nullopt;
  }
}

bool is_accepted(const Claim& claim, const std::string& certificate, const CommonOptions& common) {
  const Phase phase = common.phase("checking a certificate");
  try {
    std::ignore = claim.goal.verify(certificate);
    return true;
  } catch (const checker::Rejection&) {
    return false;
  }
}

// Nothing if the skeleton is no proof about the source.
std::optional<Certified> rebuilt(const Claim& claim, std::string_view certificate, const CommonOptions& common) {
  const Progress progress("rebuilding leaves");
  return with_new_leaves(claim.goal, claim.statement.verdict, certificate, common.prove_options());
}

// Throws checker::Rejection unless the result has the verdict that was stored.
void require_verdict(const Result& result, std::string_view stored) {
  if (to_string(result.verdict) == stored) return;
  if (interrupt_token().stop_requested()) throw Stopped{};
  throw checker::Rejection(fmt::format("it gives `{}` as {}, and this release finds it {}{}", result.goal.ref.name,
                                       stored, to_string(result.verdict),
                                       result.reason.empty() ? "" : ": " + result.reason));
}

Certified proved_again(InterpretedModel& model, std::string_view certificate, const CommonOptions& common) {
  checker::Statement statement = statement_in(certificate);
  // A query under a declared name is an approximation, which the prover chooses afresh.
  if (std::ranges::count(model.goal_names(), statement.goal.name) > 0) statement.goal.query.clear();
  Result result = std::move(common.prove({{&model, statement.goal}}).front());
  require_verdict(result, to_string(statement.verdict));
  if (!result.certified) throw checker::Rejection("its goal has no certificate in this release");
  return *result.certified;
}

void report_misfit(const std::string& path, std::string_view reason) {
  std::fputs(printable(fmt::format("{}: left as it is, since {}\n", path, reason)).c_str(), stderr);
}

int upgrade_certificates(const Call& call) {
  const auto target = [&](const fs::path& path) { return call.out.empty() ? path : call.out / path.filename(); };
  std::map<fs::path, std::string> writers;
  for (const std::string& path : call.certificates) {
    if (const std::string& first = writers.try_emplace(target(path), path).first->second; first != path) {
      throw InputError({}, fmt::format("both {} and {} would be written to {}", first, path, target(path).string()));
    }
  }
  Sources sources;
  if (!call.out.empty()) make_folder(call.out);
  int status = exit_success;
  for (const std::string& path : call.certificates) {
    std::string certificate = read_file(path, SIZE_MAX);
    try {
      const checker::Statement stated = statement_in(certificate);
      InterpretedModel& model = sources.get(call.source, {stated.parameters, stated.goals_file}, call.common);
      const std::optional<Claim> claim = claim_in(model, certificate, call.common);
      const bool current = claim && is_accepted(*claim, certificate, call.common);
      if (!current) {
        const std::optional<Certified> kept = claim ? rebuilt(*claim, certificate, call.common) : std::nullopt;
        certificate = (kept ? *kept : proved_again(model, certificate, call.common)).text();
      }
      if (!current || !call.out.empty()) write_atomically(target(path), certificate);
      print(printable(fmt::format("{}: {}\n", target(path).string(), current ? "already up to date" : "upgraded")));
    } catch (const checker::Rejection& rejection) {
      report_misfit(path, fmt::format("it does not fit {}: {}", call.source, rejection.what()));
      status = exit_refuted;
    }
  }
  return status;
}

struct StoredGoal {
  Task search;
  std::string verdict;
  double seconds;
  bool certified;
  std::optional<std::size_t> section = {};  // whose evidence it is
  std::optional<Task> recheck = {};         // if its certificate is about a goal that the source still has
};

// What a report's manifest says, as work for the prover.
class StoredBundle {
 public:
  StoredBundle(const fs::path& folder, const CommonOptions& common) : folder_(folder), common_(common) {
    const fs::path path = folder / "manifest.json";
    try {
      const auto manifest = nlohmann::json::parse(read_file(path, SIZE_MAX));
      title = manifest.at("title");
      for (const nlohmann::json& file : manifest.value("files", nlohmann::json::array())) {
        const nlohmann::json& goals_file = file.at("goals_file");
        add_source(file.at("file"), {file.at("parameters"), goals_file.is_null() ? "" : goals_file.get<std::string>()});
      }
      for (const nlohmann::json& goal : manifest.at("goals")) add_source_of(goal, manifest.at("goals"));
      for (const nlohmann::json& goal : manifest.at("goals")) add_goal(goal);
      for (const nlohmann::json& file : manifest.value("files", nlohmann::json::array())) {
        for (const nlohmann::json& finding : file.value("findings", nlohmann::json::array()))
          add_section(finding, *by_file_.at(file.at("file")), manifest.at("goals"));
      }
    } catch (const nlohmann::json::exception& error) {
      throw InputError({}, fmt::format("{} is not the manifest of a report", path.string()), error.what());
    }
  }

  std::string title;
  std::vector<InterpretedModel*> models;
  std::vector<StoredGoal> goals;
  std::vector<Section> sections;  // without their evidence

 private:
  void add_source(const std::string& file, const Settings& settings) {
    by_file_[file] = models.emplace_back(&sources_.get(folder_ / file, settings, common_));
  }

  // The first release lists no files.
  void add_source_of(const nlohmann::json& goal, const nlohmann::json& entries) {
    const std::string file = goal.at("file");
    if (by_file_.contains(file)) return;
    Settings settings{goal.at("parameters")};
    // Only a certificate names the goals file.
    const auto certified = std::ranges::find_if(entries, [&](const nlohmann::json& other) {
      return other.at("file") == file && !other.at("certificate").is_null();
    });
    if (certified != entries.end())
      settings.goals_file = statement_in(read_file(certificate_of(*certified), SIZE_MAX)).goals_file;
    add_source(file, settings);
  }

  void add_goal(const nlohmann::json& goal) {
    const std::string file = goal.at("file");
    InterpretedModel* const model =
        &sources_.get(folder_ / file, {goal.at("parameters"), by_file_.at(file)->settings.goals_file}, common_);
    GoalRef ref{goal.at("name")};
    if (std::ranges::count(model->goal_names(), ref.name) == 0) ref.query = goal.value("query", "");
    StoredGoal& stored = goals.emplace_back(
        StoredGoal{{model, ref}, goal.at("verdict"), goal.at("seconds"), !goal.at("certificate").is_null()});
    if (stored.verdict == "unknown") stored.search.obstacle = goal.at("reason");
    if (!stored.certified) return;
    const std::optional<Claim> claim = claim_in(*model, read_file(certificate_of(goal), SIZE_MAX), common_);
    if (claim && claim->statement.goal.name == stored.search.ref.name)
      stored.recheck = {
          .model = model, .ref = claim->statement.goal, .built = claim->goal, .recheck = certificate_of(goal)};
  }

  void add_section(const nlohmann::json& finding, const Model& model, const nlohmann::json& entries) {
    Section section{finding.at("kind"), &model, finding.at("title"), finding.at("summary"), finding.at("columns")};
    section.fault = finding.at("fault");
    section.undecided = finding.at("undecided");
    nlohmann::json places = nlohmann::json::object();  // of its goals, by their ids
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (entries[index].value("finding", nlohmann::json()) != finding.at("id")) continue;
      places.emplace(entries[index].at("id"), places.size());
      goals[index].section = sections.size();
    }
    const auto place_of = [&](const std::string& id) -> std::size_t { return places.at(id); };
    for (const nlohmann::json& id : finding.at("told")) section.told.insert(place_of(id));
    for (const nlohmann::json& stored : finding.at("rows")) {
      std::vector<Section::Cell>& row = section.rows.emplace_back();
      for (std::size_t column = 0; column < section.columns.size(); ++column) {
        const nlohmann::json& cell = stored.at(column);
        const nlohmann::json& goal = cell.at("goal");
        row.push_back(
            {cell.at("text"), goal.is_null() ? std::nullopt : std::optional(place_of(goal)), cell.at("formula")});
      }
    }
    sections.push_back(std::move(section));
  }

  [[nodiscard]] fs::path certificate_of(const nlohmann::json& goal) const {
    return folder_ / goal.at("certificate").get<std::string>();
  }

  fs::path folder_;
  const CommonOptions& common_;
  Sources sources_;
  std::map<std::string, InterpretedModel*> by_file_;
};

// A result for each goal. It is `reused` if the checker accepts the stored certificate, and otherwise unknown.
std::vector<Result> recheck(const std::vector<StoredGoal>& goals, const CommonOptions& common) {
  return common.prove(mapped(goals, [](const StoredGoal& goal) {
    return goal.recheck.value_or(Task{.model = goal.search.model, .ref = goal.search.ref, .obstacle = "not certified"});
  }));
}

void decide_the_rest(const std::vector<StoredGoal>& goals, std::vector<Result>& results, const CommonOptions& common) {
  std::vector<Task> tasks;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    if (!results[index].reused) tasks.push_back(goals[index].search);
  }
  std::vector<Result> found = common.prove(std::move(tasks));
  auto next = found.begin();
  for (std::size_t index = 0; index < goals.size(); ++index) {
    Result& result = results[index];
    if (!result.reused) result = std::move(*next++);
    // A paper may quote the time, which was that of a search.
    if (result.reused || result.verdict == Verdict::unknown) result.seconds = goals[index].seconds;
  }
}

// Moves the results that are evidence to their sections.
std::vector<Section> take_evidence(const StoredBundle& stored, std::vector<Result>& results,
                                   const CommonOptions& common) {
  std::vector<Section> sections = stored.sections;
  std::vector<Result> own;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const StoredGoal& goal = stored.goals[index];
    if (goal.section && sections[*goal.section].kind == "sweep")
      std::ignore = common.add_notes({&goal.search.model, 1}, {&results[index], 1});
    (goal.section ? sections[*goal.section].evidence : own).push_back(std::move(results[index]));
  }
  results = std::move(own);
  return sections;
}

// The page and the PDF describe the certificates, so the whole report is written again.
int upgrade_bundle(const Call& call) {
  try {
    CommonOptions common = call.common;
    common.cross_check = false;  // It comes last, and only if the report is written.
    const StoredBundle stored(call.source, common);
    const std::string target = call.out.empty() ? call.source : call.out;
    std::vector<Result> results = recheck(stored.goals, common);
    if (call.out.empty() && std::ranges::equal(stored.goals, results, {}, &StoredGoal::certified, &Result::reused)) {
      print(printable(fmt::format("{}: already up to date\n", target)));
      return exit_success;
    }
    report::require_room(target);
    decide_the_rest(stored.goals, results, common);
    for (std::size_t index = 0; index < results.size(); ++index)
      require_verdict(results[index], stored.goals[index].verdict);
    const std::vector<Section> sections = take_evidence(stored, results, common);
    cross_check(results, common.prove_options());
    write_report(common, stored.models, results, sections, stored.title, target);
    print(printable(fmt::format("{}: upgraded\n", target)));
    return exit_success;
  } catch (const checker::Rejection& rejection) {
    report_misfit(call.source, rejection.what());
    return exit_refuted;
  }
}

int run(const Call& call) {
  const bool bundle = fs::is_directory(call.source);
  if (bundle != call.certificates.empty())
    throw InputError({}, "`upgrade` takes a source and its certificates, or the folder of a report alone");
  return bundle ? upgrade_bundle(call) : upgrade_certificates(call);
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  call->common.cross_check_timeout = 5;
  const std::vector<Option> own{
      {"SOURCE", &call->source, "The file that the certificates are about, or the folder of a report", "", {}, true},
      {"CERTIFICATE", &call->certificates, "Each is replaced once the checker accepts its new text"},
      {"--out", &call->out, "Write to this folder, and leave the originals alone", "DIR"}};
  return {"upgrade", "Bring the certificates or the report of an earlier release up to date",
          joined({own, call->common.search_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::upgrade_command
