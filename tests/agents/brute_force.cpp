#include "tests/agents/brute_force.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/program/terms.hpp"
#include "interpreters/agents/knowledge/views.hpp"
#include "logic/graph.hpp"

namespace warrant::agents::testing {
namespace {

using interpreter::Configuration;
using States = std::vector<bool>;
using Edge = StateGraph::Edge;

void add_remainders(const Plan& plan, std::map<std::string, Plan>& plans) {
  if (plan.empty() || !plans.emplace(to_string(plan), plan).second) return;
  for (const Plan* branch : {&plan[0]->body, &plan[0]->otherwise}) {
    Plan next = *branch;
    const bool repeats = plan[0]->kind == Step::Kind::loop && branch == &plan[0]->body;
    next.insert(next.end(), plan.begin() + (repeats ? 0 : 1), plan.end());
    add_remainders(next, plans);
  }
}

class ClaimMaker {
 public:
  ClaimMaker(Dice& dice, const StateGraph& graph, const std::vector<FairSteps>& fairness)
      : dice_(dice),
        graph_(graph),
        specification_(graph.specification),
        fairness_(fairness),
        paper_(specification_.flagged) {}

  Claim formula(int depth) {
    if (depth > 0 && !graph_.views.empty() && dice_.one_in(2)) return knowledge(formula(depth - 1));
    const std::size_t shape = depth == 0 ? 0 : dice_.below(14);
    if (shape == 0) return atom();
    const Claim f = formula(depth - 1);
    const States all(f.holds.size(), true);
    if (shape == 1) return {'~' + f.text, no(f.holds)};
    if (shape == 2) return {"(always " + f.text + ')', no(some_until(all, no(f.holds)))};
    if (shape == 3) return {"(possibly " + f.text + ')', some_until(all, f.holds)};
    if (shape == 4) return {"(inevitably " + f.text + ')', all_until(all, f.holds)};
    if (shape < 8) {
      const Route route = program(depth - 1);
      const States some = route.before(f.holds);
      const States every = no(route.before(no(f.holds)));
      if (shape == 5) return {fmt::format("<{}>{}", route.text, f.text), some};
      return shape == 6 ? Claim{fmt::format("[{}]{}", route.text, f.text), every}
                        : Claim{fmt::format("<[{}]>{}", route.text, f.text), both(some, every)};
    }
    const Claim g = formula(static_cast<int>(dice_.below(static_cast<std::size_t>(depth))));
    if (shape == 8) return {fmt::format("A[{} until {}]", f.text, g.text), all_until(f.holds, g.holds)};
    if (shape == 9) return {fmt::format("E[{} until {}]", f.text, g.text), some_until(f.holds, g.holds)};
    if (shape == 10) return {fmt::format("({} & {})", f.text, g.text), both(f.holds, g.holds)};
    if (shape == 11) return {fmt::format("({} | {})", f.text, g.text), either(f.holds, g.holds)};
    if (shape == 12) return {fmt::format("({} -> {})", g.text, f.text), either(no(g.holds), f.holds)};
    return {fmt::format("({} <-> {})", f.text, g.text), where([&](std::size_t s) { return f.holds[s] == g.holds[s]; })};
  }

 private:
  struct Route {
    std::string text;
    std::function<States(const States&)> before;
  };

  [[nodiscard]] States where(const std::function<bool(std::size_t)>& test) const {
    States result(graph_.states.size());
    for (std::size_t s = 0; s < result.size(); ++s) result[s] = test(s);
    return result;
  }
  static States no(States states) {
    states.flip();
    return states;
  }
  [[nodiscard]] States both(const States& a, const States& b) const {
    return where([&](std::size_t s) { return a[s] && b[s]; });
  }
  [[nodiscard]] States either(const States& a, const States& b) const {
    return where([&](std::size_t s) { return a[s] || b[s]; });
  }

  [[nodiscard]] States before(const States& targets, const std::optional<std::string>& name = std::nullopt) const {
    return where([&](std::size_t s) {
      return std::ranges::any_of(
          graph_.edges[s], [&](const Edge& edge) { return targets[edge.to] && (!name || edge.step.name == *name); });
    });
  }

  [[nodiscard]] States least(States seed, const std::function<States(const States&)>& grow) const {
    for (States last; last != seed; seed = either(seed, grow(seed))) last = seed;
    return seed;
  }

