// Verdicts as Lean theorems. Writing them needs no Lean: the file holds the certificates, and Lean checks them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "api/result.hpp"

namespace warrant::report {

// Why Lean's package cannot state the goal, or nothing if it can.
std::optional<std::string> lean_obstacle(const Goal& goal);

// One file, with a theorem for each certified result of this model that Lean's package can state. Results of other
// models are passed over. Throws LimitError if a goal is too long to write out.
std::string to_lean(InterpretedModel& model, std::span<const Result> results);

}  // namespace warrant::report
