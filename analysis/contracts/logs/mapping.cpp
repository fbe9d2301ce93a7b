#include "analysis/contracts/logs/mapping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <compare>
#include <iterator>

namespace warrant::contracts {
namespace {

class MappingReader {
 public:
  MappingReader(const SourcePtr& source, const Contract& contract, Mapping& mapping)
      : scanner_(source, {.reserved = {"and", "or", "not"}}), contract_(contract), mapping_(mapping) {}

  void read() {
    Diagnostics diagnostics;
    scanner_.read_items(
        diagnostics, [&] { read_statement(); }, [&] { return scanner_.starts_line(); });
    diagnostics.throw_if_failed();
  }

 private:
  using Kind = Condition::Kind;

  void read_statement() {
    if (scanner_.accept(";") || read_rule()) return;
    if (scanner_.accept("columns")) {
      mapping_.header.clear();
      do mapping_.header.push_back(read_column_name().text);
      while (scanner_.accept(","));
    } else if (scanner_.accept("key")) {
      std::ranges::copy(read_columns(), std::back_inserter(mapping_.key));
    } else if (scanner_.accept("together")) {
      mapping_.together = read_column();
    } else if (scanner_.accept("actions")) {
      mapping_.actions = read_column();
    } else if (scanner_.accept("only")) {
      mapping_.filter.parts.push_back(read_condition());
    } else if (scanner_.accept("keep")) {
      scanner_.expect("unmatched");
      mapping_.keep_unmatched = true;
    } else if (scanner_.accept("decimal")) {
      const bool comma = scanner_.accept("comma");
      if (!comma && !scanner_.accept("point")) scanner_.expected("`comma` or `point`");
      mapping_.decimal_mark = comma ? ',' : '.';
    } else {
      scanner_.expected("`ACTION: CONDITION`, `columns`, `key`, `together`, `actions`, `only`, `keep` or `decimal`");
    }
  }

  // ACTION: CONDITION [for COLUMN, ...]
  bool read_rule() {
    const std::size_t start = scanner_.position();
    const std::size_t begin = scanner_.next();
    std::optional<syntax::Name> name = scanner_.quoted();
    if (!name) {
      if (scanner_.peek("{")) scanner_.skip_brackets();
      scanner_.word();
      if (scanner_.peek("{")) scanner_.skip_brackets();
      name = {std::string(scanner_.span_from(begin).text()), scanner_.span_from(begin)};
    }
    if (!scanner_.accept(":")) {
      scanner_.seek(start);
      return false;
    }
    const std::optional<ActionId> action = contract_.find_action(name->text);
    if (!action) {
      throw InputError(name->span, fmt::format("the contract has no action `{}`", name->text),
                       suggestion(name->text, contract_.actions));
    }
    Mapping::Rule rule{*action, read_condition(), {}};
    if (scanner_.accept("for")) rule.key = read_columns();
    mapping_.rules.push_back(std::move(rule));
    return true;
  }

  syntax::Name read_column_name() {
    std::optional<syntax::Name> name = scanner_.quoted('`');
    if (!name) name = scanner_.name();
    if (!name)
      scanner_.expected("a column", "write its name, or `$1` for the first; put a name with spaces in backquotes");
    return std::move(*name);
  }

  Slot read_column() {
    const std::size_t begin = scanner_.next();
    Mapping::Column column;
    if (scanner_.accept("$")) {
      const std::int64_t number = scanner_.number().value_or(0);
      if (number < 1) throw InputError(scanner_.span_from(begin), "columns are numbered from `$1`");
      column = {fmt::format("${}", number), static_cast<std::size_t>(number - 1), scanner_.span_from(begin)};
    } else {
      syntax::Name name = read_column_name();
      column = {std::move(name.text), std::nullopt, std::move(name.span)};
    }
    const auto known = std::ranges::find(mapping_.columns, column.name, &Mapping::Column::name);
    const auto slot = static_cast<Slot>(known - mapping_.columns.begin());
    if (known == mapping_.columns.end()) mapping_.columns.push_back(std::move(column));
    return slot;
  }

  std::vector<Slot> read_columns() {
    std::vector<Slot> slots;
    do slots.push_back(read_column());
    while (scanner_.accept(","));
    return slots;
  }

  Condition read_condition() {
    Condition any{Kind::any};
    do {
      Condition& all = any.parts.emplace_back();
      do all.parts.push_back(read_factor());
      while (scanner_.accept("and"));
    } while (scanner_.accept("or"));
    return any;
  }

  Condition read_factor() {
    const syntax::Scanner::Level level(scanner_);
    if (scanner_.accept("not")) return {Kind::negation, {read_factor()}};
    if (scanner_.accept("true")) return {};
    if (scanner_.accept("(")) {
      Condition inner = read_condition();
      scanner_.expect(")");
      return inner;
    }
    const Condition::Operand left = read_operand();
    const auto with = [&](Kind kind, bool or_equal = false) {
      return Condition{kind, {}, left, read_operand(), or_equal};
    };
    const auto turned = [&](bool or_equal) { return Condition{Kind::less, {}, read_operand(), left, or_equal}; };
    if (scanner_.accept("==") || scanner_.accept("=")) return with(Kind::equal);
    if (scanner_.accept("!=")) return {Kind::negation, {with(Kind::equal)}};
    if (scanner_.accept("<=")) return with(Kind::less, true);
    if (scanner_.accept(">=")) return turned(true);
    if (scanner_.accept(">")) return turned(false);
    // Not `accept`, which would take `<-1` for an arrow.
    if (scanner_.text().substr(scanner_.next()).starts_with('<')) {
      scanner_.seek(scanner_.next() + 1);
      return with(Kind::less);
    }
    if (scanner_.accept("contains")) return with(Kind::contains);
    const bool starts = scanner_.accept("starts");
    if (!starts && !scanner_.accept("ends"))
      scanner_.expected("`==`, `!=`, `<`, `<=`, `>`, `>=`, `contains`, `starts with` or `ends with`");
    scanner_.expect("with");
    return with(starts ? Kind::starts_with : Kind::ends_with);
  }

