#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/pdl/support.hpp"

namespace warrant::testing {
namespace {

// `x0` is `first`, and each further name is the pattern of the one before it.
std::string chain(const std::string& first, const std::string& pattern, int length) {
  std::string text = "let x0 = " + first + '\n';
  for (int i = 1; i <= length; ++i) {
    text += fmt::format("let x{} = {}\n", i, fmt::format(fmt::runtime(pattern), fmt::format("x{}", i - 1)));
  }
  return text;
}

TEST_CASE("a defined name stands for its whole text, wherever the definition is") {
  const std::string text = GENERATE(
      "let x = a + b  goal g: [x ; c]p <-> [a ; c]p & [b ; c]p", "goal g: ~x <-> ~p & ~q  let x = y | q  let y = p",
      "let x = p  goal g: [x]x <-> [p]p", "let x = (p -> q)?  goal g: <x>true <-> ~p | q",
      "let x = p & q  goal g: [while x do a]~x", "let x = if p then a else b  goal g: p & <x>q -> <a>q",
      "let x = skip  goal g: [x]p <-> p", "let step = a ; b  goal g: [step^-]p <-> [b^-][a^-]p",
      "let x = [a]p  assume x  goal g: [a*]x", "assume let  goal g: [let]let  let let1 = let");
  CAPTURE(text);
  CHECK(certified(pdl_goal(text)).verdict == Verdict::proved);
}

TEST_CASE("a definition prints as its name, and changes no certificate") {
  const Goal named = pdl_goal("let x = a + b  let y = p  goal g: [x*]y -> [(a + b)*][x*]p");
  CHECK(to_string(named.formula) == "[x*]y -> [(a + b)*][x*]p");
  CHECK(certified(named).body == certified(pdl_goal("goal g: [(a + b)*]p -> [(a + b)*][(a + b)*]p")).body);
}

TEST_CASE("a faulty definition gets a located error") {
  const auto [text, message] = GENERATE(table<std::string, std::string>(
      {{"let x = a ; b\ngoal g: x", "2:9: error: `x` is a program"},
       {"let x = a | b\ngoal g: [x]p", "2:10: error: `x` is a formula"},
       {"let x = a + x", "1:13: error: `x` is defined in terms of itself"},
       {"let x = ~y\nlet y = [a]x", "2:12: error: `x` is defined in terms of itself"},
       {"let x = y\nlet y = x\ngoal g: x", "2:9: error: `x` is defined in terms of itself"},
       {"let x = p & q\ngoal g: [x*^-]p", "2:10: error: `x` is a formula"},
       {"let x = p\nlet x = q", "2:5: error: line 1 already defines `x`"},
       {"let skip = a", "1:5: error: `skip` has a meaning already"},
       {"let k(i) = a", "1:6: error: expected `=`"},
       {"let x = (a + b\ngoal g: p", "1:15: error: expected `)`"},
       {"let x = p & \ngoal g: p", "1:12: error: expected a formula"},
       {"let x = a ; \ngoal g: p", "1:12: error: expected a program"},
       {"let x = p? ; a | ~p? ; b", "1:14: error: the `|` makes `a` an atom"},
       {"let know = a*\ngoal g: [knwo]p", "2:10: error: no assumption or definition has the action `knwo`"}}));
  CAPTURE(text);
  CHECK_THROWS_WITH(load(Source::from_text("t.pdl", text)), Catch::Contains("t.pdl:" + message));
}

TEST_CASE("definitions share formulas, and are refused where they would grow without bound") {
  CHECK(certified(pdl_goal(chain("p", "{0} & [a]{0}", 60) + "goal g: [a*]p -> x60")).verdict == Verdict::proved);
  CHECK_THROWS_WITH(pdl_goal(chain("a", "{0} ; {0}", 60) + "goal g: [x60]p"), Catch::Contains("longer than the limit"));
  CHECK_THROWS_WITH(pdl_goal(chain("true?", "{0} + {0}", 60) + "goal g: [x60]p"),
                    Catch::Contains("longer than the limit"));
  CHECK_THROWS_WITH(pdl_goal(chain("p", "~{0}", 6'000) + "goal g: x6000"), Catch::Contains("nested deeper"));
}

TEST_CASE("a name is no slip for the one that it defines") {
  CHECK(load(Source::from_text("t.pdl", "let steps = step*  let U = a + b  goal g: [steps ; U]p"))->warnings.empty());
}

TEST_CASE("a slip among the goals alone gets a caveat") {
  CHECK(pdl_goal("goal g: charged & [a]charged -> chargd").caveats ==
        std::vector<std::string>{"`chargd` occurs only here, and is spelt almost like `charged`"});
  CHECK(pdl_goal("goal g: locked & at_a & p1 -> unlocked | at_b | p2").caveats.empty());
}

TEST_CASE("vacuity is looked for inside a defined formula") {
  const auto model = load(Source::from_text(
      "t.pdl", "let broken = p & ~p  let safe = broken -> q // why\n let all = [a*]safe  goal g: all"));
  const std::vector<Probe> probes = model->probes(model->goal({"g"}), Verdict::proved);
  REQUIRE(probes.size() == 1);
  CHECK_THAT(probes[0].note, Catch::Contains("the antecedent `broken`"));
  CHECK(certified(model->goal(probes[0].question)).verdict == Verdict::proved);
}

}  // namespace
}  // namespace warrant::testing
