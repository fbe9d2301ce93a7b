#include "prover/enumeration/enumerator.hpp"

#include <algorithm>
#include <set>

#include "prover/tableau/writer.hpp"

namespace warrant {

std::optional<Finding> Enumerator::on_work(std::uint64_t work) {
  constexpr std::uint64_t head_start = 100'000;
  constexpr std::size_t most_values = 4'000'000;
  offered_ += work;
  // If another thread is at it, this one has better things to do than wait.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || finished_ || offered_ < head_start) return std::nullopt;
  const auto affordable = [&](std::uint64_t cost) { return head_start + 4 * (spent_ + cost) <= offered_; };
  finished_ = !knowledge_ && !start();
  while (!finished_ && (unlisted_ || !graph_->complete()) && affordable(0)) {
    const std::size_t width = std::max(goal_->system->variables().size(), knowledge_->skeleton.closure.size() / 2);
    const std::size_t most_states = most_values / std::max<std::size_t>(width, 80);
    if (unlisted_) {
      add_start();
    } else {
      spent_ += graph_->expand(most_states);
    }
    finished_ = starts_ > 256 || graph_->size() > most_states;
  }
  if (finished_) {
    graph_.reset();
    return std::nullopt;
  }
  // The certificate will cost more than the list did.
  if (unlisted_ || !graph_->complete() || !affordable(graph_->size() * 10)) return std::nullopt;
  finished_ = true;
  context_->count("states enumerated", graph_->size());
  return decide();
}

// False if the goal has inputs.
bool Enumerator::start() {
  checker::Skeleton& skeleton = knowledge_.emplace(*goal_).skeleton;
  const System& system = *goal_->system;
  std::set<std::string_view> labels;
  for (VertexId vertex = 0; vertex < skeleton.closure.size(); ++vertex) {
    if (!skeleton.closure[vertex].label.empty()) labels.insert(skeleton.closure[vertex].label);
  }
  for (Var var = 0; var < system.variables().size(); ++var) {
    if (system.circuit.is_input(var)) return false;
  }
  std::set<CommandId> commands;
  for (const std::string_view label : labels)
    commands.insert(system.labelled(label).begin(), system.labelled(label).end());
  graph_.emplace(system, std::vector(commands.begin(), commands.end()));
  unlisted_.emplace(skeleton.circuit, *context_);
  unlisted_->assume(system.constraint);
  const Vertex& root = skeleton.closure[skeleton.formula];
  if (root.kind != Vertex::Kind::any || root.fixpoint != Vertex::Fixpoint::none) return root.kind != Vertex::Kind::atom;
  for (const VertexId child : root.children) {
    if (skeleton.closure[child].kind == Vertex::Kind::atom) unlisted_->assume(~skeleton.closure[child].signal);
  }
  return true;
}

void Enumerator::add_start() {
  const std::optional<State> state = unlisted_->model({});
  spent_ += 20 + goal_->system->variables().size() / 2;
  if (!state) return unlisted_.reset();
  unlisted_->assume(~exactly(knowledge_->skeleton.circuit, *state));
  graph_->add(*state);
  ++starts_;
}

std::uint32_t Enumerator::node_for(VertexId vertex, std::uint32_t state) {
  const auto [entry, fresh] = nodes_.try_emplace({vertex, state}, knowledge_->skeleton.nodes.size());
  if (!fresh) return entry->second;
  if (!predicates_[state]) predicates_[state] = exactly(knowledge_->skeleton.circuit, graph_->state(state));
  // What was found in stages has no cycles. Its dual has, and under fairness needs ranks.
  const bool cyclic =
      knowledge_->skeleton.closure[vertex].fixpoint != Vertex::Fixpoint::none && labelling_->stage(vertex, state) == 0;
  const FairCycles* cycles = cyclic ? labelling_->cycles(vertex) : nullptr;
  const auto [shared, first] = groups_.try_emplace({labelling_->component(vertex), cyclic});
  if (first || !cyclic) shared->second = knowledge_->add_group(cycles != nullptr ? cycles->tags() : Nodes{});
  checker::Node node{vertex, *predicates_[state], shared->second};
  if (cycles != nullptr) node.rank = cycles->rank(state);
  unjustified_.emplace_back(knowledge_->add(std::move(node)), state);
  return entry->second;
}

// False unless the node is a negated until at the start of a fair loop.
bool Enumerator::justify_by_loop(std::uint32_t node, std::uint32_t state) {
  const VertexId vertex = knowledge_->skeleton.nodes[node].vertex;
  const Vertex& head = knowledge_->skeleton.closure[vertex];
  const FairCycles* cycles = labelling_->cycles(vertex);
  if (cycles == nullptr || head.fixpoint != Vertex::Fixpoint::fair || head.kind != Vertex::Kind::all) return false;
  const auto loop =
      std::ranges::find(cycles->loops(), state, [](const FairCycles::Loop& each) { return each.states[0]; });
  if (loop == cycles->loops().end()) return false;
  checker::Path path{graph_->state(state), {}, true};
  for (const CommandId command : loop->commands) path.steps.push_back({knowledge_->add_move({command, {}}), 1});
  knowledge_->skeleton.nodes[node].path = std::move(path);
  for (const std::uint32_t on_loop : loop->states) use(node, head.children[0], on_loop);
  return true;
}

void Enumerator::use(std::uint32_t node, VertexId child, std::uint32_t state) {
  if (knowledge_->skeleton.closure[child].kind == Vertex::Kind::atom) return;
  const std::uint32_t used = node_for(child, state);
  knowledge_->skeleton.nodes[node].uses.push_back(used);
}

void Enumerator::justify(std::uint32_t node, std::uint32_t state) {
  const VertexId vertex = knowledge_->skeleton.nodes[node].vertex;
  const Vertex& parent = knowledge_->skeleton.closure[vertex];
  struct Way {
    VertexId child;
    std::uint32_t state;
    CommandId command;
  };
  std::vector<Way> ways;
  if (parent.kind == Vertex::Kind::all || parent.kind == Vertex::Kind::any) {
    for (const VertexId child : parent.children) ways.push_back({child, state, 0});
  } else {
    for (const StateGraph::Edge& edge : graph_->successors(state)) {
      if (labelling_->follows(vertex, edge.command)) ways.push_back({parent.children[0], edge.state, edge.command});
    }
  }
  if (parent.kind == Vertex::Kind::any || parent.kind == Vertex::Kind::diamond) {
    // One way is enough: out of the cycle if it can be, and else towards the earliest stage.
    const Way best = std::ranges::min(ways, {}, [&](const Way& way) {
      const bool inside = labelling_->component(way.child) == labelling_->component(vertex);
      return std::tuple(!labelling_->holds(way.child, way.state), inside,
                        inside ? labelling_->stage(way.child, way.state) : 0);
    });
    ways = {best};
    if (parent.kind == Vertex::Kind::diamond)
      knowledge_->skeleton.nodes[node].moves = Nodes{knowledge_->add_move({best.command, {}})};
  }
  for (const Way& way : ways) use(node, way.child, way.state);
}

Finding Enumerator::decide() {
  checker::Skeleton& skeleton = knowledge_->skeleton;
  labelling_.emplace(skeleton, *graph_);
  predicates_.resize(graph_->size());
  std::uint32_t failing = 0;
  while (failing < starts_ && labelling_->holds(skeleton.formula, failing)) ++failing;
  if (failing < starts_) {
    skeleton.root_state = graph_->state(failing);
    skeleton.root_uses = {node_for(dual(skeleton.formula), failing)};
  } else {
    for (std::uint32_t state = 0; state < starts_; ++state)
      skeleton.root_uses.push_back(node_for(skeleton.formula, state));
    // The other states satisfy one of the root's atoms.
    const Vertex& root = skeleton.closure[skeleton.formula];
    std::vector<Signal> atoms;
    for (const VertexId child : root.children) {
      if (skeleton.closure[child].kind == Vertex::Kind::atom) atoms.push_back(skeleton.closure[child].signal);
    }
    if (root.kind == Vertex::Kind::any)
      skeleton.root_uses.push_back(knowledge_->add_alone({skeleton.formula, skeleton.circuit.any(atoms)}));
  }
  while (!unjustified_.empty()) {
    context_->poll();
    const auto [node, state] = unjustified_.back();
    unjustified_.pop_back();
    if (!justify_by_loop(node, state)) justify(node, state);
  }
  return {skeleton.root_state ? Verdict::refuted : Verdict::proved, write_skeleton(skeleton)};
}

}  // namespace warrant
