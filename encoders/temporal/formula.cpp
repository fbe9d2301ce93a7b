#include "encoders/temporal/formula.hpp"

#include <algorithm>
#include <stdexcept>

#include "logic/mapped.hpp"

namespace warrant::temporal {
namespace {

constexpr std::string_view operator_mark = "@linear ";

Operator::Kind kind_of(std::string_view word) {
  if (word == "next") return Operator::Kind::next;
  return word == "[]" || word == "always" || word == "release" ? Operator::Kind::release : Operator::Kind::until;
}

}  // namespace

Formula apply(Formulas& formulas, const std::string& word, const std::vector<Formula>& operands) {
  const Formula constant = kind_of(word) == Operator::Kind::release ? formulas.falsity() : formulas.truth();
  const Formula sides = formulas.conjunction({operands.size() == 2 ? operands[0] : constant, operands.back()});
  return formulas.box(formulas.action(std::string(operator_mark) + word), sides);
}

std::optional<Operator> operator_of(Formula formula) {
  const Term& term = *formula;
  if (term.kind != Term::Kind::box || !term[0]->name.starts_with(operator_mark)) return std::nullopt;
  const std::string_view word = std::string_view(term[0]->name).substr(operator_mark.size());
  return Operator{kind_of(word), word, (*term[1])[0], (*term[1])[1]};
}

bool Linearity::operator()(Formula formula) {
  if (!formula->modal) return false;
  if (const auto found = known_.find(formula); found != known_.end()) return found->second;
  const bool linear = operator_of(formula) || std::ranges::any_of(formula->operands, std::ref(*this));
  return known_[formula] = linear;
}

std::size_t NormalForm::add(Formula formula, bool positive) {
  if (const auto found = known_.find({formula, positive}); found != known_.end()) return found->second;
  const std::size_t index = build(formula, positive);
  return known_[{formula, positive}] = index;
}

std::size_t NormalForm::push(Node node) {
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

std::size_t NormalForm::build(Formula formula, bool positive) {
  using enum Node::Kind;
  const Term& term = *formula;
  if (!positive && formula == formulas_.truth()) return add(formulas_.falsity(), true);
  if (!positive && formula == formulas_.falsity()) return add(formulas_.truth(), true);
  if (!is_linear_(formula)) return push({state, {}, positive ? formula : formulas_.negation(formula)});
  // Every run is infinite, so `next` is its own dual.
  if (const std::optional<Operator> found = operator_of(formula)) {
    const Node::Kind binary = (found->kind == Operator::Kind::until) == positive ? until : release;
    const Node::Kind kind = found->kind == Operator::Kind::next ? next : binary;
    return push({kind, {add(found->left, positive), add(found->right, positive)}});
  }
  if (term.kind == Term::Kind::abbreviation) return add(term[0], positive);
  if (term.kind == Term::Kind::negation) return add(term[0], !positive);
  if (term.kind == Term::Kind::implication)
    return push({positive ? any : all, {add(term[0], !positive), add(term[1], positive)}});
  if (term.kind == Term::Kind::equivalence) {
    const Formula forth = formulas_.implication(term[0], term[1]);
    return add(formulas_.conjunction({forth, formulas_.implication(term[1], term[0])}), positive);
  }
  if (term.kind != Term::Kind::conjunction && term.kind != Term::Kind::disjunction)
    throw std::logic_error("an operator of linear time stands under a modality");
  const Node::Kind kind = (term.kind == Term::Kind::conjunction) == positive ? all : any;
  return push({kind, mapped(term.operands, [&](Formula operand) { return add(operand, positive); })});
}

}  // namespace warrant::temporal
