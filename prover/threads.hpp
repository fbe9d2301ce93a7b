#pragma once

#include <functional>

namespace warrant {

// The number of threads that `--jobs` asks for, where 0 is one for each core.
unsigned thread_count(unsigned jobs);

// Runs the job where TBB has just so many threads, each with a large stack.
void with_threads(unsigned jobs, const std::function<void()>& job);

}  // namespace warrant
