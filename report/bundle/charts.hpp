// A story seen at one glance. All values are plain text.
#pragma once

#include "interpreters/interpreted_model.hpp"
#include "report/json.hpp"

namespace warrant::report {

using ShownSteps = std::vector<const Story::Step*>;

// A lane for each agent and a row for each step, with an arrow for each message. Null for fewer than two agents.
Json sequence_chart(const ShownSteps& steps);

// A column for the start and for each step, and a row for each part of the state, with a bar for as long as that part
// stays the same. Null if every part is always empty.
Json timeline(const Story& story, const ShownSteps& steps);

}  // namespace warrant::report
