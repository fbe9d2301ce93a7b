#include "prover/search/portfolio.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <utility>

#include "prover/tuning.hpp"

namespace warrant {

Portfolio::Portfolio(const Context& context, bool shortest) : outer_(&context), race_(context), shortest_(shortest) {}

void Portfolio::add(StrategyKind kind, std::unique_ptr<Strategy> strategy, bool shortest) {
  runners_.push_back({kind, std::move(strategy), shortest});
}

// The observer may do work of its own, which should not hold up the best strategy. So if a strategy with fewer shares
// is running, the report is left to its thread.
void Portfolio::report(std::uint64_t work, const Runner& runner) {
  std::unique_lock lock(mutex_);
  const bool narrow =
      std::ranges::any_of(runners_, [](const Runner& other) { return other.shares == share::unrivalled; });
  unreported_ += narrow ? work / tuning::portfolio::narrow_discount : work;
  if (std::ranges::any_of(runners_, [&](const Runner& other) { return other.busy && other.shares < runner.shares; }))
    return;
  work = std::exchange(unreported_, 0);
  lock.unlock();
  observer_(work);
}

// False if there is nothing left for this thread.
bool Portfolio::run_slice() {
  std::unique_lock lock(mutex_);
  Runner* next = nullptr;
  for (Runner& runner : runners_) {
    if (runner.busy || !runner.strategy || (reachable_ && !runner.shortest)) continue;
    if (next == nullptr || runner.pass < next->pass) next = &runner;
  }
  if (next == nullptr || context().stop.stop_requested()) return false;
  const std::uint64_t slice = std::clamp(work_ / tuning::portfolio::slice_divisor, tuning::portfolio::least_slice,
                                         tuning::portfolio::greatest_slice);
  work_ += slice;
  next->busy = true;
  lock.unlock();

  std::optional<Reached> answer = next->strategy->run(slice, context().stop);
  const unsigned shares = std::max(next->strategy->shares(), 1U);
  if (answer || next->strategy->exhausted()) next->strategy.reset();
  if (observer_ && !answer) report(slice, *next);

  lock.lock();
  next->busy = false;
  next->shares = next->strategy ? shares : share::least;
  next->pass += static_cast<double>(slice) / shares;
  if (!answer || outcome_) return true;
  if (shortest_ && !next->shortest && std::holds_alternative<Trace>(*answer)) return reachable_ = true;
  outcome_ = {std::move(*answer), next->shortest};
  lock.unlock();
  outer_->count("searches won by " + std::string(strategy_names[static_cast<std::size_t>(next->kind)]));
  race_.finish();
  return false;
}

void Portfolio::run_slices() {
  try {
    while (run_slice()) {
    }
  } catch (const Stopped&) {
    race_.finish();
  } catch (...) {
    race_.finish();
    throw;
  }
}

std::optional<Portfolio::Outcome> Portfolio::run() {
  bool open = true;
  while (open && work_ < tuning::portfolio::work_alone) open = run_slice();
  if (open) {
    const auto threads = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), runners_.size());
    // Isolated, or this thread could take up another goal while it waits, and hold back the answer to this one.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group helpers;
      for (std::size_t count = 1; count < threads; ++count) helpers.run([this] { run_slices(); });
      helpers.run_and_wait([this] { run_slices(); });
    });
  }
  if (!outcome_) outer_->poll();
  return std::move(outcome_);
}

}  // namespace warrant
