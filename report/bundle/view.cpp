#include "report/bundle/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "interpreters/language.hpp"
#include "report/bundle/escape.hpp"
#include "report/bundle/goal_view.hpp"
#include "report/bundle/manifest.hpp"
#include "report/bundle/section_view.hpp"
#include "report/bundle/source_view.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

// How to read the model's pictures.
std::string legend_of(const Model& model) {
  if (is_contract(model)) {
    return "A box has the norms in force, and at a ringed dot nothing is left to do. On an arrow, ! is not, & is and, "
           "+ is or, and 1 is any step. A dashed arrow "
           "breaks a norm that has a reparation.";
  }
  static const std::map<std::string, std::string> legends{
      {".3apl",
       "A box is a step, named by its rule and its place there. A dot ends a plan, and a dashed arrow is a revision."},
      {".pl", "A thick border marks where a run starts, and a double one where it may end."},
      {".fievel", "A box is an event, rounded if it is institutional. A shaded one is a status function."}};
  const auto legend = legends.find(language_of(*model.sources.front()).extension);
  return legend == legends.end() ? "" : legend->second;
}

Json file_view(const FileEntry& entry, Markup markup) {
  const Model& model = *entry.file->model;
  std::vector<std::string> parameters;
  parameters.reserve(model.settings.parameters.size());
  for (const auto& [name, value] : model.settings.parameters) parameters.push_back(fmt::format("{} = {}", name, value));
  std::vector<std::string> notes = entry.file->notes;
  if (entry.file->undecided > 0) {
    notes.push_back(counted(entry.file->undecided, "side check") + " for vacuity and unused parts did not finish");
  }
  const auto unasked = [](const GoalEntry& goal) {
    return goal.result->verdict == Verdict::proved && goal.result->vacuity == Vacuity::unasked;
  };
  if (std::ranges::any_of(entry.goals, unasked)) notes.emplace_back("the checks for vacuity were turned off");
  notes.insert(notes.end(), entry.omissions.begin(), entry.omissions.end());
  return {
      {"id", entry.id},
      {"name", entry.name},
      {"source", entry.sources.front()},
      {"language", language_of(*model.sources.front()).title},
      {"parameters", fmt::format("{}", fmt::join(parameters, ", "))},
      {"warnings", markup.texts(model.warning_lines(), markup.limit(200, 30))},
      {"warning_count", model.warnings.empty() ? "" : counted(model.warnings.size(), "warning")},
      {"notes", markup.texts(notes, markup.limit(200, 30))},
      {"pictures", pictures_view(entry.pictures)},
      {"model_id", entry.id + ".model"},
      {"legend", legend_of(model)},
      {"picture_count", counted(entry.pictures.size(), "picture")},
      {"left_out_count", entry.left_out.empty() ? "" : counted(entry.left_out.size(), "goal") + " left out"},
      {"left_out", abridged(fmt::to_string(fmt::join(entry.left_out, ", ")), 1000)},
      {"goals", mapped(entry.goals, [&](const GoalEntry& goal) { return goal_view(goal, entry, markup); })},
      {"sections", mapped(entry.sections, [&](const SectionEntry& one) { return section_view(one, entry, markup); })},
      {"sources", listings_view(entry, markup)}};
}

// What the tally alone would hide.
Json shortfalls_view(const Contents& contents) {
  Json lines = Json::array();
  const auto add = [&](std::size_t count, const char* of_one, const char* of_several) {
    if (count > 0) lines.push_back({{"text", fmt::format("{} {}.", count, count == 1 ? of_one : of_several)}});
  };
  add(std::ranges::count_if(contents.results, is_unexpected), "goal is proved that its source expects to be refuted",
      "goals are proved that their sources expect to be refuted");
  add(std::ranges::count_if(contents.results, is_uncertified), "verdict has no certificate",
      "verdicts have no certificate");
  add(std::ranges::count(contents.sections, true, &Section::fault), "table of findings shows a fault",
      "tables of findings show a fault");
  add(std::ranges::count(contents.sections, true, &Section::undecided),
      "table of findings has questions that were not decided",
      "tables of findings have questions that were not decided");
  add(contents.left_out(), "goal of the sources is left out of this report",
      "goals of the sources are left out of this report");
  return lines;
}

}  // namespace

std::string headline(std::span<const Result> results, std::span<const Section> sections) {
  return results.empty() && !sections.empty() ? counted(sections.size(), "table") + " of findings"
                                              : tally_text(results);
}

Json view_of(const Contents& contents, Medium medium) {
  Json view = {{"title", contents.title},
               {"tally", headline(contents.results, contents.sections)},
               {"goal_count", contents.results.size()},
               {"left_out_count", contents.left_out()},
               {"shortfalls", shortfalls_view(contents)},
               {"version", versions().front().second},
               {"totals", Json::array()},
               {"versions", Json::array()},
               {"files", Json::array()}};
  for (const Verdict verdict : {Verdict::proved, Verdict::refuted, Verdict::unknown}) {
    view["totals"].push_back(
        {{"verdict", to_string(verdict)}, {"count", std::ranges::count(contents.results, verdict, &Result::verdict)}});
  }
  for (const auto& [name, version] : versions()) view["versions"].push_back({{"name", name}, {"version", version}});
  for (const FileEntry& file : contents.files) view["files"].push_back(file_view(file, {medium}));
  return view;
}

}  // namespace warrant::report
