#include "prover/falsification.hpp"

#include <tbb/parallel_for.h>

#include <set>

#include "prover/invariants/parts.hpp"
#include "prover/invariants/walks.hpp"
#include "prover/tableau/knowledge.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// Drops each case that a walk meets from the part. The walk ends once it has gone a long time without meeting one.
void walk(const Reachability& problem, Part& part, const Context& context) {
  const Circuit& circuit = *problem.circuit;
  Oracle starts(circuit, context);
  starts.assume(problem.constraint);
  starts.assume(problem.initial);
  const std::optional<State> start = starts.model({});
  if (!start) return;
  Samples samples(circuit, problem.commands, context);
  Walks walks(circuit, problem, starts, samples, context);
  walks.restart_with(part.commands);
  samples.add_start(*start);
  for (std::size_t step = 0, last_met = 0;
       !part.cases.empty() && step < tuning::walks::least_falsifying_steps + tuning::walks::stretch * last_met;
       ++step) {
    context.poll();
    Evaluator& evaluator = samples.visit(static_cast<Samples::Id>(samples.size() - 1));
    if (std::erase_if(part.cases, [&](Signal states) { return evaluator.holds(states); }) > 0) last_met = step;
    walks.advance();
  }
}

// The `f` of `p -> f`, or of `p -> (p -> f)`.
Formula consequent(Formula implication) {
  const Formula claim = (*implication)[1];
  return claim->kind == Term::Kind::implication && (*claim)[0] == (*implication)[0] ? consequent(claim) : claim;
}

}  // namespace

bool can_falsify(const Goal& goal) {
  if (!goal.system || goal.formula->kind != Term::Kind::implication || (*goal.formula)[0]->modal) return false;
  const Term& claim = *consequent(goal.formula);
  if (claim.kind != Term::Kind::box || claim[0]->kind != Term::Kind::star) return false;
  const Term& step = *(*claim[0])[0];
  return step.kind == Term::Kind::action && step.name == step_label;
}

std::vector<bool> falsify_by_walks(std::span<const Goal> goals, const Context& context) {
  if (goals.empty()) return {};
  const System& system = *goals[0].system;
  const Formula premise = (*goals[0].formula)[0];
  Knowledge knowledge(goals[0], context);
  const auto states = [&](Formula formula) { return knowledge.exact(knowledge.skeleton.closure.add(formula)); };
  std::vector<Signal> failures;
  std::vector<Signal> cases;
  for (const Goal& goal : goals) {
    context.poll();
    const bool fits = goal.system.get() == &system && (*goal.formula)[0] == premise;
    failures.push_back(fits ? ~states((*consequent(goal.formula))[1]).value_or(top) : bottom);
    if (failures.back() != bottom) cases.push_back(failures.back());
  }
  std::vector<Command> commands;
  for (const CommandId id : system.labelled(step_label))
    commands.push_back({{}, system.commands()[id].guard, system.commands()[id].updates});
  const Reachability problem{&knowledge.skeleton.circuit, commands, system.constraint,
                             states(premise).value_or(bottom)};

  std::vector<Part> parts = split_into_parts(*problem.circuit, commands, std::move(cases), context);
  tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t index) {
    try {
      walk(problem, parts[index], context);
    } catch (const Stopped&) {
      return;
    }
  });
  std::set<Signal> unmet{bottom};
  for (const Part& part : parts) unmet.insert(part.cases.begin(), part.cases.end());
  std::vector<bool> met;
  met.reserve(goals.size());
  for (const Signal failure : failures) met.push_back(!unmet.contains(failure));
  return met;
}

}  // namespace warrant
