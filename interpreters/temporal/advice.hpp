// Hints for the temporal operators that people bring from NuSMV, Spin, MCMAS and MCAPL.
#pragma once

#include "logic/diagnostic.hpp"

namespace warrant::temporal {

enum class Notation { agents, fievel };

// If the error stands in a goal or an assumption, at such an operator or just after one, its hint names Warrant's form.
Diagnostic with_advice(Diagnostic error, Notation notation);

}  // namespace warrant::temporal
