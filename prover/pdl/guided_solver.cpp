#include "prover/pdl/guided_solver.hpp"

#include <algorithm>
#include <utility>

#include "logic/diagnostic.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::pdl {

GuidedSolver::Code GuidedSolver::mention(Literal literal) {
  if (!known(literal)) {
    const std::size_t size = (code_of(literal) | 1U) + 1;
    value_.resize(size);
    watches_.resize(size);
    disjuncts_.resize(size);
    failed_in_.resize(size);
    assignments_.resize(size / 2);
  }
  return code_of(literal);
}

void GuidedSolver::branch(Literal literal, std::span<const Literal> disjuncts) {
  std::vector<Code> codes;
  for (const Literal disjunct : disjuncts) codes.push_back(mention(disjunct));
  const Code parent = mention(literal);
  disjuncts_[parent] = std::move(codes);
}

void GuidedSolver::add(std::span<const Literal> clause, ClauseId id) {
  backtrack(0);
  std::vector<Code> codes;
  codes.reserve(clause.size());
  for (const Literal literal : clause) codes.push_back(mention(literal));
  if (inconsistent_ || std::ranges::any_of(codes, [&](Code literal) { return value_[literal] > 0; })) return;
  sort_unique(codes, std::greater());
  if (std::ranges::adjacent_find(codes, [](Code a, Code b) { return a / 2 == b / 2; }) != codes.end()) return;
  const auto open =
      std::partition(codes.begin(), codes.end(), [&](Code literal) { return value_[literal] == 0; }) - codes.begin();
  const Ref stored = store(codes, id, forever);
  if (open == 0) return become_inconsistent(stored);
  if (open > 1) return watch(stored);
  assign(codes[0], stored);
  propagate_at_root();
}

GuidedSolver::Ref GuidedSolver::store(std::span<const Code> clause, ClauseId id, std::uint32_t life) {
  if (arena_.size() + clause.size() > INT32_MAX) throw LimitError("the clauses outgrew 8 GB");
  const auto start = static_cast<Ref>(arena_.size());
  arena_.insert(arena_.end(), {static_cast<Code>(clause.size()), id, life});
  arena_.insert(arena_.end(), clause.begin(), clause.end());
  return start;
}

void GuidedSolver::watch(Ref clause) {
  const std::span<const Code> codes = literals(clause);
  watches_[codes[0]].push_back({codes[1], clause, codes.size() == 2});
  watches_[codes[1]].push_back({codes[0], clause, codes.size() == 2});
}

void GuidedSolver::assign(Code literal, Ref reason) {
  value_[literal] = 1;
  value_[literal ^ 1U] = -1;
  Assignment& entry = assignment(literal);
  entry.reason = reason;
  entry.level = static_cast<std::uint32_t>(levels_.size());
  entry.position = static_cast<std::uint32_t>(trail_.size());
  trail_.push_back(literal);
  if (log_ != nullptr && levels_.empty()) {
    trace(reason, {&literal, 1});
    entry.unit = literals(reason).size() == 1 ? arena_[reason + id_field] : record({&literal, 1});
  }
}

void GuidedSolver::open_level() {
  if (levels_.empty()) {
    for (; global_until_ < trail_.size(); ++global_until_) {
      if (open_disjunct(trail_[global_until_]) != 0) global_.push_back(trail_[global_until_]);
    }
    cursor_ = {.trail = trail_.size()};
  }
  levels_.push_back({trail_.size(), cursor_});
}

void GuidedSolver::backtrack(std::size_t level) {
  if (levels_.size() <= level) return;
  for (; trail_.size() > levels_[level].trail; trail_.pop_back())
    value_[trail_.back()] = value_[trail_.back() ^ 1U] = 0;
  propagated_ = trail_.size();
  cursor_ = levels_[level].cursor;
  levels_.resize(level);
}

GuidedSolver::Ref GuidedSolver::propagate() {
  while (propagated_ < trail_.size()) {
    if (const Ref conflict = propagate_false(trail_[propagated_++] ^ 1U); conflict != no_reason) return conflict;
  }
  return no_reason;
}

