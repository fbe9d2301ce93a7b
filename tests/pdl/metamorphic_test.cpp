#include <catch2/catch.hpp>

#include "tests/pdl/formula_writer.hpp"

namespace warrant::testing {
namespace {

std::string write_problem(Wording& w) {
  FormulaWriter writer(w);
  std::vector<std::string> items;
  if (w.feature({"assume", "no assumption"}) == "assume") items.push_back("assume " + writer.formula(2).text);
  const Piece antecedent = writer.formula(2);
  Piece claim = w.connective("->", antecedent, writer.formula(3), false);
  if (w.has("a tautology")) claim = w.connective("&", claim, {"[c*]r -> r", 2}, false);
  const std::string expectation = w.feature({"expect refuted", "expect proved"});
  items.push_back(fmt::format("goal g {}: {}", expectation, claim.text));
  if (w.has("another goal")) items.emplace_back("goal h: <c>r");
  if (w.has("an unused assumption")) items.emplace_back("assume r -> <c>~r");
  items.insert(items.end(), writer.definitions.begin(), writer.definitions.end());
  return w.joined(items, w.line_break(), "reordered items");
}

TEST_CASE("rewording a file of plain PDL changes no verdict", "[metamorphic]") {
  const std::vector<std::string> changes{"renamed",
                                         "atoms named as actions",
                                         "reordered items",
                                         "swapped operands",
                                         "all brackets",
                                         "other spellings",
                                         "definitions spelt out",
                                         "a tautology",
                                         "another goal",
                                         "an unused assumption",
                                         "let",
                                         "turned twice"};
  std::vector<std::string> features{"assume", "no assumption", "expect refuted", "expect proved"};
  for (const auto& more : {FormulaWriter::formulas, FormulaWriter::programs}) {
    features.insert(features.end(), more.begin(), more.end());
  }
  check_metamorphic(
      {".pdl", [&](Dice& dice) { return reworded(dice, changes, write_problem); }, features, changes, 900});
}

}  // namespace
}  // namespace warrant::testing
