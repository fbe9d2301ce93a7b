// Goals with no system, about formulas of any model. A proof of one holds of that model too, whatever its size; a
// refutation says only that the weaker logic does not suffice. Each goal's description explains its new atoms.
#pragma once

#include "logic/goal.hpp"

namespace warrant::derivations {

// Starts a query to a 3APL program whose formula is to be valid in plain PDL.
inline constexpr std::string_view plain_pdl_query = "@pdl ";

// That the conclusion follows from the premises by propositional logic, whatever the modal formulas mean.
Goal propositional_consequence(const std::vector<Formula>& premises, Formula conclusion);
// That it is valid in plain PDL, with the premises as global assumptions.
Goal modal_consequence(const std::vector<Formula>& premises, Formula conclusion);

}  // namespace warrant::derivations
