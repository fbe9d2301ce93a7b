// Random `ltl` goals about random institutions, against a search of the interpreter's own worlds.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "interpreters/language.hpp"
#include "tests/fievel/enumeration.hpp"
#include "tests/fievel/random_institution.hpp"

namespace warrant::fievel {
namespace {

using warrant::testing::Ltl;

// The parts of a goal that stand under no quantifier and differ between worlds, as state formulas.
void collect_state_formulas(const Condition& formula, const Enumeration& worlds, std::vector<Ltl>& found) {
  const std::vector<bool> holds = worlds.where(formula, {});
  const bool varies = std::ranges::adjacent_find(holds, std::not_equal_to()) != holds.end();
  // A part that the reader made up has no text, or that of the whole.
  const auto made_up = [&](const Condition& part) {
    return part.span.source && part.span.text() == formula.span.text();
  };
  if (varies && formula.span.source) {
    const std::string text = one_line(formula.span);
    found.push_back({formula.is_temporal() ? "E[FALSE U " + text + ']' : text, {}, holds});
  }
  if (formula.kind == Condition::Kind::forall || formula.kind == Condition::Kind::exists) return;
  for (const Condition& part : formula.parts) {
    if (!made_up(part)) collect_state_formulas(part, worlds, found);
  }
}

void compare_ltl(unsigned seed, std::map<std::string, unsigned>& counts) {
  std::string text = testing::random_institution(seed);
  const Institution institution = read_institution(Source::from_text("random.fievel", text));
  const Enumeration worlds(institution, 30);
  if (!worlds.complete()) return;
  std::vector<Ltl> atoms;
  for (const Claim& claim : institution.claims) collect_state_formulas(claim.formula, worlds, atoms);
  if (atoms.empty()) return;
  warrant::testing::Dice dice(seed);
  const auto atom = [&] { return dice.pick(atoms); };
  const warrant::testing::RunGraph runs = worlds.runs();
  std::vector<Ltl> formulas;
  if (dice.one_in(2)) text += "\nassume given: " + formulas.emplace_back(random_ltl(dice, atom, 2)).text();
  const bool met = some_run(runs, formulas);
  formulas.push_back({"~", {random_ltl(dice, atom, 4)}});
  text += "\ngoal linear: ltl " + formulas.back().parts[0].text();
  INFO("seed " << seed << '\n' << text);
  std::string outcome;
  try {
    const std::unique_ptr<InterpretedModel> model = load(Source::from_text("random.fievel", text));
    const Result result = prove(*model, {{"linear"}}, {.timeout = 60, .jobs = 1})[0];
    outcome = result.verdict == Verdict::unknown ? result.reason : std::string(to_string(result.verdict));
  } catch (const InputError& error) {
    const std::string& message = error.diagnostics().front().message;
    if (message.starts_with("the goal leaves out the key")) return;
    outcome = message.starts_with("no fair run meets") ? "unmet" : message;
  }
  CHECK(outcome == (met ? (some_run(runs, formulas) ? "refuted" : "proved") : "unmet"));
  ++counts[outcome];
  ++counts["all"];
}

}  // namespace

TEST_CASE("random ltl goals about institutions get the verdict of a search of their worlds") {
  std::map<std::string, unsigned> counts;
  const unsigned wanted = warrant::testing::setting("WARRANT_GOALS", 40);
  for (unsigned seed = 0; counts["all"] < wanted; ++seed) compare_ltl(seed, counts);
  CHECK(counts["proved"] >= wanted / 8);
  CHECK(counts["refuted"] >= wanted / 8);
}

}  // namespace warrant::fievel
