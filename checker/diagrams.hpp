// Reduced ordered decision diagrams over a circuit's variables, as sets of states and as relations between states.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "logic/limits.hpp"
#include "logic/system.hpp"

namespace warrant::checker {

// Twice the number of a node, plus one for its complement. Equal sets are equal diagrams.
enum class Diagram : std::uint32_t { always, never };
constexpr Diagram operator~(Diagram set) {
  return Diagram{static_cast<std::uint32_t>(set) ^ 1U};
}

class Diagrams {
 public:
  // The variable at position k has the levels from 4k on. A relation keeps a variable whose next value it does not
  // test. A node at an even level, just above that of its low branch, is the union of two relations.
  static constexpr std::uint32_t next = 1, present = 3, stride = 4;
  static constexpr std::size_t most_values = 100'000;  // of all variables together, which bounds the recursion
  // Whether the level's value is at most the bound. Only the high branch may test that level again.
  struct Test {
    std::uint32_t level, bound;
    auto operator<=>(const Test&) const = default;
  };

  // Variables that `order` leaves out come last. `pulse` is called at each step of an operation.
  Diagrams(const Circuit& circuit, std::span<const Var> order, std::function<void()> pulse = heed_stop);

  Diagram of(Signal signal);
  Diagram of(const Command& command);
  Diagram both(Diagram a, Diagram b);
  Diagram either(Diagram a, Diagram b) { return ~both(~a, ~b); }
  // The union of the relations, which is no operand for `both`.
  Diagram merged(std::span<const Diagram> relations);
  // The states of `from` from which, for some inputs, the relation leads into `to`.
  Diagram sources(Diagram from, Diagram relation, Diagram to);

 protected:
  struct Node {
    Test test;
    Diagram low, high;
  };

  [[nodiscard]] Test test_of(Diagram set) const { return nodes_[static_cast<std::uint32_t>(set) / 2].test; }
  // The test must not come after the diagram's own.
  [[nodiscard]] Node branches(Diagram set, Test test) const;
  Diagram reduced(Node node);
  Diagram equals(Var var, Value value, std::uint32_t when);

  const Circuit* circuit_;
  std::function<void()> pulse_;
  std::vector<Node> nodes_{{{UINT32_MAX, 0}, Diagram::always, Diagram::always}};

 private:
  Diagram interned(Node node);
  Diagram remembered(std::array<Diagram, 3> key, const auto& compute);
  Diagram all(std::vector<Diagram> parts);
  Diagram merged(Diagram a, Diagram b);
  Diagram zipped(Diagram a, Diagram b, std::uint32_t level);

  std::vector<std::uint32_t> positions_;
  std::vector<bool> input_at_;
  boost::unordered_flat_map<std::array<std::uint32_t, 4>, Diagram> unique_;
  boost::unordered_flat_map<std::array<Diagram, 3>, Diagram> results_;
  boost::unordered_flat_map<NodeId, Diagram> gates_;
};

}  // namespace warrant::checker
