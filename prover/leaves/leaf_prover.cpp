#include "prover/leaves/leaf_prover.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <unordered_map>

#include "prover/append_number.hpp"
#include "prover/solvers/derive.hpp"
#include "prover/tuning.hpp"

namespace warrant {

using checker::Obligation;

void reject_as_false(const Obligation& obligation, const System& system) {
  throw checker::Rejection(to_string(obligation, system) + " is false");
}

LeafProver::LeafProver(const checker::Tableau& tableau, const Context& context)
    : tableau_(tableau),
      system_(*tableau.skeleton().system),
      circuit_(tableau.skeleton().circuit),
      clauses_(tableau.clauses()),
      context_(context) {}

// The batches depend on the proof alone, so the text does not depend on the number of threads.
void LeafProver::in_batches(std::size_t items, std::size_t batches,
                            const std::function<void(LeafProver&, std::size_t)>& job) {
  std::vector<LeafProver> provers;
  provers.reserve(batches);
  for (std::size_t batch = 0; batch < batches; ++batch) provers.emplace_back(tableau_, context_);
  const auto work = [&](std::size_t batch) {
    for (std::size_t item = batch * items / batches; item < (batch + 1) * items / batches; ++item)
      job(provers[batch], item);
    provers[batch].justifier_.reset();
  };
  tbb::parallel_for(std::size_t{0}, batches, work, tbb::simple_partitioner());
  for (LeafProver& prover : provers) {
    const auto shift = static_cast<ClauseId>(lemmas_);
    for (Line& line : prover.lines_) {
      for (ClauseId& hint : line.derivation.hints) hint += hint < clauses_.cnf.size() ? 0 : shift;
      lines_.push_back(std::move(line));
    }
    for (const ClauseId conjunct : prover.conjuncts_) conjuncts_.push_back(conjunct + shift);
    lemmas_ += prover.lemmas_;
  }
}

void LeafProver::prove_all() {
  const std::vector<Obligation>& obligations = tableau_.obligations();
  const std::size_t batches = std::min(
      {obligations.size(), clauses_.cnf.size() / tuning::leaves::clauses_per_batch + 1, tuning::leaves::most_batches});
  in_batches(obligations.size(), batches, [&](LeafProver& prover, std::size_t index) {
    if (!prover.prove_by_conjuncts(obligations[index])) prover.prove_whole(obligations[index]);
    prover.lines_.back().leaf = true;
    --prover.lemmas_;
  });
}

void LeafProver::assume(std::initializer_list<Signal> facts) {
  if (!justifier_) justifier_.emplace(circuit_, context_.stop);
  const auto kept = static_cast<std::size_t>(std::ranges::mismatch(facts_, facts).in1 - facts_.begin());
  justifier_->retract(kept);
  for (const Signal fact : std::span(facts).subspan(kept)) justifier_->assume(fact);
  facts_ = facts;
}

// Tries the queries in turn until one is refuted, and adds that refutation. False if none is, or one is too hard.
bool LeafProver::refute(std::initializer_list<std::initializer_list<Signal>> queries) {
  context_.poll();
  for (const std::initializer_list<Signal> query : queries) {
    const Answer answer = justifier_->solve(query, {}, tuning::leaves::justifier_conflicts);
    if (answer == Answer::unsat) translate(justifier_->refutation());
    if (answer != Answer::sat) return answer == Answer::unsat;
  }
  return false;
}

// An obligation is `given & guard -> claim`. For most it is enough to propagate `given` as a fact. The rest need a
// case split on it, which the justifier makes only on what is in the query.
void LeafProver::prove_whole(const Obligation& obligation) {
  const Signal given = obligation.given;
  assume({system_.constraint, given});
  if (!refute({{obligation.guard, ~obligation.claim}, {obligation.guard, ~obligation.claim, given}}))
    prove_by_solver(obligation);
}

// A claim of many conjuncts is proved one conjunct at a time. A single search would read the whole list again after
// each conflict, which is quadratic.
bool LeafProver::prove_by_conjuncts(const Obligation& obligation) {
  const NodeId gate = obligation.claim.node();
  if (obligation.claim.negated() || !circuit_.is_gate(gate) ||
      circuit_.operands(gate).size() < tuning::leaves::many_conjuncts)
    return false;
  const std::span operands = circuit_.operands(gate);
  const auto prove = [&](LeafProver& prover, std::size_t index) {
    prover.prove_conjunct(
        {obligation.given, obligation.guard, operands[index], obligation.of, obligation.node, obligation.command});
  };
  const std::size_t first_line = lines_.size();
  const auto first_conjunct = static_cast<std::ptrdiff_t>(conjuncts_.size());
  // Where the obligations are many, they keep the threads busy by themselves.
  const std::size_t batches = std::min(operands.size() / tuning::leaves::conjuncts_per_batch,
                                       2 * tuning::leaves::most_batches / tableau_.obligations().size());
  if (batches > 1) {
    // Hard conjuncts tend to be neighbours, so they go to the batches in rotation.
    in_batches(batches, batches, [&](LeafProver& prover, std::size_t batch) {
      for (std::size_t index = batch; index < operands.size(); index += batches) prove(prover, index);
    });
  } else {
    for (std::size_t index = 0; index < operands.size(); ++index) prove(*this, index);
  }
  const std::array clause = clauses_.clause(obligation);
  Derivation whole{{clause.begin(), clause.end()}, {conjuncts_.begin() + first_conjunct, conjuncts_.end()}};
  conjuncts_.erase(conjuncts_.begin() + first_conjunct, conjuncts_.end());
  if (whole.hints.size() < operands.size()) {
    lemmas_ -= lines_.size() - first_line;
    lines_.resize(first_line);
    return false;
  }
  whole.hints.push_back(clauses_.first_clause(gate) + static_cast<ClauseId>(operands.size()));
  add(std::move(whole));
  return true;
}

// Each call of the solver loads all of `given`. So once many conjuncts have needed it, the rest are skipped, and the
// caller gives the whole claim to the solver in one call.
void LeafProver::prove_conjunct(const Obligation& part) {
  if (hard_conjuncts_ > tuning::leaves::most_hard_conjuncts) return;
  if (!prove_by_conjuncts(part)) {
    assume({system_.constraint, part.given, part.guard});
    if (!refute({{~part.claim}, {part.guard, ~part.claim}, {part.guard, ~part.claim, part.given}})) {
      if (++hard_conjuncts_ > tuning::leaves::most_hard_conjuncts) return;
      prove_by_solver(part);
    }
  }
  conjuncts_.push_back(next_id() - 1);
}

std::string LeafProver::text() const {
  std::string text;
  for (const auto& [derivation, leaf] : lines_) {
    context_.poll();
    text += leaf ? "leaf" : "lemma";
    if (!leaf) {
      for (const Literal literal : derivation.clause) append_number(text, literal);
      append_number(text, 0);
    }
    for (const ClauseId hint : derivation.hints) append_number(text, hint);
    text += " .\n";
  }
  return text;
}

void LeafProver::add(Derivation derivation) {
  lines_.push_back({std::move(derivation)});
  ++lemmas_;
}

void LeafProver::add_hints(const Justifier::Reason& reason, ClauseId first_step, std::vector<ClauseId>& hints) const {
  using Kind = Justifier::Reason::Kind;
  const ClauseId first = clauses_.first_clause(reason.node);
  if (reason.kind == Kind::learned) {
    hints.push_back(first_step + reason.index);
  } else if (reason.kind == Kind::operand) {
    hints.push_back(first + reason.index);
  } else if (reason.kind == Kind::operands) {
    hints.push_back(first + static_cast<ClauseId>(circuit_.operands(reason.node).size()));
  } else if (reason.kind == Kind::exclusion) {
    const auto bit = static_cast<ClauseId>(
        std::countr_zero(std::uint32_t{circuit_.value(reason.node)} ^ circuit_.value(NodeId{reason.index})));
    hints.insert(hints.end(), {first + bit, clauses_.first_clause(NodeId{reason.index}) + bit});
  } else {
    hints.push_back(some_value_clause(circuit_.variable(reason.node)));
  }
}

ClauseId LeafProver::some_value_clause(Var var) const {
  const std::uint32_t size = circuit_.domain_size(var);
  return clauses_.first_clause(circuit_.is(var, Value{size - 1}).node()) + checker::Clauses::bits(size);
}

void LeafProver::translate(const std::vector<Justifier::Nogood>& refutation) {
  const ClauseId first_step = next_id();
  for (const Justifier::Nogood& nogood : refutation) {
    Derivation derivation;
    for (const Signal premise : nogood.premises) {
      if (premise == top) {
        derivation.hints.push_back(0);
      } else {
        derivation.clause.push_back(-clauses_.literal(premise));
      }
    }
    for (const Justifier::Reason& reason : nogood.hints) add_hints(reason, first_step, derivation.hints);
    add(std::move(derivation));
  }
}

// The definitions that the obligation rests on.
std::vector<ClauseId> LeafProver::definitions(const Obligation& obligation) const {
  const std::array signals{system_.constraint, obligation.given, obligation.guard, obligation.claim};
  std::vector<ClauseId> ids{0};
  const auto add_range = [&](ClauseId first, std::size_t last) {
    for (ClauseId id = first; id <= last; ++id) ids.push_back(id);
  };
  std::unordered_map<Var, Value> atoms;
  for (const NodeId node : circuit_.cone(signals)) {
    const ClauseId first = clauses_.first_clause(node);
    if (circuit_.is_gate(node)) {
      add_range(first, first + circuit_.operands(node).size());
    } else if (const Var var = circuit_.variable(node); circuit_.domain_size(var) > 2) {
      add_range(first, first + checker::Clauses::bits(circuit_.domain_size(var)) - 1);
      if (++atoms[var] == circuit_.domain_size(var)) ids.push_back(some_value_clause(var));
    }
  }
  return ids;
}

void LeafProver::prove_by_solver(const Obligation& obligation) {
  context_.count("leaves by CaDiCaL");
  std::vector<Literal> global{0};
  std::unordered_map<Literal, Literal> local;
  const auto localise = [&](std::span<const Literal> clause) {
    std::vector<Literal> result;
    for (const Literal literal : clause) {
      const auto [entry, fresh] = local.try_emplace(std::abs(literal), static_cast<Literal>(global.size()));
      if (fresh) global.push_back(std::abs(literal));
      result.push_back(literal < 0 ? -entry->second : entry->second);
    }
    return result;
  };
  const std::vector<ClauseId> ids = definitions(obligation);
  Cnf cnf;
  for (const ClauseId id : ids) {
    context_.poll();
    cnf.add(localise(clauses_.cnf[id]));
  }
  auto proof = derive(cnf, localise(clauses_.clause(obligation)), context_);
  if (!proof) reject_as_false(obligation, system_);
  const ClauseId first_step = next_id();
  for (Derivation& derivation : *proof) {
    for (Literal& literal : derivation.clause) {
      literal = global[static_cast<std::size_t>(std::abs(literal))] * (literal < 0 ? -1 : 1);
    }
    for (ClauseId& hint : derivation.hints) {
      hint = hint < ids.size() ? ids[hint] : first_step + hint - static_cast<ClauseId>(ids.size());
    }
    add(std::move(derivation));
  }
}

}  // namespace warrant
