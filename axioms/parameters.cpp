#include "axioms/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/derivations/normal_form.hpp"

namespace warrant::axioms {
namespace {

namespace paper = agents::paper;

std::string test_label(const std::string& query) {
  return "t(" + query + ')';
}

}  // namespace

const std::string& Parameters::operator[](std::string_view letter) const {
  return std::ranges::find(letters, letter, &std::pair<std::string, std::string>::first)->second;
}

Parameters Parameters::with(const Parameters& other) const {
  Parameters both = *this;
  both.letters.insert(both.letters.end(), other.letters.begin(), other.letters.end());
  both.terms.insert(other.terms.begin(), other.terms.end());
  return both;
}

std::string Material::text(const paper::Literal& literal) const {
  return (literal.positive ? "" : "-") + signature_->atoms[literal.atom];
}

std::string Material::goal_text(const PlanGoal& goal) const {
  return goal ? text(*goal) : "true";
}

Formula Material::belief(const paper::Literal& literal) {
  const Formula atom = store.atom("B(" + signature_->atoms[literal.atom] + ')');
  return literal.positive ? atom : store.negation(atom);
}

Formula Material::goal(const paper::Literal& literal) {
  return store.atom("G(" + text(literal) + ')');
}

Formula Material::plan(const PlanGoal& goal, std::size_t index) {
  return store.atom(index == 0 ? "P(skip)" : fmt::format("P({}: {})", goal_text(goal), signature_->plans[index].text));
}

// The paper's f_b, of a set of literals and of a query.
Formula Material::beliefs(const std::vector<paper::Literal>& literals) {
  std::vector<Formula> parts;
  parts.reserve(literals.size());
  for (const paper::Literal& literal : literals) parts.push_back(belief(literal));
  return store.conjunction(parts);
}

Formula Material::beliefs(const paper::Query& query) {
  if (query.kind == paper::Query::Kind::literal) return belief(query.literal);
  std::vector<Formula> parts;
  parts.reserve(query.operands.size());
  for (const paper::Query& operand : query.operands) parts.push_back(beliefs(operand));
  const bool all = query.kind == paper::Query::Kind::conjunction;
  return derivations::flat(store, all ? Term::Kind::conjunction : Term::Kind::disjunction, parts);
}

std::vector<Material::Situation> Material::situations(Step::Kind kind) const {
  std::vector<Situation> result;
  for (std::size_t index = 1; index < signature_->plans.size(); ++index) {
    const paper::Plan& plan = signature_->plans[index];
    if (plan.first->kind != kind) continue;
    for (const PlanGoal& goal : signature_->plan_goals) result.push_back({goal, index, &plan});
  }
  return result;
}

Choices Material::atoms() {
  Choices choices;
  for (std::size_t atom = 0; atom < signature_->atoms.size(); ++atom) {
    choices.push_back({{{"p", signature_->atoms[atom]}},
                       {{"B(p)", belief({atom})}, {"G(p)", goal({atom})}, {"G(-p)", goal({atom, false})}},
                       belief({atom})});
  }
  return choices;
}

Choices Material::all_plans() {
  std::vector<Formula> every;
  for (std::size_t index = 1; index < signature_->plans.size(); ++index) {
    for (const PlanGoal& goal : signature_->plan_goals) every.push_back(plan(goal, index));
  }
  return {{{}, {{"P(any goal: any plan)", store.disjunction(every)}}}};
}

Choices Material::every_plan(const std::string& prime) {
  // Without PG-rules there is no goal, but there is still the empty plan.
  const bool aimless = signature_->plan_goals.empty();
  Choices choices;
  for (std::size_t index = 0; index < (aimless ? 1 : signature_->plans.size()); ++index) {
    const paper::Plan& whole = signature_->plans[index];
    for (const PlanGoal& goal : aimless ? std::vector<PlanGoal>(1) : signature_->plan_goals) {
      Parameters choice{{{"κ" + prime, goal_text(goal)}, {"π" + prime, whole.text}},
                        {{fmt::format("P(κ{0}: π{0})", prime), plan(goal, index)}},
                        plan(goal, index)};
      if (whole.first && whole.first->kind == Step::Kind::action) {
        choice.first_steps = {signature_->actions[whole.first->action].name};
      } else if (whole.first) {
        choice.first_steps = {test_label(whole.first->condition.text)};
        if (whole.first->kind != Step::Kind::test)
          choice.first_steps.insert(test_label(whole.first->condition.negated_text));
      }
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

Choices Material::plans() {
  return every_plan("");
}

Choices Material::other_plans() {
  return every_plan("'");
}

Choices Material::actions() {
  Choices choices;
  for (const paper::Action& action : signature_->actions) {
    const Program u = store.action(action.name);
    choices.push_back({{{"u", action.name}}, {{"u", u}}, u});
  }
  return choices;
}

Choices Material::tests() {
  Choices choices;
  std::set<std::string> seen;
  for (const paper::Plan& plan : signature_->plans) {
    if (!plan.first || plan.first->kind == Step::Kind::action) continue;
    for (const std::string& query : {plan.first->condition.text, plan.first->condition.negated_text}) {
      const Program test = store.action(test_label(query));
      if (seen.insert(query).second) choices.push_back({{{"φ", query}}, {{"t(φ)", test}}, test});
    }
  }
  return choices;
}

Choices Material::transitions() {
  Choices choices = actions();
  for (const Parameters& test : tests()) {
    choices.push_back({{{"u", test.anchor->name}}, {{"u", test.anchor}}, test.anchor});
  }
  return choices;
}

// A plan with no goal is never dropped, so its goal counts as never believed.
Parameters Material::acting(const Situation& situation) {
  const std::string& name = signature_->actions[situation.plan->first->action].name;
  const Formula whole = plan(situation.goal, situation.index);
  return {{{"κ", goal_text(situation.goal)}, {"α", name}, {"π", signature_->plans[situation.plan->rest].text}},
          {{"P(κ: α; π)", whole},
           {"P(κ: π)", plan(situation.goal, situation.plan->rest)},
           {"fb(κ)", situation.goal ? belief(*situation.goal) : store.falsity()},
           {"α", store.action(name)}},
          whole};
}

// The paper assumes that an action's preconditions exclude each other. Where a program's do so only in its reachable
// states, `alone` adds to each that the others are false.
Formula Material::precondition(const paper::Action& action, std::size_t i, bool alone) {
  const std::vector<paper::Literal>& own = action.clauses[i].precondition;
  const auto contradicts = [&](const paper::Literal& literal) {
    return std::ranges::count(own, paper::Literal{literal.atom, !literal.positive}) > 0;
  };
  std::vector<Formula> parts{beliefs(own)};
  for (std::size_t k = 0; alone && k < action.clauses.size(); ++k) {
    const std::vector<paper::Literal>& other = action.clauses[k].precondition;
    if (k != i && std::ranges::none_of(other, contradicts)) parts.push_back(store.negation(beliefs(other)));
  }
  return derivations::flat(store, Term::Kind::conjunction, parts);
}

Choices Material::clauses() {
  return every_clause(true);
}

Choices Material::every_clause(bool alone) {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::action)) {
    const paper::Action& action = signature_->actions[situation.plan->first->action];
    for (std::size_t i = 0; i < action.clauses.size(); ++i) {
      Parameters choice = acting(situation);
      choice.letters.emplace_back("i", std::to_string(i + 1));
      choice.terms["fb(prec_i)"] = precondition(action, i, alone);
      choice.outcomes = action.clauses[i].outcomes;
      for (std::size_t j = 0; j < choice.outcomes.size(); ++j) {
        choice.terms[fmt::format("fb(post_{})", j + 1)] = beliefs(choice.outcomes[j]);
      }
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

Choices Material::outcomes() {
  Choices choices;
  for (const Parameters& clause : every_clause(false)) {
    for (std::size_t j = 0; j < clause.outcomes.size(); ++j) {
      Parameters& choice = choices.emplace_back(clause);
      choice.letters.emplace_back("j", std::to_string(j + 1));
      choice.terms["fb(post_j)"] = beliefs(clause.outcomes[j]);
      choice.outcomes = {clause.outcomes[j]};
    }
  }
  return choices;
}

Choices Material::belief_updates() {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::action)) {
    std::vector<Formula> preconditions;
    for (const paper::Action::Clause& clause : signature_->actions[situation.plan->first->action].clauses) {
      preconditions.push_back(beliefs(clause.precondition));
    }
    if (preconditions.empty()) continue;
    choices.emplace_back(acting(situation)).terms["fb(any prec_i)"] = store.disjunction(preconditions);
  }
  return choices;
}

Choices Material::abstract_plans() {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::action)) {
    if (signature_->actions[situation.plan->first->action].clauses.empty()) choices.push_back(acting(situation));
  }
  return choices;
}

// `whole` is how the schema writes the plan.
Parameters Material::testing(const Situation& situation, const std::string& whole) {
  const paper::Query& query = situation.plan->first->condition;
  const Formula held = plan(situation.goal, situation.index);
  return {{{"κ", goal_text(situation.goal)}, {"φ", query.text}, {"π", signature_->plans[situation.plan->rest].text}},
          {{whole, held},
           {"P(κ: π)", plan(situation.goal, situation.plan->rest)},
           {"fb(φ)", beliefs(query)},
           {"t(φ)", store.action(test_label(query.text))},
           {"t(not φ)", store.action(test_label(query.negated_text))}},
          held};
}

Choices Material::test_steps() {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::test)) choices.push_back(testing(situation, "P(κ: φ?; π)"));
  return choices;
}

