#include "report/bundle/section_view.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/bundle/blocks.hpp"
#include "report/bundle/escape.hpp"
#include "report/bundle/goal_view.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

// A cell leads to its goal if that is told, and else to the certificate.
Json cell_view(const Section::Cell& cell, const SectionEntry& entry, Markup markup) {
  const GoalEntry* goal = cell.evidence ? &entry.goals[*cell.evidence] : nullptr;
  const bool told = goal != nullptr && entry.section->told.contains(*cell.evidence);
  return {{"prose", markup.prose(abridged(cell.text, markup.limit(3000, 800)))},
          {"math", typeset_text(abridged(cell.formula, markup.limit(3000, 800)), Idiom::logic, markup.medium)},
          {"anchor", told ? goal->id : ""},
          {"certificate", goal == nullptr || told ? "" : goal->certificate}};
}

}  // namespace

Json section_view(const SectionEntry& entry, const FileEntry& file, Markup markup) {
  const Section& section = *entry.section;
  const std::size_t shown = std::min(section.rows.size(), markup.limit(2000, 200));
  Json rows = Json::array();
  for (const std::vector<Section::Cell>& row : std::span(section.rows).first(shown)) {
    rows.push_back({{"cells", mapped(row, [&](const Section::Cell& cell) { return cell_view(cell, entry, markup); })}});
  }
  const Json columns = mapped(section.columns, [&](const std::string& name) -> Json {
    return {{"prose", markup.prose(name)}};
  });
  const Json blocks = markup.medium == Medium::latex ? blocks_view(section, columns, rows) : Json();
  Json told = Json::array();
  Json listed = Json::array();
  for (std::size_t index = 0; index < entry.goals.size(); ++index) {
    const GoalEntry& goal = entry.goals[index];
    if (section.told.contains(index)) told.push_back(goal_view(goal, file, markup));
    listed.push_back({{"id", goal.id},
                      {"name", goal.name},
                      {"bookmark", latex_bookmark(goal.name)},
                      {"vacuous", goal.result->vacuity == Vacuity::vacuous},
                      {"verdict", to_string(goal.result->verdict)},
                      {"qualification", qualification(*goal.result)},
                      {"certificate", goal.certificate}});
  }
  return {{"id", entry.id},
          {"heading_prose", markup.prose(section.title)},
          {"summary_prose", markup.prose(section.summary)},
          {"standing", section.fault       ? "fault found"
                       : section.undecided ? "not all decided"
                                           : ""},
          {"columns", columns},
          {"blocks", blocks},
          {"rows", std::move(rows)},
          {"more_rows", section.rows.size() > shown ? counted(section.rows.size() - shown, "more row") : ""},
          {"pictures", pictures_view(entry.pictures)},
          {"goals", std::move(told)},
          {"listed_count", counted(listed.size(), "goal")},
          {"listed", std::move(listed)}};
}

Json section_json(const SectionEntry& entry) {
  const Section& section = *entry.section;
  const auto cell_json = [&](const Section::Cell& cell) -> Json {
    return {{"formula", cell.formula},
            {"text", cell.text},
            {"goal", cell.evidence ? Json(entry.goals[*cell.evidence].id) : Json()}};
  };
  return {{"id", entry.id},
          {"kind", section.kind},
          {"title", section.title},
          {"summary", section.summary},
          {"fault", section.fault},
          {"undecided", section.undecided},
          {"columns", section.columns},
          {"rows", mapped(section.rows, [&](const auto& row) { return mapped(row, cell_json); })},
          {"told", mapped(section.told, [&](std::size_t index) { return entry.goals[index].id; })}};
}

}  // namespace warrant::report
