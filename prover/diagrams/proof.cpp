#include "prover/diagrams/proof.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <stdexcept>
#include <utility>

#include "logic/mapped.hpp"
#include "logic/undoing.hpp"
#include "prover/diagrams/chaining.hpp"
#include "prover/diagrams/walk.hpp"
#include "prover/tableau/writer.hpp"

namespace warrant::diagrams {
namespace {

class ProofBuilder {
 public:
  ProofBuilder(StateSets& sets, Valuation& valuation, Knowledge& knowledge)
      : sets_(sets),
        valuation_(valuation),
        knowledge_(knowledge),
        skeleton_(knowledge.skeleton),
        needed_(skeleton_.closure.size(), never),
        shown_(needed_),
        nodes_(needed_.size()) {}

  std::string write(const std::optional<State>& counterexample) {
    const VertexId root = counterexample ? dual(skeleton_.formula) : skeleton_.formula;
    needed_[root] = counterexample ? sets_.single(*counterexample) : sets_.of(skeleton_.system->constraint);
    for (const Component& component : std::views::reverse(valuation_.components())) {
      prove(component);
      prove(mapped(component, dual));
    }
    // Outside the scope, the goal's premise is false.
    if (!counterexample && sets_.scope() != top) skeleton_.nodes[nodes_[root].at(0)].predicate = top;
    for (const auto& [node, child] : demands_) append(skeleton_.nodes[node].uses, nodes_[child]);
    skeleton_.root_state = counterexample;
    skeleton_.root_uses = nodes_[root];
    std::string text = write_skeleton(skeleton_, knowledge_.context()) + "leaves\ndiagrams";
    for (const Var var : sets_.order()) text += ' ' + checker::quote(skeleton_.system->variables()[var].name);
    text += " .\n";
    for (const std::uint32_t group : written_groups(skeleton_)) text += descents_[group];
    return text;
  }

 private:
  using Component = Valuation::Component;
  // By this stage of a least fixpoint, the vertex is known to hold in these states.
  struct Stage {
    VertexId vertex;
    Diagram states;
  };

  [[nodiscard]] const Vertex& at(VertexId vertex) const { return skeleton_.closure[vertex]; }
  [[nodiscard]] bool is_atom(VertexId vertex) const { return at(vertex).kind == Vertex::Kind::atom; }
  // A child on its parent's cycle counts only as far as it has been shown.
  Diagram available(VertexId parent, VertexId child) {
    return valuation_.together(parent, child) ? shown_[child] : valuation_.holds(child);
  }

  void prove(const Component& component) {
    const VertexId head = component[0];
    if (is_atom(head) || needed_[head] == never) return;
    const Vertex::Fixpoint fixpoint = at(head).fixpoint;
    if (component.size() == 1) {
      nodes_[head] = {add_justified(head, needed_[head])};
    } else if (fixpoint == Vertex::Fixpoint::least && at(head).until) {
      prove_until(component);
    } else if (fixpoint == Vertex::Fixpoint::least && at(component[1]).label == undo_label) {
      prove_by_chain(head, component[1]);
    } else if (fixpoint == Vertex::Fixpoint::least) {
      prove_by_stages(component);
    } else if (fixpoint == Vertex::Fixpoint::fair &&
               (!skeleton_.system->fairness.empty() || sets_.only_state(needed_[head]))) {
      add_fair_loops(head);
      prove_by_stages(component);
    } else {
      prove_together(component);
    }
  }

  Signal predicate(Diagram states) {
    const std::optional<State> state = sets_.only_state(states);
    return state ? exactly(skeleton_.circuit, *state) : skeleton_.circuit.all({sets_.scope(), sets_.signal(states)});
  }

  void demand(std::uint32_t node, VertexId child, Diagram states) {
    if (is_atom(child) || states == never) return;
    needed_[child] = sets_.either(needed_[child], states);
    demands_.emplace(node, child);
  }

  std::uint32_t add_justified(VertexId vertex, Diagram states) {
    const std::uint32_t node = knowledge_.add_alone({vertex, predicate(states)});
    justify(node, states);
    return node;
  }

