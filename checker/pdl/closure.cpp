#include "checker/pdl/closure.hpp"

#include <set>

#include "checker/reader.hpp"
#include "logic/mapped.hpp"

namespace warrant::checker::pdl {

Closure::Closure(const Goal& goal) {
  all({});
  for (const Formula assumption : goal.assumptions) assumptions_.push_back(formula(assumption));
  goal_ = formula(goal.formula);
  if (looks_back_) add_converse_axioms();
}

// De Giacomo, "Eliminating 'converse' from converse PDL", JoLLI 5(2), 1996. The `all` of one operand is in no formula,
// so an axiom shares no variable with the goal but `b` and `k`.
void Closure::add_converse_axioms() {
  std::set<std::pair<std::string, bool>> followed;
  for (const Variable& variable : variables_) {
    if (variable.kind == Variable::Kind::box) followed.emplace(variable.name, variable.backward);
  }
  for (Literal b = 1, last = size(); b <= last; ++b) {
    const Variable variable = (*this)[b];
    if (variable.kind != Variable::Kind::box || !followed.contains({variable.name, !variable.backward})) continue;
    const Literal back = make(Variable::Kind::box, {all({-b})}, variable.name, !variable.backward);
    converse_axioms_.push_back(-all({-body(b), -back}));
  }
}

Literal Closure::make(Variable::Kind kind, std::vector<Literal> operands, const std::string& name, bool backward) {
  const auto [entry, added] = made_.try_emplace({operands, kind, name, backward}, size() + 1);
  if (added) variables_.push_back({kind, name, std::move(operands), nullptr, 0, backward});
  return entry->second;
}

// Two terms have one shape if they are equal once their abbreviations are spelt out.
std::size_t Closure::shape(const Term* term) {
  while (term->kind == Term::Kind::abbreviation) term = (*term)[0];
  if (const auto found = shape_of_.find(term); found != shape_of_.end()) return found->second;
  const auto parts = mapped(term->operands, [&](const Term* operand) { return shape(operand); });
  return shape_of_[term] = shapes_.try_emplace({parts, term->kind, term->name}, shapes_.size()).first->second;
}

Literal Closure::star(Program program, bool backward, Literal k) {
  const auto [entry, added] = stars_.try_emplace({shape(program), backward, k}, size() + 1);
  if (added) {
    const std::size_t index = variables_.size();
    variables_.push_back({Variable::Kind::star, {}, {k}, program, 0, backward});
    const Literal again = box((*program)[0], backward, entry->second, all({}));
    variables_[index].operands.push_back(again);
    variables_[index].last = size();
  }
  return entry->second;
}

Literal Closure::formula(Formula f) {
  if (const auto found = formulas_.find(f); found != formulas_.end()) return found->second;
  return formulas_[f] = new_formula(*f);
}

Literal Closure::new_formula(const Term& f) {
  using enum Term::Kind;
  const Literal sign = f.kind == disjunction || f.kind == diamond || f.kind == negation ? -1 : 1;
  std::vector<Literal> operands;
  switch (f.kind) {
    case atom:
      return make(Variable::Kind::atom, {}, f.name);
    case abbreviation:
    case negation:
      return sign * formula(f[0]);
    case conjunction:
    case disjunction:
      for (const Formula operand : f.operands) operands.push_back(sign * formula(operand));
      return sign * all(std::move(operands));
    case implication:
      return -all({formula(f[0]), -formula(f[1])});
    case equivalence:
      return all({-all({formula(f[0]), -formula(f[1])}), -all({formula(f[1]), -formula(f[0])})});
    case box:
    case diamond: {
      const Literal k = sign * formula(f[1]);
      return sign * this->box(f[0], false, k, k);
    }
    default:
      throw Rejection("a goal with no system must be a formula of plain PDL");
  }
}

Literal Closure::box(Program p, bool backward, Literal k, Literal e) {
  if (const auto found = boxes_.find({p->id, k, e, backward}); found != boxes_.end()) return found->second;
  return boxes_[{p->id, k, e, backward}] = new_box(*p, backward, k, e);
}

// Each run of `p`, or with `backward` of its converse, ends in `k` if it takes a step, and in `e` if it takes none.
Literal Closure::new_box(const Term& p, bool backward, Literal k, Literal e) {
  std::vector<Literal> operands;
  switch (p.kind) {
    case Term::Kind::action:
      looks_back_ = looks_back_ || backward;
      return make(Variable::Kind::box, {k}, p.name, backward);
    case Term::Kind::abbreviation:
      return box(p[0], backward, k, e);
    case Term::Kind::converse:
      return box(p[0], !backward, k, e);
    case Term::Kind::test:
      return make(Variable::Kind::guard, {formula(p[0]), e});
    case Term::Kind::choice:
      for (const Program operand : p.operands) operands.push_back(box(operand, backward, k, e));
      return all(std::move(operands));
    case Term::Kind::sequence:
      for (std::size_t i = p.operands.size(); i-- > 0;) {
        const Program part = p[backward ? p.operands.size() - 1 - i : i];
        const Literal moved = box(part, backward, k, k);
        e = box(part, backward, k, e);
        k = moved;
      }
      return e;
    case Term::Kind::star: {
      const Literal loop = star(&p, backward, k);
      return e == k ? loop : all({e, (*this)[loop].operands[1]});
    }
    default:
      throw Rejection("a formula stands where a program should");
  }
}

}  // namespace warrant::checker::pdl