  [[nodiscard]] States some_until(const States& f, const States& g) const {
    return least(g, [&](const States& known) { return both(f, before(known)); });
  }

  // The states that give some of the agents the view that one of the targets does.
  [[nodiscard]] States alike(const States& targets, const std::vector<std::size_t>& group) const {
    std::set<std::pair<std::size_t, std::size_t>> views;
    for (std::size_t s = 0; s < targets.size(); ++s) {
      for (const std::size_t agent : targets[s] ? group : std::vector<std::size_t>())
        views.emplace(agent, graph_.views[agent][s]);
    }
    return where([&](std::size_t s) {
      return std::ranges::any_of(group, [&](std::size_t agent) {
        return views.contains({agent, graph_.views[agent][s]});
      });
    });
  }

  Claim knowledge(const Claim& fact) {
    const std::size_t agent = dice_.below(2);
    if (!dice_.one_in(4))
      return {fmt::format("K({}{})", prefix(specification_, agent, ", "), fact.text),
              no(alike(no(fact.holds), {agent}))};
    return {fmt::format("Common({}, {})", dice_.word({"agents", "{v, u}"}), fact.text),
            no(least(no(fact.holds), [&](const States& doubts) {
              return alike(doubts, {0, 1});
            }))};
  }

  [[nodiscard]] bool is_idle(std::size_t s) const {
    return std::ranges::none_of(graph_.edges[s], [](const Edge& edge) { return edge.step.agent.has_value(); });
  }

  // The states that lie on a fair cycle of the edges that are kept. A rest is one more edge, from a state to itself.
  void mark_fair_cycles(const States& inside, States& marked) const {
    std::vector<std::vector<std::size_t>> successors(inside.size());
    for (std::size_t s = 0; s < inside.size(); ++s) {
      if (inside[s] && is_idle(s)) successors[s].push_back(s);
      for (const Edge& edge : graph_.edges[s]) {
        if (inside[s] && inside[edge.to]) successors[s].push_back(edge.to);
      }
    }
    const std::vector<std::size_t> component = strong_components(successors);
    std::map<std::size_t, std::vector<std::size_t>> cycles;
    for (std::size_t s = 0; s < inside.size(); ++s) {
      if (std::ranges::any_of(successors[s], [&](std::size_t to) { return component[to] == component[s]; }))
        cycles[component[s]].push_back(s);
    }
    for (const auto& cycle : cycles) {
      States rest(inside.size());
      for (const std::size_t s : cycle.second) rest[s] = true;
      const States whole = rest;
      for (const FairSteps& steps : fairness_) remove_unfair(steps, cycle.second, whole, rest);
      if (rest != whole) mark_fair_cycles(rest, marked);
      for (const std::size_t s : cycle.second) marked[s] = marked[s] || rest == whole;
    }
  }

  void remove_unfair(const FairSteps& steps, const std::vector<std::size_t>& members, const States& whole,
                     States& rest) const {
    std::vector<std::size_t> enabled;
    for (const std::size_t s : members) {
      for (const Edge& edge : graph_.edges[s]) {
        if (!steps.holds(edge.step)) continue;
        if (whole[edge.to]) return;
        if (enabled.empty() || enabled.back() != s) enabled.push_back(s);
      }
    }
    for (const std::size_t s : enabled) rest[s] = rest[s] && !steps.strong && enabled.size() < members.size();
  }

  [[nodiscard]] States all_until(const States& f, const States& g) const {
    States bad = where([&](std::size_t s) { return !g[s] && !f[s]; });
    mark_fair_cycles(no(g), bad);
    return no(some_until(no(g), bad));
  }

  [[nodiscard]] bool is_blocked(std::size_t s, const interpreter::Intention& intention) const {
    return paper_ ? graph_.states[s].x
                  : !interpreter::executable(specification_, *intention.plan[0], graph_.beliefs[s]);
  }

  [[nodiscard]] States some_plan(bool blocked) const {
    return where([&](std::size_t s) {
      return std::ranges::any_of(graph_.states[s].minds, [&](const interpreter::Mind& mind) {
        return std::ranges::any_of(mind.plans,
                                   [&](const auto& entry) { return is_blocked(s, entry.second) == blocked; });
      });
    });
  }

