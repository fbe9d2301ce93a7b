#include "prover/enumeration/listed_sets.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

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

Signal ListedSets::leave_out_constants(StateGraph& graph, Circuit& circuit) {
  if (graph.size() == 0) return top;
  const Machine& machine = graph.machine();
  std::vector<Word> changed(machine.width());
  for (StateId state = 1; state < graph.size(); ++state) {
    for (std::size_t word = 0; word < changed.size(); ++word)
      changed[word] |= graph.words(state)[word] ^ graph.words(0)[word];
  }
  std::vector<Signal> constants;
  for (std::uint32_t at = 0; at < order().size(); ++at) {
    const Var var = order()[at];
    if (circuit.is_input(var)) continue;
    if (machine.get(changed.data(), var) != 0) {
      varying_.push_back(at);
    } else {
      constants.push_back(circuit.is(var, machine.get(graph.words(0), var)));
    }
  }
  return circuit.all(constants);
}

Diagram ListedSets::compress(const States& states, StateGraph& graph) {
  if (listed_ + built_.size() > tuning::explorer::most_remembered) {
    built_.clear();
    lists_.clear();
    listed_ = 0;
  }
  listed_ += states.size();
  auto& sorted = lists_.emplace_back(mapped(states, [&](StateId state) { return graph.words(state); }));
  const Machine& machine = graph.machine();
  std::ranges::sort(sorted, [&](const Word* a, const Word* b) { return machine.precedes(a, b); });
  return sorted.empty() ? diagrams::never : build(sorted, 0, machine);
}

// Many runs of states are equal from some position on, and the diagram is then built only once. A few of the states
// give the key, and all are compared.
Diagram ListedSets::recall(Run sorted, std::uint32_t depth, const Machine& machine) {
  if (depth % tuning::explorer::recall_interval != 0 || depth == varying_.size()) return build(sorted, depth, machine);
  const auto [word, mask] = machine.suffix(order()[varying_[depth]]);
  std::size_t hash = sorted.size();
  for (const Word* state : {sorted.front(), sorted[sorted.size() / 2], sorted.back()}) {
    boost::hash_range(hash, state, state + word);
    boost::hash_combine(hash, state[word] & mask);
  }
  const auto agree = [word = word, mask = mask](const Word* a, const Word* b) {
    return ((a[word] ^ b[word]) & mask) == 0 && std::equal(a, a + word, b);
  };
  const auto found = built_.find({depth, hash});
  if (found != built_.end() && std::ranges::equal(sorted, found->second.first, agree)) return found->second.second;
  const Diagram set = build(sorted, depth, machine);
  if (built_.size() < tuning::explorer::most_remembered) built_[{depth, hash}] = {sorted, set};
  return set;
}

// The states agree above this depth. The tests of its variable are made from the highest value down.
Diagram ListedSets::build(Run sorted, std::uint32_t depth, const Machine& machine) {
  if (depth == varying_.size()) return diagrams::always;
  const std::uint32_t at = varying_[depth];
  const std::uint32_t level = stride * at + present;
  const auto value_in = [&](const Word* state) { return std::uint32_t{machine.get(state, order()[at])}; };
  Diagram set = diagrams::never;
  while (!sorted.empty()) {
    const std::uint32_t value = value_in(sorted.back());
    const bool last_run = value_in(sorted.front()) == value;
    const auto run = last_run ? sorted.begin() : std::ranges::lower_bound(sorted, value, {}, value_in);
    if (!last_run) pulse();
    const Diagram below = recall({run, sorted.end()}, depth + 1, machine);
    sorted = {sorted.begin(), run};
    set = value + 1 == values_at(at) ? below : reduced({{level, value}, below, set});
    if (value > 0 && (last_run || value_in(sorted.back()) + 1 < value))
      set = reduced({{level, value - 1}, diagrams::never, set});
  }
  return set;
}

}  // namespace warrant::enumeration
