// Small random systems and formulas, and their meaning by enumeration.
#pragma once

#include <random>

#include "checker/check.hpp"
#include "logic/goal.hpp"

namespace warrant::testing {

// Systems have wide variables, inputs, conditional updates, a constraint and fairness, each in some share of draws.
Goal random_goal(std::mt19937& random);

// Works the verdict out state by state. It shares nothing with the closure or the checker.
Verdict enumerated_verdict(const Goal& goal);

// `body` is a certificate without its statement.
inline bool accepted(const Goal& goal, Verdict verdict, const std::string& body) {
  try {
    checker::Reader reader(body);
    checker::check(goal, verdict, reader);
    return true;
  } catch (const checker::Rejection&) {
    return false;
  }
}

}  // namespace warrant::testing
