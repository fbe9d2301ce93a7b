#include "report/bundle/story_view.hpp"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>

#include "report/bundle/charts.hpp"
#include "report/bundle/escape.hpp"
#include "report/bundle/source_view.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

using State = std::vector<Story::Part>;

ShownSteps steps_to_show(const Story& story, std::size_t most) {
  const std::size_t count = story.steps.size();
  const std::size_t third = most / 3;
  ShownSteps shown;
  for (std::size_t index = 0; index < count; ++index) {
    const bool opens_loop = story.loop && index >= *story.loop && index < *story.loop + third;
    if (count <= most || index < third || index + third >= count || opens_loop) shown.push_back(&story.steps[index]);
  }
  return shown;
}

// The facts of `after`, in order. Each item is a new fact, or a run `[from, count]` of the facts of `before`.
Json facts_edit(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  std::map<std::string_view, std::deque<std::size_t>> unused;
  // What is left of a plan is its end, so a fact that stands twice is matched from there.
  for (std::size_t index = 0; index < before.size(); ++index) unused[before[index]].push_back(index);
  std::map<std::string_view, std::size_t> wanted;
  for (const std::string& fact : after) ++wanted[fact];
  Json edit = Json::array();
  std::size_t run_end = SIZE_MAX;
  for (const std::string& fact : after) {
    std::deque<std::size_t>& places = unused[fact];
    while (places.size() > wanted[fact]) places.pop_front();
    if (places.empty()) {
      edit.push_back(printable(fact));
      run_end = SIZE_MAX;
      continue;
    }
    if (places.front() != run_end) edit.push_back(Json::array({places.front(), 0}));
    edit.back()[1] = edit.back()[1].get<std::size_t>() + 1;
    run_end = places.front() + 1;
    places.pop_front();
  }
  return edit;
}

// The page's script works out each state from these, so a step costs only what it changes.
std::string state_edit(const State& before, const State& after) {
  const std::vector<std::string> nothing;
  Json edits = Json::object();
  for (std::size_t index = 0; index < after.size(); ++index) {
    const std::vector<std::string>& old = index < before.size() ? before[index].facts : nothing;
    if (old != after[index].facts) edits[std::to_string(index)] = facts_edit(old, after[index].facts);
  }
  return edits.empty() ? "" : edits.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json owners_view(const State& state) {
  Json owners = Json::array();
  for (const Story::Part& part : state) {
    if (owners.empty() || owners.back()["owner"] != part.owner)
      owners.push_back({{"owner", part.owner}, {"parts", Json::array()}});
    Json facts = Json::array();
    for (const std::string& fact : part.facts) facts.push_back({{"fact", fact}});
    owners.back()["parts"].push_back({{"name", part.name}, {"facts", std::move(facts)}});
  }
  return owners;
}

Json steps_view(const Story& story, const ShownSteps& shown, const FileEntry& file, Markup markup) {
  const std::size_t loop = story.loop ? story.steps[*story.loop].number : SIZE_MAX;
  Json steps = Json::array();
  const State* before = &story.first;
  std::size_t reached = 0;
  for (const Story::Step* step : shown) {
    const auto changes =
        mapped(change_lines(*step, 40), [&](const std::string& line) { return markup.signs(line, false); });
    steps.push_back({{"number", step->number},
                     {"skipped", step->number > reached + 1 ? counted(step->number - reached - 1, "step") : ""},
                     {"title_prose", markup.prose(markup.signs(step->title, false))},
                     {"places", places_view(step->spans, file, markup)},
                     {"line", step->line == 0 ? Json() : Json(step->line)},
                     {"changes", markup.texts(changes, markup.limit(200, 12))},
                     {"rest", abridged(step->pending(), markup.limit(SIZE_MAX, 400))},
                     {"remark", markup.prose(step->remark)},
                     {"edit", markup.medium == Medium::html ? state_edit(*before, step->state) : ""},
                     {"stateless", step->state.empty() && !story.first.empty()},
                     {"in_loop", step->number >= loop},
                     {"starts_loop", step->number == loop}});
    if (!step->state.empty()) before = &step->state;
    reached = step->number;
  }
  return steps;
}

}  // namespace

Json story_view(const Story& story, const Result& result, const FileEntry& file, Markup markup) {
  const ShownSteps shown = steps_to_show(story, markup.limit(300, 30));
  const std::size_t reached = shown.empty() ? 0 : shown.back()->number;
  const bool contract = is_contract(*result.model);
  const auto index = static_cast<std::size_t>(&story - result.stories.data());
  // Twins cite each other by number.
  std::string heading = story.title;
  if (std::ranges::any_of(result.stories, [](const Story& other) { return other.twin.has_value(); }))
    heading = fmt::format("path {}{}{}", index + 1, heading.empty() ? "" : ", where ", heading);
  return {{"kind", result.verdict == Verdict::refuted ? "Counterexample" : "Witness"},
          {"heading", markup.prose(heading)},
          {"twin", stands_beside_next(result, index) || (index > 0 && stands_beside_next(result, index - 1))},
          {"length", counted(story.length, "step")},
          {"last_number", reached},
          {"numbered_lines", std::ranges::any_of(shown, [](const Story::Step* step) { return step->line > 0; })},
          {"start", markup.texts(story.start, markup.limit(200, 12))},
          {"first_edit", markup.medium == Medium::html ? state_edit({}, story.first) : ""},
          {"steps", steps_view(story, shown, file, markup)},
          {"more", story.length > reached ? counted(story.length - reached, "more step") : ""},
          {"loop", story.loop ? Json(story.steps[*story.loop].number) : Json()},
          {"ending", markup.texts(story.ending, markup.limit(200, 12))},
          {"places", places_view(story.blamed.empty() ? std::vector{result.goal.span} : story.blamed, file, markup)},
          {"owners", owners_view(shown.empty() ? story.first : shown.back()->state)},
          {"sequence", contract ? Json() : sequence_chart(shown)},
          {"timeline", contract ? timeline(story, shown) : Json()}};
}

}  // namespace warrant::report
