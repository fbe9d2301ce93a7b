// The certificate for a goal whose states have been listed and labelled.
//
// Claims are justified from the root downwards, so a vertex gets only the states that its parents need. The claims of
// one vertex share a node, whose predicate is a decision diagram. On a path that must end they share it only within a
// stage, and a path that is needed from one state alone is a trace.
#pragma once

#include "prover/enumeration/labelling.hpp"
#include "prover/enumeration/listed_sets.hpp"
#include "prover/tableau/knowledge.hpp"

namespace warrant::enumeration {

// Adds nodes for the claims to the skeleton's root. Returns the skeleton and its leaves, all but the word `end`.
// Clausal leaves, if the context asks for those, are left to the caller.
std::string write_proof(const std::vector<Claim>& claims, Labelling& labelling, StateGraph& graph, ListedSets& sets,
                        Knowledge& knowledge, Effort& effort);

}  // namespace warrant::enumeration
