#include "report/bundle/charts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

// Those who act or get a message, in the order in which the state lists them.
std::vector<std::string> lanes_of(const ShownSteps& steps) {
  std::vector<std::string> lanes;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(lanes, name) == 0) lanes.push_back(name);
  };
  for (const Story::Step* step : steps) {
    add(step->actor);
    for (const Story::Message& message : step->messages) {
      add(message.from);
      add(message.to);
    }
  }
  std::ranges::stable_sort(lanes, {}, [&](const std::string& name) {
    const std::vector<Story::Part>& state = steps.front()->state;
    return std::ranges::find(state, name, &Story::Part::owner) - state.begin();
  });
  return lanes;
}

// The lane already says who acts.
std::string deed_of(const Story::Step& step) {
  const std::string name = step.actor + ": ";
  return abridged(step.title.starts_with(name) ? step.title.substr(name.size()) : step.title, 48);
}

Json bars_of(const Story& story, const ShownSteps& steps, std::size_t part) {
  static const std::vector<std::string> not_kept{"…"};
  Json bars = Json::array();
  const std::vector<std::string>* held = nullptr;
  for (std::size_t column = 0; column <= steps.size(); ++column) {
    const std::vector<Story::Part>& state = column == 0 ? story.first : steps[column - 1]->state;
    const std::vector<std::string>& facts = part < state.size() ? state[part].facts : not_kept;
    if (held == nullptr || *held != facts) {
      Json& bar = bars.emplace_back(Json{{"columns", 0}, {"facts", Json::array()}});
      for (const std::string& fact : facts) bar["facts"].push_back({{"fact", abridged(fact, 200)}});
    }
    bars.back()["columns"] = bars.back()["columns"].get<std::size_t>() + 1;
    held = &facts;
  }
  return bars;
}

}  // namespace

Json sequence_chart(const ShownSteps& steps) {
  const std::vector<std::string> lanes = lanes_of(steps);
  if (lanes.size() < 2) return nullptr;
  const auto lane = [&](const std::string& name) { return std::ranges::find(lanes, name) - lanes.begin(); };
  Json chart = {{"lane_count", lanes.size()}, {"lanes", Json::array()}, {"rows", Json::array()}};
  for (const std::string& name : lanes) chart["lanes"].push_back({{"name", name}});
  std::size_t reached = 0;
  for (const Story::Step* step : steps) {
    Json arrows = Json::array();
    for (const auto& [from, to, text] : step->messages) {
      if (from.empty() || to.empty()) continue;
      const char* const across = lane(from) < lane(to) ? "right" : "left";
      arrows.push_back({{"from", from},
                        {"to", to},
                        {"text", abridged(text, 200)},
                        {"lane", std::min(lane(from), lane(to))},
                        {"reach", std::abs(lane(from) - lane(to))},
                        {"way", from == to ? "back" : across}});
    }
    chart["rows"].push_back({{"number", step->number},
                             {"after_gap", step->number > reached + 1},
                             {"lane", step->actor.empty() ? Json() : Json(lane(step->actor))},
                             {"deed", deed_of(*step)},
                             {"arrows", std::move(arrows)}});
    reached = step->number;
  }
  return chart;
}

Json timeline(const Story& story, const ShownSteps& steps) {
  Json chart = {{"columns", Json::array()}, {"rows", Json::array()}};
  std::size_t reached = 0;
  for (const Story::Step* step : steps) {
    chart["columns"].push_back(
        {{"number", step->number}, {"after_gap", step->number > reached + 1}, {"deed", abridged(step->title, 200)}});
    reached = step->number;
  }
  for (std::size_t index = 0; index < story.first.size(); ++index) {
    const Story::Part& part = story.first[index];
    Json bars = bars_of(story, steps, index);
    if (bars.size() == 1 && part.facts.empty()) continue;
    chart["rows"].push_back({{"owner", part.owner}, {"name", part.name}, {"bars", std::move(bars)}});
  }
  return chart["rows"].empty() ? Json() : chart;
}

}  // namespace warrant::report
