// What --explain prints of an invariant is read back, and a solver compares it with the certificate's.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "interpreters/invariants/describer.hpp"
#include "interpreters/invariants/likeness.hpp"
#include "interpreters/language.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/tableau.hpp"
#include "report/graphs.hpp"
#include "tests/agents/brute_force.hpp"
#include "tests/agents/invariant_reader.hpp"
#include "tests/agents/programs.hpp"
#include "tests/support/process.hpp"

namespace warrant::agents::testing {
namespace {

using invariants::Lines;

struct ReadBack {
  std::size_t lines = 0;
  std::size_t quantified = 0;
  std::size_t partial = 0;  // invariants
};

// The invariant implies each line, and unless a line says otherwise, they imply it.
Lines check_printed(const InterpretedModel& model, const Goal& goal, Circuit& circuit, Signal invariant,
                    ReadBack& counts) {
  const invariants::Glossary glossary = model.glossary(goal);
  Lines lines = invariants::Describer(*goal.system, circuit, glossary).invariant(circuit.conjuncts(invariant));
  INFO(fmt::format("{}", fmt::join(lines, "\n")));
  Lines formulas = lines;
  const bool whole = std::erase_if(formulas, [](const std::string& line) {
                       return line.starts_with("a long condition") || line.ends_with("the certificate lists");
                     }) == 0;
  const Signal printed = circuit.all(
      mapped(formulas, [&](const std::string& line) { return read_invariant_line(line, glossary, circuit); }));
  Oracle oracle(circuit, {});
  CHECK_FALSE(oracle.model({goal.system->constraint, invariant, ~printed}));
  if (whole) CHECK_FALSE(oracle.model({goal.system->constraint, printed, ~invariant}));
  counts.lines += formulas.size();
  for (const std::string& line : formulas) counts.quantified += line.starts_with("for ") ? 1U : 0U;
  counts.partial += whole ? 0U : 1U;
  return lines;
}

void check_proof(InterpretedModel& model, const GoalRef& ref, ReadBack& counts) {
  const Goal goal = model.goal(ref);
  Finding finding = decide_over_system(goal, {});
  for (const Induction& induction : finding.inductions) {
    for (const Signal invariant : induction.invariants) check_printed(model, goal, *finding.circuit, invariant, counts);
  }
}

std::string lock_for(std::size_t workers) {
  return fmt::format("Domains: n = {}, crew = {{w(1..n)}}\n", workers) + R"(
Predicates: busy(crew), free
BeliefBase: free
agent w(I in 1..n) {
  BeliefUpdates: {free} lock {{-free, busy(self)}}, {} pick {{has(1)}, {has(2)}, {has(3)}}, {} use(X) {{used(X)}},
    {} unlock {{free, -busy(self)}}
  PG-rules: job: <- true | lock; pick; has(X)?; use(X); unlock
}
Properties:
  goal alone: init -> always forall A, C in crew: B(busy(A)) & B(busy(C)) -> A = C
)";
}

std::string explained(const std::string& text, const std::string& goal, const ProveOptions& options = {}) {
  const auto model = program(text);
  return fmt::format("{}", fmt::join(prove(*model, {{goal}}, options).at(0).explanation, "\n"));
}

TEST_CASE("the printed invariants of random programs say what the certificates say", "[invariants]") {
  ReadBack counts;
  for (unsigned seed = setting("WARRANT_SEED", 1); counts.lines < setting("WARRANT_LINES", 150); ++seed) {
    Dice dice(seed);
    const RandomProgram random = seed % 3 == 0 ? random_paper_program(dice) : random_system(dice);
    if (!refusal(random.text).empty()) continue;
    const auto model = program(random.text);
    if (model->main_encoding().cuts_plans()) continue;
    const StateGraph graph(model->specification(), initial_configurations(model->specification()), 200);
    for (int round = 0; graph.complete && round < 12; ++round) {
      const Claim claim = random_claim(dice, graph, random.fairness, 1);
      const bool always = std::ranges::count(claim.holds, false) == 0;
      const std::string formula = fmt::format("init -> {} ({})", always ? "always" : "inevitably", claim.text);
      INFO("WARRANT_SEED=" << seed << '\n' << random.text << formula);
      // A claim may quote a part of a plan that can never run, with values that the resolver rules out.
      if (!refusal(random.text + "\nProperties: goal g: " + formula).empty()) continue;
      check_proof(*model, {"g", formula}, counts);
    }
  }
  CHECK(counts.partial < counts.lines / 10);
}

TEST_CASE("the printed invariants of the examples say what the certificates say", "[invariants]") {
  const auto [file, goal] = GENERATE(table<std::string, std::string>({{"contract_net.3apl", "cheapest_wins"},
                                                                      {"check_in.3apl", "compliant"},
                                                                      {"contracts/airline.cl", "conflict_free"},
                                                                      {"property.fievel", "obligations_end"},
                                                                      {"property.fievel", "the_seller_owns"}}));
  CAPTURE(file, goal);
  ReadBack counts;
  check_proof(*load(warrant::testing::project_path("examples/" + file), {}), {goal}, counts);
  CHECK(counts.lines > 0);
  CHECK(counts.partial == 0);
}

// Clauses that hold for most choices of members, so that a quantifier over all would often be false.
TEST_CASE("a quantified line holds for each member that it names", "[invariants]") {
  const auto model = program(lock_for(4));
  const Goal goal = model->goal({"alone"});
  const System& system = *goal.system;
  const Lines shapes{"B(busy(w({0})))", "w({0}).plan", "w({0}).$X", "B(w({0}), has({1}))", "B(w({0}), used({1}))"};
  ReadBack counts;
  for (unsigned seed = 1; seed <= setting("WARRANT_ROUNDS", 60); ++seed) {
    Dice dice(seed);
    Circuit circuit = system.circuit;
    std::vector<Signal> conjuncts;
    for (auto schema = 1 + dice.below(4); schema > 0; --schema) {
      std::vector<std::array<std::size_t, 4>> literals(2 + dice.below(2));
      for (auto& literal : literals) literal = {dice.below(5), dice.below(2), dice.below(12), dice.below(4)};
      const bool distinct = dice.one_in(2);
      const bool has_gaps = dice.one_in(2);
      const bool is_group = dice.one_in(5);
      for (std::size_t choice = 0; choice < 48; ++choice) {
        const std::array members{1 + choice % 4, 1 + choice / 4 % 4};
        if ((distinct && members[0] == members[1]) || (has_gaps && dice.one_in(3))) continue;
        const std::vector<Signal> atoms = mapped(literals, [&](const auto& literal) {
          const auto [shape, member, value, sign] = literal;
          const Var var =
              system.find_variable(fmt::format(fmt::runtime(shapes[shape]), members.at(member), 1 + choice / 16))
                  .value();
          const std::size_t size = circuit.domain_size(var);
          return circuit
              .is(var, static_cast<Value>(size == 2   ? 1
                                          : size == 3 ? (value + choice / 16) % 3
                                                      : value % size))
              .negated_if(sign == 0);
        });
        conjuncts.push_back(is_group ? circuit.at_most_one(atoms) : ~circuit.all(atoms));
      }
    }
    CAPTURE(seed);
    check_printed(*model, goal, circuit, circuit.all(conjuncts), counts);
  }
  CHECK(counts.quantified > 100);
  CHECK(counts.partial == 0);
}

TEST_CASE("thousands of clauses about a family become one line", "[invariants]") {
  constexpr std::size_t workers = 24;
  const auto model = program(lock_for(workers));
  const Goal goal = model->goal({"alone"});
  const Encoding& encoding = model->encoding_of(goal);
  Circuit circuit = encoding.circuit;
  std::vector<Signal> clauses;
  for (const Thread& one : encoding.threads) {
    for (const Thread& other : encoding.threads) {
      for (std::size_t pair = 0; &one < &other && pair < 16; ++pair)
        clauses.push_back(~circuit.all({encoding.at(one, 2 + pair % 4), encoding.at(other, 2 + pair / 4)}));
    }
  }
  CHECK(invariants::Describer(*goal.system, circuit, model->glossary(goal)).invariant(clauses) ==
        Lines{"for distinct I, J in 1..24: w(I) not at {job.1, no plan} -> w(J) at {job.1, no plan}"});
}

TEST_CASE("an explanation names positions by rule and step, and is made only if it is wanted", "[invariants]") {
  const std::string text = R"(
BeliefUpdates: {} pay {{paid}}, {} pack {{packed}}, {} ship {{sent}}
PG-rules: order: <- true | pay; pack; ship
Properties:
  goal paid_first: init -> always (B(sent) -> B(paid))
  goal never_sent: init -> always ~B(sent)
)";
  CHECK(explained(text, "paid_first") ==
        "invariant:\n  B(sent) -> B(paid)\n  the agent at order.2..3 -> B(paid)\n"
        "positions: order.2 is pack; order.3 is ship");
  CHECK(explained(text, "paid_first", {.explain = false}).empty());
  const auto model = program(text);
  const std::vector<Result> results = prove(*model, {{"paid_first"}, {"never_sent"}});
  CHECK_THAT(report::tableau_dot(results[0], 100), Catch::Contains("order.2..3"));
  CHECK(mapped(results[1].stories.at(0).steps, &Story::Step::next) ==
        Lines{"pay (at order.1)", "pack (at order.2)", "ship (at order.3)", ""});
  const auto run = model->simulate();
  CHECK(run->take(run->choices().at(0)).next == "pay (at order.1)");
}

