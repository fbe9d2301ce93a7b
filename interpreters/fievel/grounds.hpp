// Why a part of a goal holds or fails in a world: for which individuals, and by which facts.
#pragma once

#include "interpreters/fievel/interpreter.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::fievel {

// Ends the story with the instance of the claim that the trace is about. `worlds` has one for each stage.
void tell_grounds(const Institution& institution, const Claim& claim, const System& system, const Trace& trace,
                  const std::vector<World>& worlds, Story& story);

}  // namespace warrant::fievel
