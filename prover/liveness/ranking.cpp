#include "prover/liveness/ranking.hpp"

#include <algorithm>
#include <map>

#include "logic/frame.hpp"
#include "logic/graph.hpp"
#include "prover/invariants/parts.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant {

Ranking::Ranking(Circuit& circuit, const Reachability& problem, std::span<const FairnessPair> fairness,
                 const Context& context)
    : context_(&context),
      circuit_(&circuit),
      commands_(problem.commands),
      fairness_(fairness),
      step_(circuit),
      oracle_(circuit, context),
      invariant_(problem.constraint),
      updaters_(circuit.variable_count()),
      restricted_(commands_.size()),
      graphed_(circuit.variable_count()) {
  oracle_.observe(problem.on_work);
  oracle_.assume(invariant_);
  for (CommandId id{}; id < commands_.size(); ++id) {
    remaining_.push_back(commands_[id].guard);
    for (const Update& update : commands_[id].updates) updaters_[update.var].push_back(id);
  }
  for (const std::vector<CommandId>& updaters : updaters_) risers_.push_back({updaters});
  fallers_ = risers_;
}

void Ranking::select(CommandId id) {
  context_->poll();
  step_.select(commands_[id]);
}

bool Ranking::possible(CommandId id, std::initializer_list<Signal> conditions) {
  std::vector<Signal> query(conditions);
  query.push_back(remaining_[id]);
  return oracle_.has_implicant(query);
}

void Ranking::restrict(CommandId id, Signal condition) {
  if (condition == top) return;
  restrict(id, condition, possible(id, {condition}));
}

void Ranking::restrict(CommandId id, Signal condition, bool can_hold) {
  remaining_[id] = can_hold ? circuit_->all({remaining_[id], condition}) : bottom;
  restricted_[id] = ++clock_;
}

void Ranking::strengthen(const std::vector<Signal>& invariant) {
  const Signal added = circuit_->all(invariant);
  rank_.invariant.insert(rank_.invariant.end(), invariant.begin(), invariant.end());
  invariant_ = circuit_->all({invariant_, added});
  oracle_.assume(added);
  strengthened_ = ++clock_;
  std::vector<std::vector<Signal>> queries;
  queries.reserve(remaining_.size());
  for (const Signal remains : remaining_) queries.push_back({remains});
  const std::vector<bool> possible = oracle_.have_implicants(queries);
  for (CommandId id{}; id < commands_.size(); ++id) {
    if (!possible[id]) remaining_[id] = bottom;
  }
}

void Ranking::push_bit(Signal bit, std::uint32_t tag) {
  rank_.bits.push_back(bit);
  rank_.tags.push_back(tag);
}

Signal Ranking::keeps(Signal bit, CommandId id) {
  if (remaining_[id] == bottom) return top;
  select(id);
  return circuit_->implies(step_.before(bit), step_.after(bit));
}

void Ranking::add_bit(Signal bit) {
  push_bit(bit, 0);
  std::vector<CommandId> ids;
  for (const Var var : circuit_->support({&bit, 1}))
    ids.insert(ids.end(), updaters_[var].begin(), updaters_[var].end());
  sort_unique(ids);
  std::vector<CommandId> asked;
  std::vector<std::vector<Signal>> queries;
  for (const CommandId id : ids) {
    const Signal condition = keeps(bit, id);
    if (condition == top) continue;
    asked.push_back(id);
    queries.push_back({condition, remaining_[id]});
  }
  const std::vector<bool> possible = oracle_.have_implicants(queries);
  for (std::size_t i = 0; i < asked.size(); ++i) restrict(asked[i], queries[i][0], possible[i]);
}

// No remaining transition may enter or leave the region.
void Ranking::add_unfair_region(Signal region, std::size_t pair) {
  push_bit(region, static_cast<std::uint32_t>(pair + 1));
  for (CommandId id{}; id < commands_.size(); ++id) {
    if (remaining_[id] == bottom || fairness_[pair].request[id] == bottom) continue;
    select(id);
    restrict(id, ~circuit_->all({step_.before(region), fairness_[pair].request[id]}));
  }
}

