// Formulas in the notation that lean/Warrant/Notation/ reads.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "logic/formula.hpp"

namespace warrant::report::lean {

// The text of an atom, an action or an abbreviation. An abbreviation that is given none is written out.
using Spelling = std::function<std::optional<std::string>(const Term* term, bool program)>;

// Lean reads back the very same tree, which the vertex numbers of a certificate depend on. Throws LimitError.
std::string formula_text(Formula formula, const Spelling& spelling);

// Whether the notation reads this as one name, and as no keyword.
bool is_plain_name(std::string_view name);
// In backquotes, unless it is plain.
std::string name_text(std::string_view name);

// A Lean string literal that needs no escapes.
std::string raw_string(std::string_view text);

}  // namespace warrant::report::lean
