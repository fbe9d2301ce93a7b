#include "prover/tableau/standpoint.hpp"

#include <algorithm>

namespace warrant {
namespace {

bool is_modal_operator(const Term& term) {
  return term.kind == Term::Kind::box || term.kind == Term::Kind::diamond || term.kind == Term::Kind::until;
}

// The value of an operand that settles a conjunction, a disjunction or an implication by itself.
bool decisive(const Term& term, std::size_t operand) {
  return term.kind == Term::Kind::disjunction || (term.kind == Term::Kind::implication && operand == 1);
}

}  // namespace

bool has_path(const Reason& reason) {
  return is_modal_operator(*reason.formula) && reason.holds == (reason.formula->kind == Term::Kind::diamond);
}

void Standpoint::admit(const std::vector<std::uint32_t>& nodes) {
  values_.clear();
  for (const std::uint32_t index : nodes) {
    const checker::Node& node = skeleton_->nodes[index];
    if (!evaluator_.holds(node.predicate) || !admitted_.insert(index).second) continue;
    nodes_.try_emplace(node.vertex, index);
    if ((*closure_)[node.vertex].fixpoint == Vertex::Fixpoint::none) admit(node.uses);
  }
}

std::optional<std::uint32_t> Standpoint::node_of(VertexId vertex) const {
  const auto found = nodes_.find(vertex);
  return found == nodes_.end() ? std::nullopt : std::optional(found->second);
}

bool Standpoint::establishes(VertexId vertex) {
  const Vertex& claim = (*closure_)[vertex];
  return claim.kind == Vertex::Kind::atom ? evaluator_.holds(claim.signal) : nodes_.contains(vertex);
}

VertexId Standpoint::vertex_of(Formula formula, bool holds) const {
  const VertexId vertex = closure_->add(formula);
  return holds ? vertex : dual(vertex);
}

std::optional<bool> Standpoint::value(Formula formula) {
  if (formula->kind == Term::Kind::atom) return evaluator_.holds(formula->signal);
  if (const auto known = values_.find(formula); known != values_.end()) return known->second;
  const std::optional<bool> found = find_value(*formula);
  return values_[formula] = found;
}

std::optional<bool> Standpoint::find_value(const Term& term) {
  using enum Term::Kind;
  if (is_modal_operator(term)) {
    if (establishes(vertex_of(&term, true))) return true;
    return establishes(vertex_of(&term, false)) ? std::optional(false) : std::nullopt;
  }
  if (term.kind == abbreviation || term.kind == negation || term.kind == equivalence) {
    const std::optional<bool> first = value(term[0]);
    const std::optional<bool> second = term.kind == equivalence ? value(term[1]) : term.kind == abbreviation;
    return first && second ? std::optional(*first == *second) : std::nullopt;
  }
  bool open = false;
  for (std::size_t index = 0; index < term.operands.size(); ++index) {
    const std::optional<bool> part = value(term[index]);
    if (part == decisive(term, index)) return term.kind != conjunction;
    open = open || !part;
  }
  return open ? std::nullopt : std::optional(term.kind == conjunction);
}

std::vector<Formula> Standpoint::settling(const Term& term) {
  using enum Term::Kind;
  if (term.kind != conjunction && term.kind != disjunction && term.kind != implication) return term.operands;
  // An operand without a modality needs no further path, so it is the better reason.
  for (const bool modal : {false, true}) {
    for (std::size_t index = 0; index < term.operands.size(); ++index) {
      if (term[index]->modal == modal && value(term[index]) == decisive(term, index)) return {term[index]};
    }
  }
  return term.operands;
}

Reason Standpoint::reason(Formula formula, std::vector<Reason>& leaves) {
  Reason result{formula, value(formula).value()};
  if (leaves.empty()) explained_.clear();
  // Subformulas are shared, so to explain one each time that it occurs could take exponential room.
  if (!explained_.insert(formula).second) return result;
  if (formula->kind == Term::Kind::atom || is_modal_operator(*formula)) {
    leaves.push_back(result);
  } else {
    for (const Formula operand : settling(*formula)) result.parts.push_back(reason(operand, leaves));
  }
  return result;
}

}  // namespace warrant
