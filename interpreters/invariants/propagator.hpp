// Shows by unit propagation that one bound follows from others. It may miss that it does, but never errs the other way.
#pragma once

#include "interpreters/invariants/bounds.hpp"

namespace warrant::invariants {

// Steps of work that are left. They are counted, not timed, so that every run prints the same text.
struct Effort {
  std::int64_t left = 0;

  void spend(std::size_t steps) { left -= static_cast<std::int64_t>(steps); }
  [[nodiscard]] bool is_spent() const { return left <= 0; }
};

class Propagator {
 public:
  Propagator(const Circuit& circuit, Effort& effort);

  // Returns its number.
  std::size_t add(Bound bound);
  // Draws the consequences of the bounds so far, for good. None of these bounds may be switched off afterwards.
  void settle();
  void set_active(std::size_t bound, bool active) { active_[bound] = active; }

  // Both are false once the effort is spent.
  bool entails(const Bound& bound);
  bool refutes(std::span<const Condition> conjunction);

  // By what is settled.
  [[nodiscard]] bool is_possible(Var var, Value value) const { return possible_[offsets_[var] + value] != 0; }
  [[nodiscard]] bool is_true(const Condition& condition) const { return admitted(condition) == counts_[condition.var]; }

 private:
  [[nodiscard]] std::uint32_t admitted(const Condition& condition) const;
  void remove(Var var, Value value);
  void undo(std::size_t mark);
  // These return false at a contradiction.
  bool assume(const Condition& condition, bool truth);
  bool enforce(const Bound& bound);
  bool propagate();
  bool refutes_each_case(std::span<const Condition> assumed);
  bool excludes(const Condition& one, std::span<const Condition> others);

  Effort* effort_;
  std::vector<std::size_t> offsets_;  // of each variable's values in `possible_`, and then its size
  std::vector<std::uint8_t> possible_;
  std::vector<std::uint32_t> counts_;  // of each variable's possible values
  std::vector<std::vector<std::size_t>> occurrences_;
  std::vector<Bound> bounds_;
  std::vector<bool> active_;
  std::vector<std::pair<Var, Value>> trail_;  // the values that were removed
  std::size_t propagated_ = 0;                // of the trail
  std::size_t settled_ = 0;                   // of the bounds
  bool contradictory_ = false;
};

}  // namespace warrant::invariants
