#include "prover/invariants/kinship.hpp"

#include <algorithm>

#include "prover/invariants/cases.hpp"

namespace warrant {

Kinship::Kinship(const Circuit& circuit, std::span<const Command> commands) {
  for (const Command& command : commands) {
    std::vector<Signal> gained;
    std::vector<Signal> lost;
    for (const Update& update : command.updates) {
      if (circuit.domain_size(update.var) != 2 || update.cases.empty() || update.cases[0].condition != top) continue;
      (update.cases[0].value == 1 ? gained : lost).push_back(circuit.is(update.var));
    }
    if (gained.empty() || lost.empty() || gained.size() * lost.size() > 32) continue;
    const std::vector<Signal> guard = circuit.conjuncts(command.guard);
    for (const Signal given_up : lost) {
      if (std::ranges::find(guard, given_up) == guard.end()) continue;
      for (const Signal taken : gained) relate(given_up, taken);
    }
  }
}

void Kinship::relate_sides(const Circuit& circuit, Signal signal) {
  const std::vector<Signal> sides = few_conjuncts(circuit, signal, 2);
  if (sides.size() != 2) return;
  std::vector<Signal> literals = circuit.disjuncts(sides[0]);
  for (const Signal literal : circuit.disjuncts(sides[1])) literals.push_back(literal);
  const auto is_boolean = [&](Signal literal) {
    return circuit.is_atom(literal.node()) && circuit.domain_size(circuit.variable(literal.node())) == 2;
  };
  if (!std::ranges::all_of(literals, is_boolean)) return;
  for (const Signal literal : literals) relate(literals[0], literal);
}

std::size_t Kinship::family(Signal literal) {
  const auto [entry, fresh] = family_of_.try_emplace(literal, families_.size());
  if (fresh) families_.push_back({{literal}});
  return entry->second;
}

void Kinship::relate(Signal a, Signal b) {
  next_of_kin_[a].push_back(b);
  next_of_kin_[b].push_back(a);
  std::size_t larger = family(a);
  std::size_t smaller = family(b);
  if (larger == smaller) return;
  if (families_[larger].members.size() < families_[smaller].members.size()) std::swap(larger, smaller);
  for (const Signal member : families_[smaller].members) {
    family_of_[member] = larger;
    families_[larger].members.push_back(member);
  }
  families_[larger].disappointments += families_[smaller].disappointments;
  families_[smaller] = {};
}

bool Kinship::are_kin(Signal a, Signal b) {
  const std::size_t shared = family(a);
  return shared == family(b) && families_[shared].members.size() >= 4 && families_[shared].disappointments <= 3;
}

}  // namespace warrant
