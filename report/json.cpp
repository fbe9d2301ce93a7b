#include "report/json.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace warrant::report {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json line_or_null(const Span& span) {
  return span.source ? Json(span.line()) : Json();
}

Json vacuity_json(const Result& result) {
  if (result.verdict != Verdict::proved) return {};
  return std::array{"not checked", "none", "vacuous", "unfinished"}.at(static_cast<std::size_t>(result.vacuity));
}

Json countermodel_json(const Kripke& model) {
  Json worlds = Json::array();
  for (const Kripke::World& world : model.worlds) {
    Json successors = Json::array();
    for (const auto& [action, target] : world.successors) successors.push_back({{"action", action}, {"world", target}});
    worlds.push_back({{"atoms", world.atoms}, {"successors", std::move(successors)}});
  }
  return worlds;
}

Json path_json(const Result& result) {
  Json path = {
      {"length", result.trace ? result.trace->moves.size() : 0}, {"steps", Json::array()}, {"loop_start", nullptr}};
  if (result.trace && result.trace->loop_start) path["loop_start"] = *result.trace->loop_start;
  if (!result.stories.empty()) {
    for (const Story::Step& step : result.stories.front().steps) path["steps"].push_back(step_json(step));
    path["start"] = result.stories.front().start;
    path["ending"] = result.stories.front().ending;
  }
  if (result.countermodel) path["worlds"] = countermodel_json(*result.countermodel);
  return path;
}

}  // namespace

Json step_json(const Story::Step& step) {
  return {{"title", step.title},
          {"line", step.spans.empty() ? Json() : line_or_null(step.spans.front())},
          {"changes", step.changes},
          {"rest", step.rest}};
}

Json result_json(const Result& result) {
  const Goal& goal = result.goal;
  Json assumptions = Json::array();
  for (const Formula assumption : goal.assumptions) assumptions.push_back(to_string(assumption));
  Json fairness = Json::array();
  if (goal.system) {
    for (const Fairness& pair : goal.system->fairness) {
      if (!pair.text.empty()) fairness.push_back(pair.text);
    }
  }
  return {{"file", result.model->sources.front()->path()},
          {"name", goal.ref.name},
          {"verdict", to_string(result.verdict)},
          {"reason", text_or_null(result.reason)},
          {"seconds", std::round(result.seconds * 1e6) / 1e6},
          {"certified", result.certified.has_value()},
          {"certificate", text_or_null(result.certificate_path.string())},
          {"counterexample", result.verdict == Verdict::refuted ? path_json(result) : Json()},
          {"witness", result.verdict == Verdict::proved && result.trace ? path_json(result) : Json()},
          {"line", line_or_null(goal.span)},
          {"description", text_or_null(goal.description)},
          {"expected", to_string(goal.expected)},
          {"parameters", result.model->settings.parameters},
          {"assumptions", std::move(assumptions)},
          {"fairness", std::move(fairness)},
          {"checked_by", result.checked_by},
          {"reused", result.reused},
          {"explanation", result.explanation},
          {"vacuity", vacuity_json(result)},
          {"caveats", goal.caveats},
          {"warnings", result.model->warning_lines()},
          {"notes", result.notes},
          {"statistics", result.statistics}};
}

Json file_json(const FileNotes& file) {
  return {{"file", file.model->sources.front()->path()},
          {"parameters", file.model->settings.parameters},
          {"goals_file", text_or_null(file.model->settings.goals_file)},
          {"warnings", file.model->warning_lines()},
          {"notes", file.notes},
          {"undecided_checks", file.undecided}};
}

Json results_json(std::span<const Result> results, std::span<const FileNotes> files) {
  Json all = {{"goals", Json::array()}, {"files", Json::array()}};
  for (const Result& result : results) all["goals"].push_back(result_json(result));
  for (const FileNotes& file : files) all["files"].push_back(file_json(file));
  return all;
}

std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace warrant::report
