// X3 reads the tokens and the brackets. A file may declare operators, so what stands between brackets is then grouped
// by the table in force.
#include "encoders/institutions/prolog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "encoders/syntax/x3.hpp"

namespace warrant::institutions {
namespace prolog {

namespace x3 = syntax::x3;
using syntax::lift;
using syntax::Scanner;

// A token, or a term in brackets.
struct Piece {
  Tree tree;
  bool bare = false;  // its name is neither quoted nor in brackets, so it may be an operator
  std::size_t height = 0;
  Span span = {};
};
using Pieces = std::vector<Piece>;

struct Reading {
  Operators operators = standard_operators();
  std::size_t anonymous = 0;  // the number of `_` in this clause
};

Piece leaf(Tree::Kind kind, std::string name, Span span, bool bare = false) {
  return {{kind, std::move(name), {}, std::move(span)}, bare};
}

bool digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

std::size_t past_digits(std::string_view text, std::size_t at) {
  while (digit_at(text, at)) ++at;
  return at;
}

bool at_full_stop(Scanner& scanner) {
  const std::string_view rest = scanner.text().substr(scanner.next());
  if (!rest.starts_with('.')) return false;
  return rest.size() == 1 || std::string_view(" \t\n%").find(rest[1]) != std::string::npos || rest.starts_with("./*");
}

std::optional<Piece> read_number(Scanner& scanner) {
  const std::string_view text = scanner.text();
  const std::size_t begin = scanner.next();
  std::size_t end = past_digits(text, begin);
  if (end == begin) return std::nullopt;
  const bool whole = !text.substr(end).starts_with('.') || !digit_at(text, end + 1);
  if (!whole) end = past_digits(text, end + 1);
  scanner.seek(end);
  std::string_view digits = text.substr(begin, end - begin);
  while (whole && digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);
  return leaf(whole ? Tree::Kind::integer : Tree::Kind::literal, std::string(digits), scanner.span_from(begin));
}

std::optional<Piece> read_word(Scanner& scanner) {
  const std::optional<syntax::Name> word = scanner.word();
  if (!word) return std::nullopt;
  if (starts_variable(word->text)) return leaf(Tree::Kind::variable, word->text, word->span);
  while (scanner.text().substr(scanner.position()).starts_with('.') &&
         digit_at(scanner.text(), scanner.position() + 1)) {
    scanner.seek(past_digits(scanner.text(), scanner.position() + 1));
  }
  const Span span = scanner.span_from(word->span.begin);
  return leaf(Tree::Kind::atom, std::string(span.text()), span, true);
}

std::optional<Piece> read_quoted(Scanner& scanner) {
  const std::string_view text = scanner.text();
  const std::size_t begin = scanner.next();
  if (scanner.at_end() || (text[begin] != '\'' && text[begin] != '"')) return std::nullopt;
  const char quote = text[begin];
  std::string content;
  for (std::size_t at = begin + 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == quote && !text.substr(++at).starts_with(quote)) {
      scanner.seek(at);
      const Span span = scanner.span_from(begin);
      if (quote == '"') return leaf(Tree::Kind::literal, std::string(span.text()), span);
      return leaf(Tree::Kind::atom, std::move(content), span);
    }
    if (text[at] != '\\' || at + 1 == text.size()) {
      content += text[at];
    } else if (const std::size_t escape = std::string_view("\\'\"`nt").find(text[++at]); escape != std::string::npos) {
      content += std::string_view("\\'\"`\n\t")[escape];
    } else if (text[at] != '\n' && quote == '\'') {
      throw InputError({scanner.source(), at - 1, at}, "this escape is not known", "a backslash is written `\\\\`");
    }
  }
  throw InputError({scanner.source(), begin, begin + 1}, "this quotation is not closed on its line");
}

std::optional<Piece> read_symbol(Scanner& scanner) {
  static const std::vector<std::pair<std::string_view, std::string>> alone{
      {";", ";"}, {"!", "!"}, {"≤", "=<"}, {"≥", ">="}, {"≠", "=\\="}, {"−", "-"}, {"¬", "\\+"}, {"×", "*"}};
  if (at_full_stop(scanner)) return std::nullopt;
  const std::size_t begin = scanner.next();
  const std::string_view rest = scanner.text().substr(begin);
  const std::string_view symbols = rest.substr(0, rest.find_first_not_of(symbol_characters));
  const auto single = std::ranges::find_if(alone, [&](const auto& entry) { return rest.starts_with(entry.first); });
  if (symbols.empty() && single == alone.end()) return std::nullopt;
  scanner.seek(begin + (symbols.empty() ? single->first : symbols).size());
  return leaf(Tree::Kind::atom, symbols.empty() ? single->second : std::string(symbols), scanner.span_from(begin),
              true);
}

std::optional<Piece> read_separator(Scanner& scanner) {
  const std::size_t begin = scanner.next();
  if (!scanner.accept(",") && !scanner.accept("|")) return std::nullopt;
  return leaf(Tree::Kind::atom, std::string(1, scanner.text()[begin]), scanner.span_from(begin), true);
}

// The bracket of a compound term touches its name.
bool opens_arguments(Scanner& scanner) {
  return scanner.position() == scanner.next() && scanner.accept("(");
}

void adopt(Piece& parent, Piece child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > syntax::max_nesting) {
    throw InputError(child.tree.span, fmt::format("terms are nested deeper than the limit of {}", syntax::max_nesting));
  }
  parent.tree.arguments.push_back(std::move(child.tree));
}

