// Formulas and programs in the notation of the papers.
#pragma once

#include <string>

#include "logic/goal.hpp"
#include "report/bundle/phrase.hpp"

namespace warrant::report {

// Markup for the term; in LaTeX, the inside of a formula. A term of more than a page ends in an ellipsis.
std::string typeset(const Term* term, Medium medium);
// The same for a goal as it was written. One that only its description states is set as its name.
std::string typeset(const Goal& goal, Idiom idiom, Medium medium);

}  // namespace warrant::report
