// Whether every fair path leaves a region: a rank and the descent that justifies it, or else where fair paths stay.
//
// Steps are struck out until none is left, the cheapest arguments first. The last resort is the fixpoint of Emerson and
// Lei ("Efficient Model Checking in Fragments of the Propositional Mu-Calculus", LICS 1986), which is complete but may
// need a bit for each step of the longest path. See docs/certificates-diagrams.md for the words of a descent.
#pragma once

#include "prover/diagrams/state_sets.hpp"

namespace warrant::diagrams {

struct Descent {
  struct Bit {
    Diagram states;
    std::vector<Diagram> outside = {};  // the bit is false in these sets, whose paths later bits deal with
    std::uint32_t tag = 0;
  };
  // From each state of the region, these steps lead within it to a response of each pair that they request there.
  struct Core {
    Diagram region;
    Steps steps;
  };

  // Every fair path that stays in the region ends in a core. The bits and the text mean nothing if there is one.
  std::vector<Core> cores;
  std::vector<Bit> bits;
  std::string text;
  std::size_t open_splits = 0;  // around the end of the text
};

Descent find_descent(StateSets& sets, Diagram region, const Steps& steps);

// Strikes out the steps that lie on no cycle of the values of one or two variables, whatever the region, and adds the
// reasons to the descent. False if there are none.
bool narrow_by_variables(StateSets& sets, Steps& steps, Descent& descent);

}  // namespace warrant::diagrams
