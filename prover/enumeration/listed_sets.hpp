// From a list of states to a decision diagram, and back.
#pragma once

#include "prover/diagrams/state_sets.hpp"
#include "prover/enumeration/state_graph.hpp"

namespace warrant::enumeration {

using diagrams::Diagram;

class ListedSets : public diagrams::StateSets {
 public:
  using StateSets::StateSets;

  // Makes each member a start state. Throws LimitError if they are too many.
  void list(Diagram set, StateGraph& graph);
  // The graph must pack its states in the order of the diagrams.
  Diagram compress(const States& states, StateGraph& graph);

 private:
  // The part of the set below a position, where that has this value.
  [[nodiscard]] Diagram cofactor(Diagram set, std::uint32_t at, Value value) const;
  [[nodiscard]] std::uint32_t values_at(std::uint32_t at) const;
  double count(Diagram set, std::uint32_t at, std::map<std::pair<Diagram, std::uint32_t>, double>& known);
  void list(Diagram set, std::uint32_t at, State& state, StateGraph& graph);
  Diagram build(std::span<const Word*> sorted, std::uint32_t at, const Machine& machine);
};

}  // namespace warrant::enumeration
