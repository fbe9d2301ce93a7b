#include "prover/tableau/skolem.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "prover/tuning.hpp"

namespace warrant {
namespace {

// The Boolean inputs that occur positively in the signal, so that setting one may help to make it true.
std::set<Var> helpful_inputs(const Circuit& circuit, Signal signal) {
  std::set<Var> inputs;
  std::unordered_set<Signal> seen;
  const auto visit = [&](const auto& self, Signal part) -> void {
    if (!circuit.reads_input(part) || !seen.insert(part).second) return;
    if (circuit.is_gate(part.node())) {
      for (const Signal operand : circuit.operands(part.node())) self(self, operand.negated_if(part.negated()));
    } else if (!part.negated() && circuit.domain_size(circuit.variable(part.node())) == 2) {
      inputs.insert(circuit.variable(part.node()));
    }
  };
  visit(visit, signal);
  return inputs;
}

// The states in which the signal could hold with this input unset, if each other input were whatever suits it.
Signal possible_without(Circuit& circuit, Signal signal, Var input) {
  std::unordered_map<Signal, Signal> images;
  const auto visit = [&](const auto& self, Signal part) -> Signal {
    if (!circuit.reads_input(part)) return part;
    if (circuit.is_atom(part.node())) return part == circuit.is(input) ? bottom : top;
    if (const auto found = images.find(part); found != images.end()) return found->second;
    std::vector<Signal> operands(circuit.operands(part.node()).begin(), circuit.operands(part.node()).end());
    for (Signal& operand : operands) operand = self(self, operand.negated_if(part.negated()));
    return images[part] = part.negated() ? circuit.any(operands) : circuit.all(operands);
  };
  return visit(visit, signal);
}

}  // namespace

Skolem::Skolem(Circuit& circuit, Signal demand, const Context& context)
    : circuit_(&circuit), context_(&context), demand_(demand), succeeds_(demand) {
  if (!circuit.reads_input(demand)) return;
  conjuncts_ = circuit.conjuncts(demand);
  for (std::size_t index = 0; index < conjuncts_.size(); ++index) {
    context.poll();
    std::vector<Var>& inputs = inputs_of_.emplace_back(circuit.support({&conjuncts_[index], 1}));
    std::erase_if(inputs, [&](Var var) { return !circuit.is_input(var); });
    for (const Var input : inputs) readers_[input].push_back(index);
  }
  guess();
}

void Skolem::guess() {
  std::map<Var, std::vector<Signal>> forced;
  std::set<Var> alternatives;
  for (const Signal conjunct : conjuncts_) {
    context_->poll();
    const std::set<Var> helpful = helpful_inputs(*circuit_, conjunct);
    for (const Var input : helpful) {
      const Signal needed =
          helpful.size() > tuning::tableau::many_inputs ? bottom : ~possible_without(*circuit_, conjunct, input);
      if (needed == bottom) {
        alternatives.insert(input);
      } else {
        forced[input].push_back(needed);
      }
    }
  }
  for (const auto& [input, reasons] : forced) cases_[input] = {{circuit_->any(reasons), Value{1}}};
  Substitution substitution(*circuit_);
  for (const Var input : alternatives) patch({{input, Value{1}}}, substitution);
  update_success(substitution);
}

void Skolem::assign(Var input, Substitution& substitution) {
  context_->poll();
  Update update{input, cases_[input]};
  update.cases.push_back({top, Value{0}});
  substitution.assign(update);
}

void Skolem::update_success(Substitution& substitution) {
  substitution.clear();
  for (const auto& entry : readers_) assign(entry.first, substitution);
  succeeds_ = substitution(demand_);
}

void Skolem::patch(const Setting& setting, Substitution& substitution) {
  std::set<std::size_t> touched;
  std::set<Var> neighbours;
  for (const auto& entry : setting) touched.insert(readers_[entry.first].begin(), readers_[entry.first].end());
  for (const std::size_t index : touched) neighbours.insert(inputs_of_[index].begin(), inputs_of_[index].end());
  const auto values = [&](const Setting& overridden) {
    substitution.clear();
    for (const Var input : neighbours) assign(input, substitution);
    for (const auto& [input, value] : overridden) substitution.assign(input, value);
    std::vector<Signal> result;
    result.reserve(touched.size());
    for (const std::size_t index : touched) result.push_back(substitution(conjuncts_[index]));
    return result;
  };
  const std::vector<Signal> before = values({});
  const std::vector<Signal> after = values(setting);
  std::vector<Signal> mends;
  std::vector<Signal> conditions;
  for (std::size_t i = 0; i < before.size(); ++i) {
    mends.push_back(circuit_->all({~before[i], after[i]}));
    conditions.push_back(circuit_->implies(before[i], after[i]));
  }
  conditions.push_back(circuit_->any(mends));
  const Signal applies = circuit_->all(conditions);
  if (applies == bottom) return;
  for (const auto& [input, value] : setting) cases_[input].insert(cases_[input].begin(), {applies, value});
}

// Splits the setting so that no conjunct reads two parts.
std::vector<Skolem::Setting> Skolem::independent_parts(const Setting& setting) const {
  std::map<Var, Value> left(setting.begin(), setting.end());
  std::vector<Setting> parts;
  while (!left.empty()) {
    Setting& part = parts.emplace_back(1, *left.begin());
    left.erase(left.begin());
    context_->poll();
    for (std::size_t i = 0; i < part.size(); ++i) {
      for (const std::size_t index : readers_.at(part[i].first)) {
        for (const Var input : inputs_of_[index]) {
          if (const auto taken = left.extract(input)) part.emplace_back(input, taken.mapped());
        }
      }
    }
  }
  return parts;
}

std::optional<Cube> Skolem::extend_to(const State& state, Oracle& oracle) {
  Evaluator evaluator(*circuit_, state);
  if (!circuit_->reads_input(demand_)) {
    const Signal fails = ~demand_;
    return evaluator.holds(fails) ? std::optional(lift(*circuit_, evaluator, {&fails, 1})) : std::nullopt;
  }
  std::vector<Signal> query{demand_};
  std::vector<Signal> preferred;
  for (const Var var : circuit_->support({&demand_, 1})) {
    if (circuit_->is_input(var)) {
      preferred.push_back(circuit_->is(var, evaluator.outcome({var, cases_[var]})));
    } else {
      query.push_back(circuit_->is(var, state[var]));
    }
  }
  const std::optional<State> found = oracle.model(query, preferred);
  if (!found) {
    Cube core = oracle.core();
    std::erase_if(core,
                  [&](Signal signal) { return !circuit_->is_atom(signal.node()) || circuit_->reads_input(signal); });
    return core;
  }
  Setting changes;
  for (const Signal preference : preferred) {
    const Var input = circuit_->variable(preference.node());
    if (circuit_->is(input, (*found)[input]) != preference) changes.emplace_back(input, (*found)[input]);
  }
  Substitution substitution(*circuit_);
  for (const Setting& part : independent_parts(changes)) patch(part, substitution);
  update_success(substitution);
  return std::nullopt;
}

std::vector<Update> Skolem::inputs() const {
  std::vector<Update> updates;
  for (const auto& [input, cases] : cases_) {
    if (!cases.empty()) updates.push_back({input, cases});
  }
  return updates;
}

}  // namespace warrant
