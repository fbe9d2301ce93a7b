// The refutation of an `ltl` goal as a run of the source, with the part of the formula that fails at each step.
#pragma once

#include <functional>

#include "encoders/temporal/claim.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::temporal {

// Tells a trace of the language's own system.
using Teller = std::function<Story(const Goal&, const Trace&)>;

// A goal that is not among the claims is told as it is. Throws std::logic_error if the formula, evaluated on the run,
// is not refuted by it.
Story tell(const Claims& claims, const Goal& goal, const Trace& trace, const Teller& teller);

}  // namespace warrant::temporal
