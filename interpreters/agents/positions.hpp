// Short names for the places in an agent's plans.
#pragma once

#include "encoders/agents/encoding/plan_graph.hpp"

namespace warrant::agents {

// A name for each position of the graph. `r1.2` is about to take the second step that is written in the rule r1.
// Further positions that start with that step, and go on differently, are `r1.2/2` and so on.
std::vector<std::string> position_names(const Agent& agent, const PlanGraph& graph);
// The name that the step gives to the first position that starts with it.
std::string step_name(const Agent& agent, const Step& step);
// The step at each position as the source writes it, which is the same for all members of a family.
std::vector<std::string> position_steps(const Agent& agent, const PlanGraph& graph);

// A step without the plans inside it: `while dirty(F)`.
std::string step_head(const Step& step);

}  // namespace warrant::agents
