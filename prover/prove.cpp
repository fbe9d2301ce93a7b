#include "prover/prove.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <numeric>
#include <utility>

#include "prover/certificate_files.hpp"
#include "prover/decide.hpp"
#include "prover/files.hpp"
#include "prover/threads.hpp"
#include "prover/watchdog.hpp"

namespace warrant {
namespace {

// One call of `prove`.
class ProofRun {
 public:
  ProofRun(std::vector<Task> tasks, const ProveOptions& options, const std::function<void(const Result&)>& finished)
      : tasks_(std::move(tasks)), options_(options), finished_(finished), watchdog_(options), results_(tasks_.size()) {
    if (options.out.empty()) return;
    make_folder(options.out);
    name_certificates(tasks_);
  }

  std::vector<Result> run() {
    std::vector<std::size_t> open(tasks_.size());
    std::iota(open.begin(), open.end(), 0);
    while (!open.empty()) {
      // Each iteration takes the next goal, so that goals start in the order of the file.
      std::atomic<std::size_t> next = 0;
      tbb::parallel_for(
          std::size_t{0}, open.size(), [&](std::size_t) { attempt(open[next++]); }, tbb::simple_partitioner());
      // A verdict must not depend on which goals happened to share the memory.
      for (const std::size_t index : std::exchange(crowded_out_, {})) attempt(index);
      if (fault_) std::rethrow_exception(fault_);
      // Goals can be built only now that every model is idle.
      open.clear();
      for (const auto& [index, goal] : std::exchange(replacements_, {})) {
        Task task = make_task(*tasks_[index].model, goal);
        task.certificate_name = tasks_[index].certificate_name;
        tasks_[index] = std::move(task);
        open.push_back(index);
      }
    }
    return std::move(results_);
  }

 private:
  // While it waits for parts of this job, an isolated thread takes up no other goal, whose time would count here.
  Watchdog::Outcome limited(Watchdog::Allowance time, Context context, const std::function<void(const Context&)>& job) {
    return watchdog_.run(time, [&](const std::stop_token& stop) {
      context.stop = stop;
      tbb::this_task_arena::isolate([&] { job(context); });
    });
  }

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

  void cross_check(Result& result, Statistics& statistics) {
    const double seconds = options_.cross_check_timeout > 0 ? options_.cross_check_timeout : options_.timeout;
    for (const auto& solver : {std::pair(SolverKind::z3, "z3"), std::pair(SolverKind::cvc5, "cvc5")}) {
      if (!result.certified || result.by_evaluation) return;
      const auto outcome = limited({seconds}, {solver.first, {}, &statistics}, [&](const Context& context) {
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

  void attempt(std::size_t index) {
    const Task& task = tasks_[index];
    const auto start = std::chrono::steady_clock::now();
    Result& result = results_[index];
    const double spent = result.seconds;
    const auto seconds = [&] {
      return spent + std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    Statistics statistics;
    Decision decision{{task.model, task.goal}};
    Watchdog::Outcome outcome{task.obstacle};
    if (task.obstacle.empty()) {
      outcome = limited({options_.timeout, spent}, {options_.solver, {}, &statistics},
                        [&](const Context& context) { decision = decide(task, context, earlier_certificate(task)); });
    }
    if (outcome.crowded_out || decision.next) {
      const std::scoped_lock lock(mutex_);
      if (outcome.crowded_out) return crowded_out_.push_back(index);
      replacements_.emplace(index, *decision.next);
      result.seconds = seconds();
      return;
    }
    result = std::move(decision.result);
    if (!outcome.failure.empty()) result.reason = outcome.failure;
    result.seconds = seconds();
    if (options_.cross_check) cross_check(result, statistics);
    result.statistics = statistics.counts();

    // An exception must not reach TBB, which would cancel parts of other goals without telling them.
    try {
      if (result.certified) result.certificate_path = task.recheck;
      if (result.certified && !options_.out.empty()) {
        result.certificate_path = options_.out / task.certificate_name;
        if (!result.reused || !task.recheck.empty()) write_atomically(result.certificate_path, result.certificate);
      }
      const std::scoped_lock lock(mutex_);
      if (finished_ && !fault_) finished_(result);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!fault_) fault_ = std::current_exception();
      watchdog_.cancel();
    }
  }

  std::vector<Task> tasks_;
  const ProveOptions& options_;
  const std::function<void(const Result&)>& finished_;
  Watchdog watchdog_;
  std::vector<Result> results_;
  std::mutex mutex_;
  std::vector<std::size_t> crowded_out_;
  std::map<std::size_t, GoalRef> replacements_;
  std::exception_ptr fault_;
};

}  // namespace

Task make_task(Model& model, const GoalRef& goal) {
  try {
    return {&model, model.goal(goal)};
  } catch (const LimitError& error) {
    return {&model, {goal}, error.what()};
  } catch (const std::bad_alloc&) {
    return {&model, {goal}, "out of memory"};
  }
}

std::vector<Result> prove(const std::vector<Task>& tasks, const ProveOptions& options,
                          const std::function<void(const Result&)>& finished) {
  ProofRun run(tasks, options, finished);
  std::vector<Result> results;
  with_threads(options.jobs, [&] { results = run.run(); });
  return results;
}

std::vector<Result> prove(Model& model, const std::vector<GoalRef>& goals, const ProveOptions& options) {
  std::vector<Task> tasks;
  tasks.reserve(goals.size());
  for (const GoalRef& goal : goals) tasks.push_back(make_task(model, goal));
  return prove(tasks, options);
}

}  // namespace warrant
