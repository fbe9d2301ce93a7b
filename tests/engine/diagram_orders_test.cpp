// What keeps diagrams small. Sizes are counted in nodes, so these tests do not depend on the machine.
#include <catch2/catch.hpp>
#include <numeric>

#include "checker/check.hpp"
#include "encoders/language.hpp"
#include "prover/diagrams/attempt.hpp"
#include "prover/diagrams/constants.hpp"
#include "prover/diagrams/counters.hpp"
#include "prover/diagrams/order.hpp"
#include "prover/diagrams/proof.hpp"
#include "prover/diagrams/traffic.hpp"
#include "prover/tableau.hpp"
#include "tests/engine/random_system.hpp"

namespace warrant::testing {
namespace {

// A collector answers each worker in turn, so its plan is tied to every agent.
constexpr std::string_view collector = R"(
Domains: n = 3, crew = {w(1..n)}
agent boss {
  BeliefBase: silent :- W in crew, not received(W, ready).
  PlanBase: -silent?; while W in crew and -sent(W, go) do Send(W, go)
}
agent w(I in 1..n) {
  BeliefUpdates: {} toss {{left}, {right}}, {} start {{running}}
  PlanBase: toss; Send(boss, ready); received(boss, go)?; start
}
Properties:
  goal patient: init -> always forall V, W in crew: B(V, running) -> B(W, left or right)
  goal watched: ltl <>B(w(1), left) -> <>[]forall W in crew: B(W, running)
)";

Goal goal_in(std::string_view text, const std::string& name, unsigned size = 3) {
  Settings settings;
  if (text == collector) settings.parameters["n"] = std::to_string(size);
  return load_model(Source::from_text("test.3apl", text), settings)->goal({name});
}

std::uint64_t nodes_to_prove(const Goal& goal) {
  Statistics statistics;
  const Finding finding =
      decide_over_system(goal, {.statistics = &statistics, .strategies = StrategySet({"diagrams"})});
  REQUIRE(finding.verdict == Verdict::proved);
  return statistics.counts().at(std::string(peak::diagram_nodes));
}

// One agent with 17 plans of one step. A rule may test more than its action does. `idle` is only ever cleared.
Goal many_plans(unsigned seed) {
  std::mt19937 random(seed);
  auto system = std::make_shared<System>();
  Circuit& circuit = system->circuit;
  std::vector<std::string> plans;
  while (plans.size() < 18) plans.push_back(std::to_string(plans.size()));
  const Var plan = system->add_variable("plan", plans);
  const std::array beliefs{system->add_variable("a"), system->add_variable("b"), system->add_variable("c")};
  const Var idle = system->add_variable("idle");
  const auto literal = [&] { return circuit.is(beliefs[random() % 3]).negated_if(random() % 2 == 0); };
  system->constraint = ~circuit.all({circuit.is(idle), circuit.is(beliefs[0])});
  for (Value value{1}; value < plans.size(); ++value) {
    const Signal needed = circuit.all({literal(), literal()});
    const Signal further = random() % 2 == 0 ? literal() : top;
    const Update effect = Update::to(beliefs[random() % 3], static_cast<Value>(random() % 2));
    system->add_command(
        {"rule " + plans[value], circuit.all({circuit.is(plan, Value{0}), needed, further}), {Update::to(plan, value)}},
        {"step"});
    system->add_command({"action " + plans[value],
                         circuit.all({circuit.is(plan, value), needed}),
                         {Update::to(plan, Value{0}), effect, Update::to(idle, Value{0})}},
                        {"step"});
  }
  auto f = std::make_shared<Formulas>();
  const Signal somewhere = seed % 5 == 0 ? circuit.is(plan, Value{1}) : literal();
  const Formula there = f->atom("there", circuit.any({circuit.all({somewhere, literal()}), circuit.is(idle)}));
  const Formula start = f->atom("init", exactly(circuit, State(system->variables().size())));
  const Formula avoids = f->always(f->negation(there));
  const std::array claims{avoids, f->negation(avoids), f->always(f->inevitably(there)), f->always(f->negation(avoids))};
  return {{"g"}, {}, system, f, f->implication(start, claims[seed % 2 == 0 ? 0 : random() % claims.size()])};
}

}  // namespace

