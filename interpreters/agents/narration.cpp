#include "interpreters/agents/narration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "interpreters/agents/positions.hpp"
#include "interpreters/chronicle.hpp"

namespace warrant::agents::interpreter {
namespace {

constexpr std::size_t max_reasons = 8;

void add_item(std::string& list, const std::string& item, std::string_view separator = ", ") {
  list.append(list.empty() ? "" : separator).append(item);
}

std::string intention_text(const Specification& specification, const Intention& intention) {
  return to_string(intention.plan) +
         (intention.goal.empty() ? "" : "  (for " + to_string(specification, intention.goal) + ')');
}

// The conjuncts that fail by themselves, or else the whole query.
std::string failing_part(const Query& query, const Beliefs& beliefs, const Binding& binding) {
  std::string text;
  for (const Query& operand : query.operands) {
    if (query.kind != Query::Kind::conjunction) break;
    const Query instance = instantiate(operand, binding);
    // `free(X + 1)` has no answer until another conjunct binds `X`.
    const bool alone = variables_of(instance).empty() ||
                       (instance.kind == Query::Kind::atom && std::ranges::none_of(instance.arguments, has_operation));
    if (alone && answers(instance, beliefs).empty()) add_item(text, to_string(instance), " and ");
  }
  return text.empty() ? to_string(instantiate(query, binding)) : text;
}

Obstacle::Line why_blocked(const Specification& specification, const Step& step, const Beliefs& beliefs) {
  if (step.kind == Step::Kind::test) {
    return {fmt::format("the test on line {} needs `{}`", step.span.line(), failing_part(step.condition, beliefs, {})),
            {step.condition}};
  }
  const Action& action = specification.actions[step.action];
  if (action.clauses.empty()) return {fmt::format("`{}` is an abstract plan", step.text)};
  std::string needs;
  std::vector<Query> queries;
  for (const Clause& clause : action.clauses) {
    Binding parameters;
    if (!unify(clause.parameters, step.arguments, parameters)) continue;
    const std::string part = failing_part(clause.precondition, beliefs, parameters);
    add_item(needs, fmt::format("`{}` (line {})", part, clause.span.line()), " or ");
    queries.push_back(instantiate(clause.precondition, parameters));
  }
  if (needs.empty()) return {fmt::format("no belief update matches `{}`", step.text)};
  return {fmt::format("`{}` needs {}", step.text, needs), std::move(queries)};
}

std::vector<Obstacle::Line> why_unrevised(const Specification& specification, const Agent& agent, const Plan& plan,
                                          const Beliefs& beliefs) {
  std::vector<Obstacle::Line> reasons;
  for (const RevisionRule& rule : agent.revision_rules) {
    if (!match_head(specification, {rule.head[0]}, plan)) continue;
    const std::string name = fmt::format("PR-rule {} (line {})", rule.name, rule.span.line());
    const std::optional<Binding> head = match_head(specification, rule.head, plan);
    if (!head) {
      reasons.push_back({name + " starts alike, but its head goes on differently"});
    } else if (!rule.head_tail && plan.size() > rule.head.size()) {
      reasons.push_back(
          {name + " matches only the start of the plan, and a head must match all of it unless it ends with `; ...`"});
    } else if (answers(rule.guard, beliefs, *head).empty()) {
      reasons.push_back({fmt::format("{} needs `{}`", name, failing_part(rule.guard, beliefs, *head)),
                         {instantiate(rule.guard, *head)}});
    } else {
      return {{name + " applies"}};
    }
  }
  if (reasons.empty()) reasons.push_back({fmt::format("no PR-rule's head starts with `{}`", plan[0]->text)});
  return reasons;
}

std::vector<Obstacle::Line> why_idle(const Specification& specification, const Agent& agent, const Mind& mind,
                                     const Beliefs& beliefs) {
  std::vector<Obstacle::Line> reasons;
  for (const PlanningRule& rule : agent.planning_rules) {
    std::set<Binding> heads = wanted_heads(mind, rule, beliefs);
    std::erase_if(
        heads, [&](const Binding& head) { return mind.plans.contains(thread_of(specification, agent, rule, head)); });
    if (heads.empty()) continue;
    reasons.push_back({fmt::format("PG-rule {} (line {}) needs `{}`", rule.name, rule.span.line(),
                                   failing_part(rule.guard, beliefs, *heads.begin())),
                       {instantiate(rule.guard, *heads.begin())}});
  }
  if (reasons.empty() && mind.plans.empty() && !mind.goals.empty())
    reasons.push_back({"no PG-rule is for " + to_string(specification, *mind.goals.begin())});
  return reasons;
}

}  // namespace

std::string belief_text(const Specification& specification, const Atom& atom) {
  return prefix(specification, specification.predicates[atom.predicate].agent, ".") + to_string(specification, atom);
}

std::vector<std::string> describe(const Specification& specification, const Configuration& configuration) {
  std::vector<std::string> lines;
  const auto add_beliefs = [&](std::optional<std::size_t> agent, const std::string& title) {
    std::string list;
    for (const Atom& atom : configuration.beliefs) {
      if (specification.predicates[atom.predicate].agent == agent) add_item(list, to_string(specification, atom));
    }
    if (!list.empty() || !specification.agents[0].name) lines.push_back(title + (list.empty() ? "none" : list));
  };
  add_beliefs(std::nullopt, specification.agents[0].name ? "shared beliefs: " : "beliefs: ");
  for (std::size_t agent = 0; agent < configuration.minds.size(); ++agent) {
    const Mind& mind = configuration.minds[agent];
    const std::string owner = prefix(specification, agent, "'s ");
    if (!owner.empty()) add_beliefs(agent, owner + "beliefs: ");
    std::string goals;
    for (const Aim& goal : mind.goals) add_item(goals, to_string(specification, goal));
    if (!goals.empty() || owner.empty()) lines.push_back(owner + "goals: " + (goals.empty() ? "none" : goals));
    for (const auto& entry : mind.plans)
      lines.push_back(owner + "plan: " + intention_text(specification, entry.second));
  }
  if (configuration.x) lines.emplace_back("x is set");
  if (specification.turns) lines.push_back("turn: " + prefix(specification, configuration.turn, ""));
  if (lines.empty()) lines.emplace_back("no beliefs, goals or plans");
  return lines;
}

std::vector<Story::Part> parts_of(const Specification& specification, const Configuration& configuration) {
  // Those of no agent come first.
  std::vector<std::vector<std::string>> stored(configuration.minds.size() + 1);
  std::vector<std::vector<std::string>> derived = stored;
  const auto owner_of = [&](const Predicate& predicate) {
    return predicate.agent && specification.agents[0].name ? *predicate.agent + 1 : 0;
  };
  std::set<std::size_t> believers;
  std::set<std::size_t> reasoners;
  for (const Predicate& predicate : specification.predicates)
    (predicate.rules.empty() ? believers : reasoners).insert(owner_of(predicate));
  const Beliefs all = reasoners.empty() ? Beliefs() : closure(specification, configuration.beliefs);
  for (const Atom& atom : reasoners.empty() ? configuration.beliefs : all) {
    auto& lists = reasoners.empty() || configuration.beliefs.contains(atom) ? stored : derived;
    lists[owner_of(specification.predicates[atom.predicate])].push_back(to_string(specification, atom));
  }
  std::vector<Story::Part> parts;
  const auto add_beliefs = [&](std::size_t index, const std::string& owner, std::string name) {
    if (believers.contains(index) || reasoners.contains(index))
      parts.push_back({owner, std::move(name), std::move(stored[index])});
    if (reasoners.contains(index)) parts.push_back({owner, "derived beliefs", std::move(derived[index])});
  };
  add_beliefs(0, "", specification.agents[0].name ? "shared beliefs" : "beliefs");
  for (std::size_t agent = 0; agent < configuration.minds.size(); ++agent) {
    const Mind& mind = configuration.minds[agent];
    const std::string owner = prefix(specification, agent, "");
    add_beliefs(agent + 1, owner, "beliefs");
    const Agent& program = specification.agents[agent];
    if (specification.flagged || !program.goals.empty() || !program.adoptable.empty())
      parts.push_back(
          {owner, "goals", mapped(mind.goals, [&](const Aim& goal) { return to_string(specification, goal); })});
    Story::Part& plans = parts.emplace_back(Story::Part{owner, program.interleaved ? "plans" : "plan"});
    for (const auto& [key, intention] : mind.plans) {
      if (program.interleaved) {
        plans.facts.push_back(intention_text(specification, intention));
        continue;
      }
      plans.facts = mapped(intention.plan, &Step::text);
      if (!intention.goal.empty()) plans.facts.back() += "  (for " + to_string(specification, intention.goal) + ')';
    }
  }
  if (specification.flagged) parts.push_back({"", "flags", std::vector<std::string>(configuration.x ? 1 : 0, "x")});
  if (specification.turns) parts.push_back({"", "turn", {prefix(specification, configuration.turn, "")}});
  return parts;
}

Story::Step narrate(const Specification& specification, const Configuration& from, const Transition& transition,
                    const std::string& position) {
  const Configuration& to = transition.target;
  Story::Step step{transition.title};
  step.line = transition.span.line();
  add_place(step.spans, transition.span);
  step.actor = transition.agent ? prefix(specification, transition.agent, "") : "environment";
  if (transition.agent) {
    // An action is defined in one place, and called in another.
    const auto& plans = from.minds[*transition.agent].plans;
    if (const auto own = plans.find(transition.thread); own != plans.end())
      add_place(step.spans, own->second.plan[0]->span);
  }
  const std::vector<Expr>& said = transition.arguments;
  const auto send_to = [&](const Expr& receiver) {
    const auto text_of = [](const Expr& term) { return to_string(term); };
    step.messages.push_back({step.actor, text_of(receiver), agents::joined(std::span(said).subspan(1), ", ", text_of)});
  };
  if (is_sending(transition.name, said.size())) send_to(said[0]);
  for (const std::size_t receiver : transition.receivers) send_to(*specification.agents[receiver].name);
  const auto list_lost = [&](const auto& before, const auto& after, const auto& text) {
    std::vector<typename std::remove_cvref_t<decltype(before)>::value_type> lost;
    std::ranges::set_difference(before, after, std::back_inserter(lost));
    std::ranges::transform(lost, std::back_inserter(step.changes), text);
  };
  list_lost(from.beliefs, to.beliefs, [&](const Atom& atom) { return '-' + belief_text(specification, atom); });
  list_lost(to.beliefs, from.beliefs, [&](const Atom& atom) { return '+' + belief_text(specification, atom); });
  for (std::size_t agent = 0; agent < to.minds.size(); ++agent) {
    const auto text = [&](const Aim& goal) {
      return fmt::format("G({}{})", prefix(specification, agent, ", "), to_string(specification, goal));
    };
    list_lost(from.minds[agent].goals, to.minds[agent].goals, [&](const Aim& goal) { return '-' + text(goal); });
    list_lost(to.minds[agent].goals, from.minds[agent].goals, [&](const Aim& goal) { return '+' + text(goal); });
  }
  if (transition.agent) {
    const auto& plans = to.minds[*transition.agent].plans;
    const auto own = plans.find(transition.thread);
    if (own != plans.end()) {
      const Step& next = *own->second.plan[0];
      step.rest = to_string(own->second.plan);
      step.next = fmt::format("{} (at {})", step_head(next),
                              position.empty() ? step_name(specification.agents[*transition.agent], next) : position);
    }
  }
  return step;
}

std::vector<std::string> flaw_lines(const Diagnostic& flaw) {
  return {fmt::format("line {}: {}", flaw.span.line(), flaw.message), "  " + flaw.hint};
}

std::vector<Obstacle> obstacles(const Specification& specification, const Configuration& configuration, bool idle) {
  std::vector<Obstacle> found;
  const Beliefs beliefs = closure(specification, configuration.beliefs);
  const auto add = [&](Obstacle obstacle, Obstacle::Line headline, const std::vector<Obstacle::Line>& reasons) {
    std::vector<Obstacle::Line>& lines = found.emplace_back(std::move(obstacle)).lines;
    lines.push_back(std::move(headline));
    for (std::size_t i = 0; i < std::min(reasons.size(), max_reasons); ++i)
      lines.push_back({"  " + reasons[i].text, reasons[i].needs});
    if (reasons.size() > max_reasons)
      lines.push_back({fmt::format("  and {} more rules", reasons.size() - max_reasons)});
  };
  for (std::size_t index = 0; index < configuration.minds.size(); ++index) {
    const Agent& agent = specification.agents[index];
    const Mind& mind = configuration.minds[index];
    const std::string who = agent.name ? to_string(*agent.name) : "the agent";
    for (const auto& [thread, intention] : mind.plans) {
      if (specification.flagged ? !configuration.x : executable(specification, *intention.plan[0], beliefs)) continue;
      const Step& first = *intention.plan[0];
      const bool marked = specification.flagged && executable(specification, first, beliefs);
      Obstacle::Line headline = marked ? Obstacle::Line{"`x` marks it so"} : why_blocked(specification, first, beliefs);
      headline.text.insert(0, who + "'s plan is blocked: ");
      add({index, &intention, thread}, std::move(headline),
          why_unrevised(specification, agent, intention.plan, beliefs));
    }
    if (!idle) continue;
    const std::vector<Obstacle::Line> reasons = why_idle(specification, agent, mind, beliefs);
    if (mind.plans.empty()) {
      add({index},
          {fmt::format("{} has no plan{}", who, mind.goals.empty() ? " and no goal left" : ", and can start none")},
          reasons);
    } else if (!reasons.empty()) {
      add({index}, {who + " can start no other plan"}, reasons);
    }
  }
  return found;
}

}  // namespace warrant::agents::interpreter
