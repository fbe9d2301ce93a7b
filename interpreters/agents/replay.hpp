// From the states and traces of an encoding back to the program.
#pragma once

#include "encoders/agents/encoding/encoding.hpp"
#include "interpreters/agents/interpreter.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::agents {

struct Vocabulary;

// A plan that was cut has only its first steps.
interpreter::Configuration decode(const Encoding& encoding, const State& state);
// Whether the state is the configuration, as far as it keeps it.
bool represents(const Encoding& encoding, const State& state, const interpreter::Configuration& configuration);
// Throws std::logic_error unless the interpreter can take each step of the trace.
Story replay(const Vocabulary& vocabulary, const Encoding& encoding, const Goal& goal, const Trace& trace);

}  // namespace warrant::agents
