// The explorer's account of its work.
#pragma once

#include "prover/context.hpp"
#include "prover/tuning.hpp"
#include "prover/work.hpp"

namespace warrant::enumeration {

class Effort {
 public:
  // A tick is about the cost of following one edge.
  static constexpr std::uint64_t ticks_per_unit = 32;

  Effort(const Context& context, const WorkObserver& on_work) : context_(&context), on_work_(&on_work) {}

  [[nodiscard]] const Context& context() const { return *context_; }
  // Work that is less likely to give the answer is charged at a higher rate, which leaves more to the others.
  void charge_at(double rate) { rate_ = rate; }
  // Throws Stopped.
  void spend(std::uint64_t ticks) {
    ticks_ += ticks;
    if (ticks_ < tuning::explorer::work_between_reports * ticks_per_unit) return;
    context_->poll();
    (*on_work_)(static_cast<std::uint64_t>(rate_ * static_cast<double>(ticks_) / ticks_per_unit));
    ticks_ = 0;
  }

 private:
  const Context* context_;
  const WorkObserver* on_work_;
  double rate_ = 1;
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant::enumeration
