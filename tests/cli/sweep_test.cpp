#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

struct Sized {
  Scratch folder;
  std::string counter = folder.write("counter.3apl", R"(
    Domains: n = 2, level = 0..n
    Predicates: at(level)
    BeliefBase: at(0)
    BeliefUpdates: {at(X), X < n} up {{-at(X), at(X + 1)}}
    PlanBase: while not at(n) do up
    Properties:
      goal low: init -> always forall X in level: B(at(X)) -> X < 4
      goal ends: init -> inevitably B(at(n)))");
  std::string formulas = folder.write("a.pdl", "goal k: [a](p & q) -> [a]p");
};

}  // namespace

TEST_CASE_METHOD(Sized, "a sweep has a row for each size, and tells the least counterexample") {
  const Exit exit = run_warrant({"prove", counter, "--sweep", "n=2..5"});
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out, Catch::Matches(R"([^]*\n3 +proved.*proved.*\n4 +refuted.*proved.*\n5 +refuted[^]*)"));
  CHECK_THAT(exit.out, Catch::Contains("at n = 4:\nrefuted  low") && !Catch::Contains("at n = 5"));
}

TEST_CASE_METHOD(Sized, "a sweep's certificates name their sizes") {
  const std::string out = folder.path() / "out";
  const Exit exit = run_warrant({"prove", counter, "--sweep", "n=1,3", "--goal", "low", "--json", "--out", out});
  REQUIRE(exit.status == 0);
  const nlohmann::json goals = nlohmann::json::parse(exit.out).at("goals");
  REQUIRE(goals.size() == 2);
  CHECK(goals[1].at("parameters").at("n") == "3");
  CHECK(run_checker({counter, goals[1].at("certificate"), "-D", "n=3"}).status == 0);
}

TEST_CASE_METHOD(Sized, "a sweep keeps its table when a size is refused") {
  const Exit exit = run_warrant({"prove", counter, "--sweep", "n=2,900000000,3"});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.out, Catch::Contains("It ends at n = 900000000") && Catch::Contains("2 proved"));
}

TEST_CASE_METHOD(Sized, "a malformed sweep is refused") {
  const std::string option =
      GENERATE("n", "n=", "=2", "n=5..2", "n=2..", "n=2.5", "n=2.", "n=a", "n=1..9999", "m=1..2");
  CAPTURE(option);
  CHECK(run_warrant({"prove", counter, "--sweep", option}).status == 2);
}

TEST_CASE_METHOD(Sized, "a parameter goes to the files that have it") {
  const Exit exit = run_warrant({"prove", counter, formulas, "-D", "n=4", "--json"});
  CHECK(goal_named(exit, "low").at("verdict") == "refuted");
  CHECK(goal_named(exit, "k").at("parameters").empty());
  CHECK_THAT(run_warrant({"prove", counter, formulas, "-D", "m=4"}).err, Catch::Contains("defines no `m`"));
}

}  // namespace warrant::testing
