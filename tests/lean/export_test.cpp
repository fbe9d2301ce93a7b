#include <fmt/core.h>

#include "tests/lean/lean.hpp"

namespace warrant::testing {
namespace {

// One author and many conferences: about 6^count reachable belief bases.
std::string conferences(int count) {
  std::string updates;
  std::string goals;
  std::string planning;
  std::string revision;
  std::string earned = "true";
  for (int index = 0; index < count; ++index) {
    const auto numbered = [&](std::string text) {
      for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#'))
        text.replace(at, 1, std::to_string(index));
      return text;
    };
    updates += numbered(R"(
      {-paper#, -late#} write# {{paper#}, {paper#, late#}}
      {paper#, -late#, -clear#} request# {{}, {late#}, {clear#}, {late#, clear#}}
      {paper#, -late#, clear#} submit# {{}, {accepted#}}
      {paper#, -late#} revise# {{}, {late#}}
      {-ticket#} buy# {{ticket#}}
      {ticket#} go# {{attend#}})");
    goals += numbered(" attend#");
    planning += numbered("attend# <- -paper# and -late# | write#; request#; submit#; if accepted# then travel#\n");
    revision += numbered(R"(
      request#; submit#; if accepted# then travel# <- late# | skip,
      submit#; if accepted# then travel# <- late# | skip,
      submit#; if accepted# then travel# <- -late# and -clear# | revise#; request#; submit#; if accepted# then travel#,
      travel# <- fly | buy#; go#)");
    earned += numbered(" & (B(attend#) -> B(accepted#) & B(clear#))");
  }
  return fmt::format(
      "BeliefUpdates:{}\nBeliefBase: fly\nGoalBase:{}\nPG-rules:\n{}PR-rules:{}\nProperties:\n"
      "goal safe_holds: init -> always ({})\n",
      updates, goals, planning, revision, earned);
}

TEST_CASE("Lean accepts every goal of the conference example, as a theorem about the program") {
  if (!has_lean()) return;
  const std::string text = exported(project_path("examples/conference.3apl"));
  CHECK(occurrences(text, "system%") == 0);
  CHECK_THAT(text, Catch::Contains("theorem «may_attend» :\n    program ⊨ property% \"init -> <run>B(attend)\""));
  CHECK_THAT(text,
             Catch::Contains("theorem «will_attend» :\n    ¬ program ⊨ property% \"init -> inevitably B(attend)\""));
  require_accepted(text, occurrences(read_text(project_path("examples/conference.3apl")), "  goal "));
}

TEST_CASE("Lean refuses a theorem once its statement or its program is changed to make it false") {
  if (!has_lean()) return;
  const std::string source = project_path("examples/conference.3apl");
  std::string text = exported(source, {"--goal", "only_if_accepted", "--goal", "may_attend", "--goal", "will_attend"});
  text = changed(text, "(B(attend) -> B(accepted))", "(B(accepted) -> B(late))");
  text = changed(text, "<run>B(attend)", "<run>(B(attend) & ~B(ticket))");
  text = changed(text, "inevitably B(attend)", "inevitably B(paper)");
  require_refused(text, 3);
  text = exported(source, {"--goal", "only_if_accepted"});
  require_refused(changed(text, "buyTicket {{ticket}}", "buyTicket {{ticket, -accepted}}"), 1);
}

TEST_CASE("Lean accepts the corners of the paper's language, under any names") {
  if (!has_lean()) return;
  const std::string text = exported(project_path("tests/lean/corners.3apl"));
  CHECK(occurrences(text, "program2 ⊨") == 9);
  CHECK(occurrences(text, "system ⊨") == 1);
  require_accepted(text, 10);
}

TEST_CASE("Lean accepts the safety of ten conferences") {
  if (!has_lean()) return;
  const Scratch scratch;
  require_accepted(exported(scratch.write("conferences.3apl", conferences(10))), 1);
}

TEST_CASE("Lean accepts ranks and loops under fairness, and only under it") {
  if (!has_lean()) return;
  const std::string source = project_path("tests/lean/fairness.3apl");
  require_accepted(exported(source), 5);
  // Each step of each command gets these conditions for all pairs.
  const auto with_pairs = [](std::string text, const std::string& conditions) {
    for (std::size_t at = text.find("  fair "); at != std::string::npos; at = text.find("  fair ", at + 1)) {
      text.replace(at, text.find('\n', at) - at, "  fair " + conditions);
    }
    return text;
  };
  require_refused(with_pairs(exported(source, {"--goal", "done_holds"}), "-1 -1"), 1);
  require_refused(with_pairs(exported(source, {"--goal", "home_fails"}), "1 -1"), 1);
}

TEST_CASE("Lean accepts the induction axiom, and refuses it without its premise") {
  if (!has_lean()) return;
  const Scratch scratch;
  const std::string text = exported(scratch.write("laws.pdl",
                                                  "goal induction: p & [a*](p -> [a]p) -> [a*]p\n"
                                                  "goal Valid: [step*]always -> [a]p\n"));
  require_accepted(text, 2);
  require_refused(changed(changed(text, "\"p & [a*]", "\"true & [a*]"), "-> [a]p\"", "-> [a]true\""), 2);
}

TEST_CASE("Lean accepts the verdicts on random PDL goals, and on goals under assumptions") {
  if (!has_lean()) return;
  const std::string source = project_path("tests/cases/pdl/random.pdl");
  const std::string text = exported(source);
  CHECK(occurrences(text, "_holds» :\n    Valid") + occurrences(text, "_fails» :\n    ¬ Valid") == 100);
  require_accepted(text, 100);
  const Scratch scratch;
  const std::string assumed =
      exported(scratch.write("kept.pdl", "assume p -> [a]p\ngoal yes: p -> [a*]p\ngoal no: p -> [b]p\n"));
  require_accepted(assumed, 2);
  require_refused(changed(assumed, "\"p -> [a]p\"", "\"p -> [b]p\""), 2);
}

TEST_CASE("Lean accepts the airline contracts, as theorems about their systems") {
  if (!has_lean()) return;
  const std::string proved = exported(project_path("tests/cases/contracts/airline_draft.cl"));
  const std::string refuted = exported(project_path("tests/cases/contracts/airline_final.cl"));
  CHECK_THAT(proved, Catch::Contains("does not check that the system means what the source does"));
  require_accepted(proved, 1);
  require_accepted(refuted, 1);
  require_refused(changed(proved, "<comply>true", "<comply>false"), 1);
  require_refused(changed(refuted, "init -> always", "false -> always"), 1);
}

}  // namespace
}  // namespace warrant::testing
