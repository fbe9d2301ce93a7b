#include "encoders/syntax/expression.hpp"

#include <algorithm>
#include <array>

#include "encoders/syntax/x3.hpp"
#include "logic/mapped.hpp"

namespace warrant::syntax {

// Chains such as `a***` deepen the tree without recursion in the grammar, so the tree has its own count.
void adopt(Scanner& scanner, Expression& parent, Expression child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > max_nesting) scanner.too_deep();
  const std::size_t begin = parent.operands.empty() ? child.span.begin : parent.span.begin;
  parent.span = {child.span.source, begin, child.span.end};
  parent.operands.push_back(std::move(child));
}

namespace grammar {

using Kind = Expression::Kind;

void wrap(Scanner& scanner, Expression& value, Kind kind) {
  Expression parent{kind};
  adopt(scanner, parent, std::move(value));
  value = std::move(parent);
}

constexpr auto append = [](auto& context) {
  adopt(scanner_of(context), x3::_val(context), std::move(x3::_attr(context)));
};
constexpr auto start(Kind kind) {
  return [kind](auto& context) { x3::_val(context) = Expression{kind}; };
}
constexpr auto under(Kind kind) {
  return [kind](auto& context) { wrap(scanner_of(context), x3::_val(context), kind); };
}

constexpr auto only_if(bool Dialect::*feature) {
  return [feature](auto& context) { x3::_pass(context) = x3::get<Dialect>(context).*feature; };
}
constexpr auto connective(std::string_view symbol, std::string_view spelt) {
  return token(symbol) | token(spelt)[only_if(&Dialect::has_words)];
}

// `a & b & c` is one node.
constexpr auto list(const auto& operand, const auto& symbol, Kind kind) {
  return operand[take] >> -(symbol[under(kind)] >> operand[append] % symbol);
}

// Whether a test starts here, which only its end can show. Trying both readings would take exponential time.
bool starts_test(Scanner& scanner) {
  const auto peek = [&](std::string_view symbol) { return scanner.peek(symbol); };
  if (peek("if") || peek("while")) return false;
  if (std::ranges::any_of(std::array{"~", "[", "<", "true", "false"}, peek)) return true;
  scanner.word();
  scanner.skip_brackets();
  return std::ranges::any_of(std::array{"?", "&", "|", "->", "<->"}, peek);
}

// `<[a]>p`, as opposed to `<[a]p?>q`.
bool starts_diamond_and_box(Scanner& scanner) {
  return scanner.accept("<") && scanner.peek("[") && scanner.skip_brackets() && scanner.peek(">");
}

// The sign of a converse. The longer spellings come first.
constexpr auto read_converse = [](Scanner& scanner, const auto& context) {
  const std::size_t begin = scanner.next();
  if (scanner.accept_any({"^-1", "^-", "^−", "^{-1}", "^{-}", "⁻¹", "⁻", "˘"}).empty()) return false;
  if (!x3::get<Dialect>(context).has_converse) {
    refuse(scanner.span_from(begin), "only plain PDL has the converse of a program",
           "a goal about a system can follow its steps forwards only");
  }
  return true;
};
constexpr Lifted<decltype(read_converse), x3::unused_type> converse_sign(read_converse);

// What one of the dialect's functions reads.
constexpr auto leaf(std::optional<Expression> (Dialect::*read)(Scanner&)) {
  const auto function = [read](Scanner& scanner, const auto& context) {
    const std::size_t begin = scanner.next();
    std::optional<Expression> found = (x3::get<Dialect>(context).*read)(scanner);
    if (!found) return found;
    found->span = scanner.span_from(begin);
    for (const Expression& operand : found->operands) found->height = std::max(found->height, operand.height + 1);
    return found;
  };
  return Lifted<decltype(function), Expression>(function);
}

constexpr x3::rule<class Equivalence, Expression> formula = "formula";
constexpr x3::rule<class Implication, Expression> implication = "implication";
constexpr x3::rule<class Disjunction, Expression> disjunction = "disjunction";
constexpr x3::rule<class Conjunction, Expression> conjunction = "conjunction";
constexpr x3::rule<class Prefixed, Expression> prefixed = "prefixed";
constexpr x3::rule<class Unary, Expression> unary = "unary";
constexpr x3::rule<class Primary, Expression> primary = "primary";
constexpr x3::rule<class Choice, Expression> program = "program";
constexpr x3::rule<class Sequence, Expression> sequence = "sequence";
constexpr x3::rule<class Starred, Expression> starred = "starred";
constexpr x3::rule<class Repeated, Expression> repeated = "repeated";

const auto formula_def = implication[take] >>
                         -(token("<->")[only_if(&Dialect::groups_equivalences_right)][under(Kind::equivalence)] >>
                           nested(formula)[append]) >>
                         *(token("<->")[under(Kind::equivalence)] >> implication[append]);
const auto implication_def = disjunction[take] >>
                             -(token("->")[under(Kind::implication)] >> nested(implication)[append]);
const auto disjunction_def = list(conjunction, connective("|", "or"), Kind::disjunction);
const auto conjunction_def = list(prefixed, connective("&", "and"), Kind::conjunction);
const auto prefixed_def = spanned(nested(must(unary, "a formula")));
const auto unary_def =
    (connective("~", "not")[start(Kind::negation)] >> prefixed[append]) | leaf(&Dialect::operand)[take];

const auto primary_def =
    (token("(") >> formula[take] >> need(")")) |
    (token("[")[start(Kind::box)] >> program[append] >> need("]") >> prefixed[append]) |
    (&lift(starts_diamond_and_box) >> token("<") >> token("[")[start(Expression::diamond_and_box)] >> program[append] >>
     need("]") >> need(">") >> prefixed[append]) |
    (token("<")[start(Kind::diamond)] >> program[append] >> need(">") >> prefixed[append]) |
    token("true")[start(Kind::conjunction)] | token("false")[start(Kind::disjunction)] | leaf(&Dialect::atom)[take];

const auto program_def = list(sequence, token("+"), Kind::choice);
const auto sequence_def = list(starred, token(";"), Kind::sequence);
const auto starred_def = spanned(nested(must(repeated, "a program")));
const auto repeated_def = ((&lift(starts_test) >> formula[take] >> need("?")[under(Kind::test)]) |
                           (token("(") >> program[take] >> need(")")) | leaf(&Dialect::action)[take]) >>
                          *(token("*")[under(Kind::star)] | converse_sign[under(Kind::converse)]);

BOOST_SPIRIT_DEFINE(formula, implication, disjunction, conjunction, prefixed, unary, primary, program, sequence,
                    starred, repeated)

std::optional<Expression> read(Scanner& scanner, Dialect& dialect, const auto& rule) {
  Expression expression;
  if (!parse(scanner, x3::with<Dialect>(dialect)[rule], expression)) return std::nullopt;
  return expression;
}

std::optional<Expression> named(Scanner& scanner, Kind kind) {
  std::optional<Name> found = scanner.name();
  if (!found) return std::nullopt;
  return Expression{kind, std::move(found->text)};
}

bool contains(const Expression& formula, ExpressionTest wanted) {
  return wanted(formula) ||
         std::ranges::any_of(formula.operands, [&](const Expression& operand) { return contains(operand, wanted); });
}

// The wanted parts that end where the formula does, with no bracket to close them, outermost first.
std::vector<const Expression*> open_parts(const Expression& formula, ExpressionTest wanted) {
  std::vector<const Expression*> found;
  for (const Expression* part = &formula; !part->operands.empty() && part->operands.back().span.end == part->span.end;
       part = &part->operands.back()) {
    if (wanted(*part)) found.push_back(part);
  }
  return found;
}

}  // namespace grammar

