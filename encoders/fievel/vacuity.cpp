#include "encoders/fievel/vacuity.hpp"

#include <fmt/core.h>

#include <utility>

namespace warrant::fievel {

std::vector<Vacuity> vacuities(const Institution& institution, const Claim& claim) {
  using Kind = Condition::Kind;
  constexpr std::size_t limit = 4;
  std::vector<Vacuity> found;
  Claim edited = claim;
  const auto replace = [&](Condition& consequent, const std::string& reason) {
    const Span whole = claim.formula.span;
    const Span part = consequent.span;
    Condition falsity{Kind::disjunction};
    std::swap(consequent, falsity);
    Vacuity& vacuity =
        found.emplace_back(Vacuity{edited, fmt::format("`{}` plays no part: {}", one_line(part), reason)});
    std::swap(consequent, falsity);
    vacuity.stronger.name += fmt::format(".vacuous{}", found.size());
    vacuity.stronger.text = fmt::format("{} FALSE {}", one_line({whole.source, whole.begin, part.begin}),
                                        one_line({whole.source, part.end, whole.end}));
  };
  const auto visit = [&](const auto& self, Condition& condition, bool positive) -> void {
    if (found.size() == limit || condition.kind == Kind::equivalence) return;
    if (positive && condition.kind == Kind::implication) {
      replace(condition.parts[1], fmt::format("`{}` is false wherever it matters", one_line(condition.parts[0].span)));
    } else if (positive && condition.kind == Kind::forall && condition.binder.over_status &&
               condition.parts[0].span.begin > condition.span.begin) {
      replace(condition.parts[0],
              fmt::format("no `{}` is assigned where it matters", institution.statuses[condition.binder.range].name));
    }
    for (std::size_t i = 0; i < condition.parts.size(); ++i) {
      const bool flips = condition.kind == Kind::negation || (condition.kind == Kind::implication && i == 0);
      self(self, condition.parts[i], positive != flips);
    }
  };
  visit(visit, edited.formula, true);
  return found;
}

}  // namespace warrant::fievel
