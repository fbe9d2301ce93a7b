// The actions that a log names itself, checked against those of the contract.
#pragma once

#include <unordered_map>

#include "analysis/monitor/log_file.hpp"
#include "encoders/contracts/contract.hpp"

namespace warrant::contracts {

class ActionNames {
 public:
  ActionNames(const Contract& contract, LogFile& file);

  // The actions in a spelling such as "a & b". It warns of a foreign name, and objects to one that is near an action.
  const Step& named(const LogLine& line, const std::string& text);
  // The same, without a word about the other names.
  [[nodiscard]] Step known_in(std::string_view text) const;
  // The action that a column is named after, in either case.
  [[nodiscard]] std::optional<ActionId> of_column(std::string_view name) const;
  // The same, or else the one that it is named after within its field, as `data.pay` is.
  [[nodiscard]] std::optional<ActionId> of_nested_column(std::string_view name) const;
  // Objects if the name of a column looks like a slip for an action, other than those present.
  void check_column(const LogLine& line, const std::string& name, const Step& present);
  // As `mark_in`. Throws InputError if the log has both ticks and crosses.
  std::optional<bool> read_mark(const LogLine& line, const std::string& cell);
  [[nodiscard]] bool met_foreign() const { return !foreign_.empty(); }

 private:
  [[nodiscard]] std::vector<std::string> names_in(std::string_view text) const;
  [[nodiscard]] const std::string* meant_by(const std::string& name) const;
  void note_foreign(const LogLine& line, const std::string& name);

  const Contract& contract_;
  LogFile& file_;
  std::unordered_map<std::string, std::optional<ActionId>> in_lower_case_;  // nothing where two actions share it
  std::unordered_map<std::string, Step> spellings_;
  std::set<std::string> foreign_;
  bool crosses_ = false;
  bool ticks_ = false;
};

// Keeps the step ascending.
void add_action(Step& step, ActionId action);

}  // namespace warrant::contracts
