// A propositional tableau that works on a circuit in place, for the many small queries that one command raises.
//
// It opens only the gates that a query reaches and stops once the query is justified, so its cost follows the query
// and not the system, as in GipSAT (Su, Yang, Ci, Li, Bu and Huang, "Deeply Optimizing the SAT Solver for the IC3
// Algorithm", CAV 2025). It learns only the decisions behind a conflict. A query that needs more is for a real solver.
#pragma once

#include <optional>

#include "logic/system.hpp"
#include "prover/solvers/solver.hpp"

namespace warrant {

// A conjunction of atoms and negated atoms.
using Cube = std::vector<Signal>;

class Justifier {
 public:
  // Why a signal holds. Except for the first two, it names a clause.
  struct Reason {
    enum class Kind : std::uint8_t {
      given,       // a fact, or a signal of the query
      decision,    //
      operand,     // the gate `node` implies its operand `index`
      operands,    // all its operands imply the gate `node`
      exclusion,   // the atoms `node` and `index` of one variable exclude each other
      some_value,  // the variable of the atom `node` has a value
      learned      // step `index` of the refutation
    };
    Kind kind = Kind::given;
    NodeId node = 0;
    std::uint32_t index = 0;
  };

  // The premises cannot all hold, since unit propagation over the hints ends in a conflict.
  struct Nogood {
    std::vector<Signal> premises;
    std::vector<Reason> hints;
  };

  explicit Justifier(const Circuit& circuit) : circuit_(&circuit) {}

  // Facts are propagated, but never justified. So `sat` says only that propagation found no fault with them.
  void assume(Signal fact);
  [[nodiscard]] std::size_t facts() const { return fact_marks_.size(); }
  // Keeps the first `count` facts.
  void retract(std::size_t count);

  // The wishes are decided first, in order. Gives up after `conflicts` more than its widest disjunction has cases.
  Answer solve(std::span<const Signal> query, std::span<const Signal> wishes, std::size_t conflicts);
  // After `sat`: it implies the query, and holds the wishes that could be granted.
  [[nodiscard]] const Cube& implicant() const { return implicant_; }
  // After `unsat`. The premises of the last step are facts and signals of the query.
  [[nodiscard]] const std::vector<Nogood>& refutation() const { return steps_; }

  // Where there is a choice, it tries first an atom's value in this state.
  void guide(State state) { guide_ = std::move(state); }
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Assignment {
    Signal signal;
    Reason reason;
    std::uint32_t level;
  };
  // Waits for `signal`: to count down the false gate `node`, or to falsify it because operand `index` has failed.
  struct Watch {
    Signal signal;
    NodeId node;
    std::uint32_t index;
    std::uint32_t next;
  };
  struct NodeState {
    std::uint32_t position = none;            // on the trail
    std::uint32_t open = 0;                   // of a false gate: operands that are not yet known to hold
    std::uint32_t watches[2] = {none, none};  // NOLINT(modernize-avoid-c-arrays): indexed by a signal's sign
    bool justified = false;
    bool lifted = false;
    bool seen = false;
  };
  struct VariableState {
    NodeId atom = 0;  // the one that holds, if any
    std::uint32_t excluded = 0;
    std::vector<NodeId> watched;  // atoms whose falsity something waits for
  };
  struct Mark {
    std::size_t trail, watches, counted, lifted, agenda, next_task, next_wish;
  };

  [[nodiscard]] bool holds(Signal signal) const {
    const std::uint32_t position = nodes_[signal.node()].position;
    return position != none && trail_[position].signal == signal;
  }
  [[nodiscard]] bool is_wide_atom(NodeId node) const {
    return circuit_->is_atom(node) && circuit_->domain_size(circuit_->variable(node)) > 2;
  }
  [[nodiscard]] Mark mark() const;
  void grow();
  void undo(const Mark& to);
  void settle(NodeId node);
  void look_ahead(NodeId node);
  void push(Signal signal, Reason reason);
  void imply(Signal signal, Reason reason);
  void watch(Signal signal, NodeId gate, std::uint32_t index);
  void activate(NodeId gate);
  void examine(NodeId gate);
  void lift(NodeId gate);
  bool propagate();
  std::optional<Signal> next_decision(std::span<const Signal> wishes);
  std::optional<Signal> justify_false_gate(NodeId gate);
  void schedule(Signal signal);
  Nogood analyse();
  bool backjump();
  void read_implicant(std::span<const Signal> wishes);

  const Circuit* circuit_;
  std::vector<NodeState> nodes_;
  std::vector<VariableState> variables_;
  std::vector<Assignment> trail_;
  std::size_t propagated_ = 0;
  std::vector<Watch> watches_;
  std::vector<NodeId> counted_;
  std::vector<NodeId> lifted_;
  std::vector<Signal> agenda_;  // true signals that the query rests on
  std::size_t next_task_ = 0;
  std::size_t next_wish_ = 0;
  std::vector<Mark> fact_marks_;
  std::vector<Mark> levels_;
  bool assuming_ = false;
  std::optional<Assignment> conflict_;                           // what could not be implied
  std::optional<std::pair<std::size_t, Nogood>> contradiction_;  // among the first so many facts
  std::vector<Nogood> steps_;
  std::size_t widest_ = 0;
  Cube implicant_;
  State guide_;
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant
