#include "prover/invariants/cases.hpp"

#include <algorithm>
#include <map>

#include "logic/frame.hpp"
#include "logic/substitution.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// The variable with the most values that the signal tests, if those are many, and at least half of all that it has.
std::optional<Var> splitting_variable(const Circuit& circuit, Signal signal) {
  std::map<Var, Value> atoms;
  for (const NodeId node : circuit.cone({&signal, 1})) {
    if (circuit.is_atom(node) && circuit.domain_size(circuit.variable(node)) >= tuning::regression::many_values)
      ++atoms[circuit.variable(node)];
  }
  const auto most = std::ranges::max_element(atoms, {}, [](const auto& entry) { return entry.second; });
  if (most == atoms.end() || most->second < tuning::regression::many_values ||
      most->second * 2 < circuit.domain_size(most->first))
    return {};
  return most->first;
}

// Adds a case for each value of the variable. A conjunct `var = v -> ...` is true for every other value, so only the
// case of v has to look at it.
void split_by(Circuit& circuit, Signal signal, Var var, Substitution& cofactor, std::vector<Signal>& cases,
              const Context& context) {
  std::vector<std::vector<Signal>> by_value(circuit.domain_size(var));
  std::vector<Signal> common;
  for (const Signal conjunct : circuit.conjuncts(signal)) {
    const std::optional<Value> value = pinned_value(circuit, circuit.conjuncts(~conjunct), var);
    (value ? by_value[*value] : common).push_back(conjunct);
  }
  const Signal shared = circuit.all(common);
  for (Value value{}; value < by_value.size(); ++value) {
    context.poll();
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

std::vector<Signal> split_into_cases(Circuit& circuit, Signal signal, const Context& context) {
  std::vector<Signal> cases;
  Substitution cofactor(circuit);
  const bool splits = splitting_variable(circuit, signal).has_value();
  for (const Signal part : circuit.disjuncts(signal)) {
    context.poll();
    std::vector<Signal> conjuncts = few_conjuncts(circuit, part, tuning::regression::most_conjuncts);
    const auto is_gate = [&](Signal conjunct) { return circuit.is_gate(conjunct.node()); };
    if (const auto var = splits ? splitting_variable(circuit, part) : std::nullopt) {
      split_by(circuit, part, *var, cofactor, cases, context);
    } else if (std::ranges::count_if(conjuncts, is_gate) == 1) {
      // A few literals and one disjunction are multiplied out.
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
