#include "interpreters/fievel/linear_reading.hpp"

namespace warrant::fievel {
namespace {

// `AG f` is kept as `not E[TRUE U not f]`, and `EG f` as `not A[TRUE U not f]`. The inner `not` has no text.
bool abbreviates(const Condition& condition, Condition::Kind until) {
  if (condition.kind != Condition::Kind::negation || condition.parts[0].kind != until) return false;
  return !condition.parts[0].parts[1].span.source;
}

temporal::Shape linearise(Condition& condition) {
  using enum Condition::Kind;
  using enum temporal::Connective;
  if (abbreviates(condition, all_until) || condition.kind == some_until || condition.kind == some_next)
    return temporal::Shape::state;
  temporal::Connective connective = entangles;
  if (abbreviates(condition, some_until)) {
    condition.parts = std::vector(condition.parts[0].parts[1].parts);
    condition.word = "[]";
    connective = lasts;
  } else if (condition.kind == all_until || condition.kind == all_next) {
    condition.word = condition.kind == all_until ? "until" : "next";
    connective = condition.kind == all_until ? awaits : lasts;
  }
  if (condition.kind == conjunction || condition.kind == forall) connective = all;
  if (condition.kind == disjunction) connective = any;
  if (condition.kind == implication) connective = implies;
  if (!condition.word.empty()) condition.kind = linear;
  return shape_of(connective, mapped(condition.parts, linearise));
}

}  // namespace

LinearReading linear_reading(const Claim& claim) {
  const auto has = [&](Condition::Kind kind) { return claim.formula.mentions(kind); };
  if (claim.linear && !has(Condition::Kind::all_until) && !has(Condition::Kind::some_until)) return {};
  LinearReading reading{claim};
  reading.claim->linear = true;
  reading.shape = linearise(reading.claim->formula);
  return reading;
}

}  // namespace warrant::fievel
