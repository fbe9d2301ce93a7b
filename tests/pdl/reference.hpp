// PDL by its definition, with none of the product's closure or solvers.
#pragma once

#include <bitset>
#include <optional>
#include <random>

#include "logic/goal.hpp"

namespace warrant::testing {

using States = std::bitset<256>;

// The worlds of the model in which the formula holds.
States truth_set(const Kripke& model, Formula formula);

// Validity by Pratt's elimination of Hintikka sets, or nothing if there would be too many of them.
std::optional<bool> valid_by_elimination(Formulas& formulas, const std::vector<Formula>& assumptions, Formula goal);

// Over the atoms p and q and the actions a and b.
class RandomPdl {
 public:
  explicit RandomPdl(unsigned seed, bool with_converse = false) : random_(seed), with_converse_(with_converse) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }
  Formula formula(int depth);
  Program program(int depth);
  Kripke model();
  // Often valid, and rarely for a propositional reason alone.
  Goal goal(int depth);

  std::shared_ptr<Formulas> formulas = std::make_shared<Formulas>();

 private:
  Program plain_program(int depth);

  std::mt19937 random_;
  bool with_converse_;
};

}  // namespace warrant::testing
