#include "logic/goal.hpp"

#include <algorithm>
#include <set>

namespace warrant {
namespace {

// Fairness restricts the paths of an until, and says where a run may rest.
bool feels_fairness(const Term* term, std::set<const Term*>& seen) {
  const auto below = [&](const Term* operand) { return seen.insert(operand).second && feels_fairness(operand, seen); };
  return term->kind == Term::Kind::until || (term->kind == Term::Kind::atom && term->name == "rests") ||
         std::ranges::any_of(term->operands, below);
}

}  // namespace

std::string Goal::statement() const {
  if (text) return *text;
  return formula == nullptr ? "" : to_string(formula);
}

std::vector<std::string> Goal::fairness() const {
  std::vector<std::string> entries;
  if (std::set<const Term*> seen; !system || system->fairness.empty() || !feels_fairness(formula, seen)) return entries;
  for (const Fairness& pair : system->fairness) {
    if (!pair.entry.empty() && (entries.empty() || entries.back() != pair.entry)) entries.push_back(pair.entry);
  }
  return entries;
}

}  // namespace warrant
