// The refutation of a goal with knowledge, as runs that an agent cannot tell apart.
#pragma once

#include "encoders/agents/agent_model.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::agents {

// Throws std::logic_error if the interpreter cannot take a step, or finds that an agent can tell two states apart.
std::vector<Story> tell_knowledge(const AgentModel& model, const temporal::Claims& claims, const Goal& goal,
                                  std::span<const Trace> paths);

}  // namespace warrant::agents
