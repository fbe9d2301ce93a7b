#include "prover/leaves/leaves.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <bit>
#include <cstdlib>
#include <unordered_map>

#include "checker/clauses.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/solvers/derive.hpp"
#include "prover/tableau.hpp"

namespace warrant {
namespace {

using checker::Obligation;

[[noreturn]] void reject_as_false(const Obligation& obligation, const System& system) {
  throw checker::Rejection(to_string(obligation, system) + " is false");
}

// Proves a run of obligations. Its lemmas are numbered as if they were the first.
class LeafProver {
 public:
  LeafProver(const checker::Skeleton& skeleton, const checker::Clauses& clauses, const Context& context)
      : skeleton_(skeleton), circuit_(skeleton.circuit), clauses_(clauses), context_(context) {}

  void prove(std::span<const Obligation> obligations) {
    constexpr std::size_t conflicts = 300;
    Justifier justifier(circuit_);
    justifier.assume(skeleton_.system->constraint);
    std::optional<Signal> given;
    for (const Obligation& obligation : obligations) {
      context_.poll();
      if (given != obligation.given) {
        justifier.retract(1);
        justifier.assume(*(given = obligation.given));
      }
      // Most obligations need only propagation from what is given. The rest need its cases too.
      const std::array query{obligation.guard, ~obligation.claim, obligation.given};
      Answer answer = justifier.solve(std::span(query).first(2), {}, conflicts);
      if (answer == Answer::sat) answer = justifier.solve(query, {}, conflicts);
      if (answer == Answer::unsat) {
        translate(justifier.refutation());
      } else {
        prove_by_solver(obligation);
      }
      steps_.back().leaf = true;
      --lemmas_;
    }
  }

  [[nodiscard]] std::size_t lemmas() const { return lemmas_; }

  [[nodiscard]] std::string text(std::size_t earlier_lemmas) const {
    std::string text;
    const auto append = [&](auto number) {
      text += ' ';
      text += fmt::format_int(number).c_str();
    };
    for (const auto& [derivation, leaf] : steps_) {
      text += leaf ? "leaf" : "lemma";
      if (!leaf) {
        for (const Literal literal : derivation.clause) append(literal);
        append(0);
      }
      for (const ClauseId hint : derivation.hints) append(hint < clauses_.cnf.size() ? hint : hint + earlier_lemmas);
      text += " .\n";
    }
    return text;
  }

 private:
  struct Line {
    Derivation derivation;
    bool leaf = false;
  };

  [[nodiscard]] ClauseId next_id() const { return static_cast<ClauseId>(clauses_.cnf.size() + lemmas_); }

  void add(Derivation derivation) {
    steps_.push_back({std::move(derivation)});
    ++lemmas_;
  }

  void add_hints(const Justifier::Reason& reason, ClauseId first_step, std::vector<ClauseId>& hints) const {
    using Kind = Justifier::Reason::Kind;
    const ClauseId first = clauses_.first_clause(reason.node);
    if (reason.kind == Kind::learned) {
      hints.push_back(first_step + reason.index);
    } else if (reason.kind == Kind::operand) {
      hints.push_back(first + reason.index);
    } else if (reason.kind == Kind::operands) {
      hints.push_back(first + static_cast<ClauseId>(circuit_.operands(reason.node).size()));
    } else if (reason.kind == Kind::exclusion) {
      const auto bit =
          static_cast<ClauseId>(std::countr_zero(circuit_.value(reason.node) ^ circuit_.value(reason.index)));
      hints.insert(hints.end(), {first + bit, clauses_.first_clause(reason.index) + bit});
    } else {
      hints.push_back(some_value_clause(circuit_.variable(reason.node)));
    }
  }

  [[nodiscard]] ClauseId some_value_clause(Var var) const {
    const Value size = circuit_.domain_size(var);
    return clauses_.first_clause(circuit_.is(var, size - 1).node()) + checker::Clauses::bits(size);
  }

  void translate(const std::vector<Justifier::Nogood>& refutation) {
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
  [[nodiscard]] std::vector<ClauseId> definitions(const Obligation& obligation) const {
    const std::array signals{skeleton_.system->constraint, obligation.given, obligation.guard, obligation.claim};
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

  void prove_by_solver(const Obligation& obligation) {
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
    for (const ClauseId id : ids) cnf.add(localise(clauses_.cnf[id]));
    auto proof = derive(cnf, localise(clauses_.clause(obligation)), context_);
    if (!proof) reject_as_false(obligation, *skeleton_.system);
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

  const checker::Skeleton& skeleton_;
  const Circuit& circuit_;
  const checker::Clauses& clauses_;
  const Context& context_;
  std::vector<Line> steps_;
  std::size_t lemmas_ = 0;
};

}  // namespace

std::string write_leaves(checker::Skeleton& skeleton, const Context& context) {
  const std::vector<Obligation> owed = obligations(skeleton);
  context.count("obligations", owed.size());
  const checker::Clauses clauses(skeleton, owed);

  // The split depends on the obligations alone, so the text does not depend on the number of threads.
  const std::size_t run = std::max<std::size_t>(1024, owed.size() / 8 + 1);
  std::vector<LeafProver> provers((owed.size() + run - 1) / run, LeafProver(skeleton, clauses, context));
  tbb::parallel_for(std::size_t{0}, provers.size(), [&](std::size_t i) {
    provers[i].prove(std::span(owed).subspan(i * run, std::min(run, owed.size() - i * run)));
  });
  std::string text = "leaves\n";
  std::size_t lemmas = 0;
  for (const LeafProver& prover : provers) {
    text += prover.text(lemmas);
    lemmas += prover.lemmas();
  }
  return text + "end\n";
}

std::string rebuild_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  checker::Reader reader(body);
  checker::Skeleton skeleton(goal);
  read_skeleton(skeleton, verdict, reader);
  const std::string text(body.substr(0, body.find_last_not_of(" \t\r\n", reader.offset() - 1) + 1));
  return text + '\n' + write_leaves(skeleton, context);
}

std::size_t discharge_obligations(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  checker::Reader reader(body);
  checker::Skeleton skeleton(goal);
  read_skeleton(skeleton, verdict, reader);
  const std::vector<Obligation> owed = obligations(skeleton);
  Oracle oracle(skeleton.circuit, context);
  oracle.assume(goal.system->constraint);
  for (const Obligation& obligation : owed) {
    if (oracle.model({obligation.given, obligation.guard, ~obligation.claim}))
      reject_as_false(obligation, *goal.system);
  }
  return owed.size();
}

}  // namespace warrant
