#include "api/paths/path_problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/paths/positions.hpp"
#include "api/paths/violations.hpp"
#include "logic/diagnostic.hpp"
#include "logic/frame.hpp"
#include "logic/mapped.hpp"
#include "logic/undoing.hpp"
#include "prover/search/slice.hpp"
#include "prover/search/start.hpp"

namespace warrant::paths {
namespace {

std::vector<std::string> numerals(std::size_t count) {
  std::vector<std::string> values;
  for (std::size_t value = 0; value < count; ++value) values.push_back(std::to_string(value));
  return values;
}

// Streett pairs as one recurring condition. A pair is met by a response, or by a promise to make no more requests, and
// a counter goes round the pairs.
class FairnessCounter {
 public:
  FairnessCounter(PathProblem& problem, const std::vector<Fairness>& pairs, Signal waiting)
      : circuit_(&problem.circuit),
        pairs_(&pairs),
        met_(problem.add_variable("pairs met", numerals(pairs.size() + 1))) {
    for (const Fairness& pair : pairs) {
      if (pair.request.otherwise == top && pair.request.by_command.empty()) {
        promises_.push_back(bottom);
        continue;
      }
      const Var promise = problem.add_variable("no more requests of " + pair.text);
      promises_.push_back(circuit_->is(promise));
      problem.commands.push_back({"promise no more requests of " + pair.text,
                                  circuit_->all({waiting, ~promises_.back()}),
                                  {Update::to(promise, Value{1})}});
    }
    problem.recurring = circuit_->all({waiting, circuit_->is(met_, static_cast<Value>(pairs.size()))});
  }

  void observe(Command& command, CommandId id) {
    if (pairs_->empty()) return;
    Update count{met_, {{circuit_->is(met_, static_cast<Value>(pairs_->size())), Value{0}}}};
    std::vector<Signal> guard{command.guard};
    for (Value index{}; index < pairs_->size(); ++index) {
      const Fairness& pair = (*pairs_)[index];
      guard.push_back(~circuit_->all({promises_[index], pair.request.at(id)}));
      const Signal met = circuit_->any({promises_[index], pair.response.at(id)});
      if (met != bottom) count.cases.push_back({circuit_->all({circuit_->is(met_, index), met}), index + 1});
    }
    command.guard = circuit_->all(guard);
    command.updates.push_back(std::move(count));
  }

