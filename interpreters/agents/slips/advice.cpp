// The reader says only what it expected. For what people bring from Prolog and from older 3APL, this says more.
#include <boost/algorithm/string/predicate.hpp>

#include "encoders/agents/source/grammar.hpp"
#include "interpreters/agents/slips/checks.hpp"
#include "interpreters/temporal/advice.hpp"

namespace warrant::agents::slips {

Diagnostic with_advice(Diagnostic error) {
  if (!error.span.source) return error;
  if (!source::is_platform_program(error.span.source)) error = temporal::with_advice(error, temporal::Notation::agents);
  if (!error.message.starts_with("expected")) return error;
  const std::string_view found = error.span.text();
  if (error.message.starts_with("expected a value") && (found.starts_with('[') || found.starts_with("'[|]'")))
    return {error.span, "a list cannot be verified, since it can grow without end",
            "keep each member as a belief of its own, such as `queued(1, a)`, over a declared range"};
  if (!source::is_platform_program(error.span.source)) return error;
  if (boost::iequals(found, "RULEBASE"))
    return {error.span, "`RULEBASE` is from an older 3APL, in which a goal is a plan",
            "put the plans of `GOALBASE` under `PLANBASE`, rules with a head under `PR-RULES`, and those with none "
            "under `PG-RULES`"};
  if (found == "%") {
    error.hint = "`%` starts a comment only in and between the Prolog clauses of `BELIEFBASE`; write `/* ... */`";
  } else if (error.hint.empty()) {
    error.hint = "docs/3apl-platform.md lists what is read";
    if (found == "!" || found == "-") error.hint += "; for `!` or `->`, write cases that exclude each other";
  }
  return error;
}

}  // namespace warrant::agents::slips