Choices Material::conditionals() {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::conditional)) {
    Parameters& choice = choices.emplace_back(testing(situation, "P(κ: if φ then π1 else π2; π)"));
    choice.terms["P(κ: π1; π)"] = plan(situation.goal, situation.plan->next);
    choice.terms["P(κ: π2; π)"] = plan(situation.goal, situation.plan->otherwise);
    choice.letters.emplace_back("π1; π", signature_->plans[situation.plan->next].text);
    choice.letters.emplace_back("π2; π", signature_->plans[situation.plan->otherwise].text);
  }
  return choices;
}

Choices Material::loops() {
  Choices choices;
  for (const Situation& situation : situations(Step::Kind::loop)) {
    Parameters& choice = choices.emplace_back(testing(situation, "P(κ: while φ do π1; π)"));
    choice.terms["P(κ: π1; while φ do π1; π)"] = plan(situation.goal, situation.plan->next);
    choice.letters.emplace_back("π1; while φ do π1; π", signature_->plans[situation.plan->next].text);
  }
  return choices;
}

Choices Material::branches() {
  Choices choices;
  const std::vector<Situation> ifs = situations(Step::Kind::conditional);
  const std::vector<Situation> whiles = situations(Step::Kind::loop);
  const auto add = [&](const Situation* conditional, const Situation* loop) {
    Parameters& choice = choices.emplace_back(testing(conditional != nullptr ? *conditional : *loop, ""));
    choice.letters.pop_back();
    for (const auto& [letter, given] : {std::pair("π_if", conditional), std::pair("π_wh", loop)}) {
      choice.terms[fmt::format("P(κ: {})", letter)] =
          given != nullptr ? plan(given->goal, given->index) : store.falsity();
      if (given != nullptr) choice.letters.emplace_back(letter, given->plan->text);
    }
  };
  for (const Situation& conditional : ifs) {
    add(&conditional, nullptr);
    for (const Situation& loop : whiles) {
      const bool same_test = conditional.plan->first->condition.text == loop.plan->first->condition.text;
      if (same_test && conditional.goal == loop.goal) add(&conditional, &loop);
    }
  }
  for (const Situation& loop : whiles) add(nullptr, &loop);
  return choices;
}

