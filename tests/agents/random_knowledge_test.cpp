// Random goals about knowledge, against the views of the interpreter's own graph. WARRANT_SEED and WARRANT_GOALS set
// which and how many.
#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "report/text.hpp"
#include "tests/agents/brute_force.hpp"
#include "tests/agents/programs.hpp"

namespace warrant::agents::testing {
namespace {

// The claim, or what it says of each reachable state, or of some.
std::pair<std::string, Verdict> goal_about(Dice& dice, const StateGraph& graph, const Claim& claim) {
  const auto verdict = [](bool holds) { return holds ? Verdict::proved : Verdict::refuted; };
  if (dice.one_in(2)) return {"init -> always " + claim.text, verdict(std::ranges::count(claim.holds, false) == 0)};
  if (dice.one_in(2)) return {"init -> always ~" + claim.text, verdict(std::ranges::count(claim.holds, true) == 0)};
  return {"init -> " + claim.text, verdict(std::ranges::equal(graph.initial, claim.holds, std::less_equal()))};
}

void decide_random_knowledge(unsigned seed, std::map<Verdict, unsigned>& counts, unsigned& twins) {
  Dice dice(seed);
  const RandomProgram random = random_observers(dice);
  if (!refusal(random.text).empty()) return;
  const std::unique_ptr<InterpretedProgram> model = program(random.text);
  const StateGraph graph(model->specification(), initial_configurations(model->specification()), 150);
  if (!graph.complete || graph.states.size() < 8) return;
  const bool strays = std::ranges::any_of(graph.states, &interpreter::Configuration::out_of_range);
  for (unsigned asked = 0, tries = 0; asked < 8 && tries < 200; ++tries) {
    const Claim claim = random_claim(dice, graph, random.fairness, 1 + static_cast<int>(dice.below(3)));
    const bool varies = std::ranges::adjacent_find(claim.holds, std::not_equal_to()) != claim.holds.end();
    if ((!varies && !dice.one_in(6)) ||
        std::min(claim.text.find("K("), claim.text.find("Common(")) == std::string::npos)
      continue;
    ++asked;
    const auto [text, expected] = goal_about(dice, graph, claim);
    INFO("WARRANT_SEED=" << seed << '\n' << random.text << "Properties: goal g: " << text);
    // The diagrams would answer every goal, so some are for the tableau alone, which may run out of time.
    ProveOptions options{.timeout = asked % 4 == 0 ? 0.3 : 120, .jobs = 1};
    if (asked % 4 == 0) options.strategies = {"no-diagrams,no-explorer"};
    const Result result = prove(*model, {{"g", text}}, options)[0];
    if (!options.strategies.empty() && result.reason.starts_with("timeout")) continue;
    INFO(result.reason);
    ++counts[result.verdict];
    if (result.verdict == Verdict::unknown && strays && result.reason.find("out of range") != std::string::npos)
      continue;
    CHECK(to_string(result.verdict) == to_string(expected));
    const std::string told = report::story_text(result, "");
    CHECK_THAT(told, !Catch::Contains("@") && !Catch::Contains("is not initial"));
    twins += std::ranges::any_of(result.stories, [](const Story& story) { return story.twin.has_value(); }) ? 1U : 0U;
  }
}

}  // namespace

TEST_CASE("random goals about knowledge get the verdict of brute force", "[engine]") {
  const unsigned wanted = setting("WARRANT_GOALS", 160);
  std::map<Verdict, unsigned> counts;
  unsigned twins = 0;
  for (unsigned seed = setting("WARRANT_SEED", 1);
       counts[Verdict::proved] + counts[Verdict::refuted] + counts[Verdict::unknown] < wanted; ++seed)
    decide_random_knowledge(seed, counts, twins);
  if (wanted > 160)
    WARN(counts[Verdict::proved] << " proved, " << counts[Verdict::refuted] << " refuted, " << counts[Verdict::unknown]
                                 << " unknown, " << twins << " with two runs");
  if (wanted < 160) return;
  CHECK(counts[Verdict::proved] >= wanted / 10);
  CHECK(counts[Verdict::refuted] >= wanted / 5);
  CHECK(twins >= wanted / 20);
}

}  // namespace warrant::agents::testing
