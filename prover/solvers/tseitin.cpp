#include "prover/solvers/tseitin.hpp"

#include <algorithm>

#include "prover/tuning.hpp"

namespace warrant {

CircuitSolver::CircuitSolver(const Circuit& circuit, Context context)
    : circuit_(&circuit), context_(std::move(context)), solver_(make_solver(context_.solver)) {}

Literal CircuitSolver::literal(Signal signal) {
  const auto found = literals_.find(signal.node());
  const Literal positive = found != literals_.end() ? found->second : encode(signal.node());
  return signal.negated() ? -positive : positive;
}

Literal CircuitSolver::encode(NodeId node) {
  std::vector<Literal> clause;
  if (circuit_->is_gate(node)) {
    for (const Signal operand : circuit_->operands(node)) clause.push_back(-literal(operand));
  }
  context_.poll();
  const Literal output = literals_[node] = fresh();
  if (circuit_->is_atom(node)) {
    encode_atom(node, output);
    return output;
  }
  for (const Literal operand : clause) solver_->add({-output, -operand});
  clause.push_back(output);
  solver_->add(clause);
  return output;
}

// A variable has at most one value. Atoms exclude each other in pairs, and every few are summed up in a fresh literal,
// which keeps the clauses linear in number (the sequential encoding). It has at least one value once all its atoms are
// encoded. Until then, a model may give it a value that has no atom yet.
void CircuitSolver::encode_atom(NodeId atom, Literal output) {
  const std::uint32_t size = circuit_->domain_size(circuit_->variable(atom));
  if (size == 1) solver_->add({output});
  if (size <= 2) return;
  Domain& domain = domains_[circuit_->variable(atom)];
  if (domain.exclusive.size() == tuning::queries::most_pairwise) {
    const Literal any_earlier = fresh();
    for (const Literal earlier : domain.exclusive) solver_->add({-earlier, any_earlier});
    domain.exclusive = {any_earlier};
  }
  for (const Literal earlier : domain.exclusive) solver_->add({-earlier, -output});
  domain.exclusive.push_back(output);
  domain.atoms.emplace_back(circuit_->value(atom), output);
  if (domain.atoms.size() < size) return;
  std::vector<Literal> some(size);
  for (const auto& [value, member] : domain.atoms) some[value] = member;
  solver_->add(some);
}

void CircuitSolver::require(Signal signal) {
  std::vector<Literal> clause;
  for (const Signal conjunct : circuit_->conjuncts(signal)) {
    context_.poll();
    clause.clear();
    if (literals_.contains(conjunct.node())) {
      clause.push_back(literal(conjunct));
    } else {
      for (const Signal disjunct : circuit_->disjuncts(conjunct)) clause.push_back(literal(disjunct));
    }
    solver_->add(clause);
  }
}

Value CircuitSolver::value(Var var) {
  if (circuit_->domain_size(var) == 2) {
    const auto found = literals_.find(circuit_->is(var).node());
    return static_cast<Value>(found != literals_.end() && solver_->holds(found->second));
  }
  const auto found = domains_.find(var);
  if (found == domains_.end()) return Value{0};
  for (const auto& [value, member] : found->second.atoms) {
    if (solver_->holds(member)) return value;
  }
  Value unnamed{};
  while (literals_.contains(circuit_->is(var, unnamed).node())) ++unnamed;
  return unnamed;
}

}  // namespace warrant
