// Which literals might belong to one at-most-one group: those that a command trades for each other, and those that
// the target sets against each other.
#pragma once

#include <unordered_map>

#include "logic/system.hpp"

namespace warrant {

class Kinship {
 public:
  Kinship(const Circuit& circuit, std::span<const Command> commands);

  // If the signal is `(a | b | ...) & (c | d | ...)`, all those literals become kin.
  void relate_sides(const Circuit& circuit, Signal signal);
  // Whether a group might hold both. It is false once groups from among their kin have been wrong too often.
  [[nodiscard]] bool are_kin(Signal a, Signal b);
  // Those that are traded for the literal directly.
  [[nodiscard]] std::span<const Signal> next_of_kin(Signal literal) { return next_of_kin_[literal]; }
  void disappoint(Signal literal) { ++families_[family(literal)].disappointments; }

 private:
  struct Family {
    std::vector<Signal> members;
    unsigned disappointments = 0;
  };

  void relate(Signal a, Signal b);
  std::size_t family(Signal literal);

  std::unordered_map<Signal, std::vector<Signal>> next_of_kin_;
  std::vector<Family> families_;
  std::unordered_map<Signal, std::size_t> family_of_;
};

}  // namespace warrant
