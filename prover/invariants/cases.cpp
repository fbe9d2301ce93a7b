#include "prover/invariants/cases.hpp"

#include <algorithm>
#include <map>

#include "logic/frame.hpp"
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

// A conjunct that denies something of one value holds for all the others, so each case looks only at its own.
void split_by(Circuit& circuit, Signal signal, Var var, Substitution& cofactor, std::vector<Signal>& cases) {
  std::vector<std::vector<Signal>> by_value(circuit.domain_size(var));
  std::vector<Signal> common;
  for (const Signal conjunct : circuit.conjuncts(signal)) {
    const std::optional<Value> value = pinned_value(circuit, circuit.conjuncts(~conjunct), var);
    (value ? by_value[*value] : common).push_back(conjunct);
  }
  const Signal shared = circuit.all(common);
  for (Value value = 0; value < by_value.size(); ++value) {
    cofactor.clear();
    cofactor.assign(var, value);
    const Signal own = cofactor(circuit.all(by_value[value]));
    const Signal rest = own == bottom ? bottom : circuit.all({own, cofactor(shared)});
    if (rest != bottom) cases.push_back(circuit.all({circuit.is(var, value), rest}));
  }
}

}  // namespace

std::vector<Signal> few_conjuncts(const Circuit& circuit, Signal signal, std::size_t most) {
  const auto is_wide = [&](const auto& self, Signal part, std::size_t depth) -> bool {
    if (part.negated() || !circuit.is_gate(part.node())) return false;
    const auto operands = circuit.operands(part.node());
    return depth + operands.size() > most ||
           std::ranges::any_of(operands, [&](Signal operand) { return self(self, operand, depth + 1); });
  };
  if (is_wide(is_wide, signal, 0)) return {};
  std::vector<Signal> conjuncts = circuit.conjuncts(signal);
  return conjuncts.size() > most ? std::vector<Signal>() : conjuncts;
}

std::vector<Signal> split_into_cases(Circuit& circuit, Signal signal) {
  std::vector<Signal> cases;
  Substitution cofactor(circuit);
  const bool splits = splitting_variable(circuit, signal).has_value();
  for (const Signal part : circuit.disjuncts(signal)) {
    std::vector<Signal> conjuncts = few_conjuncts(circuit, part, 4);
    const auto is_gate = [&](Signal conjunct) { return circuit.is_gate(conjunct.node()); };
    if (const auto var = splits ? splitting_variable(circuit, part) : std::nullopt) {
      split_by(circuit, part, *var, cofactor, cases);
    } else if (std::ranges::count_if(conjuncts, is_gate) == 1) {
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
