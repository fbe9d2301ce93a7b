// Side questions that catch a true verdict on the wrong statement. Each is a goal in the syntax of properties.
#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/agent_model.hpp"

namespace warrant::agents {
namespace {

bool is_word(const Expression& expression, std::string_view word) {
  return expression.kind == Expression::Kind::atom && expression.name == word;
}

bool is_over_runs(const Expression& formula) {
  if (formula.kind != Expression::Kind::box && formula.kind != Expression::Kind::diamond_and_box) return false;
  return formula.operands[0].kind == Expression::Kind::action && formula.operands[0].span.text() == "run";
}

std::string quoted_briefly(const Expression& formula) {
  const std::string_view text = formula.span.text();
  return text.size() > 60 || text.find('\n') != std::string_view::npos ? fmt::format("on line {}", formula.span.line())
                                                                       : fmt::format("`{}`", text);
}

}  // namespace

std::vector<Probe> AgentModel::probes(const Goal& goal, Verdict verdict) const {
  const auto found = properties_.find(goal.ref.name);
  if (found == properties_.end() || !goal.span.source || norms_of(found->second->formula) != nullptr) return {};
  const Expression& formula = found->second->formula;
  std::vector<Probe> probes;
  const auto ask = [&](const std::string& what, std::string query, Verdict when, std::string note) {
    probes.push_back({{goal.ref.name + '.' + what, std::move(query)}, when, std::move(note)});
  };
  if (verdict == Verdict::refuted && !starts_from_init(formula)) {
    ask("reachable", fmt::format("init -> always ({})", formula.span.text()), Verdict::proved,
        "it fails only in states that are unreachable from `init`; to leave those out, start the goal with `init ->`");
  }
  if (verdict != Verdict::proved) return probes;
  // The goal is `before` + claim + `after`.
  std::string before = starts_from_init(formula) ? "init -> " : "";
  std::string after;
  const Expression* claim = &formula;
  while (claim->kind == Expression::Kind::implication || is_word(*claim, "always")) {
    const Expression& first = claim->operands[0];
    if (claim->kind == Expression::Kind::implication && !is_word(first, "init")) {
      ask("antecedent", fmt::format("{}~({}){}", before, first.span.text(), after), Verdict::proved,
          fmt::format("it holds vacuously: no state{} satisfies the antecedent {}",
                      before.empty() ? "" : " that it speaks of", quoted_briefly(first)));
    }
    before += is_word(*claim, "always") ? "always (" : fmt::format("({}) -> (", first.span.text());
    after += ')';
    claim = &claim->operands.back();
  }
  if (is_over_runs(*claim)) {
    ask("always", fmt::format("{}always ({}){}", before, claim->operands[1].span.text(), after), Verdict::refuted,
        "`[run]` sees only the ends of plans; with `always`, which sees every step, this goal is refuted");
  }
  return probes;
}

std::vector<Probe> AgentModel::file_probes() const {
  std::vector<Probe> probes{
      {{"never_stuck", "init -> always (halted -> ~blocked)"},
       Verdict::refuted,
       "the program can halt with a blocked plan; the goal `init -> always (halted -> ~blocked)` shows how"}};
  // A rule of a family is one rule of the source.
  std::map<std::pair<std::size_t, std::string>, std::pair<const Rule*, std::string>> rules;
  for (std::size_t agent = 0; agent < specification().agents.size(); ++agent) {
    const auto add = [&](const Rule& rule) {
      auto& [first, labels] = rules[{rule.span.begin, rule.span.source->path()}];
      first = &rule;
      labels += (labels.empty() ? "" : " + ") + prefix(specification(), agent, ".") + rule.name;
    };
    std::ranges::for_each(specification().agents[agent].planning_rules, add);
    std::ranges::for_each(specification().agents[agent].revision_rules, add);
  }
  for (const auto& [place, entry] : rules) {
    const auto& [rule, labels] = entry;
    if (labels == "run" || labels == step_label) continue;
    probes.push_back({{rule->name + ".fires", fmt::format("init -> always [{}]false", labels)},
                      Verdict::proved,
                      fmt::format("the rule {} (line {}) never fires", rule->name, rule->span.line())});
  }
  return probes;
}

}  // namespace warrant::agents
