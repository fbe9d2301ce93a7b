// Small random systems and formulas, and their meaning by enumeration.
#pragma once

#include <random>

#include "logic/goal.hpp"

namespace warrant::testing {

// Systems have wide variables, inputs, conditional updates, a constraint and fairness, each in some share of draws.
Goal random_goal(std::mt19937& random);

// Works the verdict out state by state. It shares nothing with the closure or the checker.
Verdict enumerated_verdict(const Goal& goal);

}  // namespace warrant::testing
