#include "prover/enumeration/labelling.hpp"

#include <algorithm>
#include <utility>

#include "logic/graph.hpp"

namespace warrant::enumeration {

Labelling::Labelling(const Closure& closure, StateGraph& graph, Effort& effort)
    : closure_(closure),
      graph_(graph),
      effort_(effort),
      stages_(closure.size() / 2, std::vector<std::uint32_t>(graph.size())),
      moves_(stages_.size()) {
  Successors children(stages_.size());
  for (VertexId vertex = 0; vertex < closure.size(); vertex += 2) {
    for (const VertexId child : closure[vertex].children) children[vertex / 2].push_back(child / 2);
    if (!closure[vertex].label.empty()) moves_[vertex / 2] = &graph.moves_of(closure[vertex].label);
  }
  components_ = strong_components(children);
  std::vector<std::vector<VertexId>> members(stages_.size());
  for (VertexId vertex = 0; vertex < closure.size(); ++vertex) {
    if (closure[vertex].kind != Vertex::Kind::atom && is_searched(vertex)) members[component(vertex)].push_back(vertex);
  }
  label_atoms();
  for (const std::vector<VertexId>& each : members) label(each);
}

void Labelling::label_atoms() {
  std::vector<VertexId> atoms;
  for (VertexId vertex = 0; vertex < closure_.size(); vertex += 2) {
    if (closure_[vertex].kind == Vertex::Kind::atom) atoms.push_back(vertex);
  }
  Machine& machine = graph_.machine();
  for (StateId state = 0; state < graph_.size(); ++state) {
    machine.look_at(graph_.words(state));
    for (const VertexId atom : atoms) stages_[atom / 2][state] = machine.satisfies(closure_[atom].signal) ? 1 : 0;
    effort_.spend(1 + machine.take_work() * Effort::ticks_per_unit);
  }
}

// Whether the children that are not on the vertex's cycle suffice.
bool Labelling::follows_from_outside(Claim claim) const {
  const Vertex& vertex = closure_[claim.vertex];
  const auto shown = [&](VertexId child) { return !together(claim.vertex, child) && holds({child, claim.state}); };
  if (vertex.kind == Vertex::Kind::all) return std::ranges::all_of(vertex.children, shown);
  if (vertex.kind == Vertex::Kind::any) return std::ranges::any_of(vertex.children, shown);
  const VertexId child = vertex.children[0];
  return !together(claim.vertex, child) && std::ranges::any_of(graph_.successors(claim.state), [&](const auto& edge) {
    return moves(claim.vertex)[edge.move] && holds({child, edge.state});
  });
}

// A negated until holds at the start of each fair loop that never meets its goal.
void Labelling::add_loops(VertexId head, std::vector<Claim>& found) {
  States unmet;
  for (StateId state = 0; state < graph_.size(); ++state) {
    if (holds({closure_[head].children[0], state})) unmet.push_back(state);
  }
  Loops& loops = loops_.emplace(head, Loops{FairCycles(graph_, effort_), {}}).first->second;
  for (States& states : loops.cycles.fair_components(unmet)) {
    const StateId first = states[0];
    found.push_back({head, first});
    loops.components[first] = std::move(states);
  }
}

bool Labelling::starts_loop(Claim claim) const {
  const Vertex& vertex = closure_[claim.vertex];
  return vertex.fixpoint == Vertex::Fixpoint::fair && vertex.kind == Vertex::Kind::all && stage(claim) == 1;
}

std::vector<StateGraph::Edge> Labelling::loop(Claim claim) {
  Loops& loops = loops_.at(claim.vertex);
  return loops.cycles.loop(loops.components.at(claim.state));
}

// Breadth first, backwards from the claims that rest on nothing of the cycle.
void Labelling::label(const std::vector<VertexId>& members) {
  std::map<VertexId, std::vector<VertexId>> parents;
  std::vector<Claim> found;
  if (!members.empty() && closure_[members[0]].until) add_loops(members[0], found);
  for (const VertexId vertex : members) {
    for (const VertexId child : closure_[vertex].children) parents[child].push_back(vertex);
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (follows_from_outside({vertex, state})) found.push_back({vertex, state});
      effort_.spend(1);
    }
  }
  for (const Claim claim : found) stages_[claim.vertex / 2][claim.state] = 1;
  for (std::uint32_t next = 2; !found.empty(); ++next) {
    const auto reach = [&](VertexId vertex, StateId state) {
      effort_.spend(1);
      if (stages_[vertex / 2][state] != 0) return;
      stages_[vertex / 2][state] = next;
      found.push_back({vertex, state});
    };
    for (const Claim claim : std::exchange(found, {})) {
      for (const VertexId parent : parents[claim.vertex]) {
        const Vertex& vertex = closure_[parent];
        if (vertex.kind != Vertex::Kind::diamond) {
          if (vertex.kind == Vertex::Kind::any || holds({vertex.children[0], claim.state})) reach(parent, claim.state);
          continue;
        }
        for (const StateGraph::Edge& edge : graph_.predecessors(claim.state)) {
          if (moves(parent)[edge.move]) reach(parent, edge.state);
        }
      }
    }
  }
}

}  // namespace warrant::enumeration
