#include "prover/search/machine.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "prover/search/start.hpp"
#include "prover/tuning.hpp"

namespace warrant {

Machine::Machine(const Reachability& problem, const Context& context, const Options& options)
    : problem_(&problem),
      context_(&context),
      self_loops_(options.self_loops),
      fields_(problem.circuit->variable_count()) {
  lay_out(options.order, false);
  width_ = current_.size();
  lay_out(options.order, true);
  actions_.reserve(problem.commands.size());
  usable_ = std::ranges::all_of(problem.commands,
                                [&](const Command& command) { return compile_command(command, options.pairs); });
  if (!usable_) return;
  gates_.push_back({0, 0});
  for (NodeId node{}; node < problem.circuit->size(); ++node) compile_node(node);
  known_.resize(problem.circuit->size());
  index_commands();
}

// The first variable of the order gets the highest bits of the last word.
void Machine::lay_out(std::span<const Var> order, bool inputs) {
  const Circuit& circuit = *problem_->circuit;
  current_.push_back(0);
  std::uint32_t used = 0;
  for (Var place{}; place < fields_.size(); ++place) {
    const Var var = order.empty() ? place : order[order.size() - 1 - place];
    if (circuit.is_input(var) != inputs) continue;
    const std::uint32_t bits = std::max<std::uint32_t>(std::bit_width(circuit.domain_size(var) - 1), 1);
    if (used + bits > std::numeric_limits<Word>::digits) {
      current_.push_back(0);
      used = 0;
    }
    fields_[var] = {((Word{1} << bits) - 1) << used, static_cast<std::uint32_t>(current_.size() - 1), used};
    used += bits;
  }
}

// Adds `var = value` to a recent entry of the list for the same word, or as a new one.
void Machine::merge(std::vector<Bits>& list, std::size_t from, Var var, Value value) const {
  const Field& field = fields_[var];
  for (std::size_t at = list.size(); at > from && at + tuning::machine::recent_entries > list.size(); --at) {
    Bits& bits = list[at - 1];
    if (!bits.equal || bits.word != field.word || (bits.mask & field.mask) != 0) continue;
    bits.mask |= field.mask;
    bits.value |= Word{value} << field.shift;
    return;
  }
  list.push_back({field.mask, Word{value} << field.shift, field.word, true});
}

void Machine::compile_node(NodeId node) {
  context_->poll();
  const Circuit& circuit = *problem_->circuit;
  const Signal self = Signal::of(node);
  for (const Signal operand : circuit.is_gate(node) ? circuit.operands(node) : std::span(&self, node == 0 ? 0 : 1)) {
    if (const auto fact = as_fact(circuit, operand)) {
      merge(tests_, gates_.back().tests, fact->first, fact->second);
    } else if (circuit.is_atom(operand.node())) {
      const Field& field = fields_[circuit.variable(operand.node())];
      tests_.push_back({field.mask, Word{circuit.value(operand.node())} << field.shift, field.word, false});
    } else {
      operands_.push_back(operand);
    }
  }
  gates_.push_back({static_cast<std::uint32_t>(tests_.size()), static_cast<std::uint32_t>(operands_.size())});
}

bool Machine::compile_command(const Command& command, std::span<const Fairness> pairs) {
  context_->poll();
  const Circuit& circuit = *problem_->circuit;
  Action& action = actions_.emplace_back(Action{command.guard, static_cast<MoveId>(owners_.size())});
  std::vector<Signal> readers;
  if (circuit.reads_input(command.guard)) readers.push_back(command.guard);
  for (const Update& update : command.updates) {
    if (!update.cases.empty() && update.cases.front().condition == top) {
      merge(action.writes, 0, update.var, update.cases.front().value);
      continue;
    }
    action.conditional.push_back(&update);
    for (const Update::Case& option : update.cases) {
      if (circuit.reads_input(option.condition)) readers.push_back(option.condition);
    }
  }
  for (const Fairness& pair : pairs) {
    for (const Event* event : {&pair.request, &pair.response}) {
      const Signal signal = event->at(static_cast<CommandId>(actions_.size() - 1));
      if (circuit.reads_input(signal)) readers.push_back(signal);
    }
  }
  if (!readers.empty()) action.inputs = circuit.support(readers);
  std::erase_if(action.inputs, [&](Var var) { return !circuit.is_input(var); });
  for (const Var input : action.inputs) {
    if (std::uint64_t{action.choices} * circuit.domain_size(input) > tuning::machine::most_choices) return false;
    action.choices *= circuit.domain_size(input);
  }
  owners_.insert(owners_.end(), action.choices, static_cast<CommandId>(actions_.size() - 1));
  return owners_.size() <= tuning::machine::most_moves;
}

// The key of a command is the fact of its guard that seems least likely: of the largest domain, and not `false`.
void Machine::index_commands() {
  const Circuit& circuit = *problem_->circuit;
  std::vector<std::size_t> places(fields_.size());
  for (CommandId id{}; id < actions_.size(); ++id) {
    context_->poll();
    if (actions_[id].guard == bottom) continue;
    std::pair<Var, Value> key;
    std::uint64_t rarity = 0;
    for (const Signal conjunct : circuit.conjuncts(actions_[id].guard)) {
      const auto fact = as_fact(circuit, conjunct);
      if (!fact || circuit.is_input(fact->first)) continue;
      const std::uint64_t score = 2 * std::uint64_t{circuit.domain_size(fact->first)} + (fact->second != 0 ? 1 : 0);
      if (score > rarity) std::tie(rarity, key) = std::pair(score, *fact);
    }
    if (rarity == 0) {
      unindexed_.push_back(id);
      continue;
    }
    if (places[key.first] == 0) {
      indexes_.push_back({key.first, std::vector<std::vector<CommandId>>(circuit.domain_size(key.first))});
      places[key.first] = indexes_.size();
    }
    indexes_[places[key.first] - 1].by_value[key.second].push_back(id);
  }
}

std::uint64_t Machine::take_work() {
  const std::uint64_t work = ticks_ / tuning::machine::ticks_per_unit;
  ticks_ %= tuning::machine::ticks_per_unit;
  return work;
}

void Machine::set(Word* state, Var var, Value value) const {
  const Field& field = fields_[var];
  state[field.word] = (state[field.word] & ~field.mask) | Word{value} << field.shift;
}

std::vector<Word> Machine::pack(const State& state) const {
  std::vector<Word> words(width_);
  for (Var var{}; var < fields_.size(); ++var) {
    if (fields_[var].word < width_) set(words.data(), var, state[var]);
  }
  return words;
}

State Machine::unpack(const Word* state) const {
  State values(fields_.size());
  for (Var var{}; var < fields_.size(); ++var) {
    if (fields_[var].word < width_) values[var] = get(state, var);
  }
  return values;
}

std::optional<std::vector<Word>> Machine::starts() {
  const Circuit& circuit = *problem_->circuit;
  State pinned = pinned_values(circuit, problem_->initial);
  std::vector<Var> open;
  std::uint64_t candidates = 1;
  for (Var var{}; var < pinned.size(); ++var) {
    if (pinned[var] != unpinned) continue;
    candidates *= circuit.domain_size(var);
    if (candidates > tuning::machine::most_starts) return std::nullopt;
    open.push_back(var);
    pinned[var] = Value{0};
  }
  std::vector<Word> state = pack(pinned);
  std::vector<Word> result;
  for (Value candidate{}; candidate < candidates; ++candidate) {
    std::uint32_t digits = candidate;
    for (const Var var : open) {
      set(state.data(), var, Value{digits % circuit.domain_size(var)});
      digits /= circuit.domain_size(var);
    }
    look_at(state.data());
    if (holds(problem_->initial) && holds(problem_->constraint))
      result.insert(result.end(), state.begin(), state.end());
  }
  return result;
}

void Machine::look_at(const Word* state) {
  context_->poll();
  current_[0] = state[0];
  if (width_ > 1) std::copy_n(state + 1, width_ - 1, current_.begin() + 1);
  ++epoch_;
}

inline bool Machine::holds(Signal signal) {
  const Gate* gate = &gates_[signal.node()];
  ticks_ += 2;
  for (std::uint32_t at = gate[0].tests; at < gate[1].tests; ++at) {
    const Bits& test = tests_[at];
    if (((current_[test.word] & test.mask) == test.value) != test.equal) return signal.negated();
  }
  return (gate[0].operands == gate[1].operands || operands_hold(signal.node())) != signal.negated();
}

bool Machine::operands_hold(NodeId node) {
  if (known_[node] / 2 == epoch_) return known_[node] % 2 == 1;
  bool result = true;
  for (std::uint32_t at = gates_[node].operands; result && at < gates_[node + 1].operands; ++at) {
    result = holds(operands_[at]);
  }
  known_[node] = 2 * epoch_ + (result ? 1 : 0);
  return result;
}

bool Machine::satisfies(Signal signal) {
  return holds(signal);
}

void Machine::choose_inputs(MoveId move) {
  const Action& action = actions_[owners_[move]];
  std::uint32_t digits = move - action.first_move;
  for (const Var input : action.inputs) {
    set(current_.data(), input, Value{digits % problem_->circuit->domain_size(input)});
    digits /= problem_->circuit->domain_size(input);
  }
  ++epoch_;
  ticks_ += action.inputs.size();
}

bool Machine::is_target(const Word* state) {
  look_at(state);
  return holds(problem_->target);
}

void Machine::apply(const Action& action, MoveId move) {
  const std::size_t offset = moves_.size() * width_;
  if (successors_.size() < offset + width_) successors_.resize(2 * (offset + width_));
  Word* next = &successors_[offset];
  next[0] = current_[0];
  if (width_ > 1) std::copy_n(current_.begin() + 1, width_ - 1, next + 1);
  for (const Bits& write : action.writes) next[write.word] = (next[write.word] & ~write.mask) | write.value;
  for (const Update* update : action.conditional) {
    const auto taken = std::ranges::find_if(update->cases, [&](const auto& option) { return holds(option.condition); });
    if (taken != update->cases.end()) set(next, update->var, taken->value);
  }
  // This includes the cost of the caller's look-up of the successor.
  ticks_ += 12 + width_;
  if (self_loops_ || next[0] != current_[0] || !std::equal(next + 1, next + width_, current_.begin() + 1))
    moves_.push_back(move);
}

inline void Machine::try_command(CommandId command) {
  const Action& action = actions_[command];
  if (action.inputs.empty()) {
    if (holds(action.guard)) apply(action, action.first_move);
    return;
  }
  context_->poll();
  for (MoveId move = action.first_move; move < action.first_move + action.choices; ++move) {
    choose_inputs(move);
    if (holds(action.guard)) apply(action, move);
  }
}

std::size_t Machine::expand(const Word* state) {
  look_at(state);
  moves_.clear();
  ticks_ += 2 + indexes_.size();
  for (const Index& index : indexes_) {
    for (const CommandId command : index.by_value[get(current_.data(), index.var)]) try_command(command);
  }
  for (const CommandId command : unindexed_) try_command(command);
  return moves_.size();
}

Move Machine::decode(MoveId move) const {
  Move result{owners_[move], {}};
  const Action& action = actions_[result.command];
  std::uint32_t digits = move - action.first_move;
  for (const Var input : action.inputs) {
    const std::uint32_t size = problem_->circuit->domain_size(input);
    if (digits % size != 0) result.inputs.emplace_back(input, Value{digits % size});
    digits /= size;
  }
  return result;
}

}  // namespace warrant
