#include "interpreters/agents/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace warrant::agents::interpreter {
namespace {

Plan joined(Plan first, const Plan& second, std::size_t skipped) {
  first.insert(first.end(), second.begin() + static_cast<std::ptrdiff_t>(skipped), second.end());
  return first;
}

std::string with(const Binding& binding) {
  std::string text;
  for (const auto& [name, value] : binding)
    text += fmt::format("{}{} = {}", text.empty() ? " with " : ", ", spelling(name), to_string(value));
  return text;
}

Binding by_spelling(Binding head, const Binding& guard) {
  head.insert(guard.begin(), guard.end());
  Binding result;
  for (const auto& [name, value] : head) result[spelling(name)] = value;
  return result;
}

bool same_shape(const Query& pattern, const Query& query, Binding& binding) {
  return pattern.kind == query.kind && pattern.name == query.name &&
         unify(pattern.arguments, query.arguments, binding) &&
         std::ranges::equal(pattern.operands, query.operands,
                            [&](const Query& a, const Query& b) { return same_shape(a, b, binding); });
}

bool same_shape(const Specification& specification, const StepPtr& pattern, const StepPtr& step, Binding& binding) {
  const auto same = [&](const StepPtr& a, const StepPtr& b) { return same_shape(specification, a, b, binding); };
  if (pattern->kind != step->kind || pattern->action != step->action) return false;
  if (step->kind == Step::Kind::call && std::ranges::all_of(step->arguments, is_value) &&
      !in_range(specification.actions[step->action], step->arguments)) {
    return false;
  }
  return unify(pattern->arguments, step->arguments, binding) && same_shape(pattern->shape, step->shape, binding) &&
         std::ranges::equal(pattern->body, step->body, same) &&
         std::ranges::equal(pattern->otherwise, step->otherwise, same);
}

// The instances of a rule's head that one of the goals contains.
void match_goal(const Aim& head, std::size_t index, const Aim& goal, const Binding& binding, std::set<Binding>& found) {
  if (index == head.size()) return static_cast<void>(found.insert(binding));
  for (const Literal& literal : goal) {
    if (literal.atom.predicate != head[index].atom.predicate || literal.positive != head[index].positive) continue;
    if (Binding extended = binding; unify(head[index].atom.arguments, literal.atom.arguments, extended)) {
      match_goal(head, index + 1, goal, extended, found);
    }
  }
}

class Stepper {
 public:
  Stepper(const Specification& specification, const Configuration& from, const std::optional<std::string>& only)
      : specification_(specification),
        from_(from),
        only_(only),
        beliefs_(with_derived(from.beliefs, derived_)),
        paper_(specification.flagged) {}

  std::vector<Transition> all() {
    if (from_.out_of_range) return {};
    const std::size_t count = specification_.agents.size();
    // An agent that cannot move loses its turn, whether or not its steps are asked for.
    const std::optional<std::string> wanted = specification_.turns ? std::exchange(only_, std::nullopt) : only_;
    for (std::size_t i = 0; i < count && (!specification_.turns || found_.empty() || !wanted); ++i) {
      agent_ = (from_.turn + i) % count;
      const std::size_t earlier = found_.size();
      move_agent();
      if (specification_.turns && earlier > 0) found_.resize(earlier);
    }
    only_ = wanted;
    agent_.reset();
    thread_.clear();
    for (const Action& event : specification_.actions) {
      if (!event.agent && asked(event.name)) perform(event, nullptr);
    }
    std::erase_if(found_, [&](const Transition& transition) { return !asked(transition.name); });
    if (!only_) examine_belief_rules();
    if (flaw) found_.clear();
    return std::move(found_);
  }

  std::optional<Diagnostic> flaw;

 private:
  // The answers, cut down to the wanted variables.
  std::set<Binding> consult(const Query& query, const Binding& binding, const Names& wanted, const Span& span) {
    const Findings findings = ask(query, beliefs_, binding, wanted);
    if (!findings.flaw.empty() && !flaw)
      flaw = {span, "this has no answer: " + findings.flaw,
              "rule such values out first, as with `number(X)` or `X != 0`"};
    std::set<Binding> result;
    for (Binding answer : findings.answers) {
      std::erase_if(answer, [&](const auto& entry) { return !wanted.contains(entry.first); });
      result.insert(std::move(answer));
    }
    return result;
  }

  std::set<Binding> consult(const Query& query, const Binding& binding, const std::vector<Binder>& binders,
                            const Span& span) {
    Names wanted;
    for (const Binder& binder : binders) {
      if (binder.domain) wanted.insert(binder.name);
    }
    return consult(query, binding, wanted, span);
  }