  Claim atom() {
    const std::size_t shape = dice_.below(12);
    const std::size_t agent = dice_.below(specification_.agents.size());
    const std::string owner = prefix(specification_, agent, ", ");
    const Configuration& sample = graph_.states[dice_.below(graph_.states.size())];
    const interpreter::Mind& mind = sample.minds[agent];
    if (shape == 0) return {"init", graph_.at_start};
    if (shape == 1 && dice_.one_in(2)) return {"idle", where([&](std::size_t s) { return is_idle(s); })};
    if (shape == 1) return {"halted", where([&](std::size_t s) { return graph_.edges[s].empty(); })};
    if (shape == 2)
      return paper_ ? Claim{"x", where([&](std::size_t s) { return graph_.states[s].x; })}
                    : Claim{"blocked", some_plan(true)};
    if (shape == 3)
      return {"P(" + owner + "skip)",
              where([&](std::size_t s) { return graph_.states[s].minds[agent].plans.empty(); })};
    if (shape == 4 && !mind.plans.empty()) {
      const auto text = [&](const auto& entry) {
        return to_string(specification_, entry.second.goal) + ": " + to_string(entry.second.plan);
      };
      const std::string wanted = text(*mind.plans.begin());
      if (std::ranges::all_of(mind.plans.begin()->second.plan,
                              [](const StepPtr& step) { return step->variables.empty(); })) {
        return {"P(" + owner + wanted + ')', where([&](std::size_t s) {
                  return std::ranges::any_of(graph_.states[s].minds[agent].plans,
                                             [&](const auto& entry) { return text(entry) == wanted; });
                })};
      }
    }
    if (shape < 7 && !mind.goals.empty()) {
      const Aim goal{dice_.pick(dice_.pick(std::vector(mind.goals.begin(), mind.goals.end())))};
      return {"G(" + owner + to_string(specification_, goal) + ')', where([&](std::size_t s) {
                return interpreter::wants(graph_.states[s].minds[agent], goal, graph_.beliefs[s]);
              })};
    }
    const interpreter::Beliefs& some = graph_.beliefs[dice_.below(graph_.states.size())];
    Atom belief = some.empty() ? Atom{0} : dice_.pick(std::vector(some.begin(), some.end()));
    if (some.empty() && !paper_) return {"true", where([](std::size_t /*state*/) { return true; })};
    return {"B(" + prefix(specification_, specification_.predicates[belief.predicate].agent, ", ") +
                to_string(specification_, belief) + ')',
            where([&](std::size_t s) { return graph_.beliefs[s].contains(belief); })};
  }

  Route label() {
    const std::vector<Edge>& edges = graph_.edges[dice_.below(graph_.states.size())];
    const interpreter::Transition* step = edges.empty() ? nullptr : &edges[dice_.below(edges.size())].step;
    if (step == nullptr || step->name.empty())
      return {"step", [this](const States& targets) { return before(targets); }};
    const bool idles = paper_ && step->kind != interpreter::Transition::Kind::firing;
    return {step->name, [this, name = step->name, idles](const States& targets) {
              return either(before(targets, name),
                            where([&](std::size_t s) { return idles && graph_.states[s].x && targets[s]; }));
            }};
  }

  Route program(int depth) {
    const std::size_t shape = dice_.below(depth > 0 ? 9 : 4);
    if (shape == 0) {
      return {"run", [this, resting = no(some_plan(false))](const States& targets) {
                return both(resting, before(some_until(States(targets.size(), true), both(resting, targets))));
              }};
    }
    if (shape == 1) return {"step", [this](const States& targets) { return before(targets); }};
    if (shape < 4) return label();
    if (shape == 4) {
      const Claim test = formula(depth - 1);
      return {'(' + test.text + ")?", [this, test](const States& targets) { return both(test.holds, targets); }};
    }
    const Route p = program(depth - 1);
    if (shape < 7) return {'(' + p.text + ")*", [this, p](const States& targets) { return least(targets, p.before); }};
    const Route q = program(depth - 1);
    if (shape == 7)
      return {fmt::format("({} ; {})", p.text, q.text),
              [p, q](const States& targets) { return p.before(q.before(targets)); }};
    return {fmt::format("({} + {})", p.text, q.text),
            [this, p, q](const States& targets) { return either(p.before(targets), q.before(targets)); }};
  }

