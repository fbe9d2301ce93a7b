#include "prover/diagrams/widening.hpp"

#include <algorithm>

#include "logic/mapped.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

struct RoundTrips {
  Diagram relation;           // a whole plan as one step, or a step that leaves the plan alone
  std::vector<bool> pending;  // the variables that the start of a plan writes
};

// Nothing unless each step that changes the plan starts from its first value or ends there.
std::optional<RoundTrips> round_trips_of(StateSets& sets, const Steps& steps, Var plan) {
  const std::size_t size = sets.system().circuit.domain_size(plan);
  std::vector<std::vector<Diagram>> starts(size);
  std::vector<std::vector<Diagram>> ends(size);
  std::vector<Diagram> trips;
  std::vector<bool> pending(sets.order().size());
  for (const Diagram relation : steps.relations) {
    const StateSets::Support& support = sets.support(relation);
    if (!std::ranges::binary_search(support.written, plan)) {
      if (!std::ranges::binary_search(support.tested, plan)) trips.push_back(relation);
      continue;
    }
    for (const auto& [from, to] : sets.changes(relation, plan)) {
      if ((from == 0) == (to == 0)) return std::nullopt;
      (from == 0 ? starts[to] : ends[from]).push_back(relation);
      if (from != 0) continue;
      for (const Var var : support.written) pending[var] = true;
    }
  }
  for (std::size_t value = 1; value < size; ++value)
    trips.push_back(sets.composed(sets.merged(starts[value]), sets.merged(ends[value])));
  return RoundTrips{sets.merged(trips), std::move(pending)};
}

}  // namespace

std::optional<Diagram> widened_invariant(StateSets& sets, Diagram start, const Steps& steps, Diagram bad) {
  const auto size = [&](Var var) { return sets.system().circuit.domain_size(var); };
  if (sets.order().empty()) return std::nullopt;
  const Var plan = std::ranges::max(sets.order(), {}, size);
  if (size(plan) <= tuning::fixpoints::least_widened_plans) return std::nullopt;
  const std::optional<RoundTrips> trips = round_trips_of(sets, steps, plan);
  if (!trips) return std::nullopt;
  const Diagram between_plans = sets.closure(StateSets::Direction::forward, start, trips->relation);
  const Diagram wide = sets.forgetting(between_plans, trips->pending);
  if (sets.leads(wide, always, bad)) return std::nullopt;
  const Diagram leaving = sets.sources(wide, steps.all, ~wide);
  const Diagram invariant = sets.minus(wide, sets.closure(StateSets::Direction::backward, leaving, steps.all, wide));
  return sets.leads(start, always, ~invariant) ? std::nullopt : std::optional(invariant);
}

}  // namespace warrant::diagrams