TEST_CASE("diagrams that leave out constants and pending plans give the verdict of enumeration") {
  unsigned proofs = 0;
  unsigned wider = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Goal goal = many_plans(seed);
    REQUIRE(diagrams::idle_variables(checker::Skeleton(goal)).back() == Var{4});
    const Finding finding = decide_over_system(goal, {.strategies = StrategySet({"diagrams"})});
    REQUIRE(finding.verdict == enumerated_verdict(goal));
    if (seed % 4 == 0) {
      const std::string clausal = rebuild_leaves(goal, finding.verdict, finding.body, {});
      checker::Reader reader(clausal);
      REQUIRE_NOTHROW(checker::check(goal, finding.verdict, reader));
    }
    proofs += finding.verdict == Verdict::proved ? 1 : 0;
    // One valuation of the beliefs with every plan, although no rule can start there.
    wider += std::ranges::count(finding.explanation, "invariant: a decision diagram of 18 states");
  }
  CHECK(proofs > 30);
  CHECK(proofs < 270);
  CHECK(wider > 0);
}

TEST_CASE("diagrams for a coordinator grow with a low power of its crew, with a monitor too") {
  for (const char* name : {"patient", "watched"}) {
    CAPTURE(name);
    const std::uint64_t nodes = nodes_to_prove(goal_in(collector, name, 7));
    CHECK(nodes_to_prove(goal_in(collector, name, 14)) < 12 * nodes);
  }
}

TEST_CASE("a tally that all agents share is a counter, but a position that tells beliefs apart is not") {
  const Goal goal = goal_in(R"(
    Domains: t = 0..5
    Predicates: tally(t), at(t), clean(t)
    BeliefBase: tally(0), at(0)
    Environment: {at(X), X < 5} go {{-at(X), at(X + 1)}}, {at(X)} wipe {{clean(X)}}
    agent v(I in 1..5) {
      BeliefUpdates: {tally(N), N < 5} cast {{-tally(N), tally(N + 1)}}
      PlanBase: cast
    }
    Properties: goal g: init -> inevitably B(tally(5))
  )",
                            "g");
  const checker::Skeleton skeleton(goal);
  const auto counters = diagrams::shared_counters(skeleton.circuit, goal.system->commands(),
                                                  diagrams::constant_variables(skeleton), [] {});
  REQUIRE(counters.size() == 1);
  CHECK(counters[0].size() == 6);
  CHECK(goal.system->variables()[counters[0][0]].name == "B(tally(0))");
  const std::vector<Var> order = diagrams::variable_order(skeleton, [] {});
  CHECK_FALSE(std::ranges::search(order, counters[0]).empty());
}

TEST_CASE("random walks miss just the commands that never run") {
  const Goal goal = goal_in(R"(
    Environment: {-lit} light {{lit, -dark}}, {lit} dim {{-lit, dark}}, {lit, dark} wonder {{amazed}}
    Properties: goal g: init -> always ~B(amazed)
  )",
                            "g");
  const std::vector<Command>& commands = goal.system->commands();
  const std::vector<bool> seen = diagrams::seen_commands(checker::Skeleton(goal), commands, [] {});
  REQUIRE(commands.size() == 3);
  for (std::size_t index = 0; index < commands.size(); ++index)
    CHECK(seen[index] == (commands[index].name.find("wonder") == std::string::npos));
}

TEST_CASE("every style orders each variable once") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Goal goal = seed == 0 ? goal_in(collector, "watched") : random_goal(random);
    std::vector<Var> order = diagrams::variable_order(checker::Skeleton(goal), [] {}, {0.1, seed % 2 == 0});
    std::vector<Var> all(goal.system->variables().size());
    std::iota(all.begin(), all.end(), Var{});
    std::ranges::sort(order);
    REQUIRE(order == all);
  }
}

TEST_CASE("whichever order wins the contest gives a proof") {
  const Goal goal = goal_in(collector, "patient", 12);
  const WorkObserver ignore = [](std::uint64_t) {};
  std::vector<std::vector<Var>> orders;
  for (const std::uint64_t rival_allowance : {1, 1'000'000'000}) {
    Statistics statistics;
    const Context context{.statistics = &statistics};
    const auto attempt = diagrams::Attempt::first_with_domains(goal, context, ignore, {4096, rival_allowance});
    CHECK(statistics.counts().at("other orders of variables tried") > 0);
    orders.push_back(attempt->sets->order());
    attempt->valuation->find_values();
    const std::string body = write_proof(*attempt->sets, *attempt->valuation, attempt->knowledge, {}) + "end\n";
    checker::Reader reader(body);
    CHECK_NOTHROW(checker::check(goal, Verdict::proved, reader));
  }
  CHECK(orders[0] != orders[1]);
}

}  // namespace warrant::testing