  // The node uses what has been shown on its own cycle, and demands the rest of its other children.
  void justify(std::uint32_t node, Diagram states) {
    const VertexId vertex = skeleton_.nodes[node].vertex;
    std::vector<VertexId> others;
    for (const VertexId child : at(vertex).children) {
      if (valuation_.together(vertex, child)) {
        append(skeleton_.nodes[node].uses, nodes_[child]);
      } else if (!is_atom(child)) {
        others.push_back(child);
      }
    }
    if (at(vertex).kind == Vertex::Kind::diamond) return justify_diamond(node, states);
    if (others.empty()) return;
    if (at(vertex).kind == Vertex::Kind::box) states = sets_.image(states, sets_.labelled(at(vertex).label).all);
    const bool any = at(vertex).kind == Vertex::Kind::any;
    for (const VertexId child : at(vertex).children) {
      if (any && (is_atom(child) || valuation_.together(vertex, child)))
        states = sets_.minus(states, available(vertex, child));
    }
    for (const VertexId child : others) {
      demand(node, child, any ? sets_.both(states, valuation_.holds(child)) : states);
      if (any) states = sets_.minus(states, valuation_.holds(child));
    }
  }

  void justify_diamond(std::uint32_t node, Diagram states) {
    const VertexId vertex = skeleton_.nodes[node].vertex;
    const VertexId child = at(vertex).children[0];
    const Steps& steps = sets_.labelled(at(vertex).label);
    const Diagram target = available(vertex, child);
    const bool demands = !valuation_.together(vertex, child) && !is_atom(child);
    if (const std::optional<State> state = sets_.only_state(states)) {
      Walk walk(sets_, *state);
      walk.step(steps, target);
      skeleton_.nodes[node].moves = Nodes{knowledge_.add_move(walk.moves()[0])};
      if (demands) demand(node, child, sets_.single(walk.state()));
      return;
    }
    if (demands) demand(node, child, sets_.both(sets_.image(states, steps.all), target));
    // A jump to a state that looks the same has an input for most variables.
    if (steps.commands.size() == 1 && skeleton_.system->labels().contains(undo_label))
      return set_moves(node, {{steps.commands[0], sets_.steering(steps.all, target)}});
    if (const auto chosen = witnesses(sets_, states, steps, target)) set_moves(node, *chosen);
  }

  void set_moves(std::uint32_t node, const std::vector<checker::Witness>& chosen) {
    skeleton_.nodes[node].moves = mapped(chosen, [&](const checker::Witness& witness) {
      skeleton_.moves.push_back(witness);
      return static_cast<std::uint32_t>(skeleton_.moves.size() - 1);
    });
  }

  // For `<undo*>init`, whose vertices are head = any(init, step) and step = <undo>head.
  void prove_by_chain(VertexId head, VertexId step) {
    const Diagram region = valuation_.holds(head);
    const Diagram start = sets_.both(region, valuation_.holds(at(head).children[0]));
    for (const ChainLink& link : chain_to(sets_, start, sets_.labelled(at(step).label), region, needed_[head])) {
      const Signal states = predicate(link.states);
      Nodes uses;
      if (!nodes_[head].empty()) {
        uses = {knowledge_.add_alone({step, states})};
        skeleton_.nodes[uses[0]].uses.assign(nodes_[head].begin() + static_cast<std::ptrdiff_t>(link.first),
                                             nodes_[head].end());
        const std::vector<checker::Witness> plain{{link.step.commands[0], {}}};
        set_moves(uses[0], witnesses(sets_, link.states, link.step, link.targets).value_or(plain));
      }
      nodes_[head].push_back(knowledge_.add_alone({head, states}));
      skeleton_.nodes[nodes_[head].back()].uses = uses;
    }
  }

  // A greatest fixpoint is its own invariant.
  void prove_together(const Component& component) {
    const std::uint32_t group = knowledge_.add_group();
    for (const VertexId vertex : component) {
      shown_[vertex] = valuation_.holds(vertex);
      if (shown_[vertex] != never) nodes_[vertex] = {knowledge_.add({vertex, predicate(shown_[vertex]), group})};
    }
    for (const VertexId vertex : component) {
      if (shown_[vertex] != never) justify(nodes_[vertex][0], shown_[vertex]);
    }
  }

