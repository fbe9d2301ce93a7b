// What the paths of a finding say of a goal's parts, against enumeration.
#include <catch2/catch.hpp>

#include "logic/evaluator.hpp"
#include "prover/enumeration/explorer.hpp"
#include "prover/tableau.hpp"
#include "prover/tableau/pruning.hpp"
#include "tests/engine/random_system.hpp"

namespace warrant::testing {
namespace {

bool has_value_in(Goal goal, const State& state, Formula formula, bool value) {
  const auto system = std::make_shared<System>(*goal.system);
  Formulas& formulas = *std::const_pointer_cast<Formulas>(goal.formulas);
  const Formula here = formulas.atom("here", exactly(system->circuit, state));
  goal.system = system;
  goal.formula = formulas.implication(here, value ? formula : formulas.negation(formula));
  return enumerated_verdict(goal) == Verdict::proved;
}

// The states before each move and after the last.
std::vector<State> states_of_fair_run(const System& system, const Trace& trace) {
  Evaluator evaluator(system.circuit, trace.start);
  std::vector<State> states{evaluator.state()};
  std::vector<bool> requested(system.fairness.size());
  std::vector<bool> responded(system.fairness.size());
  for (const Move& move : trace.moves) {
    evaluator.set_inputs(move);
    for (std::size_t pair = 0; pair < requested.size() && states.size() > trace.loop_start.value_or(SIZE_MAX); ++pair) {
      if (evaluator.holds(system.fairness[pair].request.at(move.command))) requested[pair] = true;
      if (evaluator.holds(system.fairness[pair].response.at(move.command))) responded[pair] = true;
    }
    REQUIRE(evaluator.take(system.commands()[move.command], move));
    states.push_back(evaluator.state());
  }
  if (trace.loop_start) REQUIRE(states.back() == states.at(*trace.loop_start));
  for (std::size_t pair = 0; pair < requested.size(); ++pair) REQUIRE((!requested[pair] || responded[pair]));
  return states;
}

void require_true_stages(const Goal& goal, const Trace& trace) {
  const std::vector<State> states = states_of_fair_run(*goal.system, trace);
  REQUIRE_FALSE(trace.stages.empty());
  REQUIRE(trace.stages.front().reason.formula == goal.formula);
  REQUIRE(trace.stages.back().after == trace.moves.size());
  REQUIRE(trace.stages.back().followed == nullptr);
  for (const Stage& stage : trace.stages) {
    REQUIRE(stage.state == states.at(stage.after));
    for (std::size_t at = stage.awaited_since.value_or(stage.after); at <= stage.after; ++at)
      REQUIRE(has_value_in(goal, states[at], stage.reason.formula, stage.reason.holds));
    for (const Reason& part : stage.reason.parts) REQUIRE(has_value_in(goal, stage.state, part.formula, part.holds));
  }
}

}  // namespace

TEST_CASE("each path of a random refutation is a fair run, on which the goal's parts have the values that it says") {
  std::size_t forks = 0;
  std::size_t loops = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    std::mt19937 random(seed);
    const Goal goal = random_goal(random);
    CAPTURE(seed, to_string(goal.formula));
    const Context context;
    std::optional<Finding> finding =
        seed % 3 == 0 ? decide_by_exploring(goal, context, [](std::uint64_t) {}) : std::nullopt;
    finding = finding ? recall_over_system(goal, finding->verdict, finding->body, context)
                      : decide_over_system(goal, context);
    if (finding->verdict != Verdict::refuted) continue;
    require_true_stages(goal, finding->trace.value());
    for (const Trace& path : finding->other_paths) require_true_stages(goal, path);
    forks += finding->other_paths.size();
    loops += finding->trace->loop_start ? 1 : 0;
  }
  CHECK(forks > 0);
  CHECK(loops > 0);
}

TEST_CASE("a lasso loses the moves that neither its goal nor fairness needs") {
  System system;
  const auto toggle = [&](const std::string& name) {
    const Var var = system.add_variable(name);
    return Move{system.add_command({name, top, {Update::to(var, ~system.circuit.is(var))}}, {"step"})};
  };
  const Move a = toggle("a");
  const Move b = toggle("b");
  const Move c = toggle("c");
  const auto pruned = [&](const std::vector<Signal>& at_the_end) {
    Trace trace{State(3), {c, a, a, b, a, b, b, a}, 4, {{0}, {8}}};
    prune(trace, {{}, {at_the_end}}, system, system.circuit, {});
    states_of_fair_run(system, trace);
    return std::pair(trace.moves.size(), trace.loop_start.value());
  };
  CHECK(pruned({}) == std::pair<std::size_t, std::size_t>(2, 0));
  CHECK(pruned({system.circuit.is(Var{2})}) == std::pair<std::size_t, std::size_t>(3, 1));
  for (const Move& move : {a, b}) system.fairness.push_back({"taken", {top}, {bottom, {{move.command, top}}}});
  CHECK(pruned({}) == std::pair<std::size_t, std::size_t>(4, 0));
}

}  // namespace warrant::testing
