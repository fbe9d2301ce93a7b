#include "prover/diagrams/constants.hpp"

namespace warrant::diagrams {

std::vector<std::optional<Value>> premise_of(const checker::Skeleton& skeleton) {
  const Circuit& circuit = skeleton.circuit;
  std::vector<std::optional<Value>> values(circuit.variable_count());
  const Vertex& goal = skeleton.closure[skeleton.formula];
  if (goal.kind != Vertex::Kind::any || goal.fixpoint != Vertex::Fixpoint::none) return values;
  for (const VertexId child : goal.children) {
    if (skeleton.closure[child].kind != Vertex::Kind::atom) continue;
    for (const Signal conjunct : circuit.conjuncts(~skeleton.closure[child].signal)) {
      if (const auto fact = as_fact(circuit, conjunct)) values[fact->first] = fact->second;
    }
  }
  return values;
}

std::vector<bool> constant_variables(const checker::Skeleton& skeleton) {
  std::vector<bool> constant;
  for (const std::optional<Value> value : premise_of(skeleton)) constant.push_back(value == Value{0});
  for (const Command& command : skeleton.system->commands()) {
    for (const Update& update : command.updates) {
      for (const Update::Case& option : update.cases) {
        if (option.value != 0 && option.condition != bottom) constant[update.var] = false;
      }
    }
  }
  return constant;
}

std::vector<bool> read_variables(const Circuit& circuit, std::span<const Command> commands) {
  std::vector<Signal> conditions;
  for (const Command& command : commands) {
    conditions.push_back(command.guard);
    for (const Update& update : command.updates) {
      for (const Update::Case& option : update.cases) conditions.push_back(option.condition);
    }
  }
  std::vector<bool> read(circuit.variable_count());
  for (const Var var : circuit.support(conditions)) read[var] = true;
  return read;
}

std::vector<Var> idle_variables(const checker::Skeleton& skeleton) {
  std::vector<bool> read = read_variables(skeleton.circuit, skeleton.system->commands());
  std::vector<Signal> conditions;
  for (const Fairness& pair : skeleton.system->fairness) {
    for (const Event* event : {&pair.request, &pair.response}) {
      conditions.push_back(event->otherwise);
      for (const auto& [command, condition] : event->by_command) conditions.push_back(condition);
    }
  }
  for (const Var var : skeleton.circuit.support(conditions)) read[var] = true;
  const std::vector<bool> constant = constant_variables(skeleton);
  std::vector<Var> idle;
  for (Var var{}; var < read.size(); ++var) {
    if (constant[var] && !read[var]) idle.push_back(var);
  }
  return idle;
}

}  // namespace warrant::diagrams