  // The states where the until has been met get a node outside the group, so that the rank need not speak of them.
  void prove_until(const Component& component) {
    const VertexId head = component[0];
    const VertexId goal = at(head).children[0];
    const Valuation::Until& until = valuation_.until(head);
    const bool waits = sets_.leads(needed_[head], always, until.waiting);
    const Diagram waiting = waits ? sets_.both(until.waiting, valuation_.holds(head)) : never;
    const Diagram met = waits ? sets_.minus(valuation_.holds(head), waiting) : needed_[head];
    if (met != never)
      nodes_[head] = {is_atom(goal) ? knowledge_.add_alone({head, at(goal).signal}) : add_justified(head, met)};
    if (!waits) return;
    const Descent descent = until.descent.cores.empty()
                                ? until.descent
                                : find_descent(sets_, waiting, sets_.labelled(at(component[1]).label));
    const std::uint32_t group = knowledge_.add_group(mapped(descent.bits, &Descent::Bit::tag));
    descents_[group] = descent.text;
    const std::vector<Signal> rank = mapped(descent.bits, [&](const Descent::Bit& bit) {
      std::vector<Signal> parts = mapped(bit.outside, [&](Diagram states) { return ~sets_.signal(states); });
      parts.push_back(sets_.signal(bit.states));
      return skeleton_.circuit.all(parts);
    });
    const std::array cycle{head, component[2], component[1]};
    for (const VertexId vertex : cycle) {
      shown_[vertex] = waiting;
      nodes_[vertex].push_back(knowledge_.add({vertex, predicate(waiting), group, {}, rank}));
    }
    for (const VertexId vertex : cycle) justify(nodes_[vertex].back(), waiting);
  }

  std::uint32_t add_trace(VertexId vertex, const State& start, bool loop) {
    checker::Node node{vertex, exactly(skeleton_.circuit, start)};
    node.path = checker::Path{start, {}, loop};
    return knowledge_.add_alone(std::move(node));
  }

  void set_steps(std::uint32_t trace, const Walk& walk) {
    skeleton_.nodes[trace].path->steps = mapped(walk.moves(), [&](const Move& move) {
      return checker::Path::Run{knowledge_.add_move(move), 1};
    });
  }

  // Only a trace can close a fair cycle. This adds loops until each state that needs one can reach one.
  void add_fair_loops(VertexId head) {
    const Valuation::Until& until = valuation_.until(dual(head));
    const Steps& steps = sets_.labelled(std::string(step_label));
    Diagram cores = never;
    for (const Descent::Core& core : until.descent.cores) cores = sets_.either(cores, core.region);
    for (Diagram open = sets_.minus(needed_[head], until.stopping); open != never;) {
      Walk walk(sets_, sets_.some_state(open));
      walk.go(steps, until.waiting, cores);
      walk.loop_in(*std::ranges::find_if(
          until.descent.cores, [&](const Descent::Core& core) { return sets_.contains(core.region, walk.state()); }));
      const std::uint32_t loop = add_trace(head, walk.state(), true);
      set_steps(loop, walk);
      for (const State& state : walk.states()) demand(loop, at(head).children[0], sets_.single(state));
      nodes_[head].push_back(loop);
      const Diagram start = sets_.single(walk.state());
      shown_[head] = sets_.either(shown_[head], start);
      if (sets_.only_state(open)) break;
      open = sets_.minus(open, sets_.closure(StateSets::Direction::backward, start, steps.all, until.waiting));
    }
  }

  // Breadth first, from the exits and the loops backwards, until the head has the states that it needs.
  std::vector<Stage> find_stages(const Component& component) {
    const VertexId head = component[0];
    std::vector<Stage> stages;
    const auto done = [&] { return !sets_.leads(needed_[head], always, ~shown_[head]); };
    while (!done()) {
      const std::size_t before = stages.size();
      for (const VertexId vertex : component) {
        const Diagram states = valuation_.evaluate(vertex, valuation_.holds(vertex),
                                                   [&](VertexId child) { return available(vertex, child); });
        const Diagram more = sets_.either(shown_[vertex], states);
        if (std::exchange(shown_[vertex], more) == more) continue;
        stages.push_back({vertex, states});
        if (vertex == head && done()) break;
      }
      if (stages.size() == before) throw std::logic_error("a least fixpoint lacks a state that was found in it");
    }
    return stages;
  }

