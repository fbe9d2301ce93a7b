#include "prover/diagrams/engine.hpp"

#include <utility>

#include "logic/diagnostic.hpp"
#include "prover/diagrams/order.hpp"
#include "prover/diagrams/proof.hpp"

namespace warrant {
namespace {

// With their tables, so many nodes take about 600 MB.
constexpr std::size_t most_diagram_nodes = 12'000'000;
constexpr std::uint64_t pulses_per_report = 4096;
constexpr std::uint64_t pulses_per_work = 2;

}  // namespace

std::optional<Finding> decide_by_diagrams(const Goal& goal, const Context& context, const WorkObserver& on_work) try {
  Knowledge knowledge(goal, context);
  checker::Skeleton& skeleton = knowledge.skeleton;
  std::optional<diagrams::StateSets> sets;
  std::uint64_t pulses = 0;
  const std::function<void()> pulse = [&] {
    if (++pulses % pulses_per_report != 0) return;
    context.poll();
    if (sets && sets->nodes() > most_diagram_nodes) throw LimitError("the diagrams are too large");
    if (sets) context.peak(peak::diagram_nodes, sets->nodes());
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
  context.peak(peak::diagram_nodes, sets->nodes());
  return Finding{counterexample ? Verdict::refuted : Verdict::proved, std::move(body)};
} catch (const LimitError&) {
  context.count("diagrams given up");
  return std::nullopt;
}

}  // namespace warrant
