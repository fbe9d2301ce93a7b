#include "prover/enumeration/explorer.hpp"

#include "prover/diagrams/order.hpp"
#include "prover/enumeration/proof.hpp"

namespace warrant {
namespace {

// The states in which a formula holds by its atoms alone, as `init -> f` does outside `init`. These need no listing.
Evidence settled_by_atoms(VertexId id, Knowledge& knowledge, std::map<VertexId, Evidence>& known) {
  const Vertex& vertex = knowledge.skeleton.closure[id];
  if (vertex.kind == Vertex::Kind::atom) return {vertex.signal, {}};
  if (vertex.fixpoint != Vertex::Fixpoint::none) return {bottom, {}};
  if (const auto found = known.find(id); found != known.end()) return found->second;
  std::vector<Signal> regions;
  Nodes uses;
  for (const VertexId child : vertex.children) {
    const Evidence part = settled_by_atoms(child, knowledge, known);
    regions.push_back(part.region);
    append(uses, part.nodes);
  }
  Circuit& circuit = knowledge.skeleton.circuit;
  const Signal region = vertex.kind == Vertex::Kind::all ? circuit.all(regions) : circuit.any(regions);
  return known[id] = {region, region == bottom ? Nodes{} : Nodes{knowledge.add_alone({id, region, 0, uses})}};
}

}  // namespace

std::optional<Finding> decide_by_exploring(const Goal& goal, const Context& context, const WorkObserver& on_work) try {
  using namespace enumeration;
  Effort effort(context, on_work);
  effort.spend(4 * goal.system->circuit.size() + Effort::ticks_per_unit * goal.system->commands().size());
  Knowledge knowledge(goal, context);
  checker::Skeleton& skeleton = knowledge.skeleton;
  if (skeleton.closure[skeleton.formula].kind == Vertex::Kind::atom) return std::nullopt;
  const std::size_t most_nodes = context.clausal ? tuning::explorer::most_clausal_nodes : tuning::explorer::most_nodes;
  std::optional<ListedSets> sets;
  const std::function<void()> pulse = [&] {
    effort.spend(Effort::ticks_per_unit / 2);
    if (sets && sets->nodes() > most_nodes) throw LimitError("the diagrams are too large");
  };
  sets.emplace(*goal.system, skeleton.circuit, diagrams::variable_order(skeleton, pulse), pulse);
  StateGraph graph(skeleton, sets->order(), effort);
  std::map<VertexId, Evidence> known;
  const Evidence settled = settled_by_atoms(skeleton.formula, knowledge, known);
  sets->list(sets->minus(sets->of(goal.system->constraint), sets->of(settled.region)), graph);
  std::vector<Claim> claims;
  for (StateId start = 0; start < graph.size(); ++start) claims.push_back({skeleton.formula, start});
  graph.explore();

  effort.charge_at(tuning::explorer::finishing_rate);
  Labelling labelling(skeleton.closure, graph, effort);
  const auto failing = std::ranges::find_if(claims, [&](Claim claim) { return !labelling.holds(claim); });
  if (failing == claims.end()) {
    skeleton.root_uses = settled.nodes;
  } else {
    if (goal.shortest) return std::nullopt;
    skeleton.root_state = graph.state(failing->state);
    claims = {{dual(skeleton.formula), failing->state}};
  }
  std::string body = write_proof(claims, labelling, graph, *sets, knowledge, effort);
  context.count("goals decided by the explorer");
  return Finding{skeleton.root_state ? Verdict::refuted : Verdict::proved, std::move(body)};
} catch (const LimitError&) {
  context.count("explorations given up");
  return std::nullopt;
}

}  // namespace warrant
