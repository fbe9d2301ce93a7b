// Logs as CSV: a list of steps, or a table with a header, a title above it, and any of the usual delimiters.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

#include "analysis/contracts/logs/entries.hpp"

namespace warrant::contracts {
namespace {

constexpr std::string_view delimiters = "\t;,|";

bool is_blank(std::string_view record) {
  return record.find_first_not_of(" \t;,|\"") == std::string::npos;
}

bool is_remark(std::string_view record) {
  return trimmed(record).starts_with("//") || trimmed(record).starts_with("# ");
}

// Whether a cell under an action's name says that it happens.
std::optional<bool> mark_in(std::string_view cell) {
  const auto is = [&](const char* word) { return same_column(cell, word); };
  if (std::ranges::any_of(std::array{"", "0", "false", "no", "0.0", "0,0"}, is)) return false;
  if (std::ranges::any_of(std::array{"1", "true", "yes", "x", "1.0", "1,0"}, is)) return true;
  return std::nullopt;
}

class TableReader {
 public:
  TableReader(Entries& entries, LogLine first) : entries_(entries), mapping_(entries.mapping), file_(entries.file) {
    file_.complete_record(first);
    // Excel's hint at the delimiter
    if (trimmed(first.text).starts_with("sep=") && first.text.size() == 5) {
      candidates_ = first.text.substr(4);
    } else {
      ahead_.push_back(std::move(first));
    }
  }

  void read() {
    const auto by_position = [](const Mapping::Column& column) { return column.position.has_value(); };
    const bool names_actions = !mapping_.rules.empty() || mapping_.actions;
    if (!mapping_.header.empty() || (names_actions && std::ranges::all_of(mapping_.columns, by_position))) {
      start_without_header();
    } else if (!find_header()) {
      if (!mapping_.columns.empty()) refuse_columns();
      return read_list();
    }
    read_rows();
  }

 private:
  // Lines at the start that may be a title, and the blank lines that may follow them.
  static constexpr std::size_t max_title_lines = 20;
  static constexpr std::size_t max_ahead = 10'000;

  const LogLine* peek(std::size_t index) {
    for (LogLine line; ahead_.size() <= index; ahead_.push_back(line)) {
      if (index > max_ahead || !file_.next_record(line)) return nullptr;
    }
    return &ahead_[index];
  }

  bool next(LogLine& line) {
    if (ahead_.empty()) return file_.next_record(line);
    line = std::move(ahead_.front());
    ahead_.pop_front();
    return true;
  }

  void split(const LogLine& line, char delimiter) {
    split_record(line.text, delimiter_ = delimiter, cells_);
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
  }

  // The delimiters, those that make the most cells first.
  std::string delimiters_for(const LogLine& line) {
    std::string order = candidates_;
    std::ranges::stable_sort(order, std::greater(), [&](char delimiter) {
      split_record(line.text, delimiter, cells_);
      return cells_.size();
    });
    return order;
  }

  // Finds each column that the mapping uses, and those that give actions.
  bool bind(const std::vector<std::string>& header) {
    places_.clear();
    marks_.clear();
    for (const Mapping::Column& column : mapping_.columns) {
      auto found = std::ranges::find(header, column.name);
      if (found == header.end())
        found = std::ranges::find_if(header, [&](const std::string& name) { return same_column(name, column.name); });
      if (found == header.end() && !column.position) return false;
      places_.push_back(column.position.value_or(static_cast<std::size_t>(found - header.begin())));
    }
    listing_ = mapping_.actions ? std::optional(places_[*mapping_.actions]) : std::nullopt;
    if (listing_ || !mapping_.rules.empty()) return true;
    for (std::size_t place = 0; place < header.size(); ++place) {
      if (const std::optional<ActionId> action = entries_.contract.find_action(header[place])) {
        marks_.emplace_back(*action, place);
      } else if (!listing_ && lists_actions(header[place])) {
        listing_ = place;
      }
    }
    std::ranges::sort(marks_);
    return listing_ || !marks_.empty();
  }

