#include "prover/search/relaxation.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "prover/search/start.hpp"
#include "prover/tuning.hpp"

namespace warrant {

Relaxation::Relaxation(const Reachability& problem, const Context& context)
    : problem_(&problem),
      circuit_(problem.circuit),
      first_effect_(static_cast<Vertex>(2 * circuit_->size())),
      domains_(circuit_->variable_count()),
      connected_(first_effect_),
      needs_(first_effect_, 1) {
  for (CommandId id{}; id < problem.commands.size(); ++id) {
    context.poll();
    add_effects(id);
  }
  // The target is the condition of one last effect.
  effects_.push_back({{}, {problem.target}, {}});
  for (const Effect& effect : effects_) {
    context.poll();
    const auto vertex = static_cast<Vertex>(needs_.size());
    needs_.push_back(static_cast<std::int32_t>(effect.conditions.size()));
    for (const Signal condition : effect.conditions) connect(condition, vertex);
  }
  first_edge_.resize(first_effect_ + 1);
  for (const auto& edge : edges_) ++first_edge_[edge.first];
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
  for (const auto& edge : std::vector(edges_.rbegin(), edges_.rend())) edges_[--first_edge_[edge.first]] = edge;
  supporters_.resize(needs_.size());
}

void Relaxation::add_effects(CommandId id) {
  const Command& command = problem_->commands[id];
  Effect certain{id, {command.guard}, {}};
  for (const Update& update : command.updates) {
    for (std::size_t index = 0; index < update.cases.size(); ++index) {
      const Signal fact = circuit_->is(update.var, update.cases[index].value);
      if (fact == top) break;
      if (index == 0 && update.cases[0].condition == top) {
        certain.facts.push_back(fact);
        break;
      }
      Effect& effect = effects_.emplace_back(Effect{id, {command.guard, update.cases[index].condition}, {fact}});
      // A case applies only if the earlier ones do not. To list them all would be quadratic, and leaving some out only
      // relaxes the problem further.
      for (std::size_t earlier = 0; earlier < std::min(index, tuning::guided::most_earlier_cases); ++earlier) {
        effect.conditions.push_back(~update.cases[earlier].condition);
      }
    }
  }
  if (!certain.facts.empty()) effects_.push_back(std::move(certain));
}

void Relaxation::connect(Signal from, Vertex to) {
  edges_.emplace_back(from.code, to);
  if (connected_[from.code]) return;
  connected_[from.code] = true;
  if (circuit_->is_gate(from.node())) {
    const auto operands = circuit_->operands(from.node());
    if (!from.negated()) needs_[from.code] = static_cast<std::int32_t>(operands.size());
    for (const Signal operand : operands) connect(operand.negated_if(from.negated()), from.code);
  } else if (from.node() != 0 && !as_fact(*circuit_, from)) {
    domains_[circuit_->variable(from.node())].negations.push_back(from);
  }
}

inline void Relaxation::support(Vertex vertex, Vertex by) {
  if (--missing_[vertex] != 0) return;
  supporters_[vertex] = by;
  (vertex < first_effect_ ? queue_ : ready_).push_back(vertex);
}

void Relaxation::reach_fact(Signal fact, Vertex by) {
  if (missing_[fact.code] <= 0) return;
  support(fact.code, by);
  Domain& domain = domains_[circuit_->variable(fact.node())];
  if (domain.negations.empty()) return;
  if (++domain.reached == 1) {
    domain.negation_of_first = ~fact;
    for (const Signal negation : domain.negations) {
      if (negation != ~fact) support(negation.code, fact.code);
    }
  } else if (domain.reached == 2) {
    support(domain.negation_of_first.code, fact.code);
  }
}

bool Relaxation::explore(const State& state) {
  missing_ = needs_;
  queue_.clear();
  ready_.clear();
  support(top.code, given);
  for (Var var{}; var < state.size(); ++var) {
    domains_[var].reached = 0;
    const std::uint32_t size = circuit_->domain_size(var);
    if (size == 1) continue;
    const bool open = state[var] == unpinned || circuit_->is_input(var);
    for (Value value = open ? Value{0} : state[var]; value < (open ? Value{size} : state[var] + 1); ++value) {
      reach_fact(circuit_->is(var, value), given);
    }
  }
  std::size_t applied = 0;
  for (std::size_t next = 0; next < queue_.size() && missing_.back() > 0;) {
    for (; next < queue_.size(); ++next) {
      const Vertex vertex = queue_[next];
      for (std::uint32_t edge = first_edge_[vertex]; edge < first_edge_[vertex + 1]; ++edge) {
        support(edges_[edge].second, vertex);
      }
      ticks_ += first_edge_[vertex + 1] - first_edge_[vertex];
    }
    for (; applied < ready_.size(); ++applied) {
      for (const Signal fact : effects_[ready_[applied] - first_effect_].facts) reach_fact(fact, ready_[applied]);
    }
  }
  ticks_ += needs_.size() / 8 + 2 * queue_.size() + 4 * ready_.size();
  return missing_.back() <= 0;
}

std::vector<CommandId> Relaxation::plan() {
  constexpr std::int32_t in_plan = 1 << 30U;
  std::vector<Vertex> stack{problem_->target.code};
  while (!stack.empty()) {
    const Vertex vertex = stack.back();
    stack.pop_back();
    if (vertex == given || std::exchange(missing_[vertex], in_plan) == in_plan) continue;
    ticks_ += 2;
    const Signal signal{vertex};
    if (vertex >= first_effect_) {
      for (const Signal condition : effects_[vertex - first_effect_].conditions) stack.push_back(condition.code);
    } else if (!signal.negated() && circuit_->is_gate(signal.node())) {
      for (const Signal operand : circuit_->operands(signal.node())) stack.push_back(operand.code);
    } else {
      stack.push_back(supporters_[vertex]);
    }
  }
  std::vector<CommandId> commands;
  std::unordered_map<Signal, std::vector<CommandId>> by_guard;
  std::unordered_map<CommandId, std::vector<Signal>> needed_facts;
  for (const Vertex vertex : ready_) {
    if (missing_[vertex] != in_plan) continue;
    const Effect& effect = effects_[vertex - first_effect_];
    const auto [entry, added] = needed_facts.try_emplace(effect.command);
    std::ranges::copy_if(effect.facts, std::back_inserter(entry->second), [&](Signal fact) {
      return missing_[fact.code] == in_plan && supporters_[fact.code] == vertex;
    });
    if (!added) continue;
    commands.push_back(effect.command);
    by_guard[problem_->commands[effect.command].guard].push_back(effect.command);
  }
  ticks_ += 60 * commands.size();
  // Commands with the same guard are the outcomes of one action, of which a real run takes only one. So an outcome is
  // dropped if another achieves all that the plan needs from it. Comparing them is quadratic, hence the bound.
  std::erase_if(commands, [&](CommandId id) {
    std::vector<CommandId>& outcomes = by_guard[problem_->commands[id].guard];
    const auto replaces = [&](CommandId other) {
      return other != id &&
             std::ranges::all_of(needed_facts[id], [&](Signal fact) { return may_achieve(other, fact); });
    };
    return outcomes.size() <= tuning::guided::most_outcomes && std::ranges::any_of(outcomes, replaces) &&
           std::erase(outcomes, id) > 0;
  });
  return commands;
}

bool Relaxation::may_achieve(CommandId id, Signal fact) const {
  return std::ranges::any_of(problem_->commands[id].updates, [&](const Update& update) {
    const auto gives = [&](const Update::Case& option) { return circuit_->is(update.var, option.value) == fact; };
    return std::ranges::any_of(update.cases, gives);
  });
}

Invariant Relaxation::unreached_facts() const {
  Invariant invariant;
  for (Var var{}; var < domains_.size(); ++var) {
    for (Value value{}; value < circuit_->domain_size(var); ++value) {
      const Signal fact = circuit_->is(var, value);
      if (missing_[fact.code] > 0) invariant.clauses.push_back({~fact});
    }
  }
  return invariant;
}

std::uint64_t Relaxation::take_work() {
  return std::exchange(ticks_, 0) / 256;
}

}  // namespace warrant
