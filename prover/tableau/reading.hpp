// What a finished tableau has to tell a person.
#pragma once

#include "checker/skeleton.hpp"

namespace warrant {

// The path that a refutation follows. For a proof about one state, the path that it gives, if it gives one.
std::optional<Trace> trace_of(const checker::Skeleton& skeleton);

// The invariants and ranks, a line each, in the source's names.
std::vector<std::string> explanation_of(const checker::Skeleton& skeleton);

}  // namespace warrant