TEST_CASE("a rank keeps its order but for the bits that no step starts", "[invariants]") {
  const auto model = program(lock_for(3));
  Goal goal = model->goal({"alone"});
  System system = *goal.system;
  system.fairness = {{"weak agents"}, {""}};
  const auto is = [&](const std::string& name) { return system.circuit.is(system.find_variable(name).value()); };
  const std::vector bits{is("B(busy(w(3)))"),     is("B(busy(w(2)))"), ~is("B(w(1), used(2))"), is("B(busy(w(1)))"),
                         is("B(busy(w(2)))"),     is("B(busy(w(3)))"), ~is("B(w(2), used(1))"), top,
                         ~is("B(w(1), used(1))"), is("B(free)"),       ~is("B(w(1), used(3))")};
  const std::vector<std::uint32_t> tags{0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0};
  CHECK(invariants::Describer(system, system.circuit, model->glossary(goal)).rank(bits, tags) ==
        Lines{"each ~B(w(1), used(1..3)); B(busy(w(3))); B(busy(w(2))); each B(busy(w(1..3)))",
              "~B(w(2), used(1)), where to stay is unfair: weak agents", "true, where to stay puts off an eventuality",
              "B(free)"});
}

TEST_CASE("invariants that differ in one member are printed once", "[invariants]") {
  CHECK(
      invariants::with_like_ones_joined(
          {{"p(1, 1)", "q(1)"}, {"p(2, 1)", "q(2)"}, {"p(3, 1)", "q(2)"}, {"p(3, 3)", "q(3)"}, {"p(4, 1)", "q(4)"}}) ==
      std::vector<Lines>{{"for X in {1, 2, 4}:", "  p(X, 1)", "  q(X)"}, {"p(3, 1)", "q(2)"}, {"p(3, 3)", "q(3)"}});
  CHECK(invariants::with_like_ones_joined({{"for I in 1..2: p(I)"}, {"for I in 1..2: p(1)"}}).size() == 2);
}

}  // namespace
}  // namespace warrant::agents::testing
