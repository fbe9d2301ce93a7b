// Goals of linear time, mostly through the real binaries.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "prover/tableau.hpp"
#include "tests/agents/programs.hpp"
#include "tests/support/process.hpp"

namespace warrant::agents::testing {
namespace {

using Catch::Contains;
using warrant::testing::Exit, warrant::testing::project_path, warrant::testing::Scratch;
using warrant::testing::run_checker, warrant::testing::run_warrant;

constexpr const char* flaky_link =
    "Environment: {} weather {{up}, {-up}}\n"
    "BeliefUpdates: {up} push {{delivered}}\n"
    "PlanBase: push\n";

Exit prove_linear(const std::string& text) {
  const Scratch folder;
  return run_warrant({"prove", folder.write("a.3apl", text), "--notes", "30"});
}

std::string linear_verdict(const std::string& text) {
  const std::unique_ptr<InterpretedProgram> model = program(text);
  return std::string(to_string(prove(*model, {{"g"}}, {.jobs = 1})[0].verdict));
}

}  // namespace

TEST_CASE("each case of linear time has the verdict in its name, and the checker accepts it", "[engine]") {
  const std::string name = GENERATE("link", "persistence", "toss");
  const std::string source = project_path("tests/cases/ltl/" + name + ".3apl");
  const Scratch folder;
  run_warrant({"prove", source, "--out", folder.path(), "--notes", "0"});
  for (const std::string& goal : program(warrant::testing::read_text(source))->goal_names()) {
    CAPTURE(goal);
    const std::string certificate = folder.path() / fmt::format("{}.{}.cert", name, goal);
    const std::string verdict = goal.ends_with("_holds") ? "proved" : "refuted";
    const Exit exit = run_checker({source, certificate, "--goal", goal, "--verdict", verdict});
    CHECK(exit.status == 0);
    if (name == "link") CHECK_THAT(exit.out, Contains("assuming: link: []<>B(up)\n  fairness: strong push\n"));
  }
}

TEST_CASE("the fairness that keeps a run from resting is shown beside a goal about the next state", "[engine]") {
  const std::string bell = "Environment: {} ring {{rung}}\nProperties: goal g: ltl next B(rung)\n";
  CHECK(linear_verdict(bell) == "refuted");
  CHECK_THAT(prove_linear(bell + "Fairness: weak ring").out, Contains("proved") && Contains("fairness: weak ring"));
}

TEST_CASE("the platoon and the rescue robot need their assumptions", "[engine]") {
  const auto [file, goal] = GENERATE(table<std::string, std::string>(
      {{"examples/platoon.3apl", "all_join"}, {"examples/rescue.3apl", "found_then_freed"}}));
  CHECK(run_warrant({"prove", project_path(file), "--notes", "0"}).status == 0);
  std::string text = warrant::testing::read_text(project_path(file));
  text.insert(text.find("  assume "), "//");
  const Scratch folder;
  CHECK(run_warrant({"prove", folder.write("a.3apl", text), "--goal", goal, "--notes", "0"}).status == 1);
}

TEST_CASE("the platoon's seeded bug is found", "[engine]") {
  const Exit exit = run_warrant({"prove", project_path("examples/platoon.3apl"), "-D", "bug=1", "--goal",
                                 "steers_only_when_close", "--notes", "0"});
  CHECK(exit.status == 1);
}

TEST_CASE("a run that halts or rests stays in its last state", "[engine]") {
  const auto [rest, verdict] = GENERATE(table<std::string, std::string>({
      // A rest is for ever, so it adds no step before an event.
      {"goal g: ltl next ~done(weather) -> []~done(weather)", "proved"},
      {"goal g: ltl next done(weather)", "refuted"},
      {"Fairness: weak weather  goal g: ltl next done(weather)", "proved"},
      {"goal g: ltl <>B(up) -> <>B(delivered)", "refuted"},
      {"goal g: ltl <>[]B(up) -> <>B(delivered)", "refuted"},
      {"Fairness: weak push  goal g: ltl <>[]B(up) -> <>B(delivered)", "proved"},
      {"Fairness: weak push  goal g: ltl []<>B(up) -> <>B(delivered)", "refuted"},
      {"assume a: []~B(up)  goal g: ltl [](idle & possibly B(delivered))", "proved"},
      {"assume a: []~B(up)  goal g: ltl ~possibly B(delivered)", "refuted"},
  }));
  CAPTURE(rest);
  CHECK(linear_verdict(flaky_link + rest) == verdict);
}

TEST_CASE("an assumption may rule out some of the initial states", "[engine]") {
  const std::string choice = "BeliefBase: one_of {a}, {b}\n";
  CHECK(linear_verdict(choice + flaky_link + "assume x: B(b)  goal g: ltl []~B(a)") == "proved");
  CHECK(linear_verdict(choice + flaky_link + "assume x: B(b)  goal g: ltl <>B(a)") == "refuted");
}

TEST_CASE("an ltl goal says nothing of what follows a fault", "[engine]") {
  const std::string counter =
      "Predicates: n(0..1)  BeliefBase: n(0)  BeliefUpdates: {n(N)} up {{-n(N), n(N + 1)}}  PlanBase: up; up\n";
  CHECK(linear_verdict(counter + "goal g: ltl <>[]B(n(1))") == "unknown");
  CHECK(linear_verdict(counter + "goal g: ltl <>B(n(1)) | <>[]B(n(0))") == "proved");
  CHECK(linear_verdict(counter + "goal g: ltl []B(n(0)) | []B(n(1))") == "refuted");
  CHECK(linear_verdict(counter + "assume a: []<>B(n(1))  goal g: ltl true") == "unknown");
  CHECK_THROWS_WITH(linear_verdict(counter + "assume a: []B(n(0))  goal g: ltl true"), Contains("no fair run meets"));
}

TEST_CASE("an ltl goal is approximated rightly where it is the first goal over its encoding", "[engine]") {
  const std::unique_ptr<InterpretedProgram> model = program(
      "Predicates: n(0..2)  BeliefBase: one_of {n(0)}, {n(1)}\nbig :- n(X), 4 / X > 1.\n"
      "BeliefUpdates: {} a {{p}}  PlanBase: a\ngoal g: ltl []B(p) | []B(n(0))");
  const std::string query = GENERATE("@refutation 0", "@refutation 1");
  CHECK(decide_over_system(model->goal({"g", query}), {}).verdict == Verdict::refuted);
}

TEST_CASE("an assumption that awaits something on all runs gets a warning", "[engine]") {
  const auto warnings = [](const std::string& assumption) {
    return prove_linear(flaky_link + ("assume a: " + assumption) + "\ngoal g: ltl true").err;
  };
  CHECK_THAT(warnings("<>inevitably B(up)"), Contains("speaks of other runs too") && Contains("`eventually f`"));
  CHECK_THAT(warnings("[]<>B(up) & []possibly B(delivered)"), !Contains("warning"));
}

TEST_CASE("assumptions that no run meets are an error", "[engine]") {
  const std::string rest = GENERATE("assume a: []B(up)\n", "assume a: <>[]B(up)\nassume b: []<>~B(up)\n",
                                    "Fairness: strong push\nassume a: []<>B(up) & []~B(delivered)\n");
  const Exit exit = prove_linear(flaky_link + rest + "goal g: ltl false");
  CHECK(exit.status == 2);
  CHECK_THAT(exit.err, Contains("error: no fair run meets") && Contains("assume a:"));
  CHECK_THAT(exit.out, !Contains("proved"));
}

TEST_CASE("the checker accepts no verdict where no run meets the assumptions", "[engine]") {
  const std::string text = flaky_link + std::string("assume a: []B(up)\ngoal g: ltl []B(delivered)\n");
  const Scratch folder;
  const std::string source = folder.write("a.3apl", text);
  const std::unique_ptr<InterpretedProgram> model = program(text);
  // Each of these is true of the goal's own system, so only the model's doubt stands in its way.
  const auto [query, verdict] = GENERATE(table<std::string, Verdict>(
      {{"", Verdict::refuted}, {"@refutation 0", Verdict::proved}, {"@no-run 0", Verdict::proved}}));
  const Goal goal = model->goal({"g", query});
  const Finding finding = decide_over_system(goal, {});
  REQUIRE(finding.verdict == verdict);
  const std::string certificate = to_string(checker::Statement{goal.ref, verdict}) + finding.body;
  const Exit exit = run_checker({source, folder.write("g.cert", certificate)});
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out + exit.err, Contains("whether some run meets the assumptions"));
}

