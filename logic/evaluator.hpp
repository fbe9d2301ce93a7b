// Runs circuits and commands on one concrete state.
#pragma once

#include "logic/system.hpp"

namespace warrant {

class Evaluator {
 public:
  Evaluator(const Circuit& circuit, State state);

  [[nodiscard]] const State& state() const { return state_; }
  void set(Var var, Value value) {
    state_[var] = value;
    ++epoch_;
  }
  void set_inputs(const Move& move);
  void clear_inputs(const Move& move);

  [[nodiscard]] bool holds(Signal signal) {
    const NodeId node = signal.node();
    if (circuit_->is_atom(node)) return (state_[circuit_->variable(node)] == circuit_->value(node)) != signal.negated();
    return (node == 0 || gate_holds(node)) != signal.negated();
  }
  // The value that the update gives its variable.
  [[nodiscard]] Value outcome(const Update& update);
  // Takes the step. If the guard fails, returns false and leaves the state as it was.
  [[nodiscard]] bool take(const Command& command, const Move& move);

 private:
  bool gate_holds(NodeId gate);

  const Circuit* circuit_;
  State state_;
  std::uint64_t epoch_ = 1;
  std::vector<std::uint64_t> known_;  // for each gate, twice the epoch of its value, plus the value
  std::vector<Value> outcomes_;
};

}  // namespace warrant
