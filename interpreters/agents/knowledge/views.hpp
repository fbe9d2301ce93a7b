// What an agent sees of a configuration. This shares no code with the encoder, and is the reference for it.
#pragma once

#include "interpreters/agents/interpreter.hpp"

namespace warrant::agents::interpreter {

// In words. An agent cannot tell two configurations apart exactly if the lists are equal.
std::vector<std::string> view(const Specification& specification, const Configuration& configuration,
                              std::size_t agent);
// The stored beliefs, the goals and the plans of all the agents, and the turn.
std::vector<std::string> whole_view(const Specification& specification, const Configuration& configuration);

}  // namespace warrant::agents::interpreter