  // Each stage is a group by itself, and so needs no rank.
  void prove_by_stages(const Component& component) {
    const VertexId head = component[0];
    const Nodes loops = nodes_[head];
    const Diagram on_loops = shown_[head];
    const std::vector<Stage> stages = find_stages(component);
    if (stages.empty()) return;
    if (const std::optional<State> start = sets_.only_state(needed_[head]))
      return trace(head, *start, stages, on_loops);
    for (const VertexId vertex : component) shown_[vertex] = vertex == head ? on_loops : never;
    for (const auto& [vertex, states] : stages) {
      const std::uint32_t node = add_justified(vertex, states);
      shown_[vertex] = vertex == head ? sets_.either(on_loops, states) : states;
      nodes_[vertex] = vertex == head ? loops : Nodes{};
      nodes_[vertex].push_back(node);
    }
  }

  // Follows the stages downwards from one state.
  void trace(VertexId head, const State& start, const std::vector<Stage>& stages, Diagram on_loops) {
    std::map<VertexId, std::vector<std::size_t>> stages_of;
    for (std::size_t index = 0; index < stages.size(); ++index) stages_of[stages[index].vertex].push_back(index);
    Walk walk(sets_, start);
    const auto holds = [&](Diagram states) { return sets_.contains(states, walk.state()); };
    const auto first_stage = [&](VertexId vertex) {
      if (vertex == head && holds(on_loops)) return std::size_t{0};
      const std::vector<std::size_t>& own = stages_of[vertex];
      const auto found = std::ranges::partition_point(own, [&](std::size_t i) { return !holds(stages[i].states); });
      return found == own.end() ? stages.size() : *found;
    };
    const std::uint32_t node = add_trace(head, start, false);
    VertexId vertex = head;
    while (valuation_.together(vertex, head) && (vertex != head || !holds(on_loops))) {
      const std::vector<VertexId>& children = at(vertex).children;
      if (at(vertex).kind == Vertex::Kind::any) {
        const auto exit = std::ranges::find_if(children, [&](VertexId child) {
          return !valuation_.together(child, head) && holds(valuation_.holds(child));
        });
        vertex = exit != children.end() ? *exit : std::ranges::min(children, {}, first_stage);
        continue;
      }
      if (at(vertex).kind == Vertex::Kind::all) {
        demand(node, children[0], sets_.single(walk.state()));
      } else {
        const std::vector<std::size_t>& own = stages_of[children[0]];
        const auto later = std::ranges::lower_bound(own, first_stage(vertex));
        const Diagram earlier = later == own.begin() ? never : stages[*(later - 1)].states;
        walk.step(sets_.labelled(at(vertex).label), children[0] == head ? sets_.either(earlier, on_loops) : earlier);
      }
      vertex = children.back();
    }
    if (vertex != head) demand(node, vertex, sets_.single(walk.state()));
    set_steps(node, walk);
    skeleton_.nodes[node].uses = vertex == head ? nodes_[head] : Nodes{};
    nodes_[head] = {node};
  }

  StateSets& sets_;
  Valuation& valuation_;
  Knowledge& knowledge_;
  checker::Skeleton& skeleton_;
  // For each vertex: where its parents need it, and on a cycle where its nodes so far show it.
  std::vector<Diagram> needed_;
  std::vector<Diagram> shown_;
  std::vector<Nodes> nodes_;
  std::set<std::pair<std::uint32_t, VertexId>> demands_;  // the node will use the vertex's nodes, once it has them
  std::map<std::uint32_t, std::string> descents_;         // by group
};

}  // namespace

std::string write_proof(StateSets& sets, Valuation& valuation, Knowledge& knowledge,
                        const std::optional<State>& counterexample) {
  return ProofBuilder(sets, valuation, knowledge).write(counterexample);
}

}  // namespace warrant::diagrams
