#include "prover/invariants/walks.hpp"

#include <algorithm>
#include <utility>

#include "prover/search/start.hpp"
#include "prover/tuning.hpp"

namespace warrant {

Walks::Walks(const Circuit& circuit, const Reachability& problem, Oracle& starts, Samples& samples,
             const Context& context)
    : circuit_(&circuit),
      context_(&context),
      commands_(problem.commands),
      samples_(&samples),
      starts_(&starts),
      oracle_(circuit, context),
      fired_(commands_.size()),
      input_set_(circuit.variable_count()) {
  const State pinned = pinned_values(circuit, problem.initial);
  for (Var var{}; var < circuit.variable_count(); ++var) {
    if (circuit.is_input(var)) inputs_.push_back(var);
    if (pinned[var] == unpinned && circuit.domain_size(var) > 1) free_.push_back(var);
  }
}

void Walks::restart_with(std::span<const CommandId> commands) {
  const Circuit& circuit = *circuit_;
  unpinned_ = {};
  pinned_.clear();
  branch_points_.clear();
  at_.reset();
  steps_ = steps_without_news_ = 0;
  for (const CommandId id : commands) {
    context_->poll();
    fired_[id] = 0;
    NodeId pin{};
    std::uint32_t widest = 2;
    for (const Signal conjunct : circuit.conjuncts(commands_[id].guard)) {
      if (!circuit.is_atom(conjunct.node()) || conjunct.negated() || circuit.reads_input(conjunct)) continue;
      const std::uint32_t size = circuit.domain_size(circuit.variable(conjunct.node()));
      if (size > widest) pin = conjunct.node();
      widest = std::max(widest, size);
    }
    if (pin == 0) {
      unpinned_.commands.push_back(id);
    } else {
      auto& by_value = pinned_[circuit.variable(pin)];
      by_value.resize(widest);
      by_value[circuit.value(pin)].commands.push_back(id);
    }
  }
}

std::optional<Move> Walks::choose_inputs(CommandId id, const State& state) {
  const Signal guard = commands_[id].guard;
  if (assumed_guard_ != id) {
    oracle_.retract(0);
    oracle_.assume(guard);
    assumed_guard_ = id;
  }
  std::vector<Signal> query{guard};
  for (Var var{}; var < circuit_->variable_count(); ++var) {
    if (!circuit_->is_input(var)) query.push_back(circuit_->is(var, state[var]));
  }
  // Inputs that were never set come first. Each move has its own chance, in eighths, of setting a Boolean input, since
  // some states are reached only with few inputs set and some only with many.
  for (std::size_t i = inputs_.size(); i > 1; --i) std::swap(inputs_[i - 1], inputs_[random_() % i]);
  std::ranges::stable_partition(inputs_, [&](Var input) { return !input_set_[input]; });
  const auto density = 1 + random_() % 7;
  std::vector<Signal> preferred;
  for (const Var input : inputs_) {
    const std::uint32_t size = circuit_->domain_size(input);
    preferred.push_back(circuit_->is(
        input, size == 2 ? static_cast<Value>(random_() % 8 < density) : static_cast<Value>(random_() % size)));
  }
  ticks_ += 4 * circuit_->variable_count();
  const std::optional<Cube> cube = oracle_.implicant(query, preferred);
  if (!cube) return std::nullopt;
  State valuation = complete(*circuit_, *cube);
  return take_inputs(*circuit_, valuation, id);
}

// Whether the command may be enabled and may change the state.
bool Walks::is_useful(const Command& command, Evaluator& evaluator) {
  ticks_ += 3;
  if (circuit_->reads_input(command.guard)) return true;
  if (!evaluator.holds(command.guard)) return false;
  ticks_ += 4 * command.updates.size();
  const auto changes = [&](const Update& update) { return evaluator.outcome(update) != evaluator.state()[update.var]; };
  return !inputs_.empty() || std::ranges::any_of(command.updates, changes);
}

std::optional<Move> Walks::choose() {
  Evaluator& evaluator = samples_->visit(*at_);
  std::optional<CommandId> best;
  std::uint64_t best_key = 0;
  std::size_t useful = 0;
  const auto consider = [&](Candidates& candidates) {
    const std::size_t count = candidates.commands.size();
    for (std::size_t tried = 0, found = 0; tried < count && found < tuning::walks::enough_commands; ++tried) {
      // Only a window of a long list is looked at, and the window moves on at random.
      const CommandId id = candidates.commands[(candidates.cursor + tried) % count];
      if (!is_useful(commands_[id], evaluator)) continue;
      ++useful;
      const std::uint64_t key = (std::uint64_t{fired_[id]} << 31U) + random_();
      if (!best || key < best_key) {
        best = id;
        best_key = key;
      }
      if (++found == tuning::walks::enough_commands) candidates.cursor += 1 + random_() % (tried + 1);
    }
  };
  consider(unpinned_);
  for (auto& [var, by_value] : pinned_) consider(by_value[evaluator.state()[var]]);
  if (!best) return std::nullopt;
  if (fired_[*best]++ == 0) {
    steps_without_news_ = 0;
    if (useful > 1) branch_points_.push_back(*at_);
  }
  return inputs_.empty() ? Move{*best, {}} : choose_inputs(*best, evaluator.state());
}

void Walks::restart() {
  length_ = 0;
  if (!free_.empty() && random_() % 2 == 0) {
    for (std::size_t i = free_.size(); i > 1; --i) std::swap(free_[i - 1], free_[random_() % i]);
    std::vector<Signal> preferred;
    preferred.reserve(free_.size());
    for (const Var var : free_)
      preferred.push_back(circuit_->is(var, static_cast<Value>(random_() % circuit_->domain_size(var))));
    at_ = samples_->add_start(*starts_->model(std::span<const Signal>(), preferred));
  } else if (!branch_points_.empty()) {
    at_ = branch_points_.back();
    branch_points_.pop_back();
  } else {
    at_ = random_() % 2 == 0 ? 0 : static_cast<Samples::Id>(random_() % samples_->size());
  }
}

void Walks::explore_from(Samples::Id sample) {
  const std::optional<Samples::Id> was = std::exchange(at_, sample);
  for (int count = 0; count < tuning::walks::few_steps && at_; ++count) take_step();
  at_ = was;
}

void Walks::advance() {
  // After each so many steps that found nothing new, the walk goes back to a branch point. If there is none, it
  // restarts only one time in three, since some commands are enabled only after a long way.
  const bool due = steps_without_news_ > 0 && steps_without_news_ % tuning::walks::review_interval == 0;
  if (!at_ || ++length_ > tuning::walks::longest_walk || (due && (!branch_points_.empty() || random_() % 3 == 0)))
    restart();
  take_step();
}

void Walks::take_step() {
  context_->poll();
  ++steps_;
  ++steps_without_news_;
  const std::optional<Move> move = choose();
  at_ = move ? samples_->add_successor(*at_, *move) : std::nullopt;
  if (!at_) return;
  for (const auto& [input, value] : move->inputs) {
    if (!input_set_[input]) steps_without_news_ = 0;
    input_set_[input] = true;
  }
  ticks_ += 10 * commands_[move->command].updates.size();
}

}  // namespace warrant
