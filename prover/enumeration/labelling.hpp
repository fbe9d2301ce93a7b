// Which vertices of a closure hold in which states of a graph, by least fixpoints taken backwards (Clarke, Emerson and
// Sistla, "Automatic Verification of Finite-State Concurrent Systems Using Temporal Logic Specifications", TOPLAS 8,
// 1986).
//
// Of a vertex and its dual, the one that is searched for is that which one path shows: the diamond of a program, or
// the negation of an until. So a claim on a cycle of the closure rests on just one other claim of that cycle.
#pragma once

#include "prover/enumeration/fair_cycles.hpp"

namespace warrant::enumeration {

// That a vertex holds in a state.
struct Claim {
  VertexId vertex;
  StateId state;

  bool operator==(const Claim&) const = default;
};

class Labelling {
 public:
  Labelling(const Closure& closure, StateGraph& graph, Effort& effort);

  [[nodiscard]] bool holds(Claim claim) const { return (stage(claim) != 0) == is_searched(claim.vertex); }
  [[nodiscard]] bool is_searched(VertexId vertex) const { return (vertex % 2 == 1) == closure_[vertex].until; }
  // A claim that was searched for rests on one of the stage before, down to stage 1. The others have stage 0.
  [[nodiscard]] std::uint32_t stage(Claim claim) const { return stages_[claim.vertex / 2][claim.state]; }
  // The vertex's strongly connected component in the closure. A parent's number is never lower than its child's.
  [[nodiscard]] std::size_t component(VertexId vertex) const { return components_[vertex / 2]; }
  [[nodiscard]] bool together(VertexId a, VertexId b) const { return component(a) == component(b); }
  // For a box or a diamond, whether each move has its label.
  [[nodiscard]] const std::vector<bool>& moves(VertexId vertex) const { return *moves_[vertex / 2]; }
  // Whether it is a negated until that rests on a fair loop from its state.
  [[nodiscard]] bool starts_loop(Claim claim) const;
  std::vector<StateGraph::Edge> loop(Claim claim);

 private:
  struct Loops {
    FairCycles cycles;
    std::map<StateId, States> components;  // by their first states
  };

  void label_atoms();
  void label(const std::vector<VertexId>& members);
  void add_loops(VertexId head, std::vector<Claim>& found);
  [[nodiscard]] bool follows_from_outside(Claim claim) const;

  const Closure& closure_;
  StateGraph& graph_;
  Effort& effort_;
  std::vector<std::size_t> components_;  // these three are indexed by pairs
  std::vector<std::vector<std::uint32_t>> stages_;
  std::vector<const std::vector<bool>*> moves_;
  std::map<VertexId, Loops> loops_;
};

}  // namespace warrant::enumeration
