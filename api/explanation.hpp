// The invariants and ranks of a tableau, in the source's names.
#pragma once

#include "interpreters/interpreted_model.hpp"
#include "prover/finding.hpp"

namespace warrant {

// Headings, and indented lines under them. It heeds the thread's StopScope.
std::vector<std::string> explanation_of(const InterpretedModel& model, const Goal& goal, Circuit& circuit,
                                        std::span<const Induction> inductions);

}  // namespace warrant