Piece applied(std::string name, Piece left, Piece right) {
  Piece result =
      leaf(Tree::Kind::atom, std::move(name), {left.tree.span.source, left.tree.span.begin, right.tree.span.end});
  adopt(result, std::move(left));
  adopt(result, std::move(right));
  return result;
}

// Precedence climbing over one row of pieces.
class Grouping {
 public:
  Grouping(Scanner& scanner, const Operators& operators, Pieces& pieces)
      : scanner_(scanner), operators_(operators), rest_(pieces) {}

  Piece whole() {
    Piece result = climb(1200);
    if (rest_.empty()) return result;
    const Piece& extra = rest_.front();
    if (next_infix() != nullptr) {
      throw InputError(extra.tree.span, fmt::format("`{}` needs brackets here", extra.tree.name));
    }
    const std::size_t end = (&extra - 1)->span.end;
    if (extra.tree.span.line() > scanner_.source()->line(end)) {
      throw InputError({scanner_.source(), end, end}, "expected `.` or `,` here");
    }
    const bool detached = extra.span.text().starts_with('(');
    throw InputError(extra.span, fmt::format("expected an operator, `,` or `.`, found `{:.40}`", extra.span.text()),
                     detached ? "no space may stand between a name and its `(`" : "");
  }

 private:
  [[nodiscard]] const Operator* next_infix() const {
    if (rest_.empty() || !rest_.front().bare) return nullptr;
    const auto found = operators_.infix.find(rest_.front().tree.name);
    return found == operators_.infix.end() ? nullptr : &found->second;
  }

  Piece take() {
    Piece first = std::move(rest_.front());
    rest_.front().span = first.span;
    rest_ = rest_.subspan(1);
    return first;
  }

  Piece operand() {
    Piece first = take();
    if (!first.bare || !first.tree.is_atom()) return first;
    if (first.tree.name == "," || first.tree.name == "|") {
      throw InputError(first.span, fmt::format("expected a term, found `{}`", first.tree.name));
    }
    const auto prefix = operators_.prefix.find(first.tree.name);
    if (prefix == operators_.prefix.end() || rest_.empty()) return first;
    const Tree& next = rest_.front().tree;
    if (next_infix() != nullptr && next.is_atom() && !operators_.prefix.contains(next.name)) return first;
    const bool numeral = next.kind == Tree::Kind::integer && digit_at(next.span.text(), 0);
    if (first.tree.name == "-" && numeral && next.span.begin == first.span.end) {
      Piece number = take();
      if (number.tree.name != "0") number.tree.name.insert(0, "-");
      number.tree.span.begin = first.span.begin;
      return number;
    }
    Piece argument = climb(prefix->second.right);
    first.tree.span.end = argument.tree.span.end;
    adopt(first, std::move(argument));
    return first;
  }

  // In `a:(b, c)` the operator was read as the name of a compound term. This gives back what is in the brackets.
  void detach_operator() {
    Piece& piece = rest_.front();
    std::vector<Tree> arguments = std::move(piece.tree.arguments);
    Piece inside{std::move(arguments.back()), false, piece.height};
    for (std::size_t index = arguments.size() - 1; index-- > 0;) {
      inside = applied(",", {std::move(arguments[index])}, std::move(inside));
    }
    inside.span = piece.span;
    piece = std::move(inside);
  }

  Piece climb(int bound) {
    const Scanner::Level level(scanner_);
    Piece left = operand();
    int priority = 0;
    for (const Operator* infix = next_infix(); infix != nullptr && infix->priority <= bound && priority <= infix->left;
         infix = next_infix()) {
      std::string name = rest_.front().tree.name;
      if (!rest_.front().tree.is_atom()) {
        detach_operator();
      } else if (const Piece symbol = take(); rest_.empty()) {
        throw InputError(symbol.span, fmt::format("expected a term after `{}`", name));
      }
      left = applied(std::move(name), std::move(left), climb(infix->right));
      priority = infix->priority;
    }
    return left;
  }

  Scanner& scanner_;
  const Operators& operators_;
  std::span<Piece> rest_;
};

