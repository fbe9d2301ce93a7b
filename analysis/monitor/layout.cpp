#include "analysis/monitor/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

constexpr std::size_t max_title_lines = 20;

std::size_t count_filled(const Cells& cells) {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

bool starts_with_digit(std::string_view cell) {
  return has_digit(cell.substr(0, 1));
}

// Those with just this name, or else those with it in another case.
std::vector<std::size_t> places_of(const Cells& header, const std::string& name) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> loose;
  for (std::size_t place = 0; place < header.size(); ++place) {
    if (same_but_case(header[place], name)) (header[place] == name ? exact : loose).push_back(place);
  }
  return exact.empty() ? loose : exact;
}

// Nothing unless the header has each column that the map uses, and some way to make actions.
std::optional<Layout> bind_header(const Entries& entries, Cells header, char delimiter) {
  const Mapping& mapping = entries.mapping;
  while (!header.empty() && header.back().empty()) header.pop_back();
  Layout layout{delimiter, header, header.size()};
  for (const Mapping::Column& column : mapping.columns) {
    const std::vector<std::size_t> places =
        column.position ? std::vector{*column.position} : places_of(header, column.name);
    if (places.empty()) return std::nullopt;
    layout.places.push_back(places.front());
  }
  if (mapping.actions) layout.listing = layout.places[*mapping.actions];
  const bool self_naming = !mapping.actions && mapping.rules.empty();
  for (std::size_t place = 0; self_naming && !layout.listing && place < header.size(); ++place) {
    if (const std::optional<ActionId> action = entries.names.of_column(header[place])) {
      layout.marks.emplace_back(*action, place);
    } else if (lists_actions(header[place])) {
      layout.listing = place;
      layout.marks.clear();
    }
  }
  for (std::size_t place = 0; place < header.size(); ++place) {
    const bool is_mark = !layout.marks.empty() && entries.names.of_column(header[place]);
    if (place != layout.listing && !is_mark && entries.may_name_actions(header[place])) layout.unread.push_back(place);
  }
  if (self_naming && !layout.listing && layout.marks.empty()) return std::nullopt;
  // A header of one word does not show the delimiter, and a comma parts actions anyway.
  if (layout.listing && layout.width == 1 && mapping.columns.size() <= 1) layout.delimiter = ',';
  return layout;
}

void check_header(Entries& entries, const LogLine& line, const Layout& layout) {
  const auto check_unique = [&](const std::string& name, const char* hint) {
    if (places_of(layout.header, name).size() > 1)
      entries.file.fail(line, {name, fmt::format("two columns have the name `{}`", name), hint});
  };
  for (const Mapping::Column& column : entries.mapping.columns) {
    if (!column.position) check_unique(column.name, "rename one, or give the column by its number, as in `$2`");
  }
  const Row row{.cells = {}, .places = layout.places};
  for (const auto& [slot, format] : entries.mapping.date_formats) {
    if (entries.mapping.date_format(row, slot) != format)
      throw InputError(entries.mapping.columns[slot].span, "this column has two formats", "keep one of the two");
  }
  if (layout.listing && !entries.mapping.actions)
    check_unique(layout.header[*layout.listing], "rename one, or say which lists the actions, as in `actions $2`");
  if (layout.marks.empty()) return;
  Step present;
  for (const auto& [action, place] : layout.marks) {
    if (std::ranges::binary_search(present, action))
      entries.file.fail(line, {layout.header[place],
                               fmt::format("two columns have the name `{}`", layout.header[place]), "rename one"});
    add_action(present, action);
  }
  for (const std::string& name : layout.header) {
    if (!entries.names.of_column(name)) entries.names.check_column(line, name, present);
  }
  entries.warn_of_absent(present, "the table has no column for");
}

[[noreturn]] void refuse_columns(const Entries& entries, const Cells& names) {
  Diagnostics diagnostics;
  for (const Mapping::Column& column : entries.mapping.columns) {
    if (column.position || !places_of(names, column.name).empty()) continue;
    const auto near =
        std::ranges::find_if(names, [&](const std::string& name) { return is_near_field(column.name, name); });
    std::string hint = near != names.end() ? fmt::format("did you mean `{}`?", *near) : suggestion(column.name, names);
    if (hint.empty())
      hint = "if the log has no header, name its columns with `columns a, b, c`; put a text in double quotes";
    diagnostics.error(column.span, fmt::format("{} has no column `{}`", entries.file.name(), column.name), hint);
  }
  diagnostics.throw_if_failed();
  throw InputError({}, fmt::format("no column of {} is called `action`, or has the name of one", entries.file.name()),
                   "say which holds the actions with the rule `actions COLUMN`, or make them with `ACTION: CONDITION`");
}

