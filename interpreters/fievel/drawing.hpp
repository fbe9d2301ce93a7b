#pragma once

#include "encoders/fievel/institution.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::fievel {

// For Graphviz: what counts as what, what it assigns and revokes, and who has the power.
std::string draw(const Institution& institution);
// The same for each event and each obligation by itself.
std::vector<Drawing> draw_parts(const Institution& institution);

}  // namespace warrant::fievel
