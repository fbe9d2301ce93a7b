// Breadth-first stages count the steps of independent agents, and are far larger than their union. So each command in
// turn is applied to all that is known, as in Roig, Cortadella and Pastor, "Verification of asynchronous circuits by
// BDD-based model checking of Petri nets", 1995. A link then also needs the inputs of one command only.
#include "prover/diagrams/chaining.hpp"

#include <stdexcept>
#include <utility>

namespace warrant::diagrams {

std::vector<ChainLink> chain_to(StateSets& sets, Diagram goal, const Steps& steps, Diagram region, Diagram needed) {
  std::vector<ChainLink> links{{goal}};
  std::vector<Diagram> before{never, goal};  // the union of the links before each
  // The first links of this round of the commands and of the last. All of a round cite the same ones, whose union the
  // checker then builds only once.
  std::size_t round = 0;
  std::size_t last_round = 0;
  // For each command, the first link that it has not been applied to.
  std::vector<std::size_t> applied(steps.commands.size());
  bool covered = sets.minus(needed, goal) == never;
  for (std::size_t index = 0, idle = 0; !covered; index = (index + 1) % applied.size()) {
    if (idle++ == applied.size()) throw std::logic_error("a chain lacks a state that was found to lead to its goal");
    if (index == 0) last_round = std::exchange(round, links.size());
    const Diagram relation = steps.relations[index];
    const std::size_t oldest = std::exchange(applied[index], links.size());
    const Diagram recent = sets.minus(before.back(), before[oldest]);
    const Diagram fresh = sets.sources(sets.minus(region, before.back()), relation, recent);
    if (fresh == never) continue;
    links.push_back({fresh, {steps.commands.subspan(index, 1), {relation}, relation}, last_round, recent});
    before.push_back(sets.either(before.back(), fresh));
    covered = !sets.leads(needed, always, ~before.back());
    idle = 0;
  }
  return links;
}

}  // namespace warrant::diagrams
