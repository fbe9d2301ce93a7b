#include "cli/common.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "api/certificate_files.hpp"
#include "axioms/justification.hpp"
#include "cli/terminal.hpp"
#include "interpreters/parameters.hpp"
#include "report/json.hpp"

namespace warrant::cli {
namespace {

constexpr std::uint64_t max_jobs = 1024;

// Goal k, counted from 0 over all files, belongs to shard k mod N + 1.
struct Shard {
  std::int64_t number = 1;
  std::int64_t count = 1;

  explicit Shard(const std::string& text) {
    if (text.empty()) return;
    std::istringstream words(text);
    char slash = 0;
    if (!(words >> number >> slash >> count) || !words.eof() || slash != '/' || number < 1 || number > count) {
      throw InputError({}, fmt::format("`{}` is not a shard", text), "write I/N with I from 1 to N, such as 2/8");
    }
  }
};

// The tasks of the wanted goals that fall to the shard.
std::vector<Task> chosen_tasks(std::vector<Task> tasks, const std::vector<std::string>& wanted, const Shard& shard,
                               const std::string& out) {
  // Names are given first, so that they do not depend on what is chosen.
  name_certificates(tasks, out);
  std::vector<std::string> names;
  names.reserve(tasks.size());
  for (const Task& task : tasks) names.push_back(task.ref.name);
  Diagnostics diagnostics;
  for (const std::string& name : wanted) {
    if (std::ranges::find(names, name) != names.end()) continue;
    diagnostics.error({}, fmt::format("there is no goal `{}`", name), suggestion(name, names));
  }
  diagnostics.throw_if_failed();
  std::vector<Task> chosen;
  std::int64_t position = 0;
  for (Task& task : tasks) {
    if (!wanted.empty() && std::ranges::find(wanted, task.ref.name) == wanted.end()) continue;
    if (position++ % shard.count + 1 == shard.number) chosen.push_back(std::move(task));
  }
  return chosen;
}

}  // namespace

std::vector<Option> joined(const std::vector<std::vector<Option>>& groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) std::fputs(to_string(diagnostic).c_str(), stderr);
}

std::vector<Option> CommonOptions::source_options() {
  return {{"-D,--define", &definitions, "Set a parameter of the source (repeatable)", "NAME=VALUE"},
          {"--goals", &goals_file, "Read further goals from this file", "FILE"}};
}

std::vector<Option> CommonOptions::selection_options() {
  return {{"--goal", &goals, "Take only this goal (repeatable)", "NAME"},
          {"--shard", &shard, "Take only every Nth goal, from the Ith on", "I/N"}};
}

std::vector<Option> CommonOptions::limit_options() {
  return {{"--timeout", &timeout, "Give up on a goal, or on other work, after this long (default: never)", "SECONDS"},
          {"--memory", &memory_mb, "Give up beyond this much memory (default: 3/4 of the machine's)", "MB"}};
}

std::vector<Option> CommonOptions::search_options() {
  const std::vector<Option> own{
      {"-j,--jobs", &jobs, "Use this many threads (default: one for each core)", "N"},
      {"--solver", &solver, "Search with this solver", "NAME", {"auto", "z3", "cvc5", "cadical"}},
      {"--strategy", &strategies, "Search only with these strategies, or with no-NAME leave one out", "NAME,..."},
      {"--cross-check", &cross_check, "Have Z3 and cvc5 discharge each obligation of a certificate again"},
      {"--cross-check-timeout", &cross_check_timeout, "Give each solver this long for each goal's cross-check",
       "SECONDS"}};
  return joined({limit_options(), own});
}

std::vector<Option> CommonOptions::output_options() {
  return {{"--json", &json, "Print one JSON object"},
          {"--explain", &explain, "Show formulas, invariants, witnesses and every step of a trace"},
          {"--stats", &statistics, "Show the counters of the search"},
          {"--out", &out, "Write certificates to this folder, and reuse those that are there", "DIR"}};
}

std::vector<Option> CommonOptions::note_options() {
  return {{"--notes", &note_seconds, "Look this long for vacuous proofs and unused parts of each file", "SECONDS"}};
}

std::vector<Option> CommonOptions::all() {
  return joined({source_options(), selection_options(), search_options(), output_options()});
}

