// What a proof by diagrams has to tell a person. Its predicates are far too large to print.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/context.hpp"

namespace warrant::diagrams {

// A few lines: how many states each invariant has, and which fairness the ranks rest on. Throws Stopped.
std::vector<std::string> summary_of(const checker::Skeleton& skeleton, const Context& context);

}  // namespace warrant::diagrams