  void examine_belief_rules() {
    for (const Predicate& predicate : specification_.predicates) {
      for (const BeliefRule& rule : predicate.rules) {
        for (const Binding& binding : consult(rule.body, {}, variables_of(rule.head), rule.span)) {
          const std::vector<Expr> values = evaluate(rule.head, binding);
          if (flaw || in_range(predicate, values)) continue;
          flaw = {
              rule.span,
              fmt::format("this derives `{}`, which is outside the declared range", to_string(predicate.name, values)),
              "widen the range, or bound the value in the rule's body"};
        }
      }
    }
  }

  // The paper's language derives no beliefs, and to copy them would be most of a step's cost.
  const Beliefs& with_derived(const Beliefs& stored, Beliefs& room) const {
    return specification_.extension ? room = closure(specification_, stored) : stored;
  }

  [[nodiscard]] bool asked(const std::string& name) const { return !only_ || *only_ == name; }
  [[nodiscard]] const Intention& intention() const { return from_.minds[*agent_].plans.at(thread_); }

  Transition& add(Transition::Kind kind, std::string name, const std::string& title, const Span& span) {
    found_.push_back(
        {kind, agent_, thread_, std::move(name), {}, {}, prefix(specification_, agent_, ": ") + title, span, from_});
    if (agent_ && specification_.turns) found_.back().target.turn = (*agent_ + 1) % specification_.agents.size();
    return found_.back();
  }

  void set_plan(Configuration& target, Aim goal, Plan plan) const {
    auto& plans = target.minds[*agent_].plans;
    if (plan.empty()) return static_cast<void>(plans.erase(thread_));
    plans[thread_] = {std::move(goal), std::move(plan)};
  }

  void fail(Transition& transition, const std::string& name, const std::vector<Expr>& arguments) const {
    const bool valued = std::ranges::none_of(arguments, has_operation);
    transition.title += fmt::format(", where `{}` {}", to_string(name, arguments),
                                    valued ? "is out of range" : "has a term with no value");
    transition.target = from_;
    transition.target.out_of_range = true;
  }

  void fail(Transition& transition, const Atom& atom) const {
    fail(transition, specification_.predicates[atom.predicate].name, atom.arguments);
  }

  void move_agent() {
    const Agent& agent = specification_.agents[*agent_];
    const Mind& mind = from_.minds[*agent_];
    for (const PlanningRule& rule : agent.planning_rules) {
      if ((agent.interleaved || mind.plans.empty()) && asked(rule.name)) fire(agent, mind, rule);
    }
    for (const auto& [thread, current] : mind.plans) {
      thread_ = thread;
      const bool runs = executable(specification_, *current.plan[0], beliefs_);
      if ((runs || !paper_) && !from_.x) execute(*current.plan[0]);
      if (!runs && !from_.x && paper_) block(*current.plan[0]);
      for (const RevisionRule& rule : agent.revision_rules) {
        if ((paper_ ? from_.x : rule.eager || !runs) && asked(rule.name)) revise(rule);
      }
    }
  }

  // C9
  void fire(const Agent& agent, const Mind& mind, const PlanningRule& rule) {
    for (const Binding& head : wanted_heads(mind, rule, beliefs_)) {
      const Aim goal = instantiate(rule.goal, head);
      thread_ = thread_of(specification_, agent, rule, head);
      if (mind.plans.contains(thread_)) continue;
      for (const Binding& binding : consult(rule.guard, head, rule.binds, rule.span)) {
        const std::string purpose = head.empty() ? "" : " for " + to_string(specification_, goal);
        Configuration& target =
            add(Transition::Kind::firing, rule.name, rule.name + purpose + with(binding), rule.span).target;
        set_plan(target, goal, instantiate(rule.body, binding));
        target.x = false;
        found_.back().bound = by_spelling(head, binding);
      }
    }
  }

  // C10
  void revise(const RevisionRule& rule) {
    const Plan& plan = intention().plan;
    if (!rule.head_tail && plan.size() != rule.head.size()) return;
    const std::optional<Binding> head = match_head(specification_, rule.head, plan);
    if (!head) return;
    for (const Binding& binding : consult(rule.guard, *head, rule.binds, rule.span)) {
      Configuration& target = add(Transition::Kind::firing, rule.name, rule.name + with(binding), rule.span).target;
      set_plan(target, intention().goal,
               joined(instantiate(rule.body, binding), plan, rule.keeps_tail ? rule.head.size() : plan.size()));
      target.x = false;
      found_.back().bound = by_spelling(*head, binding);
    }
  }