TEST_CASE("a refutation is one lasso, with what fails at each step", "[engine]") {
  const Exit exit =
      prove_linear(flaky_link + std::string("Fairness: weak weather\ngoal g: ltl [](B(up) -> <>B(delivered))"));
  CHECK_THAT(exit.out, Contains("`<>B(delivered)` fails: `B(up)` is true, `B(delivered)` is false") &&
                           Contains("`[](B(up) -> <>B(delivered))` fails") && Contains("loop") && !Contains("@ltl"));
  CHECK_THAT(prove_linear(flaky_link + std::string("goal g: ltl <>[]B(up) | <>B(delivered)")).out,
             Contains("the run rests, so it stays in this state for ever") && Contains("may rest"));
}

TEST_CASE("a branching goal gets a caveat if its linear reading has the other verdict", "[engine]") {
  const auto output = [](const std::string& rest) { return prove_linear(flaky_link + rest).out; };
  CHECK_THAT(
      output("goal g: init -> (always inevitably B(up)) -> inevitably B(delivered)"),
      Contains(
          "caveat: this goal has operators of branching time; in linear time, as `ltl (always eventually B(up)) -> "
          "eventually B(delivered)`, it fails"));
  CHECK_THAT(output("assume a: <>B(up)  goal h: ltl true  goal g: init -> inevitably B(up)"),
             Contains("which `assume` does not restrict"));
  CHECK_THAT(output("goal g: ltl []inevitably B(up) -> <>B(delivered)"), Contains("as `ltl []eventually B(up) -> <>"));
  CHECK_THAT(output("goal g: init -> inevitably always B(up)"), !Contains("caveat"));
}

