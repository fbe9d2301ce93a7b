#include "logic/frame.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>

namespace warrant {

std::optional<Value> pinned_value(const Circuit& circuit, std::span<const Signal> guard_conjuncts, Var var) {
  for (const Signal conjunct : guard_conjuncts) {
    if (const auto fact = as_fact(circuit, conjunct); fact && fact->first == var) return fact->second;
  }
  return std::nullopt;
}

Frame::Frame(const Circuit& circuit, std::vector<Signal> conjuncts)
    : circuit_(&circuit), conjuncts_(std::move(conjuncts)) {
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> last_seen_in;
  std::vector<Signal> stack;
  for (std::uint32_t index = 0; index < conjuncts_.size(); ++index) {
    stack.push_back(conjuncts_[index]);
    while (!stack.empty()) {
      const Signal signal = stack.back();
      stack.pop_back();
      if (circuit.is_atom(signal.node())) {
        Occurrences& found = occurrences_[circuit.variable(signal.node())];
        (signal.negated() ? found.negated : found.plain).push_back({circuit.value(signal.node()), index});
      } else if (circuit.is_gate(signal.node()) && std::exchange(last_seen_in[signal.code], index + 1) != index + 1) {
        for (const Signal operand : circuit.operands(signal.node()))
          stack.push_back(operand.negated_if(signal.negated()));
      }
    }
  }
  for (auto& [var, found] : occurrences_) {
    std::ranges::sort(found.plain, {}, &Occurrence::value);
    std::ranges::sort(found.negated, {}, &Occurrence::value);
  }
}

std::vector<std::uint32_t> Frame::endangered(const Command& command) const {
  std::vector<std::uint32_t> result;
  std::optional<std::vector<Signal>> guard;
  for (const Update& update : command.updates) {
    const auto found = occurrences_.find(update.var);
    if (found == occurrences_.end()) continue;
    std::span<const Occurrence> plain = found->second.plain;
    if (!plain.empty() && circuit_->domain_size(update.var) > 2) {
      // An atom that the guard excludes is false already.
      if (!guard) guard = circuit_->conjuncts(command.guard);
      if (const auto before = pinned_value(*circuit_, *guard, update.var)) {
        plain = std::ranges::equal_range(plain, *before, {}, &Occurrence::value);
      }
    }
    for (const Occurrence& occurrence : plain) {
      const auto differs = [&](const Update::Case& option) { return option.value != occurrence.value; };
      if (std::ranges::any_of(update.cases, differs)) result.push_back(occurrence.conjunct);
    }
    for (const Update::Case& option : update.cases) {
      for (const auto& occurrence :
           std::ranges::equal_range(found->second.negated, option.value, {}, &Occurrence::value)) {
        result.push_back(occurrence.conjunct);
      }
    }
  }
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

}  // namespace warrant
