// The check of a whole certificate.
#pragma once

#include "checker/statement.hpp"

namespace warrant::checker {

// Reads what follows the statement, and throws Rejection unless it establishes the verdict for the goal.
void check(const Goal& goal, Verdict verdict, Reader& reader);

}  // namespace warrant::checker
