#pragma once

#include "encoders/pdl/formulas.hpp"

namespace warrant::pdl {

// Throws InputError for a `|` that may be meant as a choice.
void refuse_bar_for_choice(const syntax::Expression& expression);
// As `read_formula`, but it also refuses such a `|`.
syntax::Expression read_unmistakable_formula(syntax::Scanner& scanner);

}  // namespace warrant::pdl
