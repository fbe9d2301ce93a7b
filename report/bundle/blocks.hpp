// A table of findings, laid out for a column of a paper.
#pragma once

#include "api/section.hpp"
#include "report/json.hpp"

namespace warrant::report {

// Deals the views of the section's columns and first rows into blocks that each fit a narrow column, and all begin with
// the table's first column. A column gets its `least` width in ems, and a `share` of what the line has to spare.
Json blocks_view(const Section& section, const Json& columns, const Json& rows);

}  // namespace warrant::report
