// An institution for Graphviz: the map of its scenes and transitions, then each scene.
#pragma once

#include "encoders/institutions/institution.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::institutions {

// What is in `part`, if there is one, is highlighted, and the rest is grey.
std::string draw(const Institution& institution, const Institution* part = nullptr);
// The map and each scene by itself.
std::vector<Drawing> draw_parts(const Institution& institution);

}  // namespace warrant::institutions
