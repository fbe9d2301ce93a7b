#include "report/lean/program_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "report/lean/notation.hpp"

namespace warrant::report::lean {
namespace {

using agents::paper::Signature;

std::string comma_list(const auto& items, const auto& text_of) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + text_of(item);
  return text;
}

std::set<std::string, std::less<>> label_names(const Signature& program) {
  std::set<std::string, std::less<>> names;
  for (const auto& action : program.actions) names.insert(action.name);
  for (const auto& rule : program.planning_rules) names.insert(rule.name);
  for (const auto& rule : program.revision_rules) names.insert(rule.name);
  return names;
}

void mention(const agents::paper::Query& query, std::set<std::size_t>& atoms) {
  if (query.kind == agents::paper::Query::Kind::literal) atoms.insert(query.literal.atom);
  for (const auto& operand : query.operands) mention(operand, atoms);
}

// The initial beliefs, and `-p` for each atom that nothing else in the text would name.
std::vector<agents::paper::Literal> belief_base(const Signature& program) {
  std::set<std::size_t> atoms(program.initial_beliefs.begin(), program.initial_beliefs.end());
  const auto mention_all = [&](const std::vector<agents::paper::Literal>& literals) {
    for (const auto& literal : literals) atoms.insert(literal.atom);
  };
  mention_all(program.initial_goals);
  for (const auto& action : program.actions) {
    for (const auto& clause : action.clauses) {
      mention_all(clause.precondition);
      std::ranges::for_each(clause.outcomes, mention_all);
    }
  }
  for (const auto& rule : program.planning_rules) mention(rule.guard, atoms);
  for (const auto& rule : program.revision_rules) mention(rule.guard, atoms);
  for (const auto& plan : program.plans) {
    if (plan.first) mention(plan.first->condition, atoms);
  }
  std::vector<agents::paper::Literal> base;
  base.reserve(program.atoms.size());
  for (const std::size_t atom : program.initial_beliefs) base.push_back({atom, true});
  for (std::size_t atom = 0; atom < program.atoms.size(); ++atom) {
    if (!atoms.contains(atom)) base.push_back({atom, false});
  }
  return base;
}

}  // namespace

std::optional<std::string> program_text(const Signature& program) {
  if (!std::ranges::all_of(program.atoms, is_plain_name) || !std::ranges::all_of(label_names(program), is_plain_name)) {
    return std::nullopt;
  }
  const auto literal = [&](agents::paper::Literal l) { return (l.positive ? "" : "-") + program.atoms[l.atom]; };
  const auto set = [&](const std::vector<agents::paper::Literal>& ls) { return '{' + comma_list(ls, literal) + '}'; };
  std::string text = "\n  BeliefUpdates:\n";
  for (const auto& action : program.actions) {
    for (const auto& [precondition, outcomes] : action.clauses) {
      text += fmt::format("    {} {} {{{}}}\n", set(precondition), action.name, comma_list(outcomes, set));
    }
  }
  text += fmt::format("  BeliefBase: {}\n  GoalBase: {}\n  PG-rules:\n", comma_list(belief_base(program), literal),
                      comma_list(program.initial_goals, literal));
  for (const auto& rule : program.planning_rules) {
    text += fmt::format("    {}: {}<- {} | {},\n", rule.name, rule.goal ? literal(*rule.goal) + ' ' : "",
                        rule.guard.text, program.plans[rule.body].text);
  }
  text += "  PR-rules:\n";
  for (const auto& rule : program.revision_rules) {
    text += fmt::format("    {}: {} <- {} | {},\n", rule.name, program.plans[rule.head].text, rule.guard.text,
                        program.plans[rule.body].text);
  }
  return text;
}

std::optional<std::string> property_text(const Signature& program, const Goal& goal) {
  const auto labels = label_names(program);
  // A belief and two goals for each atom, and then `x`, `plan` and `goal`.
  bool expressible = goal.system->fairness.empty() && goal.system->variables().size() == 3 * program.atoms.size() + 3 &&
                     !labels.contains("run") && !labels.contains(step_label);
  std::string text = formula_text(goal.formula, [&](const Term* term, bool) -> std::optional<std::string> {
    const std::string& name = term->name;
    if (term->kind == Term::Kind::abbreviation && name != "run") return std::nullopt;
    if (term->kind == Term::Kind::atom) {
      expressible &=
          name == "x" || name == "init" || name.starts_with("B(") || name.starts_with("G(") || name.starts_with("P(");
    } else if (term->kind == Term::Kind::action) {
      expressible &= name == step_label || name.starts_with("t(") || labels.contains(name);
    }
    return name;
  });
  return expressible ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace warrant::report::lean
