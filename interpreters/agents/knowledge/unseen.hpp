// An agent that decides by an atom which it does not observe was probably meant to observe it.
#pragma once

#include "encoders/agents/program/specification.hpp"

namespace warrant::agents {

// A warning for each guard or test of an agent with `Observes:` that reads a shared predicate of which it sees nothing.
std::vector<Diagnostic> unseen_tests(const Specification& specification);

}  // namespace warrant::agents
