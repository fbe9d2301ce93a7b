#include <fmt/core.h>
#include <unistd.h>

#include "cli/common.hpp"
#include "report/exports/exports.hpp"
#include "report/graphs.hpp"
#include "report/lean/export.hpp"

namespace warrant::cli::export_command {
namespace {

struct Call {
  std::string file;
  std::string format;
  std::string out;
  CommonOptions common;
};

struct Export {
  std::string text;
  int status = exit_success;
};

// What is exported is then not all that was asked for.
int status_of_gaps(std::span<const Result> results) {
  int status = exit_success;
  for (const Result& result : results) {
    if (result.verdict != Verdict::unknown) continue;
    warn(fmt::format("`{}` is left out, since it is unknown: {}", result.goal.ref.name, result.reason));
    status = exit_unknown;
  }
  return status;
}

// The tableau of each proof, or else the countermodel or the trace.
Export evidence(const Call& call, const std::vector<Task>& tasks) {
  constexpr std::size_t max_tableau_nodes = 1000;
  const std::vector<Result> results = call.common.prove(tasks);
  Export graphs{{}, status_of_gaps(results)};
  for (const Result& result : results) {
    const std::string tableau = result.verdict == Verdict::proved ? report::tableau_dot(result, max_tableau_nodes) : "";
    graphs.text += tableau.empty() ? report::evidence_dot(result) : tableau;
  }
  if (graphs.text.empty() && graphs.status == exit_success) {
    throw InputError({}, "there is nothing to draw: no goal has a countermodel, a trace or a small tableau");
  }
  return graphs;
}

Goal only_goal(const Call& call, std::vector<Task> tasks) {
  if (tasks.empty()) throw InputError({}, fmt::format("{} has no goal to export", call.file));
  if (tasks.size() > 1) {
    throw InputError({}, fmt::format("{} holds one goal, and there are {}", call.format, tasks.size()),
                     fmt::format("choose one, as in `--goal {}`", tasks.front().ref.name));
  }
  build(tasks, call.common.prove_options());
  // No single path shows both that the assumptions can be met and that the goal fails, so only the second is asked.
  if (const Task& first = tasks.front(); first.goal().system && !first.goal().assumptions.empty()) {
    tasks = {{first.model, first.model->retry(first.goal(), Verdict::refuted).value()}};
    build(tasks, call.common.prove_options());
  }
  const Task& task = tasks.front();
  if (!task.obstacle.empty()) throw LimitError(task.obstacle);
  for (const Verdict verdict : {Verdict::proved, Verdict::refuted}) {
    if (const auto doubt = task.model->doubt(task.goal(), verdict)) {
      warn(fmt::format("if another tool finds this {}, that says nothing of the source: {}", to_string(verdict),
                       *doubt));
    }
  }
  return task.goal();
}

Export convert(const Call& call, std::span<const std::unique_ptr<InterpretedModel>> models) {
  const bool of_goals = call.format == "dot" && !call.common.goals.empty();
  const std::string doing = fmt::format("exporting {} to {}", call.file, call.format);
  if (!of_goals) {
    const Phase phase = call.common.phase(doing);
    if (std::optional<std::string> own = models.front()->render(call.format)) return {std::move(*own)};
  }
  if (call.format == "dot") return evidence(call, call.common.tasks(models));
  if (call.format == "lean") {
    std::vector<Task> tasks = call.common.tasks(models);
    for (Task& task : tasks) task.clausal = true;
    const std::vector<Result> results = call.common.prove(std::move(tasks));
    const Phase phase = call.common.phase(doing);
    Export theorems{report::to_lean(*models.front(), results), status_of_gaps(results)};
    for (const Result& result : results) {
      const std::optional<std::string> obstacle = report::lean_obstacle(result.goal);
      if (!obstacle) continue;
      warn(fmt::format("`{}` is left out, since {}", result.goal.ref.name, *obstacle));
      theorems.status = exit_unknown;
    }
    return theorems;
  }
  const std::map<std::string, std::string (*)(const Goal&)> encodings{{"aiger", report::to_aiger},
                                                                      {"smv", report::to_smv},
                                                                      {"promela", report::to_promela},
                                                                      {"smtlib", report::to_smtlib}};
  if (!encodings.contains(call.format))
    throw InputError({}, fmt::format("the language of {} has no export to {}", call.file, call.format));
  const Goal goal = only_goal(call, call.common.tasks(models));
  const Phase phase = call.common.phase(doing);
  return {encodings.at(call.format)(goal)};
}

int run(const Call& call) {
  if (std::error_code absent; std::filesystem::equivalent(call.file, call.out, absent)) {
    throw InputError({}, fmt::format("--out would overwrite the source {}", call.file));
  }
  if (call.format == "aiger" && call.out.empty() && isatty(STDOUT_FILENO) != 0) {
    throw InputError({}, "AIGER is a binary format", "name a file with --out");
  }
  if (!call.out.empty()) require_writable_file(call.out);
  const Export result = convert(call, call.common.load_all({call.file}));
  if (call.out.empty()) {
    print(result.text);
  } else if (!result.text.empty()) {
    write_atomically(call.out, result.text);
  }
  return result.status;
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  CommonOptions& common = call->common;
  const std::vector<Option> own{{"FILE", &call->file, "The source", "", {}, true},
                                {"--to",
                                 &call->format,
                                 "The format",
                                 "FORMAT",
                                 {"aiger", "smv", "promela", "smtlib", "dot", "ltl", "larva", "lean"},
                                 true},
                                {"--goal", &common.goals, "Take only this goal (repeatable for dot and lean)", "NAME"},
                                {"-o,--out", &call->out, "Write to this file (default: standard output)", "FILE"}};
  return {"export", "Write a model, a goal or a proof for another tool",
          joined({own, common.source_options(), common.search_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::export_command
