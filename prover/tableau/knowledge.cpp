#include "prover/tableau/knowledge.hpp"

#include <algorithm>

#include "prover/tuning.hpp"

namespace warrant {

std::uint32_t Knowledge::add_group(std::vector<std::uint32_t> tags) {
  skeleton.tags.push_back(std::move(tags));
  return static_cast<std::uint32_t>(skeleton.tags.size() - 1);
}

std::uint32_t Knowledge::add(checker::Node node) {
  skeleton.nodes.push_back(std::move(node));
  return static_cast<std::uint32_t>(skeleton.nodes.size() - 1);
}

std::uint32_t Knowledge::add_alone(checker::Node node) {
  node.group = add_group();
  return add(std::move(node));
}

std::uint32_t Knowledge::add_move(const Move& move) {
  const auto [entry, fresh] = moves_.try_emplace(move, skeleton.moves.size());
  if (fresh) {
    checker::Witness& witness = skeleton.moves.emplace_back(checker::Witness{move.command, {}});
    for (const auto& [input, value] : move.inputs) witness.inputs.push_back(Update::to(input, value));
  }
  return entry->second;
}

void Knowledge::learn(std::uint32_t node) {
  learnt_[skeleton.nodes[node].vertex].push_back(node);
  forget_bounds();
}

Signal Knowledge::precondition(CommandId id, Signal after) {
  context_->poll();
  const Command& command = skeleton.system->commands()[id];
  if (after == top) return command.guard;
  step_.select(command);
  return skeleton.circuit.all({command.guard, step_.after(after)});
}

std::optional<Signal> Knowledge::exact(VertexId vertex) {
  const VertexId even = vertex & ~1U;
  // While a vertex is being worked out it counts as inexact, which is right for everything on a cycle through it.
  if (exact_.try_emplace(even).second) exact_[even].signal = find_exact(even);
  const std::optional<Signal> signal = exact_[even].signal;
  return signal ? std::optional(signal->negated_if(vertex != even)) : std::nullopt;
}

std::optional<Signal> Knowledge::find_exact(VertexId vertex) {
  Circuit& circuit = skeleton.circuit;
  const Vertex& node = skeleton.closure[vertex];
  if (node.kind == Vertex::Kind::atom) return node.signal;
  std::vector<Signal> parts;
  for (const VertexId child : node.children) {
    const std::optional<Signal> part = exact(child);
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  if (node.kind == Vertex::Kind::all) return circuit.all(parts);
  if (node.kind == Vertex::Kind::any) return circuit.any(parts);
  const bool box = node.kind == Vertex::Kind::box;
  const Signal after = parts[0].negated_if(box);
  const std::vector<CommandId>& commands = skeleton.system->labelled(node.label);
  if (commands.size() * circuit.cone({&after, 1}).size() > tuning::tableau::most_precondition_gates)
    return std::nullopt;
  std::vector<Signal> ways;
  for (const CommandId id : commands) {
    if (circuit.reads_input(ways.emplace_back(precondition(id, after)))) return std::nullopt;
  }
  return circuit.any(ways).negated_if(box);
}

Nodes Knowledge::exact_nodes(VertexId vertex) {
  if (skeleton.closure[vertex].kind == Vertex::Kind::atom) return {};
  if (!exact_[vertex].node) {
    checker::Node node{vertex, *exact(vertex)};
    for (const VertexId child : skeleton.closure[vertex].children) append(node.uses, exact_nodes(child));
    exact_[vertex].node = add_alone(std::move(node));
  }
  return {*exact_[vertex].node};
}

std::vector<Skolem>* Knowledge::choices(VertexId vertex) {
  const Vertex& node = skeleton.closure[vertex];
  if (node.kind != Vertex::Kind::diamond || exact(vertex) || !exact(node.children[0])) return nullptr;
  const auto [entry, fresh] = choices_.try_emplace(vertex);
  if (fresh) {
    for (const CommandId id : skeleton.system->labelled(node.label)) {
      entry->second.emplace_back(skeleton.circuit, precondition(id, *exact(node.children[0])), *context_);
    }
  }
  return &entry->second;
}

Signal Knowledge::lower(VertexId vertex) {
  if (const std::optional<Signal> signal = exact(vertex)) return *signal;
  if (const auto found = lower_.find(vertex); found != lower_.end()) return found->second;
  std::vector<Signal> parts;
  if (is_connective(vertex)) {
    for (const VertexId child : skeleton.closure[vertex].children) parts.push_back(lower(child));
    if (skeleton.closure[vertex].kind == Vertex::Kind::all) parts = {skeleton.circuit.all(parts)};
  } else if (const std::vector<Skolem>* list = choices(vertex)) {
    for (const Skolem& choice : *list) parts.push_back(choice.succeeds());
  } else {
    for (const std::uint32_t node : learnt_[vertex]) parts.push_back(skeleton.nodes[node].predicate);
  }
  return lower_[vertex] = skeleton.circuit.any(parts);
}

Evidence Knowledge::chosen_evidence(VertexId vertex) {
  const Vertex& diamond = skeleton.closure[vertex];
  checker::Node node{vertex, lower(vertex), 0, exact_nodes(diamond.children[0]), {}, Nodes{}};
  const std::vector<CommandId>& commands = skeleton.system->labelled(diamond.label);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    node.moves->push_back(static_cast<std::uint32_t>(skeleton.moves.size()));
    skeleton.moves.push_back({commands[i], choices_[vertex][i].inputs()});
  }
  return {lower(vertex), {add_alone(std::move(node))}};
}

Evidence Knowledge::evidence(VertexId vertex) {
  context_->poll();
  if (exact(vertex)) return {*exact(vertex), exact_nodes(vertex)};
  if (choices(vertex) != nullptr) return chosen_evidence(vertex);
  if (!is_connective(vertex)) return {lower(vertex), learnt_[vertex]};
  checker::Node node{vertex, lower(vertex)};
  if (node.predicate == bottom) return {bottom, {}};
  for (const VertexId child : skeleton.closure[vertex].children) append(node.uses, evidence(child).nodes);
  return {lower(vertex), {add_alone(std::move(node))}};
}

Evidence Knowledge::evidence_at(VertexId vertex, Evaluator& evaluator) {
  context_->poll();
  if (exact(vertex) || choices(vertex) != nullptr) return evidence(vertex);
  if (!is_connective(vertex)) {
    for (const std::uint32_t node : learnt_[vertex]) {
      if (evaluator.holds(skeleton.nodes[node].predicate)) return {skeleton.nodes[node].predicate, {node}};
    }
    throw std::logic_error("nothing is known of a state that was decided");
  }
  checker::Node node{vertex, top};
  for (const VertexId child : skeleton.closure[vertex].children) {
    if (!evaluator.holds(lower(child))) continue;
    const Evidence part = evidence_at(child, evaluator);
    node.predicate = skeleton.circuit.all({node.predicate, part.region});
    append(node.uses, part.nodes);
    if (skeleton.closure[vertex].kind == Vertex::Kind::any) break;
  }
  const Signal region = node.predicate;
  return {region, {add_alone(std::move(node))}};
}

}  // namespace warrant
