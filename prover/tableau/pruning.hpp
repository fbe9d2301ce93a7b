// Drops the moves that a finished trace does not need. The search shortens each path that it finds, but a trace is
// pieced together from several, and may end in a loop.
#pragma once

#include "logic/trace.hpp"
#include "prover/context.hpp"

namespace warrant {

// What a run must do at a stage, and from there to the next, if it is to show what the trace does.
struct Leg {
  std::vector<Signal> conditions = {};  // in the stage's state
  bool pinned = false;                  // no other state will do
  Signal meanwhile = top;               // before each move
  bool rigid = false;                   // no move may go
};

// The trace has a stage for each leg. It keeps their reasons, and a loop stays fair. Throws Stopped.
void prune(Trace& trace, const std::vector<Leg>& legs, const System& system, const Circuit& circuit,
           const Context& context);

}  // namespace warrant
