#include "report/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace warrant::report {
namespace {

constexpr std::size_t column_width = 52;

// A word that is wider than the column stays whole.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t margin) {
  std::vector<std::string> lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    std::string line(text.substr(0, end));
    const std::size_t hang = std::min(line.find_first_not_of(' ', margin), column_width / 2) + 2;
    while (line.size() > column_width) {
      std::size_t space = line.rfind(' ', column_width);
      if (space == std::string::npos || space <= hang) space = line.find(' ', column_width);
      const std::size_t word = line.find_first_not_of(' ', space);
      if (word == std::string::npos) break;
      lines.push_back(line.substr(0, line.find_last_not_of(' ', space) + 1));
      line.replace(0, word, hang, ' ');
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace

std::string in_columns(std::string_view indent, std::string_view left, std::string_view right, std::size_t margin) {
  std::vector<std::string> first = wrapped_lines(left, margin);
  std::vector<std::string> second = wrapped_lines(right, margin);
  first.resize(std::max(first.size(), second.size()));
  second.resize(first.size());
  std::string text;
  for (std::size_t row = 0; row < first.size(); ++row)
    text +=
        fmt::format("{}{:{}} |{}{}\n", indent, first[row], column_width, second[row].empty() ? "" : " ", second[row]);
  return text;
}

}  // namespace warrant::report
