// The order in which a proof shows states to be reachable.
#pragma once

#include "prover/diagrams/state_sets.hpp"

namespace warrant::diagrams {

// States that are new to the chain. One command leads from each of them into the links from `first` on.
struct ChainLink {
  Diagram states;
  Steps step = {};
  std::size_t first = 0;
  Diagram targets = never;  // the part of those links that it leads to
};

// The first link is `goal`. Together they cover `needed`, from where the steps must lead to it within `region`.
std::vector<ChainLink> chain_to(StateSets& sets, Diagram goal, const Steps& steps, Diagram region, Diagram needed);

}  // namespace warrant::diagrams
