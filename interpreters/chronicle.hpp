// Chooses what a story keeps of its run, which may have millions of steps.
#pragma once

#include <functional>

#include "interpreters/interpreted_model.hpp"

namespace warrant {

class Chronicle {
 public:
  // Sets the story's length, and later its steps and its loop. The story must outlive it.
  Chronicle(const Trace& trace, Story& story);

  // Whether the story has the move with this index, from 0: one of the first `max_story_steps`, of the loop's first or
  // the last, or one that leads to a stage.
  // Moves are asked about in their order.
  [[nodiscard]] bool keeps(std::size_t move) { return move < max_story_steps || (move >= next_ && reach(move)); }
  // For a move that it keeps. `state` is called if there is room for the state after it.
  void add(std::size_t move, Story::Step step, const std::function<std::vector<Story::Part>()>& state);

 private:
  [[nodiscard]] bool is_prominent(std::size_t move) const;
  // Whether the move is prominent. If not, it finds the next one that is.
  bool reach(std::size_t move);

  Story* story_;
  std::optional<std::size_t> loop_start_;
  std::vector<std::pair<std::size_t, std::size_t>> prominent_;  // ranges of moves
  std::size_t next_ = 0;  // no move between the last that was asked about and this one is prominent
  std::size_t facts_ = 0;
};

// Adds the place, unless it is none or is there already.
void add_place(std::vector<Span>& places, const Span& place);

}  // namespace warrant