// `commands` are all that may fire in the region.
bool Ranking::try_unfair_region(Signal region, std::span<const CommandId> commands) {
  bool added = false;
  for (std::size_t pair = 0; pair < fairness_.size(); ++pair) {
    const auto happens = [&](const std::vector<Signal>& event) {
      return std::ranges::any_of(commands, [&](CommandId id) { return possible(id, {region, event[id]}); });
    };
    if (!happens(fairness_[pair].request) || happens(fairness_[pair].response)) continue;
    const std::vector<Signal> before = remaining_;
    add_unfair_region(region, pair);
    added = added || before != remaining_;
  }
  return added;
}

bool Ranking::can_become(Signal literal, Movers& movers) {
  for (; !movers.commands.empty(); movers.commands.pop_back(), movers.seen = 0) {
    const CommandId id = movers.commands.back();
    if (remaining_[id] == bottom) continue;
    if (movers.seen >= std::max(strengthened_, restricted_[id])) return true;
    select(id);
    movers.seen = clock_;
    if (possible(id, {~literal, step_.after(literal)})) return true;
  }
  return false;
}

bool Ranking::add_literal_bits(std::span<const Var> variables) {
  context_->poll();
  const std::size_t before = rank_.bits.size();
  for (const Var var : variables) {
    if (circuit_->domain_size(var) != 2) continue;
    const Signal holds = circuit_->is(var);
    const bool rises = can_become(holds, risers_[var]);
    if (rises == can_become(~holds, fallers_[var])) continue;
    add_bit(holds.negated_if(rises));
    (rises ? risers_ : fallers_)[var].commands.clear();
  }
  return rank_.bits.size() > before;
}

// The changes of the variable's value that remaining transitions may make.
// Nothing if a command may set a large variable whatever its value, which makes the graph dense and says little.
std::optional<std::vector<Ranking::ValueEdge>> Ranking::value_graph(Var var) {
  std::vector<ValueEdge> edges;
  std::vector<ValueEdge> doubtful;
  std::vector<std::vector<Signal>> queries;
  for (const CommandId id : updaters_[var]) {
    if (remaining_[id] == bottom) continue;
    const Command& command = commands_[id];
    const std::optional<Value> pinned = pinned_value(*circuit_, circuit_->conjuncts(command.guard), var);
    select(id);
    for (const Update::Case& option : std::ranges::find(command.updates, var, &Update::var)->cases) {
      const std::optional<Value> only =
          pinned ? pinned : pinned_value(*circuit_, circuit_->conjuncts(option.condition), var);
      if (!only && circuit_->domain_size(var) > tuning::ranks::large_domain) return std::nullopt;
      const Signal arrives = step_.after(circuit_->is(var, option.value));
      for (Value from = only.value_or(Value{0}); from < (only ? *only + 1 : Value{circuit_->domain_size(var)});
           ++from) {
        if (from == option.value) continue;
        const bool certain = pinned && arrives == top;
        (certain ? edges : doubtful).push_back({from, option.value, id});
        if (!certain) queries.push_back({circuit_->is(var, from), arrives, remaining_[id]});
      }
    }
  }
  const std::vector<bool> possible = oracle_.have_implicants(queries);
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    if (possible[i]) edges.push_back(doubtful[i]);
  }
  return edges;
}

