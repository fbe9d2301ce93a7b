#include "tests/lean/lean.hpp"

namespace warrant::testing {
namespace {

TEST_CASE("the package's own Lean tests pass") {
  if (!has_lean()) return;
  const std::string file = GENERATE("tests/lean/Axioms.lean", "tests/lean/Forgeries.lean", "tests/lean/Tactics.lean",
                                    "examples/lean/Examples.lean");
  const Exit exit = check_file(project_path(file));
  INFO(file << '\n' << exit.out << exit.err);
  CHECK(exit.status == 0);
}

TEST_CASE("`warrant_check` proves a goal from an archived certificate, with no prover") {
  if (!has_lean()) return;
  const Scratch scratch;
  const std::string program = "BeliefUpdates: {-p} a {{p}, {}} GoalBase: p PG-rules: p <- true | while -p do a\n";
  const std::string source = scratch.write("retry.3apl", program + "Properties: goal may: init -> <run>B(p)\n");
  REQUIRE(run_warrant({"prove", source, "--out", scratch.path()}).status == 0);
  const std::string file =
      scratch.write("Archive.lean", "import Warrant\nopen Warrant\ndef retry := agent% \"" + program + R"lean("
theorem may : retry ⊨ property% "init -> <run>B(p)" := by warrant_check "retry.may.cert"
#print axioms may
)lean");
  const Exit exit = run_program({"env", "WARRANT=/bin/false", project_path("lean/setup.sh"), "lean", file});
  INFO(exit.out << exit.err);
  CHECK(exit.status == 0);
  CHECK_THAT(exit.out, Catch::Contains("[propext, Classical.choice, Quot.sound, may._native.warrant.ax_1"));
}

}  // namespace
}  // namespace warrant::testing
