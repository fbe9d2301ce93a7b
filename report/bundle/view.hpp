// The contents of a bundle as the values that its templates read.
#pragma once

#include "report/bundle/contents.hpp"
#include "report/bundle/notation.hpp"
#include "report/json.hpp"

namespace warrant::report {

// Values named `math`, `code` or `prose` are markup for the medium, and `id` needs no escaping. All else is plain text.
Json view_of(const Contents& contents, Medium medium);

}  // namespace warrant::report
