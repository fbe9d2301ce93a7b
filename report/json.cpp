#include "report/json.hpp"

#include <algorithm>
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

Json places_json(const std::vector<Span>& spans) {
  Json places = Json::array();
  for (const Span& span : spans) {
    if (!span.source) continue;
    places.push_back({{"file", span.source->path()},
                      {"line", span.line()},
                      {"last_line", span.source->line(std::max(span.end, span.begin + 1) - 1)}});
  }
  return places;
}

Json state_json(const std::vector<Story::Part>& state) {
  Json parts;
  for (const Story::Part& part : state)
    parts.push_back({{"owner", text_or_null(part.owner)}, {"name", part.name}, {"facts", part.facts}});
  return parts;
}

Json story_json(const Story& story) {
  Json steps = Json::array();
  for (const Story::Step& step : story.steps) {
    Json told = step_json(step);
    told["number"] = step.number;
    told["remark"] = text_or_null(step.remark);
    told["state"] = state_json(step.state);
    steps.push_back(std::move(told));
  }
  Json path = {{"length", story.length}};
  path["steps"] = std::move(steps);
  path["loop_start"] = story.loop ? Json(*story.loop) : Json();
  path["start"] = story.start;
  path["ending"] = story.ending;
  path["first_state"] = state_json(story.first);
  path["blamed"] = places_json(story.blamed);
  path["title"] = text_or_null(story.title);
  return path;
}

Json path_json(const Result& result) {
  Json path = {{"length", 0}, {"steps", Json::array()}, {"loop_start", nullptr}};
  if (!result.stories.empty()) {
    path = story_json(result.stories.front());
    path["other_paths"] = Json::array();
    for (const Story& story : std::span(result.stories).subspan(1)) path["other_paths"].push_back(story_json(story));
  }
  if (result.countermodel) path["worlds"] = countermodel_json(*result.countermodel);
  return path;
}

}  // namespace

Json step_json(const Story::Step& step) {
  Json messages = Json::array();
  for (const Story::Message& message : step.messages)
    messages.push_back({{"from", text_or_null(message.from)}, {"to", message.to}, {"text", message.text}});
  return {{"title", step.title},
          {"line", step.line > 0 ? Json(step.line) : Json()},
          {"changes", step.changes},
          {"rest", step.rest},
          {"actor", text_or_null(step.actor)},
          {"messages", std::move(messages)},
          {"places", places_json(step.spans)}};
}

Json result_json(const Result& result) {
  const Goal& goal = result.goal;
  Json assumptions = Json::array();
  for (const Formula assumption : goal.assumptions) assumptions.push_back(to_string(assumption));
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
          {"fairness", goal.fairness()},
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
