// Decides a goal with decision diagrams: exact sets of states, where the symbolic tableau looks for short invariants.
// It wins where an invariant must count, and on liveness and nested formulas over many agents.
#pragma once

#include "prover/finding.hpp"
#include "prover/work.hpp"

namespace warrant {

// The finding's body lacks only its last word. Nothing if the diagrams grow too large, or if the goal wants a shortest
// counterexample and has one. Throws Stopped.
std::optional<Finding> decide_by_diagrams(const Goal& goal, const Context& context, const WorkObserver& on_work);

}  // namespace warrant
