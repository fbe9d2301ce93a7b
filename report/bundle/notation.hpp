// Formulas and programs in the notation of the papers.
#pragma once

#include <string>

#include "logic/formula.hpp"

namespace warrant::report {

enum class Medium { html, latex };

// Markup for the term; in LaTeX, the inside of a formula. A term of more than a page ends in an ellipsis.
std::string typeset(const Term* term, Medium medium);

}  // namespace warrant::report
