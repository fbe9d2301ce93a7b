// One goal, from the search to a verdict that the checker and the interpreter have confirmed.
#pragma once

#include "prover/prove.hpp"

namespace warrant {

struct Decision {
  Result result;
  std::optional<GoalRef> next;  // The model doubts the verdict, and offers this goal instead.
};

// `earlier` is the text of a certificate from another run, or empty. If it still fits, nothing is searched for. Throws
// Stopped, LimitError, and std::logic_error if the checker or the interpreter disagrees with the search.
Decision decide(const Task& task, const Context& context, std::string earlier = {});

// Has the context's solver discharge each obligation of a certified result again. Returns false if it has
// none, as when evaluation alone checks it. Throws checker::Rejection if the solver finds one false.
bool discharge_again(const Result& result, const Context& context);

// Keeps the skeleton of a certificate's body. Throws checker::Rejection if that is no proof.
std::string body_with_new_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

}  // namespace warrant
