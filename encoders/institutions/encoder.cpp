#include "encoders/institutions/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/institutions/monitor.hpp"

namespace warrant::institutions {
namespace {

// Whether a node can be reached from a cycle other than a loop on one node. No other is ever returned to.
std::vector<bool> past_a_cycle(const Graph& graph) {
  std::vector<std::size_t> incoming(graph.nodes.size());
  std::vector<std::vector<std::size_t>> successors(graph.nodes.size());
  for (const Graph::Link& link : graph.links) {
    if (link.from == link.to) continue;
    ++incoming[link.to];
    successors[link.from].push_back(link.to);
  }
  std::vector<std::size_t> free;
  for (std::size_t node = 0; node < incoming.size(); ++node) {
    if (incoming[node] == 0) free.push_back(node);
  }
  std::vector<bool> result(graph.nodes.size(), true);
  for (std::size_t done = 0; done < free.size(); ++done) {
    result[free[done]] = false;
    for (const std::size_t next : successors[free[done]]) {
      if (--incoming[next] == 0) free.push_back(next);
    }
  }
  return result;
}

class RunEncoder {
 public:
  RunEncoder(const Institution& institution, const Graph& graph, Oracle& oracle)
      : institution_(institution), graph_(graph), monitor_(*system_, alphabet_of(institution), oracle) {
    std::vector<std::string> names;
    names.reserve(graph.nodes.size());
    for (const Graph::Node& node : graph.nodes) names.push_back(node.name);
    system_->add_variable("at", std::move(names));
    for (const Graph::Link& link : graph.links) {
      commands_.push_back({link.name, stands(link.from), {Update::to(at, static_cast<Value>(link.to))}});
    }
  }

  Goal encode(const Query& query) {
    const Formula met = demanded(query.demands);
    for (std::size_t index = 0; index < commands_.size(); ++index) {
      std::vector<Update>& updates = commands_[index].updates;
      if (const Step& step = graph_.links[index].step; step.kind == Step::Kind::edge) {
        updates.insert(updates.end(), monitor_.updates(step.first).begin(), monitor_.updates(step.first).end());
      }
      system_->add_command(std::move(commands_[index]), {std::string(step_label)});
    }
    const Formula init = f_.atom("init", exactly(circuit_, State(system_->variables().size())));
    return {.system = system_, .formulas = formulas_, .formula = f_.implication(init, claim(query.scope, met))};
  }

 private:
  static constexpr Var at = 0;

  [[nodiscard]] Signal stands(std::size_t node) const { return circuit_.is(at, static_cast<Value>(node)); }

  Formula claim(Query::Scope scope, Formula met) {
    std::vector<Signal> ends;
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
      if (graph_.nodes[node].complete) ends.push_back(stands(node));
    }
    const Formula complete = f_.atom("complete", circuit_.any(ends));
    if (scope == Query::Scope::some_run) return f_.possibly(f_.conjunction({complete, met}));
    if (scope == Query::Scope::no_prefix) return f_.always(f_.negation(met));
    return f_.always(f_.implication(complete, scope == Query::Scope::every_run ? met : f_.negation(met)));
  }

  Formula demanded(const Demands& demands) {
    std::vector<Formula> parts;
    const auto add = [&](std::string_view what, const std::string& norm, Signal signal) {
      parts.push_back(f_.atom(fmt::format("{}({})", what, atom_text(norm)), signal));
    };
    for (const std::string& name : demands.fulfils) add("fulfils", name, monitor_.fulfilled(institution_.norm(name)));
    for (const std::string& name : demands.avoids) add("avoids", name, ~monitor_.triggered(institution_.norm(name)));
    for (const std::string& name : demands.keeps) {
      std::vector<Signal> faults = monitor_.debts(institution_.norm(name));
      faults.push_back(monitor_.broken(institution_.norm(name)));
      add("keeps", name, ~circuit_.any(faults));
    }
    if (!demands.uses.empty()) parts.push_back(f_.atom("used", uses({demands.uses.begin(), demands.uses.end()})));
    leave_out({demands.without.begin(), demands.without.end()});
    if (demands.direct) keep_direct();
    return f_.conjunction(std::move(parts));
  }

