// Checks a tableau's nodes as sets of states, in place of obligations. See docs/certificates-diagrams.md.
#pragma once

#include "checker/skeleton.hpp"

namespace warrant::checker {

// Reads the words `leaves diagrams`, if they come next.
bool accept_diagrams(Reader& reader);
// Reads on to the last descent, and throws Rejection unless the root of a proof and each node but the traces hold.
void check_by_diagrams(const Skeleton& skeleton, Reader& reader);

}  // namespace warrant::checker
