// An invariant that is smaller than the reachable states, for an agent with many plans of one step.
//
// The reachable states repeat what they say of the beliefs for each plan that may be pending. Most actions check again
// what their rule has checked, so the invariant can let any such plan be pending anywhere.
#pragma once

#include "prover/diagrams/state_sets.hpp"

namespace warrant::diagrams {

// A set that holds `start`, has no `bad` state, and that no step leaves. Nothing if this method finds none.
std::optional<Diagram> widened_invariant(StateSets& sets, Diagram start, const Steps& steps, Diagram bad);

}  // namespace warrant::diagrams
