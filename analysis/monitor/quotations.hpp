// Checks the texts that a map quotes against the cells that they are compared with, in both directions.
#pragma once

#include "analysis/monitor/log_file.hpp"
#include "analysis/monitor/mapping.hpp"
#include "analysis/monitor/recent.hpp"
#include "analysis/monitor/row.hpp"

namespace warrant::contracts {

// Whether the cell equals, contains, starts with or ends with the text. A list contains its items.
bool text_matches(Condition::Kind kind, const Cell& cell, std::string_view text);

class Quotations {
 public:
  explicit Quotations(const Mapping& mapping);

  // `is_value` says that a list may have it in another spelling, as with `"$5"`.
  void add(Slot slot, Condition::Kind kind, std::size_t literal, bool is_value);
  void observe(const Row& row);
  // Whether the cell of the last row looks like a slip for this literal, and is none that the map names.
  [[nodiscard]] bool is_missed(Slot slot, std::size_t literal) const;
  // A text that no cell matched is a warning, or an error if some cell was near it.
  void finish(LogFile& file) const;

 private:
  struct Quotation {
    Condition::Kind kind;
    std::size_t literal;
    bool is_value;
    bool matched = false;
    std::string near = {};
  };
  using Missed = std::vector<std::size_t>;
  struct Column {
    std::vector<Quotation> quotations;
    Recent<std::optional<Missed>> examined{1024};
    Missed missed;
  };

  Missed examine(std::vector<Quotation>& quotations, const Cell& cell) const;

  const Mapping& mapping_;
  std::vector<Column> columns_;
};

}  // namespace warrant::contracts
