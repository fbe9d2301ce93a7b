// Decides a goal with decision diagrams: exact sets of states, where the symbolic tableau looks for short invariants.
// It wins where an invariant must count, and on liveness and nested formulas over many agents.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <thread>

#include "prover/finding.hpp"

namespace warrant {

// The finding's body lacks only its last word. Nothing if the diagrams grow too large, or if the goal wants a shortest
// counterexample and has one. Throws Stopped.
std::optional<Finding> decide_by_diagrams(const Goal& goal, const Context& context);

// The same, on a share of the symbolic search's work. Operations on diagrams recurse deeply, so this has a thread to
// keep its stack between slices. That thread runs only while a caller waits for it.
class DiagramRunner {
 public:
  DiagramRunner(const Goal& goal, Context context) : goal_(&goal), context_(std::move(context)) {}
  DiagramRunner(const DiagramRunner&) = delete;
  DiagramRunner& operator=(const DiagramRunner&) = delete;
  ~DiagramRunner();

  // Reports work of the symbolic search, and does the diagrams' share. It is safe on any thread. The call that
  // completes the answer returns it.
  std::optional<Finding> on_work(std::uint64_t work);

 private:
  [[nodiscard]] double share(std::uint64_t offered) const;
  void run();
  void spend(std::uint64_t work);

  const Goal* goal_;
  Context context_;
  std::atomic<std::uint64_t> unshared_ = 0;  // work of the symbolic search that has not earned credit yet
  std::mutex caller_;                        // held by the one caller whose turn it is

  // These belong to the caller or to the thread, as `running_` says.
  std::uint64_t offered_ = 0;
  double credit_ = 0;
  double slice_ = 0;
  bool finished_ = false;
  bool cancelled_ = false;
  std::optional<Finding> finding_;
  std::exception_ptr failure_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool running_ = false;
  std::thread thread_;
};

}  // namespace warrant
