// The strategies that `reach` runs side by side. Each keeps references to the problem and the context.
#pragma once

#include <algorithm>

#include "prover/search/reachability.hpp"

namespace warrant {

// A strategy made of short steps. What a step overspends is taken from the next slice.
class SteppedStrategy : public Strategy {
 public:
  std::optional<Reached> run(std::uint64_t work, const std::stop_token& stop) final {
    granted_ += work;
    while (spent_ < granted_ && !exhausted_ && !stop.stop_requested()) {
      if (std::optional<Reached> answer = step(stop)) return answer;
    }
    return std::nullopt;
  }
  [[nodiscard]] bool exhausted() const final { return exhausted_; }

 protected:
  // The first step waits until the cost of setting up has been granted.
  explicit SteppedStrategy(std::uint64_t set_up) : spent_(set_up) {}

  virtual std::optional<Reached> step(const std::stop_token& stop) = 0;
  void spend(std::uint64_t work) { spent_ += std::max<std::uint64_t>(work, 1); }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  std::nullopt_t give_up() {
    exhausted_ = true;
    return std::nullopt;
  }

 private:
  std::uint64_t granted_ = 0;
  std::uint64_t spent_;
  bool exhausted_ = false;
};

// The traces of these two are shortest ones, and they give up if there is none.
std::unique_ptr<Strategy> make_breadth_first(const Reachability& problem, const Context& context);
// It gives up once it has unrolled `max_gates`.
std::unique_ptr<Strategy> make_unrolling(const Reachability& problem, const Context& context, std::size_t max_gates);

std::unique_ptr<Strategy> make_guided(const Reachability& problem, const Context& context);
// Guided search for targets such as "no command is enabled". It heads for those target states in which the control
// variable is back at its first value, as when an agent has finished its plans.
std::unique_ptr<Strategy> make_guided_to_deadlock(const Reachability& problem, const Context& context);
// It never gives up.
std::unique_ptr<Strategy> make_ic3(const Reachability& problem, const Context& context);

// Given a shortest trace, returns one of the same length that sets as few inputs as will do. Throws Stopped.
Trace minimise_inputs(const Reachability& problem, Trace trace, const Context& context);

// Drops the moves that the trace can do without, as far as that is cheap. Throws Stopped.
Trace shorten(const Reachability& problem, Trace trace, const Context& context);

}  // namespace warrant
