// Functions for many inputs at once. As diagrams, each would take a pass over the target. As a circuit, they all take
// one: it follows the relation and the target downwards, and at each choice takes the low branch if that can succeed.
#include <tuple>

#include "prover/diagrams/state_sets.hpp"

namespace warrant::diagrams {

// As in `sources`, a test of a variable's next value selects a branch of the target.
StateSets::Node StateSets::target_branches(Diagram relation, Diagram to, Test test) const {
  if (test.level % stride != next) return branches(to, test);
  const auto with_value = [&](std::uint32_t value) {
    const Test at{test.level - next + present, value};
    Diagram rest = to;
    while (test_of(rest) < at) rest = branches(rest, test_of(rest)).high;
    return branches(rest, at).low;
  };
  const bool goes_on = test_of(branches(relation, test).high).level == test.level;
  return {test, with_value(test.bound), goes_on ? to : with_value(test.bound + 1)};
}

std::vector<Update> StateSets::steering(Diagram relation, Diagram to) {
  // For each place that is yet to be visited, the ways to get there.
  std::map<std::tuple<Test, Diagram, Diagram>, std::vector<Signal>> open;
  std::map<Var, std::map<Value, std::vector<Signal>>> chosen;
  const auto arrive = [&](Diagram rest, Diagram target, Signal way) {
    if (way == bottom || rest == always || sources(always, rest, target) == never) return;
    open[{std::min(test_of(rest), test_of(target)), rest, target}].push_back(way);
  };
  for (arrive(relation, to, top); !open.empty(); open.erase(open.begin())) {
    pulse();
    const auto [test, rest, target] = open.begin()->first;
    const Signal here = gates_->any(open.begin()->second);
    const Node step = branches(rest, test);
    const Node after = target_branches(rest, target, test);
    const Var var = order_[test.level / stride];
    const bool is_input = circuit_->is_input(var);
    const bool is_choice = is_input || test.level % stride == next;
    const Diagram lower = is_choice ? sources(always, step.low, after.low) : reduced({test, always, never});
    const Signal low = is_choice && lower == sources(always, rest, target) ? top : signal(lower);
    const Signal goes_low = gates_->all({here, low});
    const Signal goes_high = gates_->all({here, ~low});
    if (is_input && test.bound > 0) chosen[var][Value{test.bound}].push_back(goes_low);
    if (is_input && test_of(step.high).level != test.level) chosen[var][Value{test.bound + 1}].push_back(goes_high);
    arrive(step.low, after.low, goes_low);
    arrive(step.high, after.high, goes_high);
  }
  std::vector<Update> inputs;
  for (const auto& [input, values] : chosen) {
    Update& update = inputs.emplace_back(Update{input, {}});
    for (const auto& [value, ways] : values) {
      if (const Signal condition = gates_->any(ways); condition != bottom) update.cases.push_back({condition, value});
    }
  }
  return inputs;
}

}  // namespace warrant::diagrams
