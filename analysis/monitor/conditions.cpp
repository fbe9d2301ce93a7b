#include "analysis/monitor/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

using View = Condition::Operand::View;

// `007` and `0e12` are more often codes than numbers.
bool is_padded(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && std::isalnum(static_cast<unsigned char>(text[1])) != 0 &&
         text.find_first_of(".,") == std::string::npos;
}

// `true` beside the `t` or `1` that a database writes for it. A difference of case alone is a misspelling.
bool is_same_truth(std::string_view a, std::string_view b) {
  const auto is_truth = [](std::string_view text) {
    return text.size() <= 5 && is_among(lowered(text), "true false yes no");
  };
  return (is_truth(a) || is_truth(b)) && !a.empty() && !b.empty() && !same_but_case(a, b) && mark_in(a) == mark_in(b);
}

CellValue literal_value(const Mapping::Literal& literal, char decimal_mark) {
  // The map's own `0.5` is a half under `decimal comma` too.
  const bool own = !literal.quoted && literal.text.find(',') == std::string::npos;
  return read_value(literal.text, own && decimal_mark == ',' ? Notation{0, true} : Notation{decimal_mark});
}

// A list takes no `number`, so beside its item the hint names the other column.
Complaint different_codes(const Comparand& a, const Comparand& b, bool is_item) {
  return {std::string(a.text),
          fmt::format("{} and {} are the same number, but different codes", a.mention(), b.mention()),
          fmt::format("say which is meant, with `number({0})` or `text({0})`", spelt_column((is_item ? b : a).column))};
}

}  // namespace

std::optional<Complaint> missing_field(const Mapping::Column& column, const Cell& cell) {
  if (cell.near.empty()) return std::nullopt;
  return Complaint{cell.near, fmt::format("this line has no `{}`, but has the field `{}`", column.name, cell.near),
                   "give the field one name, in the map and in every line"};
}

Conditions::Conditions(const Mapping& mapping, LogFile& file)
    : mapping_(mapping),
      file_(file),
      quotations_(mapping),
      currencies_(mapping.columns.size()),
      values_(mapping.columns.size()) {
  for (const Mapping::Literal& literal : mapping.literals)
    literals_.emplace_back(Cell{literal.text}, literal_value(literal, mapping.decimal_mark));
  prepare(mapping.filter);
  for (const Mapping::Rule& rule : mapping.rules) prepare(rule.condition);
}

void Conditions::prepare(const Condition& condition) {
  using enum Condition::Kind;
  for (const Condition& part : condition.parts) prepare(part);
  if (condition.kind == all || condition.kind == any || condition.kind == negation) return;
  for (const auto& [own, other] :
       {std::tie(condition.right, condition.left), std::tie(condition.left, condition.right)}) {
    if (own.column) continue;
    const Mapping::Literal& literal = mapping_.literals[own.literal];
    const CellValue& value = literals_[own.literal].second;
    const Comparand comparand{{}, literal.text, value};
    if (condition.kind == ranked && value.kind == CellValue::Kind::text) {
      throw InputError(literal.span, fmt::format("`{}` is a text, and texts have no order", literal.text),
                       "`<` and `>` compare numbers, amounts, durations and instants, such as 2024-01-31");
    }
    if (condition.kind == ranked || (condition.kind == equal && !literal.quoted)) {
      if (const std::optional<Complaint> doubt = ambiguity(comparand, comparand))
        throw InputError(literal.span, doubt->message, doubt->hint);
    } else if (other.column && literal.quoted && !literal.text.empty() &&
               (condition.kind == equal ? value.kind <= CellValue::Kind::number : &own == &condition.right)) {
      quotations_.add(*other.column, condition.kind, own.literal, value.kind > CellValue::Kind::number);
    }
  }
}

void Conditions::turn_to(const LogLine& line, const Row& row) {
  line_ = &line;
  row_ = &row;
  std::ranges::fill(values_, std::nullopt);
  quotations_.observe(row);
}

bool Conditions::holds(const Condition& condition) {
  using enum Outcome::State;
  Outcome outcome = evaluate(condition);
  if (outcome.state == faulty) file_.fail(*line_, std::move(outcome.complaint));
  if (outcome.state == suspect) {
    file_.object(*line_, std::move(outcome.complaint));
  } else if (outcome.state == open && outcome.value) {
    outcome.complaint.message += ", so only `not` makes the condition hold";
    file_.fail(*line_, std::move(outcome.complaint));
  } else if (outcome.state == open) {
    outcome.complaint.message += ", so the condition does not hold of this row or of others like it";
    file_.warn(*line_, std::move(outcome.complaint));
  }
  return outcome.value;
}

