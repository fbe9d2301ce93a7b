// Clauses and at-most-one groups over finite domains, as one kind of constraint, and how circuits become them.
#pragma once

#include "logic/circuit.hpp"

namespace warrant::invariants {

// The variable has one of the values, or if it is negated, none of them.
struct Condition {
  Var var{};
  std::vector<Value> values;  // ascending
  bool negated = false;

  [[nodiscard]] Condition operator~() const { return {var, values, !negated}; }
  [[nodiscard]] bool admits(Value value) const;
  auto operator<=>(const Condition&) const = default;  // NOLINT(readability-implicit-bool-conversion): generated
};

using Conditions = std::vector<Condition>;

// Fewer than `limit` of the conditions hold.
struct Bound {
  Conditions conditions;
  std::size_t limit = 0;

  static Bound not_all(Conditions conditions);
  static Bound at_most_one(Conditions conditions) { return {std::move(conditions), 2}; }
  [[nodiscard]] bool is_clause() const { return limit == conditions.size(); }
};

Condition condition_of(const Circuit& circuit, Signal atom);
// The same conjunction with one condition for each variable. One that cannot hold may be left with no value.
Conditions merged(Conditions conjunction);

// A conjunction.
struct Bounds {
  std::vector<Bound> bounds;
  std::vector<Signal> others;  // the conjuncts that would take too many bounds
};

Bounds bounds_of(Circuit& circuit, std::span<const Signal> conjuncts);

}  // namespace warrant::invariants
