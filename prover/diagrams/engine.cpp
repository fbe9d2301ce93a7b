#include "prover/diagrams/engine.hpp"

#include <algorithm>
#include <utility>

#include "logic/diagnostic.hpp"
#include "logic/undoing.hpp"
#include "prover/diagrams/order.hpp"
#include "prover/diagrams/proof.hpp"
#include "prover/work.hpp"

namespace warrant {
namespace {

// With their tables, so many nodes take about 600 MB.
constexpr std::size_t most_diagram_nodes = 12'000'000;
constexpr std::uint64_t pulses_per_report = 4096;
constexpr std::uint64_t pulses_per_work = 2;

std::optional<Finding> run_diagrams(const Goal& goal, const Context& context, const WorkObserver& on_work) try {
  Knowledge knowledge(goal, context);
  checker::Skeleton& skeleton = knowledge.skeleton;
  std::optional<diagrams::StateSets> sets;
  std::uint64_t pulses = 0;
  const std::function<void()> pulse = [&] {
    if (++pulses % pulses_per_report != 0) return;
    context.poll();
    if (sets && sets->nodes() > most_diagram_nodes) throw LimitError("the diagrams are too large");
    on_work(pulses_per_report / pulses_per_work);
  };
  sets.emplace(*goal.system, skeleton.circuit, diagrams::variable_order(skeleton, pulse), pulse);
  diagrams::Valuation valuation(*sets, skeleton);
  valuation.find_domains();
  valuation.find_values();
  const diagrams::Diagram fails = sets->minus(sets->of(goal.system->constraint), valuation.holds(skeleton.formula));
  std::optional<State> counterexample;
  if (fails != diagrams::never) counterexample = sets->some_state(fails);
  if (counterexample && goal.shortest) return std::nullopt;
  std::string body = write_proof(*sets, valuation, knowledge, counterexample);
  context.count("goals decided by diagrams");
  context.count("diagram nodes", sets->nodes());
  return Finding{counterexample ? Verdict::refuted : Verdict::proved, std::move(body)};
} catch (const LimitError&) {
  context.count("diagrams given up");
  return std::nullopt;
}

}  // namespace

std::optional<Finding> decide_by_diagrams(const Goal& goal, const Context& context) {
  return run_diagrams(goal, context, [](std::uint64_t) {});
}

DiagramRunner::~DiagramRunner() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
    running_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

// The work that the diagrams get for each unit of the search's. Where the search succeeds, it takes work of the order
// of the system's variables times its commands. Until it has had that, the diagrams must not hold it up.
double DiagramRunner::share(std::uint64_t offered) const {
  constexpr std::uint64_t head_start = 100'000;
  constexpr std::uint64_t least_patience = 500'000;
  const System& system = *goal_->system;
  if (system.labels().contains(undo_label)) return 20;  // the search is weak at showing each state reachable
  if (offered < head_start) return 0;
  if (offered > least_patience + system.variables().size() * system.commands().size()) return 4;
  return 0.08;
}

std::optional<Finding> DiagramRunner::on_work(std::uint64_t work) {
  // A slice is short, since the caller cannot see meanwhile that another strategy has won.
  constexpr double least_slice = 2'000;
  constexpr double greatest_slice = 50'000;
  unshared_ += work;
  const std::unique_lock turn(caller_, std::try_to_lock);
  if (!turn || finished_) return std::nullopt;
  work = unshared_.exchange(0);
  offered_ += work;
  credit_ += share(offered_) * static_cast<double>(work);
  while (credit_ >= least_slice && !finished_ && !context_.stop.stop_requested()) {
    slice_ = std::min(credit_, greatest_slice);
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

void DiagramRunner::spend(std::uint64_t work) {
  credit_ -= static_cast<double>(work);
  slice_ -= static_cast<double>(work);
  if (slice_ > 0) return;
  std::unique_lock lock(mutex_);
  running_ = false;
  changed_.notify_all();
  changed_.wait(lock, [&] { return running_; });
  if (cancelled_) throw Stopped{};
}

void DiagramRunner::run() {
  try {
    with_large_stack([&] { finding_ = run_diagrams(*goal_, context_, [&](std::uint64_t work) { spend(work); }); });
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
