// A specification as a system of guarded commands. docs/3apl-encoding.md gives the names and the shapes.
#pragma once

#include "encoders/agents/encoding/belief_circuits.hpp"
#include "encoders/agents/encoding/plan_graph.hpp"
#include "encoders/observer.hpp"
#include "logic/formula.hpp"

namespace warrant::agents {

// What a goal needs of its system. Goals that need the same share one.
struct Needs {
  bool from_init = false;  // only states that the initial ones lead to matter
  Cutting cutting;
  Names remembered;   // the actions that `done` asks about
  std::string norms;  // the file of `complies`

  auto operator<=>(const Needs&) const = default;  // NOLINT(readability-implicit-bool-conversion): generated
};

// The place of one plan. An agent has one, or with interleaved plans, one for each goal.
struct Thread {
  std::size_t agent = 0;
  std::string owner;  // the agent's name, if it has one
  std::string key;
  Plan first_plan;
  std::vector<Entry> entries;
  std::vector<Aim> goals;            // that a plan here can be for
  std::map<Aim, Value> goal_values;  // one more than the index of each
  PlanGraph graph;
  Var plan{};
  std::optional<Var> goal;  // 0 with no plan; not kept if plans are interleaved
  Registers slots;
  std::optional<Var> rest;  // the input that picks what follows a stub
  Signal blocked = bottom;
};

// What a command does, in the program's terms.
struct Act {
  enum class Kind { firing, action, blocking, deliberation, idling };
  Kind kind = Kind::deliberation;
  const Thread* thread = nullptr;  // none for an event
  std::string name;
  std::vector<Expr> arguments;
  std::vector<Literal> outcome;
  std::vector<Act> messages = {};  // each `Send` that a `Broadcast` is too
  Binding bound = {};              // the values of a rule's `fair_for`, by spelling

  [[nodiscard]] std::string agent() const { return thread == nullptr ? "" : thread->owner; }
  // The label that only this agent's action with these arguments has.
  [[nodiscard]] std::string label() const {
    return (agent().empty() ? "" : agent() + '.') + to_string(name, arguments);
  }
  [[nodiscard]] Deed deed() const {
    return {agent(), name, mapped(arguments, [](const Expr& argument) { return to_string(argument); }),
            mapped(messages, [](const Act& message) { return to_string(message.arguments[0]); })};
  }
};

inline std::string test_label(const Query& query) {
  return "t(" + to_string(query) + ')';
}

// The values of the variable `fault`. A state with a fault has no step, and nothing is known about it.
inline constexpr Value no_fault{0};
inline constexpr Value out_of_range{1};
inline constexpr Value plan_too_long{2};

class Encoding {
 public:
  // Throws InputError if grounding passes a limit.
  Encoding(const Specification& source, const Needs& asked, std::unique_ptr<Observer> watcher);

  // That the agent has a goal with all these literals, and does not yet believe them all.
  Signal wants(std::size_t agent, const Aim& aim);
  [[nodiscard]] Signal at(const Thread& thread, std::size_t position) const {
    return circuit.is(thread.plan, static_cast<Value>(position));
  }
  // That the thread has a plan, for this one of its goals.
  [[nodiscard]] Signal pursues(const Thread& thread, const Aim& goal) const {
    return thread.goal ? circuit.is(*thread.goal, thread.goal_values.at(goal)) : ~at(thread, PlanGraph::empty);
  }
  // That the thread's plan has these steps and no others, starts with them, or is them but for its variables' names.
  enum class Fit { whole, start, renamed };
  Signal has_plan(const Thread& thread, const Plan& steps, Fit fit);
  [[nodiscard]] Signal has(Value kind) const {
    if (!faults.contains(kind)) return bottom;
    return circuit.any({circuit.is(*fault, kind), kind == out_of_range ? undefined : bottom});
  }
  [[nodiscard]] bool guesses() const { return needs.cutting.guess && plan_limit; }
  // Whether some step that the program can take is left out, or guessed.
  [[nodiscard]] bool cuts_plans() const { return guesses() || faults.contains(plan_too_long); }
  // Extends the binding so that the act is one of the activity.
  bool is_instance(const Act& act, const Activity& activity, Binding& binding) const;
  // Whether the act, or one of its messages, is one of the activity.
  [[nodiscard]] bool performs(const Act& act, const Activity& activity) const;
  // That the configuration is an initial one, whatever led to it. The cutting must spare the first plan.
  Signal at_start();
  // `A[f until g]` over the runs of the program, which may rest.
  [[nodiscard]] Formula all_until(Formula f, Formula g) const;

  const Specification& specification;
  const Needs needs;
  std::shared_ptr<System> system = std::make_shared<System>();
  std::shared_ptr<Formulas> formulas = std::make_shared<Formulas>();
  Circuit& circuit = system->circuit;
  BeliefCircuits beliefs;
  std::vector<std::map<Aim, Var>> goals;  // of each agent
  std::vector<Thread> threads;
  std::optional<std::size_t> plan_limit;  // the greatest length at which plans were cut, if any was
  std::vector<Act> acts;                  // of each command
  std::optional<Var> x;
  std::optional<Var> turn;
  std::optional<Var> fault;
  std::set<Value> faults;
  // A belief rule, or a query that decides a step, has no answer here. Such a state is as one that is out of range.
  Signal undefined = bottom;
  std::set<Var> history;                        // they say how a configuration was reached, and are no part of it
  std::vector<std::pair<Act, Signal>> is_last;  // for `done`: that this was the last action, or the event after it
  std::optional<Signal> idle;                   // no agent can move; kept only if there are events
  Signal halts = bottom;                        // nothing can happen
  Signal rests = bottom;                        // a run may stay here for ever, even if an event is enabled
  std::unique_ptr<Observer> observer;
  Observer::State norms;
  std::optional<Var> heard;  // the last step was one that the observer sees
  Signal initial = top;      // and nothing has happened yet
  // A goal may have a copy of the circuit, so the gates that its approximation reads are made beforehand.
  Signal unknown = bottom;          // there is a fault, or the state is undefined
  Signal undefined_start = bottom;  // it is undefined and initial

 private:
  void add_goals(std::size_t agent);
  std::set<Binding> head_instances(std::size_t agent, const PlanningRule& rule);
  void add_threads(std::size_t agent);
  void add_variables(Thread& thread);
  void constrain();
  void set_initial();

  std::map<std::pair<std::size_t, Literal>, std::vector<const Aim*>> goals_with_;  // of an agent
};

// A command before the features that touch every command are added to it.
struct Draft {
  Command command;
  Act act;
  Signal enabled;  // that some inputs satisfy the guard
  Value fault = no_fault;
  bool assumed = false;  // a fairness assumption names it

  void assign(Var var, Value value, Signal condition = top) {
    if (condition != bottom) command.updates.push_back({var, {{condition, value}}});
  }
};

std::vector<Draft> draft_commands(Encoding& encoding);
// Adds turns, `done`, the observer and faults, then fairness and rests, and the commands themselves.
void add_commands(Encoding& encoding, std::vector<Draft> drafts);

}  // namespace warrant::agents
