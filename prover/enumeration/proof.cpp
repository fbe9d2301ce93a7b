#include "prover/enumeration/proof.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "logic/mapped.hpp"
#include "prover/enumeration/ranks.hpp"
#include "prover/tableau/writer.hpp"

namespace warrant::enumeration {
namespace {

class ClaimProver {
 public:
  ClaimProver(Labelling& labelling, StateGraph& graph, ListedSets& sets, Knowledge& knowledge, Effort& effort)
      : labelling_(labelling),
        graph_(graph),
        sets_(sets),
        knowledge_(knowledge),
        skeleton_(knowledge.skeleton),
        effort_(effort),
        constants_(sets.leave_out_constants(graph, skeleton_.circuit)),
        node_at_(skeleton_.closure.size()),
        move_numbers_(graph.machine().moves(), none) {}

  std::string write(const std::vector<Claim>& claims) {
    for (const Claim claim : claims) demand(none, claim);
    while (!demands_.empty()) prove_cycle(demands_.extract(std::prev(demands_.end())).mapped());
    std::string text = write_skeleton(skeleton_, knowledge_.context());
    if (knowledge_.context().clausal) return text;
    text += "leaves\ndiagrams";
    for (const Var var : sets_.order()) text += ' ' + checker::quote(skeleton_.system->variables()[var].name);
    text += " .\n";
    for (const std::uint32_t group : written_groups(skeleton_)) text += descents_[group];
    return text;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;  // as a node that uses another, the root
  struct Demand {
    std::uint32_t node;
    Claim claim;
  };
  struct Support {
    Claim claim;
    MoveId move = 0;
  };
  struct Members {
    States states;
    std::set<MoveId> moves;
  };
  // The work on the vertices of one parity in one component of the closure.
  struct Cycle {
    bool staged = false;
    std::uint32_t group = 0;
    std::map<std::pair<VertexId, std::uint32_t>, std::uint32_t> nodes;  // by vertex and stage
    std::map<std::uint32_t, Members> members;
    std::deque<Claim> open;
  };

  [[nodiscard]] const Vertex& at(VertexId vertex) const { return skeleton_.closure[vertex]; }

  void demand(std::uint32_t node, Claim claim) {
    if (at(claim.vertex).kind == Vertex::Kind::atom) return;
    demands_[{labelling_.component(claim.vertex), claim.vertex % 2}].push_back({node, claim});
  }

  void link(std::uint32_t node, std::uint32_t used) {
    Nodes& uses = node == none ? skeleton_.root_uses : skeleton_.nodes[node].uses;
    if ((uses.empty() || uses.back() != used) && links_.insert({node, used}).second) uses.push_back(used);
  }

  void prove_cycle(const std::vector<Demand>& demands) {
    const Claim first = demands[0].claim;
    const Vertex& head = at(first.vertex);
    const bool single = std::ranges::all_of(demands, [&](const Demand& each) { return each.claim == first; });
    const bool cyclic =
        std::ranges::any_of(head.children, [&](VertexId c) { return labelling_.together(first.vertex, c); });
    // With no fairness a negated until is its own invariant, which spares a trace for each of its loops.
    const bool invariant = head.until && !single && skeleton_.system->fairness.empty();
    cycle_ = {cyclic && labelling_.is_searched(first.vertex) && !invariant, knowledge_.add_group(), {}, {}, {}};
    const std::uint32_t trace = cycle_.staged && single && !labelling_.starts_loop(first) ? add_trace(first) : none;
    for (const Demand& each : demands) link(each.node, trace != none ? trace : node_for(each.claim));
    for (; !cycle_.open.empty(); cycle_.open.pop_front()) justify(cycle_.open.front());
    for (auto& [node, members] : cycle_.members) complete(node, members);
    for (const auto& entry : cycle_.nodes) node_at_[entry.first.first] = {};
  }

  std::uint32_t node_for(Claim claim) {
    std::vector<std::uint32_t>& known = node_at_[claim.vertex];
    if (known.empty()) known.assign(graph_.size(), none);
    std::uint32_t& node = known[claim.state];
    if (node != none) return node;
    if (cycle_.staged && labelling_.starts_loop(claim)) return node = add_loop(claim);
    // The states where an until has been met get a node outside the group, so that the rank need not speak of them.
    const Vertex& vertex = at(claim.vertex);
    const bool met = vertex.until && vertex.fixpoint == Vertex::Fixpoint::least && vertex.kind == Vertex::Kind::any &&
                     labelling_.holds({vertex.children[0], claim.state});
    const std::uint32_t stage = cycle_.staged ? labelling_.stage(claim) : static_cast<std::uint32_t>(met);
    const auto [entry, fresh] = cycle_.nodes.try_emplace({claim.vertex, stage});
    if (fresh) entry->second = knowledge_.add({claim.vertex, top, stage == 0 ? cycle_.group : knowledge_.add_group()});
    cycle_.members[entry->second].states.push_back(claim.state);
    cycle_.open.push_back(claim);
    return node = entry->second;
  }

  void for_each_option(Claim claim, const auto& visit) {
    const Vertex& vertex = at(claim.vertex);
    effort_.spend(4);
    if (vertex.kind == Vertex::Kind::all || vertex.kind == Vertex::Kind::any) {
      for (const VertexId child : vertex.children) visit(Support{{child, claim.state}});
      return;
    }
    const std::vector<bool>& labelled = labelling_.moves(claim.vertex);
    for (const StateGraph::Edge& edge : graph_.successors(claim.state)) {
      if (labelled[edge.move]) visit(Support{{vertex.children[0], edge.state}, edge.move});
    }
    effort_.spend(graph_.successors(claim.state).size());
  }

  // For an `any` or a diamond: an atom if one will do, or else a way off the cycle, or else the earliest stage.
  Support best_option(Claim claim) {
    std::optional<std::pair<std::uint64_t, Support>> best;
    for_each_option(claim, [&](const Support& option) {
      if (!labelling_.holds(option.claim)) return;
      const std::uint64_t off_cycle = at(option.claim.vertex).kind == Vertex::Kind::atom ? 0 : 1;
      const bool on_cycle = labelling_.together(claim.vertex, option.claim.vertex);
      const std::uint64_t cost = on_cycle ? std::uint64_t{2} + labelling_.stage(option.claim) : off_cycle;
      if (!best || cost < best->first) best = {cost, option};
    });
    return best.value().second;
  }

  void use(std::uint32_t node, VertexId vertex, Claim claim) {
    labelling_.together(vertex, claim.vertex) ? link(node, node_for(claim)) : demand(node, claim);
  }

  void justify(Claim claim) {
    const std::uint32_t node = node_at_[claim.vertex][claim.state];
    const Vertex::Kind kind = at(claim.vertex).kind;
    if (kind == Vertex::Kind::all || kind == Vertex::Kind::box)
      return for_each_option(claim, [&](const Support& option) { use(node, claim.vertex, option.claim); });
    const Support best = best_option(claim);
    if (kind == Vertex::Kind::diamond) cycle_.members[node].moves.insert(best.move);
    use(node, claim.vertex, best.claim);
  }

  std::uint32_t move_number(MoveId move) {
    if (move_numbers_[move] == none) move_numbers_[move] = knowledge_.add_move(graph_.machine().decode(move));
    return move_numbers_[move];
  }

  std::uint32_t begin_path(Claim claim, bool loop) {
    const State start = graph_.state(claim.state);
    checker::Node node{claim.vertex, exactly(skeleton_.circuit, start)};
    node.path = checker::Path{start, {}, loop};
    return knowledge_.add_alone(std::move(node));
  }

  void add_step(std::uint32_t node, MoveId move) {
    skeleton_.nodes[node].path->steps.push_back({move_number(move), 1});
  }

  std::uint32_t add_loop(Claim claim) {
    const std::uint32_t node = begin_path(claim, true);
    for (const StateGraph::Edge& edge : labelling_.loop(claim)) {
      add_step(node, edge.move);
      demand(node, {at(claim.vertex).children[0], edge.state});
    }
    return node;
  }

  // Follows the stages downwards, to an exit or a loop.
  std::uint32_t add_trace(const Claim start) {
    const std::uint32_t node = begin_path(start, false);
    Claim claim = start;
    while (labelling_.together(start.vertex, claim.vertex) && !labelling_.starts_loop(claim)) {
      const Vertex& vertex = at(claim.vertex);
      if (vertex.kind == Vertex::Kind::all) {
        demand(node, {vertex.children[0], claim.state});
        claim.vertex = vertex.children.back();
        continue;
      }
      const Support best = best_option(claim);
      if (vertex.kind == Vertex::Kind::diamond) add_step(node, best.move);
      claim = best.claim;
    }
    use(node, start.vertex, claim);
    return node;
  }

  // The vertices of a cycle often have the same states, so the last predicate is kept.
  Signal predicate(States& states) {
    if (states.size() == 1 && !cycle_.staged) return exactly(skeleton_.circuit, graph_.state(states[0]));
    std::ranges::sort(states);
    if (states != last_.first) last_ = {states, sets_.signal(sets_.compress(states, graph_))};
    return skeleton_.circuit.all({constants_, last_.second});
  }

  void complete(std::uint32_t index, Members& members) {
    checker::Node& node = skeleton_.nodes[index];
    const Vertex& vertex = at(node.vertex);
    node.predicate = predicate(members.states);
    if (vertex.kind == Vertex::Kind::diamond)
      node.moves = mapped(members.moves, [&](MoveId move) { return move_number(move); });
    const auto in_group = [&](std::uint32_t other) { return skeleton_.nodes[other].group == node.group; };
    if (!vertex.until || vertex.kind != Vertex::Kind::box || std::ranges::none_of(node.uses, in_group)) return;
    Rank rank = rank_of(members.states, graph_, sets_, effort_);
    const std::vector<Signal> bits = mapped(rank.bits, [&](Diagram bit) { return sets_.signal(bit); });
    skeleton_.tags[node.group] = std::move(rank.tags);
    descents_[node.group] = std::move(rank.descent);
    for (const auto& entry : cycle_.members) {
      if (in_group(entry.first)) skeleton_.nodes[entry.first].rank = bits;
    }
  }

  Labelling& labelling_;
  StateGraph& graph_;
  ListedSets& sets_;
  Knowledge& knowledge_;
  checker::Skeleton& skeleton_;
  Effort& effort_;
  Signal constants_;
  std::map<std::pair<std::size_t, VertexId>, std::vector<Demand>> demands_;  // by component and parity
  Cycle cycle_;
  std::vector<std::vector<std::uint32_t>> node_at_;  // by vertex and state
  boost::unordered_flat_set<std::pair<std::uint32_t, std::uint32_t>> links_;
  std::vector<std::uint32_t> move_numbers_;
  std::pair<States, Signal> last_;
  std::map<std::uint32_t, std::string> descents_;  // by group
};

}  // namespace

std::string write_proof(const std::vector<Claim>& claims, Labelling& labelling, StateGraph& graph, ListedSets& sets,
                        Knowledge& knowledge, Effort& effort) {
  return ClaimProver(labelling, graph, sets, knowledge, effort).write(claims);
}

}  // namespace warrant::enumeration
