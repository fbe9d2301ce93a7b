#include "analysis/contracts/logs/log_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace warrant::contracts {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{4} << 20U;

InputError unreadable(const std::string& name) {
  return {{}, fmt::format("cannot read {}: {}", name, std::generic_category().message(errno))};
}

// A quote opens a quotation only at the start of a field.
bool ends_in_quotation(std::string_view text, bool open) {
  bool may_open = !open;
  for (const char letter : text) {
    if (letter == '"' && (open || may_open)) {
      open = !open;
      may_open = true;
    } else if (letter != ' ') {
      may_open = letter == ',' || letter == ';' || letter == '\t' || letter == '|';
    }
  }
  return open;
}

}  // namespace

LogFile::LogFile(const std::string& path, std::function<void()> idle)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      idle_(std::move(idle)),
      buffer_(std::size_t{1} << 16U) {
  if (descriptor_ < 0) throw unreadable(name_);
}

LogFile::~LogFile() {
  if (descriptor_ != STDIN_FILENO) ::close(descriptor_);
}

bool LogFile::refill() {
  idle_();
  ssize_t count = 0;
  do count = ::read(descriptor_, buffer_.data(), buffer_.size());
  while (count < 0 && errno == EINTR);
  if (count < 0) throw unreadable(name_);
  unread_ = {buffer_.data(), static_cast<std::size_t>(count)};
  return count > 0;
}

bool LogFile::next(LogLine& line) {
  line.number = lines_ + 1;
  line.text.clear();
  bool ended = false;
  while (!ended && (!unread_.empty() || refill())) {
    if (std::exchange(after_return_, false) && unread_.front() == '\n') unread_.remove_prefix(1);
    const auto stop = std::ranges::find_if(unread_, [](char byte) { return byte == '\n' || byte == '\r'; });
    line.text.append(unread_.begin(), stop);
    ended = stop != unread_.end();
    after_return_ = ended && *stop == '\r';
    unread_ = {ended ? stop + 1 : stop, unread_.end()};
    if (line.text.size() > max_line_bytes) fail({line.number, {}}, {}, "this line is longer than the limit of 4 MB");
  }
  if (!ended && line.text.empty()) return false;
  ++lines_;
  normalise(line);
  return true;
}

void LogFile::normalise(LogLine& line) const {
  if (std::ranges::all_of(line.text, [](unsigned char byte) { return byte > 0 && byte < 0x80; })) return;
  try {
    line.text = Source::from_text(name_, line.text)->text();
  } catch (const InputError& error) {
    const Diagnostic& found = error.diagnostics().front();
    fail({line.number, found.span.source->text()}, {}, found.message, found.hint);
  }
}

bool LogFile::next_record(LogLine& line) {
  if (!next(line)) return false;
  complete_record(line);
  return true;
}

void LogFile::complete_record(LogLine& line) {
  LogLine more;
  for (bool open = ends_in_quotation(line.text, false); open; open = ends_in_quotation(more.text, true)) {
    if (line.text.size() > max_line_bytes || !next(more)) fail(line, "\"", "this quotation is never closed");
    line.text += '\n' + more.text;
  }
}

Diagnostic LogFile::diagnostic(const LogLine& line, std::string_view part, std::string message,
                               std::string hint) const {
  // A span needs the lines before it, which stand in as empty ones.
  constexpr std::size_t max_padding = 2'000'000;
  if (line.number > max_padding) return {{}, fmt::format("{}:{}: {}", name_, line.number, message), std::move(hint)};
  const std::size_t found = line.text.find(part);
  const std::size_t begin = line.number - 1 + (found == std::string::npos ? 0 : found);
  const auto source = std::make_shared<const Source>(name_, std::string(line.number - 1, '\n') + line.text);
  return {{source, begin, begin + (found == std::string::npos ? 0 : part.size())}, std::move(message), std::move(hint)};
}

void LogFile::fail(const LogLine& line, std::string_view part, std::string message, std::string hint) const {
  throw InputError({diagnostic(line, part, std::move(message), std::move(hint))});
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

void split_record(std::string_view record, char delimiter, std::vector<std::string>& cells) {
  std::size_t count = 0;
  for (std::size_t at = 0; at <= record.size(); ++at) {
    if (count == cells.size()) cells.emplace_back();
    std::string& cell = cells[count++];
    cell.clear();
    while (at < record.size() && record[at] == ' ') ++at;
    if (at < record.size() && record[at] == '"') {
      for (++at; at < record.size(); ++at) {
        if (record[at] == '"' && !record.substr(++at).starts_with('"')) break;
        cell += record[at];
      }
    }
    const std::size_t end = std::min(record.size(), record.find(delimiter, at));
    cell += record.substr(at, end - at);
    if (const std::string_view text = trimmed(cell); text.size() < cell.size()) cell = std::string(text);
    at = end;
  }
  cells.resize(count);
}

}  // namespace warrant::contracts
