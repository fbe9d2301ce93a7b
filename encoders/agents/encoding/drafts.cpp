// A command for each rule, and for each position of a plan and each outcome there.
#include "encoders/agents/encoding/encoding.hpp"
#include "logic/substitution.hpp"

namespace warrant::agents {
namespace {

// With more combinations of new values than this, inputs choose them, and one command stands for them all.
constexpr std::size_t max_enumerated_fills = 4'096;

bool lacks_value(const Atom& atom) {
  return std::ranges::any_of(atom.arguments, has_operation);
}

std::string values_of(const Binding& binding) {
  std::string text;
  for (const auto& [name, value] : binding)
    text += fmt::format(" {}={}", is_anonymous(name) ? name : spelling(name), to_string(value));
  return text;
}

class Drafter {
 public:
  explicit Drafter(Encoding& encoding) : encoding_(encoding) {}

  std::vector<Draft> run() {
    watch_goals();
    for (Thread& thread : encoding_.threads) draft_thread(thread);
    thread_ = nullptr;
    for (const Action& event : specification_.actions) {
      if (!event.agent) draft_action("environment: " + event.name, top, event, nullptr);
    }
    beliefs_.examine_rules();
    encoding_.undefined = circuit_.any(mapped(beliefs_.flaws, [](const auto& flaw) { return flaw.first; }));
    return std::move(drafts_);
  }

 private:
  using Target = PlanGraph::Target;
  // A goal that an outcome may achieve: an agent's, with its variable, or that of a thread's plan.
  struct Watch {
    Signal holds;
    Var goal;
    const Thread* thread = nullptr;
    Signal pursued = bottom;
  };

  void watch_goals() {
    for (const auto& variables : encoding_.goals) {
      for (const auto& [aim, var] : variables) watches_.push_back({beliefs_.holds(aim), var});
    }
    for (const Thread& thread : encoding_.threads) {
      for (const Aim& aim : thread.goals) {
        if (!aim.empty()) watches_.push_back({beliefs_.holds(aim), {}, &thread, encoding_.pursues(thread, aim)});
      }
    }
    for (const Watch& goal : watches_) {
      for (const Var var : circuit_.support({&goal.holds, 1})) watches_on_[var].push_back(&goal);
    }
    const auto is_achieved = [&](const Watch& goal) { return circuit_.all({goal.pursued, goal.holds}); };
    if (encoding_.x) achieved_ = circuit_.any(mapped(watches_, is_achieved));
  }

  [[nodiscard]] const PlanGraph::Position& position() const { return thread_->graph.positions[position_]; }
  [[nodiscard]] Signal here() const { return encoding_.at(*thread_, position_); }
  // How the name of each command at this position starts.
  [[nodiscard]] std::string place() const {
    return prefix(specification_, thread_->agent, ": ") + (thread_->key.empty() ? "" : thread_->key + ": ") +
           (position_ == PlanGraph::empty ? "" : encoding_.system->variables()[thread_->plan].values[position_]);
  }
  [[nodiscard]] Act testing(const Query& query) const {
    return {Act::Kind::deliberation, thread_, encoding_.x ? test_label(query) : ""};
  }

