// Two texts side by side, for a terminal.
#pragma once

#include <string>

namespace warrant::report {

// Each text is lines with their line breaks. A long line is wrapped, and hangs under its first word after `margin`.
std::string in_columns(std::string_view indent, std::string_view left, std::string_view right, std::size_t margin);

}  // namespace warrant::report
