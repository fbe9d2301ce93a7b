// A counter that is written as beliefs, `count(0)` to `count(n)`, is one variable in all but its encoding.
#pragma once

#include <functional>

#include "logic/system.hpp"

namespace warrant::diagrams {

// Sets of Booleans, each ascending, within which commands only move a truth from one member to another, and whose
// members meet much the same other variables. `constant` says which variables to pass over.
std::vector<std::vector<Var>> shared_counters(const Circuit& circuit, std::span<const Command> commands,
                                              const std::vector<bool>& constant, const std::function<void()>& pulse);

}  // namespace warrant::diagrams
