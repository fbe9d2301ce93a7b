// Faults of a program that show only when all of it is read.
#pragma once

#include <functional>

#include "encoders/agents/program/specification.hpp"
#include "encoders/agents/source/tree.hpp"

namespace warrant::agents {

using Report = std::function<void(const Diagnostic&)>;

// Reports each precondition without variables that can hold together with an earlier one of the action.
void check_exclusion(const Specification& specification, const Action& action, const Report& report);
// Reports names that stand for two things, and abstract plans that nothing revises.
void check_names(const Specification& specification, const source::File& file, const Report& report);

}  // namespace warrant::agents
