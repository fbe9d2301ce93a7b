#include "interpreters/temporal/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::temporal {

Shape shape_of(Connective connective, const std::vector<Shape>& parts) {
  using enum Connective;
  const Shape worst = parts.empty() ? Shape::state : std::ranges::max(parts);
  if (connective == awaits && parts.back() != Shape::state) return Shape::unlike;
  if (connective == awaits || connective == lasts) return std::max(worst, Shape::alike);
  if (worst == Shape::state || connective == all) return worst;
  if (connective == implies && parts.front() == Shape::state) return worst;
  const bool one_temporal = std::ranges::count(parts, Shape::state) + 1 == std::ssize(parts);
  return connective == any && one_temporal ? worst : Shape::unlike;
}

bool may_differ(Shape shape, Verdict verdict, bool assumes) {
  return shape == Shape::unlike || (shape == Shape::alike && assumes && verdict == Verdict::refuted);
}

Probe other_verdict(GoalRef linear, const std::string& how, Verdict verdict, bool assumes) {
  const Verdict other = verdict == Verdict::proved ? Verdict::refuted : Verdict::proved;
  const std::string note = fmt::format("this goal has operators of branching time{}; in linear time, {}, it {}",
                                       assumes ? ", which `assume` does not restrict" : "", how,
                                       other == Verdict::proved ? "holds" : "fails");
  return {.question = std::move(linear), .when = other, .note = note, .caveat = true};
}

}  // namespace warrant::temporal
