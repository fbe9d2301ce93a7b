#include "prover/enumeration/listed_sets.hpp"

#include <algorithm>

#include "logic/mapped.hpp"

namespace warrant::enumeration {

Diagram ListedSets::cofactor(Diagram set, std::uint32_t at, Value value) const {
  const Test test{stride * at + present, value};
  while (test_of(set) < test) set = branches(set, test_of(set)).high;
  return branches(set, test).low;
}

std::uint32_t ListedSets::values_at(std::uint32_t at) const {
  return circuit_->is_input(order()[at]) ? 1 : std::uint32_t{circuit_->domain_size(order()[at])};
}

double ListedSets::count(Diagram set, std::uint32_t at, std::map<std::pair<Diagram, std::uint32_t>, double>& known) {
  if (set == diagrams::never || at == order().size()) return set == diagrams::never ? 0 : 1;
  const auto [entry, fresh] = known.try_emplace({set, at});
  pulse();
  for (Value value{}; fresh && value < values_at(at); ++value)
    entry->second += count(cofactor(set, at, value), at + 1, known);
  return entry->second;
}

void ListedSets::list(Diagram set, StateGraph& graph) {
  std::map<std::pair<Diagram, std::uint32_t>, double> known;
  if (count(set, 0, known) > static_cast<double>(graph.capacity())) throw LimitError("there are too many start states");
  State state(order().size());
  list(set, 0, state, graph);
}

void ListedSets::list(Diagram set, std::uint32_t at, State& state, StateGraph& graph) {
  if (set == diagrams::never) return;
  if (at == order().size()) return graph.add_start(state);
  for (Value value{}; value < values_at(at); ++value) {
    state[order()[at]] = value;
    list(cofactor(set, at, value), at + 1, state, graph);
  }
}

Diagram ListedSets::compress(const States& states, StateGraph& graph) {
  std::vector<const Word*> sorted = mapped(states, [&](StateId state) { return graph.words(state); });
  const Machine& machine = graph.machine();
  std::ranges::sort(sorted, [&](const Word* a, const Word* b) { return machine.precedes(a, b); });
  return sorted.empty() ? diagrams::never : build(sorted, 0, machine);
}

// The states agree above this position. Its tests are made from the highest value down.
Diagram ListedSets::build(std::span<const Word*> sorted, std::uint32_t at, const Machine& machine) {
  if (at == order().size()) return diagrams::always;
  if (values_at(at) == 1) return build(sorted, at + 1, machine);
  const std::uint32_t level = stride * at + present;
  const auto value_in = [&](const Word* state) { return std::uint32_t{machine.get(state, order()[at])}; };
  Diagram set = diagrams::never;
  while (!sorted.empty()) {
    const std::uint32_t value = value_in(sorted.back());
    const bool last_run = value_in(sorted.front()) == value;
    const auto run = last_run ? sorted.begin() : std::ranges::lower_bound(sorted, value, {}, value_in);
    if (!last_run) pulse();
    const Diagram below = build({run, sorted.end()}, at + 1, machine);
    sorted = {sorted.begin(), run};
    set = value + 1 == values_at(at) ? below : reduced({{level, value}, below, set});
    if (value > 0 && (last_run || value_in(sorted.back()) + 1 < value))
      set = reduced({{level, value - 1}, diagrams::never, set});
  }
  return set;
}

}  // namespace warrant::enumeration
