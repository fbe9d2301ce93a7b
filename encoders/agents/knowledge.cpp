// Knowledge is as in Fagin, Halpern, Moses and Vardi, "Reasoning About Knowledge", MIT Press, 1995, chapter 4: an agent
// knows what holds in each reachable state that gives it the same view.
//
// One command changes at will all that the agent does not see, and a state is reachable if steps can be undone from it
// to an initial one. So a proof speaks of single states, never of pairs, and shows what is reachable only once.
#include "encoders/agents/knowledge.hpp"

#include "logic/frame.hpp"
#include "logic/substitution.hpp"

namespace warrant::agents {
namespace {

void add_values(const Circuit& circuit, Var var, std::vector<Signal>& view) {
  for (Value value{}; value < circuit.domain_size(var); ++value) view.push_back(circuit.is(var, value));
}

// Several states may stand for one plan, as `go(1)` and `go($X)` do. The agent sees only the plan.
void add_plan(Encoding& encoding, const Thread& thread, std::vector<Signal>& view) {
  std::map<std::string, std::vector<Signal>> ways;
  for (std::size_t index = 0; index < thread.graph.positions.size(); ++index) {
    const PlanGraph::Position& position = thread.graph.positions[index];
    encoding.beliefs.for_each_reading(position.slots, thread.slots, {}, [&](const Binding& values, Signal held) {
      const Signal here = encoding.circuit.all({encoding.at(thread, index), held});
      ways[to_string(substitute(position.steps, values))].push_back(here);
      encoding.beliefs.spend(0, ways.size());
    });
  }
  if (thread.goal) add_values(encoding.circuit, *thread.goal, view);
  if (std::ranges::any_of(ways, [](const auto& plan) { return plan.second.size() > 1; })) {
    for (const auto& plan : ways) view.push_back(encoding.circuit.any(plan.second));
    return;
  }
  // In a reachable state, a slot that the plan does not read has its first value.
  add_values(encoding.circuit, thread.plan, view);
  for (const auto& slot : thread.slots) add_values(encoding.circuit, slot.second.var, view);
}

void add_beliefs(Encoding& encoding, const Observation& atoms, std::vector<Signal>& view) {
  encoding.beliefs.spend(0, combinations(positional(atoms.domains)));
  for_each_tuple(atoms.domains, [&](std::vector<Expr> tuple) {
    view.push_back(encoding.beliefs.holds(Atom{atoms.predicate, std::move(tuple)}));
  });
}

std::vector<Signal> view_of(Encoding& encoding, std::size_t agent, const Span& span) {
  const std::vector<Predicate>& predicates = encoding.specification.predicates;
  const Agent& knower = encoding.specification.agents[agent];
  const std::string name = to_string(*knower.name);
  const auto refuse_unlisted = [&](const Predicate& shared) {
    refuse(span, "`{0}` uses the shared `{1}`, and does not say what it sees",
           "list the shared atoms that `{0}` sees under `Observes:` in its braces; the list may be empty", name,
           shared.name);
  };
  encoding.beliefs.blame("the view of", name, span);
  std::vector<Signal> view;
  for (const auto& [atom, var] : encoding.beliefs.variables) {
    if (predicates[atom.predicate].agent == agent) view.push_back(encoding.circuit.is(var));
    if (!knower.observed && knower.shared.contains(atom.predicate)) refuse_unlisted(predicates[atom.predicate]);
  }
  for (std::size_t index = 0; index < predicates.size() && !knower.shared.empty(); ++index) {
    const Predicate& predicate = predicates[index];
    if (predicate.rules.empty()) continue;
    // Its own rules may derive beliefs from shared atoms.
    if (predicate.agent == agent) add_beliefs(encoding, {index, predicate.domains}, view);
    if (!knower.observed && knower.shared.contains(index)) refuse_unlisted(predicate);
  }
  for (const Observation& atoms : knower.observed.value_or(std::vector<Observation>()))
    add_beliefs(encoding, atoms, view);
  for (const auto& goal : encoding.goals[agent]) view.push_back(encoding.circuit.is(goal.second));
  for (const Thread& thread : encoding.threads) {
    if (thread.agent == agent) add_plan(encoding, thread, view);
  }
  return view;
}

class KnowledgeCommands {
 public:
  explicit KnowledgeCommands(const Encoding& encoding)
      : system(std::make_shared<System>(*encoding.system)), encoding_(encoding) {}

  // Leads to each state that has the same view, and no fault.
  void add_confusion(const std::string& label, const std::vector<Signal>& view) {
    Command command = scramble(label, {view.begin(), view.end()});
    std::vector<Signal> guard{command.guard, ~after_(encoding_.undefined)};
    for (const Signal seen : view) {
      if (const Signal then = after_(seen); then != seen) guard.push_back(circuit_.iff(seen, then));
    }
    command.guard = circuit_.all(guard);
    system->add_command(std::move(command), {label});
  }

  // Leads to each initial state.
  void add_restart() {
    Command command = scramble(std::string(restart_label), {});
    command.guard = circuit_.all({command.guard, after_(encoding_.initial)});
    system->add_command(std::move(command), {std::string(restart_label)});
  }

