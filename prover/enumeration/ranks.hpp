// A rank for listed states in which no fair path stays, and the descent that justifies it. See
// docs/certificates-diagrams.md for the words of a descent.
//
// The cells of the region are split in halves until each stands alone, so a state is in few of the bits. A cell that
// starves a pair is then a region of its own.
#pragma once

#include "prover/enumeration/listed_sets.hpp"

namespace warrant::enumeration {

struct Rank {
  std::vector<Diagram> bits;
  std::vector<std::uint32_t> tags;
  std::string descent;
};

Rank rank_of(const States& region, StateGraph& graph, ListedSets& sets, Effort& effort);

}  // namespace warrant::enumeration
