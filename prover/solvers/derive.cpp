// Backward checking with core-first propagation: Heule, Hunt and Wetzler, "Trimming while Checking Clausal Proofs",
// FMCAD 2013. The core is the clauses that the conclusion is so far known to need, and the root is the state in which
// nothing is assumed. Literals that propagation fixes at the root become unit lemmas, so that no chain of hints is
// repeated.
#include "prover/solvers/derive.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "prover/solvers/backends.hpp"
#include "prover/solvers/literal_code.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Elaborator {
 public:
  Elaborator(const Cnf& clauses, std::span<const Literal> target, const Context& context)
      : context_(context), target_(target), given_(clauses.size()) {
    Literal variables = 0;
    for (const Literal literal : target) variables = std::max(variables, std::abs(literal));
    for (ClauseId id = 0; id < given_; ++id) {
      for (const Literal literal : clauses[id]) variables = std::max(variables, std::abs(literal));
    }
    variables_.resize(static_cast<std::size_t>(variables) + 1);
    truth_.resize(2 * variables_.size());
    watches_.resize(4 * variables_.size());
    clauses_.reserve(given_);
    std::vector<Code> codes;
    for (ClauseId id = 0; id < given_; ++id) {
      context.poll();
      codes.clear();
      for (const Literal literal : clauses[id]) codes.push_back(code_of(literal));
      insert(codes);
    }
  }

  // The derivation in one step, if unit propagation is enough.
  std::optional<Derivation> by_propagation() {
    const ClauseId conflict = refute(target_codes());
    std::optional<Derivation> result;
    if (conflict != none) result = {{target_.begin(), target_.end()}, resolve(conflict, 0)};
    retract(root_);
    return result;
  }

  std::vector<Derivation> by_proof(std::string_view proof) {
    replay(proof);
    for (const Code literal : trail_) root_reasons_.push_back(variables_[literal / 2].reason);
    Lemma last = justify(none, target_codes());
    std::vector<Lemma> lemmas;
    const std::vector<Code> fixed = trail_;
    for (; !steps_.empty(); steps_.pop_back()) {
      const Step& step = steps_.back();
      if (step.deletes) {
        attach(step.clause);
        continue;
      }
      clauses_[step.clause].active = false;
      conflict_ = none;
      retract(root_ = step.root);
      if (!clauses_[step.clause].core) continue;
      context_.poll();
      lemmas.push_back(justify(step.clause, literals(step.clause)));
    }
    std::ranges::reverse(lemmas);
    lemmas.push_back(std::move(last));
    return number(lemmas, fixed);
  }

 private:
  using Code = LiteralCode;
  static constexpr ClauseId none = ~ClauseId{0};
  static constexpr ClauseId tautology = none - 1;

  struct Clause {
    std::size_t start;
    std::uint32_t size;
    bool active = false;
    bool core = false;
  };
  struct Watch {
    ClauseId clause;
    Code blocker;
  };
  struct Assignment {
    ClauseId reason = none;
    std::uint32_t position = 0;
    bool seen = false;
    bool needed = false;  // as a unit lemma
  };
  struct Step {
    ClauseId clause;
    bool deletes;
    std::size_t root;  // the length of the trail before the step
  };
  struct Lemma {
    ClauseId clause;
    std::size_t root;
    std::vector<std::uint32_t> units;
    std::vector<ClauseId> hints;
  };

  [[nodiscard]] bool is_true(Code literal) const { return truth_[literal] != 0; }
  [[nodiscard]] bool is_false(Code literal) const { return truth_[literal ^ 1U] != 0; }
  std::span<Code> literals(ClauseId id) { return {pool_.data() + clauses_[id].start, clauses_[id].size}; }
  std::vector<Watch>& watches(Code literal, bool core) { return watches_[2 * literal + (core ? 1 : 0)]; }

  [[nodiscard]] std::vector<Code> target_codes() const {
    std::vector<Code> codes(target_.size());
    std::ranges::transform(target_, codes.begin(), code_of);
    return codes;
  }

  static std::uint64_t signature(std::span<const Code> codes) {
    std::uint64_t sum = 0;
    for (const Code literal : codes) {
      const std::uint64_t mixed = literal * 0x9E3779B97F4A7C15ULL;
      sum += mixed * (mixed >> 29U);
    }
    return sum;
  }

  // Adds a clause while nothing is assumed, and propagates.
  void insert(std::vector<Code>& codes) {
    sort_unique(codes);
    const auto id = static_cast<ClauseId>(clauses_.size());
    clauses_.push_back({pool_.size(), static_cast<std::uint32_t>(codes.size())});
    const auto open = std::partition(codes.begin(), codes.end(), [&](Code literal) { return !is_false(literal); });
    pool_.insert(pool_.end(), codes.begin(), codes.end());
    if (conflict_ != none || std::any_of(codes.begin(), open, [&](Code literal) { return is_true(literal); })) return;
    if (open == codes.begin()) {
      conflict_ = id;
    } else if (open == codes.begin() + 1) {
      assign(codes[0], id);
      conflict_ = propagate(root_);
      root_ = trail_.size();
    } else {
      attach(id);
    }
  }

  void attach(ClauseId id) {
    const std::span<Code> clause = literals(id);
    clauses_[id].active = true;
    watches(clause[0], clauses_[id].core).push_back({id, clause[1]});
    watches(clause[1], clauses_[id].core).push_back({id, clause[0]});
  }

  void assign(Code literal, ClauseId reason) {
    truth_[literal] = 1;
    variables_[literal / 2].reason = reason;
    variables_[literal / 2].position = static_cast<std::uint32_t>(trail_.size());
    trail_.push_back(literal);
  }

  void retract(std::size_t length) {
    for (; trail_.size() > length; trail_.pop_back()) truth_[trail_.back()] = 0;
  }

  // Visits the clauses, of the core or outside it, that watch a literal which has become false.
  ClauseId visit(Code falsified, bool core) {
    std::vector<Watch>& list = watches(falsified, core);
    ClauseId conflict = none;
    std::size_t kept = 0;
    for (const Watch watch : list) {
      if (conflict != none || is_true(watch.blocker)) {
        list[kept++] = watch;
        continue;
      }
      if (!clauses_[watch.clause].active || clauses_[watch.clause].core != core) continue;
      const std::span<Code> clause = literals(watch.clause);
      if (clause[0] == falsified) std::swap(clause[0], clause[1]);
      if (!is_true(clause[0])) {
        const auto other = std::find_if(clause.begin() + 2, clause.end(), [&](Code code) { return !is_false(code); });
        if (other != clause.end()) {
          std::swap(clause[1], *other);
          watches(clause[1], core).push_back({watch.clause, clause[0]});
          continue;
        }
        if (is_false(clause[0])) {
          conflict = watch.clause;
        } else {
          assign(clause[0], watch.clause);
        }
      }
      list[kept++] = {watch.clause, clause[0]};
    }
    list.resize(kept);
    return conflict;
  }

  ClauseId propagate(std::size_t from) {
    ClauseId conflict = none;
    for (std::size_t inside = from, outside = from; conflict == none && outside < trail_.size();) {
      const bool core = inside < trail_.size();
      conflict = visit(trail_[core ? inside++ : outside++] ^ 1U, core);
    }
    return conflict;
  }

  // Makes the clause false and propagates. Returns a clause that is then false, and leaves the trail for `resolve`.
  ClauseId refute(std::span<const Code> clause) {
    const Assignment* satisfied = nullptr;
    for (const Code literal : clause) {
      const Assignment& variable = variables_[literal / 2];
      if (is_true(literal) && (satisfied == nullptr || variable.position < satisfied->position)) satisfied = &variable;
    }
    assumed_.assign(clause.begin(), clause.end());
    if (satisfied != nullptr) return satisfied->reason;
    for (const Code literal : clause) {
      if (is_true(literal)) return tautology;
      if (!is_false(literal)) assign(literal ^ 1U, none);
    }
    return conflict_ != none ? conflict_ : propagate(root_);
  }

  // The clauses that lead to a conflict, in order. Variables among the first `fixed` of the trail go to `units_`.
  std::vector<ClauseId> resolve(ClauseId conflict, std::size_t fixed) {
    units_.clear();
    if (conflict == tautology) return {};
    std::vector<std::uint32_t> met;
    for (const Code literal : assumed_) variables_[literal / 2].seen = true;
    std::vector<ClauseId> hints{conflict};
    for (std::size_t next = 0; next < hints.size(); ++next) {
      for (const Code literal : literals(hints[next])) {
        Assignment& variable = variables_[literal / 2];
        if (std::exchange(variable.seen, true)) continue;
        (variable.position < fixed ? units_ : met).push_back(literal / 2);
        if (variable.position >= fixed) hints.push_back(variable.reason);
      }
    }
    std::ranges::sort(met, {}, [&](std::uint32_t variable) { return variables_[variable].position; });
    std::ranges::transform(met, hints.begin(), [&](std::uint32_t variable) { return variables_[variable].reason; });
    hints.back() = conflict;
    for (const Code literal : assumed_) variables_[literal / 2].seen = false;
    for (const std::uint32_t variable : met) variables_[variable].seen = false;
    for (const std::uint32_t variable : units_) variables_[variable].seen = false;
    return hints;
  }

  void make_core(ClauseId id) {
    if (!std::exchange(clauses_[id].core, true) && clauses_[id].active) attach(id);
  }

  Lemma justify(ClauseId id, std::span<const Code> clause) {
    const ClauseId conflict = refute(clause);
    if (conflict == none) throw std::logic_error("a lemma of CaDiCaL does not follow by unit propagation");
    std::vector<ClauseId> hints = resolve(conflict, root_);
    Lemma lemma{id, root_, units_, std::move(hints)};
    retract(root_);
    for (const ClauseId hint : lemma.hints) make_core(hint);
    while (!units_.empty()) {
      Assignment& variable = variables_[units_.back()];
      units_.pop_back();
      if (std::exchange(variable.needed, true)) continue;
      make_core(variable.reason);
      for (const Code literal : literals(variable.reason)) units_.push_back(literal / 2);
    }
    return lemma;
  }

  // Binary DRUP: `a` or `d`, then codes in groups of seven bits, then 0.
  static bool read_step(std::string_view& proof, std::vector<Code>& codes) {
    const bool deletes = proof.front() == 'd';
    codes.clear();
    std::size_t at = 1;
    while (proof.at(at) != 0) {
      Code literal = 0;
      for (unsigned shift = 0, byte = 128; byte >= 128; shift += 7) {
        byte = static_cast<unsigned char>(proof.at(at++));
        literal |= (byte & 127U) << shift;
      }
      codes.push_back(literal);
    }
    proof.remove_prefix(at + 1);
    return deletes;
  }

  void replay(std::string_view proof) {
    const bool deleting = proof.size() > tuning::leaves::short_proof_bytes;
    std::unordered_multimap<std::uint64_t, ClauseId> table;
    for (ClauseId id = 0; deleting && id < given_; ++id) table.emplace(signature(literals(id)), id);
    std::vector<Code> codes;
    while (!proof.empty() && conflict_ == none) {
      context_.poll();
      if (!read_step(proof, codes)) {
        steps_.push_back({static_cast<ClauseId>(clauses_.size()), false, root_});
        insert(codes);
        if (deleting) table.emplace(signature(codes), steps_.back().clause);
        continue;
      }
      const auto found = table.find(signature(codes));
      if (found == table.end() || !std::ranges::is_permutation(literals(found->second), codes)) continue;
      remove(found->second);
      table.erase(found);
    }
  }

  void remove(ClauseId id) {
    if (!std::exchange(clauses_[id].active, false)) return;
    for (const Code watched : literals(id).first(2)) {
      std::erase_if(watches(watched, false), [&](Watch watch) { return watch.clause == id; });
    }
    steps_.push_back({id, true, root_});
  }

  std::vector<Derivation> number(std::vector<Lemma>& lemmas, std::span<const Code> fixed) {
    std::vector<Derivation> result;
    std::vector<ClauseId> lemma_ids(clauses_.size() - given_);
    std::vector<ClauseId> unit_ids(variables_.size());
    const auto renamed = [&](ClauseId id) { return id < given_ ? id : lemma_ids[id - given_]; };
    const auto next_id = [&] { return static_cast<ClauseId>(given_ + result.size()); };
    const auto derive_unit = [&](Code literal, ClauseId reason) {
      if (clauses_[reason].size == 1) return renamed(reason);
      Derivation& unit = result.emplace_back(Derivation{{literal_of(literal)}, {}});
      for (const Code other : literals(reason)) {
        if (other != literal) unit.hints.push_back(unit_ids[other / 2]);
      }
      unit.hints.push_back(renamed(reason));
      return next_id() - 1;
    };
    std::size_t position = 0;
    for (const Lemma& lemma : lemmas) {
      for (; position < lemma.root; ++position) {
        const Code literal = fixed[position];
        if (variables_[literal / 2].needed) unit_ids[literal / 2] = derive_unit(literal, root_reasons_[position]);
      }
      Derivation derivation;
      if (lemma.clause == none) {
        derivation.clause.assign(target_.begin(), target_.end());
      } else {
        for (const Code literal : literals(lemma.clause)) derivation.clause.push_back(literal_of(literal));
        lemma_ids[lemma.clause - given_] = next_id();
      }
      for (const std::uint32_t variable : lemma.units) derivation.hints.push_back(unit_ids[variable]);
      for (const ClauseId hint : lemma.hints) derivation.hints.push_back(renamed(hint));
      result.push_back(std::move(derivation));
    }
    return result;
  }

  const Context& context_;
  std::span<const Literal> target_;
  std::size_t given_;
  std::vector<Clause> clauses_;
  std::vector<Code> pool_;
  std::vector<std::vector<Watch>> watches_;
  std::vector<std::uint8_t> truth_;
  std::vector<Assignment> variables_;
  std::vector<Code> trail_;
  std::size_t root_ = 0;  // so much of the trail follows from the clauses alone
  std::vector<ClauseId> root_reasons_;
  ClauseId conflict_ = none;  // at the root
  std::vector<Step> steps_;
  std::vector<Code> assumed_;
  std::vector<std::uint32_t> units_;
};

}  // namespace

std::optional<std::vector<Derivation>> derive(const Cnf& clauses, std::span<const Literal> target,
                                              const Context& context) {
  context.poll();
  Elaborator elaborator(clauses, target, context);
  if (auto direct = elaborator.by_propagation()) return std::vector{std::move(*direct)};
  const std::optional<std::string> proof = drup_proof(clauses, target, context);
  if (!proof) return std::nullopt;
  return elaborator.by_proof(*proof);
}

}  // namespace warrant