  // The names of actions head a table only if marks follow. Else they are the first step of a list.
  bool marks_follow(std::size_t index) {
    do ++index;
    while (peek(index) != nullptr && is_blank(ahead_[index].text));
    if (peek(index) == nullptr) return false;
    split(ahead_[index], delimiter_);
    cells_.resize(std::max(cells_.size(), header_.size()));
    blank_is_step_ = std::ranges::any_of(
        marks_, [&](const auto& mark) { return cells_[mark.second].empty() || same_column(cells_[mark.second], "x"); });
    const auto is_action = [&](const std::string& cell) { return entries_.contract.find_action(cell).has_value(); };
    return std::ranges::none_of(cells_, is_action) &&
           std::ranges::all_of(marks_, [&](const auto& mark) { return mark_in(cells_[mark.second]).has_value(); });
  }

  bool find_header() {
    for (std::size_t index = 0; index < max_title_lines && peek(index) != nullptr; ++index) {
      if (is_blank(ahead_[index].text) || is_remark(ahead_[index].text)) continue;
      for (const char delimiter : delimiters_for(ahead_[index])) {
        split(ahead_[index], delimiter);
        header_ = cells_;
        if (!bind(header_)) continue;
        if (!listing_ && mapping_.columns.empty() && !marks_follow(index)) return false;
        check_header(ahead_[index]);
        ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(index + 1));
        blank_is_step_ = blank_is_step_ || (listing_ && header_.size() == 1);
        return true;
      }
      const std::vector<std::string> names = names_in_step(ahead_[index].text);
      const auto is_action = [&](const std::string& name) { return entries_.contract.find_action(name).has_value(); };
      if (mapping_.columns.empty() && std::ranges::any_of(names, is_action)) return false;
    }
    return false;
  }

  void check_header(const LogLine& line) {
    for (const std::size_t place : places_) {
      if (place < header_.size() && !header_[place].empty() && std::ranges::count(header_, header_[place]) > 1) {
        file_.fail(line, header_[place], fmt::format("two columns have the name `{}`", header_[place]),
                   "give the column by its number, as in `$2`");
      }
    }
    if (marks_.empty() || listing_) return;
    for (const std::string& name : header_) entries_.find(line, name, false);
  }

  [[noreturn]] void refuse_columns() {
    std::vector<std::string> names = mapping_.header;
    for (std::size_t index = 0; mapping_.header.empty() && index < ahead_.size(); ++index) {
      split(ahead_[index], delimiters_for(ahead_[index]).front());
      if (cells_.size() > names.size()) names = cells_;
    }
    Diagnostics diagnostics;
    for (const Mapping::Column& column : mapping_.columns) {
      if (column.position ||
          std::ranges::any_of(names, [&](const std::string& name) { return same_column(name, column.name); }))
        continue;
      const std::string near = suggestion(column.name, names);
      diagnostics.error(
          column.span, fmt::format("{} has no column `{}`", file_.name(), column.name),
          near.empty()
              ? "if the log has no header, name its columns with `columns a, b, c`; put a text in double quotes"
              : near);
    }
    diagnostics.throw_if_failed();
    throw InputError(
        {}, fmt::format("no column of {} is called `action`, or has the name of one", file_.name()),
        "say which holds the actions with the rule `actions COLUMN`, or make them with `ACTION: CONDITION`");
  }

  void start_without_header() {
    header_ = mapping_.header;
    if (!bind(header_)) refuse_columns();
    std::size_t width = header_.size();
    for (const std::size_t place : places_) width = std::max(width, place + 1);
    for (std::size_t index = 0; index < max_title_lines && peek(index) != nullptr; ++index) {
      if (is_blank(ahead_[index].text)) continue;
      for (const char delimiter : delimiters_for(ahead_[index])) {
        split_record(ahead_[index].text, delimiter, cells_);
        const std::size_t cells = cells_.size();
        split(ahead_[index], delimiter);
        // A spreadsheet pads its title with delimiters.
        if (cells < width || (cells_.size() == 1 && width > 2) || (!header_.empty() && cells_.size() > width)) continue;
        for (; index > 0; --index, ahead_.pop_front()) {
          if (!is_blank(ahead_.front().text))
            entries_.warn(ahead_.front(), {}, "this is not a whole row, so it is taken for a title");
        }
        return;
      }
    }
    const auto first = std::ranges::find_if(ahead_, [](const LogLine& line) { return !is_blank(line.text); });
    if (first != ahead_.end()) file_.fail(*first, {}, fmt::format("expected a row of {} columns", width));
  }

