#include "interpreters/agents/positions.hpp"

#include <fmt/core.h>

#include <sstream>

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

Plan followed_by(Plan plan, const Plan& old, std::size_t skipped) {
  plan.insert(plan.end(), old.begin() + static_cast<std::ptrdiff_t>(std::min(skipped, old.size())), old.end());
  return plan;
}

// Equal plans share a position, whose steps may come from any of them, even from the head of a rule. So this follows
// the written plans through the graph, and gives each position the first step that leads there.
std::vector<StepPtr> written_steps(const Agent& agent, const PlanGraph& graph) {
  std::vector<StepPtr> found(graph.positions.size());
  std::deque<std::pair<std::size_t, Plan>> pending;
  if (graph.start < graph.positions.size()) pending.emplace_back(graph.start, graph.positions[graph.start].steps);
  for (const PlanGraph::Firing& firing : graph.firings) pending.emplace_back(firing.target.position, firing.rule->body);
  while (!pending.empty()) {
    const auto [index, plan] = std::move(pending.front());
    pending.pop_front();
    if (index == PlanGraph::empty || index == PlanGraph::too_long || plan.empty() || found[index]) continue;
    found[index] = plan.front();
    const PlanGraph::Position& position = graph.positions[index];
    const Step& step = *plan.front();
    pending.emplace_front(position.otherwise.position, followed_by(step.otherwise, plan, 1));
    pending.emplace_front(position.next.position, followed_by(step.body, plan, step.kind == Step::Kind::loop ? 0 : 1));
    for (const PlanGraph::Firing& firing : position.revisions) {
      const auto& rule =
          *std::ranges::find_if(agent.revision_rules, [&](const Rule& one) { return &one == firing.rule; });
      pending.emplace_back(firing.target.position,
                           followed_by(rule.body, plan, rule.keeps_tail ? rule.head.size() : SIZE_MAX));
    }
  }
  for (std::size_t index = 1; index < found.size(); ++index) {
    if (!found[index]) found[index] = graph.positions[index].steps.front();
  }
  return found;
}

StepNames step_names(const Agent& agent) {
  StepNames steps;
  for (std::size_t index = 0; index < agent.plans.size(); ++index)
    name_steps(agent.plans.size() == 1 ? "plan" : fmt::format("plan{}", index + 1), agent.plans[index], 0, steps);
  for (const PlanningRule& rule : agent.planning_rules) name_steps(rule.name, rule.body, 0, steps);
  for (const RevisionRule& rule : agent.revision_rules) name_steps(rule.name, rule.body, 0, steps);
  return steps;
}

std::string name_among(const StepNames& steps, const Step& step) {
  const auto known = steps.find({step.span.source.get(), step.span.begin});
  return known == steps.end() ? fmt::format("line {}", step.span.line()) : known->second;
}

bool has_branches(const Step& step) {
  return step.kind == Step::Kind::conditional || step.kind == Step::Kind::loop;
}

std::string written_head(const Step& step) {
  constexpr std::size_t longest = 60;
  std::istringstream words{std::string(step.span.text())};
  std::string text;
  for (std::string word; words >> word;) {
    if (has_branches(step) && (word == "then" || word == "do")) break;
    if (text.size() > longest || word.starts_with("//")) return text + " ...";
    text += (text.empty() ? "" : " ") + word;
  }
  return text;
}

}  // namespace

std::vector<std::string> position_names(const Agent& agent, const PlanGraph& graph) {
  const StepNames steps = step_names(agent);
  std::map<std::string, std::size_t> uses;
  return mapped(written_steps(agent, graph), [&](const StepPtr& step) {
    const std::string name = step ? name_among(steps, *step) : "no plan";
    const std::size_t use = ++uses[name];
    return use == 1 ? name : fmt::format("{}/{}", name, use);
  });
}

std::string step_name(const Agent& agent, const Step& step) {
  return name_among(step_names(agent), step);
}

std::vector<std::string> position_steps(const Agent& agent, const PlanGraph& graph) {
  return mapped(written_steps(agent, graph), [](const StepPtr& step) { return step ? written_head(*step) : ""; });
}

std::string step_head(const Step& step) {
  if (!has_branches(step)) return step.text;
  return (step.kind == Step::Kind::loop ? "while " : "if ") + to_string(step.condition);
}

}  // namespace warrant::agents
