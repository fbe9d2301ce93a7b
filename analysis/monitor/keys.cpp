#include "analysis/monitor/keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/monitor/conditions.hpp"
#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

// Without case, and a whole number without leading zeros or marks between thousands.
std::string loosely(std::string_view original) {
  const std::string text = lowered(original);
  std::string digits = text;
  std::size_t end = digits.size() - (text.ends_with(".00") || text.ends_with(",00") ? 3 : 0);
  for (; end > 4 && std::string_view(",. '").find(digits[end - 4]) != std::string::npos; end -= 4)
    digits.erase(end - 4, 1);
  digits = std::string(without_point_zero(digits));
  return only_digits(digits) ? digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)) : text;
}

bool has_no_value(std::string_view text) {
  return text.empty() || is_null_word(text) || text == "-" || text == "{}";
}

}  // namespace

std::string identity(const Key& key) {
  std::string text;
  for (const std::string& part : key) (text += part) += '\0';
  return text;
}

void Keys::check_filled(const LogLine& line, const Row& row, Slot slot) {
  const Mapping::Column& column = mapping_.columns[slot];
  const Cell& cell = row.cells[slot];
  if (std::optional<Complaint> complaint = missing_field(column, cell)) file_.object(line, std::move(*complaint));
  if (has_no_value(cell.text)) {
    file_.object(
        line, {cell.text,
               fmt::format("this row has no value for {}, so it would be joined with all that have none", column.name),
               fmt::format("leave such rows out with `only {} != \"{}\"`", spelt_column(column.name), cell.text)});
  } else if (is_rounded(cell.text)) {
    file_.object(line, {cell.text,
                        fmt::format("`{}` in the column {} is rounded, so it may stand for several values", cell.text,
                                    column.name),
                        "export the column as text"});
  }
}

bool Keys::same_moment(const LogLine& line, const Row& row, std::string_view earlier) {
  const Cell& cell = row.cells[*mapping_.together];
  if (without_point_zero(earlier) == without_point_zero(cell.text)) return true;
  const std::string& column = mapping_.columns[*mapping_.together].name;
  const Notation notation = mapping_.notation(row, cell.type, mapping_.date_format(row, *mapping_.together));
  const CellValue now = read_value(cell.text, notation);
  const CellValue before = read_value(earlier, notation);
  if (now.kind == CellValue::Kind::text || before.kind == CellValue::Kind::text) {
    if (notation.date_format.empty() || has_no_value(cell.text) || has_no_value(earlier)) return false;
    const Comparand text =
        now.kind == CellValue::Kind::text ? Comparand{column, cell.text, now} : Comparand{column, earlier, before};
    file_.fail(line, {std::string(text.text),
                      fmt::format("{} is no date of the format \"{}\"", text.mention(), notation.date_format)});
  }
  if (now.kind != before.kind && is_hexadecimal(earlier) && is_hexadecimal(cell.text)) return false;
  if (now.kind == CellValue::Kind::number && before.kind == now.kind) {
    // `1.1` and `1.10` may be one time, or two batches.
    if (now.number == before.number || loosely(earlier) == loosely(cell.text)) {
      file_.object(line, {cell.text,
                          fmt::format("`{}` and `{}` in the column {} are the same number, but different codes",
                                      earlier, cell.text, column),
                          "if they are one step, write them alike"});
    }
    return false;
  }
  std::variant<bool, Complaint> same =
      compare_values({column, cell.text, now}, {column, earlier, before}, is_equal, mapping_.zone);
  if (Complaint* complaint = std::get_if<Complaint>(&same)) file_.fail(line, std::move(*complaint));
  return std::get<bool>(same);
}

std::string Keys::value(const LogLine& line, const Row& row, Slot slot) const {
  const Cell& cell = row.cells[slot];
  if (const std::string format = mapping_.date_format(row, slot);
      !format.empty() || cell.text.find_first_of(":T") != std::string::npos) {
    const CellValue date{.kind = CellValue::Kind::instant, .readings = read_instants(cell.text, format)};
    if (!date.readings.empty()) {
      Instant instant = date.readings.front().instant;
      if (!instant.offset && instant.zone.empty() && instant.length.count() == 0) instant.offset = mapping_.zone;
      if (instant.offset) {
        const Comparand written{mapping_.columns[slot].name, cell.text, date};
        if (std::optional<Complaint> doubt = ambiguity(written, written)) file_.fail(line, std::move(*doubt));
        return in_utc(instant);
      }
    }
  }
  return std::string(without_point_zero(cell.text));
}

Key Keys::key(const LogLine& line, const Row& row, const std::vector<Slot>& slots) {
  Key key;
  Key loose;
  for (const Slot slot : slots) {
    check_filled(line, row, slot);
    key.push_back(value(line, row, slot));
    loose.push_back(loosely(key.back()));
  }
  Key& earlier = spellings_.at(identity(loose));
  if (earlier.empty()) earlier = key;
  if (earlier == key) return key;
  const auto [part, other] = std::ranges::mismatch(key, earlier);
  if (only_digits(loosely(*part))) {
    file_.object(line,
                 {*part, fmt::format("the keys `{}` and `{}` are the same number, but different codes", *other, *part),
                  "if they are one instance, write them alike"});
  } else if (!std::exchange(warned_of_case_, true)) {
    file_.warn(
        line, {*part, fmt::format("the keys `{}` and `{}` differ only by case, and are two instances", *other, *part)});
  }
  return key;
}

}  // namespace warrant::contracts
