// Which of the obstacles in a configuration stand in the way of some beliefs.
#pragma once

#include "interpreters/agents/narration.hpp"

namespace warrant::agents::interpreter {

// Those that hold up a plan or a rule which could change an answer to one of the queries, or which is of one of the
// agents, and those that hold these up in turn. It errs on the side of keeping one.
std::vector<Obstacle> relevant(const Specification& specification, std::vector<Obstacle> obstacles,
                               const std::vector<Query>& queries, const std::set<std::size_t>& agents);

}  // namespace warrant::agents::interpreter
