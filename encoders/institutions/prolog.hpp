// Reads Prolog text. One thing is read that is not Prolog: `p1.1` is an atom.
#pragma once

#include "encoders/institutions/tree.hpp"
#include "logic/diagnostic.hpp"

namespace warrant::institutions {

// The clauses and directives that could be read. Those that declare operators take effect.
std::vector<Tree> read_clauses(const SourcePtr& source, Diagnostics& diagnostics);

// A text that is one term, with no full stop. Throws InputError.
Tree read_term(const SourcePtr& source);

}  // namespace warrant::institutions
