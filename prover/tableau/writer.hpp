#pragma once

#include "checker/skeleton.hpp"
#include "prover/context.hpp"

namespace warrant {

// The text of the nodes that the root rests on, from `tableau` to the root, with each group after those that it uses.
// Throws Stopped.
std::string write_skeleton(const checker::Skeleton& skeleton, const Context& context);

// The groups that it writes, in its order.
std::vector<std::uint32_t> written_groups(const checker::Skeleton& skeleton);

}  // namespace warrant
