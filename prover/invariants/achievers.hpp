// The commands that can make literals true.
#pragma once

#include <unordered_map>

#include "logic/system.hpp"

namespace warrant {

class Achievers {
 public:
  Achievers(const Circuit& circuit, std::span<const Command> commands);

  // Ascending. They include each command that can make one of the literals true.
  [[nodiscard]] std::vector<CommandId> of_any(std::span<const Signal> literals) const;
  // They include each command that can make the whole cube true.
  [[nodiscard]] std::vector<CommandId> of_all(std::span<const Signal> cube) const;

 private:
  [[nodiscard]] bool achieves(CommandId id, Signal literal) const;

  const Circuit* circuit_;
  std::size_t commands_;
  std::unordered_map<Signal, std::vector<CommandId>> by_literal_;
  std::vector<std::vector<CommandId>> by_variable_;        // they may change it from any value
  std::unordered_map<Signal, std::vector<CommandId>> at_;  // their guards ask for this value of a wide variable
  std::vector<std::size_t> pins_;                          // how many guards ask for a value of each variable
};

}  // namespace warrant
