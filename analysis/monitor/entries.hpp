// Turns the rows of a log, in either format, into entries: some actions, for one instance of the contract.
#pragma once

#include "analysis/monitor/actions.hpp"
#include "analysis/monitor/chronology.hpp"
#include "analysis/monitor/conditions.hpp"
#include "analysis/monitor/keys.hpp"
#include "analysis/monitor/records.hpp"

namespace warrant::contracts {

struct Entry {
  std::size_t line;
  const Key& key;
  std::string_view moment;                          // the cell under `together`
  std::function<bool(std::string_view)> continues;  // whether an earlier such cell has the same value
  const Step& step;
};

class Entries {
 public:
  // The listener answers whether the entry may bear on a later one.
  Entries(const Contract& rules, const Mapping& map, LogFile& log, std::function<bool(const Entry&)> listener);

  const Contract& contract;
  const Mapping& mapping;
  LogFile& file;
  ActionNames names;

  // Passes on a row. It names some actions itself, by marks and by a text such as "a & b".
  void add(const LogLine& line, const Row& row, Step marked, const std::string& listed);
  // Whether a column that is not read for actions belongs in `Row::unread`.
  [[nodiscard]] bool may_name_actions(std::string_view column) const;
  // Warns of the actions for which the log or the map has no place.
  void warn_of_absent(const Step& present, std::string_view why) const;
  // Throws InputError if nothing in the log was understood, since silence would pass for compliance.
  void finish();

 private:
  [[nodiscard]] const std::vector<Slot>& key_of_unmatched(const LogLine& line, const Row& row) const;
  void check_unread(const LogLine& line, const Row& row, const Step& step);
  void pass_on(const LogLine& line, const Row& row, const Key& key, const Step& step);

  std::function<bool(const Entry&)> listener_;
  Conditions conditions_;
  Keys keys_;
  Chronology chronology_;
  Step ruled_;  // the actions that have a rule
  std::size_t rows_ = 0;
  std::size_t kept_ = 0;  // by `only`
  bool any_step_ = false;
  bool any_action_ = false;
};

// Each throws InputError.
void read_table(Entries& entries, Records& records, bool is_list);
// `maybe_document` says that the file may be one JSON array.
void read_json_lines(Entries& entries, Records& records, bool maybe_document);

// The hint for a field that is not read for actions. It is the mark of the action `marked`, or else it lists some.
std::string how_to_read(const Field& field, std::string_view marked);

}  // namespace warrant::contracts