GuidedSolver::Ref GuidedSolver::propagate_false(Code literal) {
  std::vector<Watch>& watches = watches_[literal];
  const std::int8_t* const value = value_.data();
  Ref conflict = no_reason;
  auto kept = watches.begin();
  auto next = watches.begin();
  for (const auto end = watches.end(); next != end && conflict == no_reason;) {
    Watch watch = *next++;
    if (value[watch.blocker] <= 0 && !watch.binary) {
      const std::span<Code> codes = literals(watch.clause);
      watch.blocker = codes[0] ^ codes[1] ^ literal;
      if (value[watch.blocker] <= 0) {
        const auto other = std::find_if(codes.begin() + 2, codes.end(), [&](Code code) { return value[code] >= 0; });
        if (other != codes.end()) {
          codes[0] = watch.blocker;
          codes[1] = std::exchange(*other, literal);
          watches_[codes[1]].push_back(watch);
          continue;
        }
      }
    }
    *kept++ = watch;
    if (value[watch.blocker] == 0) assign(watch.blocker, watch.clause);
    if (value[watch.blocker] < 0) conflict = watch.clause;
  }
  watches.erase(kept, next);
  return conflict;
}

void GuidedSolver::propagate_at_root() {
  if (const Ref conflict = propagate(); conflict != no_reason) become_inconsistent(conflict);
}

// The clauses contradict each other. From here on `hints_` names the empty clause, which refutes any assumptions.
void GuidedSolver::become_inconsistent(Ref conflict) {
  inconsistent_ = true;
  if (log_ == nullptr) return;
  trace(conflict, {});
  hints_ = {record({})};
}

// The first disjunct without a value, or 0 if there is none or one is true.
GuidedSolver::Code GuidedSolver::open_disjunct(Code literal) const {
  Code first = 0;
  for (const Code disjunct : disjuncts_[literal]) {
    if (value_[disjunct] > 0) return 0;
    if (first == 0 && value_[disjunct] == 0) first = disjunct;
  }
  return first;
}

// Disjunctions that follow from the assumptions come before those that hold at level 0.
GuidedSolver::Code GuidedSolver::next_decision() {
  for (; cursor_.trail < trail_.size(); ++cursor_.trail) {
    if (const Code disjunct = open_disjunct(trail_[cursor_.trail])) return disjunct;
  }
  for (; cursor_.global < global_.size(); ++cursor_.global) {
    if (const Code disjunct = open_disjunct(global_[cursor_.global])) return disjunct;
  }
  for (; log_ != nullptr && cursor_.variable < assignments_.size(); ++cursor_.variable) {
    if (value_[2 * cursor_.variable] == 0) return 2 * cursor_.variable + 1;
  }
  return 0;
}

// The asserting literal comes first.
std::vector<GuidedSolver::Code> GuidedSolver::first_uip_clause(Ref conflict) {
  ++stamp_;
  std::vector<Code> clause{0};
  std::size_t open = 0;
  std::size_t position = trail_.size();
  for (Ref reason = conflict; true; reason = assignment(trail_[position]).reason) {
    arena_[reason + life_field] = std::max(arena_[reason + life_field], fresh_life);
    for (const Code literal : literals(reason)) {
      Assignment& entry = assignment(literal);
      if (entry.level == 0 || std::exchange(entry.seen, stamp_) == stamp_) continue;
      if (entry.level == levels_.size()) {
        ++open;
      } else {
        clause.push_back(literal);
      }
    }
    while (assignment(trail_[--position]).seen != stamp_) {
    }
    if (--open == 0) break;
  }
  clause[0] = trail_[position] ^ 1U;
  const auto covered = [&](Code other) { return assignment(other).level == 0 || assignment(other).seen == stamp_; };
  const auto redundant = [&](Code literal) {
    const Ref reason = assignment(literal).reason;
    return reason != no_reason && std::ranges::all_of(literals(reason), covered);
  };
  clause.erase(std::remove_if(clause.begin() + 1, clause.end(), redundant), clause.end());
  return clause;
}

void GuidedSolver::learn(Ref conflict) {
  std::vector<Code> clause = first_uip_clause(conflict);
  ClauseId id = 0;
  if (log_ != nullptr) {
    trace(conflict, clause);
    id = record(clause);
  }
  const Ref stored = store(clause, id, fresh_life);
  if (clause.size() == 1) {
    backtrack(0);
  } else {
    const std::span<Code> rest = literals(stored).subspan(1);
    std::swap(rest[0], *std::ranges::max_element(rest, {}, [&](Code literal) { return assignment(literal).level; }));
    backtrack(assignment(rest[0]).level);
    watch(stored);
  }
  assign(clause[0], stored);
}

