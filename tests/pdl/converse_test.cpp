#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "report/bundle/notation.hpp"
#include "report/lean/export.hpp"
#include "tests/pdl/support.hpp"

namespace warrant::testing {
namespace {

// Each child sees all foreheads but its own, and knows that some child is muddy. After `rounds` rounds in which no
// child knew its own state, does the first one know that it is muddy, if all are?
std::string muddy_children(int children, int rounds) {
  std::string text;
  std::string some = "false";
  std::string all = "true";
  for (int i = 0; i < children; ++i) {
    text += fmt::format("let k{0} = (a{0} + a{0}^-)*\n", i);
    some += fmt::format(" | m{}", i);
    all += fmt::format(" & m{}", i);
    for (int j = 0; j < children; ++j) {
      if (i != j) text += fmt::format("assume (m{1} -> [k{0}]m{1}) & (~m{1} -> [k{0}]~m{1})\n", i, j);
    }
  }
  text += "let round0 = " + some;
  for (int round = 1; round <= rounds; ++round) {
    text += fmt::format("\nlet round{} = round{}", round, round - 1);
    for (int i = 0; i < children; ++i) text += fmt::format(" & <k{0}>(round{1} & ~m{0})", i, round - 1);
  }
  return text + fmt::format("\ngoal g: {} -> [k0](round{} -> m0)", all, rounds);
}

TEST_CASE("a converse may be spelt in several ways, and prints in one") {
  const std::string sign = GENERATE("^-", " ^-", "⁻", "^-1", "⁻¹", "^{-1}", "^{-}", "^−", "˘");
  CHECK(to_string(pdl_goal(fmt::format("goal g: <a{0}>[a ; b{0}* + (a ; p?){0}{0}]q", sign)).formula) ==
        "<a^->[a ; (b^-)* + ((a ; p?)^-)^-]q");
}

TEST_CASE("a converse is typeset") {
  const Goal goal = pdl_goal("goal g: [(a*)^-]p");
  CHECK_THAT(report::typeset(goal.formula, report::Medium::html), Catch::Contains("<sup>∗</sup>)<sup>−</sup>]"));
  CHECK_THAT(report::typeset(goal.formula, report::Medium::latex), Catch::Contains("{}^{*}){}^{-}\\rbrack"));
}

TEST_CASE("Lean gets no goal that has a converse anywhere") {
  CHECK(report::lean_obstacle(pdl_goal("let back = a^-  assume [back]p  goal g: q")));
  CHECK(report::lean_obstacle(pdl_goal("goal g: [(<a^->p)?]q")));
  CHECK_FALSE(report::lean_obstacle(pdl_goal("let back = a^-  goal g: [a]q")));
}

TEST_CASE("a goal about a system has no converse") {
  const auto source = Source::from_text("t.3apl", "Properties:\n  goal g: [step^-]true\n");
  CHECK_THROWS_WITH(load(source), Catch::Contains("t.3apl:2:16: error: only plain PDL has the converse"));
}

TEST_CASE("a proof shows the converse axioms that it uses") {
  CHECK(certified(pdl_goal("goal g: p & [b^-]q -> [a]<a^->p | <b>r")).explanation ==
        std::vector<std::string>{"by converse: p -> [a]<a^->p"});
}

TEST_CASE("a countermodel has forward edges only, and keeps the worlds behind the first") {
  const Finding finding = certified(pdl_goal("goal g: ~(p & [a]false & <a^->(~p & [a^-]false))"));
  CHECK(finding.body == "model\nworld \"p\"\nworld to \"a\" 0\nend\n");
}

TEST_CASE("the muddy children know after as many rounds as they should") {
  CHECK(certified(pdl_goal(muddy_children(4, 3))).verdict == Verdict::proved);
  CHECK(certified(pdl_goal(muddy_children(4, 2))).verdict == Verdict::refuted);
}

TEST_CASE("a long way there and back takes few queries for each step") {
  constexpr int steps = 60;
  std::string way = "a";
  for (int i = 1; i < steps; ++i) way += i % 3 == 0 ? " ; b^-" : " ; a";
  Statistics statistics;
  const Goal goal = pdl_goal(fmt::format("let way = {} goal g: p -> [way]<way^->p", way));
  CHECK(certified(goal, {.statistics = &statistics}).verdict == Verdict::proved);
  CHECK(statistics.counts().at("pdl: propositional queries") < 4 * steps);
}

}  // namespace
}  // namespace warrant::testing
