#include "interpreters/pdl/bar_for_choice.hpp"

namespace warrant::pdl {
namespace {

using syntax::Expression;

// Some write `|` for choice, but in `p? ; a | ~p? ; b` it would make a test of `a | ~p`.
void refuse_bar_for_choice(const Expression& expression, const Uses& uses, bool follows = false) {
  using enum Expression::Kind;
  const std::vector<Expression>& operands = expression.operands;
  if (expression.kind == test && operands[0].kind == disjunction && !operands[0].operands.empty()) {
    const Expression& first = operands[0].operands[0];
    const bool open = operands[0].operands.back().span.end == operands[0].span.end;
    const bool is_program = uses.contains({action, first.name}) || first.name == "skip" || first.name == "fail";
    if (open && first.kind == atom && (is_program || (follows && first.span.begin == expression.span.begin))) {
      refuse(first.span, "the `|` makes `{}` an atom in a test, and no action",
             "write `+` for a choice, or `({1})?` for the test", first.name, operands[0].span.text());
    }
  }
  for (const Expression& operand : operands) {
    refuse_bar_for_choice(operand, uses, expression.kind == sequence && &operand != operands.data());
  }
}

}  // namespace

void refuse_bar_for_choice(const Expression& expression) {
  Uses uses;
  collect_names(expression, uses);
  refuse_bar_for_choice(expression, uses);
}

Expression read_unmistakable_formula(syntax::Scanner& scanner) {
  Expression formula = read_formula(scanner);
  refuse_bar_for_choice(formula);
  return formula;
}

}  // namespace warrant::pdl
