// A section's table on a terminal.
#pragma once

#include "api/section.hpp"

namespace warrant::report {

// The headings and the rows, in aligned columns.
std::string table_text(const Section& section);

}  // namespace warrant::report
