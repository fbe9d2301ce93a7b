// Reads a log a line at a time, in constant memory, and as soon as each line is there.
#pragma once

#include <functional>

#include "logic/diagnostic.hpp"

namespace warrant::contracts {

// The text is normalised like that of a `Source`.
struct LogLine {
  std::size_t number = 0;
  std::string text;
};

class LogFile {
 public:
  // `-` is standard input. `idle` is called before each wait for more bytes. Throws InputError.
  LogFile(const std::string& path, std::function<void()> idle);
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  // False at the end.
  bool next(LogLine& line);
  // The same, but goes on to further lines while a CSV field's quotation is open.
  bool next_record(LogLine& line);
  void complete_record(LogLine& line);
  // Points at `part` of the line, if it is there.
  [[nodiscard]] Diagnostic diagnostic(const LogLine& line, std::string_view part, std::string message,
                                      std::string hint = {}) const;
  [[noreturn]] void fail(const LogLine& line, std::string_view part, std::string message, std::string hint = {}) const;

 private:
  bool refill();
  void normalise(LogLine& line) const;

  std::string name_;
  int descriptor_;
  std::function<void()> idle_;
  std::vector<char> buffer_;
  std::string_view unread_;
  bool after_return_ = false;
  std::size_t lines_ = 0;
};

std::string_view trimmed(std::string_view text);
// The trimmed fields of a CSV record (RFC 4180).
void split_record(std::string_view record, char delimiter, std::vector<std::string>& cells);

}  // namespace warrant::contracts
