// A row of a log, whatever its format.
#pragma once

#include <string>
#include <vector>

namespace warrant::contracts {

struct Cell {
  enum class Type { text, json_number, list, object };
  std::string text;  // empty for null, `[]` and what is missing. A list or an object is JSON, spelt in one way
  Type type = Type::text;
  std::vector<Cell> items = {};  // of a list
  std::string near = {};         // if it is missing, a field of the row that may have been meant

  [[nodiscard]] bool is_compound() const { return (type == Type::list || type == Type::object) && !text.empty(); }
};

struct Field {
  std::string_view name;
  std::string_view text;
  Cell::Type type = Cell::Type::text;
};

struct Row {
  std::vector<Cell> cells;         // for each of `Mapping::columns`
  std::vector<Field> fields = {};  // all that it has
  std::vector<Field> unread = {};  // those that might name actions, and were not read as such
  bool dots_may_group = false;     // as in `Notation`
  bool may_be_header = false;
  std::vector<std::size_t> places = {};  // of each cell among the fields, or past them if it is missing
};

}  // namespace warrant::contracts
