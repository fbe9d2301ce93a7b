// The variables that keep their first value wherever a goal of the form `init -> f` looks. Encodings have many: a goal
// that is never adopted, or a message that is never sent.
#pragma once

#include "checker/skeleton.hpp"

namespace warrant::diagrams {

// For each variable, the value that the goal's premise gives it, if any.
std::vector<std::optional<Value>> premise_of(const checker::Skeleton& skeleton);
// For each variable, whether the goal's premise gives it its first value, and no command another.
std::vector<bool> constant_variables(const checker::Skeleton& skeleton);
// For each variable, whether a command reads it.
std::vector<bool> read_variables(const Circuit& circuit, std::span<const Command> commands);
// The constants that neither commands nor fairness read. A search can leave them out.
std::vector<Var> idle_variables(const checker::Skeleton& skeleton);

}  // namespace warrant::diagrams
