// Turns the rows of a log, in either format, into entries: some actions, for one instance of the contract.
#pragma once

#include <set>
#include <unordered_map>

#include "analysis/contracts/logs/log_file.hpp"
#include "analysis/contracts/logs/mapping.hpp"

namespace warrant::contracts {

struct Entry {
  std::size_t line;
  const std::vector<std::string_view>& key;
  std::string_view moment;  // the value of the column `together`
  const Step& step;
};

struct LogListener {
  std::function<void(const Entry&)> entry;
  std::function<void(const Diagnostic&)> warning;
};

class Entries {
 public:
  // With `lenient`, a name that looks like a slip for an action is only a warning.
  Entries(const Contract& rules, const Mapping& map, LogFile& log, LogListener listener, bool lenient);

  const Contract& contract;
  const Mapping& mapping;
  LogFile& file;

  // The actions in a spelling such as "a & b".
  const Step& named(const LogLine& line, const std::string& text);
  // Nothing for an action that the contract does not have.
  std::optional<ActionId> find(const LogLine& line, const std::string& name, bool warn_if_foreign = true);
  // Passes on a row, with the actions that it names itself.
  void add(const LogLine& line, const Row& row, const Step& step);
  void warn(const LogLine& line, std::string_view part, std::string message, std::string hint = {}) const;
  // Throws InputError if nothing in the log was understood, since silence would pass for compliance.
  void finish() const;

 private:
  void add_by_rules(const LogLine& line, const Row& row, const Step& step);
  void pass_on(const LogLine& line, const Row& row, const std::vector<Slot>& key, const Step& step);

  LogListener listener_;
  bool lenient_;
  std::unordered_map<std::string, Step> spellings_;
  std::set<std::string> foreign_;
  std::vector<std::string_view> key_;
  std::size_t rows_ = 0;
  bool any_action_ = false;
};

// Whether a column of this name lists the actions of its row.
bool lists_actions(std::string_view column);
// Equal but for case.
bool same_column(std::string_view a, std::string_view b);

// Each throws InputError. `first` is the first line, which has been read.
void read_table(Entries& entries, LogLine first);
void read_json_lines(Entries& entries, LogLine first);

}  // namespace warrant::contracts
