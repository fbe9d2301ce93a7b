// The decision procedure for PDL with tests and global assumptions. It builds a countermodel a world at a time. A
// diamond that can have no successor gives a clause that holds in every world, which rules out the world that had it.
// For modal K this is Goré and Kikkert, "CEGAR-Tableaux: Improved Modal Satisfiability via Modal Clause-Learning and
// SAT", TABLEAUX 2021; here one solver serves all depths, and eventualities go to prover/pdl/eventuality.hpp.
//
// It ends because there are finitely many clauses, and between two of them no request is built twice.
#pragma once

#include <variant>

#include "checker/pdl/proof.hpp"
#include "prover/context.hpp"
#include "prover/pdl/expansion.hpp"

namespace warrant::pdl {

using Skeleton = std::vector<checker::pdl::Step>;

// A countermodel or the skeleton of a proof. Throws Stopped.
std::variant<Kripke, Skeleton> search(const Expansions& expansions, const Context& context);

}  // namespace warrant::pdl
