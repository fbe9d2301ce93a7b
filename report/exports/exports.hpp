// A goal as a model for another model checker. In each format, the goal is refuted exactly if the tool finds an error.
// Each function throws InputError for a goal that no single path can refute.
#pragma once

#include <string>

#include "logic/goal.hpp"

namespace warrant::report {

// Binary AIGER, with one output that must stay false.
std::string to_aiger(const Goal& goal);
std::string to_promela(const Goal& goal);
std::string to_smv(const Goal& goal);
// Constrained Horn clauses, which are satisfiable exactly if the goal holds.
std::string to_smtlib(const Goal& goal);

}  // namespace warrant::report