Conditions::Outcome Conditions::evaluate(const Condition& condition) {
  using enum Condition::Kind;
  if (condition.kind == negation) {
    Outcome outcome = evaluate(condition.parts.front());
    outcome.value = !outcome.value;
    return outcome;
  }
  if (condition.kind != all && condition.kind != any) return test(condition);
  const bool decisive = condition.kind == any;
  Outcome whole{!decisive};
  for (const Condition& part : condition.parts) {
    Outcome outcome = evaluate(part);
    if (outcome.value == decisive && outcome.state == Outcome::State::decided) return outcome;
    if (outcome.value == decisive) whole.value = decisive;
    if (outcome.state > whole.state) whole = {whole.value, outcome.state, std::move(outcome.complaint)};
  }
  return whole;
}

Conditions::Outcome Conditions::test(const Condition& condition) {
  using enum Outcome::State;
  const bool ranked = condition.kind == Condition::Kind::ranked;
  const bool searched = condition.kind == Condition::Kind::contains && cell_of(condition.left).type == Cell::Type::list;
  for (const auto& [own, other] :
       {std::tie(condition.left, condition.right), std::tie(condition.right, condition.left)}) {
    if (!own.column) continue;
    const Cell& cell = cell_of(own);
    const Mapping::Column& column = mapping_.columns[*own.column];
    if (std::optional<Complaint> complaint = missing_field(column, cell)) {
      if (!file_.lenient()) return {false, suspect, std::move(*complaint)};
      file_.object(*line_, std::move(*complaint));
    }
    const bool whole =
        condition.kind == Condition::Kind::equal && (cell_of(other).is_compound() || cell_of(other).text.empty());
    if (!cell.is_compound() || whole || searched) continue;
    if (own.item) {
      return {false,
              faulty,
              {column.name, fmt::format("an item of the list {} has parts, and is not one value", column.name),
               "no map can name a field inside a list: move it out"}};
    }
    const bool list = cell.type == Cell::Type::list;
    return {
        false,
        faulty,
        {column.name, fmt::format("the field {} is {}, and not one value", column.name, list ? "a list" : "an object"),
         list ? "ask what it `contains`" : fmt::format("name a field of it, as in `{}.name`", column.name)}};
  }
  if (searched) return test_items(condition);
  if (!ranked) return condition.kind == Condition::Kind::equal ? test_equality(condition) : test_texts(condition);
  for (const Condition::Operand& operand : {condition.left, condition.right}) {
    if (!cell_of(operand).text.empty()) continue;
    return {false,
            open,
            {{},
             fmt::format("the column {} is empty here, and neither less nor greater", column_of(operand)),
             fmt::format(R"(say what such rows mean, with `{0} != "" and ...` or `{0} == "" or ...`)",
                         spelt_column(column_of(operand)))}};
  }
  return test_values(condition);
}

Conditions::Outcome Conditions::test_texts(const Condition& condition) {
  const Cell& part = cell_of(condition.right);
  if (const View view = condition.right.view; condition.kind == Condition::Kind::contains &&
                                              (view == View::number || view == View::day) &&
                                              !cell_of(condition.left).text.empty()) {
    return {false,
            Outcome::State::faulty,
            {cell_of(condition.left).text, "only a list contains a number or a day, and this is no list",
             fmt::format("compare them by `==`, or look for `text({})`", spelt_column(column_of(condition.right)))}};
  }
  if (text_matches(condition.kind, cell_of(condition.left), part.text)) {
    if (!part.text.empty() || !condition.right.column || condition.kind == Condition::Kind::equal) return {true};
    file_.warn(*line_, {{},
                        fmt::format("the column {} is empty here, and so part of any text", column_of(condition.right)),
                        fmt::format("say what such rows mean, with `{} != \"\" and ...`",
                                    spelt_column(column_of(condition.right)))});
    return {true};
  }
  for (const auto& [own, other] :
       {std::tie(condition.left, condition.right), std::tie(condition.right, condition.left)}) {
    if (!own.column || other.column) continue;
    const std::string& text = cell_of(own).text;
    if (cell_of(other).text.empty() && is_null_word(text) &&
        std::ranges::count(mapping_.literals, text, &Mapping::Literal::text) == 0) {
      return {false,
              Outcome::State::suspect,
              {text, fmt::format("`{}` in the column {} may stand for an empty cell", text, column_of(own)),
               fmt::format("say what it means, by comparing the column with \"{}\" too", text)}};
    }
    if (!quotations_.is_missed(*own.column, other.literal)) continue;
    const std::string& whole = row_->cells[*own.column].text;
    return {false,
            Outcome::State::suspect,
            {whole,
             fmt::format("`{}` in the column {} nearly matches the map's `{}`", shortened(whole, 80), column_of(own),
                         cell_of(other).text),
             "texts are compared exactly: mend the one that is misspelt, or name both in the map"}};
  }
  return {false};
}

