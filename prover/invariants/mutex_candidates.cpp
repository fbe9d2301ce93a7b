#include "prover/invariants/mutex_candidates.hpp"

#include <algorithm>

#include "prover/invariants/cases.hpp"
#include "prover/tuning.hpp"

namespace warrant {

MutexCandidates::MutexCandidates(const Circuit& circuit, std::span<const Command> commands, const Context& context)
    : circuit_(&circuit), sets_(2 * circuit.variable_count()), components_(2 * circuit.variable_count()) {
  for (const Command& command : commands) {
    context.poll();
    std::vector<Signal> added;
    std::vector<Signal> deleted;
    for (const Update& update : command.updates) {
      if (circuit.domain_size(update.var) != 2 || update.cases.empty() || update.cases[0].condition != top) continue;
      (update.cases[0].value == 1 ? added : deleted).push_back(circuit.is(update.var));
    }
    if (added.empty() || deleted.empty() || added.size() * deleted.size() > tuning::guesses::most_replacements)
      continue;
    const std::vector<Signal> guard = circuit.conjuncts(command.guard);
    for (const Signal before : deleted) {
      if (std::ranges::find(guard, before) == guard.end()) continue;
      for (const Signal after : added) connect(before, after);
    }
  }
}

void MutexCandidates::add_target_case(Signal states) {
  const std::vector<Signal> sides = few_conjuncts(*circuit_, states, 2);
  if (sides.size() != 2) return;
  std::vector<Signal> literals = circuit_->disjuncts(sides[0]);
  for (const Signal literal : circuit_->disjuncts(sides[1])) literals.push_back(literal);
  if (!std::ranges::all_of(literals, [&](Signal literal) { return is_boolean(literal); })) return;
  for (const Signal literal : literals) connect(literals[0], literal);
}

bool MutexCandidates::may_share_group(Signal a, Signal b) {
  if (!is_boolean(a) || !is_boolean(b) || component_of(a) != component_of(b)) return false;
  const Component& component = components_[component_of(a)];
  return component.size >= tuning::guesses::least_group && component.wrong_groups <= tuning::guesses::most_wrong_groups;
}

bool MutexCandidates::is_boolean(Signal literal) const {
  return circuit_->is_atom(literal.node()) && circuit_->domain_size(circuit_->variable(literal.node())) == 2;
}

std::uint32_t MutexCandidates::component_of(Signal literal) {
  return sets_.find(2 * circuit_->variable(literal.node()) + (literal.negated() ? 1 : 0));
}

// All neighbours are known before the first guess, so there are no wrong groups to add up.
void MutexCandidates::connect(Signal a, Signal b) {
  neighbours_[a].push_back(b);
  neighbours_[b].push_back(a);
  const std::uint32_t kept = component_of(a);
  const std::uint32_t joined = component_of(b);
  if (kept == joined) return;
  sets_.merge(kept, joined);
  components_[kept].size += components_[joined].size;
}

}  // namespace warrant
