#include "report/bundle/goal_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/bundle/escape.hpp"
#include "report/bundle/source_view.hpp"
#include "report/bundle/story_view.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

std::string size_text(std::size_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (bytes < 1000) return fmt::format("{} B", bytes);
  return bytes < 1'000'000 ? fmt::format("{:.1f} kB", amount / 1e3) : fmt::format("{:.1f} MB", amount / 1e6);
}

// Who confirmed a verdict, and what a reader must still take on trust.
Json assurance_view(const Result& result) {
  std::vector<std::string> solvers;
  for (const auto& [key, name] : {std::pair("z3", "Z3"), std::pair("cvc5", "cvc5")}) {
    if (std::ranges::count(result.checked_by, key) > 0) solvers.emplace_back(name);
  }
  const std::string both = fmt::format("{}", fmt::join(solvers, " and "));
  if (result.verdict == Verdict::unknown) return {{"brief", "nothing"}, {"checked", nullptr}, {"trusted", nullptr}};
  if (!result.certified) {
    return {{"brief", fmt::format("{} only", both)},
            {"checked", both + " agree. There is no certificate."},
            {"trusted", "the reader, the encoder, and that the two solvers are not both wrong"}};
  }
  std::string checked = "warrant-check accepted the certificate";
  if (result.by_evaluation) checked += " by evaluation";
  checked += solvers.empty() ? "." : fmt::format("; {} discharged its obligations again.", both);
  if (!result.stories.empty()) checked += " The language's interpreter replayed the trace.";
  solvers.insert(solvers.begin(), result.by_evaluation ? "checker, by evaluation" : "checker");
  return {{"brief", fmt::format("{}", fmt::join(solvers, ", "))},
          {"checked", checked},
          {"trusted", "the reader, the encoder and the checker"}};
}

// All that makes the verdict worth less than its word. It stands beside it everywhere.
std::string reservations(const Result& result) {
  std::vector<std::string> parts;
  if (is_unexpected(result)) parts.emplace_back("expected to be refuted");
  if (is_uncertified(result)) parts.emplace_back("no certificate");
  if (std::string qualified = qualification(result); !qualified.empty()) parts.push_back(std::move(qualified));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string evidence_title(const Result& result) {
  if (result.stories.empty()) return "";
  const std::size_t paths = result.stories.size();
  return fmt::format("{} of {}", result.verdict == Verdict::refuted ? "Counterexample" : "Witness",
                     paths > 1 ? counted(paths, "path") : counted(result.stories.front().length, "step"));
}

Json countermodel_view(const Kripke& model, Markup markup) {
  const std::size_t shown = std::min(model.worlds.size(), markup.limit(500, 20));
  Json rows = Json::array();
  for (std::size_t index = 0; index < shown; ++index) {
    const Kripke::World& world = model.worlds[index];
    const auto arrows =
        mapped(world.successors, [](const auto& move) { return fmt::format("{} → w{}", move.first, move.second); });
    rows.push_back({{"world", fmt::format("w{}", index)},
                    {"atoms", fmt::to_string(fmt::join(world.atoms, ", "))},
                    {"successors", fmt::to_string(fmt::join(arrows, ", "))}});
  }
  return {{"rows", std::move(rows)},
          {"more", model.worlds.size() > shown ? counted(model.worlds.size() - shown, "more world") : ""}};
}

Json explanation_view(const Result& result, Markup markup) {
  const std::vector<std::string>& lines = result.explanation;
  const std::size_t shown = std::min(lines.size(), markup.limit(500, 40));
  Json view = markup.texts(mapped(lines, [&](const std::string& line) { return markup.signs(line, true); }), shown);
  // A lemma of plain PDL is "by RULE: FORMULA".
  for (std::size_t index = 0; index < shown && markup.medium == Medium::latex && !result.goal.system; ++index) {
    const std::size_t colon = lines[index].find(": ");
    if (!lines[index].starts_with("by ") || colon == std::string::npos) continue;
    view[index]["prose"] = fmt::format("{}: ${}$", markup.prose(lines[index].substr(0, colon)),
                                       typeset_text(lines[index].substr(colon + 2), Idiom::logic, markup.medium));
  }
  return view;
}

}  // namespace