 private:
  Circuit* circuit_;
  const std::vector<Fairness>* pairs_;
  Var met_;
  std::vector<Signal> promises_;
};

void add_product(PathProblem& problem, const System& system, const Violations& violations) {
  Circuit& circuit = problem.circuit;
  const Var position = problem.add_variable("place in the goal", numerals(violations.positions.size()));
  std::vector<Signal> violated;
  std::vector<Signal> waiting;
  for (Value at{}; at < violations.positions.size(); ++at) {
    violated.push_back(circuit.all({circuit.is(position, at), violations.positions[at].violated}));
    if (violations.positions[at].waiting) waiting.push_back(circuit.is(position, at));
  }
  problem.bad = circuit.any(violated);
  std::optional<FairnessCounter> fairness;
  if (!waiting.empty()) fairness.emplace(problem, system.fairness, circuit.any(waiting));
  for (const Violations::Edge& edge : violations.edges) {
    std::vector<Signal> sources;
    sources.reserve(edge.from.size());
    for (const auto& [condition, from] : edge.from)
      sources.push_back(circuit.all({circuit.is(position, from), condition}));
    const Signal open = circuit.any(sources);
    for (const CommandId id : system.labelled(edge.label)) {
      Command& command = problem.commands.emplace_back(system.commands()[id]);
      command.guard = circuit.all({open, command.guard});
      if (violations.positions.size() > 1) command.updates.push_back(Update::to(position, edge.to));
      if (violations.positions[edge.to].waiting) fairness->observe(command, id);
    }
    if (problem.commands.size() > system.commands().size() + 2'000'000) {
      throw LimitError("the model would have over 2,000,000 commands");
    }
  }
}

// For each command, a number that it shares only with commands that a different position enables.
std::vector<Value> choice_numbers(const PathProblem& problem) {
  const Circuit& circuit = problem.circuit;
  Var widest{};
  for (Var var{}; var < circuit.variable_count(); ++var) {
    if (!circuit.is_input(var) && circuit.domain_size(var) > circuit.domain_size(widest)) widest = var;
  }
  std::vector<Value> numbers;
  std::map<Value, std::uint32_t> counts;
  std::uint32_t taken = 0;
  for (const Command& command : problem.commands) {
    const std::optional<Value> position = pinned_value(circuit, circuit.conjuncts(command.guard), widest);
    numbers.push_back(position ? Value{counts[*position]++} : unpinned);
    if (position) taken = std::max(taken, counts[*position]);
  }
  for (Value& number : numbers) number = number == unpinned ? Value{taken++} : number;
  return numbers;
}

// The other tool gets the same cone of influence that our own search has.
PathProblem sliced(const PathProblem& whole) {
  const Reachability problem{&whole.circuit, whole.commands, top, whole.initial, whole.bad};
  const Slice slice(problem);
  const Reachability& part = slice.problem();
  PathProblem result{.circuit = *part.circuit, .initial = part.initial, .bad = part.target};
  for (Var var{}; var < result.circuit.variable_count(); ++var) {
    result.variables.push_back(whole.variables[slice.variable_origin(var)]);
  }
  for (CommandId id{}; id < part.commands.size(); ++id) {
    result.commands.emplace_back(part.commands[id]).name = whole.commands[slice.command_origin(id)].name;
  }
  return result;
}

PathProblem product(const System& system, Formula formula) {
  PathProblem problem{system.circuit, system.variables()};
  Circuit& circuit = problem.circuit;
  Predicates predicates(system, circuit);
  for (; formula->kind == Term::Kind::implication && predicates.of((*formula)[0]); formula = (*formula)[1]) {
    problem.initial = circuit.all({problem.initial, *predicates.of((*formula)[0])});
  }
  // Commands keep the constraint, so it is needed only to choose among several starts.
  if (const std::optional<State> start = sole_start({&circuit, {}, system.constraint, problem.initial})) {
    problem.initial = exactly(circuit, *start);
  } else {
    problem.initial = circuit.all({problem.initial, system.constraint});
  }
  add_product(problem, system, violations_of(formula, predicates, circuit));
  fold_flag(problem);
  propagate_constants(problem);
  if (problem.recurring != bottom) return problem;
  const bool starts =
      satisfy(circuit, circuit.conjuncts(problem.initial), State(circuit.variable_count()), {}).has_value();
  return starts ? sliced(problem) : problem;
}

}  // namespace

Var PathProblem::add_variable(std::string name, std::vector<std::string> values) {
  const Var var = circuit.add_variable(static_cast<Value>(values.size()));
  variables.push_back({std::move(name), std::move(values)});
  initial = circuit.all({initial, circuit.is(var, Value{0})});
  return var;
}

PathProblem path_problem(const Goal& goal) {
  const std::string refusal = fmt::format("the goal `{}` cannot be exported: ", goal.ref.name);
  if (!goal.system) {
    throw InputError(goal.span, refusal + "it is not about one transition system",
                     "model checkers take goals of agent programs, contracts and institutions");
  }
  try {
    return product(*goal.system, goal.formula);
  } catch (const LimitError& limit) {
    if (goal.system->labels().contains(undo_label)) {
      throw InputError(goal.span, refusal + "no single path refutes what it says of knowledge",
                       "a `K` can be exported if the goal claims it, and its fact has no modality");
    }
    throw InputError(goal.span, refusal + limit.what(),
                     "goals of `always`, `inevitably` and boxes can be exported; to check `init -> possibly f`, "
                     "export `init -> always ~f` and expect an error");
  }
}

Start start_of(const PathProblem& problem) {
  const auto fixed = [](Value value) { return value == unpinned ? std::nullopt : std::optional(value); };
  return {mapped(pinned_values(problem.circuit, problem.initial), fixed),
          sole_start({&problem.circuit, {}, top, problem.initial}).has_value()};
}

// Biere, Artho and Schuppan, "Liveness Checking as Safety Checking", FMICS 2002: save a recurring state at some point,
// and it is bad to come back to it.
void reduce_to_safety(PathProblem& problem) {
  if (problem.recurring == bottom) return;
  Circuit& circuit = problem.circuit;
  const auto originals = static_cast<Var>(problem.variables.size());
  const Var loop = problem.add_variable("loop", {"not begun", "begun", "under way"});
  for (Command& command : problem.commands) command.updates.push_back({loop, {{circuit.is(loop, Value{1}), Value{2}}}});
  Command save{
      "begin the loop", circuit.all({circuit.is(loop, Value{0}), problem.recurring}), {Update::to(loop, Value{1})}};
  std::vector<Signal> back{circuit.is(loop, Value{2})};
  std::vector<Signal> initial{problem.initial};
  for (Var var{}; var < originals; ++var) {
    if (circuit.is_input(var) || circuit.domain_size(var) == 1) continue;
    const Var saved = circuit.add_variable(circuit.domain_size(var));
    problem.variables.push_back({"saved " + problem.variables[var].name, problem.variables[var].values});
    initial.push_back(circuit.is(saved, Value{0}));
    Update& copy = save.updates.emplace_back(Update{saved, {}});
    for (Value value{}; value < circuit.domain_size(var); ++value) {
      copy.cases.push_back({circuit.is(var, value), value});
      back.push_back(circuit.implies(circuit.is(var, value), circuit.is(saved, value)));
    }
  }
  problem.commands.push_back(std::move(save));
  problem.initial = circuit.all(initial);
  problem.bad = circuit.any({problem.bad, circuit.all(back)});
  problem.recurring = bottom;
}

JointStep join_commands(PathProblem& problem) {
  Circuit& circuit = problem.circuit;
  const std::vector<Value> numbers = choice_numbers(problem);
  const Variable& names = problem.variables.emplace_back(
      Variable{"choice of command", numerals(numbers.empty() ? Value{1} : std::ranges::max(numbers) + 1)});
  const Var selector = circuit.add_variable(static_cast<Value>(names.values.size()), true);
  std::vector<Signal> firings;
  std::map<std::pair<Var, Value>, std::vector<Signal>> ways;
  for (CommandId id{}; id < problem.commands.size(); ++id) {
    firings.push_back(circuit.all({circuit.is(selector, numbers[id]), problem.commands[id].guard}));
    for (const Update& update : problem.commands[id].updates) {
      Signal undecided = firings.back();
      for (const Update::Case& option : update.cases) {
        ways[{update.var, option.value}].push_back(circuit.all({undecided, option.condition}));
        undecided = circuit.all({undecided, ~option.condition});
      }
    }
  }
  JointStep step{firings, circuit.any(firings), std::vector<std::vector<Update::Case>>(circuit.variable_count())};
  for (const auto& [fact, signals] : ways) step.next[fact.first].push_back({circuit.any(signals), fact.second});
  return step;
}

}  // namespace warrant::paths
