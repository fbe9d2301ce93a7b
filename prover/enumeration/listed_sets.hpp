// From a list of states to a decision diagram, and back.
#pragma once

#include <deque>

#include "prover/diagrams/state_sets.hpp"
#include "prover/enumeration/state_graph.hpp"

namespace warrant::enumeration {

using diagrams::Diagram;

class ListedSets : public diagrams::StateSets {
 public:
  using StateSets::StateSets;

  // Makes each member a start state. Throws LimitError if they are too many.
  void list(Diagram set, StateGraph& graph);
  // Returns the values that all states of the graph share. Encodings have many, such as goals that are never adopted.
  Signal leave_out_constants(StateGraph& graph, Circuit& circuit);
  // The diagram tests none of those constants. The graph must pack its states in the order of the diagrams.
  Diagram compress(const States& states, StateGraph& graph);

 private:
  using Run = std::span<const Word*>;

  // The part of the set below a position, where that has this value.
  [[nodiscard]] Diagram cofactor(Diagram set, std::uint32_t at, Value value) const;
  [[nodiscard]] std::uint32_t values_at(std::uint32_t at) const;
  double count(Diagram set, std::uint32_t at, std::map<std::pair<Diagram, std::uint32_t>, double>& known);
  void list(Diagram set, std::uint32_t at, State& state, StateGraph& graph);
  Diagram recall(Run sorted, std::uint32_t depth, const Machine& machine);
  Diagram build(Run sorted, std::uint32_t depth, const Machine& machine);

  std::vector<std::uint32_t> varying_;          // the positions of the other variables, by depth
  std::deque<std::vector<const Word*>> lists_;  // the runs of `built_` point into these
  std::size_t listed_ = 0;
  boost::unordered_flat_map<std::pair<std::uint32_t, std::size_t>, std::pair<Run, Diagram>> built_;
};

}  // namespace warrant::enumeration
