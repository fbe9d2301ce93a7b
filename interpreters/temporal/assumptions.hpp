// What is said of `assume` entries that restrict nothing, or everything.
#pragma once

#include "logic/diagnostic.hpp"

namespace warrant::temporal {

// The warning for a file that has assumptions and no `ltl` goal.
Diagnostic idle_assumption(const Span& first);
// Throws the InputError for assumptions that no run meets.
[[noreturn]] void refuse_assumptions(const std::vector<Span>& assumptions);

}  // namespace warrant::temporal
