// What a search is told, and how it is stopped and measured.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "logic/limits.hpp"
#include "prover/strategy_set.hpp"

namespace warrant {

enum class SolverKind { automatic, z3, cvc5, cadical };

// Counters that keep their greatest value. They say how far a search got.
namespace peak {
inline constexpr std::string_view states = "states listed";
inline constexpr std::string_view depth = "steps deep";
inline constexpr std::string_view diagram_nodes = "diagram nodes";
}  // namespace peak

// Counters for --stats. Searches count locally and add their sums here, from any thread.
class Statistics {
 public:
  void add(const std::string& name, std::uint64_t count) {
    const std::scoped_lock lock(mutex_);
    counts_[name] += count;
  }
  void raise(std::string_view name, std::uint64_t value) {
    const std::scoped_lock lock(mutex_);
    std::uint64_t& count = counts_[std::string(name)];
    count = std::max(count, value);
  }
  [[nodiscard]] std::map<std::string, std::uint64_t> counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::uint64_t> counts_;
};

struct Context {
  SolverKind solver = SolverKind::automatic;
  std::stop_token stop;
  Statistics* statistics = nullptr;
  StrategySet strategies = {};
  std::size_t memory_mb = 0;  // the limit of the process; 0 is the default one
  bool clausal = false;       // the certificate may not have leaves by diagrams

  void poll() const {
    if (stop.stop_requested()) throw Stopped{};
  }
  void count(const std::string& name, std::uint64_t amount = 1) const {
    if (statistics != nullptr) statistics->add(name, amount);
  }
  void peak(std::string_view name, std::uint64_t value) const {
    if (statistics != nullptr && value > 0) statistics->raise(name, value);
  }
};

}  // namespace warrant
