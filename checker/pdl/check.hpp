// Certificates of goals with no system, as specified in docs/certificates-pdl.md.
#pragma once

#include "checker/reader.hpp"
#include "logic/goal.hpp"

namespace warrant::checker {

// Reads all that follows the statement, and throws Rejection unless it establishes the verdict for the goal.
void check_pdl(const Goal& goal, Verdict verdict, Reader& reader);

}  // namespace warrant::checker
