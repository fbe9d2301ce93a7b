// The initial states of a problem.
#pragma once

#include "prover/search/reachability.hpp"

namespace warrant {

inline constexpr Value unpinned = ~Value{0};

// For each variable, the value that a conjunct of the signal gives it, or `unpinned`. Inputs are pinned to 0.
State pinned_values(const Circuit& circuit, Signal signal);

// The one state that the predicate's own conjuncts describe, if they fix each of the first `variables` variables.
std::optional<State> only_state(const Circuit& circuit, Signal predicate, std::size_t variables);
// The initial state, if `initial` plainly describes just one.
std::optional<State> sole_start(const Reachability& problem);

// `state` with the variables of the conjuncts changed so that they all hold, if they can. Throws Stopped.
std::optional<State> satisfy(const Circuit& circuit, std::span<const Signal> conjuncts, State state,
                             const Context& context);

}  // namespace warrant
