// Which vertices of a closure hold in which states of a graph, by least fixpoints taken backwards (Clarke, Emerson and
// Sistla, "Automatic Verification of Finite-State Concurrent Systems Using Temporal Logic Specifications", TOPLAS 8,
// 1986). It knows nothing of fairness.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/enumeration/state_graph.hpp"

namespace warrant {

class Labelling {
 public:
  Labelling(const checker::Skeleton& skeleton, const StateGraph& graph);

  [[nodiscard]] bool holds(VertexId vertex, std::uint32_t state) const {
    return (stages_[vertex / 2][state] != 0) == (vertex % 2 == 0);
  }
  // For an even vertex that holds, when that was found. It rests only on what was found earlier.
  [[nodiscard]] std::uint32_t stage(VertexId vertex, std::uint32_t state) const { return stages_[vertex / 2][state]; }
  // The same for the vertices of a cycle, and higher for a parent than for its child otherwise.
  [[nodiscard]] std::uint32_t component(VertexId vertex) const { return components_[vertex / 2]; }
  [[nodiscard]] bool follows(VertexId modal, CommandId command) const;

 private:
  void label(const std::vector<VertexId>& members);
  [[nodiscard]] std::uint32_t children_needed(VertexId vertex, std::uint32_t state) const;

  const Closure* closure_;
  const StateGraph* graph_;
  std::vector<std::uint32_t> components_;
  std::vector<std::vector<std::uint32_t>> stages_;
  std::vector<const std::vector<CommandId>*> labelled_;
  std::uint32_t clock_ = 0;
};

}  // namespace warrant
