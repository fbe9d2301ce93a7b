// Runs a specification directly. It shares no code with the encoder, and is the reference for it.
//
// A program in the paper's language follows conditions C1 to C10 of Alechina, Dastani, Logan and Meyer, "Reasoning
// about plan revision in BDI agent programs", section 3.2. Any other follows the transition rules of its section 2.2,
// which have no `x`, as docs/agent-systems.md extends them.
#pragma once

#include "interpreters/agents/queries.hpp"
#include "logic/diagnostic.hpp"

namespace warrant::agents::interpreter {

struct Intention {
  Aim goal;
  Plan plan;  // never empty
};

struct Mind {
  std::set<Aim> goals;
  // The only plan has the empty key. An interleaved plan's key is its goal, `rule NAME` or `plan NUMBER`.
  std::map<std::string, Intention> plans;
};

struct Configuration {
  Beliefs beliefs;  // the stored ones
  std::vector<Mind> minds;
  bool x = false;
  std::size_t turn = 0;
  bool out_of_range = false;  // nothing follows this
};

struct Transition {
  enum class Kind { firing, action, blocking, deliberation };
  Kind kind = Kind::deliberation;
  std::optional<std::size_t> agent;
  std::string thread;
  std::string name;  // of the rule or the action, or `t(query)` for a test in the paper's language
  std::vector<Expr> arguments;
  std::vector<Literal> outcome;
  std::string title;
  Span span;
  Configuration target;
  std::vector<std::size_t> receivers = {};  // of a `Broadcast`
  Binding bound = {};                       // the values of a rule's variables, by spelling
};

// Starts with the alternative `chosen[i]` of each `one_of`.
Configuration initial(const Specification& specification, const std::vector<std::size_t>& chosen);
// Why the configuration has no meaning: a belief rule, or a query that decides a step, has no answer in it.
std::optional<Diagnostic> flaw(const Specification& specification, const Configuration& configuration);
// Every step, of which a flawed configuration has none, or those with the given name from one that is known to have no
// flaw. The self-loops of C8 are not steps.
std::vector<Transition> steps(const Specification& specification, const Configuration& from,
                              const std::optional<std::string>& only = std::nullopt);

// Whether the agent has a goal with all these literals, and does not yet believe them all.
bool wants(const Mind& mind, const Aim& aim, const Beliefs& beliefs);
// The instances of the rule's head that the agent wants.
std::set<Binding> wanted_heads(const Mind& mind, const PlanningRule& rule, const Beliefs& beliefs);
// The key of the plan that this instance of the rule starts.
std::string thread_of(const Specification& specification, const Agent& agent, const PlanningRule& rule,
                      const Binding& head);
bool executable(const Specification& specification, const Step& step, const Beliefs& beliefs);
// The values that the head's variables take in the first steps of the plan.
std::optional<Binding> match_head(const Specification& specification, const Plan& head, const Plan& plan);

}  // namespace warrant::agents::interpreter
