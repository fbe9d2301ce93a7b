// How the rows of a log become steps: which actions a row holds, and which instance of the contract it belongs to.
#pragma once

#include "analysis/monitor/row.hpp"
#include "analysis/monitor/values.hpp"
#include "encoders/contracts/contract.hpp"

namespace warrant::contracts {

// An index into `Mapping::columns`.
using Slot = std::size_t;

struct Condition {
  enum class Kind { all, any, negation, equal, ranked, contains, starts_with, ends_with };
  // A column, or else one of `Mapping::literals`.
  struct Operand {
    enum class View { plain, text, number, day };
    std::optional<Slot> column = {};
    View view = View::plain;
    std::size_t literal = 0;
    std::optional<std::size_t> item = {};  // it stands for this item of the column's list
  };

  Kind kind = Kind::all;
  std::vector<Condition> parts = {};
  Operand left = {};
  Operand right = {};
  Orders wanted = is_equal;
};

struct Mapping {
  struct Column {
    std::string name;
    std::optional<std::size_t> position;  // for `$1`, 0
    Span span;
    bool ranked = false;  // a condition asks whether it is less or greater
  };
  struct Literal {
    std::string text;
    bool quoted;
    Span span;
  };
  struct Rule {
    ActionId action;
    Condition condition;
    std::vector<Slot> key;  // if it has its own
    Span span;
  };
  enum class Quotes { checked, plain, multiline };

  std::vector<Column> columns;  // each that is used
  std::vector<Literal> literals;
  std::vector<std::string> header;  // for a log that has none
  std::vector<Slot> key;
  bool key_is_final = false;     // further `key` statements are void
  std::optional<Slot> together;  // successive rows of an instance with the same value here are one step
  std::optional<Slot> actions;   // holds the names of actions
  Condition filter;
  std::vector<Rule> rules;
  bool keep_unmatched = false;  // a row that no rule matches is a step without actions
  char decimal_mark = 0;        // 0 if it was not stated
  std::vector<std::pair<Slot, std::string>> date_formats;
  std::optional<std::chrono::minutes> zone;  // of instants that name none
  std::optional<Slot> clock;                 // the rows of an instance are in the order of this column
  bool ordered_as_written = false;
  Quotes quotes = Quotes::checked;

  // Whether the slot is the row's field with this name and place. A table's column has a name and a number.
  [[nodiscard]] bool refers_to(Slot slot, const Row& row, std::string_view name, std::size_t place) const;
  [[nodiscard]] bool same_column(Slot a, Slot b, const Row& row) const;
  [[nodiscard]] Notation notation(const Row& row, Cell::Type type, std::string format) const;
  // Empty if none was stated.
  [[nodiscard]] std::string date_format(const Row& row, std::string_view name, std::size_t place) const;
  [[nodiscard]] std::string date_format(const Row& row, Slot slot) const;
};

// Adds the statements of the source to the mapping. Throws InputError.
void read_mapping(const SourcePtr& source, const Contract& contract, Mapping& mapping);
// The name as a map has to write it.
std::string spelt_column(std::string_view name);

}  // namespace warrant::contracts
