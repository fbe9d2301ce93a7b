// Side questions that catch a true verdict on the wrong statement. Each is built as a formula, which
// prints in the syntax of properties.
#include <fmt/core.h>

#include <algorithm>

#include "interpreters/agents/idleness.hpp"
#include "interpreters/agents/interpreted.hpp"
#include "interpreters/agents/linear_reading.hpp"
#include "interpreters/vacuity.hpp"

namespace warrant::agents {
namespace {

bool is_word(const Expression& expression, std::string_view word) {
  return expression.kind == Expression::Kind::atom && expression.name == word;
}

// The store of a question's parts. An atom stands for what its name says in a property.
class Asking : public Formulas {
 public:
  Formula quoted(const Expression& formula) { return atom(fmt::format("({})", formula.span.text())); }
  // The question whether `init -> f`.
  GoalRef initially(std::string name, Formula f) {
    return {std::move(name), to_string(Question{to_string(implication(atom("init"), f))})};
  }
};

// Whether each `G` of a goal is ever true.
void examine_goals(const std::string& goal, const Expression& formula, std::map<std::string, Probe>& probes) {
  if (is_word(formula, "forall") || is_word(formula, "exists")) return;
  if (is_word(formula, "G")) {
    Asking ask;
    const GoalRef question = ask.initially(goal + ".note", ask.always(ask.negation(ask.quoted(formula))));
    probes[question.query] = {question, Verdict::proved,
                              fmt::format("{} is false in every reachable state", syntax::mention(formula.span))};
  }
  for (const Expression& operand : formula.operands) examine_goals(goal, operand, probes);
}

// In the paper's model, an action that is blocked or passed over is a transition too, so `<pay>true` needs no payment.
void examine_actions(const std::string& goal, const Expression& formula, const Specification& specification,
                     std::map<std::string, Probe>& probes) {
  for (const Expression& operand : formula.operands) examine_actions(goal, operand, specification, probes);
  if (formula.kind != Expression::Kind::action || !formula.name.empty()) return;
  const std::string& name = std::any_cast<const source::Leaf&>(formula.detail).phrases[0].text;
  const auto is_update = [&](const Action& action) { return action.name == name && !action.clauses.empty(); };
  if (std::ranges::none_of(specification.actions, is_update)) return;
  Asking ask;
  const Formula only_fails = ask.disjunction({ask.atom("x"), ask.box(ask.action(name), ask.atom("blocked"))});
  const Formula is_met = ask.possibly(ask.diamond(ask.action(name), ask.truth()));
  const GoalRef question = ask.initially(goal + ".note", ask.conjunction({ask.always(only_fails), is_met}));
  probes[question.query] = {
      question, Verdict::proved,
      fmt::format("`{0}` is never executed; `<{0}>` and `[{0}]` see it only where it is blocked, or is "
                  "passed over since `x` holds (C8)",
                  name)};
}

std::vector<Probe> examine_proof(const std::string& goal, const Expression& formula,
                                 const Specification& specification) {
  std::vector<Probe> probes;
  const bool linear = source::is_linear(formula);
  syntax::visit_occurrences(
      linear ? formula.operands[0] : formula, {"always", "[]", "forall"}, [&](const syntax::Occurrence& occurrence) {
        const Expression& part = *occurrence.formula;
        if (&part == &formula && part.kind == Expression::Kind::implication && is_word(part.operands[0], "init"))
          return;
        if (std::optional<Probe> probe = syntax::vacuity_probe(goal, occurrence)) probes.push_back(std::move(*probe));
        const bool box = part.kind == Expression::Kind::box || part.kind == Expression::diamond_and_box;
        if (box && occurrence.claimed && part.operands[0].span.text() == "run") {
          Asking ask;
          probes.push_back({{goal + ".note", occurrence.with(to_string(ask.always(ask.quoted(part.operands[1]))))},
                            Verdict::refuted,
                            "`[run]` sees only the ends of plans; with `always`, which sees every step, this goal is "
                            "refuted"});
        }
      });
  for (Probe& probe : probes) probe.question.query.insert(0, linear ? "ltl " : "");
  std::map<std::string, Probe> about_goals;
  if (needs_of(formula).from_init) examine_goals(goal, formula, about_goals);
  if (needs_of(formula).from_init && specification.flagged) examine_actions(goal, formula, specification, about_goals);
  for (auto& entry : about_goals) probes.push_back(std::move(entry.second));
  return probes;
}

}  // namespace

std::vector<Probe> InterpretedProgram::probes(const Goal& goal, Verdict verdict) const {
  if (!properties_.contains(goal.ref.name) || !goal.span.source) return {};
  const Expression& formula = properties_.at(goal.ref.name)->formula;
  std::vector<Probe> probes;
  if (auto probe = linear_probe(goal.ref.name, formula, verdict, !vocabulary().file->assumptions.empty()))
    probes.push_back(std::move(*probe));
  if (verdict == Verdict::proved) {
    std::ranges::move(examine_proof(goal.ref.name, formula, specification()), std::back_inserter(probes));
    if (std::optional<Probe> probe = idleness_probe(goal.ref.name, formula, encoding_of(goal)))
      probes.push_back(std::move(*probe));
    return probes;
  }
  if (needs_of(formula).from_init) return probes;
  Asking ask;
  return {{ask.initially(goal.ref.name + ".reachable", ask.always(ask.quoted(formula))), Verdict::proved,
           "it fails only in states that are unreachable from `init`; to leave those out, start the goal with `init "
           "->`"}};
}

std::vector<Probe> InterpretedProgram::file_probes() const {
  Asking ask;
  const GoalRef stuck =
      ask.initially("never_stuck", ask.always(ask.implication(ask.halted(), ask.negation(ask.atom("blocked")))));
  std::vector<Probe> probes{
      {stuck, Verdict::refuted,
       fmt::format("the program can halt with a blocked plan; the goal `{}` shows how", stuck.query)}};
  // A rule of a family is one rule of the source.
  std::map<std::pair<std::size_t, std::string>, std::pair<const Rule*, std::vector<Program>>> rules;
  for (std::size_t agent = 0; agent < specification().agents.size(); ++agent) {
    const auto add = [&](const Rule& rule) {
      auto& [first, labels] = rules[{rule.span.begin, rule.span.source->path()}];
      first = &rule;
      labels.push_back(ask.action(prefix(specification(), agent, ".") + rule.name));
    };
    std::ranges::for_each(specification().agents[agent].planning_rules, add);
    std::ranges::for_each(specification().agents[agent].revision_rules, add);
  }
  for (const auto& [place, entry] : rules) {
    const auto& [rule, labels] = entry;
    if (labels[0]->name == "run" || labels[0]->name == step_label) continue;
    probes.push_back({ask.initially(rule->name + ".fires", ask.always(ask.box(ask.choice(labels), ask.falsity()))),
                      Verdict::proved,
                      fmt::format("the rule {} (line {}) never fires", rule->name, rule->span.line())});
  }
  return probes;
}

}  // namespace warrant::agents
