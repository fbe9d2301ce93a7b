#pragma once

#include <functional>

#include "encoders/agents/program/specification.hpp"
#include "logic/diagnostic.hpp"

namespace warrant::agents {

// Reports each precondition without variables that can hold together with an earlier one of the action.
void check_exclusion(const Specification& specification, const Action& action,
                     const std::function<void(const Diagnostic&)>& report);

}  // namespace warrant::agents