// A list contains whatever `==` finds among its items.
Conditions::Outcome Conditions::test_items(const Condition& condition) {
  Condition some{Condition::Kind::any};
  for (std::size_t item = 0; item < cell_of(condition.left).items.size(); ++item)
    some.parts.emplace_back(Condition{Condition::Kind::equal, {}, condition.left, condition.right}).left.item = item;
  return evaluate(some);
}

Conditions::Outcome Conditions::test_equality(const Condition& condition) {
  using enum CellValue::Kind;
  const Condition::Operand& left = condition.left;
  const Condition::Operand& right = condition.right;
  const std::string& first = cell_of(left).text;
  const std::string& second = cell_of(right).text;
  const auto either = [&](const auto& has) { return has(left) || has(right); };
  const bool typed = either([&](const Condition::Operand& one) {
    return one.view != View::plain || (one.column && !mapping_.date_format(*row_, *one.column).empty());
  });
  const bool textual = either([&](const Condition::Operand& one) {
    return one.view == View::text || cell_of(one).text.empty() || cell_of(one).is_compound() ||
           (is_quoted(one) && literals_[one.literal].second.kind <= (typed ? text : number));
  });
  if (!textual && !typed && first == second && left.column && right.column && is_rounded(first)) {
    return {
        true,
        Outcome::State::suspect,
        {first,
         fmt::format("`{}` in the column {} is rounded, so it may stand for several values", first, column_of(left)),
         "export the column as text"}};
  }
  if (!typed && is_same_truth(first, second)) {
    const Condition::Operand& cell = left.column ? left : right;
    return {false,
            Outcome::State::suspect,
            {cell_of(cell).text, fmt::format("`{}` and `{}` say the same, but are not equal", first, second),
             fmt::format("write it as the column {} does, or compare `text({})`", column_of(cell),
                         spelt_column(column_of(cell)))}};
  }
  if (textual || (!typed && first == second)) return test_texts(condition);
  if (!typed && left.column && right.column && value_of(left).kind == text && same_but_case(first, second)) {
    return {false,
            Outcome::State::suspect,
            {first,
             fmt::format("`{}` in the column {} and `{}` in the column {} differ only by case", first, column_of(left),
                         second, column_of(right)),
             fmt::format("write them alike, or compare `text({})` if case matters", spelt_column(column_of(left)))}};
  }
  if (typed) return test_values(condition);

  const CellValue a = value_of(left);
  const CellValue b = value_of(right);
  const bool alike = a.kind == b.kind && a.currency == b.currency;
  if (!alike && (is_quoted(left) || is_quoted(right))) return {false};
  const bool columns = left.column && right.column;
  if (a.kind == text || b.kind == text) {
    const Condition::Operand& words = a.kind == text ? left : right;
    if (!columns || (std::max(a.kind, b.kind) > number && has_digit(cell_of(words).text))) {
      file_.warn(*line_, {cell_of(words).text,
                          fmt::format("the column {} has texts such as this, which never equal {}", column_of(words),
                                      kind_text(a.kind == text ? b : a)),
                          fmt::format("if that is meant, compare `text({})`", spelt_column(column_of(words)))});
    }
    return {false};
  }
  if (columns && !alike && is_hexadecimal(first) && is_hexadecimal(second)) return {false};
  if (columns && a.kind == number && alike && a.number == b.number && (is_padded(first) || is_padded(second))) {
    return {false, Outcome::State::faulty,
            different_codes({column_of(left), first, a}, {column_of(right), second, b}, left.item.has_value())};
  }
  return test_values(condition);
}

