#include "api/prober.hpp"

#include <algorithm>

#include "logic/mapped.hpp"
#include "prover/falsification.hpp"
#include "prover/threads.hpp"

namespace warrant {
namespace {

ProveOptions for_side_questions(ProveOptions options) {
  // The time is the processor's, so more threads would only leave each question less.
  constexpr unsigned most_threads = 4;
  options.jobs = std::min(thread_count(options.jobs), most_threads);
  options.out.clear();
  options.cross_check = false;
  options.explain = false;
  options.processor_time = true;
  return options;
}

}  // namespace

Prober::Prober(InterpretedModel& model, const ProveOptions& options)
    : model_(&model), options_(for_side_questions(options)), watchdog_(options_) {}

std::vector<GoalRef> Prober::draw(std::span<const Probe>& probes) {
  std::vector<GoalRef> questions;
  for (; !probes.empty() && questions.size() < threads(); probes = probes.subspan(1)) {
    const GoalRef& question = probes.front().question;
    if (answers_.try_emplace(key_of(question), Verdict::unknown).second) questions.push_back(question);
  }
  return questions;
}

std::vector<Result> Prober::ask(const std::vector<GoalRef>& questions, double seconds) {
  ProveOptions options = options_;
  options.timeout = seconds;
  std::vector<Result> results =
      prove(mapped(questions, [&](const GoalRef& question) { return task_of(question, seconds); }), options);
  for (std::size_t i = 0; i < results.size(); ++i) {
    answers_[key_of(questions[i])] = results[i].verdict;
    if (results[i].in_doubt) ++in_doubt_;
  }
  return results;
}

void Prober::dismiss(std::span<const Probe> probes, double deadline) {
  // A few are better asked at once.
  if (probes.size() < 8) return;
  const std::vector<Goal> goals = falsifiable(probes, deadline);
  const double seconds = (deadline - processor_seconds()) / 2;
  if (goals.empty() || seconds <= 0) return;
  watchdog_.run({seconds}, [&](const std::stop_token& stop) {
    std::vector<bool> failed;
    with_threads(threads(), [&] { failed = falsify_by_walks(goals, {.stop = stop}); });
    for (std::size_t i = 0; i < goals.size(); ++i) {
      if (failed[i]) answers_[key_of(goals[i].ref)] = Verdict::refuted;
    }
  });
}

Verdict Prober::answer(const Probe& probe) const {
  const auto found = answers_.find(key_of(probe.question));
  return found == answers_.end() ? Verdict::unknown : found->second;
}

std::size_t Prober::undecided() const {
  const auto open = [](const auto& entry) { return entry.second == Verdict::unknown; };
  return static_cast<std::size_t>(std::ranges::count_if(answers_, open)) - in_doubt_;
}

// A question that the language refuses stays open, and costs no goal its verdict.
Task Prober::task_of(const GoalRef& question, double seconds) {
  Task task{model_, question};
  try {
    build(task, watchdog_, seconds);
  } catch (const InputError& error) {
    task.obstacle = error.what();
  }
  return task;
}

// It stops building them once few fit, or a third of the time is gone.
std::vector<Goal> Prober::falsifiable(std::span<const Probe> probes, double deadline) {
  const double until = processor_seconds() + (deadline - processor_seconds()) / 3;
  std::vector<Goal> goals;
  std::size_t unfit = 0;
  for (const Probe& probe : probes) {
    if (unfit > goals.size() + 4 || processor_seconds() > until) break;
    if (probe.when != Verdict::proved) continue;
    const Task task = task_of(probe.question, options_.timeout);
    if (task.obstacle.empty() && can_falsify(task.goal()) && !model_->doubt(task.goal(), Verdict::refuted)) {
      goals.push_back(task.goal());
    } else {
      ++unfit;
    }
  }
  return goals;
}

}  // namespace warrant
