// The operators of linear time, as every language writes them.
#pragma once

#include "encoders/syntax/expression.hpp"

namespace warrant::temporal {

// Whether the expression is one of them. Its name is then `[]`, `always`, `<>`, `eventually`, `next`, `until` or
// `release`.
bool is_operator(const syntax::Expression& expression);

// Both throw InputError. The dialect's `operand` must try `read_operand` first.
syntax::Expression read_formula(syntax::Scanner& scanner, syntax::Dialect& dialect);
std::optional<syntax::Expression> read_operand(syntax::Scanner& scanner, syntax::Dialect& dialect);

}  // namespace warrant::temporal
