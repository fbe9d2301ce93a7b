#include "logic/arithmetic.hpp"

#include <array>

namespace warrant::arithmetic {

std::string to_string(const Expression& expression) {
  using Kind = Expression::Kind;
  static constexpr std::array symbols{"",  "",    "to_real", "-",  "abs", "min", "max", "+",  "-",   "*",
                                      "/", "mod", "<",       "<=", "=",   "not", "and", "or", "ite", "exists"};
  if (expression.kind == Kind::numeral || expression.kind == Kind::variable) return expression.text;
  if (expression.operands.empty()) return expression.kind == Kind::conjunction ? "true" : "false";
  const bool whole = expression.kind == Kind::quotient && expression.sort == Sort::integer;
  std::string text = std::string("(") + (whole ? "div" : symbols.at(static_cast<std::size_t>(expression.kind)));
  for (const Expression& operand : expression.operands) text += ' ' + to_string(operand);
  return text + ')';
}

}  // namespace warrant::arithmetic
