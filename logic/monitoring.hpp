// A system may be the product of another with a monitor, whose variables come last and which moves at every step.
#pragma once

#include <string_view>

namespace warrant {

// The label of the one command that clears the monitor's variables. The prover takes it as a hint.
inline constexpr std::string_view release_label = "@ltl release";

}  // namespace warrant