Phase CommonOptions::phase(const std::string& doing) const {
  set_memory_limit(memory_mb);
  return {doing, timeout};
}

SourcePtr CommonOptions::read(const std::string& file) const {
  const Phase reading = phase("reading " + file);
  return Source::from_file(file);
}

Settings CommonOptions::settings(const std::string& file) const {
  namespace fs = std::filesystem;
  Settings settings;
  for (const std::string& definition : definitions) {
    const std::size_t equals = definition.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw InputError({}, fmt::format("`{}` sets no parameter", definition), "write -D NAME=VALUE");
    }
    const std::string name = definition.substr(0, equals);
    if (!settings.parameters.emplace(name, definition.substr(equals + 1)).second) {
      throw InputError({}, fmt::format("the parameter `{}` is set twice", name));
    }
  }
  if (!goals_file.empty())
    settings.goals_file = fs::proximate(fs::absolute(goals_file), fs::absolute(file).parent_path());
  return settings;
}

std::set<std::string> CommonOptions::parameters_of(const std::string& file) const {
  const Phase reading = phase("reading " + file);
  return parameter_names(file, goals_file);
}

std::vector<SourceCall> CommonOptions::calls(const std::vector<std::string>& files) const {
  std::vector<SourceCall> distinct;
  std::set<std::filesystem::path> seen;
  for (const std::string& file : files) {
    if (seen.insert(std::filesystem::path(file).lexically_normal()).second) distinct.push_back({file, settings(file)});
  }
  if (distinct.size() < 2 || definitions.empty()) return distinct;
  const auto own = mapped(distinct, [&](const SourceCall& call) { return parameters_of(call.file); });
  for (std::size_t index = 0; index < distinct.size(); ++index) {
    // One that no file has stays, and each says why it cannot take it.
    std::erase_if(distinct[index].settings.parameters, [&](const auto& parameter) {
      const auto has_it = [&](const std::set<std::string>& names) { return names.contains(parameter.first); };
      return !has_it(own[index]) && std::ranges::any_of(own, has_it);
    });
  }
  return distinct;
}

std::unique_ptr<InterpretedModel> CommonOptions::load_quietly(const SourceCall& call) const {
  const Phase reading = phase("reading " + call.file);
  return axioms::load_justified(Source::from_file(call.file), call.settings);
}

std::unique_ptr<InterpretedModel> CommonOptions::load(const std::string& file) const {
  return std::move(load_all({file}).front());
}

