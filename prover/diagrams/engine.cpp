#include "prover/diagrams/engine.hpp"

#include <utility>

#include "logic/diagnostic.hpp"
#include "prover/diagrams/attempt.hpp"
#include "prover/diagrams/proof.hpp"
#include "prover/tuning.hpp"

namespace warrant {

std::optional<Finding> decide_by_diagrams(const Goal& goal, const Context& context, const WorkObserver& on_work) try {
  const auto attempt = diagrams::Attempt::first_with_domains(
      goal, context, on_work, {tuning::diagrams::usual_allowance, tuning::diagrams::rival_allowance});
  diagrams::StateSets& sets = *attempt->sets;
  diagrams::Valuation& valuation = *attempt->valuation;
  valuation.find_values();
  const diagrams::Diagram holds = valuation.holds(attempt->knowledge.skeleton.formula);
  const diagrams::Diagram fails = sets.minus(sets.of(goal.system->constraint), holds);
  std::optional<State> counterexample;
  if (fails != diagrams::never) counterexample = sets.some_state(fails);
  if (counterexample && goal.shortest) return std::nullopt;
  std::string body = write_proof(sets, valuation, attempt->knowledge, counterexample);
  context.count("goals decided by diagrams");
  context.peak(peak::diagram_nodes, sets.nodes());
  return Finding{counterexample ? Verdict::refuted : Verdict::proved, std::move(body)};
} catch (const LimitError&) {
  context.count("diagrams given up");
  return std::nullopt;
}

}  // namespace warrant
