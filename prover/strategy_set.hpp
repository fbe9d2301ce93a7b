// Which strategies a search over a system may use. docs/search.md describes each.
#pragma once

#include <array>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

namespace warrant {

enum class StrategyKind { regression, conservative, guided, deadlock, ic3, unrolling, explorer, diagrams };
inline constexpr std::array<std::string_view, 8> strategy_names{"regression", "conservative", "guided",   "deadlock",
                                                                "ic3",        "unrolling",    "explorer", "diagrams"};

class StrategySet {
 public:
  // All of them.
  StrategySet() = default;
  // Each list has names parted by commas. `no-NAME` leaves one out, of those that are named or else of all. Throws
  // InputError for an unknown name, and if none is left.
  explicit StrategySet(const std::vector<std::string>& lists);

  [[nodiscard]] bool has(StrategyKind kind) const { return !left_out_[static_cast<std::size_t>(kind)]; }
  // Whether one of them works only for the tableau.
  [[nodiscard]] bool needs_tableau() const;

 private:
  std::bitset<strategy_names.size()> left_out_;
};

}  // namespace warrant
