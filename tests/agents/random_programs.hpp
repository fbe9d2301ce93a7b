// Seeded random programs, as text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "interpreters/agents/interpreter.hpp"
#include "tests/support/dice.hpp"

namespace warrant::agents::testing {

using warrant::testing::Dice;

struct FairSteps {
  bool strong;
  std::function<bool(const interpreter::Transition&)> holds;
};

struct RandomProgram {
  std::string text;
  std::vector<FairSteps> fairness;
};

RandomProgram random_paper_program(Dice& dice);
// With any mix of the features of docs/agent-systems.md. A few are refused.
RandomProgram random_system(Dice& dice);
// A system of the agents `u` and `v`, which say what they observe.
RandomProgram random_observers(Dice& dice);

}  // namespace warrant::agents::testing
