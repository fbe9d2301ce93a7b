#include "logic/frame.hpp"
#include "logic/step.hpp"
#include "prover/invariants/cheap.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/tuning.hpp"

namespace warrant {

std::vector<Signal> inductive_part(Circuit& circuit, const Reachability& problem, std::vector<Signal> candidates,
                                   const Context& context) {
  if (candidates.empty()) return {};
  Oracle oracle(circuit, context);
  oracle.assume(problem.constraint);
  oracle.assume(problem.initial);
  std::erase_if(candidates, [&](Signal candidate) { return oracle.implicant({~candidate}).has_value(); });
  const Frame frame(circuit, candidates);
  std::vector<bool> broken(candidates.size());
  Step step(circuit);
  for (int round = 0; round < tuning::guesses::most_houdini_rounds && !candidates.empty(); ++round) {
    oracle.retract(1);
    oracle.assume(circuit.all(candidates));
    for (const Command& command : problem.commands) {
      context.poll();
      step.select(command);
      for (const std::uint32_t index : frame.endangered(command)) {
        if (broken[index]) continue;
        const Signal after = step.after(frame.conjuncts()[index]);
        broken[index] = after != top && oracle.implicant({command.guard, ~after}).has_value();
      }
    }
    const std::size_t before = candidates.size();
    candidates.clear();
    for (std::size_t index = 0; index < broken.size(); ++index) {
      if (!broken[index]) candidates.push_back(frame.conjuncts()[index]);
    }
    if (candidates.size() == before) return candidates;
  }
  return {};
}

std::vector<Signal> as_conjuncts(Circuit& circuit, const Invariant& invariant) {
  std::vector<Signal> conjuncts;
  conjuncts.reserve(invariant.clauses.size() + invariant.exclusions.size());
  for (const StateClause& clause : invariant.clauses) conjuncts.push_back(circuit.any(clause));
  for (const std::vector<Signal>& group : invariant.exclusions) conjuncts.push_back(circuit.at_most_one(group));
  return conjuncts;
}

}  // namespace warrant
