// Which rows belong together: the value of a column under `key`, `for` or `together`.
#pragma once

#include "analysis/monitor/log_file.hpp"
#include "analysis/monitor/mapping.hpp"
#include "analysis/monitor/recent.hpp"
#include "analysis/monitor/row.hpp"

namespace warrant::contracts {

using Key = std::vector<std::string>;

class Keys {
 public:
  Keys(const Mapping& mapping, LogFile& file) : mapping_(mapping), file_(file) {}

  // Throws InputError if the cell cannot tell rows apart.
  void check_filled(const LogLine& line, const Row& row, Slot slot);
  // Whether the row's cell under `together` has the value of an earlier one. Throws InputError if that is in doubt.
  bool same_moment(const LogLine& line, const Row& row, std::string_view earlier);
  // One spelling for each key. It objects to keys that may or may not be one, such as `007` and `7`.
  Key key(const LogLine& line, const Row& row, const std::vector<Slot>& slots);

 private:
  [[nodiscard]] std::string value(const LogLine& line, const Row& row, Slot slot) const;

  const Mapping& mapping_;
  LogFile& file_;
  Recent<Key> spellings_{4096};
  bool warned_of_case_ = false;
};

// A text that no other key has.
std::string identity(const Key& key);

}  // namespace warrant::contracts
