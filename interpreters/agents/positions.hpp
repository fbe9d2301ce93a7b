// Short names for the places in an agent's plans.
#pragma once

#include "encoders/agents/encoding/plan_graph.hpp"

namespace warrant::agents {

// A name for each position of the graph. `r1.2` is about to take the second step that is written in the rule r1.
// Further positions that start with that step, and go on differently, are `r1.2/2` and so on.
std::vector<std::string> position_names(const Agent& agent, const PlanGraph& graph);

}  // namespace warrant::agents
