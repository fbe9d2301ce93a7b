#include <catch2/catch.hpp>

#include "checker/pdl/model.hpp"
#include "checker/pdl/proof.hpp"
#include "prover/solvers/solver.hpp"
#include "tests/pdl/reference.hpp"
#include "tests/pdl/support.hpp"

namespace warrant::testing {
namespace {

namespace rules = checker::pdl;

bool is_countermodel(const Kripke& model, const Goal& goal) {
  const auto everywhere = [&](Formula f) { return truth_set(model, f).count() == model.worlds.size(); };
  return std::ranges::all_of(goal.assumptions, everywhere) && !truth_set(model, goal.formula)[0];
}

std::string statement_text(const Goal& goal) {
  std::string text;
  for (const Formula assumption : goal.assumptions) text += "assume " + to_string(assumption) + '\n';
  return text + "goal g: " + to_string(goal.formula);
}

// The formula that a literal of the closure stands for, by the table of docs/certificates-pdl.md.
Formula meaning(const rules::Closure& closure, Literal literal, Formulas& formulas) {
  using enum rules::Variable::Kind;
  if (literal < 0) return formulas.negation(meaning(closure, -literal, formulas));
  const rules::Variable& variable = closure[literal];
  if (variable.kind == atom) return formulas.atom(variable.name);
  if (variable.kind == box || variable.kind == star) {
    const Program program = variable.kind == box ? formulas.action(variable.name) : variable.program;
    return formulas.box(variable.backward ? formulas.converse(program) : program,
                        meaning(closure, variable.operands[0], formulas));
  }
  std::vector<Formula> parts(variable.operands.size());
  std::ranges::transform(variable.operands, parts.begin(),
                         [&](Literal part) { return meaning(closure, part, formulas); });
  return variable.kind == all ? formulas.conjunction(parts) : formulas.implication(parts[0], parts[1]);
}

// Whether each obligation but the goal's is true.
bool rules_allow(const rules::Closure& closure, const std::vector<rules::Step>& steps) {
  const std::unique_ptr<Solver> solver = make_solver(SolverKind::cadical);
  std::vector<bool> true_ones;
  rules::list_clauses(
      closure, steps, [&](const rules::Clause& clause) { solver->add(clause); },
      [&](rules::Clause clause) {
        std::ranges::transform(clause, clause.begin(), std::negate());
        true_ones.push_back(solver->solve(clause, {}) == Answer::unsat);
      });
  return std::count(true_ones.begin(), true_ones.end() - 1, false) == 0;
}

TEST_CASE("verdicts agree with the elimination of Hintikka sets") {
  const bool with_converse = GENERATE(false, true);
  std::map<bool, int> compared;
  int by_converse = 0;
  for (unsigned seed = 0; seed < 4'000; ++seed) {
    RandomPdl random(seed, with_converse);
    const Goal goal = random.goal(2);
    const std::optional<bool> valid = valid_by_elimination(*random.formulas, goal.assumptions, goal.formula);
    if (!valid) continue;
    CAPTURE(seed, statement_text(goal));
    const Finding finding = certified(goal);
    REQUIRE((finding.verdict == Verdict::proved) == *valid);
    by_converse += !finding.explanation.empty() && finding.explanation[0].starts_with("by converse") ? 1 : 0;
    ++compared[*valid];
  }
  CHECK(compared[true] > 500);
  CHECK(compared[false] > 500);
  CHECK((with_converse ? by_converse > 150 : by_converse == 0));
}

TEST_CASE("larger goals get certificates that the definition confirms") {
  for (unsigned seed = 0; seed < 900; ++seed) {
    RandomPdl random(seed, seed >= 600);
    const Goal goal = random.goal(4);
    CAPTURE(seed, statement_text(goal));
    const Finding finding = certified(goal);
    REQUIRE(finding.countermodel.has_value() == (finding.verdict == Verdict::refuted));
    if (!finding.countermodel) {
      for (int i = 0; i < 3; ++i) REQUIRE_FALSE(is_countermodel(random.model(), goal));
    } else if (finding.countermodel->worlds.size() <= States().size()) {
      REQUIRE(is_countermodel(*finding.countermodel, goal));
    }
  }
}

TEST_CASE("every solver gives the same verdicts") {
  const SolverKind solver = GENERATE(SolverKind::cadical, SolverKind::z3, SolverKind::cvc5);
  for (unsigned seed = 0; seed < 55; ++seed) {
    const Goal goal = RandomPdl(seed, seed >= 40).goal(3);
    CAPTURE(seed, solver, statement_text(goal));
    REQUIRE(certified(goal, {.solver = solver}).verdict == certified(goal).verdict);
  }
}

TEST_CASE("the checker evaluates a model as the definition does") {
  for (unsigned seed = 0; seed < 4'500; ++seed) {
    RandomPdl random(seed, seed >= 3'000);
    const Goal goal = random.goal(3);
    const Kripke model = random.model();
    CAPTURE(seed, statement_text(goal));
    REQUIRE(rules::find_flaw(rules::Closure(goal), model).has_value() != is_countermodel(model, goal));
  }
}

TEST_CASE("each converse axiom holds in every world of small models") {
  std::size_t axioms = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomPdl random(seed, true);
    const Goal goal = random.goal(2);
    const rules::Closure closure(goal);
    const Kripke model = random.model();
    CAPTURE(seed, statement_text(goal));
    for (const Literal axiom : closure.converse_axioms()) {
      REQUIRE(truth_set(model, meaning(closure, axiom, *random.formulas)).count() == model.worlds.size());
      ++axioms;
    }
  }
  CHECK(axioms > 300);
}

TEST_CASE("a guessed induction is allowed only if its clauses are valid") {
  int needed_induction = 0;
  for (unsigned seed = 0; seed < 4'000; ++seed) {
    RandomPdl random(seed, seed >= 3'000);
    const bool backward = seed >= 3'500;
    const Goal goal = random.goal(3);
    const rules::Closure closure(goal);
    std::vector<Literal> boxes;
    for (Literal v = 1; v <= closure.size(); ++v) {
      if (closure[v].kind == rules::Variable::Kind::box && closure[v].name == "a" && closure[v].backward == backward)
        boxes.push_back(v);
    }
    if (boxes.empty()) continue;
    rules::Step step{.induction = true, .clauses = std::vector<rules::Clause>(1 + random.below(2))};
    for (rules::Clause& clause : step.clauses)
      clause = {boxes[random.below(boxes.size())], -boxes[random.below(boxes.size())]};
    if (!rules_allow(closure, {step})) continue;
    needed_induction += rules_allow(closure, {{false, {step.clauses[0]}}}) ? 0 : 1;
    Goal lemma = goal;
    lemma.formula = random.formulas->implication(meaning(closure, -step.clauses[0][1], *random.formulas),
                                                 meaning(closure, step.clauses[0][0], *random.formulas));
    CAPTURE(seed, statement_text(lemma));
    REQUIRE(certified(lemma).verdict == Verdict::proved);
  }
  CHECK(needed_induction > 20);
}

TEST_CASE("a printed formula reads back as itself") {
  for (unsigned seed = 0; seed < 700; ++seed) {
    RandomPdl random(seed, seed >= 500);
    const Formula formula = random.formula(4);
    const Goal goal = pdl_goal("goal g: " + to_string(formula));
    const Kripke model = random.model();
    CAPTURE(seed, to_string(formula));
    REQUIRE(truth_set(model, goal.formula) == truth_set(model, formula));
  }
}

}  // namespace
}  // namespace warrant::testing
