// A system may have commands that take its steps back, so that a formula can speak of what is reachable.
#pragma once

#include <string_view>

namespace warrant {

// Their label. To the checker it is like any other, and the prover takes it as a hint.
inline constexpr std::string_view undo_label = "@undo";

}  // namespace warrant