// Walks back from a clause to the `stops` and to decisions. Leaves in `hints_` the clauses on the way, in the order in
// which they became unit, and marks the decisions as failed.
void GuidedSolver::trace(Ref conflict, std::span<const Code> stops) {
  ++stamp_;
  for (const Code literal : stops) assignment(literal).seen = stamp_;
  hints_.clear();
  std::vector<std::pair<Ref, std::size_t>> path{{conflict, 0}};
  while (!path.empty()) {
    auto& [clause, next] = path.back();
    if (next == literals(clause).size()) {
      hints_.push_back(arena_[clause + id_field]);
      path.pop_back();
      continue;
    }
    const Code literal = literals(clause)[next++];
    Assignment& entry = assignment(literal);
    if (std::exchange(entry.seen, stamp_) == stamp_) continue;
    if (entry.level == 0) {
      hints_.push_back(entry.unit);
    } else if (entry.reason == no_reason) {
      failed_in_[literal ^ 1U] = call_;
    } else {
      path.emplace_back(entry.reason, 0);
    }
  }
}

// The earliest false assumption rests on no other false one, so each of its hints is unit.
void GuidedSolver::refute_assumptions(std::span<const Literal> assumptions) {
  const Code first = code_of(*std::ranges::min_element(assumptions, {}, [&](Literal literal) {
    return value_[code_of(literal)] < 0 ? assignment(code_of(literal)).position : UINT32_MAX;
  }));
  failed_in_[first] = call_;
  const Assignment& entry = assignment(first);
  if (entry.level == 0) {
    hints_ = {entry.unit};
  } else if (entry.reason == no_reason) {
    failed_in_[first ^ 1U] = call_;
    hints_.clear();
  } else {
    trace(entry.reason, {&first, 1});
  }
}

ClauseId GuidedSolver::record(std::span<const Code> clause) {
  std::vector<Literal> outside(clause.size());
  std::ranges::transform(clause, outside.begin(), literal_of);
  return log_->add(outside, hints_);
}

// Drops clauses that are true for good, and learnt ones that have not been used for two collections.
void GuidedSolver::collect_garbage() {
  const std::vector<Code> old = std::exchange(arena_, {});
  for (std::vector<Watch>& watches : watches_) watches.clear();
  for (std::size_t at = 0; at < old.size(); at += header_size + old[at + size_field]) {
    const auto codes = std::span(old).subspan(at + header_size, old[at + size_field]);
    const std::uint32_t life = old[at + life_field];
    if (life == 0 || std::ranges::any_of(codes, [&](Code literal) { return value_[literal] > 0; })) continue;
    watch(store(codes, old[at + id_field], life == forever ? forever : life - 1));
  }
  std::erase_if(global_, [&](Code literal) { return open_disjunct(literal) == 0; });
  // A collection reads every clause and every watch list, so the next waits for growth in proportion to both.
  arena_limit_ = arena_.size() + arena_.size() / 4 + value_.size() + tuning::pdl::least_growth;
}

Answer GuidedSolver::solve(std::span<const Literal> assumptions, const Budget& budget) {
  backtrack(0);
  ++call_;
  for (const Literal assumption : assumptions) mention(assumption);
  std::int64_t conflicts = 0;
  while (!inconsistent_) {
    if (const Ref conflict = propagate(); conflict != no_reason) {
      if (levels_.empty()) {
        become_inconsistent(conflict);
        break;
      }
      if (conflicts++ == budget.conflicts || budget.stop.stop_requested()) return Answer::unknown;
      learn(conflict);
    } else if (arena_.size() > arena_limit_) {
      backtrack(0);
      collect_garbage();
    } else if (levels_.size() < assumptions.size()) {
      const Code assumption = code_of(assumptions[levels_.size()]);
      if (value_[assumption] < 0) {
        refute_assumptions(assumptions);
        break;
      }
      open_level();
      if (value_[assumption] == 0) assign(assumption, no_reason);
    } else if (levels_.empty()) {
      open_level();
    } else if (const Code decision = next_decision()) {
      open_level();
      assign(decision, no_reason);
    } else {
      return Answer::sat;
    }
  }
  return Answer::unsat;
}

}  // namespace warrant::pdl
