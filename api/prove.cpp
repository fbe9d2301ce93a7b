#include "api/prove.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <numeric>
#include <utility>

#include "api/certificate_files.hpp"
#include "api/decide.hpp"
#include "api/files.hpp"
#include "api/goal_queue.hpp"
#include "api/watchdog.hpp"
#include "prover/threads.hpp"

namespace warrant {
namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// While it waits for parts of this job, an isolated thread takes up no other goal, whose time would count here.
Watchdog::Outcome limited(Watchdog& watchdog, Watchdog::Allowance time, Context context,
                          const std::function<void(const Context&)>& job) {
  return watchdog.run(time, [&](const std::stop_token& stop) {
    context.stop = stop;
    tbb::this_task_arena::isolate([&] { job(context); });
  });
}

void cross_check(Result& result, Watchdog& watchdog, const ProveOptions& options, Statistics* statistics) {
  const double seconds = options.cross_check_timeout > 0 ? options.cross_check_timeout : options.timeout;
  for (const auto& solver : {std::pair(SolverKind::z3, "z3"), std::pair(SolverKind::cvc5, "cvc5")}) {
    if (!result.certified || result.by_evaluation) return;
    const auto outcome = limited(watchdog, {seconds}, {solver.first, {}, statistics}, [&](const Context& context) {
      try {
        result.by_evaluation = !discharge_again(result, context);
        if (!result.by_evaluation) result.checked_by.emplace_back(solver.second);
      } catch (const checker::Rejection& rejection) {
        result = {result.model, result.goal, Verdict::unknown,
                  fmt::format("internal error: {} disagrees with the checker: {}", solver.second, rejection.what())};
      }
    });
    if (outcome.failure.empty()) continue;
    result.notes.push_back(fmt::format("{} did not finish its cross-check ({})", solver.second, outcome.failure));
  }
}

void note_progress(Result& result) {
  std::vector<std::string> figures;
  for (const std::string_view name : {peak::states, peak::depth, peak::diagram_nodes}) {
    const auto found = result.statistics.find(std::string(name));
    if (found != result.statistics.end())
      figures.push_back(fmt::format("{} {}", fmt::group_digits(found->second), name));
  }
  if (!figures.empty()) result.notes.push_back(fmt::format("the search got as far as {}", fmt::join(figures, ", ")));
}

// One call of `prove`.
class ProofRun {
 public:
  ProofRun(std::vector<Task> tasks, const ProveOptions& options, const std::function<void(const Result&)>& finished)
      : tasks_(std::move(tasks)),
        options_(options),
        strategies_(options.strategies),
        finished_(finished),
        watchdog_(options),
        results_(tasks_.size()) {
    if (options.out.empty()) return;
    make_folder(options.out);
    require_writable(options.out);
    name_certificates(tasks_, options.out);
  }

  std::vector<Result> run() {
    std::vector<std::size_t> open(tasks_.size());
    std::iota(open.begin(), open.end(), 0);
    while (!open.empty()) {
      // Goals can be built only while every model is idle.
      for (const std::size_t index : open) build(tasks_[index], watchdog_, options_.timeout);
      attempt_all(open, [&](std::size_t index, double turn) { return attempt(index, turn); });
      // A verdict must not depend on which goals happened to share the memory.
      for (const std::size_t index : std::exchange(crowded_out_, {})) attempt(index, 0);
      if (fault_) std::rethrow_exception(fault_);
      open.clear();
      for (const auto& [index, goal] : std::exchange(replacements_, {})) {
        tasks_[index].ref = goal;
        tasks_[index].built.reset();
        open.push_back(index);
      }
    }
    return std::move(results_);
  }

 private:
  [[nodiscard]] std::string earlier_certificate(const Task& task) const {
    if (!task.recheck.empty()) return read_file(task.recheck, SIZE_MAX);
    const std::filesystem::path path = options_.out / task.certificate_name;
    std::error_code absent;
    if (options_.out.empty() || !std::filesystem::is_regular_file(path, absent)) return {};
    try {
      return read_file(path, SIZE_MAX);
    } catch (const InputError&) {
      return {};
    }
  }

  // A certificate that cannot be written costs no goal its verdict.
  void save(const Task& task, Result& result) const {
    if (!result.certified) return;
    result.certificate_path = task.recheck;
    if (options_.out.empty()) return;
    const std::filesystem::path path = options_.out / task.certificate_name;
    try {
      if (!result.reused || !task.recheck.empty()) write_atomically(path, result.certified->text());
      result.certificate_path = path;
    } catch (const InputError& error) {
      result.write_failure = error.diagnostics().front().message;
    }
  }

