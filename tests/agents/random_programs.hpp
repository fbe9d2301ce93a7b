// Seeded random programs, as text.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "encoders/agents/interpreter/interpreter.hpp"

namespace warrant::agents::testing {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }
  std::string word(const std::vector<std::string>& words) { return pick(words); }

 private:
  std::mt19937 engine_;
};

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

}  // namespace warrant::agents::testing
