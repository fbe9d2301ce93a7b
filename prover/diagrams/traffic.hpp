// Which commands ever run. An encoding has a command for each message that could be sent, but only those that are sent
// make one agent's state depend on another's.
#pragma once

#include <functional>

#include "checker/skeleton.hpp"

namespace warrant::diagrams {

// For each command, whether random walks from the goal's premise found it enabled. All are, unless the walks soon
// stop finding more.
std::vector<bool> seen_commands(const checker::Skeleton& skeleton, std::span<const Command> commands,
                                const std::function<void()>& pulse);

}  // namespace warrant::diagrams
