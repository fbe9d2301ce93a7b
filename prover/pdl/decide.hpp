// Goals with no system. Each function throws Stopped once the context says so.
#pragma once

#include "prover/finding.hpp"

namespace warrant {

// Throws LimitError if the goal is not one of plain PDL.
Finding decide_pdl(const Goal& goal, const Context& context);

// The finding that an accepted certificate's body records, with no search.
Finding recall_pdl(const Goal& goal, Verdict verdict, std::string_view body);

// Reads a skeleton, and returns it with new leaves as the body of a certificate. Throws checker::Rejection if the
// skeleton does not fit the goal or an obligation is false.
std::string rebuild_pdl_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

// Has the context's solver discharge every obligation of a skeleton again, and returns their number. A countermodel
// has none. Throws checker::Rejection if the solver finds one false.
std::size_t discharge_pdl_obligations(const Goal& goal, Verdict verdict, std::string_view body, const Context& context);

}  // namespace warrant
