#include "prover/invariants/achievers.hpp"

#include <algorithm>

#include "logic/frame.hpp"

namespace warrant {

Achievers::Achievers(const Circuit& circuit, std::span<const Command> commands)
    : circuit_(&circuit), by_variable_(circuit.variable_count()) {
  for (CommandId id = 0; id < commands.size(); ++id) {
    const std::vector<Signal> guard = circuit.conjuncts(commands[id].guard);
    for (const Update& update : commands[id].updates) {
      for (const Update::Case& option : update.cases) by_literal_[circuit.is(update.var, option.value)].push_back(id);
      if (circuit.domain_size(update.var) <= 2) continue;
      const std::optional<Value> before = pinned_value(circuit, guard, update.var);
      (before ? by_literal_[~circuit.is(update.var, *before)] : by_variable_[update.var]).push_back(id);
    }
  }
}

std::vector<CommandId> Achievers::of(const std::vector<Signal>& literals) const {
  std::vector<CommandId> ids;
  for (const Signal literal : literals) {
    if (const auto found = by_literal_.find(literal); found != by_literal_.end()) {
      ids.insert(ids.end(), found->second.begin(), found->second.end());
    }
    const std::vector<CommandId>& any = by_variable_[circuit_->variable(literal.node())];
    if (literal.negated()) ids.insert(ids.end(), any.begin(), any.end());
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace warrant
