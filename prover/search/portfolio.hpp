// Shares the cores among strategies by stride scheduling (Waldspurger and Weihl, "Stride Scheduling: Deterministic
// Proportional-Share Resource Management", MIT/LCS/TM-528, 1995): the next slice goes to the idle strategy that has had
// least for its shares. Slices start at some microseconds and grow with the work done.
#pragma once

#include <mutex>

#include "prover/race_context.hpp"
#include "prover/search/reachability.hpp"

namespace warrant {

class Portfolio {
 public:
  struct Outcome {
    Reached answer;
    bool shortest;
  };

  // With `shortest`, only an invariant or a shortest trace ends the race.
  Portfolio(const Context& context, bool shortest);

  // For the strategies: it stops when one of them has won.
  [[nodiscard]] const Context& context() const { return race_.context(); }
  // `shortest` says that its traces are shortest ones. Ties go to the strategy added first.
  void add(StrategyKind kind, std::unique_ptr<Strategy> strategy, bool shortest);
  // The observer is told of each slice of work.
  void observe(WorkObserver observer) { observer_ = std::move(observer); }
  // Nothing if all the strategies give up. Throws Stopped.
  std::optional<Outcome> run();
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Runner {
    StrategyKind kind;
    std::unique_ptr<Strategy> strategy;  // null once it has given up
    bool shortest;
    bool busy = false;
    unsigned shares = 1;
    double pass = 0;  // the work that it has had, divided by its shares
  };

  void report(std::uint64_t work, const Runner& runner);
  bool run_slice();
  void run_slices();

  const Context* outer_;
  RaceContext race_;
  bool shortest_;
  WorkObserver observer_;

  std::mutex mutex_;
  std::vector<Runner> runners_;
  std::uint64_t work_ = 0;
  std::uint64_t unreported_ = 0;
  bool reachable_ = false;  // some trace has been found, though not a shortest one
  std::optional<Outcome> outcome_;
};

}  // namespace warrant
