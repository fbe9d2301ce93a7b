// Goals of linear time about an institution, through the real binaries.
#include <catch2/catch.hpp>

#include "tests/support/process.hpp"

namespace warrant::fievel {
namespace {

using Catch::Contains;

constexpr const char* switching_institution = R"(
base-events: action press(); action lift();
institution lamp {
  status-function user { powers light <- TRUE; darken <- TRUE; }
  status-function lit { }
  institutional-events:
    institutional-action light() eff assign lit(subject=actor);
    institutional-action darken() eff revoke lit(subject=actor);
  conventions: press =c=> light; lift =c=> darken;
}
individuals: AID = {ann};
initially: user(subject=ann);
fairness: time;
)";

warrant::testing::Exit prove_lamp(const std::string& entries) {
  const warrant::testing::Scratch folder;
  const std::string source = folder.write("lamp.fievel", switching_institution + entries);
  warrant::testing::Exit exit =
      warrant::testing::run_warrant({"prove", source, "--goal", "g", "--notes", "30", "--out", folder.path()});
  if (exit.status < 2) CHECK(warrant::testing::run_checker({source, folder.path() / "lamp.g.cert"}).status == 0);
  return exit;
}

}  // namespace

TEST_CASE("an institution's ltl goals are decided under its assumptions") {
  const std::string goal = "goal g: ltl []<>assigned(lit)\n";
  CHECK_THAT(prove_lamp(goal).out, Contains("refuted  g") && Contains("`<>assigned(lit)` fails"));
  CHECK_THAT(prove_lamp("assume keen: []<>happens(press)\n" + goal).out,
             Contains("proved   g") && Contains("assuming: keen: []<>happens(press)"));
  CHECK_THAT(prove_lamp(goal + "assume once: <>happens(press)").out, Contains("refuted  g"));
  const warrant::testing::Exit unmet = prove_lamp("assume frozen: <>[] not happens(time)\n" + goal);
  CHECK(unmet.status == 2);
  CHECK_THAT(unmet.err, Contains("no fair run meets this assumption"));
}

TEST_CASE("an institution's goals get the notes and hints of linear time") {
  CHECK_THAT(prove_lamp("goal g: (AG AF happens(press)) -> AG assigned(lit)").out, Contains("in linear time"));
  CHECK_THAT(prove_lamp("assume idle: [] not happens(press)  goal g: ltl [](assigned(lit) -> <>happens(lift))").out,
             Contains("(vacuous, "));
  CHECK_THAT(prove_lamp("assume a: []AF happens(time)  goal g: ltl true").err, Contains("speaks of other runs too"));
  CHECK_THAT(prove_lamp("goal g: eventually assigned(lit)").err, Contains("for `eventually`, write `AF f`"));
  CHECK_THAT(prove_lamp("goal g: ltl G(assigned(lit))").err, Contains("for `G`, write `[]f`"));
}

}  // namespace warrant::fievel
