#include "interpreters/agents/positions.hpp"

namespace warrant::agents {
namespace {

// A step keeps its place in the source when its variables get values.
using StepNames = std::map<std::pair<const Source*, std::size_t>, std::string>;

// Returns the number of the last step.
std::size_t name_steps(const std::string& rule, const Plan& plan, std::size_t number, StepNames& names) {
  for (const StepPtr& step : plan) {
    names.try_emplace({step->span.source.get(), step->span.begin}, fmt::format("{}.{}", rule, ++number));
    number = name_steps(rule, step->body, number, names);
    number = name_steps(rule, step->otherwise, number, names);
  }
  return number;
}

}  // namespace

std::vector<std::string> position_names(const Agent& agent, const PlanGraph& graph) {
  StepNames steps;
  for (std::size_t index = 0; index < agent.plans.size(); ++index)
    name_steps(agent.plans.size() == 1 ? "plan" : fmt::format("plan{}", index + 1), agent.plans[index], 0, steps);
  for (const PlanningRule& rule : agent.planning_rules) name_steps(rule.name, rule.body, 0, steps);
  for (const RevisionRule& rule : agent.revision_rules) {
    name_steps(rule.name, rule.body, 0, steps);
    name_steps(rule.name + ".head", rule.head, 0, steps);
  }
  std::map<std::string, std::size_t> uses;
  return mapped(graph.positions, [&](const PlanGraph::Position& position) -> std::string {
    if (position.steps.empty()) return "no plan";
    const Span& span = position.steps.front()->span;
    const auto known = steps.find({span.source.get(), span.begin});
    const std::string name = known == steps.end() ? fmt::format("line {}", span.line()) : known->second;
    const std::size_t use = ++uses[name];
    return use == 1 ? name : fmt::format("{}/{}", name, use);
  });
}

}  // namespace warrant::agents
