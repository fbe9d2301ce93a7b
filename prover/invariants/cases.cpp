#include "prover/invariants/cases.hpp"

#include <algorithm>
#include <map>

#include "logic/substitution.hpp"

namespace warrant {
namespace {

constexpr Value many = 8;

std::optional<Var> splitting_variable(const Circuit& circuit, Signal signal) {
  std::map<Var, Value> atoms;
  for (const NodeId node : circuit.cone({&signal, 1})) {
    if (circuit.is_atom(node) && circuit.domain_size(circuit.variable(node)) >= many) ++atoms[circuit.variable(node)];
  }
  const auto most = std::ranges::max_element(atoms, {}, [](const auto& entry) { return entry.second; });
  if (most == atoms.end() || most->second < many || most->second * 2 < circuit.domain_size(most->first)) return {};
  return most->first;
}

}  // namespace

std::vector<Signal> split_into_cases(Circuit& circuit, Signal signal) {
  std::vector<Signal> cases;
  Substitution cofactor(circuit);
  const bool splits = splitting_variable(circuit, signal).has_value();
  for (const Signal part : circuit.disjuncts(signal)) {
    std::vector<Signal> conjuncts = circuit.conjuncts(part);
    const auto is_gate = [&](Signal conjunct) { return circuit.is_gate(conjunct.node()); };
    if (const auto var = splits ? splitting_variable(circuit, part) : std::nullopt) {
      for (Value value = 0; value < circuit.domain_size(*var); ++value) {
        cofactor.clear();
        cofactor.assign(*var, value);
        if (const Signal rest = cofactor(part); rest != bottom)
          cases.push_back(circuit.all({circuit.is(*var, value), rest}));
      }
    } else if (conjuncts.size() <= 4 && std::ranges::count_if(conjuncts, is_gate) == 1) {
      // A few literals and one disjunction.
      Signal& choice = *std::ranges::find_if(conjuncts, is_gate);
      for (const Signal option : circuit.disjuncts(choice)) {
        choice = option;
        cases.push_back(circuit.all(conjuncts));
      }
    } else {
      cases.push_back(part);
    }
  }
  return cases;
}

}  // namespace warrant
