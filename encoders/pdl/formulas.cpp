#include "encoders/pdl/formulas.hpp"

#include "encoders/syntax/while_programs.hpp"
#include "logic/mapped.hpp"
#include "logic/system.hpp"

namespace warrant::pdl {
namespace {

using syntax::Expression;

class Plain : public syntax::Dialect {
 public:
  Plain() { has_converse = true; }

  std::optional<Expression> atom(syntax::Scanner& scanner) override {
    if (scanner.accept("True") || scanner.accept("TRUE")) return Expression{Expression::Kind::conjunction};
    if (scanner.accept("False") || scanner.accept("FALSE")) return Expression{Expression::Kind::disjunction};
    return Dialect::atom(scanner);
  }

  std::optional<Expression> action(syntax::Scanner& scanner) override {
    std::optional<Expression> defined = syntax::read_while_program(scanner, *this);
    return defined ? std::move(defined) : Dialect::action(scanner);
  }
};

}  // namespace

Expression read_formula(syntax::Scanner& scanner) {
  Plain plain;
  return syntax::read_formula(scanner, plain);
}

Expression read_program(syntax::Scanner& scanner) {
  Plain plain;
  return syntax::read_program(scanner, plain);
}

const Term* to_term(const Expression& expression, Formulas& formulas, const Lookup& lookup) {
  return syntax::to_term(expression, formulas, [&](const Expression& leaf) {
    if (const Term* meaning = lookup ? lookup(leaf) : nullptr) return meaning;
    if (leaf.kind == Expression::Kind::atom) return formulas.atom(leaf.name);
    const auto operands =
        mapped(leaf.operands, [&](const Expression& part) { return pdl::to_term(part, formulas, lookup); });
    if (const Program defined = syntax::while_program(leaf.name, operands, formulas)) return defined;
    // `step` is an action like any other here, so `[step]false` must not print as `halted`, which may be an atom.
    const Program action = formulas.action(leaf.name);
    return leaf.name == step_label ? formulas.abbreviation(leaf.name, action) : action;
  });
}

void collect_names(const Expression& expression, Uses& uses) {
  const bool defined = !expression.operands.empty() || expression.name == "skip" || expression.name == "fail";
  if (expression.kind == Expression::Kind::atom || (expression.kind == Expression::Kind::action && !defined))
    uses[{expression.kind, expression.name}].push_back(expression.span);
  for (const Expression& operand : expression.operands) collect_names(operand, uses);
}

}  // namespace warrant::pdl
