// Picks the part of an unreached cube that is most likely to be unreachable for a reason.
//
// Short is best. Among parts of one length, the samples speak most for the one whose literals are each common and yet
// never meet, and the system speaks for two variables that one command updates together.
#pragma once

#include "prover/invariants/samples.hpp"

namespace warrant {

class Guesser {
 public:
  Guesser(const Circuit& circuit, std::span<const Command> commands, Samples& samples);

  // No sample may satisfy the cube.
  Cube generalise(Cube cube);

 private:
  std::optional<Cube> coupled_pair(const Cube& cube);
  std::optional<Cube> likeliest_pair(const Cube& cube);
  std::optional<Cube> likeliest_triple(const Cube& cube);
  // Keeps the part if no sample has it and it is likelier than the best so far.
  void consider(std::initializer_list<Signal> part);

  const Circuit* circuit_;
  Samples* samples_;
  std::vector<std::vector<Var>> coupled_;  // for each Boolean variable, the later ones that are updated with it
  std::vector<Signal> literal_of_;
  std::optional<Cube> best_;
  double best_odds_ = 0;
};

}  // namespace warrant