std::optional<Expression> Dialect::atom(Scanner& scanner) {
  return grammar::named(scanner, Expression::Kind::atom);
}

std::optional<Expression> Dialect::action(Scanner& scanner) {
  return grammar::named(scanner, Expression::Kind::action);
}

std::optional<Expression> Dialect::operand(Scanner& scanner) {
  return grammar::read(scanner, *this, grammar::primary);
}

Expression read_formula(Scanner& scanner, Dialect& dialect) {
  return grammar::read(scanner, dialect, grammar::formula).value();
}

Expression read_prefixed(Scanner& scanner, Dialect& dialect) {
  return grammar::read(scanner, dialect, grammar::prefixed).value();
}

Expression read_program(Scanner& scanner, Dialect& dialect) {
  return grammar::read(scanner, dialect, grammar::program).value();
}

void refuse_unclear_reach(const Expression& formula, ExpressionTest reaches, ExpressionTest is_modality) {
  const std::vector<Expression>& parts = formula.operands;
  for (const Expression& part : parts) refuse_unclear_reach(part, reaches, is_modality);
  if (formula.kind < Expression::Kind::conjunction || formula.kind > Expression::Kind::equivalence) return;
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::vector<const Expression*> open = grammar::open_parts(parts[index - 1], reaches);
    if (open.empty() || grammar::contains(parts[index], is_modality)) continue;
    const Span whole{formula.span.source, open.front()->span.begin, parts.back().span.end};
    const auto text = [&](std::size_t begin, std::size_t end) { return one_line({whole.source, begin, end}); };
    const std::size_t body = open.back()->operands[0].span.begin;
    const std::size_t close = parts[index - 1].span.end;
    refuse(whole, "it is not clear how far `{}` reaches", "write `{1} ({2})` or `({3}) {4}`", open.back()->name,
           text(whole.begin, body), text(body, whole.end), text(whole.begin, close), text(close, whole.end));
  }
}

const Term* to_term(const Expression& expression, Formulas& formulas,
                    const std::function<const Term*(const Expression&)>& leaf) {
  using grammar::Kind;
  if (expression.kind == Kind::atom || expression.kind == Kind::action) return leaf(expression);
  auto terms = mapped(expression.operands, [&](const Expression& operand) { return to_term(operand, formulas, leaf); });
  if (expression.kind == Expression::diamond_and_box) return formulas.diamond_and_box(terms[0], terms[1]);
  return formulas.compose(expression.kind, std::move(terms));
}

}  // namespace warrant::syntax
