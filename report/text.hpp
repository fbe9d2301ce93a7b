// Results as a person reads them on a terminal. Users' control characters never reach it.
#pragma once

#include "api/result.hpp"

namespace warrant::report {

struct TextStyle {
  bool explain = false;    // formulas, invariants, witnesses, and every step of a long trace
  bool witnesses = false;  // the path of a proved goal, even without `explain`
  bool statistics = false;
  bool colour = false;
};

// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

// What a step changed, with as many changes on a line as fit.
std::vector<std::string> change_lines(const Story::Step& step, std::size_t width);
// One numbered step, each line after `indent`.
std::string step_text(std::size_t number, const Story::Step& step, std::string_view indent);
// "counterexample of 3 steps:", which also names the story with this index if there are several.
std::string path_heading(const Result& result, std::size_t index);
// Whether this story and the next are twins, and this one is not shown beside the one before.
bool stands_beside_next(const Result& result, std::size_t index);
// The parts of a story. Its steps are given by their indices, and its ending includes the way back into the loop.
std::string start_text(const Story& story, std::string_view indent);
std::string steps_text(const Story& story, std::size_t begin, std::size_t end, std::string_view indent);
std::string ending_text(const Story& story, std::string_view indent);
// A line for each part that has facts.
std::string state_text(const std::vector<Story::Part>& state, std::string_view label);
// The start, the steps and the ending of each story, under its heading if there are several.
std::string story_text(const Result& result, std::string_view indent, bool every_step = false);
// What must stand beside the verdict wherever it is shown, such as "vacuous, 1 caveat". It is mostly empty.
std::string qualification(const Result& result);
// The verdict's line and all that belongs under it.
std::string result_text(const Result& result, const TextStyle& style = {});
// "2 proved (1 vacuously), 1 refuted; 1 warning".
std::string tally_text(std::span<const Result> results);
// The results under the names of their files, then the tally.
std::string results_text(std::span<const Result> results, std::span<const FileNotes> files,
                         const TextStyle& style = {});

}  // namespace warrant::report