  [[nodiscard]] std::string test_name(const Query& query) const { return paper_ ? "t(" + to_string(query) + ')' : ""; }

  // C4, C5, C6
  void block(const Step& step) {
    const bool call = step.kind == Step::Kind::call;
    const bool abstract = call && specification_.actions[step.action].clauses.empty();
    add(Transition::Kind::blocking, call ? step.name : test_name(step.condition),
        step.text + (abstract ? " needs a PR-rule" : " is blocked"), step.span)
        .target.x = true;
  }

  void execute(const Step& step) {
    if (step.kind == Step::Kind::call) {
      if (asked(step.name)) perform(specification_.actions[step.action], &step);
    } else if (step.kind == Step::Kind::adoption || step.kind == Step::Kind::abandonment) {
      change_goals(step);
    } else {
      test(step);
    }
  }

  // C3, C7
  void test(const Step& step) {
    const Plan& plan = intention().plan;
    const std::string query = to_string(step.condition);
    const std::string keyword = step.kind == Step::Kind::loop ? "while" : "if";
    const std::string title = step.kind == Step::Kind::test ? step.text : keyword + ' ' + query;
    const std::set<Binding> found = consult(step.condition, {}, step.binds, step.span);
    for (const Binding& binding : found) {
      Plan rest = step.kind == Step::Kind::test
                      ? instantiate(joined({}, plan, 1), binding)
                      : joined(instantiate(step.body, binding), plan, step.kind == Step::Kind::loop ? 0 : 1);
      set_plan(
          add(Transition::Kind::deliberation, test_name(step.condition), title + " holds" + with(binding), step.span)
              .target,
          intention().goal, std::move(rest));
    }
    if (!found.empty() || step.kind == Step::Kind::test) return;
    set_plan(
        add(Transition::Kind::deliberation, test_name(negated(step.condition)), title + " fails", step.span).target,
        intention().goal, joined(step.otherwise, plan, 1));
  }

  void change_goals(const Step& step) {
    const Aim aim = instantiate(literals_of(step.condition), {});
    Transition& transition = add(Transition::Kind::deliberation, "", step.text, step.span);
    set_plan(transition.target, intention().goal, joined({}, intention().plan, 1));
    Mind& mind = transition.target.minds[*agent_];
    for (const Literal& literal : aim) {
      if (!std::ranges::all_of(literal.atom.arguments, is_value)) return fail(transition, literal.atom);
    }
    if (step.kind == Step::Kind::abandonment) {
      std::erase_if(mind.goals, [&](const Aim& goal) { return std::ranges::includes(goal, aim); });
      std::erase_if(mind.plans, [&](const auto& entry) { return std::ranges::includes(entry.second.goal, aim); });
      return;
    }
    if (!believed(aim, beliefs_)) mind.goals.insert(aim);
    for (const Literal& literal : aim) {
      if (in_range(specification_.predicates[literal.atom.predicate], literal.atom.arguments)) continue;
      return fail(transition, literal.atom);
    }
  }

  // C2. An event has no step.
  void perform(const Action& action, const Step* step) {
    if (step != nullptr && !in_range(action, step->arguments)) {
      Transition& transition = add(Transition::Kind::action, action.name, step->text, step->span);
      transition.arguments = step->arguments;
      return fail(transition, action.name, step->arguments);
    }
    for (const Clause& clause : action.clauses) {
      Binding parameters;
      if (step != nullptr && !unify(clause.parameters, step->arguments, parameters)) continue;
      std::set<std::pair<std::vector<Expr>, Aim>> effects;
      for (const Aim& outcome : clause.outcomes) {
        Names wanted = variables_of(clause.parameters);
        for (const Literal& literal : outcome) collect_variables(literal.atom.arguments, wanted);
        for (const Binding& binding : consult(clause.precondition, parameters, wanted, clause.span))
          effects.emplace(evaluate(clause.parameters, binding), instantiate(outcome, binding));
      }
      for (const auto& [arguments, outcome] : effects) {
        const std::string title = (agent_ ? "" : "environment: ") + to_string(action.name, arguments);
        Transition& transition =
            add(Transition::Kind::action, action.name, title,
                step != nullptr && (action.name == "Send" || action.send) ? step->span : clause.span);
        transition.arguments = arguments;
        transition.outcome = outcome;
        transition.receivers = clause.receivers;
        in_range(action, arguments) ? update(transition) : fail(transition, action.name, arguments);
      }
    }
  }

