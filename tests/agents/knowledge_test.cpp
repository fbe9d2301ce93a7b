// What agents know: the examples, what a view holds, the errors, and how a refutation is told.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "tests/agents/programs.hpp"
#include "tests/support/shared.hpp"

namespace warrant::agents::testing {
namespace {

using Catch::Contains;
using warrant::testing::Exit, warrant::testing::project_path, warrant::testing::read_text, warrant::testing::Scratch;
using warrant::testing::run_checker, warrant::testing::run_warrant;

constexpr const char* coin_in_a_box =
    "Predicates: heads, open\n"
    "agent tosser { Observes: heads  BeliefUpdates: {} toss {{heads}, {}}  PlanBase: toss }\n"
    "agent guest { Observes: open }\n";

std::string knowledge_verdict(const std::string& text, const std::string& formula) {
  const std::unique_ptr<InterpretedProgram> model = program(text + "\nProperties: goal g: " + formula);
  return std::string(to_string(prove(*model, {{"g"}}, {.jobs = 1})[0].verdict));
}

}  // namespace

TEST_CASE("each case about paths has the verdict in its name, and the checker accepts it", "[shared]") {
  const auto cases = warrant::testing::shared_path("cases/paths");
  if (!cases) return;
  for (const auto& file : std::filesystem::directory_iterator(*cases)) {
    const Scratch folder;
    run_warrant({"prove", file.path(), "--out", folder.path(), "--notes", "0"});
    for (const std::string& goal : program(read_text(file.path()))->goal_names()) {
      CAPTURE(file.path(), goal);
      const std::string certificate = folder.path() / fmt::format("{}.{}.cert", file.path().stem().string(), goal);
      const std::string verdict = goal.ends_with("_fails") ? "refuted" : "proved";
      CHECK(run_checker({file.path(), certificate, "--goal", goal, "--verdict", verdict}).status == 0);
    }
  }
  CHECK_THAT(run_warrant({"prove", *cases / "anonymity.3apl", "-D", "n=2"}).out, Contains("refuted  anonymous_holds"));
}

TEST_CASE("the examples of knowledge have their published verdicts", "[engine]") {
  const std::string name = GENERATE("bit_transmission", "cryptographers", "muddy_children");
  const std::string source = project_path("examples/" + name + ".3apl");
  const Exit exit = run_warrant({"prove", source, "--notes", "0"});
  CHECK(exit.status == 0);
  CHECK(exit.err.empty());
}

TEST_CASE("a proof of anonymity is rejected where the agent sees more", "[engine]") {
  const Scratch folder;
  std::string text = read_text(project_path("examples/cryptographers.3apl"));
  const std::string source = folder.write("a.3apl", text);
  REQUIRE(
      run_warrant({"prove", source, "--goal", "payer_stays_hidden", "--out", folder.path(), "--cross-check"}).status ==
      0);
  const std::string certificate = folder.path() / "a.payer_stays_hidden.cert";
  CHECK(run_checker({source, certificate}).status == 0);
  const std::string nosy = folder.write("b.3apl", text.insert(text.find("said(_, _)"), "coin(_, _), "));
  CHECK(run_checker({nosy, certificate}).status == 1);
  const Exit exit = run_warrant({"prove", nosy, "--goal", "payer_stays_hidden", "--notes", "0"});
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out, Contains("diner(1) knows what holds in every reachable state where it sees just this: "));
}

TEST_CASE("a view holds what the manual lists, and no more", "[engine]") {
  const std::string coin = "Predicates: c BeliefBase: any_of {c}\n";
  const auto [text, formula, verdict] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {coin + "agent a { Observes: c }", "init -> B(c) -> K(a, B(c))", "proved"},
      {coin + "agent a { }", "init -> ~K(a, B(c))", "proved"},
      {coin + "agent a(I in 1..2) { Observes: c } agent b { }", "init -> B(c) -> Common(a, B(c))", "proved"},
      // A belief that its own rule derives, a goal that is dropped, and a plan that goes on.
      {coin + "agent a { Observes: BeliefBase: sure :- c. }", "init -> B(c) -> K(a, B(c))", "proved"},
      {coin + "agent a { Observes: GoalBase: c }", "init -> B(c) -> K(a, B(c))", "proved"},
      {coin + "agent a { Observes: PlanBase: c? }", "init -> always (P(a, skip) -> K(a, B(c)))", "proved"},
      // It does not see what it writes, nor remember what it did.
      {coin_in_a_box + std::string("agent a { Observes: BeliefUpdates: {} pry {{open}, {}} PlanBase: pry }"),
       "init -> always ~K(a, B(open))", "proved"},
      {coin + "agent a { Observes: BeliefUpdates: {} l {{}} {} r {{}} PlanBase: if c then l else r }",
       "init -> always ~K(a, done(a.l))", "proved"},
      // One plan is one view, whether a value was written in it or bound.
      {coin + "agent a { Observes: BeliefUpdates: {} go(X) {{}} PG-rules: <- c | go(1), <- -c and X in 1..2 | go(X) }",
       "init -> always ~K(a, B(c))", "proved"},
      {"Predicates: at(1..3) BeliefBase: one_of {at(1..3)}\n"
       "agent a { Observes: BeliefUpdates: {} go(X) {{}} PG-rules: <- at(X) | go(X mod 2) }",
       "init -> (always ~K(a, B(at(1)))) & (B(at(2)) -> possibly K(a, B(at(2))))", "proved"},
      {"Schedule: turns agent a { } agent b { BeliefUpdates: {} go {{gone}} PlanBase: go }",
       "init -> always ~K(a, B(b, gone))", "proved"},
      {"agent a { } agent b { PlanBase: Send(a, hi) }", "init -> always (B(a, received(b, hi)) -> K(a, P(b, skip)))",
       "proved"},
      // Agents know neither the assumptions nor what follows a fault.
      {coin + "agent a { } Properties: assume heads: B(c)", "ltl B(c) & ~K(a, B(c))", "proved"},
      {"Predicates: n(0..0), bad BeliefBase: n(0) Environment: {n(X)} up {{n(X + 1)}} agent a { }",
       "init -> K(a, ~B(bad))", "unknown"},
      {"Predicates: n(0..0), bad BeliefBase: n(0) Environment: {n(X)} up {{n(X + 1)}} agent a { }",
       "init -> K(a, B(bad))", "refuted"},
      {"Predicates: n(0..0), bad BeliefBase: n(0) Environment: {bad, n(X)} up {{n(X + 1)}} {bad} e {{-bad}} agent a { "
       "}",
       "init -> K(a, ~B(bad))", "proved"},
  }));
  CAPTURE(text, formula);
  CHECK(knowledge_verdict(text, formula) == verdict);
}