Conditions::Outcome Conditions::test_values(const Condition& condition) {
  CellValue first = value_of(condition.left);
  CellValue second = value_of(condition.right);
  const Comparand a{column_of(condition.left), cell_of(condition.left).text, first};
  const Comparand b{column_of(condition.right), cell_of(condition.right).text, second};
  for (const auto& [operand, own, other] : {std::tie(condition.left, a, b), std::tie(condition.right, b, a)}) {
    if (!operand.column) continue;
    if (const std::string format = mapping_.date_format(*row_, *operand.column);
        !format.empty() && own.value.readings.empty()) {
      return {false,
              Outcome::State::faulty,
              {std::string(own.text), fmt::format("{} is no date of the format \"{}\"", own.mention(), format)}};
    }
    if (operand.view == View::day && own.value.kind != CellValue::Kind::instant) {
      return {false,
              Outcome::State::faulty,
              {std::string(own.text),
               fmt::format("{} is {}, and only an instant falls on a day", own.mention(), kind_text(own.value)),
               fmt::format("if it is a date, name its format, as in `date {} format \"%Y%m%d\"`",
                           spelt_column(own.column))}};
    }
    if (std::optional<Complaint> complaint = note_decimal_mark(own))
      return {false, Outcome::State::faulty, std::move(*complaint)};
    if (own.value.currency == "$" && !own.column.starts_with('$') && other.column.starts_with('$') &&
        only_digits(other.column.substr(1))) {
      return {false,
              Outcome::State::faulty,
              {std::string(own.text),
               fmt::format("beside {}, `{}` may be a column or an amount", own.mention(), other.column),
               "give a column by its name, and put an amount in double quotes"}};
    }
    if (own.text.ends_with('%') && other.column.empty() && !other.text.ends_with('%') && abs(other.value.number) > 1) {
      return {false,
              Outcome::State::faulty,
              {std::string(own.text),
               fmt::format("{} is a percentage, and {} may or may not be one", own.mention(), other.mention()),
               "write the number in the map with `%`: 1 is 100%"}};
    }
  }
  std::optional<Complaint> complaint = lend_currency(condition.left, first, condition.right, second);
  if (!complaint) complaint = lend_currency(condition.right, second, condition.left, first);
  std::variant<bool, Complaint> answer = complaint ? *complaint : compare_values(a, b, condition.wanted, mapping_.zone);
  if (const bool* value = std::get_if<bool>(&answer)) return {*value};
  return {false, Outcome::State::faulty, std::get<Complaint>(std::move(answer))};
}

// A bare number of the map is in the currency of the column, so long as that has only one.
std::optional<Complaint> Conditions::lend_currency(const Condition::Operand& bare, CellValue& number,
                                                   const Condition::Operand& priced, const CellValue& amount) {
  if (bare.column || !priced.column || number.kind != CellValue::Kind::number || number.number == 0 ||
      amount.kind != CellValue::Kind::amount || cell_of(bare).text.ends_with('%'))
    return std::nullopt;
  std::string& currency = currencies_[*priced.column];
  if (currency.empty()) currency = amount.currency;
  number.kind = CellValue::Kind::amount;
  number.currency = currency;
  if (currency == amount.currency) return std::nullopt;
  return Complaint{cell_of(priced).text,
                   fmt::format("the column {} has amounts in {} and in {}, and `{}` names no currency",
                               column_of(priced), currency, amount.currency, cell_of(bare).text),
                   "two currencies do not compare: give each a rule of its own, and test for it with `contains`"};
}

// `1.234` has a decimal point, unless the same log also has a decimal comma.
std::optional<Complaint> Conditions::note_decimal_mark(const Comparand& comparand) {
  const bool comma = comparand.value.mark == CellValue::Mark::comma;
  if (!comma && comparand.value.mark != CellValue::Mark::point_assumed) return std::nullopt;
  (comma ? with_comma_ : with_assumed_point_) = comparand.text;
  if (with_comma_.empty() || with_assumed_point_.empty()) return std::nullopt;
  return Complaint{
      std::string(comparand.text),
      fmt::format("beside `{}`, `{}` may be a fraction or a number of thousands", with_comma_, with_assumed_point_),
      "say which, with the rule `decimal point` or `decimal comma`"};
}

const Cell& Conditions::cell_of(const Condition::Operand& operand) const {
  const Cell& cell = operand.column ? row_->cells[*operand.column] : literals_[operand.literal].first;
  return operand.item ? cell.items[*operand.item] : cell;
}

std::string_view Conditions::column_of(const Condition::Operand& operand) const {
  return operand.column ? mapping_.columns[*operand.column].name : std::string_view();
}

bool Conditions::is_quoted(const Condition::Operand& operand) const {
  return !operand.column && mapping_.literals[operand.literal].quoted;
}

CellValue Conditions::value_of(const Condition::Operand& operand) {
  if (!operand.column) return literals_[operand.literal].second;
  const Cell& cell = cell_of(operand);
  std::optional<CellValue> of_item;
  std::optional<CellValue>& known = operand.item ? of_item : values_[*operand.column];
  if (!known)
    known = read_value(cell.text, mapping_.notation(*row_, cell.type, mapping_.date_format(*row_, *operand.column)));
  CellValue value = *known;
  if (operand.view == View::number && value.kind == CellValue::Kind::amount) {
    value.kind = CellValue::Kind::number;
    value.currency.clear();
  } else if (operand.view == View::day) {
    for (DateReading& reading : value.readings) reading.instant = day_of(reading.instant, mapping_.zone);
  }
  return value;
}

}  // namespace warrant::contracts
