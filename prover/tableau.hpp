// The symbolic tableau: goals over a system. Each function throws Stopped once the context says so.
#pragma once

#include <functional>

#include "checker/tableau.hpp"
#include "prover/finding.hpp"

namespace warrant {

// The finding's body is a skeleton with no clausal leaves yet. `earlier` is the body of a certificate for an earlier
// version of the goal, or empty. Its invariants are tried first.
Finding search_for_skeleton(const Goal& goal, const Context& context, std::string_view earlier);

// Writes the leaves of the tableau, and has `confirm` check them. Meanwhile the finding gets the trace and the
// explanation that the skeleton holds.
void complete_tableau(const Goal& goal, const checker::Tableau& tableau, Finding& finding, const Context& context,
                      const std::function<void(std::string_view leaves)>& confirm);

// A whole body, which the checker's rules accept, for a goal that no source states.
Finding decide_over_system(const Goal& goal, const Context& context);

// The trace and the explanation that an accepted certificate holds. The finding has no body.
Finding recall_over_system(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

// Reads a skeleton, and returns it with new clausal leaves as the body of a certificate. Throws checker::Rejection if
// the skeleton does not fit the goal or an obligation is false.
std::string rebuild_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

// Has the context's solver discharge every obligation of a skeleton again, and returns their number. Throws
// checker::Rejection if the solver finds one false.
std::size_t discharge_obligations(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

}  // namespace warrant
