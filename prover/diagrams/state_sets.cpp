#include "prover/diagrams/state_sets.hpp"

#include <algorithm>
#include <ranges>

#include "logic/mapped.hpp"
#include "prover/sort_unique.hpp"

namespace warrant::diagrams {

StateSets::StateSets(const System& system, Circuit& circuit, std::vector<Var> order, std::function<void()> pulse,
                     std::span<const Var> idle)
    : Diagrams(circuit, order, std::move(pulse)),
      system_(&system),
      gates_(&circuit),
      order_(std::move(order)),
      idle_(order_.size()) {
  widths_ = mapped(order_, [&](Var var) { return circuit.is_input(var) ? 1 : circuit.domain_size(var); });
  for (const Var var : idle) idle_[var] = true;
  scope_ = circuit.all(mapped(idle, [&](Var var) { return circuit.is(var, Value{0}); }));
}

Diagram StateSets::of(Signal signal) {
  const Diagram set = Diagrams::of(signal);
  if (scope_ == top) return set;
  if (const auto found = scoped_.find(set); found != scoped_.end()) return found->second;
  const bool tests_idle = std::ranges::any_of(support(set).tested, [&](Var var) { return idle_[var]; });
  return scoped_[set] = tests_idle ? forgetting(both(set, Diagrams::of(scope_)), idle_) : set;
}

Diagram StateSets::of(Command command) {
  std::erase_if(command.updates, [&](const Update& update) { return idle_[update.var]; });
  return Diagrams::of(command);
}

Diagram StateSets::forgetting(Diagram set, const std::vector<bool>& variables) {
  boost::unordered_flat_map<Diagram, Diagram> results{{always, always}, {never, never}};
  const std::function<Diagram(Diagram)> forget = [&](Diagram part) {
    if (const auto found = results.find(part); found != results.end()) return found->second;
    pulse();
    const Node node = branches(part, test_of(part));
    const Diagram low = forget(node.low);
    const Diagram high = forget(node.high);
    return results[part] = variables[order_[position(part)]] ? either(low, high) : reduced({node.test, low, high});
  };
  return forget(set);
}

Diagram StateSets::single(const State& state) {
  Diagram set = always;
  for (const Var var : std::views::reverse(order_)) {
    if (!circuit_->is_input(var) && !idle_[var]) set = both(is(var, state[var]), set);
  }
  return set;
}

bool StateSets::contains(Diagram set, const State& state) const {
  while (set != always && set != never) {
    const Node node = branches(set, test_of(set));
    set = state[order_[position(set)]] <= node.test.bound ? node.low : node.high;
  }
  return set == always;
}

State StateSets::some_state(Diagram set) const {
  State state(order_.size());
  while (set != always && set != never) {
    const Node node = branches(set, test_of(set));
    if (node.low == never) state[order_[position(set)]] = Value{node.test.bound + 1};
    set = node.low == never ? node.high : node.low;
  }
  return state;
}

std::optional<State> StateSets::only_state(Diagram set) {
  const State state = some_state(set);
  return single(state) == set ? std::optional(state) : std::nullopt;
}

Signal StateSets::signal(Diagram set) {
  if (set == always || set == never) return set == always ? top : bottom;
  if (const auto found = signals_.find(set); found != signals_.end()) return found->second;
  const Var var = order_[position(set)];
  std::map<Diagram, std::vector<Signal>> values;
  each_value(set, [&](Value value, Diagram child) {
    pulse();
    values[child].push_back(circuit_->is(var, value));
  });
  std::vector<Signal> cases;
  cases.reserve(values.size());
  for (const auto& [child, atoms] : values) cases.push_back(gates_->all({gates_->any(atoms), signal(child)}));
  return signals_[set] = gates_->any(cases);
}

const Steps& StateSets::labelled(const std::string& label) {
  if (const auto found = labels_.find(label); found != labels_.end()) return found->second;
  const std::vector<CommandId>& commands = system_->labelled(label);
  Steps steps{commands, mapped(commands, [&](CommandId id) { return of(system_->commands()[id]); })};
  steps.all = merged(steps.relations);
  return labels_[label] = std::move(steps);
}

Steps StateSets::restricted(const Steps& steps, const Event& event) {
  Steps part = steps;
  for (std::size_t index = 0; index < part.relations.size(); ++index) {
    Diagram& relation = part.relations[index];
    if (relation != never) relation = both(relation, of(event.at(steps.commands[index])));
  }
  part.all = merged(part.relations);
  return part;
}

const StateSets::Support& StateSets::support(Diagram relation) {
  if (const auto found = supports_.find(relation); found != supports_.end()) return found->second;
  Support result;
  boost::unordered_flat_set<Diagram> seen{always, never};
  for (std::vector<Diagram> stack{relation}; !stack.empty();) {
    const Diagram rest = stack.back();
    stack.pop_back();
    if (!seen.insert(rest).second) continue;
    pulse();
    const Node node = branches(rest, test_of(rest));
    (node.test.level % stride == next ? result.written : result.tested).push_back(order_[position(rest)]);
    stack.insert(stack.end(), {node.low, node.high});
  }
  sort_unique(result.tested);
  sort_unique(result.written);
  return supports_[relation] = std::move(result);
}

const std::vector<std::pair<Value, Value>>& StateSets::changes(Diagram relation, Var var) {
  if (const auto found = changes_.find({relation, var}); found != changes_.end()) return found->second;
  const auto at = static_cast<std::uint32_t>(std::ranges::find(order_, var) - order_.begin());
  std::vector<std::pair<Value, Value>> result;
  bool may_pass = false;
  boost::unordered_flat_set<Diagram> seen{never};
  for (std::vector<Diagram> stack{relation}; !stack.empty();) {
    const Diagram rest = stack.back();
    stack.pop_back();
    may_pass = may_pass || (rest != never && position(rest) > at);
    if (position(rest) > at || !seen.insert(rest).second) continue;
    pulse();
    if (position(rest) == at) {
      for (const Link& link : parts(rest, at).first) result.emplace_back(link.from, link.to);
    } else {
      const Node node = branches(rest, test_of(rest));
      stack.insert(stack.end(), {node.low, node.high});
    }
  }
  for (Value value{}; may_pass && value < width(at); ++value) result.emplace_back(value, value);
  sort_unique(result);
  return changes_[{relation, var}] = std::move(result);
}

// Visits the values of the diagram's first level whose branch is not `never`.
void StateSets::each_value(Diagram relation, const std::function<void(Value, Diagram)>& visit) const {
  const std::uint32_t level = test_of(relation).level;
  const std::uint32_t size = circuit_->domain_size(order_[position(relation)]);
  for (std::uint32_t value = 0; value < size;) {
    const bool last = test_of(relation).level != level;
    const Node node = last ? Node{{level, size - 1}, relation, never} : branches(relation, test_of(relation));
    for (; node.low != never && value <= node.test.bound; ++value) visit(Value{value}, node.low);
    value = node.test.bound + 1;
    relation = node.high;
  }
}

StateSets::Parts StateSets::find_parts(Diagram relation, std::uint32_t at) {
  std::map<std::pair<Value, Value>, std::vector<Diagram>> rests;
  // Visits the members of a union that start at this position, and returns the union of the others.
  const auto each_member = [&](Diagram list, const auto& visit) {
    while (position(list) == at) {
      const bool is_union = test_of(list).level % 2 == 0;
      const Node node = is_union ? branches(list, test_of(list)) : Node{{}, list, never};
      visit(node.low);
      list = node.high;
    }
    return list;
  };
  const auto add = [&](Value from, Value to, Diagram rest) {
    pulse();
    rests[width(at) == 1 ? std::pair<Value, Value>() : std::pair(from, to)].push_back(rest);
  };
  const auto add_write = [&](Value to, Diagram list) {
    const Diagram untested = each_member(
        list, [&](Diagram member) { each_value(member, [&](Value from, Diagram rest) { add(from, to, rest); }); });
    for (Value from{}; untested != never && from < width(at); ++from) add(from, to, untested);
  };
  Parts result;
  result.below = each_member(relation, [&](Diagram member) {
    if (test_of(member).level % stride == next) return each_value(member, add_write);
    each_value(member, [&](Value value, Diagram rest) { add(value, value, rest); });
  });
  for (const auto& [change, list] : rests) result.links.push_back({change.first, change.second, merged(list)});
  return result;
}

std::pair<std::span<const StateSets::Link>, Diagram> StateSets::parts(Diagram relation, std::uint32_t at) {
  if (position(relation) != at) return {{}, relation};
  auto found = parts_.find(relation);
  if (found == parts_.end()) found = parts_.emplace(relation, find_parts(relation, at)).first;
  return {found->second.links, found->second.below};
}

}  // namespace warrant::diagrams
