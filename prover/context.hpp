// What a search is told, and how it is stopped and measured.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "logic/limits.hpp"

namespace warrant {

enum class SolverKind { automatic, z3, cvc5, cadical };

// What decides a goal over a system: the symbolic tableau, decision diagrams, or the first of them to answer.
enum class Engine { automatic, tableau, diagrams };

// Counters for --stats. Searches count locally and add their sums here, from any thread.
class Statistics {
 public:
  void add(const std::string& name, std::uint64_t count) {
    const std::scoped_lock lock(mutex_);
    counts_[name] += count;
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
  Engine engine = Engine::automatic;

  void poll() const {
    if (stop.stop_requested()) throw Stopped{};
  }
  void count(const std::string& name, std::uint64_t amount = 1) const {
    if (statistics != nullptr) statistics->add(name, amount);
  }
};

}  // namespace warrant
