// Why a formula of plain PDL is false in a countermodel.
#pragma once

#include "logic/goal.hpp"

namespace warrant {

// A line for each part of the reason, indented by two spaces a level. There are none if the model and the formula are
// too large for a quick answer. Throws std::logic_error if the formula holds in the first world.
std::vector<std::string> why_false(Formula formula, const Kripke& model);

}  // namespace warrant
