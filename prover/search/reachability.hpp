// The question that all search strategies answer: can a target be reached?
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "logic/diagnostic.hpp"
#include "logic/system.hpp"
#include "logic/trace.hpp"
#include "prover/context.hpp"
#include "prover/tuning.hpp"
#include "prover/work.hpp"

namespace warrant {

// A view of the problem. Its circuit and commands do not change while a strategy exists.
struct Reachability {
  const Circuit* circuit;
  std::span<const Command> commands;  // a Move's `command` is an index into this
  Signal constraint = top;            // holds in every state, and every command keeps it
  Signal initial = top;               // often one state, as a conjunction of literals; in general any predicate
  Signal target = bottom;
  bool shortest = false;      // a trace must be a shortest one, with as few inputs set as will do
  WorkObserver on_work = {};  // may be empty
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

namespace share = tuning::share;

// TBB does not preempt, so a strategy runs in slices, which are counted in work (work.hpp). A strategy that needs gates
// of its own copies the circuit.
class Strategy {
 public:
  virtual ~Strategy() = default;
  // Does about `work` units, each about a microsecond, and keeps its state for the next call. It returns early once
  // `stop` is set, and can still be resumed. The constructor is cheap: set-up happens in the first slice. If the
  // context that it was made with stops, it may throw Stopped, and cannot be resumed.
  virtual std::optional<Reached> run(std::uint64_t work, const std::stop_token& stop) = 0;
  // It will never answer: it has run out of states or of memory, or does not apply.
  [[nodiscard]] virtual bool exhausted() const { return false; }
  // Its weight in the sharing of work at present.
  [[nodiscard]] virtual unsigned shares() const { return share::least; }
};

// Only a search with some strategies left out can end so.
struct GaveUp : LimitError {
  GaveUp() : LimitError("the chosen strategies gave up") {}
};

// Runs the strategies side by side until one answers, and shortens a trace. Throws Stopped and GaveUp.
Reached reach(const Reachability& problem, const Context& context);

}  // namespace warrant