class LayoutFinder {
 public:
  LayoutFinder(Entries& entries, Records& records)
      : entries_(entries), mapping_(entries.mapping), file_(entries.file), records_(records) {}

  std::optional<Layout> find() {
    const auto by_position = [](const Mapping::Column& column) { return column.position.has_value(); };
    const bool makes_actions = !mapping_.rules.empty() || mapping_.actions;
    if (!mapping_.header.empty() || (makes_actions && std::ranges::all_of(mapping_.columns, by_position)))
      return without_header();
    Cells widest;
    for (std::size_t index = 0; index < max_title_lines && records_.peek(index) != nullptr; ++index) {
      const std::string& text = records_.peek(index)->text;
      if (is_blank(text) || (mapping_.columns.empty() && is_remark(text))) continue;
      for (const char delimiter : records_.delimiters_for(index)) {
        const std::size_t lines = std::max<std::size_t>(1, records_.split(index, delimiter, cells_));
        if (count_filled(cells_) > count_filled(widest)) widest = cells_;
        std::optional<Layout> layout = bind_header(entries_, cells_, delimiter);
        if (!layout) continue;
        if (!layout->listing && mapping_.columns.empty() && !marks_follow(*layout, index + lines)) return as_list();
        check_header(entries_, *records_.peek(index), *layout);
        check_title(*layout, index);
        records_.drop(index + lines);
        return layout;
      }
      if (mapping_.columns.empty() && names_action(text)) break;
    }
    if (!mapping_.columns.empty()) refuse_columns(entries_, widest);
    return as_list();
  }

 private:
  [[nodiscard]] bool names_action(std::string text) const {
    std::erase(text, '"');
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\t' || letter == '|'; }, ',');
    return !entries_.names.known_in(text).empty();
  }

  // The names of actions head a table only if the next line is a row of one. Else they are the first step of a list.
  bool marks_follow(const Layout& layout, std::size_t from) {
    const std::optional<std::size_t> index = records_.filled(from);
    if (!index) return false;
    const std::string& text = records_.peek(*index)->text;
    records_.split(*index, layout.delimiter, cells_);
    // A row of marks may have the name of an action in another column.
    const bool marked = cells_.size() == layout.width && std::ranges::all_of(layout.marks, [&](const auto& mark) {
                          const std::string& cell = cells_[mark.second];
                          return !cell.empty() && cell != "-" && mark_in(cell).has_value() && !names_action(cell);
                        });
    if (is_among(trimmed(text), "- nothing {}") || (names_action(text) && !marked)) return false;
    const auto is_value = [&](const std::string& name) {
      return starts_with_digit(name) && !entries_.names.of_column(name);
    };
    if (layout.width > 1 && cells_.size() >= layout.width && std::ranges::none_of(layout.header, is_value)) return true;
    cells_.resize(std::max(cells_.size(), layout.width));
    return std::ranges::all_of(layout.marks,
                               [&](const auto& mark) { return mark_in(cells_[mark.second]).has_value(); });
  }

  // Refuses a table whose header says nothing of actions.
  std::optional<Layout> as_list() {
    const std::optional<std::size_t> first = records_.filled(0);
    if (!first || names_action(records_.peek(*first)->text)) return std::nullopt;
    const char delimiter = records_.delimiters_for(*first).front();
    Cells header;
    records_.split(*first, delimiter, header);
    const bool wordy = count_filled(header) > 1 && std::ranges::none_of(header, starts_with_digit);
    const std::optional<std::size_t> second = wordy ? records_.filled(*first + 1) : std::nullopt;
    if (!second) return std::nullopt;
    records_.split(*second, delimiter, cells_);
    const auto is_step = [&](const std::string& cell) { return cell.empty() || names_action(cell); };
    if (cells_.size() != header.size() || std::ranges::all_of(cells_, is_step)) return std::nullopt;
    for (const std::string& name : header) entries_.names.check_column(*records_.peek(*first), name, {});
    file_.fail(
        *records_.peek(*first),
        {{},
         "this looks like the header of a table, but no column is called `action` or has the name of one",
         "say which holds the actions with the rule `actions COLUMN`, or make them with `ACTION: CONDITION`. For a "
         "list of steps, pass --format list"});
  }

