#include "interpreters/chronicle.hpp"

#include <algorithm>

namespace warrant {
namespace {

constexpr std::size_t prominent_steps = 100;
// How many facts the states of a story may hold, before only prominent steps get one, and before none does.
constexpr std::size_t most_facts = 100'000;
constexpr std::size_t most_prominent_facts = 2'000'000;
constexpr std::size_t facts_worth_a_part = 3;

}  // namespace

Chronicle::Chronicle(const Trace& trace, Story& story) : story_(&story), loop_start_(trace.loop_start) {
  story.length = trace.moves.size();
  prominent_.emplace_back(story.length - std::min(story.length, prominent_steps), story.length);
  if (loop_start_) prominent_.emplace_back(std::max<std::size_t>(*loop_start_, 1) - 1, *loop_start_ + prominent_steps);
  for (const Stage& stage : trace.stages) {
    if (stage.after > 0) prominent_.emplace_back(stage.after - 1, stage.after);
  }
}

bool Chronicle::is_prominent(std::size_t move) const {
  return std::ranges::any_of(prominent_, [&](const auto& range) { return range.first <= move && move < range.second; });
}

bool Chronicle::reach(std::size_t move) {
  if (is_prominent(move)) return true;
  next_ = SIZE_MAX;
  for (const auto& [begin, end] : prominent_) next_ = begin > move ? std::min(next_, begin) : next_;
  return false;
}

void Chronicle::add(std::size_t move, Story::Step step, const std::function<std::vector<Story::Part>()>& state) {
  step.number = move + 1;
  const bool early = move < prominent_steps || story_->length <= max_story_steps;
  if (facts_ < (is_prominent(move) ? most_prominent_facts : early ? most_facts : 0)) step.state = state();
  for (const Story::Part& part : step.state) facts_ += facts_worth_a_part + part.facts.size();
  if (loop_start_ == move) story_->loop = story_->steps.size();
  story_->steps.push_back(std::move(step));
}

void add_place(std::vector<Span>& places, const Span& place) {
  const auto is_same = [&](const Span& other) {
    return other.source == place.source && other.begin == place.begin && other.end == place.end;
  };
  if (place.source && std::ranges::none_of(places, is_same)) places.push_back(place);
}

}  // namespace warrant
