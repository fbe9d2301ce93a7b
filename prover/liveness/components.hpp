#pragma once

#include <cstdint>
#include <vector>

namespace warrant {

// For each vertex, the number of its strongly connected component. An edge never leads to a higher number.
std::vector<std::uint32_t> strong_components(std::size_t vertices,
                                             const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges);

}  // namespace warrant
