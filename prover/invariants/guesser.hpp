// Picks the part of an unreached cube that is most likely to be unreachable for a reason.
//
// The samples speak most for the part whose literals are each common and yet never meet. The parts tried are pairs,
// triples, and what the cube says of the variables that are updated together with one of them.
#pragma once

#include "prover/invariants/samples.hpp"

namespace warrant {

class Guesser {
 public:
  Guesser(const Circuit& circuit, std::span<const Command> commands, Samples& samples);

  // No sample may satisfy the cube.
  Cube generalise(const Cube& cube);
  // For when the samples mislead. It keeps the position and what the cube says of the variables of `parent`, and only
  // such other literals as the samples force.
  Cube generalise_cautiously(const Cube& cube, const Cube& parent);

 private:
  static constexpr double convincing = 5;

  Signal weakened(Signal literal);
  void try_parts(Cube cube);
  void try_coupled_pairs(const Cube& cube);
  void try_pairs(const Cube& cube);
  void try_triples(const Cube& cube);
  void try_neighbourhoods(const Cube& cube);
  // Keeps the part if no sample has it, and more would be expected to than for the best so far.
  void consider(std::span<const Signal> part);
  void consider(std::initializer_list<Signal> part) { consider(std::span(part)); }

  const Circuit* circuit_;
  Samples* samples_;
  std::vector<std::vector<Var>> coupled_;  // for each variable, those that are updated with it
  std::vector<Signal> literal_of_;
  State first_;
  Cube best_;
  double expected_ = 0;  // how many samples would have it, if its literals were independent
};

}  // namespace warrant