  // Blank lines at the end of a file are never steps, so each waits for a line that is not blank.
  bool put_off_blank(const LogLine& line, bool is_step) {
    if (is_blank(line.text)) {
      if (is_step && blanks_++ == 0) first_blank_ = line.number;
      return true;
    }
    for (; blanks_ > 0; --blanks_)
      entries_.add({first_blank_++, {}}, {std::vector<std::string_view>(places_.size())}, {});
    return false;
  }

  void read_list() {
    std::string text;
    for (LogLine line; next(line);) {
      if (is_remark(line.text) || put_off_blank(line, true)) continue;
      text = line.text;
      std::erase(text, '"');
      std::ranges::replace_if(
          text, [](char letter) { return letter == '\t' || letter == '|' || letter == '\n'; }, ',');
      entries_.add(line, {}, entries_.named(line, text));
    }
  }

  void read_rows() {
    Row row{std::vector<std::string_view>(places_.size()), mapping_.decimal_mark, delimiter_ == ';'};
    std::size_t needed = listing_ ? *listing_ + 1 : 0;
    for (const std::size_t place : places_) needed = std::max(needed, place + 1);
    Step marked;
    for (LogLine line; next(line);) {
      if (put_off_blank(line, blank_is_step_ && mapping_.key.empty())) continue;
      split_record(line.text, delimiter_, cells_);
      if (cells_.size() < needed) {
        if (is_remark(line.text)) continue;
        file_.fail(line, {}, fmt::format("this row has {} columns, and {} are needed", cells_.size(), needed));
      }
      cells_.resize(std::max(cells_.size(), header_.size()));
      if (!header_.empty() && !fits_header(line)) continue;
      for (Slot slot = 0; slot < places_.size(); ++slot) row.cells[slot] = cells_[places_[slot]];
      if (listing_) {
        entries_.add(line, row, entries_.named(line, cells_[*listing_]));
        continue;
      }
      marked.clear();
      for (const auto& [action, place] : marks_) {
        const std::optional<bool> mark = mark_in(cells_[place]);
        if (!mark)
          file_.fail(line, cells_[place],
                     fmt::format("expected 1 or 0 under {}, found `{}`", header_[place], shortened(cells_[place])));
        if (*mark && (marked.empty() || marked.back() != action)) marked.push_back(action);
      }
      entries_.add(line, row, marked);
    }
  }

  // False for the header itself, as where files were joined.
  bool fits_header(const LogLine& line) {
    for (std::size_t place = header_.size(); place < cells_.size(); ++place) {
      if (cells_[place].empty()) continue;
      if (listing_ != header_.size() - 1) {
        file_.fail(line, cells_[place],
                   fmt::format("this row has more than the {} columns of the header", header_.size()),
                   "put a cell that holds the delimiter in double quotes");
      }
      cells_[*listing_] += ',' + cells_[place];
    }
    return !std::equal(header_.begin(), header_.end(), cells_.begin(), same_column);
  }

  Entries& entries_;
  const Mapping& mapping_;
  LogFile& file_;
  std::string candidates_{delimiters};
  std::deque<LogLine> ahead_;
  char delimiter_ = ',';
  std::vector<std::string> cells_;
  std::vector<std::string> header_;
  std::vector<std::size_t> places_;  // for each slot
  std::optional<std::size_t> listing_;
  std::vector<std::pair<ActionId, std::size_t>> marks_;
  bool blank_is_step_ = false;
  std::size_t blanks_ = 0;
  std::size_t first_blank_ = 0;
};

}  // namespace

void read_table(Entries& entries, LogLine first) {
  TableReader(entries, std::move(first)).read();
}

}  // namespace warrant::contracts
