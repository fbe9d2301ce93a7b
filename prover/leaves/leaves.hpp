// The second layer of a certificate: a clausal proof of each obligation that the checker will derive.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/context.hpp"

namespace warrant {

// The text from `leaves` to `end`, for a skeleton just as it was read. Throws checker::Rejection if an obligation is
// false.
std::string write_leaves(checker::Skeleton& skeleton, const Context& context);

}  // namespace warrant
