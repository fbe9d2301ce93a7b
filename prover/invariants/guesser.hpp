// Generalises a cube that no sample satisfies to a few of its literals that are probably never true together.
//
// The evidence for a set of literals is the number of samples that would satisfy them all if they were independent. If
// that is high and yet no sample does, chance is an unlikely reason. The sets tried are pairs, triples, and
// neighbourhoods: a literal with those about the variables that commands update together with its own.
#pragma once

#include "prover/invariants/samples.hpp"

namespace warrant {

class Guesser {
 public:
  Guesser(const Circuit& circuit, std::span<const Command> commands, Samples& samples);

  // No sample may satisfy the cube.
  Cube generalise(const Cube& cube);
  // For when the samples have seen too little. It keeps the values of multi-valued variables and what the cube says of
  // the variables of `parent`, and adds other literals until no sample satisfies the result.
  Cube generalise_conservatively(const Cube& cube, const Cube& parent);

 private:
  Signal weakened(Signal literal);
  void try_subsets(Cube cube);
  void try_coupled_pairs(const Cube& cube);
  void try_pairs(const Cube& cube);
  void try_triples(const Cube& cube);
  void try_neighbourhoods(const Cube& cube);
  // Makes the literals the best so far, if no sample has them all and the evidence for them is the highest yet.
  void consider(std::span<const Signal> subset);
  void consider(std::initializer_list<Signal> subset) { consider(std::span(subset)); }

  const Circuit* circuit_;
  Samples* samples_;
  std::vector<std::vector<Var>> coupled_;  // for each variable, those that are updated with it
  std::vector<Signal> literal_of_;         // for each variable, the present cube's literal, or `top`
  State first_;                            // the first sample
  Cube best_;
  double expected_ = 0;  // the evidence for `best_`
};

}  // namespace warrant
