// A path of a goal with knowledge jumps to a state that looks the same, and undoes steps to show that it is reachable.
// This turns such paths into runs of the program, each from an initial state.
#pragma once

#include <span>

#include "encoders/agents/encoding/encoding.hpp"
#include "logic/trace.hpp"

namespace warrant::agents {

// The agent cannot tell the state before from this one.
struct Confusion {
  std::size_t agent = 0;
  State state;
};

struct Run {
  Trace trace;             // of the encoding's system, unless it is `untouched`
  bool untouched = false;  // it is one of the paths, and has no jump
  // The earlier run from whose last state the links lead to the state after `joint` moves of this one.
  std::optional<std::size_t> twin = {};
  State origin = {};
  std::vector<Confusion> links = {};
  std::size_t joint = 0;
};

// `system` is the goal's. It starts with the variables and the commands of the encoding's.
std::vector<Run> runs_of(const Encoding& encoding, const System& system, std::span<const Trace> paths);
// Leaves out the variables that the encoding's system lacks.
void restrict_to(const Encoding& encoding, Trace& trace);

}  // namespace warrant::agents
