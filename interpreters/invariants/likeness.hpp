// A goal about each member of a family has an invariant for each.
#pragma once

#include "interpreters/invariants/prose.hpp"

namespace warrant::invariants {

// Texts that are the same but for one constant become one, indented under a line such as `for X in 1..3:`.
std::vector<Lines> with_like_ones_joined(const std::vector<Lines>& texts);

}  // namespace warrant::invariants
