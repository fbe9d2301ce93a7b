// The second layer of a certificate: a clausal proof of each obligation that the checker will derive.
#pragma once

#include "checker/tableau.hpp"
#include "prover/context.hpp"

namespace warrant {

// The text that follows what the tableau has read, up to `end`. Throws checker::Rejection if an obligation is false.
std::string write_leaves(const checker::Tableau& tableau, const Context& context);

}  // namespace warrant