  void update(Transition& transition) const {
    Configuration& target = transition.target;
    for (const auto& [atom, positive] : transition.outcome) {
      if (positive) continue;
      if (std::ranges::any_of(atom.arguments, has_operation)) return fail(transition, atom);
      for (auto at = target.beliefs.lower_bound({atom.predicate});
           at != target.beliefs.end() && at->predicate == atom.predicate;) {
        Binding any;
        at = unify(atom.arguments, at->arguments, any) ? target.beliefs.erase(at) : std::next(at);
      }
    }
    for (const auto& [atom, positive] : transition.outcome) {
      if (!positive) continue;
      if (!in_range(specification_.predicates[atom.predicate], atom.arguments)) return fail(transition, atom);
      target.beliefs.insert(atom);
    }
    Beliefs derived;
    const Beliefs& now = with_derived(target.beliefs, derived);
    const auto achieved = [&](const Aim& goal) { return !goal.empty() && believed(goal, now); };
    if (agent_) {
      set_plan(target, intention().goal, joined({}, intention().plan, 1));
      target.x = paper_ && achieved(intention().goal);
    }
    for (Mind& mind : target.minds) {
      std::erase_if(mind.goals, achieved);
      std::erase_if(mind.plans, [&](const auto& entry) { return achieved(entry.second.goal); });
    }
  }

  const Specification& specification_;
  const Configuration& from_;
  std::optional<std::string> only_;
  Beliefs derived_;
  const Beliefs& beliefs_;
  bool paper_;
  std::optional<std::size_t> agent_;
  std::string thread_;
  std::vector<Transition> found_;
};

}  // namespace

Configuration initial(const Specification& specification, const std::vector<std::size_t>& chosen) {
  Configuration start{specification.beliefs};
  for (std::size_t i = 0; i < specification.choices.size(); ++i) {
    start.beliefs.merge(Beliefs(specification.choices[i].at(chosen.at(i))));
  }
  const Beliefs beliefs = closure(specification, start.beliefs);
  for (const Agent& agent : specification.agents) {
    Mind& mind = start.minds.emplace_back(Mind{agent.goals});
    std::erase_if(mind.goals, [&](const Aim& goal) { return believed(goal, beliefs); });
    for (std::size_t i = 0; i < agent.plans.size(); ++i) {
      mind.plans[agent.interleaved ? fmt::format("plan {}", i + 1) : ""] = {{}, agent.plans[i]};
    }
  }
  return start;
}

std::vector<Transition> steps(const Specification& specification, const Configuration& from,
                              const std::optional<std::string>& only) {
  return Stepper(specification, from, only).all();
}

std::optional<Diagnostic> flaw(const Specification& specification, const Configuration& configuration) {
  Stepper stepper(specification, configuration, std::nullopt);
  stepper.all();
  return stepper.flaw;
}

bool wants(const Mind& mind, const Aim& aim, const Beliefs& beliefs) {
  return !believed(aim, beliefs) &&
         std::ranges::any_of(mind.goals, [&](const Aim& goal) { return std::ranges::includes(goal, aim); });
}

std::set<Binding> wanted_heads(const Mind& mind, const PlanningRule& rule, const Beliefs& beliefs) {
  if (rule.goal.empty()) return {Binding()};
  std::set<Binding> heads;
  for (const Aim& goal : mind.goals) match_goal(rule.goal, 0, goal, {}, heads);
  std::erase_if(heads, [&](const Binding& head) { return believed(instantiate(rule.goal, head), beliefs); });
  return heads;
}

std::string thread_of(const Specification& specification, const Agent& agent, const PlanningRule& rule,
                      const Binding& head) {
  if (!agent.interleaved) return "";
  return rule.goal.empty() ? "rule " + rule.name : to_string(specification, instantiate(rule.goal, head));
}

bool executable(const Specification& specification, const Step& step, const Beliefs& beliefs) {
  if (step.kind == Step::Kind::test) return !answers(step.condition, beliefs).empty();
  if (step.kind != Step::Kind::call) return true;
  const Action& action = specification.actions[step.action];
  return !in_range(action, step.arguments) || std::ranges::any_of(action.clauses, [&](const Clause& clause) {
    Binding parameters;
    return unify(clause.parameters, step.arguments, parameters) &&
           !answers(clause.precondition, beliefs, parameters).empty();
  });
}

std::optional<Binding> match_head(const Specification& specification, const Plan& head, const Plan& plan) {
  if (plan.size() < head.size()) return std::nullopt;
  Binding binding;
  for (std::size_t i = 0; i < head.size(); ++i) {
    if (!same_shape(specification, head[i], plan[i], binding)) return std::nullopt;
  }
  return binding;
}

}  // namespace warrant::agents::interpreter
