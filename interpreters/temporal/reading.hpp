// A goal of branching time may have been meant as one of linear time, which can have the other verdict.
#pragma once

#include "interpreters/interpreted_model.hpp"

namespace warrant::temporal {

// How the two readings of a formula compare, as far as its form shows.
enum class Shape {
  state,   // it has no operator that linear time has too
  alike,   // they agree
  unlike,  // they may not
};

enum class Connective {
  all,       // a conjunction, or `forall`
  any,       // a disjunction
  implies,   // the first part is the antecedent
  awaits,    // the last part is what an until waits for
  lasts,     // `always`, or a step
  entangles  // any other connective or quantifier
};

Shape shape_of(Connective connective, const std::vector<Shape>& parts);
// The linear reading has the file's assumptions too, if it `assumes` any.
bool may_differ(Shape shape, Verdict verdict, bool assumes);
// `how` tells the user how to write that reading.
Probe other_verdict(GoalRef linear, const std::string& how, Verdict verdict, bool assumes);

}  // namespace warrant::temporal
