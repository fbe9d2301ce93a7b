// Transition systems as labelled guarded commands. Every language with a model reduces to one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logic/circuit.hpp"

namespace warrant {

// The label that `always`, `inevitably` and until follow.
inline constexpr std::string_view step_label = "step";

// The variable takes the value of the first case whose condition holds. If none holds, it keeps its value.
struct Update {
  struct Case {
    Signal condition;
    Value value{};
  };
  Var var{};
  std::vector<Case> cases;

  static Update to(Var var, Value value) { return {var, {{top, value}}}; }
  // For a Boolean variable: it becomes the value of the signal.
  static Update to(Var var, Signal signal) { return {var, {{signal, Value{1}}, {top, Value{0}}}}; }
};

// The guard and the conditions read the state before the step, and the inputs. Updates are simultaneous.
//
// The prover is fastest when the guard is a conjunction that pins a control variable (`plan = 7`), when there are
// few updates, and when a choice among a few outcomes is a command each rather than an input.
struct Command {
  std::string name;  // unique, and made from the source's names: certificates cite it
  Signal guard = top;
  std::vector<Update> updates;  // at most one for each variable
};

// A set of transitions: a condition on the state and the inputs, which may depend on the command.
struct Event {
  Signal otherwise = bottom;
  std::map<CommandId, Signal> by_command;

  [[nodiscard]] Signal at(CommandId command) const;
};

// A Streett pair: an infinite path with infinitely many requests is fair only with infinitely many responses.
// Weak fairness is the request `true` with the response "taken, or not enabled".
//
// Fairness restricts infinite paths only. This is the usual meaning of fair CTL when every finite path can be
// continued fairly, so an encoder must guarantee that, or check it.
struct Fairness {
  std::string text;  // what this pair says
  Event request;
  Event response;
  std::string entry = text;  // of the source, as printed beside a verdict; it may stand for many pairs
};

struct Variable {
  std::string name;                 // unique, and made from the source's names: certificates cite it
  std::vector<std::string> values;  // "false" and "true" for a Boolean
};

// A value for each variable, indexed by `Var`. Inputs have a place too, which is 0 between steps.
using State = std::vector<Value>;

struct Move {
  CommandId command{};
  std::vector<std::pair<Var, Value>> inputs;  // those that are not 0, ascending

  auto operator<=>(const Move&) const = default;
};

class System {
 public:
  Circuit circuit;
  // Which valuations are states. Every command must keep it, and certificates prove that they do.
  Signal constraint = top;
  std::vector<Fairness> fairness;

  System();

  Var add_variable(std::string name, std::vector<std::string> values = {"false", "true"}, bool input = false);
  Var add_input(std::string name, std::vector<std::string> values = {"false", "true"}) {
    return add_variable(std::move(name), std::move(values), true);
  }
  CommandId add_command(Command command, const std::vector<std::string>& labels);
  // A goal may name a label that no command has only if it was declared, so that a typo proves nothing.
  void declare_label(const std::string& label) { labels_[label]; }

  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Command>& commands() const { return commands_; }
  [[nodiscard]] const std::map<std::string, std::vector<CommandId>, std::less<>>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<CommandId>& labelled(std::string_view label) const;
  [[nodiscard]] std::optional<Var> find_variable(std::string_view name) const;
  [[nodiscard]] std::optional<CommandId> find_command(std::string_view name) const;

 private:
  std::vector<Variable> variables_;
  std::vector<Command> commands_;
  std::map<std::string, std::vector<CommandId>, std::less<>> labels_;
  std::map<std::string, Var, std::less<>> variable_ids_;
  std::map<std::string, CommandId, std::less<>> command_ids_;
};

// The predicate that holds in this state and no other.
Signal exactly(Circuit& circuit, const State& state);

}  // namespace warrant
