// Decides goals side by side, within limits, and has the verifier certify each verdict.
#pragma once

#include <chrono>
#include <functional>
#include <span>

#include "api/result.hpp"
#include "logic/limits.hpp"

namespace warrant {

// The prover's headers stay behind this folder.
enum class SolverKind;
// For `auto`, `z3`, `cvc5` or `cadical`.
SolverKind solver_named(const std::string& name);

// Throws InputError unless `ProveOptions::strategies` may have this value.
void check_strategies(const std::vector<std::string>& lists);

struct ProveOptions {
  double timeout = 0;         // seconds for each goal; 0 is no limit
  std::size_t memory_mb = 0;  // for the process; 0 is a share of the machine's
  unsigned jobs = 0;          // 0 is one for each core
  SolverKind solver = {};     // automatic
  bool cross_check = false;
  std::filesystem::path out;  // the folder for certificates; empty for none
  std::stop_token interrupt;
  double cross_check_timeout = 0;  // seconds for each solver and goal; 0 is the same as `timeout`
  bool processor_time = false;     // timeouts count the processor time of the process, which a busy machine cannot eat
  // If it is set, `timeout` counts from then, for all goals together.
  std::optional<std::chrono::steady_clock::time_point> start = {};
  bool explain = true;  // whether invariants and ranks are put into words
  // Lists of names, as for --strategy. With none, all are used.
  std::vector<std::string> strategies = {};

  [[nodiscard]] bool overdue() const;
};

struct Task {
  InterpretedModel* model;
  GoalRef ref;
  std::optional<SourceGoal> built = {};
  double seconds = 0;                  // what building it took
  std::string obstacle = {};           // why the goal cannot be put, such as a limit that building it passed
  std::string certificate_name = {};   // the file's name in `out`; if empty, `prove` chooses
  std::filesystem::path recheck = {};  // if set, this certificate decides, and nothing is searched for
  bool clausal = false;                // if diagrams decide, look for some seconds for a certificate without them

  // Only its name, if it was not built.
  [[nodiscard]] Goal goal() const { return built ? built->goal() : Goal{ref}; }
};

// Builds the goal of each task that has neither one nor an obstacle. If that passes a limit, the task's verdict will be
// `unknown`. Nothing of their models may be being proved. Throws InputError.
void build(std::span<Task> tasks, const ProveOptions& options);

// Builds the goals that are not yet built, and decides them. The results are in the order of the tasks. `finished` is
// called as each is known, one call at a time. Throws InputError.
std::vector<Result> prove(std::vector<Task> tasks, const ProveOptions& options,
                          const std::function<void(const Result&)>& finished = {});

std::vector<Result> prove(InterpretedModel& model, const std::vector<GoalRef>& goals, const ProveOptions& options = {});

// What `options.cross_check` does, for results that were decided without it.
void cross_check(std::span<Result> results, const ProveOptions& options);

// The certificate's skeleton with new leaves, or nothing if it is no proof of the verdict, or has leaves by diagrams,
// which a new search finds far sooner than clausal ones. Throws LimitError.
std::optional<Certified> with_new_leaves(const SourceGoal& goal, Verdict verdict, std::string_view certificate,
                                         const ProveOptions& options);

}  // namespace warrant
