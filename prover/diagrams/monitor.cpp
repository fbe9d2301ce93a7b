#include "prover/diagrams/monitor.hpp"

#include <algorithm>

#include "logic/monitoring.hpp"

namespace warrant::diagrams {

Monitor::Monitor(const System& system) : system_(&system), first_(system.variables().size()) {
  if (!system.labels().contains(release_label)) return;
  for (const CommandId id : system.labelled(release_label)) {
    for (const Update& update : system.commands()[id].updates) first_ = std::min<std::size_t>(first_, update.var);
  }
  const Circuit& circuit = system.circuit;
  readers_.resize(circuit.size());
  for (NodeId node{1}; node < circuit.size(); ++node) {
    const auto reads = [&](Signal operand) { return is_read_by(operand); };
    readers_[node] =
        circuit.is_atom(node) ? owns(circuit.variable(node)) : std::ranges::any_of(circuit.operands(node), reads);
  }
}

Monitor::Part Monitor::part_of(const Command& command, bool own) const {
  Part part{system_->circuit.conjuncts(command.guard), command.updates};
  std::erase_if(part.guard, [&](Signal conjunct) { return is_read_by(conjunct) != own; });
  std::erase_if(part.updates, [&](const Update& update) { return owns(update.var) != own; });
  return part;
}

}  // namespace warrant::diagrams
