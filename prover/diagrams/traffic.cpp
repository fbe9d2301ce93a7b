#include "prover/diagrams/traffic.hpp"

#include <algorithm>
#include <random>

#include "logic/evaluator.hpp"
#include "prover/diagrams/constants.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {

std::vector<bool> seen_commands(const checker::Skeleton& skeleton, std::span<const Command> commands,
                                const std::function<void()>& pulse) {
  const Circuit& circuit = skeleton.circuit;
  const std::vector<std::optional<Value>> premise = premise_of(skeleton);
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must be repeatable
  Evaluator evaluator(circuit, State(premise.size()));
  std::vector<bool> seen(commands.size());
  std::vector<std::size_t> taken(commands.size());
  std::vector<std::size_t> enabled;
  const std::size_t most_steps = tuning::order::most_guards / (commands.size() + premise.size() + 1);
  for (std::size_t step = 0, last_news = 0; step < most_steps; ++step) {
    if (step > 2 * last_news + commands.size()) return seen;
    const bool restarts = enabled.empty() || random() % (4 * commands.size()) == 0;
    for (Var var{}; var < premise.size(); ++var) {
      if (restarts || circuit.is_input(var))
        evaluator.set(var, premise[var].value_or(static_cast<Value>(random() % circuit.domain_size(var))));
    }
    enabled.clear();
    for (std::size_t index = 0; index < commands.size(); ++index) {
      if (index % tuning::order::guards_per_pulse == 0) pulse();
      if (!evaluator.holds(commands[index].guard)) continue;
      enabled.push_back(index);
      if (!seen[index]) last_news = step;
      seen[index] = true;
    }
    if (enabled.empty()) continue;
    // The less used of two, so that rare branches are followed.
    const std::size_t first = enabled[random() % enabled.size()];
    const std::size_t second = enabled[random() % enabled.size()];
    const std::size_t chosen = taken[second] < taken[first] ? second : first;
    if (evaluator.take(commands[chosen], {})) ++taken[chosen];
  }
  seen.assign(commands.size(), true);
  return seen;
}

}  // namespace warrant::diagrams
