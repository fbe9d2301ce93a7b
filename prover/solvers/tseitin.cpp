#include "prover/solvers/tseitin.hpp"

#include <algorithm>

namespace warrant {

CircuitSolver::CircuitSolver(const Circuit& circuit, SolverKind kind)
    : circuit_(&circuit), solver_(make_solver(kind)) {}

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

// At most one value, by a ladder with a rung for every few atoms. At least one, once no value is left unnamed.
void CircuitSolver::encode_atom(NodeId atom, Literal output) {
  const Value size = circuit_->domain_size(circuit_->variable(atom));
  if (size == 1) solver_->add({output});
  if (size <= 2) return;
  Domain& domain = domains_[circuit_->variable(atom)];
  if (domain.rivals.size() == 4) {
    const Literal rung = fresh();
    for (const Literal rival : domain.rivals) solver_->add({-rival, rung});
    domain.rivals = {rung};
  }
  for (const Literal rival : domain.rivals) solver_->add({-rival, -output});
  domain.rivals.push_back(output);
  domain.atoms.emplace_back(circuit_->value(atom), output);
  if (domain.atoms.size() < size) return;
  std::vector<Literal> some(size);
  for (const auto& [value, member] : domain.atoms) some[value] = member;
  solver_->add(some);
}

void CircuitSolver::require(Signal signal) {
  std::vector<Literal> clause;
  for (const Signal conjunct : circuit_->conjuncts(signal)) {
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
    return found != literals_.end() && solver_->holds(found->second) ? 1 : 0;
  }
  const auto found = domains_.find(var);
  if (found == domains_.end()) return 0;
  for (const auto& [value, member] : found->second.atoms) {
    if (solver_->holds(member)) return value;
  }
  Value unnamed = 0;
  while (literals_.contains(circuit_->is(var, unnamed).node())) ++unnamed;
  return unnamed;
}

}  // namespace warrant
