// Concrete paths through sets of states, and inputs that lead a whole set into another.
#pragma once

#include "checker/skeleton.hpp"
#include "logic/evaluator.hpp"
#include "prover/diagrams/descent.hpp"

namespace warrant::diagrams {

class Walk {
 public:
  Walk(StateSets& sets, const State& start) : sets_(&sets), evaluator_(sets.system().circuit, start) {}

  [[nodiscard]] const State& state() const { return evaluator_.state(); }
  // The moves so far, and the state before each.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] const std::vector<State>& states() const { return states_; }

  // Each of these must be possible. `go` takes a shortest path that stays within the region.
  void step(const Steps& steps, Diagram target);
  void go(const Steps& steps, Diagram region, Diagram target);
  // Goes on from a state of the core until it has closed a fair loop, and keeps only that loop.
  void loop_in(const Descent::Core& core);

 private:
  Move with_inputs(CommandId command, Diagram relation, Diagram here, Diagram target);
  bool has_taken(const Event& event);

  StateSets* sets_;
  Evaluator evaluator_;
  std::vector<Move> moves_;
  std::vector<State> states_;
};

// Moves of which, in each state of `from`, one leads into `to`. Nothing if no command has inputs.
std::optional<std::vector<checker::Witness>> witnesses(StateSets& sets, Diagram from, const Steps& steps, Diagram to);

}  // namespace warrant::diagrams
