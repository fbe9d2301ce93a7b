// The one ladder of connectives, and the modalities and programs of PDL, for any language that brings its own atoms.
#pragma once

#include <any>
#include <functional>
#include <optional>
#include <vector>

#include "encoders/syntax/scanner.hpp"
#include "logic/formula.hpp"

namespace warrant::syntax {

// A formula or a program as it was written.
struct Expression {
  // As in a term, but that an atom or an action is whatever the dialect reads. None is an `until`.
  using Kind = Term::Kind;
  // `<[P]>f`, with the operands of a box.
  static constexpr Kind diamond_and_box = Kind::abbreviation;

  Kind kind = Kind::atom;
  // In an atom or an action, these three are the dialect's to use.
  std::string name = {};
  std::vector<Expression> operands = {};
  std::any detail = {};
  // The grammar sets these.
  Span span = {};
  std::size_t height = 0;
};

// Each function reads what the language adds, or returns nothing. It may call the `read_` functions below: `always f`
// is an atom with the operand `read_prefixed(...)`, and a quantifier one with `read_formula(...)`. By default atoms
// and actions are names.
class Dialect {
 public:
  virtual ~Dialect() = default;
  virtual std::optional<Expression> atom(Scanner& scanner);
  virtual std::optional<Expression> action(Scanner& scanner);
  // What the connectives join. By default that is a bracket, a modality, `true`, `false` or an atom.
  virtual std::optional<Expression> operand(Scanner& scanner);

  bool has_words = false;     // `not`, `and` and `or` are connectives too
  bool has_converse = false;  // without it, `P^-` is an error
  bool groups_equivalences_right = false;
};

// Each throws InputError. `read_prefixed` reads what `~` would apply to.
Expression read_formula(Scanner& scanner, Dialect& dialect);
Expression read_prefixed(Scanner& scanner, Dialect& dialect);
Expression read_program(Scanner& scanner, Dialect& dialect);

// Adds an operand, and stretches the parent's span to its end. Throws InputError if the tree gets too deep.
void adopt(Scanner& scanner, Expression& parent, Expression child);

// `always f & g` groups as `(always f) & g`, and most people read it as `always (f & g)`. Throws InputError for that,
// unless `g` has a modality too. `reaches` tells the words that are like `always`.
using ExpressionTest = bool (*)(const Expression&);
void refuse_unclear_reach(const Expression& formula, ExpressionTest reaches, ExpressionTest is_modality);

// The term of an expression, given that of each atom and action. `leaf` may call `to_term` on their operands.
const Term* to_term(const Expression& expression, Formulas& formulas,
                    const std::function<const Term*(const Expression&)>& leaf);

}  // namespace warrant::syntax
