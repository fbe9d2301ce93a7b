#include "encoders/agents/source/grammar.hpp"

#include <utf8proc.h>

#include <boost/fusion/include/intrinsic.hpp>
#include <cctype>

#include "encoders/prolog/tokens.hpp"
#include "encoders/syntax/items.hpp"
#include "encoders/syntax/x3.hpp"

namespace warrant::agents::source {
namespace grammar {

using namespace syntax;

// A chain such as `1 + 1 + 1` deepens the tree without recursion in the grammar, so the tree has its own count.
void adopt(Scanner& scanner, Phrase& parent, Phrase child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > max_nesting) scanner.too_deep();
  parent.span = {child.span.source, parent.span.source ? parent.span.begin : child.span.begin, child.span.end};
  parent.parts.push_back(std::move(child));
}

void wrap(Scanner& scanner, Phrase& value, Phrase parent) {
  adopt(scanner, parent, std::move(value));
  value = std::move(parent);
}

constexpr auto append = [](auto& context) {
  adopt(scanner_of(context), x3::_val(context), std::move(x3::_attr(context)));
};
constexpr auto start(Kind kind) {
  return [kind](auto& context) { x3::_val(context) = Phrase{kind}; };
}
constexpr auto under(Kind kind) {
  return [kind](auto& context) { wrap(scanner_of(context), x3::_val(context), Phrase{kind}); };
}
// The attribute is an operator and its right operand. The value so far becomes the left one.
constexpr auto fold = [](auto& context) {
  wrap(scanner_of(context), x3::_val(context), std::move(boost::fusion::front(x3::_attr(context))));
  adopt(scanner_of(context), x3::_val(context), std::move(boost::fusion::back(x3::_attr(context))));
};
constexpr auto list(const auto& operand, const auto& separator, Kind kind) {
  return operand[take] >> -(separator[under(kind)] >> operand[append] % separator);
}

std::optional<Phrase> sign(Scanner& scanner, Kind kind, std::initializer_list<std::string_view> signs) {
  const std::string_view found = scanner.accept_any(signs);
  return found.empty() ? std::nullopt : std::optional(Phrase{kind, std::string(found)});
}

std::optional<Phrase> adding_sign(Scanner& scanner) {
  return sign(scanner, Kind::operation, {"+", "-"});
}

// `div` and `rem` are also likely names, and the next entry may start with one.
std::optional<Phrase> multiplying_sign(Scanner& scanner) {
  if (scanner.starts_line()) return sign(scanner, Kind::operation, {"*", "/", "mod"});
  return sign(scanner, Kind::operation, {"*", "/", "mod", "div", "rem"});
}

std::optional<Phrase> relating_sign(Scanner& scanner) {
  return sign(scanner, Kind::comparison,
              {"=:=", "=\\=", "=<", "==", "=", "is", "!=", "\\==", "\\=", "<=", ">=", "<", ">"});
}

std::optional<Phrase> constant(Scanner& scanner) {
  if (const std::optional<std::int64_t> value = scanner.number()) {
    if (looking_at(scanner, [&] { return scanner.accept(".") && !scanner.starts_line() && scanner.number(); }))
      refuse_fraction(scanner.span_from(scanner.position()));
    return Phrase{.kind = Kind::number, .number = *value};
  }
  if (const auto text = scanner.quoted('"'))
    return Phrase{.kind = Kind::string, .text = text->text, .double_quoted = true};
  if (const auto text = scanner.quoted('\'')) return Phrase{Kind::string, text->text};
  // The platform's keywords match in any case, but `True` is not the constant `true`.
  const std::string_view rest = scanner.text().substr(scanner.next());
  return rest.starts_with("true") || rest.starts_with("false") ? sign(scanner, Kind::string, {"true", "false"})
                                                               : std::nullopt;
}

std::optional<Phrase> callee(Scanner& scanner) {
  const std::optional<Name> found = scanner.name();
  return found ? std::optional(Phrase{.kind = Kind::call, .text = found->text, .span = found->span}) : std::nullopt;
}

// Commas between entries are optional, so a bracket on the next line starts the next entry.
bool opens_arguments(Scanner& scanner) {
  return scanner.peek("(") && !scanner.starts_line() && scanner.accept("(");
}

// Whether a comparison may start here. Trying one at each bracket of `((p))` would take quadratic time, and
// trying one at each atom would read it twice.
bool may_compare(Scanner& scanner) {
  scanner.accept("-");
  if (!scanner.name() && !scanner.peek("(")) return true;
  if (scanner.peek("(")) scanner.skip_brackets();
  return relating_sign(scanner) || adding_sign(scanner) || multiplying_sign(scanner) || scanner.peek("in");
}

// An action may be named `goal`, so a property is known by a name on the same line, and a formula.
bool skip_property(Scanner& scanner) {
  if (!scanner.accept("goal") || scanner.starts_line() || !scanner.name()) return false;
  try {
    syntax::read_expectation(scanner);
    scanner.expect(":");
    read_formula(scanner);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// After a `;`, the first word of a section, a named rule, a property or an agent would be taken for a step.
bool goes_on(Scanner& scanner) {
  const std::size_t begin = scanner.position() - 1;
  if (looking_at(scanner,
                 [&] { return scanner.name() && (!scanner.accept("-") || scanner.name()) && scanner.peek(":"); }) ||
      looking_at(scanner, [&] { return skip_property(scanner); }) || starts_agent(scanner))
    refuse(scanner.span_from(begin), "no step follows this `;`", "leave it out at the end of a plan");
  return true;
}

constexpr auto zero_minus = [](auto& context) { x3::_val(context) = {Kind::operation, "-", {Phrase{Kind::number}}}; };
constexpr auto mark_function = [](auto& context) {
  if (is_function(x3::_val(context))) x3::_val(context).kind = Kind::operation;
};
constexpr auto must_be_call = [](auto& context) {
  Scanner& scanner = scanner_of(context);
  scanner.seek(x3::_val(context).span.end);
  if (x3::_val(context).kind != Kind::call) scanner.expected("`?` after the query of a test");
};

constexpr x3::rule<class Application, Phrase> application = "application";
constexpr x3::rule<class Primary, Phrase> primary = "primary";
constexpr x3::rule<class Product, Phrase> product = "product";
constexpr x3::rule<class Sum, Phrase> sum = "sum";
constexpr x3::rule<class Extent, Phrase> extent = "extent";
constexpr x3::rule<class Argument, Phrase> argument = "argument";
constexpr x3::rule<class Comparison, Phrase> comparison = "comparison";
constexpr x3::rule<class Unary, Phrase> unary = "unary";
constexpr x3::rule<class Conjunction, Phrase> conjunction = "conjunction";
constexpr x3::rule<class Disjunction, Phrase> query = "query";
constexpr x3::rule<class Commas, Phrase> commas = "commas";
constexpr x3::rule<class Body, Phrase> body = "body";
constexpr x3::rule<class Conditions, Phrase> conditions = "conditions";
constexpr x3::rule<class Literal, Phrase> literal = "literal";
constexpr x3::rule<class Statement, Phrase> statement = "statement";
constexpr x3::rule<class Plan, Phrase> plan = "plan";

constexpr auto call = spanned(application);
constexpr auto range = spanned(nested(must(extent, "a value or a domain")));
const auto application_def = lift(callee)[take] >>
                             -(lift(opens_arguments) >> (token(")") | (argument[append] % token(",") >> need(")"))));
constexpr auto factor = spanned(nested(primary));
const auto primary_def = lift(constant)[take] | (token("-") >> factor[zero_minus][append]) |
                         (token("(") >> sum[take] >> token(")")) | call[take][mark_function];
const auto product_def = factor[take] >> *(lift(multiplying_sign) >> factor)[fold];
const auto sum_def = product[take] >> *(lift(adding_sign) >> product)[fold];
const auto extent_def = (token("{")[start(Kind::set)] >> (token("}") | (range[append] % token(",") >> need("}")))) |
                        (sum[take] >> -(token("..")[under(Kind::range)] >> must(sum, "an upper bound")[append]));
constexpr auto in_range = token("in")[under(Kind::membership)] >> range[append];
const auto argument_def = range[take] >> -in_range;
const auto comparison_def = sum[take] >>
                            ((lift(relating_sign) >> must(sum, "a value to compare with"))[fold] | in_range);

constexpr auto negator = token("not") | token("-") | token("~") | token("\\+");
constexpr auto prefixed = spanned(nested(must(unary, "a query")));
const auto unary_def = (&lift(may_compare) >> comparison[take]) | (negator[start(Kind::negation)] >> prefixed[append]) |
                       (token("(") >> body[take] >> need(")")) | token("true")[start(Kind::conjunction)] |
                       token("false")[start(Kind::disjunction)] | call[take];
const auto conjunction_def = list(prefixed, token("and"), Kind::conjunction);
const auto query_def = list(conjunction, token("or"), Kind::disjunction);
const auto commas_def = list(query, token(","), Kind::conjunction);
const auto body_def = list(commas, token(";"), Kind::disjunction);
const auto conditions_def = token("{") >> (token("}") | (query[append] % token(",") >> need("}")));
const auto literal_def = (negator[start(Kind::negation)] >> must(call, "an atom")[append]) | call[take];

// `END` is a keyword only after `BEGIN`, and `Begin()` is an action.
constexpr auto opener = token("BEGIN")[start(Kind::sequence)] >> !(token("(") >> token(")"));
constexpr auto step = spanned(nested(must(statement, "a plan")));
const auto statement_def =
    (token("{") >> (token("}")[start(Kind::sequence)] | (plan[take] >> need("}")))) |
    (opener >> *(!token("END") >> step[append] >> (&token("END") | need(";"))) >> token("END")) |
    token("skip")[start(Kind::sequence)] | token("...")[start(Kind::tail)] |
    (token("if")[start(Kind::conditional)] >> query[append] >> need("then") >> step[append] >>
     -(token("else") >> step[append])) |
    (token("while")[start(Kind::loop)] >> query[append] >> need("do") >> step[append]) |
    ((token("AdoptGoal")[start(Kind::adoption)] | token("DropGoal")[start(Kind::abandonment)]) >> need("(") >>
     commas[append] >> need(")")) |
    (&(negator | token("(") | token("true") | token("false") | name | number) >> query[take] >>
     (token("?")[under(Kind::test)] | lift([](Scanner& /*scanner*/) { return true; })[must_be_call]));
const auto plan_def = step[take][under(Kind::sequence)] >>
                      *(token(";") >> lift(goes_on) >> (&token("}") | step[append]));

BOOST_SPIRIT_DEFINE(application, primary, product, sum, extent, argument, comparison, unary, conjunction, query, commas,
                    body, conditions, literal, statement, plan)

Phrase read(Scanner& scanner, const auto& rule, std::string_view what, const std::string& hint = {}) {
  Phrase phrase;
  const std::size_t begin = scanner.next();
  if (!parse(scanner, rule, phrase)) scanner.expected(what, hint);
  phrase.span = scanner.span_from(begin);
  // Commas are optional, so `door-open` would be the entries `door` and `-open`.
  const std::string_view rest = scanner.text().substr(phrase.span.end);
  if (rest.size() > 1 && rest[0] == '-' && std::isalpha(static_cast<unsigned char>(rest[1])) != 0)
    refuse(phrase.span, "a name cannot hold `-`", "write `_` in a name, and a comma before a negation");
  return phrase;
}

}  // namespace grammar

Scanner scanner_for(const SourcePtr& source, bool platform) {
  const std::vector<std::string> words{"and",  "or",   "not",   "true", "false", "if",
                                       "then", "else", "while", "do",   "skip"};
  return Scanner(source, {.reserved = words, .ignore_case = platform, .quotes = "\"'"});
}

void refuse_fraction(const Span& span) {
  refuse(span, "a fraction cannot be verified", "count in whole units");
}

bool reads_as_variable(std::string_view name) {
  return name.starts_with('_') || utf8proc_category(prolog::first_code(name)) == UTF8PROC_CATEGORY_LU;
}

bool is_function(const Phrase& call) {
  return call.parts.size() == 1 ? call.text == "abs" : call.parts.size() == 2 && is_one_of(call.text, {"min", "max"});
}

Phrase read_call(Scanner& scanner, std::string_view what) {
  return grammar::read(scanner, grammar::call, what);
}

Phrase read_range(Scanner& scanner) {
  return grammar::read(scanner, grammar::range, "a domain");
}

Phrase read_literal(Scanner& scanner) {
  return grammar::read(scanner, grammar::literal, "an atom");
}

Phrase read_query(Scanner& scanner) {
  return grammar::read(scanner, grammar::query, "a query");
}

Phrase read_conditions(Scanner& scanner, std::string_view what, const std::string& hint) {
  return grammar::read(scanner, grammar::conditions, what, hint);
}

Phrase read_plan(Scanner& scanner) {
  return grammar::read(scanner, grammar::plan, "a plan");
}

std::optional<Phrase> accept_comparison(Scanner& scanner) {
  Phrase phrase;
  return syntax::parse(scanner, grammar::comparison, phrase) ? std::optional(std::move(phrase)) : std::nullopt;
}

std::vector<Phrase> read_list(Scanner& scanner, const std::function<Phrase()>& read_member) {
  std::vector<Phrase> members{read_member()};
  while (scanner.accept(",")) members.push_back(read_member());
  return members;
}

bool skip_call(Scanner& scanner) {
  return scanner.name() && (!scanner.peek("(") || scanner.skip_brackets());
}

bool starts_agent(Scanner& scanner) {
  return looking_at(scanner, [&] {
    bool named = scanner.accept("agent") && skip_call(scanner);
    while (named && scanner.accept(",")) named = skip_call(scanner);
    return named && (scanner.peek("{") || scanner.peek("from"));
  });
}

Rule read_rule(Scanner& scanner, bool revises) {
  Rule rule;
  const std::size_t begin = scanner.next();
  if (looking_at(scanner, [&] { return scanner.name() && scanner.peek(":"); })) {
    rule.name = scanner.name()->text;
    scanner.expect(":");
  }
  if (revises || !scanner.peek("<-")) rule.head = revises ? read_plan(scanner) : read_query(scanner);
  if (!scanner.accept("<-"))
    scanner.expected("`<-`", fmt::format("a rule is written `{} <- query | plan`, with `;` between the steps of a plan",
                                         revises ? "plan" : "goal"));
  rule.guard = grammar::read(scanner, grammar::body, "a query");
  if (!scanner.accept("|")) scanner.expected("`|` before the rule's plan", "queries are joined by `and` and `or`");
  rule.body = read_plan(scanner);
  rule.span = scanner.span_from(begin);
  return rule;
}

Leaf read_activity(Scanner& scanner) {
  Phrase first = read_call(scanner, "an action, a rule or an agent");
  if (!scanner.accept(".")) return {std::nullopt, {std::move(first)}};
  return {std::move(first), {read_call(scanner, "an action or a rule")}};
}

Phrase read_belief(Scanner& scanner, Sections& sections) {
  Phrase head = read_literal(scanner);
  if (!scanner.accept(":-")) {
    scanner.accept(".");
    return sections.beliefs.emplace_back(std::move(head));
  }
  if (head.kind != Kind::call) refuse(head.span, "a belief rule derives an atom, not a negation");
  sections.belief_rules.push_back({head, grammar::read(scanner, grammar::body, "a query")});
  if (!scanner.accept(".")) scanner.expected("`.` at the end of the belief rule");
  return head;
}

Name read_path(Scanner& scanner) {
  if (std::optional<Name> path = scanner.quoted()) return *path;
  scanner.expected("a file's name in quotes");
}

SourcePtr open_beside(const Name& path) {
  try {
    return Source::from_file(std::filesystem::path(path.span.source->path()).parent_path() / path.text);
  } catch (const InputError& error) {
    if (error.diagnostics().front().span.source) throw;
    throw InputError(path.span, error.diagnostics().front().message);
  }
}

}  // namespace warrant::agents::source