constexpr auto push = [](auto& context) {
  Piece& piece = x3::_val(context).emplace_back(std::move(x3::_attr(context)));
  piece.tree.span = piece.span;
  if (piece.tree.is_variable() && piece.tree.name == "_") {
    piece.tree.name = "_#" + std::to_string(++x3::get<Reading>(context).anonymous);
  }
};
Piece grouped(auto& context) {
  Piece piece = Grouping(syntax::scanner_of(context), x3::get<Reading>(context).operators, x3::_attr(context)).whole();
  piece.bare = false;
  return piece;
}
constexpr auto enclose = [](auto& context) { x3::_val(context) = grouped(context); };
constexpr auto append = [](auto& context) { adopt(x3::_val(context), grouped(context)); };
constexpr auto append_tail = [](auto& context) {
  Piece cells = grouped(context);
  std::vector<Tree>& heads = x3::_val(context).tree.arguments;
  for (; !heads.empty(); heads.pop_back()) {
    cells =
        applied(std::string(list_cell), {std::move(heads.back()), false, x3::_val(context).height}, std::move(cells));
  }
  x3::_val(context) = std::move(cells);
};
constexpr auto start(Tree::Kind kind, std::string_view name) {
  return [kind, name](auto& context) { x3::_val(context) = leaf(kind, std::string(name), {}); };
}
constexpr auto only_atom = [](auto& context) { x3::_pass(context) = x3::_val(context).tree.is_atom(); };

constexpr x3::rule<class Row, Pieces> row = "term";
constexpr x3::rule<class Argument, Pieces> argument = "argument";
constexpr x3::rule<class Primary, Piece> primary = "primary";

using syntax::must;
using syntax::need;
using syntax::take;
using syntax::token;

const auto piece = syntax::spanned(syntax::nested(primary));
const auto row_def = +(piece[push] | syntax::spanned(lift(read_separator))[push]);
const auto argument_def = +piece[push];
const auto arguments = must(argument, "a term")[append] % token(",");
const auto primary_def =
    (token("(") >> must(row, "a term")[enclose] >> need(")")) |
    (token("[")[start(Tree::Kind::list, "")] >>
     (token("]") | (arguments >> -(token("|") >> must(argument, "a term")[append_tail]) >> need("]")))) |
    (token("{")[start(Tree::Kind::atom, "{}")] >> -row[append] >> need("}")) |
    ((lift(read_number)[take] | lift(read_word)[take] | lift(read_quoted)[take] | lift(read_symbol)[take]) >>
     -(lift(opens_arguments)[only_atom] >> arguments >> need(")")));

BOOST_SPIRIT_DEFINE(row, argument, primary)

Tree read(Scanner& scanner, Reading& reading) {
  reading.anonymous = 0;
  Pieces pieces;
  syntax::parse(scanner, x3::with<Reading>(reading)[must(row, "a Prolog term")], pieces);
  return Grouping(scanner, reading.operators, pieces).whole().tree;
}

void obey(const Tree& directive, Operators& operators) {
  if (directive.is(",", 2) || directive.is("module", 2) || directive.kind == Tree::Kind::list) {
    for (const Tree& part : directive.arguments) obey(part, operators);
  }
  if (!directive.is("op", 3)) return;
  const bool sound = directive[0].kind == Tree::Kind::integer && directive[0].name.size() <= 4;
  const int priority = sound ? std::stoi(directive[0].name) : -1;
  for (const Tree& atom : directive[2].is_atom() ? std::vector{directive[2]} : directive[2].arguments) {
    if (priority < 0 || priority > 1200 || atom.name == "," ||
        !operators.define(priority, directive[1].name, atom.name)) {
      throw InputError(directive.span, "this operator cannot be declared",
                       "the priority is from 0 to 1200, and the type is fx, fy, xfx, xfy or yfx");
    }
  }
}

}  // namespace prolog

std::vector<Tree> read_clauses(const SourcePtr& source, Diagnostics& diagnostics) {
  syntax::Scanner scanner(source, {.line_comment = "%"});
  prolog::Reading reading;
  std::vector<Tree> clauses;
  if (scanner.text().starts_with("#!")) scanner.seek(std::min(scanner.text().size(), scanner.text().find('\n')));
  const auto past_full_stop = [&] {
    const bool found = prolog::at_full_stop(scanner);
    if (found) scanner.seek(scanner.next() + 1);
    return found;
  };
  const auto read_clause = [&] {
    Tree clause = prolog::read(scanner, reading);
    if (clause.is(":-", 1)) prolog::obey(clause[0], reading.operators);
    if (!past_full_stop()) scanner.expected("`.`");
    clauses.push_back(std::move(clause));
  };
  scanner.read_items(diagnostics, read_clause, past_full_stop);
  return clauses;
}

Tree read_term(const SourcePtr& source) {
  syntax::Scanner scanner(source, {.line_comment = "%"});
  prolog::Reading reading;
  Tree term = prolog::read(scanner, reading);
  if (!scanner.at_end()) scanner.expected("the end of the term");
  return term;
}

}  // namespace warrant::institutions
