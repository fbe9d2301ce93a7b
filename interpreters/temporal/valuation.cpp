#include "interpreters/temporal/valuation.hpp"

#include <algorithm>
#include <stdexcept>

#include "logic/evaluator.hpp"
#include "logic/limits.hpp"

namespace warrant::temporal {
namespace {

Truth opposite(Truth value) {
  if (value == Truth::unknown) return value;
  return value == Truth::yes ? Truth::no : Truth::yes;
}

}  // namespace

Valuation::Valuation(const Claim& claim, const Trace& run, bool stays)
    : size_(run.moves.size() + (run.loop_start ? 0 : 1)), loop_(stays ? std::optional(size_ - 1) : run.loop_start) {
  std::set<Formula> seen;
  list_atoms(claim.formula, seen);
  for (const Formula assumption : claim.assumptions) list_atoms(assumption, seen);
  Evaluator evaluator(claim.system->circuit, run.start);
  for (std::size_t at = 0; at < size_; ++at) {
    heed_stop();
    for (auto& [atom, values] : known_) values.push_back(evaluator.holds(atom->signal) ? Truth::yes : Truth::no);
    if (at < run.moves.size() && !evaluator.take(claim.system->commands()[run.moves[at].command], run.moves[at]))
      throw std::logic_error("the run of the product is none of the system");
  }
}

void Valuation::list_atoms(Formula formula, std::set<Formula>& seen) {
  if (!seen.insert(formula).second) return;
  if (formula->kind == Term::Kind::atom) known_[formula];
  for (const Formula operand : formula->operands) list_atoms(operand, seen);
}

const std::vector<Truth>& Valuation::operator()(Formula formula) {
  if (const auto found = known_.find(formula); found != known_.end()) return found->second;
  heed_stop();
  using enum Term::Kind;
  const Term::Kind kind = formula->kind;
  std::vector<Truth> values(size_, Truth::unknown);
  if (const std::optional<Operator> applied = operator_of(formula)) {
    values = of_operator(*applied);
  } else if (kind == box || kind == diamond || kind == until) {
    met_modality_ = true;
  } else {
    values = of_connective(*formula);
  }
  return known_[formula] = std::move(values);
}

std::vector<Truth> Valuation::of_connective(const Term& term) {
  using enum Term::Kind;
  std::vector<Truth> values(size_, term.kind == conjunction ? Truth::yes : Truth::no);
  for (std::size_t index = 0; index < term.operands.size(); ++index) {
    const std::vector<Truth>& part = (*this)(term[index]);
    const bool negated = term.kind == negation || (term.kind == implication && index == 0);
    for (std::size_t at = 0; at < size_; ++at) {
      const Truth value = negated ? opposite(part[at]) : part[at];
      Truth& whole = values[at];
      if (term.kind == equivalence && index == 1) {
        whole = std::max(std::min(whole, value), std::min(opposite(whole), opposite(value)));
      } else {
        whole = term.kind == conjunction ? std::min(whole, value) : std::max(whole, value);
      }
    }
  }
  return values;
}

// Backwards, and twice: the first pass settles the start of the loop, and the second the rest.
std::vector<Truth> Valuation::of_operator(const Operator& applied) {
  const std::vector<Truth>& left = (*this)(applied.left);
  const std::vector<Truth>& right = (*this)(applied.right);
  std::vector<Truth> values(size_, applied.kind == Operator::Kind::release ? Truth::yes : Truth::no);
  for (std::size_t count = 2 * size_; count-- > 0;) {
    const std::size_t at = count % size_;
    const std::vector<Truth>& ahead = applied.kind == Operator::Kind::next ? right : values;
    const Truth then = after(at) ? ahead[*after(at)] : Truth::unknown;
    if (applied.kind == Operator::Kind::next) values[at] = then;
    if (applied.kind == Operator::Kind::until) values[at] = std::max(right[at], std::min(left[at], then));
    if (applied.kind == Operator::Kind::release) values[at] = std::min(right[at], std::max(left[at], then));
  }
  return values;
}

}  // namespace warrant::temporal
