#include "logic/goal.hpp"

#include <algorithm>
#include <set>

namespace warrant {
namespace {

bool has_until(const Term* term, std::set<const Term*>& seen) {
  const auto below = [&](const Term* operand) { return seen.insert(operand).second && has_until(operand, seen); };
  return term->kind == Term::Kind::until || std::ranges::any_of(term->operands, below);
}

}  // namespace

std::string Goal::statement() const {
  if (text) return *text;
  return formula == nullptr ? "" : to_string(formula);
}

std::vector<std::string> Goal::fairness() const {
  std::vector<std::string> entries;
  if (std::set<const Term*> seen; !system || system->fairness.empty() || !has_until(formula, seen)) return entries;
  for (const Fairness& pair : system->fairness) {
    if (!pair.entry.empty() && (entries.empty() || entries.back() != pair.entry)) entries.push_back(pair.entry);
  }
  return entries;
}

}  // namespace warrant