  Dice& dice_;
  const StateGraph& graph_;
  const Specification& specification_;
  const std::vector<FairSteps>& fairness_;
  bool paper_;
};

}  // namespace

std::string key_of(const Specification& specification, const Configuration& configuration) {
  if (configuration.out_of_range) return "out of range";
  std::string key = fmt::format("{} {}", configuration.x, configuration.turn);
  for (const Atom& atom : configuration.beliefs) key += to_string(fmt::format(" {}", atom.predicate), atom.arguments);
  for (const interpreter::Mind& mind : configuration.minds) {
    key += '\n';
    for (const Aim& goal : mind.goals) key += to_string(specification, goal) + ',';
    for (const auto& [thread, intention] : mind.plans) {
      key += fmt::format("|{}|{}|{}", thread, to_string(specification, intention.goal), to_string(intention.plan));
      for (const StepPtr& step : intention.plan) key += step->binder_text;
    }
  }
  return key;
}

std::vector<Configuration> initial_configurations(const Specification& specification) {
  std::vector<Configuration> result;
  std::vector<std::size_t> chosen(specification.choices.size());
  for (std::size_t digit = 0; digit < chosen.size() || result.empty();) {
    result.push_back(interpreter::initial(specification, chosen));
    for (digit = 0; digit < chosen.size() && ++chosen[digit] == specification.choices[digit].size(); ++digit)
      chosen[digit] = 0;
  }
  return result;
}

std::vector<Configuration> all_configurations(const Specification& specification) {
  const Agent& agent = specification.agents[0];
  std::map<std::string, Plan> plans;
  std::set<Aim> goals;
  for (const PlanningRule& rule : agent.planning_rules) {
    add_remainders(rule.body, plans);
    goals.insert(rule.goal);
  }
  for (const RevisionRule& rule : agent.revision_rules) {
    add_remainders(rule.head, plans);
    add_remainders(rule.body, plans);
  }
  std::vector<Configuration> result;
  for (std::size_t code = 0; code < std::size_t{2} << (2 * specification.predicates.size()); ++code) {
    Configuration state{.minds = {{}}, .x = code % 2 == 1};
    for (std::size_t atom = 0; atom < specification.predicates.size(); ++atom) {
      const bool believed = (code >> (2 * atom + 1)) % 2 == 1;
      if (believed) state.beliefs.insert({atom});
      if ((code >> (2 * atom + 2)) % 2 == 1) state.minds[0].goals.insert({{{atom}, !believed}});
    }
    result.push_back(state);
    for (const auto& plan : plans) {
      for (const Aim& goal : goals) {
        state.minds[0].plans[""] = {goal, plan.second};
        result.push_back(state);
      }
    }
  }
  return result;
}

StateGraph::StateGraph(const Specification& source, const std::vector<Configuration>& roots, std::size_t limit)
    : specification(source) {
  std::map<std::string, std::size_t> indices;
  const auto index_of = [&](Configuration state) {
    const auto [entry, fresh] = indices.try_emplace(key_of(specification, state), states.size());
    if (fresh) states.push_back(std::move(state));
    return entry->second;
  };
  for (const Configuration& root : roots) index_of(root);
  while (edges.size() < states.size() && (complete = states.size() <= limit)) {
    beliefs.push_back(interpreter::closure(specification, states[edges.size()].beliefs));
    std::vector<Edge> out;
    for (interpreter::Transition& step : interpreter::steps(specification, states[edges.size()])) {
      const std::size_t to = index_of(std::move(step.target));
      out.push_back({to, std::move(step)});
    }
    edges.push_back(std::move(out));
  }
  for (std::size_t agent = 0; agent < specification.agents.size() && specification.agents[agent].observed && complete;
       ++agent) {
    std::map<std::vector<std::string>, std::size_t> numbers;
    views.push_back(mapped(states, [&](const Configuration& state) {
      return numbers.try_emplace(interpreter::view(specification, state, agent), numbers.size()).first->second;
    }));
  }
  initial.resize(states.size());
  for (const Configuration& start : initial_configurations(specification))
    initial[indices.at(key_of(specification, start))] = true;
  for (Configuration state : states) {
    state.turn = 0;
    const auto found = indices.find(key_of(specification, state));
    at_start.push_back(found != indices.end() && initial[found->second]);
  }
}

Claim random_claim(Dice& dice, const StateGraph& graph, const std::vector<FairSteps>& fairness, int depth) {
  return ClaimMaker(dice, graph, fairness).formula(depth);
}

}  // namespace warrant::agents::testing
