// Is there a fair infinite path? The answer is a lasso, or a rank.
//
// After the cheap bits, this is FAIR (Bradley, Somenzi, Hassan and Zhang, "An Incremental Approach to Model Checking
// Progress Properties", FMCAD 2011): try to close a fair cycle through a remaining transition, and where a leg of it
// fails, the invariant that says so is a wall that no cycle crosses. Here the walls become the bits of a rank, and
// fairness is by Streett pairs.
#pragma once

#include "prover/liveness/ranking.hpp"

namespace warrant {

struct Liveness {
  Reachability problem;   // its target is ignored
  std::size_t variables;  // how many of the circuit's variables make a state
  Signal region;          // every guard implies it, and the rank falls on a step that leaves it too
  std::span<const FairnessPair> fairness;
  // Told of states that stand in the way of a rank. A caller that finds it need not start from them ends the search
  // by throwing.
  std::function<void(Signal)> complain;
};

// The problem's circuit is `circuit`, which gets new gates and variables.
std::variant<Trace, Rank> terminates(Circuit& circuit, const Liveness& question, const Context& context);

}  // namespace warrant
