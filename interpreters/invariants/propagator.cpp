#include "interpreters/invariants/propagator.hpp"

#include <algorithm>

#include "logic/limits.hpp"

namespace warrant::invariants {

Propagator::Propagator(const Circuit& circuit, Effort& effort)
    : effort_(&effort), offsets_{0}, occurrences_(circuit.variable_count()) {
  for (Var var{}; var < circuit.variable_count(); ++var) {
    counts_.push_back(circuit.domain_size(var));
    offsets_.push_back(offsets_.back() + counts_.back());
  }
  possible_.assign(offsets_.back(), 1);
}

std::size_t Propagator::add(Bound bound) {
  for (const Condition& condition : bound.conditions) occurrences_[condition.var].push_back(bounds_.size());
  bounds_.push_back(std::move(bound));
  active_.push_back(true);
  return bounds_.size() - 1;
}

void Propagator::settle() {
  for (; settled_ < bounds_.size() && !contradictory_; ++settled_) contradictory_ = !enforce(bounds_[settled_]);
  contradictory_ = contradictory_ || !propagate();
}

bool Propagator::entails(const Bound& bound) {
  const std::span conditions(bound.conditions);
  if (bound.is_clause()) return refutes(conditions);
  for (std::size_t index = 0; index + 1 < conditions.size(); ++index) {
    if (!excludes(conditions[index], conditions.subspan(index + 1))) return false;
  }
  return true;
}

bool Propagator::excludes(const Condition& one, std::span<const Condition> others) {
  if (effort_->is_spent()) return false;
  const std::size_t mark = trail_.size();
  const bool excluded =
      contradictory_ || !assume(one, true) || !propagate() || std::ranges::all_of(others, [&](const Condition& other) {
        return refutes({&other, 1});
      });
  undo(mark);
  return excluded;
}

bool Propagator::refutes(std::span<const Condition> conjunction) {
  heed_stop();
  if (effort_->is_spent()) return false;
  const std::size_t mark = trail_.size();
  const bool refuted = contradictory_ ||
                       !std::ranges::all_of(conjunction, [&](const Condition& part) { return assume(part, true); }) ||
                       !propagate() || refutes_each_case(conjunction);
  undo(mark);
  return refuted;
}

// A condition with several values may be refuted by another bound for each.
bool Propagator::refutes_each_case(std::span<const Condition> assumed) {
  const auto open = std::ranges::find_if(assumed, [&](const Condition& part) { return counts_[part.var] > 1; });
  if (open == assumed.end()) return false;
  const Var var = open->var;
  for (Value value{}; offsets_[var] + value < offsets_[var + 1]; ++value) {
    if (!is_possible(var, value)) continue;
    if (effort_->is_spent()) return false;
    const std::size_t mark = trail_.size();
    const bool refuted = !assume({var, {value}}, true) || !propagate() || refutes_each_case({open + 1, assumed.end()});
    undo(mark);
    if (!refuted) return false;
  }
  return true;
}

std::uint32_t Propagator::admitted(const Condition& condition) const {
  std::uint32_t listed = 0;
  for (const Value value : condition.values) listed += possible_[offsets_[condition.var] + value];
  return condition.negated ? counts_[condition.var] - listed : listed;
}

void Propagator::remove(Var var, Value value) {
  if (!is_possible(var, value)) return;
  possible_[offsets_[var] + value] = 0;
  --counts_[var];
  trail_.emplace_back(var, value);
}

void Propagator::undo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const auto [var, value] = trail_.back();
    possible_[offsets_[var] + value] = 1;
    ++counts_[var];
  }
  propagated_ = mark;
}

bool Propagator::assume(const Condition& condition, bool truth) {
  const Var var = condition.var;
  const std::size_t size = offsets_[var + 1] - offsets_[var];
  effort_->spend(size);
  auto listed = condition.values.begin();
  for (Value value{}; value < size; ++value) {
    const bool is_listed = listed != condition.values.end() && *listed == value;
    if (is_listed) ++listed;
    if ((is_listed != condition.negated) != truth) remove(var, value);
  }
  return counts_[var] > 0;
}

bool Propagator::enforce(const Bound& bound) {
  std::size_t holding = 0;
  std::size_t possible = bound.conditions.size();
  for (const Condition& condition : bound.conditions) {
    effort_->spend(1);
    const std::uint32_t count = admitted(condition);
    if (count == 0 && --possible < bound.limit) return true;
    if (count == counts_[condition.var]) ++holding;
  }
  if (holding + 1 != bound.limit) return holding < bound.limit;
  // To deny one condition may make another on its variable true, so that the bound is broken. The variable's turn in
  // `propagate` finds that.
  return std::ranges::all_of(bound.conditions, [&](const Condition& condition) {
    return admitted(condition) == 0 || is_true(condition) || assume(condition, false);
  });
}

bool Propagator::propagate() {
  while (propagated_ < trail_.size()) {
    const Var var = trail_[propagated_].first;
    while (propagated_ < trail_.size() && trail_[propagated_].first == var) ++propagated_;
    for (const std::size_t bound : occurrences_[var]) {
      if (active_[bound] && !enforce(bounds_[bound])) return false;
    }
  }
  return true;
}

}  // namespace warrant::invariants
