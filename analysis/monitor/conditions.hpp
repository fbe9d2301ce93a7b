// Decides the conditions of a map on the rows of a log.
//
// A comparison may be true, false, open (it ranks an empty cell) or faulty. As in Kleene's logic, `and` and `or` ignore
// the last two where another part decides, so the order of the parts never matters.
#pragma once

#include "analysis/monitor/comparison.hpp"
#include "analysis/monitor/quotations.hpp"

namespace warrant::contracts {

// Nothing unless the cell is missing beside a field of a similar name.
std::optional<Complaint> missing_field(const Mapping::Column& column, const Cell& cell);

class Conditions {
 public:
  // Throws InputError for a literal that cannot be compared.
  Conditions(const Mapping& mapping, LogFile& file);

  // Both must stay as they are while `holds` is asked.
  void turn_to(const LogLine& line, const Row& row);
  // Throws InputError if the answer depends on a faulty comparison, or is yes only for want of a value.
  bool holds(const Condition& condition);
  void finish() const { quotations_.finish(file_); }

 private:
  struct Outcome {
    enum class State { decided, open, suspect, faulty };  // `--lenient` lets what is suspect pass
    bool value = false;                                   // with false for each comparison that is not decided
    State state = State::decided;
    Complaint complaint = {};
  };

  void prepare(const Condition& condition);
  Outcome evaluate(const Condition& condition);
  Outcome test(const Condition& condition);
  Outcome test_texts(const Condition& condition);
  Outcome test_items(const Condition& condition);
  Outcome test_equality(const Condition& condition);
  Outcome test_values(const Condition& condition);

  [[nodiscard]] const Cell& cell_of(const Condition::Operand& operand) const;
  [[nodiscard]] std::string_view column_of(const Condition::Operand& operand) const;
  [[nodiscard]] bool is_quoted(const Condition::Operand& operand) const;
  CellValue value_of(const Condition::Operand& operand);
  std::optional<Complaint> lend_currency(const Condition::Operand& bare, CellValue& number,
                                         const Condition::Operand& priced, const CellValue& amount);
  std::optional<Complaint> note_decimal_mark(const Comparand& comparand);

  const Mapping& mapping_;
  LogFile& file_;
  Quotations quotations_;
  std::vector<std::pair<Cell, CellValue>> literals_;
  std::vector<std::string> currencies_;  // for each slot, the one that it has lent to a bare number
  std::string with_comma_;               // a cell whose decimal mark is a comma
  std::string with_assumed_point_;
  const LogLine* line_ = nullptr;
  const Row* row_ = nullptr;
  std::vector<std::optional<CellValue>> values_;  // of the row's cells
};

}  // namespace warrant::contracts
