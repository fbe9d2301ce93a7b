// Whether values for the letters of a schema meet its side conditions.
#pragma once

#include "axioms/schemas.hpp"

namespace warrant::axioms {

// Each gives the condition that fails, in words, or nothing.
std::optional<std::string> failed_proviso(const Schema& schema, Reading reading, const Parameters& parameters,
                                          const Material& material);
// `letter` is as in an instance: `ψ_2` where the schema has `ψ_j`.
std::optional<std::string> failed_frame(const Schema& schema, Reading reading, const Parameters& parameters,
                                        const Material& material, const std::string& letter, const Term* value);

// All of them, a line each.
std::vector<std::string> side_conditions(const Schema& schema, Reading reading);

}  // namespace warrant::axioms
