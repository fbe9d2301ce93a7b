#pragma once

#include "checker/skeleton.hpp"

namespace warrant {

// The conjuncts of the predicates in an older certificate's body, less those about what the system no longer has.
// They are only guesses. Throws checker::Rejection if the text is no skeleton.
std::vector<Signal> earlier_conjuncts(const System& system, Circuit& circuit, std::string_view body);

}  // namespace warrant
