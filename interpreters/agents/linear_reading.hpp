#pragma once

#include "encoders/syntax/expression.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::agents {

// Whether a goal of branching time has the other verdict in linear time. Nothing if its form rules that out.
std::optional<Probe> linear_probe(const std::string& goal, const syntax::Expression& formula, Verdict verdict,
                                  bool assumes);

}  // namespace warrant::agents
