// The parts of a tableau that are about one state, and are checked by evaluation.
#pragma once

#include "checker/skeleton.hpp"
#include "logic/evaluator.hpp"

namespace warrant::checker {

// The move that the witness makes in the evaluator's state.
Move move_of(const Witness& witness, Evaluator& evaluator);

// Checks each trace node, and the root of a refutation.
void check_traces(const Skeleton& skeleton);

}  // namespace warrant::checker
