#include "prover/tableau/search.hpp"

#include <algorithm>

#include "prover/search/start.hpp"
#include "prover/tuning.hpp"

namespace warrant {

TableauSearch::TableauSearch(const Goal& goal, const Context& context)
    : knowledge(goal, context),
      circuit_(knowledge.skeleton.circuit),
      closure_(knowledge.skeleton.closure),
      system_(*goal.system),
      context_(context),
      shortest_(goal.shortest),
      states_(circuit_, context),
      inputs_(circuit_, context) {
  states_.observe(on_work);
  states_.assume(system_.constraint);
  states_.set_default_phases(State(system_.variables().size()));
}

std::optional<State> TableauSearch::some_state(std::initializer_list<Signal> query) {
  if (std::ranges::find(query, bottom) != query.end()) return std::nullopt;
  std::optional<State> state = states_.model(query);
  if (state) state->resize(system_.variables().size());
  return state;
}

void TableauSearch::decide() {
  checker::Skeleton& skeleton = knowledge.skeleton;
  // Only nested questions are ever withdrawn.
  const Cover root = cover(skeleton.formula, top, false).value();
  skeleton.root_uses = root.nodes;
  skeleton.root_state = root.counterexample;
  if (!root.counterexample) return;
  Evaluator evaluator(circuit_, *root.counterexample);
  skeleton.root_uses = knowledge.evidence_at(dual(skeleton.formula), evaluator).nodes;
}

std::optional<Cover> TableauSearch::cover(VertexId vertex, Signal states, bool general) {
  context_.poll();
  if (std::optional<State> state = some_state({states, knowledge.lower(dual(vertex))}))
    return Cover{{}, std::move(state)};
  if (knowledge.exact(vertex)) return Cover{knowledge.evidence(vertex).nodes};
  const Vertex& node = closure_[vertex];
  if (node.fixpoint == Vertex::Fixpoint::none) {
    return node.kind == Vertex::Kind::all ? cover_all(vertex, states, general) : cover_any(vertex, states, general);
  }
  if (knowledge.choices(vertex) != nullptr) return cover_by_choice(vertex, states);
  if (!is_universal(node)) return cover_by_dual(vertex, states, general);
  if (!some_state({states, ~knowledge.lower(vertex)})) return Cover{knowledge.evidence(vertex).nodes};
  std::optional<Cover> result = cover_universal(vertex, states, general);
  if (!result) return std::nullopt;
  // If the dual is a diamond with inputs, it is known to hold just where its chosen inputs succeed. So those must be
  // made to succeed in the counterexample.
  if (std::vector<Skolem>* choices = knowledge.choices(dual(vertex)); choices != nullptr && result->counterexample) {
    for (Skolem& choice : *choices) {
      if (!choice.extend_to(*result->counterexample, inputs_)) break;
    }
    knowledge.forget_bounds();
  }
  return result;
}

std::optional<Cover> TableauSearch::cover_all(VertexId vertex, Signal states, bool general) {
  checker::Node node{vertex, states};
  std::optional<State> counterexample;
  for (const VertexId child : closure_[vertex].children) {
    std::optional<Cover> part = cover(child, states, general);
    if (!part) return std::nullopt;
    append(node.uses, part->nodes);
    if (part->counterexample) counterexample = std::move(part->counterexample);
    // A caller that will ask again learns more if the other conjuncts are tried too.
    if (counterexample && !general) break;
  }
  if (counterexample) return Cover{{}, std::move(counterexample)};
  return Cover{{knowledge.add_alone(std::move(node))}};
}

std::optional<Cover> TableauSearch::cover_any(VertexId vertex, Signal states, bool general) {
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
    std::optional<Cover> part = cover(child, states, general || open.size() > 1);
    if (!part || (part->counterexample && open.size() == 1)) return part;
    if (part->counterexample) continue;
    append(node.uses, part->nodes);
    return Cover{{knowledge.add_alone(std::move(node))}};
  }
  return cover_by_cases(vertex, states, open);
}

// No one disjunct holds throughout. So take a state that is not covered yet, and find a disjunct that holds there. Its
// proof covers some other states too.
std::optional<Cover> TableauSearch::cover_by_cases(VertexId vertex, Signal states,
                                                   std::span<const VertexId> disjuncts) {
  std::size_t points = 0;
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    const Signal point = exactly(circuit_, *state);
    bool holds = false;
    for (std::size_t index = 0; index < disjuncts.size() && !holds; ++index) {
      const std::optional<Cover> part = cover(disjuncts[index], point, true);
      if (!part) return std::nullopt;
      holds = !part->counterexample;
    }
    if (!holds) return Cover{{}, std::move(state)};
    if (++points > tuning::tableau::most_single_states && !narrow(vertex, states)) return std::nullopt;
  }
  return Cover{knowledge.evidence(vertex).nodes};
}

// An invariant that is found from one state may hold in few others. So this asks each box or until under the vertex
// about all the undecided states at once. It is then either proved in all of them, or refuted in some more.
bool TableauSearch::narrow(VertexId vertex, Signal states) {
  if (knowledge.exact(vertex) || knowledge.choices(vertex) != nullptr) return true;
  if (closure_[vertex].fixpoint == Vertex::Fixpoint::none) {
    return std::ranges::all_of(closure_[vertex].children, [&](VertexId child) { return narrow(child, states); });
  }
  const VertexId universal = is_universal(closure_[vertex]) ? vertex : dual(vertex);
  return cover(universal, circuit_.all({states, ~knowledge.lower(dual(universal))}), true).has_value();
}

Cover TableauSearch::cover_by_choice(VertexId vertex, Signal states) {
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    context_.count("witness patches");
    Cube no_inputs_do;
    const auto fails = [&](Skolem& choice) {
      const std::optional<Cube> cube = choice.extend_to(*state, inputs_);
      if (cube) no_inputs_do.insert(no_inputs_do.end(), cube->begin(), cube->end());
      return cube.has_value();
    };
    if (std::ranges::all_of(*knowledge.choices(vertex), fails)) {
      const Nodes after = knowledge.evidence(dual(closure_[vertex].children[0])).nodes;
      knowledge.learn(knowledge.add_alone({dual(vertex), circuit_.all(no_inputs_do), 0, after}));
      return {{}, std::move(state)};
    }
    knowledge.forget_bounds();
  }
  return {knowledge.evidence(vertex).nodes};
}

std::optional<Cover> TableauSearch::cover_by_dual(VertexId vertex, Signal states, bool general) {
  general = general || !only_state(circuit_, states, system_.variables().size());
  while (std::optional<State> state = some_state({states, ~knowledge.lower(vertex)})) {
    context_.count("states decided one at a time");
    const std::optional<Cover> opposite = cover_universal(dual(vertex), exactly(circuit_, *state), general);
    if (!opposite) return std::nullopt;
    if (opposite->counterexample) continue;
    if (general && ++refutations_[vertex] > tuning::tableau::most_single_states && !narrow(vertex, states))
      return std::nullopt;
    return Cover{{}, std::move(state)};
  }
  return Cover{knowledge.evidence(vertex).nodes};
}

}  // namespace warrant
