#include "prover/tableau/search.hpp"

#include <algorithm>

#include "prover/search/start.hpp"

namespace warrant {

TableauSearch::TableauSearch(const Goal& goal, const Context& context)
    : knowledge(goal),
      circuit_(knowledge.skeleton.circuit),
      closure_(knowledge.skeleton.closure),
      system_(*goal.system),
      context_(context),
      shortest_(goal.shortest),
      states_(circuit_, context),
      inputs_(circuit_, context) {
  states_.observe(on_work);
  states_.assume(system_.constraint);
  states_.guide(State(system_.variables().size()));
}

std::optional<State> TableauSearch::some_state(std::initializer_list<Signal> query) {
  if (std::ranges::find(query, bottom) != query.end()) return std::nullopt;
  std::optional<State> state = states_.model(query);
  if (state) state->resize(system_.variables().size());
  return state;
}

Cover TableauSearch::cover(VertexId vertex, Signal states, bool general) {
  context_.poll();
  if (std::optional<State> state = some_state({states, knowledge.lower(dual(vertex))})) return {{}, std::move(state)};
  if (knowledge.exact(vertex)) return {knowledge.evidence(vertex).nodes};
  const Vertex& node = closure_[vertex];
  if (node.fixpoint == Vertex::Fixpoint::none) {
    return node.kind == Vertex::Kind::all ? cover_all(vertex, states, general) : cover_any(vertex, states, general);
  }
  if (knowledge.choices(vertex) != nullptr) return cover_by_choice(vertex, states);
  if (!is_universal(node)) return cover_by_dual(vertex, states, general);
  if (!some_state({states, ~knowledge.lower(vertex)})) return {knowledge.evidence(vertex).nodes};
  Cover result = cover_universal(vertex, states, general);
  // What is known of a diamond with a choice of inputs is what its choices achieve.
  if (std::vector<Skolem>* choices = knowledge.choices(dual(vertex)); choices != nullptr && result.counterexample) {
    for (Skolem& choice : *choices) {
      if (!choice.extend_to(*result.counterexample, inputs_)) break;
    }
    knowledge.forget_bounds();
  }
  return result;
}

Cover TableauSearch::cover_all(VertexId vertex, Signal states, bool general) {
  checker::Node node{vertex, states};
  std::optional<State> counterexample;
  for (const VertexId child : closure_[vertex].children) {
    Cover part = cover(child, states, general);
    append(node.uses, part.nodes);
    if (part.counterexample) counterexample = std::move(part.counterexample);
    // A caller that will ask again gains from every conjunct's refutation at once.
    if (counterexample && !general) break;
  }
  if (counterexample) return {{}, std::move(counterexample)};
  return {{knowledge.add_alone(std::move(node))}};
}

Cover TableauSearch::cover_any(VertexId vertex, Signal states, bool general) {
  checker::Node node{vertex, states};
  std::vector<VertexId> open;
  for (const VertexId child : closure_[vertex].children) {
    if (!knowledge.exact(child)) {
      open.push_back(child);
      continue;
    }
    states = circuit_.all({states, ~*knowledge.exact(child)});
    append(node.uses, knowledge.evidence(child).nodes);
  }
  for (const VertexId child : open) {
    Cover part = cover(child, states, general || open.size() > 1);
    if (part.counterexample && open.size() == 1) return part;
    if (part.counterexample) continue;
    append(node.uses, part.nodes);
    return {{knowledge.add_alone(std::move(node))}};
  }
  std::size_t points = 0;
  // No one disjunct will do, so each takes the states around one that it holds in.
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    const Signal point = exactly(circuit_, *state);
    const auto holds = [&](VertexId child) { return !cover(child, point, true).counterexample; };
    if (std::ranges::none_of(open, holds)) return {{}, std::move(state)};
    if (++points > 4) narrow(vertex, states);
  }
  return {knowledge.evidence(vertex).nodes};
}

// An invariant that is found from one state may hold in few others. Asked from all the open states at once, each box
// or until either loses some more of them, or is settled in all.
void TableauSearch::narrow(VertexId vertex, Signal states) {
  if (knowledge.exact(vertex) || knowledge.choices(vertex) != nullptr) return;
  if (closure_[vertex].fixpoint == Vertex::Fixpoint::none) {
    for (const VertexId child : closure_[vertex].children) narrow(child, states);
    return;
  }
  const VertexId universal = is_universal(closure_[vertex]) ? vertex : dual(vertex);
  cover(universal, circuit_.all({states, ~knowledge.lower(dual(universal))}), true);
}

Cover TableauSearch::cover_by_choice(VertexId vertex, Signal states) {
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    context_.count("witness patches");
    Cube hopeless;
    const auto fails = [&](Skolem& choice) {
      const std::optional<Cube> cube = choice.extend_to(*state, inputs_);
      if (cube) hopeless.insert(hopeless.end(), cube->begin(), cube->end());
      return cube.has_value();
    };
    if (std::ranges::all_of(*knowledge.choices(vertex), fails)) {
      const Nodes after = knowledge.evidence(dual(closure_[vertex].children[0])).nodes;
      knowledge.learn(knowledge.add_alone({dual(vertex), circuit_.all(hopeless), 0, after}));
      return {{}, std::move(state)};
    }
    knowledge.forget_bounds();
  }
  return {knowledge.evidence(vertex).nodes};
}

Cover TableauSearch::cover_by_dual(VertexId vertex, Signal states, bool general) {
  general = general || !only_state(circuit_, states, system_.variables().size());
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    context_.count("states decided one at a time");
    if (cover_universal(dual(vertex), exactly(circuit_, *state), general).counterexample) continue;
    if (general && ++refutations_[vertex] > 4) narrow(vertex, states);
    return {{}, std::move(state)};
  }
  return {knowledge.evidence(vertex).nodes};
}

}  // namespace warrant
