#include <catch2/catch.hpp>

#include "checker/check.hpp"
#include "logic/diagnostic.hpp"
#include "logic/evaluator.hpp"
#include "prover/tableau.hpp"
#include "tests/engine/random_system.hpp"

namespace warrant::testing {
namespace {

void require_a_real_path(const System& system, const Trace& trace) {
  Evaluator evaluator(system.circuit, trace.start);
  REQUIRE(evaluator.holds(system.constraint));
  State loop_start;
  for (std::size_t i = 0; i < trace.moves.size(); ++i) {
    if (trace.loop_start == i) loop_start = evaluator.state();
    REQUIRE(evaluator.take(system.commands()[trace.moves[i].command], trace.moves[i]));
  }
  if (trace.loop_start) REQUIRE(evaluator.state() == loop_start);
}

void compare_with_enumeration(unsigned first_seed, unsigned count, SolverKind solver,
                              Statistics* statistics = nullptr) {
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    std::mt19937 random(seed);
    const Goal goal = random_goal(random);
    CAPTURE(seed, to_string(goal.formula));
    Finding finding;
    REQUIRE_NOTHROW(finding = decide_over_system(goal, {solver, {}, statistics}));
    REQUIRE(finding.verdict == enumerated_verdict(goal));
    CAPTURE(finding.body);
    checker::Reader reader(finding.body);
    REQUIRE_NOTHROW(checker::check(goal, finding.verdict, reader));
    if (finding.verdict == Verdict::refuted) REQUIRE(finding.trace);
    if (finding.trace) require_a_real_path(*goal.system, *finding.trace);
  }
}

// One number of the skeleton changed, negated or dropped.
std::string mutated(std::string body, std::mt19937& random) {
  const std::size_t from = body.find_first_of("0123456789", random() % body.find("leaves\n"));
  if (from == std::string::npos) return body;
  const std::size_t to = body.find_first_not_of("0123456789", from);
  const std::array<std::string, 3> words{"", "-" + body.substr(from, to - from), std::to_string(random() % 12)};
  return body.replace(from, to - from, words[random() % 3]);
}

// A forger may prove whatever obligations its skeleton gives, so the leaves are made anew.
bool can_be_completed(const Goal& goal, Verdict verdict, const std::string& body) {
  try {
    return accepted(goal, verdict, rebuild_leaves(goal, verdict, body, {}));
  } catch (const checker::Rejection&) {
    return false;
  }
}

// The same system with one command or its fairness changed.
Goal altered(Goal goal, std::mt19937& random) {
  const System& old = *goal.system;
  auto system = std::make_shared<System>();
  for (Var var{}; var < old.variables().size(); ++var) {
    const Variable& variable = old.variables()[var];
    old.circuit.is_input(var) ? system->add_input(variable.name, variable.values)
                              : system->add_variable(variable.name, variable.values);
  }
  system->circuit = old.circuit;
  system->constraint = old.constraint;
  if (random() % 2 == 0) system->fairness = old.fairness;
  const auto victim = random() % old.commands().size();
  for (CommandId id{}; id < old.commands().size(); ++id) {
    Command command = old.commands()[id];
    if (id == victim) command.guard = std::array{top, bottom, ~command.guard}[random() % 3];
    std::vector<std::string> labels;
    for (const auto& [label, members] : old.labels()) {
      system->declare_label(label);
      if (std::ranges::count(members, id) != 0) labels.push_back(label);
    }
    system->add_command(command, labels);
  }
  goal.system = system;
  return goal;
}

}  // namespace

TEST_CASE("random goals get the verdict of enumeration, and a certificate that the checker accepts") {
  Statistics statistics;
  compare_with_enumeration(0, 1500, SolverKind::automatic, &statistics);
  CHECK(statistics.counts().contains("nested searches begun again"));
}

TEST_CASE("each solver alone decides random goals") {
  compare_with_enumeration(2000, 100, SolverKind::cadical);
  compare_with_enumeration(2100, 25, SolverKind::z3);
  compare_with_enumeration(2200, 25, SolverKind::cvc5);
}

TEST_CASE("each strategy can be left out, and alone it is right or gives up") {
  std::size_t given_up = 0;
  for (unsigned seed = 3000; seed < 3400; ++seed) {
    std::mt19937 random(seed);
    const Goal goal = random_goal(random);
    const std::string name(strategy_names[seed % strategy_names.size()]);
    CAPTURE(seed, name);
    const Verdict verdict = enumerated_verdict(goal);
    REQUIRE(decide_over_system(goal, {.strategies = StrategySet({"no-" + name})}).verdict == verdict);
    try {
      const Finding finding =
          decide_over_system(goal, {.strategies = StrategySet({name == "unrolling" ? "ic3" : name})});
      REQUIRE(finding.verdict == verdict);
    } catch (const LimitError&) {
      ++given_up;
    }
  }
  CHECK(given_up > 0);
  CHECK(given_up < 100);
}

TEST_CASE("many more random goals", "[.long]") {
  compare_with_enumeration(10'000, 20'000, SolverKind::automatic);
}

TEST_CASE("no skeleton near a true one proves a verdict that a changed system does not have") {
  std::size_t attempts = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const Goal goal = random_goal(random);
    const Goal other = altered(goal, random);
    const Verdict verdict = enumerated_verdict(goal);
    if (enumerated_verdict(other) == verdict) continue;
    const std::string body = decide_over_system(goal, {}).body;
    CAPTURE(seed, body);
    REQUIRE_FALSE(accepted(other, verdict, body));
    REQUIRE_FALSE(can_be_completed(other, verdict, body));
    for (int i = 0; i < 30; ++i, ++attempts) REQUIRE_FALSE(can_be_completed(other, verdict, mutated(body, random)));
  }
  REQUIRE(attempts > 1000);
}

TEST_CASE("Z3 and cvc5 discharge the obligations of a proof, and find fault with those of a false one") {
  const SolverKind solver = GENERATE(SolverKind::z3, SolverKind::cvc5);
  auto system = std::make_shared<System>();
  const Signal p = system->circuit.is(system->add_variable("p"));
  const Signal q = system->circuit.is(system->add_variable("q"));
  system->add_command({"copy", top, {Update::to(Var{0}, q)}}, {"step"});
  const Signal safe = system->circuit.implies(p, q);
  auto formulas = std::make_shared<Formulas>();
  const auto goal = [&](Signal start) {
    return Goal{{"g"},
                {},
                system,
                formulas,
                formulas->implication(formulas->atom("start", start), formulas->always(formulas->atom("safe", safe)))};
  };
  const Goal holds = goal(system->circuit.iff(p, q));
  const std::string body = decide_over_system(holds, {}).body;
  CHECK(discharge_obligations(holds, Verdict::proved, body, {solver}) > 0);
  CHECK_THROWS_AS(discharge_obligations(goal(p), Verdict::proved, body, {solver}), checker::Rejection);
}

}  // namespace warrant::testing
