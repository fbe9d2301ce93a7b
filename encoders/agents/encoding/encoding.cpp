// The variables, the constraint on them, and the initial states.
#include "encoders/agents/encoding/encoding.hpp"

#include "logic/substitution.hpp"

namespace warrant::agents {
namespace {

bool only_renames(const HeadMatch& match) {
  Names old_names;
  Names new_names;
  for (const auto& [name, term] : match.open) {
    old_names.insert(name);
    if (term.kind == Expr::Kind::variable) new_names.insert(term.name);
  }
  return match.aliases.empty() && old_names.size() == match.open.size() && new_names.size() == match.open.size();
}

}  // namespace

Encoding::Encoding(const Specification& source, const Needs& asked, std::unique_ptr<Observer> watcher)
    : specification(source), needs(asked), beliefs(source, *system, asked.from_init), observer(std::move(watcher)) {
  for (std::size_t agent = 0; agent < specification.agents.size(); ++agent) add_goals(agent);
  if (specification.flagged) x = system->add_variable("x");
  for (std::size_t agent = 0; agent < specification.agents.size(); ++agent) add_threads(agent);
  constrain();
  add_commands(*this, draft_commands(*this));
  set_initial();
  if (fault) unknown = circuit.any({~circuit.is(*fault, no_fault), undefined});
  undefined_start = circuit.all({undefined, initial});
}

void Encoding::add_goals(std::size_t agent) {
  std::map<Aim, Var>& variables = goals.emplace_back();
  const std::string owner = prefix(specification, agent, ", ");
  const auto add = [&](const Aim& aim) {
    const auto [entry, fresh] = variables.try_emplace(aim);
    if (!fresh) return;
    beliefs.spend(0, variables.size() / 2);
    entry->second = system->add_variable(fmt::format("G({}{})", owner, to_string(specification, aim)));
    for (const Literal& literal : aim) goals_with_[{agent, literal}].push_back(&entry->first);
  };
  for (std::size_t index = 0; index < specification.predicates.size() && !needs.from_init; ++index) {
    const Predicate& predicate = specification.predicates[index];
    const bool own_goal = predicate.wanted && predicate.agent.value_or(agent) == agent;
    if (specification.flagged ? !is_proposition(predicate) : !own_goal) continue;
    beliefs.blame("the goals on", predicate.name, predicate.span);
    for_each_tuple(predicate.domains, [&](const std::vector<Expr>& tuple) {
      for (const bool positive : {true, false}) add({{{index, tuple}, positive}});
    });
  }
  std::ranges::for_each(specification.agents[agent].goals, add);
  std::ranges::for_each(specification.agents[agent].adoptable, add);
}

Signal Encoding::wants(std::size_t agent, const Aim& aim) {
  std::vector<Signal> holders;
  bool exact = true;
  for (const Aim* goal : goals_with_[{agent, aim.front()}]) {
    if (!std::ranges::includes(*goal, aim)) continue;
    holders.push_back(circuit.is(goals[agent].at(*goal)));
    exact = exact && goal->size() == aim.size();
  }
  return circuit.all({circuit.any(holders), exact ? top : ~beliefs.holds(aim)});
}

std::set<Binding> Encoding::head_instances(std::size_t agent, const PlanningRule& rule) {
  if (std::ranges::all_of(rule.goal, is_ground, &Literal::atom)) return {Binding()};
  std::set<Binding> found;
  const auto extend = [&](const auto& self, const Aim& goal, std::size_t index, const Binding& binding) -> void {
    if (index == rule.goal.size()) return static_cast<void>(found.insert(binding));
    const Literal& wanted = rule.goal[index];
    for (const Literal& literal : goal) {
      if (literal.atom.predicate != wanted.atom.predicate || literal.positive != wanted.positive) continue;
      beliefs.spend(1, found.size());
      if (Binding extended = binding; match(wanted.atom.arguments, literal.atom.arguments, extended))
        self(self, goal, index + 1, extended);
    }
  };
  for (const auto& entry : goals[agent]) extend(extend, entry.first, 0, {});
  return found;
}

void Encoding::add_threads(std::size_t agent) {
  const Agent& owner = specification.agents[agent];
  std::map<std::string, Thread> by_key;
  const auto thread_for = [&](const std::string& key, const Aim& goal) -> Thread& {
    Thread& thread = by_key[owner.interleaved ? key : ""];
    if (thread.goal_values.emplace(goal, static_cast<Value>(thread.goals.size() + 1)).second)
      thread.goals.push_back(goal);
    return thread;
  };
  if (!owner.interleaved) by_key[""];
  for (std::size_t i = 0; i < owner.plans.size(); ++i)
    thread_for(fmt::format("plan {}", i + 1), {}).first_plan = owner.plans[i];
  for (const PlanningRule& rule : owner.planning_rules) {
    beliefs.blame("the rule", rule.name, rule.span);
    for (const Binding& head : head_instances(agent, rule)) {
      const Aim goal = ground_aim(rule.goal, head);
      auto& entries = thread_for(goal.empty() ? "rule " + rule.name : to_string(specification, goal), goal).entries;
      if (owner.interleaved || entries.empty() || entries.back().rule != &rule)
        entries.push_back({&rule, owner.interleaved ? head : Binding()});
      entries.back().heads.push_back(head);
    }
  }
  for (auto& [key, thread] : by_key) {
    thread.agent = agent;
    thread.owner = prefix(specification, agent, "");
    thread.key = key;
    thread.graph = explore_plans(specification, owner, thread.entries, thread.first_plan, needs.cutting);
    plan_limit = std::max(plan_limit, thread.graph.limit);
    if (!thread.entries.empty()) beliefs.blame("the rule", thread.entries[0].rule->name, thread.entries[0].rule->span);
    beliefs.spend(thread.graph.positions.size() * 4);
    add_variables(threads.emplace_back(std::move(thread)));
  }
}

void Encoding::add_variables(Thread& thread) {
  const auto name = [&](const std::string& part) {
    return prefix(specification, thread.agent, ".") + part + (thread.key.empty() ? "" : " for " + thread.key);
  };
  std::vector<std::string> guesses;
  for (const PlanGraph::Stub& stub : thread.graph.stubs) {
    while (guesses.size() < stub.positions.size()) guesses.push_back(std::to_string(guesses.size() + 1));
  }
  if (!guesses.empty()) thread.rest = system->add_input(name("?rest"), guesses);
  std::map<std::string_view, std::size_t> uses;
  const auto numbered = [&](const PlanGraph::Position& position) {
    const std::size_t count = ++uses[position.text];
    return count == 1 ? position.text : fmt::format("{} #{}", position.text, count);
  };
  thread.plan = system->add_variable(name("plan"), mapped(thread.graph.positions, numbered));
  std::vector<std::string> values{"(none)"};
  for (const Aim& goal : thread.goals) values.push_back(to_string(specification, goal));
  if (thread.key.empty()) thread.goal = system->add_variable(name("goal"), values);
  for (const PlanGraph::Slot& slot : thread.graph.slots)
    thread.slots[slot.name] = Register::add(*system, name(slot.name), *slot.values);
}

// C1. Outside the paper's language, a plan's goal is not believed either.
void Encoding::constrain() {
  std::vector<Signal> clauses;
  const auto exclude = [&](Signal a, Signal b) { clauses.push_back(~circuit.all({a, b})); };
  std::map<Var, const Aim*> in_order;
  for (const auto& variables : goals) {
    for (const auto& [aim, var] : variables) in_order[var] = &aim;
  }
  for (const auto& [var, aim] : in_order) exclude(circuit.is(var), beliefs.holds(*aim));
  for (const Thread& thread : threads) {
    if (thread.goal) {
      exclude(at(thread, PlanGraph::empty), ~circuit.is(*thread.goal, Value{0}));
      exclude(circuit.is(*thread.goal, Value{0}), ~at(thread, PlanGraph::empty));
    }
    for (const Aim& goal : thread.goals) {
      if (!specification.flagged && !goal.empty()) exclude(pursues(thread, goal), beliefs.holds(goal));
    }
  }
  system->constraint = circuit.all(clauses);
}

// A conjunct for each variable, and then one for each `one_of`.
void Encoding::set_initial() {
  std::vector<Signal> parts;
  for (Var var{}; var < circuit.variable_count(); ++var)
    parts.push_back(circuit.is_input(var) ? top : circuit.is(var, Value{0}));
  for (const auto& alternatives : specification.choices) {
    std::set<Atom> atoms;
    for (const std::set<Atom>& alternative : alternatives) atoms.insert(alternative.begin(), alternative.end());
    beliefs.spend(atoms.size() * alternatives.size() / 16);
    const auto chooses = [&](const std::set<Atom>& chosen) {
      const auto fact = [&](const Atom& atom) {
        return circuit.is(beliefs.variables[atom]).negated_if(!chosen.contains(atom));
      };
      return circuit.all(mapped(atoms, fact));
    };
    parts.push_back(circuit.any(mapped(alternatives, chooses)));
    for (const Atom& atom : atoms) parts[beliefs.variables[atom]] = top;
  }
  Substitution known(circuit);
  for (const auto& [atom, var] : beliefs.variables) {
    if (parts[var] == top) continue;
    parts[var] = circuit.is(var).negated_if(!specification.beliefs.contains(atom));
    known.assign_units(parts[var]);
  }
  for (std::size_t agent = 0; agent < goals.size(); ++agent) {
    for (const Aim& goal : specification.agents[agent].goals) {
      const Var var = goals[agent].at(goal);
      parts[var] = circuit.ite(known(beliefs.holds(goal)), ~circuit.is(var), circuit.is(var));
    }
  }
  for (const Thread& thread : threads) {
    parts[thread.plan] = at(thread, thread.graph.start);
    if (thread.goal && !thread.first_plan.empty()) parts[*thread.goal] = pursues(thread, {});
  }
  for (const auto& [var, value] : norms.initial) parts[var] = circuit.is(var, value);
  initial = circuit.all(parts);
}

// Several positions may stand for one plan, as `go(1)` and `go($X)` do.
Signal Encoding::has_plan(const Thread& thread, const Plan& steps, Fit fit) {
  std::vector<Signal> options{fit == Fit::renamed ? at(thread, thread.graph.start) : bottom};
  for (std::size_t index = 1; index < thread.graph.positions.size(); ++index) {
    const PlanGraph::Position& position = thread.graph.positions[index];
    if (fit != Fit::start && (position.cut || position.steps.size() != steps.size())) continue;
    const std::optional<HeadMatch> found = head_match(specification, steps, position.steps);
    if (found && (fit != Fit::renamed || only_renames(*found)))
      options.push_back(circuit.all({at(thread, index), beliefs.satisfiable(found->condition, thread.slots)}));
  }
  return circuit.any(options);
}

Signal Encoding::at_start() {
  std::set<Var> ignored = history;
  std::vector<Signal> parts;
  for (const Thread& thread : threads) {
    const Signal planned = has_plan(thread, thread.first_plan, Fit::renamed);
    const bool elsewhere = planned != at(thread, thread.graph.start);
    if (elsewhere) {
      ignored.insert(thread.plan);
      parts.push_back(planned);
    }
    // In an unreachable state, a slot that the plan does not read may hold any value.
    if (!elsewhere && needs.from_init) continue;
    for (const auto& slot : thread.slots) ignored.insert(slot.second.var);
  }
  if (ignored.empty()) return initial;
  for (const Signal part : circuit.conjuncts(initial)) {
    if (!circuit.is_atom(part.node()) || !ignored.contains(circuit.variable(part.node()))) parts.push_back(part);
  }
  return circuit.all(parts);
}

// A run that rests before it meets `g` never meets it, so it fails as one does that leaves `f`.
Formula Encoding::all_until(Formula f, Formula g) const {
  const Formula written = formulas->all_until(f, g);
  if (rests == bottom) return written;
  const Formula goes_on = formulas->negation(formulas->atom("rests", rests));
  const Formula meanwhile = f == formulas->truth() ? goes_on : formulas->conjunction({f, goes_on});
  return formulas->abbreviation(to_string(written), formulas->all_until(meanwhile, g));
}

bool Encoding::is_instance(const Act& act, const Activity& activity, Binding& binding) const {
  if (act.kind == Act::Kind::idling || (activity.agent && act.thread == nullptr)) return false;
  const Expr nameless{Expr::Kind::symbol};
  if (activity.agent &&
      !match(*activity.agent, specification.agents[act.thread->agent].name.value_or(nameless), binding))
    return false;
  if (activity.name.empty()) return true;
  if (act.kind > Act::Kind::action || act.name != activity.name) return false;
  if (!activity.arguments) return true;
  if (act.kind == Act::Kind::action) return match(*activity.arguments, act.arguments, binding);
  return std::ranges::all_of(*activity.arguments, [&](const Expr& variable) {
    const auto found = act.bound.find(spelling(variable.name));
    return found != act.bound.end() && match(variable, found->second, binding);
  });
}

bool Encoding::performs(const Act& act, const Activity& activity) const {
  Binding any;
  return is_instance(act, activity, any) ||
         std::ranges::any_of(act.messages, [&](const Act& message) { return performs(message, activity); });
}

}  // namespace warrant::agents
