// One goal, from the search to a verdict that the verifier and the interpreter have confirmed.
#pragma once

#include <exception>

#include "api/prove.hpp"
#include "prover/context.hpp"

namespace warrant {

struct Decision {
  Result result;
  std::optional<GoalRef> next;  // The model doubts the verdict, and offers this goal instead.
  std::exception_ptr error;     // Or the verdict shows it a fault of the source: an InputError.
};

// `earlier` is the text of a certificate from another run, or empty. If it still fits, nothing is searched for. A new
// certificate has `comment` after its statement. Throws Stopped, LimitError, and std::logic_error if the checker or the
// interpreter disagrees with the search.
Decision decide(const Task& task, const Context& context, const std::string& earlier, std::string_view comment,
                bool explain);

// Whether a certificate that Warrant wrote has its leaves by diagrams.
bool has_diagrams(std::string_view certificate);

// Has the context's solver discharge each obligation of a certified result again. Returns false if it has
// none, as when evaluation alone checks it. Throws checker::Rejection if the solver finds one false.
bool discharge_again(const Result& result, const Context& context);

}  // namespace warrant
