// A certificate writes its own statement. None may pass for another.
#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {

TEST_CASE("a certificate cannot choose the settings of an expected goal") {
  const Scratch folder;
  const std::string source = folder.write("a.3apl",
                                          "Domains: n = 3\nBeliefUpdates: {} go {{p}}\nGoalBase: p\n"
                                          "PG-rules: p <- true | go\nProperties: goal small: init -> n < 2\n");
  const std::string goals = folder.write("more.goals", "goal more: init -> possibly B(p)\n");
  const std::string other = folder.write("other.goals", "goal more: init -> always B(p)\n");
  const auto certify = [&](const std::string& goal, const std::string& option, const std::string& value) {
    const Exit exit = run_warrant({"prove", source, "--goal", goal, option, value, "--json", "--out", folder.path()});
    return goal_named(exit, goal).at("certificate").get<std::string>();
  };
  const std::string small = certify("small", "-D", "n=1");
  CHECK_THAT(run_checker({source, small}).out, Catch::Contains("proved small\n  parameter: n=1\n"));
  CHECK_THAT(run_checker({source, small, "--goal", "small"}).err,
             Catch::Contains("rejected: it is about the source with -D n=1"));
  CHECK(run_checker({source, small, "-D", "n=2"}).status == 1);
  CHECK(run_checker({source, small, "--goal", "small", "-D", "n=1"}).status == 0);
  CHECK(run_checker({source, small, "-D", "n=1", "--goals", goals}).status == 1);

  const std::string more = certify("more", "--goals", goals);
  CHECK(run_checker({source, more, "--goal", "more"}).status == 1);
  CHECK(run_checker({source, more, "--goal", "more", "--goals", other}).status == 1);
  CHECK(run_checker({source, more, "--goal", "more", "--goals", goals}).status == 0);
}

TEST_CASE("a generated goal does not print as a goal of the source") {
  const Scratch folder;
  const std::string text = R"(warrant-certificate 1 goal "yes " query "p" verdict refuted model world end)";
  const Exit exit = run_checker({folder.write("a.pdl", two_goals), folder.write("a.cert", text)});
  CHECK_THAT(exit.out, Catch::Contains("refuted its own query, named \"yes \"") && !Catch::Contains("refuted yes"));
}

}  // namespace warrant::testing