TEST_CASE("a vacuous ltl goal is noted", "[engine]") {
  const auto output = [](const std::string& rest) { return prove_linear(flaky_link + rest).out; };
  CHECK_THAT(output("assume a: []~B(up)  goal g: ltl [](B(up) -> <>B(delivered))"), Contains("(vacuous, "));
  CHECK_THAT(output("goal g: ltl []B(up) -> <>B(delivered)"), Contains("(vacuous, "));
  CHECK_THAT(output("goal g: ltl [](B(delivered) -> []B(delivered))"), Contains("proved") && !Contains("vacuous"));
  CHECK_THAT(prove_linear(flaky_link + std::string("assume a: <>B(up)  goal g: init -> true")).err,
             Contains("only the goals that start with `ltl`"));
}

TEST_CASE("an ltl goal with a branching equivalent needs no tableau") {
  const std::unique_ptr<InterpretedProgram> model = program(flaky_link);
  const std::string formula =
      GENERATE("[]<>B(up)", "[](B(up) -> <>B(delivered)) & ~<>halted", "[](B(up) -> next B(up))",
               "(B(up) release ~B(delivered))", "([]B(up) until B(delivered))");
  CHECK(model->goal({"g", "ltl " + formula}).system == model->main_encoding().system);
}

TEST_CASE("what is not linear time as Warrant writes it is refused, with a hint") {
  const auto [entry, message] = GENERATE(table<std::string, std::string>({
      {"goal g: init -> eventually B(up)",
       "write `init -> inevitably f` in branching time, or start the goal with `ltl`"},
      {"goal g: AG (B(up) -> AF B(delivered))", "for `AG`, write `init -> always f`"},
      {"goal g: init -> EF B(up)", "for `EF`, write `init -> possibly f`"},
      {"goal g: []<>B(up)", "start the goal with `ltl` and write `[]f`"},
      {"goal g: ltl G(B(up) -> F B(delivered))", "for `G`, write `[]f`"},
      {"goal g: ltl G(B(up))", "for `G`, write `[]f`"},
      {"goal g: ltl (B(up) U B(delivered))", "write `(f until g)`"},
      {"goal g: ltl B(up) && B(up)", "the connectives are"},
      {"goal g: ltl possibly <>B(up)", "cannot stand under an operator of branching time"},
      {"goal g: init -> ltl <>B(up)", "`ltl` stands once"},
      {"goal g: ltl [](B(up) -> B(up) until B(delivered))", "it is not clear how far `until` reaches"},
      {"goal g: ltl (forall X in 1..2: B(up) until B(up))", "it is not clear how far `until` reaches"},
      {"goal g: ltl eventually B(up) & B(delivered)", "it is not clear how far `eventually` reaches"},
      {"assume []B(up)", "`assume NAME: FORMULA`"},
      {"assume a: []B(upp)", "did you mean `up`?"},
      {"Predicates: p(1..500) BeliefBase: one_of {p(X)}\ngoal g: ltl forall X in 1..500: <>[]B(p(X))",
       "test.3apl:5:9: error: the tableau of this formula is too large"},
  }));
  CAPTURE(entry);
  CHECK_THAT(refusal(std::string(flaky_link) + (entry.starts_with("assume") ? "Properties: " : "") + entry),
             Contains(message));
}

}  // namespace warrant::agents::testing
