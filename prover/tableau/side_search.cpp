#include "prover/tableau/side_search.hpp"

#include <algorithm>
#include <utility>

#include "prover/tuning.hpp"

namespace warrant {

SideSearch::~SideSearch() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
    running_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

double SideSearch::share(std::uint64_t offered) const {
  const System& system = *goal_->system;
  if (offered < tuning::side::head_start) return 0;
  const std::uint64_t patience = tuning::side::least_patience + system.variables().size() * system.commands().size();
  return offered > patience ? shares_.late : shares_.early;
}

std::optional<Finding> SideSearch::on_work(std::uint64_t work) {
  unshared_ += work;
  const std::unique_lock turn(caller_, std::try_to_lock);
  if (!turn || finished_) return std::nullopt;
  work = unshared_.exchange(0);
  offered_ += work;
  credit_ += std::exchange(shares_.lead, 0) + share(offered_) * static_cast<double>(work);
  while (credit_ >= tuning::side::least_slice && !finished_ && !context_.stop.stop_requested()) {
    slice_ = std::min(credit_, tuning::side::greatest_slice);
    std::unique_lock lock(mutex_);
    running_ = true;
    if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
    changed_.notify_all();
    changed_.wait(lock, [&] { return !running_; });
    if (unshared_ > 0) break;
  }
  if (failure_) std::rethrow_exception(failure_);
  return std::exchange(finding_, std::nullopt);
}

void SideSearch::spend(std::uint64_t work) {
  credit_ -= static_cast<double>(work);
  slice_ -= static_cast<double>(work);
  if (slice_ > 0) return;
  std::unique_lock lock(mutex_);
  running_ = false;
  changed_.notify_all();
  changed_.wait(lock, [&] { return running_; });
  if (cancelled_) throw Stopped{};
}

void SideSearch::run() {
  try {
    with_large_stack([&] { finding_ = search_(*goal_, context_, [&](std::uint64_t work) { spend(work); }); });
  } catch (const Stopped&) {
    finding_.reset();
  } catch (...) {
    failure_ = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  finished_ = true;
  running_ = false;
  changed_.notify_all();
}

}  // namespace warrant
