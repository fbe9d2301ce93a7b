// Which agent a shared variable belongs with, where commands that read or reset many variables hide that.
#pragma once

#include <set>

#include "logic/system.hpp"

namespace warrant::diagrams {

// A command's owner is a variable that it tests and changes, such as a plan. Returns each variable that one owner's
// guards single out, as "how many others are muddy" does one's own mud, with that owner.
std::vector<std::pair<Var, Var>> singled_out(const Circuit& circuit, std::span<const Command> commands);
// For each command, the variables that it only clears among many, and that smaller commands write too.
std::vector<std::set<Var>> swept_away(std::span<const Command> commands);

}  // namespace warrant::diagrams
