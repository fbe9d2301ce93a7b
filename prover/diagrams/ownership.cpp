#include "prover/diagrams/ownership.hpp"

#include <algorithm>
#include <unordered_map>

#include "logic/frame.hpp"
#include "logic/mapped.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

using Owner = std::optional<Var>;  // none if there are several

// Returns whether that changes anything.
bool add_owner(auto& owners, auto key, Owner owner) {
  const auto [entry, fresh] = owners.try_emplace(key, owner);
  if (fresh || !entry->second || entry->second == owner) return fresh;
  entry->second.reset();
  return true;
}

bool clears(const Update& update) {
  return update.cases.size() == 1 && update.cases[0].condition == top && update.cases[0].value == 0;
}

}  // namespace

std::vector<std::pair<Var, Var>> singled_out(const Circuit& circuit, std::span<const Command> commands) {
  std::unordered_map<NodeId, Owner> gates;
  for (const Command& command : commands) {
    std::vector<Signal> open = circuit.conjuncts(command.guard);
    Owner owner;
    for (const Update& update : command.updates) {
      if (pinned_value(circuit, open, update.var)) owner = std::max(owner, Owner(update.var));
    }
    while (!open.empty()) {
      const NodeId node = open.back().node();
      open.pop_back();
      if (circuit.is_gate(node) && add_owner(gates, node, owner))
        std::ranges::copy(circuit.operands(node), std::back_inserter(open));
    }
  }
  std::map<Var, Owner> readers;
  for (const auto& [gate, owner] : gates) {
    std::vector<Var> read;
    for (const Signal operand : circuit.operands(gate)) {
      if (circuit.is_atom(operand.node())) read.push_back(circuit.variable(operand.node()));
    }
    if (!owner || read.size() > tuning::order::most_singled_out_by_a_gate) continue;
    for (const Var var : read) add_owner(readers, var, owner);
  }
  std::vector<std::pair<Var, Var>> pairs;
  for (const auto& [var, owner] : readers) {
    if (owner) pairs.emplace_back(var, *owner);
  }
  return pairs;
}

std::vector<std::set<Var>> swept_away(std::span<const Command> commands) {
  const auto sweeps = [](const Command& command) {
    return static_cast<std::size_t>(std::ranges::count_if(command.updates, clears)) >=
           tuning::order::least_cleared_by_a_sweep;
  };
  std::set<Var> written;
  for (const Command& command : commands) {
    if (!sweeps(command)) std::ranges::transform(command.updates, std::inserter(written, written.end()), &Update::var);
  }
  return mapped(commands, [&](const Command& command) {
    std::set<Var> swept;
    if (!sweeps(command)) return swept;
    const auto has_its_own = [&](const Update& update) { return clears(update) && written.contains(update.var); };
    for (const Update& update : command.updates) {
      if (has_its_own(update)) swept.insert(update.var);
    }
    return swept.size() < tuning::order::least_cleared_by_a_sweep ? std::set<Var>() : swept;
  });
}

}  // namespace warrant::diagrams
