#include "interpreters/fievel/vacuity.hpp"

#include <fmt/core.h>

#include "interpreters/vacuity.hpp"

namespace warrant::fievel {
namespace {

// The last part of `parent`. The polarity is 1 under an even number of negations, -1 under an odd one, and 0 in `<->`.
struct Consequent {
  Condition* parent;
  int polarity;
};

std::vector<Consequent> consequents(Condition& condition, int polarity = 1, std::vector<Consequent> found = {}) {
  using enum Condition::Kind;
  const Condition::Kind kind = condition.kind;
  const bool universal = (kind == forall && polarity >= 0) || (kind == exists && polarity < 0);
  if (kind == implication || (universal && condition.binder.over_status)) {
    // `f -> FALSE` only denies `f`.
    const Condition& last = condition.parts.back();
    if (last.kind > disjunction || !last.parts.empty()) found.push_back({&condition, polarity});
  }
  for (std::size_t i = 0; i < condition.parts.size(); ++i) {
    const bool flips = kind == negation || (kind == implication && i == 0);
    found = consequents(condition.parts[i], kind == equivalence ? 0 : polarity * (flips ? -1 : 1), std::move(found));
  }
  return found;
}

}  // namespace

std::vector<std::string> vacuity_notes(const Institution& institution, const Claim& claim) {
  Condition formula = claim.formula;
  std::vector<std::string> notes;
  for (const auto& [parent, polarity] : consequents(formula)) {
    if (parent->kind == Condition::Kind::implication) {
      notes.push_back(fmt::format("the consequent {} plays no part: the antecedent {} is false wherever it matters",
                                  syntax::mention(parent->parts[1].span), syntax::mention(parent->parts[0].span)));
    } else {
      notes.push_back(
          fmt::format("the body of the quantifier on line {} plays no part: no `{}` is assigned where it matters",
                      parent->span.line(), institution.statuses[parent->binder.range].name));
    }
  }
  return notes;
}

Claim without_consequent(const Claim& claim, std::size_t index) {
  Claim result{claim.name, claim.span, {}, fmt::format("{}, whatever its consequent {} is", claim.text, index + 1)};
  result.linear = claim.linear;
  for (const bool truth : {false, true}) {
    Condition edited = claim.formula;
    const Consequent consequent = consequents(edited).at(index);
    if (consequent.polarity == (truth ? 1 : -1)) continue;
    consequent.parent->parts.back() = {truth ? Condition::Kind::conjunction : Condition::Kind::disjunction};
    result.formula.parts.push_back(std::move(edited));
  }
  return result;
}

}  // namespace warrant::fievel
