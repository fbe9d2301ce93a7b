#include "report/bundle/blocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "logic/mapped.hpp"
#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

// In ems.
constexpr double narrowest_line = 28;  // see \warrantfont in macros.tex
constexpr double column_gap = 0.7;     // as in findings.tex
constexpr double short_cell = 7;       // is kept on one line
constexpr double least_paragraph = 7;
constexpr double least_formula = 12;
constexpr double ample_column = 40;

constexpr std::size_t few_rows = 5;
constexpr double short_table = 20;  // lines

struct TableColumn {
  std::size_t index;
  double least;
  double wanted;  // beyond that
  bool numeric;
  double lines;  // that it takes at its least width
};

// A formula is about as wide as its source, but breaks at fewer places.
Widths widths_of(const Section::Cell& cell) {
  if (cell.formula.empty()) return latex_widths(cell.text);
  const double line = latex_widths(cell.formula + cell.text).line;
  return {std::min(line, least_formula), line};
}

TableColumn measured_column(const Section& section, std::size_t index, std::size_t row_count) {
  const Widths head = latex_widths(section.columns[index]);
  double least = head.word;
  double most = head.line;
  double total = 0;
  bool numeric = true;
  for (const std::vector<Section::Cell>& row : std::span(section.rows).first(row_count)) {
    const Section::Cell& cell = row[index];
    const Widths widths = widths_of(cell);
    least = std::max(least, widths.line <= short_cell ? widths.line : std::max(widths.word, least_paragraph));
    most = std::max(most, widths.line);
    total += widths.line;
    numeric = numeric && cell.formula.empty() && cell.text.find_first_not_of("0123456789.%") == std::string::npos;
  }
  return {index, least, std::max(std::min(most, ample_column) - least, 0.0), numeric, total / std::max(least, 1.0)};
}

double least_width(const std::vector<TableColumn>& block) {
  double width = -column_gap;
  for (const TableColumn& column : block) width += column_gap + column.least;
  return width;
}

Json block_view(const std::vector<TableColumn>& block, const Json& columns, const Json& rows) {
  const auto chosen = [&](const Json& cells) -> Json {
    return mapped(block, [&](const TableColumn& column) { return cells[column.index]; });
  };
  double wanted = 0;
  for (const TableColumn& column : block) wanted += column.wanted;
  Json heads = chosen(columns);
  for (std::size_t place = 0; place < block.size(); ++place) {
    // Both are rounded down, so that the sum is never too wide.
    const auto decimal = [](double number) { return fmt::format("{:.3f}", std::max(number - 0.0005, 0.0)); };
    heads[place]["least"] = decimal(block[place].least);
    heads[place]["share"] = decimal(wanted > 0 ? block[place].wanted / wanted : 0);
    heads[place]["numeric"] = block[place].numeric;
  }
  // A short table is kept together, since its head is not repeated.
  double height = 0;
  for (const TableColumn& column : block) height = std::max(height, column.lines);
  Json lines = Json::array();
  for (const Json& row : rows) {
    const bool splits = !lines.empty() && (height > short_table || rows.size() > few_rows);
    lines.push_back({{"cells", chosen(row["cells"])}, {"splits", splits}});
  }
  return {{"least", fmt::format("{:.3f}", least_width(block) + 0.001)},
          {"wanted", fmt::format("{:.3f}", wanted)},
          {"columns", std::move(heads)},
          {"rows", std::move(lines)}};
}

}  // namespace

Json blocks_view(const Section& section, const Json& columns, const Json& rows) {
  if (section.columns.empty()) return Json::array();
  const TableColumn first = measured_column(section, 0, rows.size());
  std::vector<std::vector<TableColumn>> blocks{{first}};
  for (std::size_t index = 1; index < section.columns.size(); ++index) {
    const TableColumn column = measured_column(section, index, rows.size());
    if (blocks.back().size() > 1 && least_width(blocks.back()) + column_gap + column.least > narrowest_line)
      blocks.push_back({first});
    blocks.back().push_back(column);
  }
  return mapped(blocks, [&](const std::vector<TableColumn>& block) { return block_view(block, columns, rows); });
}

}  // namespace warrant::report
