// The initial states of a problem.
#pragma once

#include "prover/search/reachability.hpp"

namespace warrant {

inline constexpr Value unpinned = ~Value{0};

// The variable and the value, if the signal says `var = value`.
inline std::optional<std::pair<Var, Value>> as_fact(const Circuit& circuit, Signal signal) {
  if (!circuit.is_atom(signal.node())) return std::nullopt;
  const Var var = circuit.variable(signal.node());
  if (!signal.negated()) return std::pair(var, circuit.value(signal.node()));
  return circuit.domain_size(var) == 2 ? std::optional(std::pair(var, Value{0})) : std::nullopt;
}

// For each variable, the value that a conjunct of the signal gives it, or `unpinned`. Inputs are pinned to 0.
State pinned_values(const Circuit& circuit, Signal signal);

// The initial state, if `initial` plainly describes just one.
std::optional<State> sole_start(const Reachability& problem);

// `state` with the variables of the conjuncts changed so that they all hold, if they can. Throws Stopped.
std::optional<State> satisfy(const Circuit& circuit, std::span<const Signal> conjuncts, State state,
                             const Context& context);

}  // namespace warrant
