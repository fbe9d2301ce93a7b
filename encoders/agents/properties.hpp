// Properties as formulas over an encoding.
#pragma once

#include "encoders/agents/knowledge.hpp"
#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {

using syntax::Expression;

// The assumptions count only for a formula of linear time.
Needs needs_of(const Expression& formula, const std::vector<source::Property>& assumptions = {});
// The file that a formula names if it is `complies`, alone or after `init ->`.
const Phrase* norms_of(const Expression& formula);
// After `ltl`, it is a formula of linear time. Throws InputError for a name that the program does not have.
Formula to_formula(const Expression& formula, Vocabulary& vocabulary, Encoding& encoding, Epistemic& knowledge);

// What `complies` claims.
Formula compliance(const Encoding& encoding);
// Compares the names of the norms with those of the program, and returns the goal's caveats. Throws InputError.
std::vector<std::string> check_norms(const Encoding& encoding, const Span& path);

struct Approximating {
  bool from_init;
  bool every_fault;  // or only a plan that is too long, since the formula is about the other faults
  bool pessimistic;
};
// A formula that takes the worst case at the faults: it implies `formula` whatever really happens there. Unless it is
// pessimistic, it is implied by it instead.
Formula approximate(const Encoding& encoding, Formula formula, Approximating how);
// Whether the formula holds in a system if it holds in one with more paths, in which the same steps are enabled.
bool is_universal(Formula formula);

}  // namespace warrant::agents
