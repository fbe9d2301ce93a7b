#include "checker/diagrams.hpp"

#include <algorithm>
#include <bit>

#include "logic/diagnostic.hpp"
#include "logic/mapped.hpp"

namespace warrant::checker {

Diagrams::Diagrams(const Circuit& circuit, std::span<const Var> order, std::function<void()> pulse)
    : circuit_(&circuit), pulse_(std::move(pulse)), input_at_(order.size() + circuit.variable_count()) {
  std::size_t values = 0;
  for (Var var{}; var < circuit.variable_count(); ++var) {
    values += circuit.domain_size(var);
    if (values > most_values) throw LimitError("a system has more than 100,000 values for its diagrams");
    positions_.push_back(static_cast<std::uint32_t>(order.size()) + std::uint32_t{var});
  }
  for (std::uint32_t position = 0; position < order.size(); ++position) positions_[order[position]] = position;
  for (Var var{}; var < positions_.size(); ++var) input_at_[positions_[var]] = circuit.is_input(var);
}

Diagrams::Node Diagrams::branches(Diagram set, Test test) const {
  Node node = nodes_[static_cast<std::uint32_t>(set) / 2];
  if (node.test.level != test.level) return {test, set, set};
  if (static_cast<std::uint32_t>(set) % 2 == 1) node = {node.test, ~node.low, ~node.high};
  return {test, node.low, node.test == test ? node.high : set};
}

Diagram Diagrams::interned(Node node) {
  if (static_cast<std::uint32_t>(node.low) % 2 == 1) return ~interned({node.test, ~node.low, ~node.high});
  if (nodes_.size() > 1U << 25U) throw LimitError("the diagrams have more than 2^25 nodes");
  const auto key = std::bit_cast<std::array<std::uint32_t, 4>>(node);
  const auto [entry, fresh] = unique_.try_emplace(key, static_cast<Diagram>(2 * nodes_.size()));
  if (fresh) nodes_.push_back(node);
  return entry->second;
}

Diagram Diagrams::reduced(Node node) {
  return node.low == branches(node.high, node.test).low ? node.high : interned(node);
}

Diagram Diagrams::remembered(std::array<Diagram, 3> key, const auto& compute) {
  if (const auto found = results_.find(key); found != results_.end()) return found->second;
  pulse_();
  const Diagram result = compute();
  if (results_.size() > 3'000'000) results_.clear();
  return results_[key] = result;
}

Diagram Diagrams::both(Diagram a, Diagram b) {
  if (a > b) std::swap(a, b);
  if (a == Diagram::always || a == b) return b;
  if (a == Diagram::never || a == ~b) return Diagram::never;
  return remembered({a, Diagram::always, b}, [&] {
    const Test test = std::min(test_of(a), test_of(b));
    const Node left = branches(a, test);
    const Node right = branches(b, test);
    return reduced({test, both(left.low, right.low), both(left.high, right.high)});
  });
}

// From the bottom up, so that a conjunction of literals takes linear time.
Diagram Diagrams::all(std::vector<Diagram> parts) {
  std::ranges::stable_sort(parts, std::greater(), [&](Diagram part) { return test_of(part); });
  Diagram result = Diagram::always;
  for (const Diagram part : parts) result = both(part, result);
  return result;
}

Diagram Diagrams::equals(Var var, Value value, std::uint32_t when) {
  const std::uint32_t level = stride * positions_[var] + when;
  const bool last = value + 1 == circuit_->domain_size(var);
  const Diagram at_most = last ? Diagram::always : reduced({{level, value}, Diagram::always, Diagram::never});
  return value == 0 ? at_most : reduced({{level, value - 1}, Diagram::never, at_most});
}

Diagram Diagrams::of(Signal signal) {
  const NodeId node = signal.node();
  if (signal.negated()) return ~of(~signal);
  if (signal == top) return Diagram::always;
  if (circuit_->is_atom(node)) return equals(circuit_->variable(node), circuit_->value(node), present);
  if (const auto found = gates_.find(node); found != gates_.end()) return found->second;
  const Diagram result = all(mapped(circuit_->operands(node), [&](Signal operand) { return of(operand); }));
  return gates_[node] = result;
}

// Given the state and the inputs, an updated variable has one next value. So every path to `always` tests it.
Diagram Diagrams::of(const Command& command) {
  std::vector<Diagram> parts{of(command.guard)};
  for (const Update& update : command.updates) {
    Diagram outcome = Diagram::never;
    Diagram open = Diagram::always;
    const auto add_case = [&](Diagram condition, Value value) {
      outcome = either(outcome, both(both(open, condition), equals(update.var, value, next)));
      open = both(open, ~condition);
    };
    for (const Update::Case& option : update.cases) add_case(of(option.condition), option.value);
    for (std::uint32_t kept = circuit_->domain_size(update.var); kept-- > 0 && open != Diagram::never;)
      add_case(equals(update.var, Value{kept}, present), Value{kept});
    parts.push_back(outcome);
  }
  return all(std::move(parts));
}

Diagram Diagrams::merged(std::span<const Diagram> relations) {
  if (relations.size() < 2) return relations.empty() ? Diagram::never : relations[0];
  const Diagram first_half = merged(relations.first(relations.size() / 2));
  return merged(first_half, merged(relations.subspan(relations.size() / 2)));
}

// A union is a list, ordered by the level at which each member starts. Members that start at one level become one.
Diagram Diagrams::merged(Diagram a, Diagram b) {
  if (a == Diagram::never || a == b) return b;
  if (b == Diagram::never) return a;
  if ((test_of(a).level | 1U) > (test_of(b).level | 1U)) std::swap(a, b);
  return remembered({a, Diagram::never, b}, [&] {
    const Test choice{test_of(a).level & ~1U, 0};
    const auto list = [&](Diagram relation) {
      if (test_of(relation) == choice) return branches(relation, choice);
      const bool starts = test_of(relation).level == choice.level + 1;
      return starts ? Node{choice, relation, Diagram::never} : Node{choice, Diagram::never, relation};
    };
    const Node node{choice, zipped(list(a).low, list(b).low, choice.level + 1), merged(list(a).high, list(b).high)};
    return node.high == Diagram::never ? node.low : interned(node);
  });
}

// It is not reduced, so at a next level each branch but `never` still belongs to one value.
Diagram Diagrams::zipped(Diagram a, Diagram b, std::uint32_t level) {
  const Test test = std::min(test_of(a), test_of(b));
  if (test.level != level || a == Diagram::never || b == Diagram::never) return merged(a, b);
  const Node left = branches(a, test);
  const Node right = branches(b, test);
  return interned({test, merged(left.low, right.low), zipped(left.high, right.high, level)});
}

Diagram Diagrams::sources(Diagram from, Diagram relation, Diagram to) {
  if (from == Diagram::never || relation == Diagram::never || to == Diagram::never) return Diagram::never;
  if (relation == Diagram::always) return both(from, to);
  return remembered({from, relation, to}, [&] {
    const Test test = std::min({test_of(from), test_of(relation), test_of(to)});
    const Node before = branches(from, test);
    const Node step = branches(relation, test);
    Node after = branches(to, test);
    if (test.level % stride == next) {
      const auto with_value = [&](std::uint32_t value) {
        const Test at{test.level - next + present, value};
        while (test_of(to) < at) to = branches(to, test_of(to)).high;
        return branches(to, at).low;
      };
      after = {test, with_value(test.bound), test_of(step.high).level == test.level ? to : with_value(test.bound + 1)};
    }
    const Node node{test, sources(before.low, step.low, after.low), sources(before.high, step.high, after.high)};
    const bool of_state = test.level % stride == present && !input_at_[test.level / stride];
    return of_state ? reduced(node) : either(node.low, node.high);
  });
}

}  // namespace warrant::checker
