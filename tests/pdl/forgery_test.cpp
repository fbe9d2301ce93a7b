#include <catch2/catch.hpp>

#include "tests/pdl/support.hpp"

namespace warrant::testing {
namespace {

// The variables are 1 true, 2 p, 3 [a]p, 4 p & ~[a]p, 5 [a*]p, 6 [a][a*]p and 7 p & ~[a*]p. 15 is the hypothesis.
constexpr const char* induction_source = "assume p -> [a]p  goal g: p -> [a*]p";
constexpr const char* induction_proof = R"(proof
  induction 6 -3 0 .
  leaves
  -2 -15 12 0 3 14 21 8 22 .  qed 23 .
  -7 0 17 18 13 21 8 25 .  qed 26 .
  end)";

std::string rejection(const std::string& source, Verdict verdict, const std::string& body) {
  try {
    check_body(pdl_goal(source), verdict, body);
  } catch (const checker::Rejection& error) {
    return error.what();
  }
  return "accepted";
}

std::string after_edit(const std::string& from, const std::string& to) {
  std::string body = induction_proof;
  return rejection(induction_source, Verdict::proved, body.replace(body.find(from), from.size(), to));
}

TEST_CASE("the proof that the docs show is accepted, and no forgery of it") {
  using Catch::Contains;
  CHECK(rejection(induction_source, Verdict::proved, induction_proof) == "accepted");
  CHECK_THAT(after_edit("6 -3 0", "5 -3 0"), Contains("5 is not a box"));
  CHECK_THAT(after_edit("6 -3 0", "6 -2 0"), Contains("2 is not a box"));
  CHECK_THAT(after_edit("6 -3 0", "6 3 0"), Contains("no other, must be positive"));
  CHECK_THAT(after_edit("6 -3 0", "-6 -3 0"), Contains("must be positive"));
  CHECK_THAT(after_edit("6 -3 0", "0"), Contains("clause is empty"));
  CHECK_THAT(after_edit("6 -3 0", "13 -3 0"), Contains("there is no variable 13"));
  CHECK_THAT(after_edit("6 -3 0", "-2147483648 0"), Contains("there is no variable"));
  CHECK_THAT(after_edit("6 -3 0", "6 0"), Contains("without a conflict"));
  CHECK_THAT(after_edit("induction 6 -3 0 .", "modal 6 -3 0"), Contains("there is no variable 15"));
  CHECK_THAT(after_edit("-2 -15 12 0", "-2 12 0"), Contains("without a conflict"));
  CHECK_THAT(after_edit("qed 23", "qed 24"), Contains("there is no clause 24"));
  CHECK_THAT(after_edit("8 25 .", "8 22 ."), Contains("not a unit clause"));
  CHECK_THAT(after_edit("qed 26 .", "qed ."), Contains("without a conflict"));
  CHECK_THAT(after_edit("qed 26 .", ""), Contains("found `end`"));
  CHECK_THAT(after_edit("end", ""), Contains("cut off"));
  CHECK_THAT(after_edit("end", "end end"), Contains("text after"));
  CHECK_THAT(rejection(induction_source, Verdict::refuted, induction_proof), Contains("expected `model`"));
  CHECK_THAT(rejection(induction_source, Verdict::unknown, induction_proof), Contains("no certificate can"));
  CHECK(rejection("assume ~p -> [a]p  goal g: p -> [a*]p", Verdict::proved, induction_proof) != "accepted");
}

TEST_CASE("the rule K keeps to one action") {
  CHECK_THAT(rejection("goal g: [a]p -> [b]p", Verdict::proved, "proof modal 4 -3 0 leaves qed . qed . end"),
             Catch::Contains("one action"));
}

TEST_CASE("a proof with converse holds for its own goal only") {
  // 3 is [a^-]~p and 4 is [a]~3. Their axioms have the boxes 7 and 10, and are the clauses 31 and 32.
  const auto with = [](const std::string& goal, const std::string& step) {
    return rejection("goal g: " + goal, Verdict::proved,
                     "proof " + step + " leaves qed 12 . -5 0 7 31 19 8 34 . qed 35 . end");
  };
  CHECK(with("p -> [a]<a^->p", "modal 4 -7 0") == "accepted");
  CHECK(with("p -> [a^-]<a>p", "modal 4 -7 0") == "accepted");
  CHECK_THAT(with("p -> [a]<a^->p", "modal 4 -3 0"), Catch::Contains("one direction"));
  CHECK_THAT(with("p -> [a]<a^->p", "induction 4 -3 0 ."), Catch::Contains("one direction"));
  CHECK_THAT(with("p -> [a]<a^->p", "modal 4 -10 0"), Catch::Contains("one direction"));
  for (const char* invalid : {"p -> [a]<a>p", "p -> [a^-]<a^->p", "p -> [a]<b^->p", "p -> [a]<(a^-)^->p"}) {
    CHECK_THAT(with(invalid, "modal 4 -7 0"), Catch::Contains("there is no variable 7"));
  }
  CHECK(with("~p -> [a]<a^->p", "modal 4 -7 0") != "accepted");
}

TEST_CASE("a countermodel cannot give a converse edges of its own") {
  const auto with = [](const std::string& worlds) {
    return rejection("goal g: [a^-]p", Verdict::refuted, "model " + worlds + " end");
  };
  CHECK(with(R"(world "p"  world to "a" 0)") == "accepted");
  CHECK_THAT(with(R"(world "p" to "a" 1  world)"), Catch::Contains("the goal holds"));
  CHECK_THAT(with(R"(world "p" to "a^-" 1  world)"), Catch::Contains("the goal holds"));
}

TEST_CASE("a skeleton for an invalid goal has no leaves") {
  const auto [source, skeleton] = GENERATE(table<std::string, std::string>(
      {{"goal g: [a*]p", "proof induction 4 0 ."},                 // no base case
       {"goal g: p & [a]p -> [a*]p", "proof induction 6 -3 0 ."},  // not inductive
       {"goal g: [(true?)*]p", "proof induction ."},               // a round with no step
       {"assume <a>true goal g: <a*>p", "proof induction 5 0 ."},  // an eventuality put off for ever
       {"goal g: <a><a^->p -> p", "proof modal 4 0"},              // the way back taken for the only one
       {"goal g: p -> [a]p", "proof modal 3 0"}}));                // a local fact taken for a global one
  CAPTURE(source);
  const Goal goal = pdl_goal(source);
  REQUIRE(decide_pdl(goal, {}).verdict == Verdict::refuted);
  CHECK_THROWS_WITH(rebuild_pdl_leaves(goal, Verdict::proved, skeleton, {}), Catch::Contains("is false"));
  for (const SolverKind solver : {SolverKind::z3, SolverKind::cvc5}) {
    CHECK_THROWS_WITH(discharge_pdl_obligations(goal, Verdict::proved, skeleton, {.solver = solver}),
                      Catch::Contains("is false"));
  }
}

TEST_CASE("a countermodel must be one") {
  using Catch::Contains;
  const auto with = [](const std::string& worlds) {
    return rejection("assume <a>true  goal g: [a*]p", Verdict::refuted, "model " + worlds + " end");
  };
  CHECK(with(R"(world "p" to "a" 1  world to "a" 1)") == "accepted");
  CHECK_THAT(with(R"(world "p" to "a" 1  world)"), Contains("assumption 1 fails in world 1"));
  CHECK_THAT(with(R"(world "p" to "a" 0  world to "a" 1)"), Contains("the goal holds in world 0"));
  CHECK_THAT(with(R"(world "p" to "a" 0 to "b" 1  world to "a" 1)"), Contains("the goal holds in world 0"));
  CHECK_THAT(with(R"(world "p" to "a" 1)"), Contains("there is no world 1"));
  CHECK_THAT(with(R"(world "p" to "a" -1)"), Contains("there is no world -1"));
  CHECK_THAT(with(""), Contains("there is no world 0"));
  // A loop does not fulfil an eventuality.
  CHECK_THAT(rejection("goal g: ~<a*>p", Verdict::refuted, R"(model world to "a" 0 end)"), Contains("the goal holds"));
}

TEST_CASE("a goal with an until has no such certificate") {
  const auto formulas = std::make_shared<Formulas>();
  const Goal goal{.formulas = formulas, .formula = formulas->inevitably(formulas->atom("p"))};
  CHECK_THROWS_WITH(check_body(goal, Verdict::refuted, "model world end"), Catch::Contains("plain PDL"));
  CHECK_THROWS_AS(decide_pdl(goal, {}), LimitError);
}

}  // namespace
}  // namespace warrant::testing
