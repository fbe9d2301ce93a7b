// A claim about every fair run of a system, and its reduction to a goal of branching time. docs/ltl-encoding.md gives
// the argument.
#pragma once

#include "encoders/temporal/formula.hpp"
#include "logic/goal.hpp"

namespace warrant::temporal {

// Every finite path of the system must have a fair continuation, or one that ends in `halts` or `rests`.
struct Claim {
  std::shared_ptr<const System> system;
  std::shared_ptr<Formulas> formulas;
  Signal initial;
  Signal halts = bottom;  // there is no step, so a run stays here for ever
  Signal rests = bottom;  // a run may stay here for ever, though it could go on
  Formula formula = nullptr;
  std::vector<Formula> assumptions = {};
  Span span = {};
  std::string text = {};  // what the goal prints as
};

// By the name and the query of their goals, for the interpreters.
using Claims = std::map<std::pair<std::string, std::string>, Claim>;

// Sets the goal's system, formula and assumptions. With `witnessed`, the goal also says that some run meets the
// assumptions. So where there are any, only the proof of a goal with it counts, and only the refutation of one without.
// Throws InputError if the tableau is too large.
void reduce(const Claim& claim, bool witnessed, Goal& goal);
inline constexpr std::string_view doubt_of_runs = "whether some run meets the assumptions";

// The part of `reduce` for a claim that needs a tableau. The product has the variables and the commands of the claim's
// system, in their order, and then its own. Its own fairness pairs have no text, since they assume nothing.
// `unassumed` is null, or says of a state that the claim's formula holds on all its runs.
void take_product(const Claim& claim, bool witnessed, Formula unassumed, Goal& goal);
// The only one of its own commands that changes a variable of the system.
inline constexpr std::string_view restart_command = "@ltl restart";

}  // namespace warrant::temporal
