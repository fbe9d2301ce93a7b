// What a finished tableau has to tell a person. Both functions throw Stopped.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/finding.hpp"

namespace warrant {

// The paths that a refutation follows, of which there is at least one. For a proof about one state, those that it
// gives.
std::vector<Trace> traces_of(const Goal& goal, const checker::Skeleton& skeleton, const Context& context);

// Their signals belong to the skeleton's circuit.
std::vector<Induction> inductions_of(const checker::Skeleton& skeleton, const Context& context);

}  // namespace warrant