std::vector<std::unique_ptr<InterpretedModel>> CommonOptions::load_each(const std::vector<SourceCall>& calls) const {
  std::vector<std::unique_ptr<InterpretedModel>> models;
  std::vector<Diagnostic> errors;
  for (const SourceCall& call : calls) {
    try {
      print_diagnostics(models.emplace_back(load_quietly(call))->warnings);
    } catch (const InputError& error) {
      errors.insert(errors.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!errors.empty()) throw InputError(std::move(errors));
  return models;
}

std::vector<Task> CommonOptions::tasks(std::span<const std::unique_ptr<InterpretedModel>> models) const {
  std::vector<Task> unbuilt;
  for (const std::unique_ptr<InterpretedModel>& model : models) {
    std::vector<std::string> names = model->goal_names();
    if (names.empty())
      warn(fmt::format("{} has no goals, so nothing is proved about it", model->sources.front()->path()));
    for (std::string& name : names) unbuilt.push_back({model.get(), {std::move(name)}});
  }
  return select(std::move(unbuilt));
}

std::vector<Task> CommonOptions::select(std::vector<Task> tasks) const {
  return chosen_tasks(std::move(tasks), goals, Shard(shard), out);
}

ProveOptions CommonOptions::prove_options() const {
  if (jobs > max_jobs) throw InputError({}, fmt::format("--jobs is at most {}", max_jobs));
  check_strategies(strategies);
  return {.timeout = timeout,
          .memory_mb = memory_mb,
          .jobs = static_cast<unsigned>(jobs),
          .solver = solver_named(solver),
          .cross_check = cross_check,
          .out = out,
          .interrupt = interrupt_token(),
          .cross_check_timeout = cross_check_timeout,
          .start = start,
          .explain = !terse || explain || json,
          .strategies = strategies};
}

std::vector<Result> CommonOptions::prove(std::vector<Task> tasks) const {
  const std::string goals_text = report::counted(tasks.size(), "goal");
  Progress progress(fmt::format("0 of {} done", goals_text));
  std::mutex mutex;
  std::set<const Result*> done;  // They lie in one array, so this is the order of the tasks.
  const LastWords last_words([&] {
    const std::scoped_lock lock(mutex);
    std::vector<Result> results;
    results.reserve(done.size());
    for (const Result* result : done) results.push_back(*result);
    show(results);
  });
  return warrant::prove(std::move(tasks), prove_options(), [&](const Result& result) {
    const std::scoped_lock lock(mutex);
    done.insert(&result);
    if (!result.write_failure.empty()) std::fputs(to_string(Diagnostic{{}, result.write_failure}).c_str(), stderr);
    progress.set(fmt::format("{} of {} done; {} is {}", done.size(), goals_text, printable(result.goal.ref.name),
                             to_string(result.verdict)));
  });
}

std::vector<FileNotes> CommonOptions::add_notes(std::span<InterpretedModel* const> models,
                                                std::span<Result> results) const {
  const Progress progress("looking for vacuous proofs and unused parts");
  const LastWords last_words([&] { show(results); });
  std::vector<FileNotes> files;
  const std::optional<double> seconds = note_seconds < 0 ? std::nullopt : std::optional(note_seconds);
  for (InterpretedModel* model : models)
    files.push_back(seconds == 0 ? FileNotes{model} : ask_probes(*model, results, prove_options(), seconds));
  return files;
}

report::TextStyle CommonOptions::style() const {
  return {.explain = explain, .statistics = statistics, .colour = wants_colour()};
}

void CommonOptions::show(std::span<const Result> results, std::span<const FileNotes> files) const {
  print(json ? report::json_text(report::results_json(results, files)) : report::results_text(results, files, style()));
}

report::Bundle write_report(const CommonOptions& common, std::span<InterpretedModel* const> models,
                            std::span<Result> results, std::span<const Section> sections, const std::string& title,
                            const std::filesystem::path& folder) {
  const std::vector<FileNotes> notes = common.add_notes(models, results);
  report::Bundle bundle;
  try {
    const Progress progress("drawing and typesetting");
    const LastWords last_words([&] { common.show(results, notes); });
    const StopScope scope(interrupt_token());
    heed_stop();
    bundle = report::make_bundle(models, results, notes, sections, title, common.prove_options());
  } catch (const Stopped&) {
    common.show(results, notes);
    throw LimitError("interrupted, so no report is written");
  }
  report::write_bundle(folder, bundle.files);
  print_diagnostics(bundle.warnings);
  return bundle;
}

std::vector<InterpretedModel*> pointers(std::span<const std::unique_ptr<InterpretedModel>> models) {
  std::vector<InterpretedModel*> list;
  list.reserve(models.size());
  for (const std::unique_ptr<InterpretedModel>& model : models) list.push_back(model.get());
  return list;
}

int exit_status(std::span<const Result> results) {
  if (std::ranges::any_of(results, [](const Result& result) { return !result.write_failure.empty(); }))
    return exit_wrong_input;
  int status = exit_success;
  for (const Result& result : results) {
    if (result.verdict == Verdict::unknown) {
      status = exit_unknown;
    } else if (result.verdict != result.goal.expected) {
      return exit_refuted;
    }
  }
  return status;
}

int exit_status(std::span<const Result> results, std::span<const Section> sections) {
  const int status = exit_status(results);
  const auto lacks_file = [](const Section& section) { return exit_status(section.evidence) == exit_wrong_input; };
  if (status == exit_wrong_input || std::ranges::any_of(sections, lacks_file)) return exit_wrong_input;
  if (status == exit_refuted || std::ranges::any_of(sections, &Section::fault)) return exit_refuted;
  return std::ranges::any_of(sections, &Section::undecided) ? exit_unknown : status;
}

void warn(const std::string& message) {
  std::fputs(to_string(Diagnostic{{}, message, {}, Diagnostic::Severity::warning}).c_str(), stderr);
}

}  // namespace warrant::cli
