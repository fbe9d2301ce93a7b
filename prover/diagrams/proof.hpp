// The certificate for a goal that has been evaluated.
//
// It is built from the root downwards, and gives each vertex only the states that its parents need. Where a diamond is
// needed in one state, that is a trace, so a counterexample is a path and no ranking of all the states that have one.
#pragma once

#include "prover/diagrams/valuation.hpp"
#include "prover/tableau/knowledge.hpp"

namespace warrant::diagrams {

// The skeleton and its leaves by diagrams, all but the word `end`. A refutation needs the state in which the goal
// fails.
std::string write_proof(StateSets& sets, Valuation& valuation, Knowledge& knowledge,
                        const std::optional<State>& counterexample);

}  // namespace warrant::diagrams
