#include <map>
#include <set>

#include "logic/undoing.hpp"
#include "prover/search/start.hpp"
#include "prover/tableau/reading.hpp"

namespace warrant {

std::vector<Induction> inductions_of(const checker::Skeleton& skeleton, const Context& context) {
  // The invariants are the predicates of the nodes that a box's step leads to within its own group.
  std::map<std::uint32_t, std::set<std::uint32_t>> arrivals;
  for (const checker::Node& node : skeleton.nodes) {
    const Vertex& vertex = skeleton.closure[node.vertex];
    if (vertex.kind != Vertex::Kind::box || vertex.label == undo_label) continue;
    for (const std::uint32_t used : node.uses) {
      const checker::Node& target = skeleton.nodes[used];
      if (target.group == node.group && target.predicate != bottom) arrivals[node.group].insert(used);
    }
  }
  std::vector<Induction> inductions;
  for (const auto& [group, nodes] : arrivals) {
    context.poll();
    const checker::Node& first = skeleton.nodes[*nodes.begin()];
    if (nodes.size() > 1 && only_state(skeleton.circuit, first.predicate, skeleton.system->variables().size())) {
      inductions.push_back({.listed_states = nodes.size()});
      continue;
    }
    Induction& induction = inductions.emplace_back(Induction{.rank = first.rank, .tags = skeleton.tags[group]});
    for (const std::uint32_t node : nodes) induction.invariants.push_back(skeleton.nodes[node].predicate);
  }
  return inductions;
}

}  // namespace warrant
