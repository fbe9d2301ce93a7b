// What becomes of a certificate with leaves by diagrams, where something other than the checker is to read it.
#include <catch2/catch.hpp>

#include "api/decide.hpp"
#include "interpreters/language.hpp"
#include "prover/tableau.hpp"
#include "tests/support/process.hpp"

namespace warrant::agents::testing {

TEST_CASE("a certificate by diagrams is kept unless its reader needs another", "[engine]") {
  const std::unique_ptr<InterpretedModel> model = load(Source::from_text(
      "a.3apl", "BeliefUpdates: {} a {{p}}, {p} b {{q}}  PlanBase: a; b  goal g: init -> inevitably B(q)"));
  const SourceGoal goal(*model, {"g"});
  const Finding finding = decide_over_system(goal.goal(), {.strategies = StrategySet({"diagrams"})});
  const std::string certificate = to_string(goal.statement(finding.verdict)) + finding.body;
  REQUIRE(has_diagrams(certificate));
  CHECK_FALSE(with_new_leaves(goal, finding.verdict, certificate, {}));

  const bool clausal = GENERATE(false, true);
  const warrant::testing::Scratch folder;
  const std::filesystem::path stored = folder.write("g.cert", certificate);
  const Task task{.model = model.get(), .ref = {"g"}, .certificate_name = stored.filename(), .clausal = clausal};
  const Result result = prove({task}, {.jobs = 1, .cross_check = !clausal, .out = folder.path()}).at(0);
  CHECK(result.verdict == Verdict::proved);
  CHECK(has_diagrams(result.certified.value().text()) == !clausal);
  CHECK(result.checked_by.size() == (clausal ? 1 : 3));
}

}  // namespace warrant::agents::testing
