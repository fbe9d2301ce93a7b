// What is said of `assume` entries that restrict nothing, or too much.
#pragma once

#include "logic/diagnostic.hpp"

namespace warrant::temporal {

// The warning for a file that has assumptions and no `ltl` goal.
Diagnostic idle_assumption(const Span& first);
// The warning for an assumption with `inevitably` or its kin, which is stronger than it looks.
Diagnostic branching_assumption(const Span& assumption);
// Throws the InputError for assumptions that no run meets.
[[noreturn]] void refuse_assumptions(const std::vector<Span>& assumptions);

}  // namespace warrant::temporal