  Signal uses(const std::set<std::string>& wanted) {
    std::set<std::string> strange = wanted;
    for (const auto& [name, scene] : institution_.scenes) {
      for (const std::string& state : scene.states) {
        for (const std::string& piece : pieces_of(Place{name, state})) strange.erase(piece);
      }
    }
    for (const Edge& edge : institution_.edges) strange.erase(piece_of(edge));
    for (const Arc& arc : institution_.arcs) strange.erase(piece_of(arc));
    if (!strange.empty()) throw InputError({}, fmt::format("the institution has no {}", *strange.begin()));

    const auto any_wanted = [&](const std::vector<std::string>& pieces) {
      return std::ranges::any_of(pieces, [&](const std::string& piece) { return wanted.contains(piece); });
    };
    if (any_wanted(pieces_of(institution_.entrance()))) return top;
    const Var used = system_->add_variable("used");
    for (std::size_t index = 0; index < commands_.size(); ++index) {
      if (any_wanted(pieces_of(institution_, graph_.links[index].step)))
        commands_[index].updates.push_back(Update::to(used, Value{1}));
    }
    return circuit_.is(used);
  }

  void leave_out(std::set<std::string> names) {
    for (Command& command : commands_) {
      if (names.erase(command.name) > 0) command.guard = bottom;
    }
    if (!names.empty()) throw InputError({}, fmt::format("the institution has no step {}", *names.begin()));
  }

  void only_once(Command& command, const std::string& name) {
    const std::optional<Var> known = system_->find_variable(name);
    const Var bit = known ? *known : system_->add_variable(name);
    command.guard = circuit_.all({command.guard, ~circuit_.is(bit)});
    command.updates.push_back(Update::to(bit, Value{1}));
  }

  void keep_direct() {
    const std::vector<bool> may_return = past_a_cycle(graph_);
    std::map<std::string, std::set<std::size_t>> sources;
    for (const Graph::Link& link : graph_.links) {
      if (link.step.kind == Step::Kind::passage)
        sources[institution_.arcs[link.step.first].transition].insert(link.from);
    }
    for (std::size_t index = 0; index < commands_.size(); ++index) {
      const Graph::Link& link = graph_.links[index];
      Command& command = commands_[index];
      if (link.from == link.to || link.to == 0 || graph_.nodes[link.from].complete) command.guard = bottom;
      if (may_return[link.to]) only_once(command, "visited " + graph_.nodes[link.to].name);
      // With roles, a transition may have to be passed again in another role.
      if (link.step.kind != Step::Kind::passage || !link.step.role.empty()) continue;
      const std::string& transition = institution_.arcs[link.step.first].transition;
      if (sources[transition].size() > 1) only_once(command, "passed " + atom_text(transition));
    }
  }

  const Institution& institution_;
  const Graph& graph_;
  std::shared_ptr<System> system_ = std::make_shared<System>();
  std::shared_ptr<Formulas> formulas_ = std::make_shared<Formulas>();
  Circuit& circuit_ = system_->circuit;
  Formulas& f_ = *formulas_;
  Monitor monitor_;
  std::vector<Command> commands_;
};

}  // namespace

std::vector<Utterance> alphabet_of(const Institution& institution) {
  std::vector<Utterance> alphabet;
  alphabet.reserve(institution.edges.size());
  for (const Edge& edge : institution.edges) alphabet.push_back({edge.scene, edge.label});
  return alphabet;
}

Goal encode(const Institution& institution, const Graph& graph, const Query& query, Oracle& oracle) {
  return RunEncoder(institution, graph, oracle).encode(query);
}

// A system of one state, in which an edge is labelled with the actions that it performs: <a1>true & <a2>true & ...
Goal encode_well_formed(const Institution& institution, const Norm& norm) {
  const auto system = std::make_shared<System>();
  const auto formulas = std::make_shared<Formulas>();
  const std::vector<Utterance> alphabet = alphabet_of(institution);
  std::map<std::uint32_t, std::vector<std::string>> labels;
  std::vector<Formula> possible;
  for (const Action* action : norm.actions()) {
    const std::string label = name_of(*action);
    system->declare_label(label);
    for (const std::uint32_t edge : letters_of(alphabet, *action)) labels[edge].push_back(label);
    possible.push_back(formulas->diamond(formulas->action(label), formulas->truth()));
  }
  for (const auto& [edge, names] : labels) system->add_command({name_of(institution.edges[edge])}, names);
  return {.system = system, .formulas = formulas, .formula = formulas->conjunction(std::move(possible))};
}

}  // namespace warrant::institutions
