#pragma once

#include "prover/pdl/search.hpp"

namespace warrant::pdl {

struct Proof {
  Skeleton steps;    // those that the goal needs
  std::string text;  // the body of the certificate
};

// Derives each obligation of a skeleton. Throws checker::Rejection if one is false, and Stopped.
Proof complete_proof(const Expansions& expansions, const Skeleton& steps, const Context& context);

}  // namespace warrant::pdl
