#include "prover/solvers/solver.hpp"

#include "prover/solvers/backends.hpp"

namespace warrant {

std::unique_ptr<Solver> make_solver(SolverKind kind) {
  if (kind == SolverKind::z3) return make_z3();
  return kind == SolverKind::cvc5 ? make_cvc5() : make_cadical();
}

}  // namespace warrant