  // Sorting a file moves its header among the rows.
  void check_title(const Layout& layout, std::size_t header) {
    const auto is_value = [&](const std::string& cell) {
      return starts_with_digit(cell) || names_action(cell) ||
             (!cell.empty() && std::ranges::count(mapping_.literals, cell, &Mapping::Literal::text) > 0);
    };
    for (std::size_t index = header; index-- > 0 && !is_blank(records_.peek(index)->text);) {
      const LogLine& line = *records_.peek(index);
      records_.split(index, layout.delimiter, cells_);
      if (is_remark(line.text) || cells_.size() < layout.width || 2 * count_filled(cells_) <= layout.width ||
          std::ranges::none_of(cells_, is_value))
        continue;
      file_.fail(line, {{},
                        fmt::format("this looks like a row, but the header is below it, on line {}",
                                    records_.peek(header)->number),
                        "move the header up, or put an empty line between a title and the header"});
    }
  }

  Layout without_header() {
    std::optional<Layout> layout = bind_header(entries_, mapping_.header, ',');
    if (!layout) refuse_columns(entries_, mapping_.header);
    std::size_t needed = layout->width;
    for (const std::size_t place : layout->places) needed = std::max(needed, place + 1);
    const std::optional<std::size_t> first = records_.filled(0);
    for (auto index = first; index && *index < *first + max_title_lines; index = records_.filled(*index + 1)) {
      if (!fits(*layout, *index, needed)) continue;
      check_header(entries_, *records_.peek(*index), *layout);
      if (layout->header.empty()) layout->width = cells_.size();
      layout->may_start_with_header = looks_like_header(*layout, *index);
      drop_title(*layout, *index);
      return *layout;
    }
    if (!first) return *layout;
    file_.fail(*records_.peek(*first),
               {{},
                fmt::format("expected a row of {} columns", needed),
                layout->header.empty() ? "`$` and a number are a column; put an amount in double quotes" : ""});
  }

  // Whether some delimiter makes a row of the line. If so, it is the layout's.
  bool fits(Layout& layout, std::size_t index, std::size_t needed) {
    for (const char delimiter : records_.delimiters_for(index)) {
      records_.split(index, delimiter, cells_);
      // A spreadsheet pads its title with delimiters.
      if (cells_.size() < needed || (needed > 2 && count_filled(cells_) == 1 && !cells_.front().empty())) continue;
      const auto beyond = cells_.begin() + static_cast<std::ptrdiff_t>(needed);
      const bool overflows = std::any_of(beyond, cells_.end(), [](const std::string& cell) { return !cell.empty(); });
      if (overflows && !layout.header.empty() && layout.listing != needed - 1) continue;
      layout.delimiter = delimiter;
      return true;
    }
    return false;
  }

  // It has only words, and the next row has a number under one.
  bool looks_like_header(const Layout& layout, std::size_t index) {
    if (std::ranges::any_of(cells_, [&](const std::string& cell) { return has_digit(cell) || names_action(cell); }))
      return false;
    const Cells names = cells_;
    const std::optional<std::size_t> next = records_.filled(index + 1);
    if (!next) return false;
    records_.split(*next, layout.delimiter, cells_);
    for (std::size_t place = 0; place < std::min(names.size(), cells_.size()); ++place) {
      if (!names[place].empty() && starts_with_digit(cells_[place])) return true;
    }
    return false;
  }

  void drop_title(const Layout& layout, std::size_t lines) {
    for (; lines > 0; --lines, records_.drop(1)) {
      const LogLine& line = *records_.peek();
      if (is_blank(line.text) || is_remark(line.text)) continue;
      records_.split(0, layout.delimiter, cells_);
      if (count_filled(cells_) > 1 && 2 * count_filled(cells_) > layout.width)
        file_.fail(line, {{}, fmt::format("this row has {} columns, and the log has {}", cells_.size(), layout.width)});
      file_.warn(line, {{}, fmt::format("line {} is not a whole row, so it is taken for a title", line.number)});
    }
  }

  Entries& entries_;
  const Mapping& mapping_;
  LogFile& file_;
  Records& records_;
  Cells cells_;
};

}  // namespace

std::optional<Layout> find_layout(Entries& entries, Records& records) {
  return LayoutFinder(entries, records).find();
}

Layout layout_under(Entries& entries, const LogLine& line, Cells header, char delimiter) {
  std::optional<Layout> layout = bind_header(entries, std::move(header), delimiter);
  const auto numbered = [](const Mapping::Column& column) { return column.position.has_value(); };
  if (!layout || std::ranges::any_of(entries.mapping.columns, numbered)) {
    entries.file.fail(line, {{},
                             "this looks like a second header, with other columns than the first",
                             "give both parts of the log the same columns"});
  }
  check_header(entries, line, *layout);
  return std::move(*layout);
}

}  // namespace warrant::contracts
