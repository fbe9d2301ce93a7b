// The skeleton of a PDL proof, and the obligations that it gives.
#pragma once

#include <functional>

#include "checker/pdl/closure.hpp"
#include "checker/reader.hpp"

namespace warrant::checker::pdl {

// Each clause is a box and then negated boxes, all of one action and direction. The rule K has one clause.
struct Step {
  bool induction = false;
  std::vector<Clause> clauses;
};

// Reads from `proof` to the last step.
std::vector<Step> read_skeleton(const Closure& closure, Reader& reader);

// The closure's variables, their marks and the hypotheses.
Literal variable_count(const Closure& closure, const std::vector<Step>& steps);

// Goes through the proof's list of clauses in order. `admit` gets each that a rule gives, and `discharge` each that
// must follow from those before it.
using ClauseHandler = std::function<void(const Clause&)>;
void list_clauses(const Closure& closure, const std::vector<Step>& steps, const ClauseHandler& admit,
                  const ClauseHandler& discharge);

}  // namespace warrant::checker::pdl
