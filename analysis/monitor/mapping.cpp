#include "analysis/monitor/mapping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "analysis/monitor/names.hpp"
#include "analysis/monitor/values.hpp"
#include "encoders/syntax/scanner.hpp"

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
    begin_ = scanner_.next();
    if (scanner_.accept("columns")) {
      std::vector<std::string> names;
      do names.push_back(read_column_name().text);
      while (scanner_.accept(","));
      state(mapping_.header, names);
    } else if (scanner_.accept("key")) {
      read_key();
    } else if (scanner_.accept("together")) {
      state(mapping_.together, {read_column()});
    } else if (scanner_.accept("actions")) {
      state(mapping_.actions, {read_column()});
    } else if (scanner_.accept("only")) {
      mapping_.filter.parts.push_back(read_condition());
    } else if (scanner_.accept("keep")) {
      scanner_.expect("unmatched");
      mapping_.keep_unmatched = true;
    } else if (scanner_.accept("decimal")) {
      state(mapping_.decimal_mark, choose("comma", "point") ? ',' : '.');
    } else if (scanner_.accept("quotes")) {
      state(mapping_.quotes, choose("plain", "multiline") ? Mapping::Quotes::plain : Mapping::Quotes::multiline);
    } else if (scanner_.accept("date")) {
      read_date_format();
    } else if (scanner_.accept("zone")) {
      read_zone();
    } else if (scanner_.accept("ordered")) {
      read_order();
    } else {
      scanner_.expected("`ACTION: CONDITION` or another statement",
                        "the others start with `key`, `columns`, `actions`, `only`, `together`, `keep`, `decimal`, "
                        "`date`, `zone`, `ordered` or `quotes`");
    }
  }

  [[noreturn]] void contradiction() const {
    throw InputError(scanner_.span_from(begin_), "this contradicts an earlier statement", "keep one of the two");
  }

  template <class Setting>
  void state(Setting& setting, const Setting& value) const {
    if (setting != Setting() && setting != value) contradiction();
    setting = value;
  }

  // Whether the first of the two words comes next.
  bool choose(std::string_view first, std::string_view second) {
    if (scanner_.accept(first)) return true;
    if (!scanner_.accept(second)) scanner_.expected(fmt::format("`{}` or `{}`", first, second));
    return false;
  }

  void read_key() {
    const std::size_t used = mapping_.columns.size();
    const std::vector<Slot> slots = read_columns();
    if (mapping_.key_is_final) {
      mapping_.columns.resize(used);
    } else {
      std::ranges::copy(slots, std::back_inserter(mapping_.key));
    }
  }

  // date COLUMN, ... format "FORMAT"
  void read_date_format() {
    constexpr const char* example = R"(write, say, `date due, done format "%d/%m/%Y %H:%M"`)";
    const std::vector<Slot> slots = read_columns();
    if (!scanner_.accept("format")) scanner_.expected("`format` after the columns", example);
    const std::optional<syntax::Name> format = scanner_.quoted();
    if (!format) scanner_.expected("a format in double quotes", example);
    if (!is_date_format(format->text)) throw InputError(format->span, "this is not the format of a date", example);
    if (format->text.find("%p") != std::string::npos && format->text.find("%I") == std::string::npos)
      throw InputError(format->span, "`%p` has no effect on the hours of this format", "write the hours as `%I`");
    for (const Slot slot : slots) {
      std::string earlier = mapping_.date_format(Row(), slot);
      state(earlier, format->text);
      mapping_.date_formats.emplace_back(slot, format->text);
    }
  }

  void read_zone() {
    const std::optional<syntax::Name> text = scanner_.quoted();
    const std::optional<std::chrono::minutes> offset = text ? read_offset(text->text) : std::nullopt;
    if (!offset) {
      throw InputError(scanner_.span_from(begin_), "a zone is an offset from UTC, in double quotes",
                       R"(write, say, `zone "+01:00"` or `zone "UTC"`)");
    }
    state(mapping_.zone, offset);
  }

  // ordered by COLUMN | ordered as written
  void read_order() {
    if (choose("by", "as")) {
      state(mapping_.clock, {read_column()});
    } else {
      scanner_.expect("written");
      mapping_.ordered_as_written = true;
    }
    if (mapping_.clock && mapping_.ordered_as_written) contradiction();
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
    Mapping::Rule rule{*action, read_condition(), {}, name->span};
    if (scanner_.accept("for")) rule.key = read_columns();
    mapping_.rules.push_back(std::move(rule));
    return true;
  }

  syntax::Name read_column_name() {
    std::optional<syntax::Name> name = scanner_.quoted('`');
    if (!name) name = scanner_.name();
    if (!name) {
      scanner_.expected("a column",
                        "write its name, or `$1` for the first. Put a name with spaces in backquotes, and a text or an "
                        "amount in double quotes");
    }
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
    const std::size_t begin = scanner_.next();
    Condition test;
    test.left = read_operand();
    const bool negated = scanner_.accept("!=");
    test.kind = negated ? Kind::equal : read_relation(test.wanted);
    test.right = read_operand();
    const auto is_quoted = [&](const Condition::Operand& operand) { return mapping_.literals[operand.literal].quoted; };
    if (!test.left.column && !test.right.column && (is_quoted(test.left) || is_quoted(test.right))) {
      throw InputError(scanner_.span_from(begin), "this comparison has no column",
                       "double quotes hold a text; put the name of a column in backquotes");
    }
    const auto is_value = [](const Condition::Operand& operand) {
      return operand.view == Condition::Operand::View::number || operand.view == Condition::Operand::View::day;
    };
    const auto is_text = [](const Condition::Operand& operand) {
      return operand.view == Condition::Operand::View::text;
    };
    const bool of_parts = test.kind != Kind::equal && test.kind != Kind::ranked;
    // A list may contain a value.
    if ((is_value(test.left) && (of_parts || is_text(test.right))) ||
        (is_value(test.right) && ((of_parts && test.kind != Kind::contains) || is_text(test.left)))) {
      throw InputError(scanner_.span_from(begin), "a number or a day is no text, and has no parts",
                       "compare it with another value, by `==`, `<` or `>`");
    }
    for (const Condition::Operand& operand : {test.left, test.right}) {
      if (test.kind != Kind::ranked || !operand.column) continue;
      if (operand.view == Condition::Operand::View::text)
        throw InputError(scanner_.span_from(begin), "texts have no order", "compare them by `==` or `starts with`");
      mapping_.columns[*operand.column].ranked = true;
    }
    return negated ? Condition{Kind::negation, {test}} : test;
  }

  Kind read_relation(Orders& wanted) {
    if (scanner_.accept("==") || scanner_.accept("=")) return Kind::equal;
    if (scanner_.accept("contains")) return Kind::contains;
    if (const bool starts = scanner_.accept("starts"); starts || scanner_.accept("ends")) {
      scanner_.expect("with");
      return starts ? Kind::starts_with : Kind::ends_with;
    }
    if (scanner_.accept("<=")) {
      wanted = is_less | is_equal;
    } else if (scanner_.accept(">=")) {
      wanted = is_greater | is_equal;
    } else if (scanner_.accept(">")) {
      wanted = is_greater;
    } else if (scanner_.text().substr(scanner_.next()).starts_with('<')) {
      // Not `accept`, which would take `<-1` for an arrow.
      scanner_.seek(scanner_.next() + 1);
      wanted = is_less;
    } else {
      scanner_.expected("`==`, `!=`, `<`, `<=`, `>`, `>=`, `contains`, `starts with` or `ends with`",
                        "put the name of a column in backquotes if it has spaces or dots");
    }
    return Kind::ranked;
  }

  Condition::Operand read_operand() {
    using enum Condition::Operand::View;
    if (std::optional<syntax::Name> quoted = scanner_.quoted())
      return add_literal({std::move(quoted->text), true, std::move(quoted->span)});
    const std::size_t begin = scanner_.next();
    if (scanner_.peek("-") || scanner_.text().substr(begin, 1).find_first_of("0123456789+.") == 0)
      return read_literal();
    for (const std::string word : {"true", "false", "null"}) {
      if (scanner_.accept(word)) return add_literal({word == "null" ? "" : word, true, scanner_.span_from(begin)});
    }
    for (const auto& [word, view] : {std::pair("text", text), std::pair("number", number), std::pair("day", day)}) {
      if (scanner_.accept(word) && scanner_.accept("(")) {
        const Slot slot = read_column();
        scanner_.expect(")");
        return {slot, view};
      }
      scanner_.seek(begin);
    }
    const Slot slot = read_column();
    if (const std::string_view rest = scanner_.text().substr(scanner_.position());
        mapping_.columns[slot].position && rest.find_first_of(".,") == 0 && has_digit(rest.substr(1, 1))) {
      throw InputError(scanner_.span_from(begin), "`$` and a number are a column", "put an amount in double quotes");
    }
    return {slot};
  }

  // As many words as make one value, as in `2 days`.
  Condition::Operand read_literal() {
    const std::size_t begin = scanner_.next();
    std::string_view text = scanner_.text().substr(begin);
    text = text.substr(0, text.find_first_of("\n;()<>=!\"`"));
    for (const char* stop : {"//", "/*", "≤", "≥", "≠", "∧", "∨"}) text = trimmed(text.substr(0, text.find(stop)));
    while (read_value(text, {}).kind == CellValue::Kind::text) {
      const std::size_t space = text.find_last_of(" \t");
      if (space == std::string::npos) {
        scanner_.expected("a number, an amount, a duration or an instant",
                          "put a text in double quotes, and the name of a column in backquotes");
      }
      text = trimmed(text.substr(0, space));
    }
    scanner_.seek(begin + text.size());
    return add_literal({std::string(text), false, scanner_.span_from(begin)});
  }

  Condition::Operand add_literal(Mapping::Literal literal) {
    mapping_.literals.push_back(std::move(literal));
    return {.literal = mapping_.literals.size() - 1};
  }

  syntax::Scanner scanner_;
  const Contract& contract_;
  Mapping& mapping_;
  std::size_t begin_ = 0;  // of the statement
};

}  // namespace

