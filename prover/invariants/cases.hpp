#pragma once

#include "logic/circuit.hpp"

namespace warrant {

// Small signals whose disjunction is the given one. A disjunct that asks about many values of one variable, as
// `halted` does about the plan, is split by that variable.
std::vector<Signal> split_into_cases(Circuit& circuit, Signal signal);

}  // namespace warrant
