#include "prover/diagrams/walk.hpp"

#include <algorithm>
#include <stdexcept>

namespace warrant::diagrams {
namespace {

std::vector<Var> inputs_of(StateSets& sets, Diagram relation) {
  std::vector<Var> inputs = sets.support(relation).tested;
  std::erase_if(inputs, [&](Var var) { return !sets.system().circuit.is_input(var); });
  return inputs;
}

std::optional<Var> variable_set_by(const System& system, CommandId command, Var input) {
  for (const Update& update : system.commands()[command].updates) {
    const bool fits = system.circuit.domain_size(update.var) == system.circuit.domain_size(input);
    if (fits && !update.cases.empty() && update.cases[0].condition == system.circuit.is(input, Value{0}))
      return update.var;
  }
  return std::nullopt;
}

}  // namespace

// Each input gets the first value that will do. One that sets a variable at will leaves it as it is, if it can.
Move Walk::with_inputs(CommandId command, Diagram relation, Diagram here, Diagram target) {
  Move move{command, {}};
  for (const Var input : inputs_of(*sets_, relation)) {
    const auto will_do = [&](Value value) {
      return sets_->leads(here, sets_->both(relation, sets_->is(input, value)), target);
    };
    const std::optional<Var> set = variable_set_by(sets_->system(), command, input);
    Value value = set && will_do(state()[*set]) ? state()[*set] : Value{0};
    while (!will_do(value)) ++value;
    relation = sets_->both(relation, sets_->is(input, value));
    if (value != 0) move.inputs.emplace_back(input, value);
  }
  return move;
}

void Walk::step(const Steps& steps, Diagram target) {
  const System& system = sets_->system();
  const Diagram here = sets_->single(state());
  for (std::size_t index = 0; index < steps.commands.size(); ++index) {
    const Command& command = system.commands()[steps.commands[index]];
    if (!system.circuit.reads_input(command.guard) && !evaluator_.holds(command.guard)) continue;
    if (!sets_->leads(here, steps.relations[index], target)) continue;
    states_.push_back(state());
    moves_.push_back(with_inputs(steps.commands[index], steps.relations[index], here, target));
    if (evaluator_.take(command, moves_.back())) return;
  }
  throw std::logic_error("no step leads where the diagrams say");
}

void Walk::go(const Steps& steps, Diagram region, Diagram target) {
  std::vector<Diagram> rings{sets_->single(state())};
  for (Diagram open = region; !sets_->leads(rings.back(), always, target);) {
    if (rings.back() == never) throw std::logic_error("no path leads where the diagrams say");
    open = sets_->minus(open, rings.back());
    rings.push_back(sets_->both(sets_->image(rings.back(), steps.all), open));
  }
  rings.back() = sets_->single(sets_->some_state(sets_->both(rings.back(), target)));
  for (std::size_t ring = rings.size() - 1; ring-- > 0;)
    rings[ring] = sets_->sources(rings[ring], steps.all, rings[ring + 1]);
  for (const Diagram ring : std::span(rings).subspan(1)) step(steps, ring);
}

bool Walk::has_taken(const Event& event) {
  Evaluator evaluator(sets_->system().circuit, state());
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    sets_->pulse();
    for (Var var{}; var < states_[index].size(); ++var) evaluator.set(var, states_[index][var]);
    evaluator.set_inputs(moves_[index]);
    if (evaluator.holds(event.at(moves_[index].command))) return true;
  }
  return false;
}

// If there is no way back, the walk has entered a lower component, and starts again there (Clarke, Grumberg, McMillan
// and Zhao, "Efficient Generation of Counterexamples and Witnesses in Symbolic Model Checking", DAC 1995).
void Walk::loop_in(const Descent::Core& core) {
  const Diagram region = core.region;
  std::vector<std::pair<const Event*, Steps>> owed;
  for (const Fairness& pair : sets_->system().fairness) {
    if (sets_->leads(region, sets_->restricted(core.steps, pair.request).all, region))
      owed.emplace_back(&pair.response, sets_->restricted(core.steps, pair.response));
  }
  while (true) {
    moves_.clear();
    states_.clear();
    const Diagram start = sets_->single(state());
    const Diagram ahead = sets_->closure(StateSets::Direction::forward, start, core.steps.all, region);
    const Diagram component = sets_->closure(StateSets::Direction::backward, start, core.steps.all, ahead);
    const auto take_one_of = [&](const Steps& kind) {
      const bool returns = sets_->contains(component, state()) && sets_->leads(component, kind.all, component);
      const Diagram scope = returns ? component : region;
      go(core.steps, scope, sets_->sources(scope, kind.all, scope));
      step(kind, scope);
    };
    for (const auto& [event, responses] : owed) {
      if (!has_taken(*event)) take_one_of(responses);
    }
    if (moves_.empty()) take_one_of(core.steps);
    if (sets_->contains(component, state())) return go(core.steps, component, start);
  }
}

// Each input in turn gets the first value with which the rest can still succeed.
std::optional<std::vector<checker::Witness>> witnesses(StateSets& sets, Diagram from, const Steps& steps, Diagram to) {
  if (std::ranges::all_of(steps.relations, [&](Diagram relation) { return inputs_of(sets, relation).empty(); }))
    return std::nullopt;
  std::vector<checker::Witness> result;
  for (std::size_t index = 0; index < steps.commands.size(); ++index) {
    Diagram relation = steps.relations[index];
    if (!sets.leads(from, relation, to)) continue;
    checker::Witness& witness = result.emplace_back(checker::Witness{steps.commands[index], {}});
    for (const Var input : inputs_of(sets, relation)) {
      Update& choice = witness.inputs.emplace_back(Update{input, {}});
      Diagram open = from;
      Diagram chosen = never;
      for (Value value{}; value < sets.system().circuit.domain_size(input); ++value) {
        const Diagram states = sets.sources(open, sets.both(relation, sets.is(input, value)), to);
        if (value != 0 && states != never) choice.cases.push_back({states == from ? top : sets.signal(states), value});
        open = sets.minus(open, states);
        chosen = sets.either(chosen, sets.both(states, sets.is(input, value)));
      }
      relation = sets.both(relation, chosen);
    }
  }
  return result;
}

}  // namespace warrant::diagrams
