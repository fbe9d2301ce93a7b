// The formulas of plain PDL, in which any other name is an atom or an action.
#pragma once

#include <map>

#include "encoders/syntax/expression.hpp"

namespace warrant::pdl {

// Both throw InputError.
syntax::Expression read_formula(syntax::Scanner& scanner);
syntax::Expression read_program(syntax::Scanner& scanner);
// `read_formula`, or a stricter function that reads the same where it refuses nothing.
using Reader = syntax::Expression (*)(syntax::Scanner&);
// What an atom or an action is defined as, or null if it stands for itself.
using Lookup = std::function<const Term*(const syntax::Expression&)>;
const Term* to_term(const syntax::Expression& expression, Formulas& formulas, const Lookup& lookup = {});

// The places of each atom and action that the user named.
using Uses = std::map<std::pair<syntax::Expression::Kind, std::string>, std::vector<Span>>;
void collect_names(const syntax::Expression& expression, Uses& uses);

}  // namespace warrant::pdl
