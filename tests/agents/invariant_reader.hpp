// Reads a printed line of an invariant back into a circuit, by the notation of docs/invariants.md.
#pragma once

#include "interpreters/invariants/glossary.hpp"

namespace warrant::agents::testing {

// Throws std::out_of_range at a name that the glossary lacks.
Signal read_invariant_line(const std::string& line, const invariants::Glossary& glossary, Circuit& circuit);

}  // namespace warrant::agents::testing