  Draft& add(std::string name, Signal guard, Act act) {
    name_bytes_ += name.size();
    beliefs_.spend(0, std::max(drafts_.size(), name_bytes_ / 2'048));
    return drafts_.emplace_back(Draft{{std::move(name), guard, {}}, std::move(act), guard});
  }

  void draft_thread(Thread& thread) {
    thread_ = &thread;
    position_ = PlanGraph::empty;
    for (std::size_t i = 0; i < thread.entries.size(); ++i) draft_firing(thread.entries[i], thread.graph.firings[i]);
    std::vector<Signal> blocked{bottom};
    std::multimap<const Rule*, std::pair<std::size_t, const PlanGraph::Firing*>> revisions;
    for (position_ = 1; position_ < thread.graph.positions.size(); ++position_) {
      const Signal runs = draft_step(*position().steps[0]);
      blocked.push_back(circuit_.all({here(), encoding_.x ? x_ : ~runs}));
      for (const auto& firing : position().revisions) revisions.emplace(firing.rule, std::pair(position_, &firing));
    }
    thread.blocked = encoding_.x ? circuit_.all({x_, ~encoding_.at(thread, PlanGraph::empty)}) : circuit_.any(blocked);
    // C10
    for (const auto& [rule, match] : revisions) {
      const auto& [from, firing] = match;
      position_ = from;
      beliefs_.blame("the rule", rule->name, rule->span);
      draft_answers(encoding_.x ? rule->name : place() + " @ " + rule->name, firing->eager ? here() : blocked[from],
                    {Act::Kind::firing, thread_, rule->name}, firing->guard, firing->target, {}, rule->fair_for);
    }
  }

  // C9
  void draft_firing(const Entry& entry, const PlanGraph::Firing& firing) {
    const PlanningRule& rule = *entry.rule;
    beliefs_.blame("the rule", rule.name, rule.span);
    for (const Binding& head : entry.heads) {
      const Aim goal = ground_aim(rule.goal, head);
      const Signal ready = circuit_.all({here(), goal.empty() ? top : encoding_.wants(thread_->agent, goal)});
      const std::string purpose = head.empty() || !thread_->goal ? "" : " for " + to_string(specification_, goal);
      const std::size_t first = drafts_.size();
      draft_answers(place() + rule.name + purpose, ready, {Act::Kind::firing, thread_, rule.name}, firing.guard,
                    firing.target, head, rule.fair_for);
      if (!thread_->goal || firing.target.position == PlanGraph::empty) continue;
      for (Draft& draft : std::span(drafts_).subspan(first))
        draft.assign(*thread_->goal, thread_->goal_values.at(goal));
    }
  }

  // A command for each answer to the query. Returns that there is one.
  Signal draft_answers(const std::string& name, Signal ready, const Act& act, const Query& query, const Target& target,
                       const Binding& known = {}, const Names& fair_for = {}) {
    const auto draft_answer = [&](const Binding& binding, const Registers& inputs, Signal condition, Signal possible) {
      if (circuit_.all({ready, condition}) == bottom) return;
      Draft& draft = add(name + values_of(binding), circuit_.all({ready, condition}), act);
      draft.enabled = circuit_.all({ready, possible});
      for (const Binding* values : {&known, &binding}) {
        for (const auto& [variable, value] : restricted(*values, fair_for)) draft.act.bound[spelling(variable)] = value;
      }
      if (encoding_.x && act.kind == Act::Kind::firing) draft.assign(*encoding_.x, Value{0});
      go(draft, target, bottom);
      for (const PlanGraph::Slot& slot : target.fills) fill(draft, target, slot, binding, inputs);
    };
    Names keep = fair_for;
    Ranges ranges;
    for (const PlanGraph::Slot& slot : target.fills) {
      keep.insert(slot.variable);
      ranges.emplace_back(slot.variable, slot.values);
    }
    if (fair_for.empty() && ranges.size() > 1 && combinations(ranges) > max_enumerated_fills) {
      Registers inputs;
      for (const auto& [variable, values] : ranges) inputs[variable] = input_for(spelling(variable), *values);
      if (const std::optional<Signal> chosen = beliefs_.answered_by(query, thread_->slots, known, inputs)) {
        const Signal any = beliefs_.satisfiable(substitute(query, known), thread_->slots);
        draft_answer({}, inputs, *chosen, any);
        return any;
      }
    }
    const Solutions solutions = beliefs_.solve(query, thread_->slots, known, keep, ready);
    for (const auto& [binding, condition] : solutions) draft_answer(binding, {}, condition, condition);
    return circuit_.any(mapped(solutions, &Solutions::value_type::second));
  }

  const Register& input_for(const std::string& variable, const Domain& values) {
    std::vector<Register>& namesakes = inputs_[variable];
    const auto input = std::ranges::find_if(namesakes, [&](const Register& other) { return *other.domain == values; });
    if (input != namesakes.end()) return *input;
    const std::string name = '?' + variable + (namesakes.empty() ? "" : fmt::format("'{}", namesakes.size() + 1));
    return namesakes.emplace_back(Register::add(*encoding_.system, name, values, true));
  }

  // The slot takes its variable's value from the inputs, if there are any, or else from the binding.
  void fill(Draft& draft, const Target& target, const PlanGraph::Slot& slot, const Binding& binding,
            const Registers& inputs) const {
    if (inputs.empty() && !(binding.contains(slot.variable) && slot.values->contains(binding.at(slot.variable)))) {
      draft.fault = out_of_range;
    } else if (target.slots.contains(slot.name)) {
      const Register& filled = thread_->slots.at(slot.name);
      std::erase_if(draft.command.updates, [&](const Update& earlier) { return earlier.var == filled.var; });
      if (inputs.empty()) return draft.assign(filled.var, filled.values.at(binding.at(slot.variable)));
      const auto copy = [&](const auto& entry) {
        return Update::Case{circuit_.is(inputs.at(slot.variable).var, entry.second), entry.second};
      };
      draft.command.updates.push_back({filled.var, mapped(filled.values, copy)});
    }
  }

  // Moves to the target, or if `dropped` holds, to no plan. A slot that no step reads returns to its first value.
  void go(Draft& draft, const Target& target, Signal dropped) const {
    const Signal ends = target.position == PlanGraph::empty ? top : dropped;
    if (ends != top && target.position == PlanGraph::too_long && !target.stub) {
      if (draft.fault == no_fault) draft.fault = plan_too_long;
      return;
    }
    auto& cases = draft.command.updates.emplace_back(Update{thread_->plan, {{ends, Value{0}}}}).cases;
    if (ends != top) {
      for (const std::size_t to :
           target.stub ? thread_->graph.stubs[*target.stub].positions : std::set{target.position}) {
        const Signal guessed = target.stub ? circuit_.is(*thread_->rest, static_cast<Value>(cases.size() - 1)) : top;
        cases.push_back({guessed, static_cast<Value>(to)});
      }
      cases.back().condition = top;
    }
    if (thread_->goal) draft.assign(*thread_->goal, Value{0}, ends);
    for (const std::string& slot : position().slots)
      draft.assign(thread_->slots.at(slot).var, Value{0}, target.slots.contains(slot) ? ends : top);
  }

  // Drops the plan of each other thread for any of its reasons. Returns that the acting thread has a reason too.
  Signal drop_plans(Draft& draft, std::map<const Thread*, std::vector<Signal>>& reasons) const {
    for (const auto& [thread, signals] : reasons) {
      if (thread == thread_) continue;
      const Signal dropped = circuit_.any(signals);
      draft.assign(thread->plan, Value{0}, dropped);
      if (thread->goal) draft.assign(*thread->goal, Value{0}, dropped);
      for (const auto& slot : thread->slots) draft.assign(slot.second.var, Value{0}, dropped);
    }
    return circuit_.any(reasons[thread_]);
  }

  // Returns that the step can be executed.
  Signal draft_step(const Step& step) {
    const Signal ready = circuit_.all({here(), ~x_});
    beliefs_.blame("the step", step.text, step.span);
    Signal runs = top;
    if (step.kind == Step::Kind::call) {
      runs = draft_call(step, ready);
    } else if (step.kind == Step::Kind::adoption || step.kind == Step::Kind::abandonment) {
      beliefs_.for_each_reading(step.variables, thread_->slots, {}, [&](const Binding& binding, Signal held) {
        Draft& draft = add(place() + values_of(binding) + " @ goal", circuit_.all({ready, held}), {.thread = thread_});
        const Aim aim = ground_aim(literals_of(step.condition), binding);
        step.kind == Step::Kind::adoption ? adopt(draft, aim) : abandon(draft, aim);
      });
    } else {
      // C3, C7
      runs = draft_answers(place() + " @ true", ready, testing(step.condition), step.condition, position().next);
    }
    if (step.kind == Step::Kind::conditional || step.kind == Step::Kind::loop) {
      const Signal fails = circuit_.all({ready, ~runs});
      draft_answers(place() + " @ false", fails, testing(negated(step.condition)), {}, position().otherwise);
      return top;
    }
    // C4, C5, C6
    if (encoding_.x && runs != top) {
      const std::string label = step.kind == Step::Kind::call ? step.name : test_label(step.condition);
      add(place() + " @ blocked", circuit_.all({ready, ~runs}), {Act::Kind::blocking, thread_, label})
          .assign(*encoding_.x, Value{1});
    }
    return runs;
  }

  Signal draft_call(const Step& step, Signal ready) {
    const Action& action = specification_.actions[step.action];
    std::vector<Signal> runs;
    beliefs_.for_each_reading(step.variables, thread_->slots, {}, [&](const Binding& binding, Signal held) {
      const std::vector<Expr> arguments = substitute(step.arguments, binding);
      const std::string name = place() + values_of(binding);
      const Signal guard = circuit_.all({ready, held});
      const bool fits = action.declared ? within(action, arguments) : std::ranges::all_of(arguments, is_value);
      if (!fits)
        add(name + " @ out of range", guard, {Act::Kind::action, thread_, action.name, arguments}).fault = out_of_range;
      runs.push_back(circuit_.all({held, fits ? draft_action(name, guard, action, &arguments) : top}));
    });
    return circuit_.any(runs);
  }

  // C2. An event has no arguments until its precondition binds them. Returns that some precondition holds.
  Signal draft_action(const std::string& name, Signal ready, const Action& action, const std::vector<Expr>* arguments) {
    std::vector<Signal> runs;
    for (const Clause& clause : action.clauses) {
      Binding parameters;
      if (arguments != nullptr && !match(clause.parameters, *arguments, parameters)) continue;
      if (!specification_.flagged) beliefs_.blame("the action", action.name, clause.span);
      for (const std::vector<Literal>& outcome : clause.outcomes) {
        const std::string stem =
            fmt::format("{} @ {}.{}", name, &clause - action.clauses.data() + 1, &outcome - clause.outcomes.data() + 1);
        Names keep = variables_of(clause.parameters);
        for (const Literal& literal : outcome) collect_variables(literal.atom.arguments, keep);
        for (const auto& [binding, condition] : beliefs_.solve(clause.precondition, {}, parameters, keep, ready)) {
          runs.push_back(condition);
          Act act{Act::Kind::action, thread_, action.name, substitute(clause.parameters, binding),
                  ground_aim(outcome, binding)};
          if (action.send) act.messages = messages_of(specification_.actions[*action.send], clause, binding);
          Draft& draft = add(stem + values_of(binding), circuit_.all({ready, condition}), std::move(act));
          if (action.declared && !within(action, draft.act.arguments)) draft.fault = out_of_range;
          update_beliefs(draft);
        }
      }
    }
    return circuit_.any(runs);
  }

  std::vector<Act> messages_of(const Action& send, const Clause& broadcast, const Binding& binding) {
    beliefs_.spend(broadcast.receivers.size() * 4);
    return mapped(broadcast.receivers, [&](std::size_t receiver) {
      const Clause& clause = send.clauses[receiver];
      return Act{Act::Kind::action, thread_, send.name, substitute(clause.parameters, binding),
                 ground_aim(clause.outcomes[0], binding)};
    });
  }

  // Additions win over deletions.
  std::map<Var, Value> written_by(Draft& draft) {
    std::map<Var, Value> written;
    for (const auto& [atom, positive] : draft.act.outcome) {
      if (positive ? !beliefs_.variables.contains(atom) : lacks_value(atom)) draft.fault = out_of_range;
      for (const Atom& instance : beliefs_.instances(atom)) {
        if (const auto found = beliefs_.variables.find(instance); found != beliefs_.variables.end())
          written[found->second] = std::max(written[found->second], static_cast<Value>(positive));
      }
    }
    return written;
  }

  void update_beliefs(Draft& draft) {
    std::set<const Watch*> touched;
    after_.clear();
    for (const auto& [var, value] : written_by(draft)) {
      draft.assign(var, value);
      after_.assign(var, value);
      touched.insert(watches_on_[var].begin(), watches_on_[var].end());
    }
    if (!specification_.flagged) beliefs_.spend(touched.size() / 4);
    std::vector<Signal> stays_achieved{achieved_};
    std::map<const Thread*, std::vector<Signal>> achieves;
    for (const Watch* goal : touched) {
      const Signal holds = after_(goal->holds);
      if (goal->thread == nullptr) {
        draft.assign(goal->goal, Value{0}, holds);
        continue;
      }
      if (holds == bottom) stays_achieved.push_back(~goal->pursued);
      achieves[goal->thread].push_back(circuit_.all({goal->pursued, holds}));
    }
    achieves[thread_].insert(achieves[thread_].begin(), circuit_.all(stays_achieved));
    const Signal dropped = drop_plans(draft, achieves);
    if (encoding_.x) draft.assign(*encoding_.x, Value{1}, dropped);
    if (thread_ != nullptr) go(draft, position().next, dropped);
  }

  void adopt(Draft& draft, const Aim& aim) {
    go(draft, position().next, bottom);
    if (const auto goal = encoding_.goals[thread_->agent].find(aim); goal != encoding_.goals[thread_->agent].end())
      return draft.assign(goal->second, Value{1}, ~beliefs_.holds(aim));
    draft.fault = out_of_range;
  }

  void abandon(Draft& draft, const Aim& aim) {
    if (std::ranges::any_of(aim, lacks_value, &Literal::atom)) draft.fault = out_of_range;
    beliefs_.spend(encoding_.goals[thread_->agent].size() / 16);
    for (const auto& [goal, var] : encoding_.goals[thread_->agent]) {
      if (std::ranges::includes(goal, aim)) draft.assign(var, Value{0});
    }
    std::map<const Thread*, std::vector<Signal>> reasons;
    for (const Thread& thread : encoding_.threads) {
      if (thread.agent != thread_->agent) continue;
      for (const Aim& goal : thread.goals) {
        if (std::ranges::includes(goal, aim)) reasons[&thread].push_back(encoding_.pursues(thread, goal));
      }
    }
    go(draft, position().next, drop_plans(draft, reasons));
  }

  Encoding& encoding_;
  const Specification& specification_ = encoding_.specification;
  Circuit& circuit_ = encoding_.circuit;
  BeliefCircuits& beliefs_ = encoding_.beliefs;
  Signal x_ = encoding_.x ? circuit_.is(*encoding_.x) : bottom;
  Substitution after_{circuit_};
  std::vector<Watch> watches_;
  std::map<Var, std::vector<const Watch*>> watches_on_;
  std::map<std::string, std::vector<Register>> inputs_;
  Signal achieved_ = bottom;  // the plan's goal holds before the step, as it can only in the paper's model
  const Thread* thread_ = nullptr;
  std::size_t position_ = 0;
  std::vector<Draft> drafts_;
  std::size_t name_bytes_ = 0;
};

}  // namespace

std::vector<Draft> draft_commands(Encoding& encoding) {
  return Drafter(encoding).run();
}

}  // namespace warrant::agents
