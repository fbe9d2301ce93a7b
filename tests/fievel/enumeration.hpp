// Decides the goals of a small institution by listing every world that the interpreter can reach.
#pragma once

#include <functional>

#include "encoders/fievel/goals.hpp"
#include "interpreters/fievel/interpreter.hpp"
#include "tests/support/linear_time.hpp"

namespace warrant::fievel {

class Enumeration {
 public:
  Enumeration(const Institution& institution, std::size_t max_worlds);

  // If not, there are too many worlds, and nothing may be asked.
  [[nodiscard]] bool complete() const { return complete_; }
  [[nodiscard]] bool holds(const Claim& claim) const { return where(claim.formula, {})[0]; }
  [[nodiscard]] bool holds(Property property, std::size_t member) const;
  using Worlds = std::vector<bool>;
  [[nodiscard]] Worlds where(const Condition& formula, const Tuple& frame) const;
  [[nodiscard]] warrant::testing::RunGraph runs() const;

 private:
  struct Edge {
    std::size_t from;
    std::size_t to;
  };
  struct Pair {
    std::vector<bool> request;  // by edge
    std::vector<bool> response;
  };

  void add_fairness();
  [[nodiscard]] Worlds those(const std::function<bool(std::size_t)>& test) const;
  [[nodiscard]] Worlds reaching(Worlds targets, const std::function<bool(std::size_t)>& edge_allowed) const;
  [[nodiscard]] Worlds some_until(const Worlds& hold, const Worlds& target) const;
  [[nodiscard]] Worlds all_until(const Worlds& hold, const Worlds& target) const;
  [[nodiscard]] Worlds fair_cycles(const Worlds& within) const;
  [[nodiscard]] Worlds quantified(const Condition& formula, const Tuple& frame) const;

  const Institution* institution_;
  Interpreter interpreter_;
  bool complete_ = true;
  std::vector<World> worlds_;
  std::vector<Edge> edges_;
  std::vector<Pair> pairs_;
  std::set<std::size_t> fired_;
  std::set<std::size_t> self_released_;
  std::set<std::pair<std::size_t, Ground>> violable_;  // a world, and an obligation that a step from it violates
};

}  // namespace warrant::fievel
