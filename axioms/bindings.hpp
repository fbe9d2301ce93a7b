// The values that the parameters of a form can take together.
#pragma once

#include <functional>
#include <span>

#include "axioms/material.hpp"

namespace warrant::axioms {

// A choice for each letter of a form. Frames and bound letters are `unset`.
using Binding = std::vector<Choice>;
inline constexpr Choice unset = SIZE_MAX;

// A backtracking search. Rules are matched first, then each `P(...)` from the left, then the other definitions. A
// letter that none of these gives a value ranges over its whole type. Each function may throw LimitError.
class Binder {
 public:
  using Visit = std::function<void(const Binding&)>;

  Binder(const Form& form, Material& material) : form_(form), material_(material) {}

  // Visits each binding that fits the conditions that define letters. `wanted` may rule out plans for `P(...)`.
  void each(const Visit& visit, const std::function<bool(Choice plan)>& wanted = {});
  // Visits each value of a quantifier's letters that meets its conditions.
  void each_within(const Leaf& quantifier, const Binding& outer, const Visit& visit);
  // The first of the form's conditions that the binding fails, or null.
  const Condition* failed(const Binding& binding);

 private:
  using Then = std::function<void()>;
  using Stage = std::function<void(const Then&)>;

  void run(const std::vector<Stage>& stages, std::size_t next, const Then& then);
  bool holds(const Condition& condition);
  void assign(SignedLetter letter, Choice choice, const Then& then);
  void range_over(LetterId letter, const Then& then);
  void fit(std::span<const Piece> pieces, std::span<const Material::Step> steps, const Then& then);
  void solve(const Relation& relation, const Then& then);
  [[nodiscard]] bool related(const Relation& relation) const;
  [[nodiscard]] bool is_settled(const Pieces& pieces) const;

  const Form& form_;
  Material& material_;
  Binding binding_;
  std::size_t steps_ = 0;
};

// The plan that the pieces spell.
Choice plan_under(const Pieces& pieces, const Binding& binding, Material& material);
// The parameters and their values.
Substitution substitution_of(const Form& form, const Binding& binding, const Material& material);

}  // namespace warrant::axioms
