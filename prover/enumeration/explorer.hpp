// Decides a goal by listing the states that it speaks of. It wins where they are few, but have neither a short
// invariant nor a diagram that is quick to find.
#pragma once

#include "prover/finding.hpp"
#include "prover/work.hpp"

namespace warrant {

// The finding's body lacks only its last word. Nothing if there is too much to list, or if the goal wants a shortest
// counterexample and has one. Throws Stopped.
std::optional<Finding> decide_by_exploring(const Goal& goal, const Context& context, const WorkObserver& on_work);

}  // namespace warrant
