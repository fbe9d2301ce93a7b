#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/program/checks.hpp"

namespace warrant::agents {
namespace {

Diagnostic misspelt_action(const Specification& specification, std::size_t index,
                           const std::set<std::size_t>& revised) {
  const Action& action = specification.actions[index];
  std::vector<std::string> known;
  std::string hint;
  for (std::size_t i = 0; i < specification.actions.size(); ++i) {
    const Action& other = specification.actions[i];
    if (other.agent != action.agent || (other.clauses.empty() && !revised.contains(i))) continue;
    known.push_back(other.name);
    if (other.name == action.name)
      hint = fmt::format("on line {} it has {} arguments", other.span.line(), other.domains.size());
  }
  return {action.span, fmt::format("`{}` is no belief update, and starts no PR-rule's head", action.name),
          hint.empty() ? suggestion(action.name, known) : hint};
}

}  // namespace

// Actions, events, rules and agents are all labels of steps, so no two kinds may share a name.
void check_names(const Specification& specification, const source::File& file, const Report& report) {
  std::map<std::string, std::string> kinds;
  const auto claim = [&](const std::string& name, const std::string& kind, const Span& span) {
    const std::string& earlier = kinds.try_emplace(name, kind).first->second;
    if (earlier != kind)
      report({span, fmt::format("`{}` names both {} and {}", name, earlier, kind), "give one of them another name"});
  };
  for (const source::Agent& agent : file.agents) {
    for (const source::Phrase& name : agent.names) claim(name.text, "an agent", name.span);
  }
  std::set<std::size_t> revised;
  for (const Action& action : specification.actions)
    claim(action.name, action.agent ? "an action" : "an event", action.span);
  for (const Agent& agent : specification.agents) {
    std::map<std::string, Span> rules;
    const auto claim_rule = [&](const Rule& rule) {
      claim(rule.name, "a rule", rule.span);
      const auto [earlier, fresh] = rules.try_emplace(rule.name, rule.span);
      if (!fresh)
        report({rule.span, fmt::format("the rule on line {} is also named `{}`", earlier->second.line(), rule.name),
                "a rule with no name is r1, r2, ... or p1, p2, ..., by its position"});
    };
    std::ranges::for_each(agent.planning_rules, claim_rule);
    for (const RevisionRule& rule : agent.revision_rules) {
      claim_rule(rule);
      if (rule.head[0]->kind == Step::Kind::call) revised.insert(rule.head[0]->action);
    }
  }
  for (std::size_t index = 0; index < specification.actions.size(); ++index) {
    if (specification.actions[index].clauses.empty() && !revised.contains(index))
      report(misspelt_action(specification, index, revised));
  }
}

}  // namespace warrant::agents
