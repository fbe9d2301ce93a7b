// The question that all search strategies answer: can a target be reached?
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "logic/system.hpp"
#include "prover/context.hpp"

namespace warrant {

// A view of the problem. Its circuit and commands do not change while a strategy exists.
struct Reachability {
  const Circuit* circuit;
  std::span<const Command> commands;  // a Move's `command` is an index into this
  Signal constraint = top;            // holds in every state, and every command keeps it
  Signal initial = top;               // often one state, as a conjunction of literals; in general any predicate
  Signal target = bottom;
  bool shortest = false;  // a trace must be a shortest one, with as few inputs set as will do
  // If set, it is told of each slice of work, on any thread. It may end the search by throwing.
  std::function<void(std::uint64_t)> on_work = {};
};

// A disjunction of atoms and negated atoms. Atoms have the same signals in every copy of a circuit.
using StateClause = std::vector<Signal>;

// Under the constraint: it holds initially, every command keeps it, and it excludes the target.
struct Invariant {
  std::vector<StateClause> clauses;
  std::vector<std::vector<Signal>> exclusions;  // at most one literal of each holds
};

// The trace's start has a value for each variable of the circuit, and satisfies `constraint` and `initial`.
using Reached = std::variant<Trace, Invariant>;

// TBB does not preempt, so a strategy runs in slices. Slices are counted in work, never in time, so that a run on one
// thread is repeatable. A strategy that needs gates of its own copies the circuit.
class Strategy {
 public:
  virtual ~Strategy() = default;
  // Does about `work` units, each about a microsecond, and keeps its state for the next call. It returns early once
  // `stop` is set, and can still be resumed. The constructor is cheap: set-up happens in the first slice.
  virtual std::optional<Reached> run(std::uint64_t work, const std::stop_token& stop) = 0;
  // It will never answer: it has run out of states or of memory, or does not apply.
  [[nodiscard]] virtual bool exhausted() const { return false; }
  // How many shares of the work it deserves at present. A strategy that is making progress asks for more.
  [[nodiscard]] virtual unsigned shares() const { return 1; }
};

// Runs the strategies side by side until one answers, and shortens a trace. Throws Stopped.
Reached reach(const Reachability& problem, const Context& context);

}  // namespace warrant
