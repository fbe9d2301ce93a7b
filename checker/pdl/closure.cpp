#include "checker/pdl/closure.hpp"

#include "checker/reader.hpp"

namespace warrant::checker::pdl {

Closure::Closure(const Goal& goal) {
  all({});
  for (const Formula assumption : goal.assumptions) assumptions_.push_back(formula(assumption));
  goal_ = formula(goal.formula);
}

Literal Closure::make(Variable::Kind kind, std::vector<Literal> operands, const std::string& name) {
  const auto [entry, added] = made_.try_emplace({operands, kind, name}, size() + 1);
  if (added) variables_.push_back({kind, name, std::move(operands)});
  return entry->second;
}

Literal Closure::star(Program program, Literal k) {
  const auto [entry, added] = stars_.try_emplace({program->id, k}, size() + 1);
  if (added) {
    const std::size_t index = variables_.size();
    variables_.push_back({Variable::Kind::star, {}, {k}, program});
    const Literal again = box((*program)[0], entry->second, all({}));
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
      return sign * this->box(f[0], k, k);
    }
    default:
      throw Rejection("a goal with no system must be a formula of plain PDL");
  }
}

Literal Closure::box(Program p, Literal k, Literal e) {
  if (const auto found = boxes_.find({p->id, k, e}); found != boxes_.end()) return found->second;
  return boxes_[{p->id, k, e}] = new_box(*p, k, e);
}

// Each run of `p` ends in `k` if it takes a step, and in `e` if it takes none.
Literal Closure::new_box(const Term& p, Literal k, Literal e) {
  std::vector<Literal> operands;
  switch (p.kind) {
    case Term::Kind::action:
      return make(Variable::Kind::box, {k}, p.name);
    case Term::Kind::abbreviation:
      return box(p[0], k, e);
    case Term::Kind::test:
      return make(Variable::Kind::guard, {formula(p[0]), e});
    case Term::Kind::choice:
      for (const Program operand : p.operands) operands.push_back(box(operand, k, e));
      return all(std::move(operands));
    case Term::Kind::sequence:
      for (std::size_t i = p.operands.size(); i-- > 0;) {
        const Literal moved = box(p[i], k, k);
        e = box(p[i], k, e);
        k = moved;
      }
      return e;
    case Term::Kind::star: {
      const Literal loop = star(&p, k);
      return e == k ? loop : all({e, (*this)[loop].operands[1]});
    }
    default:
      throw Rejection("a formula stands where a program should");
  }
}

}  // namespace warrant::checker::pdl