  Condition::Operand read_operand() {
    if (std::optional<syntax::Name> text = scanner_.quoted()) return {std::nullopt, std::move(text->text)};
    const bool negative = scanner_.accept("-");
    const std::string_view rest = scanner_.text().substr(scanner_.next());
    if (rest.empty() || std::isdigit(static_cast<unsigned char>(rest.front())) == 0) {
      if (negative) scanner_.expected("a number");
      return {read_column()};
    }
    double number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc()) scanner_.expected("a number of ordinary size");
    const std::string_view digits(rest.data(), end);
    scanner_.seek(scanner_.next() + digits.size());
    return {std::nullopt, fmt::format("{}{}", negative ? "-" : "", digits), negative ? -number : number};
  }

  syntax::Scanner scanner_;
  const Contract& contract_;
  Mapping& mapping_;
};

// Whether the marks part the digits in threes, as in `12,345,678`.
bool groups_thousands(std::string_view digits, char mark) {
  const std::size_t first = digits.find(mark);
  if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0) return false;
  for (std::size_t at = first; at < digits.size(); ++at) {
    if ((digits[at] == mark) != ((at - first) % 4 == 0)) return false;
  }
  return true;
}

// A number as a program or a spreadsheet writes it: `-1.5e3`, `0,25`, `1,234.50`, `1 234`, `50%`.
std::optional<double> number_in(const Row& row, Slot slot) {
  std::string text(row.cells[slot]);
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\''; });
  if (text.starts_with("−")) text.replace(0, std::string_view("−").size(), "-");
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.erase(0, 1);
  const bool percent = text.ends_with('%');
  if (percent) text.pop_back();
  if (text.empty() || text.find_first_not_of("0123456789.,eE+-") != std::string::npos || text.front() == '-')
    return std::nullopt;

  if (const std::size_t last = text.find_last_of(".,"); last != std::string::npos) {
    char decimal = row.decimal_mark == 0 ? text[last] : row.decimal_mark;
    if (row.decimal_mark == 0 && groups_thousands(text, decimal)) {
      if (text.find(decimal) != last) {
        decimal = decimal == '.' ? ',' : '.';
      } else if (decimal == ',' || row.may_group_by_dots) {
        throw BadCell{slot, fmt::format("`{}` may be a fraction or a number of thousands", row.cells[slot]),
                      "say which, with the rule `decimal point` or `decimal comma`"};
      }
    }
    const char group = decimal == '.' ? ',' : '.';
    if (text.find(group) != std::string::npos) {
      if (text.find(group, text.find(decimal)) != std::string::npos ||
          !groups_thousands(text.substr(0, text.find(decimal)), group))
        return std::nullopt;
      std::erase(text, group);
    }
    std::ranges::replace(text, ',', '.');
  }
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return (negative ? -number : number) / (percent ? 100 : 1);
}

std::string_view text_of(const Condition::Operand& operand, const Row& row) {
  return operand.column ? row.cells[*operand.column] : operand.text;
}

// As numbers, unless one is a quoted text, or neither is a number.
std::partial_ordering order(const Condition& condition, const Row& row) {
  const auto is_text = [](const Condition::Operand& operand) { return !operand.column && !operand.number; };
  const std::string_view left = text_of(condition.left, row);
  const std::string_view right = text_of(condition.right, row);
  const bool ranked = condition.kind == Condition::Kind::less;
  if (ranked && (left.empty() || right.empty())) return std::partial_ordering::unordered;
  if (is_text(condition.left) || is_text(condition.right) || (!ranked && left == right)) return left <=> right;
  const auto number_of = [&](const Condition::Operand& operand) {
    return operand.column ? number_in(row, *operand.column) : operand.number;
  };
  const std::optional<double> first = number_of(condition.left);
  const std::optional<double> second = number_of(condition.right);
  if (first && second) return *first <=> *second;
  if (!ranked || (!first && !second)) return left <=> right;
  const Slot slot = first ? *condition.right.column : *condition.left.column;
  throw BadCell{slot, fmt::format("`{}` is compared with a number, but is not one", row.cells[slot]),
                "leave such rows out with a rule like `only COLUMN != \"TEXT\"`"};
}

}  // namespace

void read_mapping(const SourcePtr& source, const Contract& contract, Mapping& mapping) {
  MappingReader(source, contract, mapping).read();
}

bool holds(const Condition& condition, const Row& row) {
  const auto part_holds = [&](const Condition& part) { return holds(part, row); };
  switch (condition.kind) {
    case Condition::Kind::all:
      return std::ranges::all_of(condition.parts, part_holds);
    case Condition::Kind::any:
      return std::ranges::any_of(condition.parts, part_holds);
    case Condition::Kind::negation:
      return !part_holds(condition.parts.front());
    case Condition::Kind::equal:
      return std::is_eq(order(condition, row));
    case Condition::Kind::less:
      return condition.or_equal ? std::is_lteq(order(condition, row)) : std::is_lt(order(condition, row));
    case Condition::Kind::contains:
      return text_of(condition.left, row).find(text_of(condition.right, row)) != std::string::npos;
    case Condition::Kind::starts_with:
      return text_of(condition.left, row).starts_with(text_of(condition.right, row));
    default:
      return text_of(condition.left, row).ends_with(text_of(condition.right, row));
  }
}

}  // namespace warrant::contracts
