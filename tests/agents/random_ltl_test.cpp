// Random `ltl` goals under random assumptions, against a search of the interpreter's own graph. WARRANT_SEED and
// WARRANT_GOALS set which and how many.
#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "tests/agents/brute_force.hpp"
#include "tests/agents/programs.hpp"
#include "tests/support/linear_time.hpp"

namespace warrant::agents::testing {
namespace {

using warrant::testing::Ltl;
using warrant::testing::RunGraph;

// Where no agent can move, a run may go to a copy of the state, which it never leaves.
RunGraph runs_of(const StateGraph& graph, const std::vector<FairSteps>& fairness) {
  RunGraph runs;
  for (std::size_t state = 0; state < graph.states.size(); ++state) runs.states.push_back(state);
  for (std::size_t state = 0; state < graph.states.size(); ++state) {
    const std::vector<StateGraph::Edge>& out = graph.edges[state];
    const auto add = [&](std::size_t from, std::size_t to, const interpreter::Transition* taken) {
      RunGraph::Edge& edge = runs.edges.emplace_back(RunGraph::Edge{from, to});
      for (const FairSteps& steps : fairness) {
        const bool enabled = std::ranges::any_of(out, steps.holds, &StateGraph::Edge::step);
        edge.requests.push_back(enabled || !steps.strong);
        edge.responses.push_back((taken != nullptr && steps.holds(*taken)) || (!enabled && !steps.strong));
      }
    };
    if (graph.initial[state]) runs.starts.push_back(state);
    for (const StateGraph::Edge& edge : out) add(state, edge.to, &edge.step);
    if (std::ranges::any_of(out, [](const StateGraph::Edge& edge) { return edge.step.agent.has_value(); })) continue;
    add(state, runs.states.size(), nullptr);
    add(runs.states.size(), runs.states.size(), nullptr);
    runs.states.push_back(state);
  }
  return runs;
}

// Mostly one that changes along some step. A few have a modality.
Ltl random_state_formula(Dice& dice, const StateGraph& graph, const std::vector<FairSteps>& fairness) {
  for (int tries = 0;; ++tries) {
    const bool modal = dice.one_in(graph.views.empty() ? 12 : 2);
    Claim claim = random_claim(dice, graph, fairness, modal ? 1 : 0);
    if (tries < 4 && std::ranges::adjacent_find(claim.holds, std::not_equal_to()) == claim.holds.end()) continue;
    const Ltl atom{modal ? "<true?>" + claim.text : claim.text, {}, claim.holds};
    return dice.one_in(3) ? Ltl{"~", {atom}} : atom;
  }
}

std::string outcome_of(InterpretedProgram& model, const std::string& goal, double seconds) {
  try {
    const Result result = prove(model, {{goal}}, {.timeout = seconds, .jobs = 1})[0];
    return result.verdict == Verdict::unknown ? result.reason : std::string(to_string(result.verdict));
  } catch (const InputError& error) {
    return error.diagnostics().front().message.starts_with("no fair run meets") ? "unmet" : error.what();
  }
}

void decide_random_ltl(unsigned seed, bool observers, std::map<std::string, unsigned>& counts) {
  Dice dice(seed);
  const RandomProgram random = observers        ? random_observers(dice)
                               : dice.one_in(4) ? random_paper_program(dice)
                                                : random_system(dice);
  if (!refusal(random.text).empty()) return;
  const std::unique_ptr<InterpretedProgram> bare = program(random.text);
  const StateGraph graph(bare->specification(), initial_configurations(bare->specification()), 50);
  const bool grows = bare->main_encoding().faults.contains(plan_too_long);
  if (!graph.complete || graph.states.size() < 5 || (grows && bare->main_encoding().acts.size() > 100)) return;
  const bool strays = std::ranges::any_of(graph.states, &interpreter::Configuration::out_of_range);
  const RunGraph runs = runs_of(graph, random.fairness);
  const auto atom = [&] { return random_state_formula(dice, graph, random.fairness); };

  std::vector<Ltl> assumed;
  if (dice.one_in(2)) assumed.push_back(random_ltl(dice, atom, dice.one_in(4) ? 4 : 2));
  const bool met = some_run(runs, assumed);
  std::string text = random.text + "Properties:\n" + (assumed.empty() ? "" : "  assume a: " + assumed[0].text() + '\n');
  std::vector<std::string> expected;
  while (expected.size() < (met ? 6U : 1U)) {
    std::vector<Ltl> denial = assumed;
    denial.push_back({"~", {random_ltl(dice, atom, assumed.empty() ? 4 : 5 - assumed[0].operators())}});
    text += fmt::format("  goal g{}: ltl {}\n", expected.size(), denial.back().parts[0].text());
    expected.emplace_back(met ? (some_run(runs, denial) ? "refuted" : "proved") : "unmet");
  }
  INFO("WARRANT_SEED=" << seed << '\n' << text);
  const std::unique_ptr<InterpretedProgram> model = program(text);
  for (std::size_t index = 0; index < expected.size(); ++index) {
    CAPTURE(index);
    const std::string outcome = outcome_of(*model, fmt::format("g{}", index), grows ? 0.2 : 120);
    const bool excused = (strays && outcome.find("out of range") != std::string::npos) ||
                         (grows && (outcome.starts_with("timeout") || outcome.find("can grow") != std::string::npos));
    ++counts[excused ? "unknown" : outcome];
    ++counts["all"];
    if (!excused) CHECK(outcome == expected[index]);
  }
}

}  // namespace

TEST_CASE("random ltl goals get the verdict of a search of the interpreter's graph", "[engine]") {
  const unsigned wanted = setting("WARRANT_GOALS", 120);
  std::map<std::string, unsigned> counts;
  // Assumptions that no run meets are rare, so the search for one may go on longer.
  const auto goes_on = [&] { return counts["all"] < (wanted >= 120 && counts["unmet"] == 0 ? 4 * wanted : wanted); };
  for (unsigned seed = setting("WARRANT_SEED", 1); goes_on(); ++seed) decide_random_ltl(seed, false, counts);
  if (wanted < 120) return;
  CHECK(counts["proved"] >= wanted / 5);
  CHECK(counts["refuted"] >= wanted / 5);
  CHECK(counts["unmet"] > 0);
}

TEST_CASE("random ltl goals about knowledge get the verdict of a search of the interpreter's graph", "[engine]") {
  const unsigned wanted = setting("WARRANT_GOALS", 40);
  std::map<std::string, unsigned> counts;
  for (unsigned seed = setting("WARRANT_SEED", 1); counts["all"] < wanted; ++seed)
    decide_random_ltl(seed, true, counts);
  if (wanted < 40) return;
  CHECK(counts["proved"] >= wanted / 8);
  CHECK(counts["refuted"] >= wanted / 8);
}

}  // namespace warrant::agents::testing
