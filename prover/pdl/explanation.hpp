#pragma once

#include "prover/pdl/search.hpp"

namespace warrant::pdl {

// The steps of a proof as formulas, a line each. Of a long proof, the last few.
std::vector<std::string> explain(const Closure& closure, const Skeleton& steps);

}  // namespace warrant::pdl