  // Leads to each state from which the step leads here.
  void add_undoing(const Command& step) {
    Command command{fmt::format("{} {}", undo_label, step.name)};
    const std::vector<Signal> conjuncts = circuit_.conjuncts(step.guard);
    redone_.clear();
    for (const Update& update : step.updates) {
      const std::optional<Value> old = pinned_value(circuit_, conjuncts, update.var);
      command.updates.push_back(old ? Update::to(update.var, *old) : guess(update.var));
      redone_.assign(update);
    }
    const Signal is_state = select(command);
    std::vector<Signal> guard{after_(step.guard), is_state};
    for (const Update& update : step.updates) {
      std::vector<Signal> returns;
      for (Value value{}; value < circuit_.domain_size(update.var); ++value) {
        const Signal holds = circuit_.is(update.var, value);
        returns.push_back(circuit_.all({holds, after_(redone_(holds))}));
      }
      guard.push_back(circuit_.any(returns));
    }
    command.guard = circuit_.all(circuit_.conjuncts(circuit_.all(guard)));
    system->add_command(std::move(command), {std::string(undo_label)});
  }

  std::shared_ptr<System> system;

 private:
  // The variable takes any value.
  Update guess(Var var) {
    const auto [entry, fresh] = guesses_.try_emplace(var, Update{var, {}});
    if (!fresh) return entry->second;
    const Variable variable = system->variables()[var];
    const Var input = system->add_input("@any " + variable.name, variable.values);
    for (Value value{}; value < variable.values.size(); ++value)
      entry->second.cases.push_back({circuit_.is(input, value), value});
    return entry->second;
  }

  // Makes `after_` speak of the command. Returns that it keeps the constraint.
  Signal select(const Command& command) {
    after_.clear();
    for (const Update& update : command.updates) after_.assign(update);
    const auto kept = [&](std::uint32_t index) { return after_(constraint_.conjuncts()[index]); };
    return circuit_.all(mapped(constraint_.endangered(command), kept));
  }

  // Changes at will each variable but `fault` and those of which every value is seen.
  Command scramble(const std::string& name, const std::set<Signal>& seen) {
    Command command{name};
    for (Var var{}; var < encoding_.system->variables().size(); ++var) {
      bool hidden = false;
      for (Value value{1}; value < circuit_.domain_size(var); ++value)
        hidden = hidden || !seen.contains(circuit_.is(var, value));
      if (hidden && !circuit_.is_input(var) && var != encoding_.fault) command.updates.push_back(guess(var));
    }
    command.guard = select(command);
    return command;
  }

  const Encoding& encoding_;
  Circuit& circuit_ = system->circuit;
  Frame constraint_{circuit_, circuit_.conjuncts(system->constraint)};
  Substitution after_{circuit_};
  Substitution redone_{circuit_};
  std::map<Var, Update> guesses_;
};

}  // namespace

Program Epistemic::confusion(std::size_t agent, const Span& span) {
  if (!encoding_->needs.from_init)
    refuse(span, "knowledge is about the states that the program can reach", "start the goal with `init ->` or `ltl`");
  if (encoding_->plan_limit)
    refuse(span, "plans can grow without end here, so what an agent knows cannot be decided",
           "let no PR-rule with `...` bring its own head back before other steps");
  if (!views_.contains(agent)) views_.emplace(agent, view_of(*encoding_, agent, span));
  return encoding_->formulas->action(std::string(view_label) + prefix(encoding_->specification, agent, ""));
}

// <undo*>init
Formula Epistemic::reachable() const {
  Formulas& f = *encoding_->formulas;
  return f.diamond(f.star(f.action(std::string(undo_label))), f.atom("init", encoding_->initial));
}

// [program](reachable -> fact). Any state might follow a fault, so a second conjunct is true unless some run meets one,
// and then unknown. Its body is an atom, since the approximation would take a constant to hold after a fault too.
Formula Epistemic::wherever(Program program, Formula fact) const {
  Formulas& f = *encoding_->formulas;
  const Formula among_known = f.box(program, f.implication(reachable(), fact));
  if (!encoding_->fault) return among_known;
  const Program any_run = f.sequence({f.action(std::string(restart_label)), f.star(f.step())});
  return f.conjunction({among_known, f.box(any_run, f.atom("true", top))});
}

Formula Epistemic::knows(std::size_t agent, Formula fact, const Span& span) {
  return wherever(confusion(agent, span), fact);
}

Formula Epistemic::common(const std::vector<std::size_t>& group, Formula fact, const Span& span) {
  Formulas& f = *encoding_->formulas;
  const Program link = f.choice(mapped(group, [&](std::size_t agent) { return confusion(agent, span); }));
  return wherever(f.sequence({f.star(f.sequence({link, f.test(reachable())})), link}), fact);
}

std::shared_ptr<const System> Epistemic::system() const {
  if (views_.empty()) return encoding_->system;
  KnowledgeCommands commands(*encoding_);
  for (const auto& [agent, view] : views_)
    commands.add_confusion(std::string(view_label) + prefix(encoding_->specification, agent, ""), view);
  commands.system->declare_label(std::string(undo_label));
  for (const CommandId id : encoding_->system->labelled(step_label))
    commands.add_undoing(encoding_->system->commands()[id]);
  if (encoding_->fault) commands.add_restart();
  return commands.system;
}

}  // namespace warrant::agents
