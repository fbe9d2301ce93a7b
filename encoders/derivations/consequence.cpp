#include "encoders/derivations/consequence.hpp"

#include <fmt/core.h>

#include "encoders/derivations/normal_form.hpp"

namespace warrant::derivations {
namespace {

std::string legend_of(const Abstraction& abstraction) {
  std::string text;
  for (std::size_t i = 0; i < abstraction.hidden().size(); ++i) {
    text += fmt::format("\n#{} is {}", i + 1, brief_text(abstraction.hidden()[i]));
  }
  return text;
}

}  // namespace

Goal modal_consequence(const std::vector<Formula>& premises, Formula conclusion) {
  const auto store = std::make_shared<Formulas>();
  Abstraction abstraction(*store, true);
  Goal goal{.formulas = store};
  for (const Formula premise : premises) goal.assumptions.push_back(abstraction(premise));
  goal.formula = abstraction(conclusion);
  goal.description = legend_of(abstraction);
  return goal;
}

Goal propositional_consequence(const std::vector<Formula>& premises, Formula conclusion) {
  const auto store = std::make_shared<Formulas>();
  Abstraction abstraction(*store, false);
  std::vector<Formula> given;
  given.reserve(premises.size());
  for (const Formula premise : premises) given.push_back(abstraction(premise));
  Goal goal{.formulas = store, .formula = abstraction(conclusion)};
  if (!given.empty()) goal.formula = store->implication(store->conjunction(given), goal.formula);
  goal.description = legend_of(abstraction);
  return goal;
}

}  // namespace warrant::derivations
