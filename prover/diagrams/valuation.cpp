#include "prover/diagrams/valuation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "logic/graph.hpp"
#include "logic/undoing.hpp"
#include "prover/diagrams/widening.hpp"

namespace warrant::diagrams {

Diagram Valuation::holds(VertexId vertex) {
  if (at(vertex).kind == Vertex::Kind::atom) return sets_.of(at(vertex).signal);
  return vertex % 2 == 0 ? values_[vertex / 2] : sets_.minus(domains_[vertex / 2], values_[vertex / 2]);
}

Diagram Valuation::evaluate(VertexId vertex, Diagram states, const std::function<Diagram(VertexId)>& child) {
  sets_.pulse();
  if (states == never) return never;
  const Vertex& node = at(vertex);
  if (is_modal(node)) {
    const Diagram relation = sets_.labelled(node.label).all;
    if (node.kind == Vertex::Kind::diamond) return sets_.sources(states, relation, child(node.children[0]));
    return sets_.minus(states, sets_.sources(states, relation, ~child(node.children[0])));
  }
  const bool all = node.kind == Vertex::Kind::all;
  Diagram open = states;
  for (const VertexId part : node.children) open = sets_.both(open, all ? child(part) : ~child(part));
  return all ? open : sets_.minus(states, open);
}

// The states in which a connective's settled children leave it open. A star's exit is left aside, so that all goals
// about one program get one set of reachable states, which is also the most regular.
Diagram Valuation::undecided(VertexId vertex, Diagram states) {
  const Vertex& node = at(vertex);
  const bool all = node.kind == Vertex::Kind::all;
  if (!all && !node.until && components_[component_of_[vertex / 2]].size() > 1) return states;
  for (const VertexId child : node.children) {
    if (is_settled(child)) states = sets_.both(states, all ? holds(child) : ~holds(child));
  }
  return states;
}

std::vector<Valuation::Loop> Valuation::loops_at(VertexId head, const Passage& passage) {
  if (at(head).kind != Vertex::Kind::any || components_[component_of_[head / 2]].size() == 1) return {};
  std::map<VertexId, Diagram> reached{{head, always}};
  for (std::vector<VertexId> stack{head}; !stack.empty();) {
    const VertexId vertex = stack.back();
    stack.pop_back();
    sets_.pulse();
    if (is_modal(at(vertex))) continue;
    const Diagram states = passage(vertex, reached[vertex]);
    for (const VertexId child : at(vertex).children) {
      if (!together(child, head)) continue;
      Diagram& known = reached.try_emplace(child, never).first->second;
      if (std::exchange(known, sets_.either(known, states)) != known) stack.push_back(child);
    }
  }
  std::vector<Loop> loops;
  for (const auto& [vertex, filter] : reached) {
    if (!is_modal(at(vertex)) || at(vertex).children[0] != head) continue;
    auto loop = std::ranges::find(loops, filter, &Loop::filter);
    if (loop == loops.end()) loop = loops.insert(loop, {filter, {}});
    loop->modalities.push_back(vertex);
    loop->relation = sets_.merged(std::array{loop->relation, sets_.labelled(at(vertex).label).all});
  }
  return loops;
}

// For `<a*>p`, whose vertices are head = any(p, step) and step = <a>head, where it holds nowhere in its domain.
bool Valuation::widen(const Component& component) {
  if (component.size() != 2) return false;
  const Vertex& head = at(component[0]);
  const Vertex& step = at(component[1]);
  Diagram& domain = domains_[component[0] / 2];
  if (head.kind != Vertex::Kind::any || head.children.size() != 2 || !is_settled(head.children[0])) return false;
  if (step.kind != Vertex::Kind::diamond || domain == never) return false;
  const auto invariant = widened_invariant(sets_, domain, sets_.labelled(step.label), holds(head.children[0]));
  if (invariant) domain = domains_[component[1] / 2] = *invariant;
  return invariant.has_value();
}

void Valuation::spread(const Component& component) {
  if (widen(component)) return;
  const auto passage = [&](VertexId vertex, Diagram states) { return undecided(vertex, states); };
  const auto settled = [&](VertexId child) { return is_settled(child); };
  std::map<VertexId, Diagram> closed;  // for a modality, a part of its child's domain that its steps do not leave
  for (std::set<VertexId> open{component[0]}; !open.empty();) {
    const VertexId vertex = open.extract(open.begin()).value();
    Diagram& domain = domains_[vertex / 2];
    if (domain == never || std::ranges::all_of(at(vertex).children, settled)) continue;
    for (const Loop& loop : loops_at(vertex, passage)) {
      domain = sets_.either(domain, sets_.closure(StateSets::Direction::forward, domain, loop.relation, loop.filter));
      for (const VertexId modality : loop.modalities) {
        if (loop.filter == always) closed[modality] = domain;
      }
    }
    if (const auto found = closed.find(vertex); found != closed.end() && found->second == domain) continue;
    const Diagram states =
        is_modal(at(vertex)) ? sets_.image(domain, sets_.labelled(at(vertex).label).all) : undecided(vertex, domain);
    for (const VertexId child : at(vertex).children) {
      if (settled(child)) continue;
      const Diagram before = std::exchange(domains_[child / 2], sets_.either(domains_[child / 2], states));
      if (before != domains_[child / 2] && together(child, vertex)) open.insert(child);
    }
  }
}

// `<undo*>init` is solved everywhere, and first. To undo steps from unreachable states would give irregular sets, and
// the formulas that it guards are then asked about in reachable states only.
void Valuation::settle_if_undoing(const Component& component) {
  if (std::ranges::none_of(component, [&](VertexId vertex) { return at(vertex).label == undo_label; })) return;
  for (const VertexId vertex : component) domains_[vertex / 2] = sets_.of(skeleton_.system->constraint);
  solve_program(component);
  for (const VertexId vertex : component) settled_[vertex / 2] = true;
}

void Valuation::find_domains() {
  Successors graph(skeleton_.closure.size() / 2);
  for (VertexId vertex = 0; vertex < skeleton_.closure.size(); vertex += 2) {
    for (const VertexId child : at(vertex).children) graph[vertex / 2].push_back(child / 2);
  }
  component_of_ = strong_components(graph);
  components_.resize(std::ranges::max(component_of_) + 1);
  for (VertexId vertex = 0; vertex < skeleton_.closure.size(); vertex += 2)
    components_[component_of_[vertex / 2]].push_back(vertex);
  domains_.assign(graph.size(), never);
  values_.assign(graph.size(), never);
  settled_.assign(graph.size(), false);
  for (const Component& component : components_) settle_if_undoing(component);
  domains_[skeleton_.formula / 2] = sets_.of(skeleton_.system->constraint);
  for (std::size_t index = components_.size(); index-- > 0;) spread(components_[index]);
}

// A least fixpoint. A vertex that is on no cycle takes one round.
void Valuation::solve_program(const Component& component) {
  const auto passage = [&](VertexId vertex, Diagram states) {
    if (at(vertex).kind == Vertex::Kind::any) return states;
    return sets_.both(states, holds(at(vertex).children[0]));
  };
  for (bool grown = true; grown;) {
    grown = false;
    for (const VertexId vertex : component) {
      const Diagram domain = domains_[vertex / 2];
      Diagram value = evaluate(vertex, domain, [&](VertexId child) { return holds(child); });
      value = sets_.either(value, values_[vertex / 2]);
      if (value == values_[vertex / 2]) continue;
      for (const Loop& loop : loops_at(vertex, passage)) {
        const Diagram within = sets_.either(value, sets_.both(domain, loop.filter));
        value = sets_.closure(StateSets::Direction::backward, value, loop.relation, within);
      }
      values_[vertex / 2] = value;
      grown = component.size() > 1;
    }
  }
}

// The vertices are X = any(g, Y), N = box(step, X) and Y = all(f, <step>true, N).
void Valuation::solve_until(const Component& component) {
  const VertexId head = component[0];
  const VertexId next = component[1];
  const VertexId stay = component[2];
  const Steps& steps = sets_.labelled(at(next).label);
  const Diagram unmet = sets_.minus(domains_[head / 2], holds(at(head).children[0]));
  Until& until = untils_[head];
  until.waiting = sets_.both(sets_.both(unmet, holds(at(stay).children[0])), holds(at(stay).children[1]));
  until.stopping = sets_.closure(StateSets::Direction::backward, sets_.minus(unmet, until.waiting), steps.all, unmet);
  const Diagram running = sets_.minus(unmet, until.stopping);
  until.descent = find_descent(sets_, running, steps);
  Diagram cores = never;
  for (const Descent::Core& core : until.descent.cores) cores = sets_.either(cores, core.region);
  const Diagram fails =
      sets_.either(until.stopping, sets_.closure(StateSets::Direction::backward, cores, steps.all, running));
  values_[head / 2] = sets_.minus(domains_[head / 2], fails);
  values_[next / 2] = sets_.minus(domains_[next / 2], sets_.sources(domains_[next / 2], steps.all, fails));
  values_[stay / 2] = evaluate(stay, domains_[stay / 2], [&](VertexId child) { return holds(child); });
}

void Valuation::find_values() {
  for (const Component& component : components_) {
    if (is_settled(component[0]) || domains_[component[0] / 2] == never) continue;
    if (at(component[0]).until) {
      solve_until(component);
    } else {
      solve_program(component);
    }
  }
}

}  // namespace warrant::diagrams
