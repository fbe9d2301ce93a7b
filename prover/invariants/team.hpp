// Hands the parts of a target to regressions on several threads, and joins their invariants. Each is inductive by
// itself, so their conjunction is too.
#pragma once

#include <mutex>

#include "prover/search/reachability.hpp"

namespace warrant {

class Team {
 public:
  // Each member finds the same parts.
  void set_parts(std::size_t count);
  std::optional<std::size_t> take();
  // The invariant, with those that the member gave before, excludes the part. After the last, it returns them all.
  std::optional<Invariant> finish(Invariant invariant);

 private:
  std::mutex mutex_;
  std::size_t parts_ = 0;
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  Invariant invariant_;
};

}  // namespace warrant
