// An eventuality is a question of reachability: does some path of Hintikka sets lead its thread out of its cycle?
//
// The search unwinds requests depth first, and gives each a label: the part of it that is supposed to keep the thread
// in the cycle. A request that has all of some label is not visited. Labels start as small as can be and grow only
// when their proof needs more, so that a few cover exponentially many requests. Once no label has a way out but into a
// label, they are an inductive invariant. This follows McMillan, "Lazy Abstraction with Interpolants", CAV 2006, with
// unsatisfiable cores in place of interpolants.
#pragma once

#include <variant>

#include "checker/pdl/proof.hpp"
#include "prover/pdl/worlds.hpp"

namespace warrant::pdl {

// A world that serves the request, with the path from it added to `worlds`; or an induction that refutes the request,
// for every diamond and boxes that could make it.
std::variant<WorldId, checker::pdl::Step> fulfil(const Request& request, const Expansions& expansions,
                                                 Saturator& saturator, Worlds& worlds);

// "This diamond fails where these bodies are boxed", or nothing if one of them has no box of its action.
std::optional<Clause> modal_clause(Literal diamond, std::span<const Literal> given, const Expansions& expansions);

}  // namespace warrant::pdl
