// Goals about numbers. Z3 and cvc5 must agree on every answer, since no certificate backs it.
#pragma once

#include "logic/arithmetic.hpp"
#include "prover/finding.hpp"

namespace warrant {

// For a goal whose `arithmetic` is set. The explanation has the values of a counterexample, or what the verdict takes
// from the solvers. If a goal over a system remains, it is decided and its certificate is checked, but not returned.
// Throws LimitError if a solver cannot answer or the two differ, and Stopped.
Finding decide_arithmetic(const Goal& goal, const Context& context);

// The outcomes that both solvers find. Throws likewise.
arithmetic::Answer agreed_answer(const arithmetic::Question& question, const Context& context);

}  // namespace warrant
