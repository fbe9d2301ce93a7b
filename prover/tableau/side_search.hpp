// Runs a search of the whole goal on a share of the tableau's work.
//
// Such a search recurses deeply and has many stages, so it has a thread to keep its stack between slices. That thread
// runs only while a caller waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <thread>

#include "prover/finding.hpp"
#include "prover/work.hpp"

namespace warrant {

class SideSearch {
 public:
  // It reports its work, and returns nothing if it gives up.
  using Search = std::function<std::optional<Finding>(const Goal&, const Context&, const WorkObserver&)>;
  // The work that it gets for each unit of the tableau's, before and after the tableau has had a fair try.
  struct Shares {
    double early;
    double late;
    double lead = 0;  // the work that it gets at once
  };

  SideSearch(const Goal& goal, Context context, Search search, Shares shares)
      : goal_(&goal), context_(std::move(context)), search_(std::move(search)), shares_(shares) {}
  SideSearch(const SideSearch&) = delete;
  SideSearch& operator=(const SideSearch&) = delete;
  ~SideSearch();

  // Reports work of the tableau, and does this search's share. It is safe on any thread. The call that completes the
  // answer returns it.
  std::optional<Finding> on_work(std::uint64_t work);
  // No call of `on_work` may be under way.
  [[nodiscard]] bool finished() const { return finished_; }

 private:
  [[nodiscard]] double share(std::uint64_t offered) const;
  void run();
  void spend(std::uint64_t work);

  const Goal* goal_;
  Context context_;
  Search search_;
  Shares shares_;
  std::atomic<std::uint64_t> unshared_ = 0;  // work of the tableau that has not earned credit yet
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
