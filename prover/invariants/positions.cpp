#include <algorithm>
#include <deque>
#include <map>

#include "logic/frame.hpp"
#include "logic/step.hpp"
#include "prover/invariants/cheap.hpp"
#include "prover/sat/justifier.hpp"
#include "prover/search/start.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class PositionFacts {
 public:
  PositionFacts(Circuit& circuit, std::span<const Command> commands, Var control, Value start, const Context& context)
      : circuit_(circuit),
        context_(context),
        control_(control),
        step_(circuit),
        known_(circuit),
        leaving_(circuit.domain_size(control)),
        facts_(circuit.domain_size(control)),
        untracked_(circuit.variable_count()) {
    untracked_[control] = true;
    meet(start, {});
    for (const Command& command : commands) {
      context.poll();
      if (const auto position = pinned_value(circuit, circuit.conjuncts(command.guard), control)) {
        leaving_[*position].push_back(&command);
        continue;
      }
      // It may fire anywhere, so nothing is known of what it touches or of where it leads.
      for (const Update& update : command.updates) {
        untracked_[update.var] = true;
        if (update.var != control) continue;
        for (const Update::Case& option : update.cases) meet(option.value, {});
      }
    }
  }

  std::vector<Signal> solve() {
    for (; !pending_.empty(); pending_.pop_front()) {
      const Value position = pending_.front();
      for (const Command* command : leaving_[position]) transfer(position, *command);
    }
    std::vector<Signal> conjuncts;
    for (Value position{}; position < facts_.size(); ++position) {
      const Signal here = circuit_.is(control_, position);
      for (const Signal fact : facts_[position].value_or(Cube{bottom}))
        conjuncts.push_back(circuit_.implies(here, fact));
    }
    return conjuncts;
  }

 private:
  // A path arrives at the position with these facts, so only they can be kept there.
  void meet(Value position, Cube cube) {
    std::optional<Cube>& facts = facts_[position];
    if (!facts) {
      cube.resize(std::min(cube.size(), tuning::guesses::most_facts_at_position));
      facts = std::move(cube);
    } else if (std::erase_if(*facts, [&](Signal fact) { return std::ranges::find(cube, fact) == cube.end(); }) == 0) {
      return;
    }
    pending_.push_back(position);
  }

  [[nodiscard]] bool tracked(Var var) const { return !untracked_[var] && !circuit_.is_input(var); }

  void transfer(Value position, const Command& command) {
    context_.poll();
    Cube before = *facts_[position];
    known_.clear();
    for (const Signal fact : before) known_.assign_units(fact);
    const Signal guard = known_(command.guard);
    if (guard == bottom) return;
    for (const Signal conjunct : circuit_.conjuncts(guard)) {
      if (const auto fact = as_fact(circuit_, conjunct); fact && tracked(fact->first)) before.push_back(conjunct);
    }
    step_.select(command);
    std::vector<Value> targets{position};
    std::vector<Signal> candidates;
    for (const Update& update : command.updates) {
      for (const Update::Case& option : update.cases) {
        if (update.var == control_) targets.push_back(option.value);
        if (tracked(update.var)) candidates.push_back(circuit_.is(update.var, option.value));
      }
    }
    for (const Signal fact : before) {
      if (std::ranges::find(candidates, fact) == candidates.end()) candidates.push_back(fact);
    }
    for (const Value target : targets) {
      const Signal arrives = known_(step_.after(circuit_.is(control_, target)));
      if (arrives == bottom) continue;
      Cube after = candidates;
      std::erase_if(after, [&](Signal literal) {
        const Signal holds = known_(step_.after(literal));
        return holds != top && holds != arrives;
      });
      meet(target, std::move(after));
    }
  }

  Circuit& circuit_;
  const Context& context_;
  Var control_;
  Step step_;
  Substitution known_;
  std::vector<std::vector<const Command*>> leaving_;
  std::vector<std::optional<Cube>> facts_;  // nothing for a position that is not reached
  std::vector<bool> untracked_;
  std::deque<Value> pending_;
};

}  // namespace

std::optional<Var> control_variable(const Circuit& circuit, std::span<const Command> commands, const Context& context) {
  std::map<Var, std::size_t> pins;
  for (const Command& command : commands) {
    context.poll();
    for (const Signal conjunct : circuit.conjuncts(command.guard)) {
      const auto fact = as_fact(circuit, conjunct);
      if (fact && circuit.domain_size(fact->first) > 2 && !circuit.is_input(fact->first)) ++pins[fact->first];
    }
  }
  const auto most = std::ranges::max_element(pins, {}, [](const auto& entry) { return entry.second; });
  return most == pins.end() ? std::nullopt : std::optional(most->first);
}

std::vector<Signal> facts_by_position(Circuit& circuit, const Reachability& problem, const Context& context) {
  const std::optional<Var> control = control_variable(circuit, problem.commands, context);
  if (!control) return {};
  const std::optional<Value> start = pinned_value(circuit, circuit.conjuncts(problem.initial), *control);
  if (!start) return {};
  return PositionFacts(circuit, problem.commands, *control, *start, context).solve();
}

}  // namespace warrant
