// What a story of an agent program says at its end: what keeps the run from going on, if the goal depends on that, and
// then the instance of the goal that fails, with its facts.
#pragma once

#include "interpreters/agents/replay.hpp"

namespace warrant::agents {

// `configurations` has one for each stage of the trace, and then the last one. With `may_rest`, the goal counts a run
// that rests as one that halts.
void tell_ending(const Vocabulary& vocabulary, const Encoding& encoding, const Trace& trace,
                 const std::vector<interpreter::Configuration>& configurations, bool may_rest, Story& story);

}  // namespace warrant::agents
