// The states that satisfy each vertex of a goal's closure, among those in which the goal asks about it.
//
// A pass from the goal downwards finds where each vertex is asked about, so that `init -> always f` looks at reachable
// states only. A pass upwards then evaluates the vertices there. A star or an until is a cycle of the closure, and is
// solved as a whole.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/diagrams/descent.hpp"

namespace warrant::diagrams {

class Valuation {
 public:
  // The even vertices of a strongly connected part of the closure, ascending. Only the first has parents outside it.
  using Component = std::vector<VertexId>;
  // What an until does from the states where it is asked about.
  struct Until {
    Diagram waiting = never;   // it has neither been met nor failed, and there is a step
    Diagram stopping = never;  // some finite path refutes it
    Descent descent;           // of the waiting states that are not stopping
  };

  Valuation(StateSets& sets, const checker::Skeleton& skeleton) : sets_(sets), skeleton_(skeleton) {}

  void find_domains();
  void find_values();

  // Children come before their parents.
  [[nodiscard]] const std::vector<Component>& components() const { return components_; }
  [[nodiscard]] bool together(VertexId a, VertexId b) const { return component_of_[a / 2] == component_of_[b / 2]; }
  // Exact wherever a parent needs it, and never too large.
  Diagram holds(VertexId vertex);
  [[nodiscard]] const Until& until(VertexId head) const { return untils_.at(head); }
  // Where in `states` the vertex holds, if its children hold just where `child` says.
  Diagram evaluate(VertexId vertex, Diagram states, const std::function<Diagram(VertexId)>& child);

 private:
  // From the states of `filter`, a vertex leads through tests and choices to these modalities, and they lead back.
  struct Loop {
    Diagram filter;
    std::vector<VertexId> modalities;
    Diagram relation = never;
  };
  using Passage = std::function<Diagram(VertexId, Diagram)>;

  [[nodiscard]] const Vertex& at(VertexId vertex) const { return skeleton_.closure[vertex]; }
  // Whether its value is known before the domains are.
  [[nodiscard]] bool is_settled(VertexId vertex) const {
    return at(vertex).kind == Vertex::Kind::atom || settled_[vertex / 2];
  }
  void settle_if_undoing(const Component& component);
  std::vector<Loop> loops_at(VertexId head, const Passage& passage);
  Diagram undecided(VertexId vertex, Diagram states);
  bool widen(const Component& component);
  void spread(const Component& component);
  void solve_program(const Component& component);
  void solve_until(const Component& component);

  StateSets& sets_;
  const checker::Skeleton& skeleton_;
  std::vector<Component> components_;
  std::vector<std::size_t> component_of_;  // these four are indexed by pairs
  std::vector<Diagram> domains_;
  std::vector<Diagram> values_;  // of the even vertex
  std::vector<bool> settled_;
  std::map<VertexId, Until> untils_;
};

inline bool is_modal(const Vertex& vertex) {
  return vertex.kind == Vertex::Kind::box || vertex.kind == Vertex::Kind::diamond;
}

}  // namespace warrant::diagrams
