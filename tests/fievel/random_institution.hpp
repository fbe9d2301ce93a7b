#pragma once

#include <string>

namespace warrant::testing {

// The text of a small FIEVeL file that may use any feature of the language, with three goals.
std::string random_institution(unsigned seed);

}  // namespace warrant::testing
