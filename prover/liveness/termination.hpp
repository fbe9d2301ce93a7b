// Is there a fair infinite path? The answer is a lasso, or a rank.
//
// After the cheap bits, this is FAIR (Bradley, Somenzi, Hassan and Zhang, "An Incremental Approach to Model Checking
// Progress Properties", FMCAD 2011): try to close a fair cycle through a remaining transition, and where a leg of it
// fails, the invariant that says so is a wall that no cycle crosses. Here the walls become the bits of a rank, and
// fairness is by Streett pairs.
#pragma once

#include "prover/liveness/ranking.hpp"

namespace warrant {

// Every guard implies `region`, and the rank also falls on a step that leaves it. States have `variables` variables.
// The problem's target is ignored, and its circuit is `circuit`, which gets new gates and variables.
std::variant<Trace, Rank> terminates(Circuit& circuit, const Reachability& problem, std::size_t variables,
                                     Signal region, std::span<const FairnessPair> fairness, const Context& context);

}  // namespace warrant
