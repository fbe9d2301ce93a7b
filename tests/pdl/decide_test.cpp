#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/pdl/support.hpp"
#include "tests/support/process.hpp"
#include "tests/support/shared.hpp"

namespace warrant::testing {
namespace {

void require_named_verdicts(const std::filesystem::path& file) {
  const std::unique_ptr<InterpretedModel> model = load(file);
  REQUIRE_FALSE(model->goal_names().empty());
  for (const std::string& name : model->goal_names()) {
    CAPTURE(name);
    REQUIRE(certified(model->goal({name})).verdict == (name.ends_with("_holds") ? Verdict::proved : Verdict::refuted));
  }
}

// Assumptions under which each step of `a` adds one to the bits, and a formula for zero.
std::pair<std::string, std::string> binary_counter(int bits) {
  std::string rules;
  std::string zero = "true";
  std::string carry = "true";
  for (int i = 0; i < bits; ++i) {
    rules += fmt::format("assume ((c{0} <-> ~({1})) -> [a]c{0}) & ((c{0} <-> {1}) -> [a]~c{0})\n", i, carry);
    zero += fmt::format(" & ~c{}", i);
    carry += fmt::format(" & c{}", i);
  }
  return {rules, zero};
}

std::uint64_t queries_to_prove(const std::string& text) {
  Statistics statistics;
  REQUIRE(certified(pdl_goal(text), {.statistics = &statistics}).verdict == Verdict::proved);
  return statistics.counts().at("pdl: propositional queries");
}

TEST_CASE("the recorded cases have their verdicts") {
  require_named_verdicts(project_path("tests/cases/pdl/random.pdl"));
  require_named_verdicts(project_path("tests/cases/pdl/converse.pdl"));
}

TEST_CASE("the public problems have their verdicts", "[shared]") {
  const auto folder = warrant::testing::shared_path("public/pdl");
  if (!folder) return;
  for (const char* name :
       {"known_faults", "pdl_tableau", "tapdleau", "twb", "k_d4_n", "k_grz_p", "k_path_n", "k_t4p_p"}) {
    require_named_verdicts(*folder / fmt::format("{}.pdl", name));
  }
}

TEST_CASE("an eventuality may be fulfilled, or shown hopeless, only after a long way") {
  const auto [rules, zero] = binary_counter(9);
  const Finding far = certified(pdl_goal(fmt::format("{}goal g: {} -> [a*]~(c8 & c7 & c0)", rules, zero)));
  REQUIRE(far.countermodel);
  CHECK(far.countermodel->worlds.size() == 256 + 128 + 2);
  const std::string guard = "assume armed -> ~(c8 & c7 & c6 & c5) & [a]armed & <a>true\n";
  CHECK(certified(pdl_goal(fmt::format("{}{}goal g: {} -> ~armed", rules, guard, zero))).verdict == Verdict::proved);
  const std::string stop = "assume c8 & c7 -> [a]false  assume bad -> c8 & c7 & c0\n";
  CHECK(certified(pdl_goal(fmt::format("{}{}goal g: {} -> [a*]~bad", rules, stop, zero))).verdict == Verdict::proved);
}

TEST_CASE("an invariant ignores what does not matter") {
  const auto [rules, zero] = binary_counter(30);
  CHECK(queries_to_prove(fmt::format("{}assume (p -> [a]q) & (q -> [a]r) & (r -> [a]p)\n"
                                     "goal g: {} & p -> [a*](p | q | r)",
                                     rules, zero)) < 100);
}

TEST_CASE("a hard propositional part goes to the full solver") {
  constexpr int holes = 7;
  std::string text;
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    text += "\nassume full -> false";
    for (int hole = 0; hole < holes; ++hole) text += fmt::format(" | p{}_{}", pigeon, hole);
    for (int other = 0; other < pigeon * holes; ++other)
      text += fmt::format("\nassume ~p{0}_{2} | ~p{1}_{2}", pigeon, other / holes, other % holes);
  }
  CHECK(certified(pdl_goal(text + "\ngoal g: [a*]~full")).verdict == Verdict::proved);
}

TEST_CASE("a countermodel is small") {
  const Finding finding = certified(pdl_goal("goal g: ~(<a><a><a>p & <a><b>(p | q) & [a*]<a>true)"));
  REQUIRE(finding.countermodel);
  REQUIRE(finding.countermodel->worlds.size() == 1);
  CHECK(finding.countermodel->worlds[0].atoms == std::vector<std::string>{"p"});
}

TEST_CASE("a certificate can be recalled, rebuilt and discharged again") {
  const Goal goal = pdl_goal("assume p -> [a]p  goal g: p -> [a*]p");
  const Finding finding = certified(goal);
  CHECK(finding.explanation == std::vector<std::string>{"by induction: [a]p -> [a][a*]p"});
  CHECK(recall_pdl(goal, Verdict::proved, finding.body).explanation == finding.explanation);
  CHECK(rebuild_pdl_leaves(goal, Verdict::proved, finding.body.substr(0, finding.body.find("leaves")), {}) ==
        finding.body);
  for (const SolverKind solver : {SolverKind::z3, SolverKind::cvc5}) {
    CHECK(discharge_pdl_obligations(goal, Verdict::proved, finding.body, {.solver = solver}) == 2);
  }

  const Goal invalid = pdl_goal("goal g: p -> [a*]p");
  const Finding refutation = certified(invalid);
  CHECK(recall_pdl(invalid, Verdict::refuted, refutation.body).countermodel->worlds.size() == 2);
  CHECK(rebuild_pdl_leaves(invalid, Verdict::refuted, refutation.body, {}) == refutation.body);
  CHECK_THROWS_WITH(rebuild_pdl_leaves(goal, Verdict::refuted, refutation.body, {}),
                    Catch::Contains("assumption 1 fails"));
}

TEST_CASE("a search stops when it is told to") {
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(decide_pdl(pdl_goal("goal g: p"), {.stop = source.get_token()}), Stopped);
}

}  // namespace
}  // namespace warrant::testing
