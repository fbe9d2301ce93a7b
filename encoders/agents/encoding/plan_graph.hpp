// Every plan that one thread of an agent can hold, whatever it believes.
//
// A plan is not copied for each value of its variables. A bound variable becomes a slot, such as `$X`, whose value is
// part of the state.
#pragma once

#include <deque>
#include <limits>

#include "encoders/agents/program/terms.hpp"

namespace warrant::agents {

inline constexpr std::size_t max_positions = 100'000;

inline bool is_slot(const std::string& variable) {
  return variable.starts_with('$');
}

class PlanGraph {
 public:
  static constexpr std::size_t empty = 0;
  static constexpr std::size_t too_long = std::numeric_limits<std::size_t>::max();

  struct Slot {
    std::string name;
    std::string variable;
    const Domain* values;
  };
  // A variable of one value has no slot: the plan holds the value.
  struct Fill {
    std::string variable;
    const Domain* values;
    std::optional<std::size_t> slot;
  };
  struct Target {
    std::size_t position = empty;
    std::vector<Fill> fills = {};
  };
  struct Firing {
    const Rule* rule;
    Query guard;
    Target target;
  };
  struct Position {
    Plan steps;
    bool cut = false;  // more steps follow, which the graph has forgotten
    std::string text;
    Names slots;
    Target next;       // when the first step succeeds, or its condition holds
    Target otherwise;  // when the condition of an `if` or `while` fails
    std::vector<Firing> revisions;
  };
  // A PG-rule that can fire in this thread, with any variables that the thread's goal fixes.
  struct Entry {
    const PlanningRule* rule;
    Binding binding;
  };
  // What a head's variables stand for, and what must hold of the slots for it to match.
  struct Match {
    Binding aliases;
    std::vector<Query> conditions;
    Names open;  // those that met a variable which the plan has yet to bind
  };

  // If plans can grow without end, they are cut at a length that doubles with `depth`.
  PlanGraph(const Specification& specification, const Agent& agent, const std::vector<Entry>& entries,
            const Plan& first_plan, unsigned depth);

  // Matches the first steps of the plan.
  [[nodiscard]] std::optional<Match> match(const Plan& head, const Plan& plan) const;
  [[nodiscard]] std::optional<std::size_t> find(const Plan& plan) const;

  std::deque<Position> positions;
  std::vector<Slot> slots;
  std::vector<Firing> firings;  // one for each entry
  std::size_t start = empty;
  std::size_t lookahead = 1;         // a position that is cut keeps at least this many steps
  std::optional<std::size_t> limit;  // the length at which plans were cut, if any was

 private:
  void explore(const std::vector<Entry>& entries, const Plan& first_plan);
  void expand(std::size_t index);
  void revise(std::size_t index, const RevisionRule& rule);
  Target bind(const std::vector<Binder>& binders, const Binding& known, const Plan& scope, const Plan& rest, bool cut);
  std::size_t slot_for(const std::string& variable, const Domain& values, const Names& taken);
  std::size_t intern(Plan steps, bool cut);

  const Specification* specification_;
  const Agent* agent_;
  std::map<std::string, std::vector<const RevisionRule*>> rules_by_name_;
  std::map<std::string, std::size_t> indices_;
  std::size_t max_length_ = too_long;
  bool probing_ = false;
  std::size_t bytes_ = 0;
  Span blame_;
};

}  // namespace warrant::agents
