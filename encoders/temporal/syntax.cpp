#include "encoders/temporal/syntax.hpp"

namespace warrant::temporal {
namespace {

using syntax::Expression;

struct OperatorTag {};

Expression operator_named(std::string_view word) {
  return {Expression::Kind::atom, std::string(word), {}, OperatorTag()};
}

// Spin reads `a & b until c` as `a & (b until c)`, and `A[a & b until c]` groups the other way.
Expression bounded(Expression side, std::string_view word) {
  for (const Expression* part = &side; !part->operands.empty() && part->operands.back().span.end == part->span.end;
       part = &part->operands.back()) {
    const bool joins = part->kind >= Expression::Kind::conjunction && part->kind <= Expression::Kind::equivalence;
    // A quantifier that counts is named `<=` or `>=`.
    if (joins || part->name == "forall" || part->name == "exists" || part->name.ends_with('=')) {
      refuse(side.span, "it is not clear how far `{}` reaches",
             "bracket its side, as in `((a & b) {0} c)`, or itself, as in `a & (b {0} c)`", word);
    }
  }
  return side;
}

}  // namespace

bool is_operator(const Expression& expression) {
  return std::any_cast<OperatorTag>(&expression.detail) != nullptr;
}

Expression read_formula(syntax::Scanner& scanner, syntax::Dialect& dialect) {
  Expression left = syntax::read_formula(scanner, dialect);
  const std::string_view word = scanner.accept_any({"until", "release"});
  if (word.empty()) return left;
  Expression result = operator_named(word);
  syntax::adopt(scanner, result, bounded(std::move(left), word));
  syntax::adopt(scanner, result, bounded(syntax::read_formula(scanner, dialect), word));
  return result;
}

std::optional<Expression> read_operand(syntax::Scanner& scanner, syntax::Dialect& dialect) {
  if (scanner.accept("(")) {
    Expression inner = temporal::read_formula(scanner, dialect);
    scanner.expect(")");
    return inner;
  }
  std::string_view word = scanner.accept_any({"[]", "<>", "always", "eventually", "next"});
  if (word.empty() && !scanner.accept_any({"◇", "◊"}).empty()) word = "eventually";
  if (word.empty() && !scanner.accept_any({"○", "◯"}).empty()) word = "next";
  if (word.empty()) return std::nullopt;
  Expression result = operator_named(word);
  syntax::adopt(scanner, result, syntax::read_prefixed(scanner, dialect));
  return result;
}

}  // namespace warrant::temporal
