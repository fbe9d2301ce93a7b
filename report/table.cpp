#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warrant::report {

std::string table_text(const Section& section) {
  std::vector<std::vector<std::string>> lines{section.columns};
  for (const std::vector<Section::Cell>& row : section.rows) lines.push_back(mapped(row, &Section::Cell::text));
  std::vector<std::ptrdiff_t> widths(section.columns.size());
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], std::ranges::count_if(line[column], starts_character));
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column)
      text += fmt::format("{:{}}", line[column], widths[column] + 2);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return printable(text);
}

}  // namespace warrant::report
