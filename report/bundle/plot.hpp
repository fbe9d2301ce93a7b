// The times of a sweep, as a graph whose nodes have their places.
#pragma once

#include "api/section.hpp"

namespace warrant::report {

// Nothing unless some goal is decided at two sizes. It fits a column of a paper.
std::string plot_dot(const Section& sweep);

}  // namespace warrant::report
