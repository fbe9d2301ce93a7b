// Which vertices of a closure hold in which states of a graph, by least fixpoints taken backwards (Clarke, Emerson and
// Sistla, "Automatic Verification of Finite-State Concurrent Systems Using Temporal Logic Specifications", TOPLAS 8,
// 1986).
#pragma once

#include <map>

#include "checker/skeleton.hpp"
#include "prover/enumeration/fair_cycles.hpp"

namespace warrant {

class Labelling {
 public:
  Labelling(const checker::Skeleton& skeleton, const StateGraph& graph);

  [[nodiscard]] bool holds(VertexId vertex, std::uint32_t state) const {
    return (stages_[vertex / 2][state] != 0) == (vertex % 2 == found_parity_[vertex / 2]);
  }
  // When the vertex, or its dual, was found to hold. It rests only on what was found earlier. The dual of what was
  // found has the stage 0.
  [[nodiscard]] std::uint32_t stage(VertexId vertex, std::uint32_t state) const { return stages_[vertex / 2][state]; }
  // For the vertices of an until under fairness. Otherwise null.
  [[nodiscard]] const FairCycles* cycles(VertexId vertex) const;
  // The same for the vertices of a cycle, and higher for a parent than for its child otherwise.
  [[nodiscard]] std::uint32_t component(VertexId vertex) const { return components_[vertex / 2]; }
  [[nodiscard]] bool follows(VertexId modal, CommandId command) const;

 private:
  using Claims = std::vector<std::pair<VertexId, std::uint32_t>>;

  Claims fair_loops(std::vector<VertexId>& members);
  void label(const std::vector<VertexId>& members, const Claims& given);
  [[nodiscard]] std::uint32_t children_needed(VertexId vertex, std::uint32_t state) const;

  const System* system_;
  const Closure* closure_;
  const StateGraph* graph_;
  std::vector<std::uint32_t> components_;
  std::vector<std::vector<std::uint32_t>> stages_;
  std::vector<const std::vector<CommandId>*> labelled_;
  std::vector<VertexId> found_parity_;
  std::map<std::uint32_t, FairCycles> cycles_;  // by component
  std::uint32_t clock_ = 0;
};

}  // namespace warrant
