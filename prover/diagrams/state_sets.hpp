// Sets of a system's states as decision diagrams, with what a search needs beyond the checker's operations.
//
// Closures are built by saturation (Ciardo, Lüttgen and Siminiceanu, "Saturation: An Efficient Iteration Strategy for
// Symbolic State-Space Generation", TACAS 2001): a node is closed under the commands that start at its variable before
// any node above it is made. They can stay within a set, as in Zhao and Ciardo, "Symbolic CTL Model Checking of
// Asynchronous Systems Using Constrained Saturation", ATVA 2009. A level is one variable, and no command has to be a
// product of local functions.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory>

#include "checker/diagrams.hpp"

namespace warrant::diagrams {

using checker::Diagram;
inline constexpr Diagram always = Diagram::always;
inline constexpr Diagram never = Diagram::never;

// Some of the transitions of some commands.
struct Steps {
  std::span<const CommandId> commands;
  std::vector<Diagram> relations;  // one for each command
  Diagram all = never;             // their union
};

class StateSets : public checker::Diagrams {
 public:
  enum class Direction { forward, backward };
  // A relation may change a variable so, and then goes on as `rest`.
  struct Link {
    Value from;
    Value to;
    Diagram rest;
  };
  struct Support {
    std::vector<Var> tested;
    std::vector<Var> written;
  };

  // The circuit is a copy of the system's, and gets the gates of `signal`. The order has every variable. Sets speak
  // only of the states in which the `idle` variables have their first values, and never test those.
  StateSets(const System& system, Circuit& circuit, std::vector<Var> order, std::function<void()> pulse,
            std::span<const Var> idle = {});

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const std::vector<Var>& order() const { return order_; }
  [[nodiscard]] std::size_t nodes() const { return nodes_.size(); }
  // Reports a step of work that is not on diagrams.
  void pulse() const { pulse_(); }

  // The states that sets speak of.
  [[nodiscard]] Signal scope() const { return scope_; }

  Diagram of(Signal signal);
  Diagram of(Command command);
  // The states that differ from a member in these variables at most.
  Diagram forgetting(Diagram set, const std::vector<bool>& variables);
  Diagram minus(Diagram a, Diagram b) { return both(a, ~b); }
  Diagram is(Var var, Value value) { return equals(var, value, present); }
  Diagram single(const State& state);
  [[nodiscard]] bool contains(Diagram set, const State& state) const;
  // The least member, in the order of the variables. The set must have one.
  [[nodiscard]] State some_state(Diagram set) const;
  std::optional<State> only_state(Diagram set);
  // The operands of each AND share no variable, and those of each OR no state, so that states can be counted.
  Signal signal(Diagram set);

  const Steps& labelled(const std::string& label);
  // The part of the steps that is in the event.
  Steps restricted(const Steps& steps, const Event& event);
  // These two take the relation of one command.
  const Support& support(Diagram relation);
  const std::vector<std::pair<Value, Value>>& changes(Diagram relation, Var var);

  Diagram image(Diagram set, Diagram relation) { return fire<Direction::forward>({set, relation, always, never}); }
  // The states that paths inside `within` lead to from the set, or from which they lead to it.
  Diagram closure(Direction direction, Diagram set, Diagram relation, Diagram within = always);
  // The first relation, and then the second.
  Diagram composed(Diagram first, Diagram second);
  // Whether `sources` would give any state.
  bool leads(Diagram from, Diagram relation, Diagram to);
  // Cases for the inputs of one command, with which it leads into `to` from wherever it can.
  std::vector<Update> steering(Diagram relation, Diagram to);

 private:
  using Children = boost::container::small_vector<Diagram, 8>;
  // A relation at one variable: the members that start there, and the union of the others.
  struct Parts {
    std::vector<Link> links;
    Diagram below = never;
  };
  // The links in the order in which saturation takes them. A link that picks one of many values, as a coordinator picks
  // whom to serve, is cut into its choices.
  struct Schedule {
    std::vector<Link> plain;
    std::vector<Link> choices;
    // Steps that lead from the first value back to it, perhaps by way of another, as a relation on the variables below.
    Diagram round_trips = never;
    Diagram below = never;
  };
  // The image of `set` under `relation`, cut to `within`, and closed there under `events`.
  struct Firing {
    Diagram set, relation, within, events;
  };

  [[nodiscard]] std::uint32_t position(Diagram set) const { return test_of(set).level / stride; }
  // An input counts as having one value, which quantifies it.
  [[nodiscard]] std::uint32_t width(std::uint32_t at) const { return widths_[at]; }
  [[nodiscard]] Children children(Diagram set, std::uint32_t at) const;
  Diagram joined(const Children& children, std::uint32_t at);
  void each_value(Diagram relation, const std::function<void(Value, Diagram)>& visit) const;
  // The links of the relation at this position, and what it does below.
  std::pair<std::span<const Link>, Diagram> parts(Diagram relation, std::uint32_t at);
  Parts find_parts(Diagram relation, std::uint32_t at);

  [[nodiscard]] Node target_branches(Diagram relation, Diagram to, Test test) const;

  const Schedule& schedule(Diagram events, std::uint32_t at);
  Diagram only_at(std::uint32_t level, Value value, Diagram rest);
  Diagram round_trips(std::span<const Link> links);
  bool cut(Diagram relation, std::uint32_t last, std::vector<Diagram>& pieces);

  template <Direction direction>
  Diagram fire(Firing firing);
  template <Direction direction>
  Diagram follow(Firing firing);
  template <Direction direction>
  bool pursue(const Link& choice, Children& sets, const Schedule& events, const Children& limits);
  template <Direction direction>
  void close(Children& sets, const Schedule& events, const Children& limits);

  const System* system_;
  Circuit* gates_;
  std::vector<Var> order_;
  std::vector<std::uint32_t> widths_;
  std::vector<bool> idle_;
  Signal scope_;
  boost::unordered_flat_map<Diagram, Diagram> scoped_;
  std::map<std::string, Steps> labels_;
  std::map<Diagram, Support> supports_;
  std::map<std::pair<Diagram, Var>, std::vector<std::pair<Value, Value>>> changes_;
  boost::unordered_flat_map<Diagram, Signal> signals_;
  boost::unordered_flat_map<Diagram, Parts> parts_;
  std::map<std::pair<Diagram, Diagram>, Diagram> compositions_;
  boost::unordered_flat_map<Diagram, std::unique_ptr<Schedule>> schedules_;
  std::array<boost::unordered_flat_map<std::array<Diagram, 4>, Diagram>, 2> fired_;  // for each direction
  boost::unordered_flat_set<std::array<Diagram, 3>> dead_ends_;
};

}  // namespace warrant::diagrams