Choices Material::planning_rules() {
  Choices choices;
  for (const paper::PlanningRule& rule : signature_->planning_rules) {
    const Program firing = store.action(rule.name);
    choices.push_back({{{"r_i", rule.name}},
                       {{"r_i", firing},
                        {"fg(κ_i)", rule.goal ? goal(*rule.goal) : store.truth()},
                        {"fb(β_i)", beliefs(rule.guard)},
                        {"P(κ_i: π_i)", plan(rule.goal, rule.body)}},
                       firing});
  }
  return choices;
}

Parameters Material::revising(const paper::RevisionRule& rule, const std::string& goal, Formula head) {
  const Program firing = store.action(rule.name);
  return {{{"p_j", rule.name}, {"κ", goal}},
          {{"p_j", firing}, {"fb(β_j)", beliefs(rule.guard)}, {"P(κ: π_j)", head}},
          firing};
}

Choices Material::revision_rules() {
  Choices choices;
  for (const paper::RevisionRule& rule : signature_->revision_rules) {
    for (const PlanGoal& goal : signature_->plan_goals) {
      choices.push_back(revising(rule, goal_text(goal), plan(goal, rule.head)));
      choices.back().terms["P(κ: π'_j)"] = plan(goal, rule.body);
    }
  }
  return choices;
}

Choices Material::revision_heads() {
  Choices choices = revision_rules();
  if (signature_->plan_goals.size() < 2) return choices;
  for (const paper::RevisionRule& rule : signature_->revision_rules) {
    std::vector<Formula> heads;
    heads.reserve(signature_->plan_goals.size());
    for (const PlanGoal& goal : signature_->plan_goals) heads.push_back(plan(goal, rule.head));
    choices.push_back(revising(rule, std::string(any_goal), store.disjunction(heads)));
  }
  return choices;
}

}  // namespace warrant::axioms
