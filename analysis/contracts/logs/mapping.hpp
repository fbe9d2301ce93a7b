// How the rows of a log become steps: which actions a row holds, and which instance of the contract it belongs to.
#pragma once

#include "encoders/contracts/contract.hpp"
#include "encoders/syntax/scanner.hpp"

namespace warrant::contracts {

// An index into `Mapping::columns`.
using Slot = std::size_t;

struct Condition {
  enum class Kind { all, any, negation, equal, less, contains, starts_with, ends_with };
  // A column, a text or a number.
  struct Operand {
    std::optional<Slot> column = {};
    std::string text = {};
    std::optional<double> number = {};
  };

  Kind kind = Kind::all;
  std::vector<Condition> parts = {};
  Operand left = {};
  Operand right = {};
  bool or_equal = false;
};

struct Mapping {
  struct Column {
    std::string name;
    std::optional<std::size_t> position;  // for `$1`, 0
    Span span;
  };
  struct Rule {
    ActionId action;
    Condition condition;
    std::vector<Slot> key;  // if it has its own
  };

  std::vector<Column> columns;      // each that is used
  std::vector<std::string> header;  // for a log that has none
  std::vector<Slot> key;
  std::optional<Slot> together;  // successive rows of an instance with the same value here are one step
  std::optional<Slot> actions;   // holds the names of actions
  Condition filter;
  std::vector<Rule> rules;
  bool keep_unmatched = false;  // a row that no rule matches is a step without actions
  char decimal_mark = 0;        // 0 if it was not stated
};

// Adds the statements of the source to the mapping. Throws InputError.
void read_mapping(const SourcePtr& source, const Contract& contract, Mapping& mapping);

// A cell that a condition cannot use.
struct BadCell {
  Slot slot;
  std::string message;
  std::string hint;
};

struct Row {
  std::vector<std::string_view> cells;  // for each slot
  char decimal_mark = 0;
  bool may_group_by_dots = false;  // it comes from a place where `1.234` can mean a thousand and more
};

// Throws BadCell. An empty cell is neither less nor greater than anything.
bool holds(const Condition& condition, const Row& row);

}  // namespace warrant::contracts