TEST_CASE("slips about knowledge are errors") {
  const std::string box = coin_in_a_box;
  const std::string at = "Predicates: at(1..3) agent a(I in 1..3) { Observes: ";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {box + "agent a { Observes: haeds }", "did you mean `heads`?"},
      {box + "agent a { Observes: heads(_) }", "`heads` takes 0 arguments"},
      {box + "agent a { BeliefBase: mine Observes: mine }", "`mine` is this agent's own"},
      {box + "Observes: heads", "belongs inside an agent"},
      {at + "at(4) }", "`4` is never argument 1 of `at`"},
      {at + "at(I + 3) }", "`I + 3` is never argument 1 of `at`"},
      {at + "at(X) }", "`X`"},
      {box + "agent a { PlanBase: heads? } goal g: init -> K(a, true)", "`a` uses the shared `heads`"},
      {box + "goal g: K(guest, B(heads))", "start the goal with `init ->`"},
      {box + "goal g: init -> K(gest, B(heads))", "did you mean `guest`?"},
      {box + "goal g: init -> Common({guest, host}, B(heads))", "there is no agent `host`"},
      {box + "goal g: init -> Common({}, B(heads))", "no member"},
      {box + "goal g: init -> K(B(heads))", "write `K(agent, formula)`"},
      {box + "goal g: ltl K(guest, <>B(heads))", "error"},
      {"BeliefBase: p goal g: init -> K(a, B(p))", "needs an agent with a name"},
      {"agent a { BeliefUpdates: {} s {{}} PlanBase: m PR-rules: m; ... <- true | m; s; ... } goal g: init -> K(a, "
       "true)",
       "plans can grow without end"},
  }));
  CAPTURE(text);
  CHECK_THAT(refusal(text), Contains(message));
  CHECK(refusal(at + "at(I + 1) }").empty());
}

TEST_CASE("`Observes` and `K` may still be a program's own names") {
  const auto model = program(
      "BeliefUpdates: {} go {{}} BeliefBase: p, Observes :- p. PG-rules: Observes: <- p | go  Observer: <- p | go\n"
      "goal g: forall X in {K(1)}: K(1) = X");
  CHECK(model->specification().agents[0].planning_rules[0].name == "Observes");
  CHECK(program("Predicates: p agent a { PG-rules: <- true | skip Observes: p }")->specification().agents[0].observed);
}

TEST_CASE("a test of an atom that the agent does not observe gets a warning") {
  const auto warnings = [](const std::string& seen) {
    return program(std::string(coin_in_a_box) + "agent a { PlanBase: heads? Observes: " + seen + " }")->warning_lines();
  };
  REQUIRE(warnings("open").size() == 1);
  CHECK_THAT(warnings("open")[0], Contains("the shared `heads`, which the agent does not observe"));
  CHECK(warnings("heads").empty());
}

TEST_CASE("a refutation of knowledge shows two runs side by side", "[engine]") {
  const Scratch folder;
  const std::string goal =
      GENERATE("init -> always (B(heads) -> K(guest, B(heads)))", "ltl [](B(heads) -> K(guest, B(heads)))");
  const std::string source = folder.write("a.3apl", coin_in_a_box + ("goal g: " + goal));
  const std::string out = run_warrant({"prove", source, "--explain"}).out;
  CHECK_THAT(out, Contains("paths 1 and 2 side by side") && Contains("| path 2, of ") &&
                      Contains("guest cannot tell the end of this path from the end of path 1") &&
                      Contains("only path 1 has `heads`") && !Contains("@"));
}

TEST_CASE("an export takes knowledge that one path refutes, and refuses the rest in the goal's terms") {
  const Scratch folder;
  const std::string source = folder.write(
      "a.3apl", coin_in_a_box + std::string("goal g: init -> K(guest, ~B(open)) goal h: init -> ~K(guest, B(heads))"));
  CHECK(run_warrant({"export", "--to", "smv", source, "--goal", "g"}).status == 0);
  const Exit exit = run_warrant({"export", "--to", "smv", source, "--goal", "h"});
  CHECK(exit.status == 2);
  CHECK_THAT(exit.err, Contains("knowledge") && !Contains("@"));
}

}  // namespace warrant::agents::testing
