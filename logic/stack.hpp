#pragma once

#include <cstddef>
#include <functional>

namespace warrant {

// Enough to recurse over any input, formula or circuit that is within its limit of depth.
inline constexpr std::size_t large_stack_bytes = std::size_t{128} << 20U;

// Runs the job on a thread with such a stack, waits for it, and passes on what it throws.
void with_large_stack(const std::function<void()>& job);

}  // namespace warrant
