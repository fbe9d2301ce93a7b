#include "prover/pdl/portfolio.hpp"

#include "prover/tuning.hpp"

namespace warrant::pdl {

void Portfolio::add(std::span<const Literal> clause, ClauseId id) {
  context_.poll();
  if (context_.solver == SolverKind::automatic) guided_.add(clause, id);
  unsent_.add(clause);
}

bool Portfolio::satisfiable(std::span<const Literal> assumptions) {
  ++queries_;
  const bool both = context_.solver == SolverKind::automatic;
  for (std::int64_t conflicts = tuning::pdl::first_turn_conflicts; !context_.stop.stop_requested(); conflicts *= 2) {
    Answer answer = both ? guided_.solve(assumptions, {conflicts, context_.stop}) : Answer::unknown;
    full_answered_ = answer == Answer::unknown;
    if (full_answered_) answer = ask_full(assumptions, both ? conflicts : -1);
    if (answer == Answer::unknown) continue;
    full_answers_ += full_answered_ ? 1 : 0;
    return answer == Answer::sat;
  }
  throw Stopped{};
}

Answer Portfolio::ask_full(std::span<const Literal> assumptions, std::int64_t conflicts) {
  if (!full_) full_ = make_solver(context_.solver);
  for (ClauseId id = 0; id < unsent_.size(); ++id) {
    context_.poll();
    full_->add(unsent_[id]);
  }
  unsent_ = {};
  return full_->solve(assumptions, {conflicts, context_.stop});
}

}  // namespace warrant::pdl