bool Ranking::add_component_bits(Var var) {
  const auto changed = [&](CommandId id) { return restricted_[id] > graphed_[var]; };
  if (strengthened_ <= graphed_[var] && std::ranges::none_of(updaters_[var], changed)) return false;
  context_->poll();
  const std::size_t before = rank_.bits.size();
  if (std::optional<std::vector<ValueEdge>> edges = value_graph(var)) {
    Successors graph(circuit_->domain_size(var));
    for (const ValueEdge& edge : *edges) graph[edge.from].push_back(edge.to);
    const std::vector<std::size_t> component = strong_components(graph);
    std::vector<std::vector<Signal>> members(std::ranges::max(component) + 1);
    for (Value value{}; value < component.size(); ++value)
      members[component[value]].push_back(circuit_->is(var, value));
    std::vector<Signal> regions;
    regions.reserve(members.size());
    for (const std::vector<Signal>& values : members) regions.push_back(circuit_->any(values));
    // Sources come first, so that an edge lowers the bit of its source before it raises that of its target.
    std::erase_if(*edges, [&](const ValueEdge& edge) { return component[edge.from] == component[edge.to]; });
    std::ranges::stable_sort(*edges, std::greater(), [&](const ValueEdge& edge) { return component[edge.from]; });
    for (const ValueEdge& edge : *edges) {
      if (remaining_[edge.command] == bottom) continue;
      const Signal region = regions[component[edge.from]];
      if (rank_.bits.size() == before || rank_.bits.back() != region) push_bit(region, 0);
      restrict(edge.command, keeps(region, edge.command));
    }
    if (!fairness_.empty() && regions.size() > 1) add_unfair_components(var, component, regions);
  }
  graphed_[var] = clock_;
  return rank_.bits.size() > before;
}

std::vector<Signal> Ranking::cyclic_changes(Var var) {
  // Once the components of the graph have their bits, the edges that remain are just those on cycles.
  std::map<std::pair<Value, Value>, std::vector<Signal>> changes;
  for (const ValueEdge& edge : value_graph(var).value_or(std::vector<ValueEdge>{})) {
    select(edge.command);
    const Signal arrives = step_.after(circuit_->is(var, edge.to));
    changes[{edge.from, edge.to}].push_back(
        circuit_->all({remaining_[edge.command], circuit_->is(var, edge.from), arrives}));
  }
  std::vector<Signal> result;
  for (const auto& [change, ways] : changes) {
    if (const Signal states = circuit_->any(ways); !circuit_->reads_input(states)) result.push_back(states);
  }
  return result;
}

void Ranking::add_unfair_components(Var var, const std::vector<std::size_t>& component,
                                    const std::vector<Signal>& regions) {
  std::map<std::size_t, std::vector<CommandId>> within;
  std::vector<CommandId> anywhere;
  for (CommandId id{}; id < commands_.size(); ++id) {
    if (remaining_[id] == bottom) continue;
    context_->poll();
    const std::optional<Value> pinned = pinned_value(*circuit_, circuit_->conjuncts(commands_[id].guard), var);
    (pinned ? within[component[*pinned]] : anywhere).push_back(id);
  }
  for (auto& [index, ids] : within) {
    ids.insert(ids.end(), anywhere.begin(), anywhere.end());
    try_unfair_region(regions[index], ids);
  }
}

void Ranking::add_cheap_bits(std::span<const Var> variables) {
  const std::vector<CommandId> all = every_command(commands_);
  // `possible` may say yes to a transition that no longer remains, so the last step below could seem to make progress
  // for ever. It gets a bounded number of turns.
  std::size_t fair_turns = tuning::ranks::turns_per_pair * fairness_.size();
  for (bool progress = true; progress;) {
    while (add_literal_bits(variables)) {
    }
    progress = false;
    for (const Var var : variables) {
      if (circuit_->domain_size(var) > 2 && add_component_bits(var)) progress = true;
    }
    if (!progress && fair_turns > 0 && try_unfair_region(top, all)) {
      --fair_turns;
      progress = true;
    }
  }
}

std::optional<std::pair<State, Move>> Ranking::some_remaining() {
  for (std::size_t tried = 0; tried < commands_.size(); ++tried) {
    cursor_ = static_cast<CommandId>((cursor_ + 1) % commands_.size());
    if (remaining_[cursor_] == bottom) continue;
    if (std::optional<State> state = oracle_.model({remaining_[cursor_]})) {
      Move move = take_inputs(*circuit_, *state, cursor_);
      return std::pair(std::move(*state), std::move(move));
    }
    remaining_[cursor_] = bottom;
    restricted_[cursor_] = ++clock_;
  }
  return std::nullopt;
}

}  // namespace warrant