  // Returns false if only the turn's seconds were too few. With 0, it has all its time.
  bool attempt(std::size_t index, double turn) {
    const Task& task = tasks_[index];
    const auto start = std::chrono::steady_clock::now();
    Result& result = results_[index];
    const double spent = result.seconds;
    const Watchdog::Allowance allowance{options_.timeout, spent + task.seconds};
    const bool short_turn = turn > 0 && (allowance.seconds == 0 || turn < allowance.seconds - allowance.spent);
    Statistics statistics;
    Decision decision{{task.model, task.goal()}};
    Watchdog::Outcome outcome{task.obstacle};
    if (task.obstacle.empty()) {
      const std::string comment = options_.out.empty() ? "" : owner_comment(*task.model);
      outcome =
          limited(watchdog_, short_turn ? Watchdog::Allowance{turn} : allowance,
                  {options_.solver, {}, &statistics, strategies_, options_.memory_mb}, [&](const Context& context) {
                    decision = decide(task, context, earlier_certificate(task), comment, options_.explain);
                  });
    }
    if (short_turn && outcome.late) return false;
    if (decision.error) {
      abandon(decision.error);
      return true;
    }
    if (outcome.crowded_out || decision.next) {
      const std::scoped_lock lock(mutex_);
      if (outcome.crowded_out) {
        crowded_out_.push_back(index);
      } else {
        replacements_.emplace(index, *decision.next);
        result.seconds = spent + seconds_since(start);
      }
      return true;
    }
    result = std::move(decision.result);
    if (!outcome.failure.empty()) result.reason = outcome.failure;
    result.seconds = spent + seconds_since(start);
    if (options_.cross_check) cross_check(result, watchdog_, options_, &statistics);
    result.statistics = statistics.counts();
    if (!outcome.failure.empty()) note_progress(result);
    if (result.certified && task.recheck.empty() && has_diagrams(result.certified->text()))
      avoid_diagrams(task, result);
    announce(task, result);
    return true;
  }

  // Lean and the solvers are slow on the obligations of a diagram, so the tableau alone gets a turn for their sake.
  void avoid_diagrams(const Task& task, Result& result) {
    constexpr double longest_turn = 10;
    constexpr std::size_t all_checkers = 3;
    const bool unchecked = options_.cross_check && !result.by_evaluation && result.checked_by.size() < all_checkers;
    if (!task.clausal && !unchecked) return;
    double turn = longest_turn;
    for (const double limit : {options_.timeout, options_.cross_check ? options_.cross_check_timeout : 0})
      turn = limit > 0 ? std::min(turn, limit) : turn;
    const auto start = std::chrono::steady_clock::now();
    const std::string comment = options_.out.empty() ? "" : owner_comment(*task.model);
    Statistics statistics;
    Result other{task.model, task.goal()};
    limited(watchdog_, {turn}, {options_.solver, {}, &statistics, strategies_, options_.memory_mb, true},
            [&](const Context& context) { other = decide(task, context, {}, comment, options_.explain).result; });
    if (!other.certified) return;
    other.seconds = seconds_since(start);
    if (options_.cross_check) cross_check(other, watchdog_, options_, &statistics);
    other.statistics = statistics.counts();
    // A solver's objection has taken the certificate away, and must be told.
    if (!other.certified || task.clausal || other.checked_by.size() > result.checked_by.size())
      result = std::move(other);
  }

  // An exception must not reach TBB, which would cancel parts of other goals without telling them.
  void announce(const Task& task, Result& result) {
    try {
      save(task, result);
      const std::scoped_lock lock(mutex_);
      if (finished_ && !fault_) finished_(result);
    } catch (...) {
      abandon(std::current_exception());
    }
  }

  void abandon(std::exception_ptr fault) {
    const std::scoped_lock lock(mutex_);
    if (!fault_) fault_ = std::move(fault);
    watchdog_.cancel();
  }

  std::vector<Task> tasks_;
  const ProveOptions& options_;
  StrategySet strategies_;
  const std::function<void(const Result&)>& finished_;
  Watchdog watchdog_;
  std::vector<Result> results_;
  std::mutex mutex_;
  std::vector<std::size_t> crowded_out_;
  std::map<std::size_t, GoalRef> replacements_;
  std::exception_ptr fault_;
};

}  // namespace

bool ProveOptions::overdue() const {
  return start && timeout > 0 && seconds_since(*start) >= timeout;
}

SolverKind solver_named(const std::string& name) {
  static const std::map<std::string, SolverKind> solvers{{"auto", SolverKind::automatic},
                                                         {"z3", SolverKind::z3},
                                                         {"cvc5", SolverKind::cvc5},
                                                         {"cadical", SolverKind::cadical}};
  return solvers.at(name);
}

void check_strategies(const std::vector<std::string>& lists) {
  [[maybe_unused]] const StrategySet chosen(lists);
}

void build(Task& task, Watchdog& watchdog, double timeout) {
  if (task.built || !task.obstacle.empty()) return;
  const auto start = std::chrono::steady_clock::now();
  const Watchdog::Outcome outcome = watchdog.run({timeout}, [&](const std::stop_token& stop) {
    const StopScope scope(stop);
    task.built.emplace(*task.model, task.ref);
  });
  if (outcome.input_error) std::rethrow_exception(outcome.input_error);
  task.obstacle = outcome.failure;
  task.seconds += seconds_since(start);
}

void build(std::span<Task> tasks, const ProveOptions& options) {
  Watchdog watchdog(options);
  for (Task& task : tasks) build(task, watchdog, options.timeout);
}

std::vector<Result> prove(std::vector<Task> tasks, const ProveOptions& options,
                          const std::function<void(const Result&)>& finished) {
  ProofRun run(std::move(tasks), options, finished);
  std::vector<Result> results;
  with_threads(options.jobs, [&] { results = run.run(); });
  return results;
}

std::vector<Result> prove(InterpretedModel& model, const std::vector<GoalRef>& goals, const ProveOptions& options) {
  std::vector<Task> tasks;
  tasks.reserve(goals.size());
  for (const GoalRef& goal : goals) tasks.push_back({&model, goal});
  return prove(std::move(tasks), options);
}

void cross_check(std::span<Result> results, const ProveOptions& options) {
  Watchdog watchdog(options);
  with_threads(options.jobs, [&] {
    tbb::parallel_for_each(results.begin(), results.end(),
                           [&](Result& result) { cross_check(result, watchdog, options, nullptr); });
  });
}

}  // namespace warrant