void read_mapping(const SourcePtr& source, const Contract& contract, Mapping& mapping) {
  MappingReader(source, contract, mapping).read();
}

bool Mapping::refers_to(Slot slot, const Row& row, std::string_view name, std::size_t place) const {
  return row.places.empty() ? same_but_case(columns[slot].name, name) : row.places[slot] == place;
}

bool Mapping::same_column(Slot a, Slot b, const Row& row) const {
  return refers_to(a, row, columns[b].name, row.places.empty() ? 0 : row.places[b]);
}

Notation Mapping::notation(const Row& row, Cell::Type type, std::string format) const {
  return {type == Cell::Type::json_number ? '.' : decimal_mark, row.dots_may_group, std::move(format)};
}

std::string Mapping::date_format(const Row& row, std::string_view name, std::size_t place) const {
  for (const auto& [slot, format] : date_formats) {
    if (refers_to(slot, row, name, place)) return format;
  }
  return {};
}

std::string Mapping::date_format(const Row& row, Slot slot) const {
  return date_format(row, columns[slot].name, row.places.empty() ? 0 : row.places[slot]);
}

std::string spelt_column(std::string_view name) {
  const auto in_word = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  const bool word = std::ranges::all_of(name, in_word) && !has_digit(name.substr(0, 1));
  return word || (name.starts_with('$') && only_digits(name.substr(1))) ? std::string(name) : fmt::format("`{}`", name);
}

}  // namespace warrant::contracts
