// Logs as CSV: a list of steps, or the rows of a table.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/monitor/layout.hpp"
#include "analysis/monitor/names.hpp"
#include "interpreters/contracts/steps.hpp"

namespace warrant::contracts {
namespace {

// Blank lines at the end of a file are never steps, so each waits for a line that is not blank.
class Blanks {
 public:
  void add(const LogLine& line) {
    if (runs_.empty()) first_ = line;
    if (runs_.empty() || runs_.back().second != line.number) runs_.emplace_back(line.number, line.number);
    ++runs_.back().second;
  }
  [[nodiscard]] const LogLine* first() const { return runs_.empty() ? nullptr : &first_; }
  void flush(Entries& entries, bool are_steps) {
    for (const auto& [begin, end] : runs_) {
      for (std::size_t number = begin; are_steps && number < end; ++number)
        entries.add({number, {}}, {std::vector<Cell>(entries.mapping.columns.size())}, {}, {});
    }
    runs_.clear();
  }

 private:
  LogLine first_;
  std::vector<std::pair<std::size_t, std::size_t>> runs_;  // of line numbers, with remarks between them
};

// The names `$1`, `$2`, ... of columns that have no others.
void number_columns(Cells& names, std::size_t width) {
  while (names.size() < width) names.push_back(fmt::format("${}", names.size() + 1));
}

bool is_row_of_marks(const Entries& entries, std::string text) {
  std::ranges::replace(text, ' ', ',');
  const Cells words = names_in_step(text);
  return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
    return !entries.contract.find_action(word) && mark_in(word).has_value();
  });
}

// Unless it was `stated` to be a list, it must not look like a table.
void read_list(Entries& entries, Records& records, bool stated) {
  constexpr const char* remedy =
      "in a table, write marks such as 1 and 0 under the names of actions. For a list, pass --format list";
  Blanks blanks;
  Cells numbers;
  std::size_t lines = 0;
  bool repeats = false;         // the first line names an action twice
  bool only_heading = !stated;  // the first line has actions, and each of the others a foreign name alone
  for (; records.peek() != nullptr; records.drop(1)) {
    const LogLine* line = records.peek();
    if (is_blank(line->text)) {
      blanks.add(*line);
      continue;
    }
    if (is_remark(line->text)) continue;
    blanks.flush(entries, true);
    std::string text = line->text;
    if (std::erase(text, '"') % 2 == 1) entries.file.fail(*line, {"\"", "this quotation is never closed on its line"});
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\t' || letter == '|'; }, ',');
    if (!stated && is_row_of_marks(entries, text))
      entries.file.fail(*line, {{}, "this looks like a row of marks, in a log that starts as a list of steps", remedy});
    // One of the names may be the time.
    const Cells names = only_heading || has_digit(text) ? names_in_step(text) : Cells();
    if (lines == 0 && !stated) repeats = std::set(names.begin(), names.end()).size() < names.size();
    number_columns(numbers, names.size());
    Row row;
    for (const std::string& name : names) row.fields.push_back({numbers[row.fields.size()], name});
    entries.add(*line, row, {}, text);
    const bool foreign = names.size() == 1 && names.front() != "nothing" && entries.names.named(*line, text).empty();
    only_heading =
        only_heading && !names.empty() && foreign == (lines > 0) && (lines > 0 || !entries.names.met_foreign());
    ++lines;
  }
  if (repeats && lines == 1) {
    entries.file.object(
        {{},
         fmt::format("{} is one line that repeats a name, so it may be a whole trace", entries.file.name()),
         "give each step a line of its own"});
  }
  if (only_heading && lines > 2) {
    entries.file.object({{},
                         fmt::format("only the first line of {} names an action, so it may be the header of a table",
                                     entries.file.name()),
                         remedy});
  }
}

class TableReader {
 public:
  TableReader(Entries& entries, Records& records, Layout layout)
      : entries_(entries), file_(entries.file), records_(records), layout_(std::move(layout)) {
    row_.cells.resize(layout_.places.size());
    row_.dots_may_group = layout_.delimiter == ';';
    row_.may_be_header = layout_.may_start_with_header;
  }

  void read() {
    while (const LogLine* next = records_.peek()) {
      if (is_blank(next->text)) {
        blanks_.add(*next);
        records_.drop(1);
      } else if (is_remark(next->text) && !is_whole_row()) {
        records_.drop(1);
      } else {
        records_.take(layout_.delimiter, layout_.width, line_, cells_);
        if (!turn_to_new_header()) read_row();
      }
    }
    const LogLine* last = blanks_.first();
    if (last != nullptr && blank_is_step() && !trimmed(last->text).empty()) {
      file_.warn(*last, {{}, "empty rows at the end are not steps", "write `-` in a cell of each that is one"});
    }
  }

 private:
  bool is_whole_row() {
    records_.split(0, layout_.delimiter, cells_);
    if (cells_.size() < std::max<std::size_t>(2, layout_.width)) return false;
    file_.object(*records_.peek(), {{},
                                    "this line starts like a remark, but has the cells of a row",
                                    "delete it, or put its first cell in double quotes"});
    return true;
  }

  // Where an empty cell says that nothing happens, and the table has nothing else.
  [[nodiscard]] bool blank_is_step() const {
    if (layout_.listing) return layout_.width == 1 && entries_.mapping.key.empty();
    return !layout_.marks.empty() && layout_.marks.size() == layout_.width && (marks_by_omission_ || !marks_absence_);
  }

