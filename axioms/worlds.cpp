#include "axioms/worlds.hpp"

#include <algorithm>
#include <random>

#include "logic/evaluator.hpp"

namespace warrant::axioms {
namespace {

// A set of states is then a kilobyte.
constexpr std::size_t max_states = 8'192;
// A program with many commands gets fewer states, down to the least number.
constexpr std::size_t max_guards_read = 2'000'000;
constexpr std::size_t min_states = 256;
// So that one random state with a long future does not fill the sample.
constexpr std::size_t expansions_for_each_seed = 64;
// No modality of a small frame looks further than this, but for a star.
constexpr std::size_t core_depth = 4;

// A state has one of these settings from each group: a belief with its goals, `x`, and a plan with its goal.
using Setting = std::vector<std::pair<Var, Value>>;
using Group = std::vector<Setting>;

// By the names in docs/3apl-encoding.md.
std::vector<Group> groups_of(const System& system, const agents::paper::Signature& signature) {
  const auto var = [&](const std::string& name) { return system.find_variable(name).value(); };
  const Value set{1};
  std::vector<Group> groups;
  for (const std::string& atom : signature.atoms) {
    const std::pair believed(var("B(" + atom + ')'), set);
    groups.push_back({{}, {believed}, {{var("G(" + atom + ')'), set}}, {believed, {var("G(-" + atom + ')'), set}}});
  }
  groups.push_back({{}, {{var("x"), set}}});
  Group& plans = groups.emplace_back(1);
  for (std::size_t plan = 1; plan < signature.plans.size(); ++plan) {
    for (std::size_t goal = 0; goal < signature.plan_goals.size(); ++goal)
      plans.push_back({{var("plan"), Value{} + plan}, {var("goal"), set + goal}});
  }
  return groups;
}

void load(Evaluator& evaluator, const State& state) {
  for (Var var{}; var < state.size(); ++var) evaluator.set(var, state[var]);
}

}  // namespace

Worlds::Worlds(agents::InterpretedProgram& program, const Poll& poll)
    : program_(program), system_(program.read_formula("(the system)", "true").system) {
  const std::vector<Group> groups = groups_of(*system_, program.signature());
  const std::size_t limit = std::clamp(max_guards_read / (system_->commands().size() + 1), min_states, max_states);
  std::size_t total = 1;
  for (const Group& group : groups) total = std::min(total * group.size(), limit + 1);
  exhaustive_ = total <= limit;

  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run is to see the same sample
  std::vector<Edge> edges;
  std::vector<std::size_t> frontier;
  for (std::size_t seed = 0; exhaustive_ ? seed < total : seed < limit && size() < limit; ++seed) {
    poll();
    State state(system_->variables().size());
    std::size_t digits = seed;
    for (const Group& group : groups) {
      for (const auto& [var, value] : group[(exhaustive_ ? digits : random()) % group.size()]) state[var] = value;
      digits /= group.size();
    }
    const std::size_t first = size();
    add(state);
    for (std::size_t next = first; next < size(); ++next) {
      if (exhaustive_ || next < first + expansions_for_each_seed) {
        expand(next, edges);
      } else {
        frontier.push_back(next);
      }
    }
  }
  sort_by_label(edges);
  StateSet rim(size());
  for (const std::size_t state : frontier) rim.set(state);
  for (std::size_t depth = 0; depth < core_depth; ++depth) rim |= before(std::string(step_label), rim);
  core_ = ~rim;
}

std::size_t Worlds::add(const State& state) {
  const auto [place, fresh] = numbers_.try_emplace(state, size());
  if (fresh) states_.push_back(state);
  return place->second;
}

void Worlds::expand(std::size_t source, std::vector<Edge>& edges) {
  Evaluator evaluator(system_->circuit, states_[source]);
  for (CommandId id{}; id < system_->commands().size(); ++id) {
    if (!evaluator.take(system_->commands()[id], {id})) continue;
    edges.emplace_back(id, source, add(evaluator.state()));
    load(evaluator, states_[source]);
  }
}

void Worlds::sort_by_label(const std::vector<Edge>& edges) {
  std::vector<std::vector<Transitions*>> of_command(system_->commands().size());
  for (const auto& [label, commands] : system_->labels()) {
    Transitions& transitions = transitions_[label] = {StateSet(size()), {}};
    for (const CommandId command : commands) of_command[command].push_back(&transitions);
  }
  for (const auto& [command, source, target] : edges) {
    for (Transitions* transitions : of_command[command]) {
      if (source == target) {
        transitions->loops.set(source);
      } else {
        transitions->others.emplace_back(source, target);
      }
    }
  }
}

const StateSet& Worlds::atom(const std::string& name) {
  if (const auto known = atoms_.find(name); known != atoms_.end()) return known->second;
  Formula meaning = program_.read_formula(name, name).formula;
  while (meaning->kind == Term::Kind::abbreviation) meaning = (*meaning)[0];
  StateSet extension(size());
  Evaluator evaluator(system_->circuit, states_[0]);
  const std::vector<Var> read = system_->circuit.support(std::span(&meaning->signal, 1));
  for (std::size_t state = 0; state < size(); ++state) {
    for (const Var var : read) evaluator.set(var, states_[state][var]);
    extension.set(state, evaluator.holds(meaning->signal));
  }
  return atoms_[name] = std::move(extension);
}

StateSet Worlds::before(const std::string& label, const StateSet& targets) const {
  const auto found = transitions_.find(label);
  if (found == transitions_.end()) return StateSet(size());
  StateSet sources = found->second.loops & targets;
  for (const auto& [source, target] : found->second.others) {
    if (targets.test(target)) sources.set(source);
  }
  return sources;
}

const Frame* Valuation::frame_of(const Term* term) {
  for (const auto& [slot, frame] : slots) {
    if (slot != term) continue;
    ++slots_read_;
    return frame;
  }
  return nullptr;
}

StateSet Valuation::extension(Formula formula) {
  if (const Frame* frame = frame_of(formula)) return frame->extension;
  if (const auto known = known_.find(formula); known != known_.end()) return known->second;
  const std::size_t read_before = slots_read_;
  StateSet result = compute(*formula);
  if (slots_read_ == read_before) known_[formula] = result;
  return result;
}

StateSet Valuation::compute(const Term& formula) {
  using enum Term::Kind;
  if (formula.kind == atom) return worlds_.atom(formula.name);
  if (formula.kind == negation) return ~extension(formula[0]);
  if (formula.kind == implication) return ~(extension(formula[0]) -= extension(formula[1]));
  if (formula.kind == equivalence) return ~(extension(formula[0]) ^= extension(formula[1]));
  if (formula.kind == diamond) return before(formula[0], extension(formula[1]));
  if (formula.kind == box) return ~before(formula[0], ~extension(formula[1]));
  StateSet result(worlds_.size());
  if (formula.kind == until) {
    // This ignores fairness, which can only make more of them true.
    const std::string step(step_label);
    const StateSet going = extension(formula[0]) & worlds_.before(step, ~result);
    for (StateSet more = extension(formula[1]); !more.is_subset_of(result);
         more = going - worlds_.before(step, ~result))
      result |= more;
    return result;
  }
  if (formula.kind == conjunction) result.set();
  for (const Formula operand : formula.operands) {
    if (formula.kind == conjunction) {
      result &= extension(operand);
    } else {
      result |= extension(operand);
    }
  }
  return result;
}

StateSet Valuation::before(Program program, StateSet targets) {
  using enum Term::Kind;
  if (const Frame* frame = frame_of(program)) program = frame->term;
  if (program->kind == action) return worlds_.before(program->name, targets);
  if (program->kind == test) return targets & extension((*program)[0]);
  if (program->kind == sequence) {
    for (std::size_t i = program->operands.size(); i-- > 0;) targets = before((*program)[i], std::move(targets));
    return targets;
  }
  if (program->kind == star) {
    // At least one round, so that a slot in the program is seen to be read.
    StateSet more = before((*program)[0], targets);
    for (; !more.is_subset_of(targets); more = before((*program)[0], targets)) targets |= more;
    return targets;
  }
  StateSet sources(worlds_.size());
  for (const Program option : program->operands) sources |= before(option, targets);
  return sources;
}

}  // namespace warrant::axioms