bool is_unexpected(const Result& result) {
  return result.verdict == Verdict::proved && result.goal.expected == Verdict::refuted;
}

bool is_uncertified(const Result& result) {
  return result.verdict != Verdict::unknown && !result.certified;
}

Json pictures_view(const std::vector<Picture>& pictures) {
  const auto pixels = [](double points) { return std::lround(points * 96 / 72); };
  Json list = Json::array();
  for (const Picture& picture : pictures) {
    list.push_back({{"id", picture.id},
                    {"caption", picture.caption},
                    {"aside", picture.aside},
                    {"width", pixels(picture.width)},
                    {"height", pixels(picture.height)}});
  }
  return list;
}

Json goal_view(const GoalEntry& entry, const FileEntry& file, Markup markup) {
  const Result& result = *entry.result;
  const Goal& goal = result.goal;
  const std::size_t shown = std::min(goal.assumptions.size(), markup.limit(200, 20));
  Json assumptions = Json::array();
  for (std::size_t index = 0; index < shown; ++index)
    assumptions.push_back({{"math", typeset(goal.assumptions[index], markup.medium)}});
  std::string description = goal.description.substr(0, goal.description.find_last_not_of('.') + 1);
  boost::replace_all(description, "\n", "; ");
  const bool expected_refuted = goal.expected == Verdict::refuted;
  return {
      {"id", entry.id},
      {"name", entry.name},
      {"bookmark", latex_bookmark(entry.name)},
      {"verdict", to_string(result.verdict)},
      {"qualification", reservations(result)},
      {"unexpected", is_unexpected(result)},
      {"as_expected", expected_refuted && result.verdict == Verdict::refuted},
      {"places", places_view({goal.span}, file, markup)},
      {"excerpt", result.verdict == Verdict::refuted && result.stories.empty() ? excerpt_view(goal.span, file, markup)
                                                                               : Json::array()},
      {"vacuous", result.vacuity == Vacuity::vacuous},
      {"caveats", markup.texts(goal.caveats, markup.limit(200, 20))},
      {"formula_bookmark",
       markup.medium == Medium::html ? "" : latex_bookmark(goal.text == "" ? entry.name : goal.statement())},
      {"expectation", expected_refuted ? "The source expects this goal to be refuted." : ""},
      {"reason", result.reason},
      {"description", markup.signs(description, !is_contract(*result.model))},
      {"has_formula", !goal.about_numbers() && goal.text != ""},
      {"math", typeset(goal, is_contract(*result.model) ? Idiom::contract : Idiom::logic, markup.medium)},
      {"assumptions", std::move(assumptions)},
      {"more_assumptions", goal.assumptions.size() > shown ? Json(goal.assumptions.size() - shown) : Json()},
      {"fairness", markup.texts(goal.fairness(), markup.limit(200, 20))},
      {"notes", markup.texts(result.notes, markup.limit(200, 20))},
      {"explanation", explanation_view(result, markup)},
      {"seconds", fmt::format("{:.3f}", result.seconds)},
      {"steps", result.stories.empty() ? Json() : Json(result.stories.front().length)},
      {"worlds", result.countermodel ? counted(result.countermodel->worlds.size(), "world") : ""},
      {"assurance", assurance_view(result)},
      {"certificate", entry.certificate},
      {"size", result.certified ? size_text(result.certified->text().size()) : ""},
      {"countermodel", result.countermodel ? countermodel_view(*result.countermodel, markup) : Json()},
      {"evidence", evidence_title(result)},
      {"traces", mapped(result.stories, [&](const Story& story) { return story_view(story, result, file, markup); })},
      {"pictures", pictures_view(entry.pictures)}};
}

}  // namespace warrant::report
