// For each literal, the commands that can make it true.
#pragma once

#include <unordered_map>

#include "logic/system.hpp"

namespace warrant {

class Achievers {
 public:
  Achievers(const Circuit& circuit, std::span<const Command> commands);

  // Those of any of the literals, ascending.
  [[nodiscard]] std::vector<CommandId> of(const std::vector<Signal>& literals) const;

 private:
  const Circuit* circuit_;
  std::unordered_map<Signal, std::vector<CommandId>> by_literal_;
  std::vector<std::vector<CommandId>> by_variable_;
};

}  // namespace warrant
