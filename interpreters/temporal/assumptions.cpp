#include "interpreters/temporal/assumptions.hpp"

#include <fmt/format.h>

#include "logic/mapped.hpp"

namespace warrant::temporal {

Diagnostic idle_assumption(const Span& first) {
  return {first, "an assumption restricts only the goals that start with `ltl`, and there is none",
          "start a goal with `ltl`, or state fairness of steps", Diagnostic::Severity::warning};
}

Diagnostic branching_assumption(const Span& assumption) {
  return {assumption, "this assumption has an eventuality of branching time, which speaks of other runs too",
          "to speak of the run itself, write `eventually f` or `(f until g)`", Diagnostic::Severity::warning};
}

void refuse_assumptions(const std::vector<Span>& assumptions) {
  const auto lines = mapped(assumptions, [](const Span& span) { return span.line(); });
  const std::string what = assumptions.size() == 1
                               ? "this assumption"
                               : fmt::format("the assumptions together (lines {})", fmt::join(lines, ", "));
  refuse(assumptions.front(), "no fair run meets {}, so every `ltl` goal would hold for want of runs",
         "a run that halts or rests stays in its last state for ever; `warrant simulate` shows what can happen", what);
}

}  // namespace warrant::temporal
