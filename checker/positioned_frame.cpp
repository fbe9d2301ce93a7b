#include "checker/positioned_frame.hpp"

#include <algorithm>
#include <set>

namespace warrant::checker {
namespace {

// What a conjunct `~(...)` denies, if that is a gate.
std::span<const Signal> denied(const Circuit& circuit, Signal conjunct) {
  return conjunct.negated() && circuit.is_gate(conjunct.node()) ? circuit.operands(conjunct.node())
                                                                : std::span<const Signal>();
}

}  // namespace

PositionedFrame::PositionedFrame(const Circuit& circuit, std::vector<Signal> conjuncts)
    : circuit_(&circuit), whole_(circuit, std::move(conjuncts)) {
  std::map<Var, std::size_t> mentions;
  for (const Signal conjunct : whole_.conjuncts()) {
    for (const Signal operand : denied(circuit, conjunct)) {
      if (const auto fact = as_fact(circuit, operand); fact && circuit.domain_size(fact->first) > 2)
        ++mentions[fact->first];
    }
  }
  const auto most = std::ranges::max_element(mentions, {}, [](const auto& entry) { return entry.second; });
  if (most == mentions.end() || most->second < 16) return;
  control_ = most->first;
  std::map<std::optional<Value>, std::vector<std::uint32_t>> members;
  for (std::uint32_t index = 0; index < whole_.conjuncts().size(); ++index) {
    members[pinned_value(circuit, denied(circuit, whole_.conjuncts()[index]), control_)].push_back(index);
  }
  for (auto& [position, indices] : members) {
    std::vector<Signal> signals;
    for (const std::uint32_t index : indices) signals.push_back(whole_.conjuncts()[index]);
    groups_.emplace(position, Group{Frame(circuit, std::move(signals)), std::move(indices)});
  }
}

std::vector<std::uint32_t> PositionedFrame::endangered(const Command& command) const {
  if (groups_.empty()) return whole_.endangered(command);
  std::set<std::optional<Value>> positions;
  for (const Signal conjunct : circuit_->conjuncts(command.guard)) {
    if (const auto fact = as_fact(*circuit_, conjunct); fact && fact->first == control_) positions.insert(fact->second);
  }
  if (positions.empty()) return whole_.endangered(command);
  for (const Update& update : command.updates) {
    if (update.var != control_) continue;
    for (const Update::Case& option : update.cases) positions.insert(option.value);
  }
  positions.insert(std::nullopt);
  std::vector<std::uint32_t> result;
  for (const std::optional<Value>& position : positions) {
    const auto group = groups_.find(position);
    if (group == groups_.end()) continue;
    for (const std::uint32_t index : group->second.frame.endangered(command))
      result.push_back(group->second.indices[index]);
  }
  std::ranges::sort(result);
  return result;
}

}  // namespace warrant::checker
