#pragma once

#include "checker/pdl/closure.hpp"
#include "prover/context.hpp"

namespace warrant::pdl {

// A countermodel that is easier to read: within a fixed amount of work, worlds are merged and edges and atoms dropped
// for as long as it stays one.
Kripke shrink(const checker::pdl::Closure& closure, Kripke model, const Context& context);

}  // namespace warrant::pdl