  // As where files were joined.
  bool turn_to_new_header() {
    const Cells& header = layout_.header;
    std::size_t shared = 0;
    for (const std::string& cell : cells_) {
      const auto same = [&](const std::string& name) {
        return name.size() == cell.size() && same_but_case(name, cell);
      };
      if (!cell.empty() && std::ranges::any_of(header, same)) ++shared;
    }
    if (shared == 0) return false;
    Cells names = cells_;
    while (names.back().empty()) names.pop_back();
    if (!std::ranges::equal(header, names, same_but_case)) {
      const auto is_value = [](const std::string& cell) { return has_digit(cell.substr(0, 1)); };
      if (shared < 2 || 2 * shared <= std::min(header.size(), names.size()) || std::ranges::any_of(names, is_value))
        return false;
      if (layout_.listing && *layout_.listing < names.size() &&
          !entries_.names.known_in(names[*layout_.listing]).empty()) {
        file_.fail(line_,
                   {names[*layout_.listing], "this line may be a row, or a second header with other columns",
                    "rename the columns whose names its cells have, or give both parts of the log the same columns"});
      }
      layout_ = layout_under(entries_, line_, std::move(names), layout_.delimiter);
    }
    blanks_.flush(entries_, false);
    row_.may_be_header = false;
    return true;
  }

  void check_width() {
    std::size_t needed = layout_.listing ? *layout_.listing + 1 : 0;
    for (const std::size_t place : layout_.places) needed = std::max(needed, place + 1);
    // Where the noes are written, a mark that is missing was cut off.
    if (marks_absence_ && !marks_by_omission_ && !layout_.marks.empty())
      needed = std::max(needed, layout_.marks.back().second + 1);
    if (cells_.size() < needed) {
      file_.fail(
          line_,
          {{},
           fmt::format("this row has {} columns, and {} are needed", cells_.size(), needed),
           needed > layout_.width ? "in a map, `$` and a number are a column; put an amount in double quotes" : ""});
    }
    if (cells_.size() == 1 && layout_.width > 1 && line_.text.find_first_of(",;\t|") != std::string::npos &&
        !line_.text.starts_with('"'))
      file_.fail(line_, {{}, "this row has another delimiter than those before it"});
    if (cells_.size() < layout_.width) {
      file_.warn(line_, {{},
                         fmt::format("this row has fewer than {} columns", layout_.width),
                         "in such rows, the last cells are taken to be the missing ones"});
      cells_.resize(layout_.width);
    }
    if (cells_.size() == layout_.width) return;
    // A last column of actions may spill over, unless a delimiter in an earlier cell may have shifted one that is used.
    const bool spills =
        layout_.listing == layout_.width - 1 &&
        (std::ranges::all_of(layout_.places, [&](std::size_t place) { return place == layout_.listing; }) ||
         !entries_.names.known_in(cells_[*layout_.listing]).empty());
    for (std::size_t place = layout_.width; place < cells_.size(); ++place) {
      if (cells_[place].empty()) continue;
      Complaint complaint{cells_[place],
                          fmt::format("this row has more than the {} columns of the {}", layout_.width,
                                      layout_.header.empty() ? "first" : "header"),
                          "put a cell that holds the delimiter in double quotes"};
      if (spills) {
        cells_[*layout_.listing] += ',' + cells_[place];
      } else if (layout_.header.empty()) {
        file_.object(line_, std::move(complaint));
      } else {
        file_.fail(line_, std::move(complaint));
      }
    }
  }

  Step read_marks() {
    Step step;
    for (const auto& [action, place] : layout_.marks) {
      const std::string& cell = cells_[place];
      const std::optional<bool> mark = entries_.names.read_mark(line_, cell);
      if (!mark) {
        file_.fail(
            line_,
            {cell,
             fmt::format("expected a mark such as 1 or 0 under {}, found `{}`", layout_.header[place], shortened(cell)),
             fmt::format(
                 "say what it means with a rule such as `{0}: {0} == \"{1}\"`. For a list of steps, pass --format list",
                 layout_.header[place], shortened(cell, 40))});
      }
      if (*mark) add_action(step, action);
      marks_by_omission_ = marks_by_omission_ || cell.empty();
      marks_absence_ = marks_absence_ || (!*mark && !cell.empty());
    }
    return step;
  }

  void read_row() {
    check_width();
    Step marked = read_marks();
    blanks_.flush(entries_, blank_is_step());
    for (Slot slot = 0; slot < row_.cells.size(); ++slot) row_.cells[slot].text = cells_[layout_.places[slot]];
    row_.places = layout_.places;
    if (layout_.header.empty()) number_columns(numbers_, layout_.width);
    const Cells& names = layout_.header.empty() ? numbers_ : layout_.header;
    row_.fields.clear();
    for (std::size_t place = 0; place < layout_.width; ++place) row_.fields.push_back({names[place], cells_[place]});
    row_.unread.clear();
    for (const std::size_t place : layout_.unread) row_.unread.push_back(row_.fields[place]);
    entries_.add(line_, row_, std::move(marked), layout_.listing ? cells_[*layout_.listing] : std::string());
    row_.may_be_header = false;
  }

  Entries& entries_;
  LogFile& file_;
  Records& records_;
  Layout layout_;
  Cells numbers_;  // the names of columns that have none
  LogLine line_;
  Cells cells_;
  Row row_;
  Blanks blanks_;
  // How the marks so far were written.
  bool marks_by_omission_ = false;
  bool marks_absence_ = false;
};

}  // namespace

void read_table(Entries& entries, Records& records, bool is_list) {
  if (std::optional<Layout> layout = is_list ? std::nullopt : find_layout(entries, records))
    return TableReader(entries, records, std::move(*layout)).read();
  read_list(entries, records, is_list);
}

}  // namespace warrant::contracts
