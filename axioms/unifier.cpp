#include "axioms/unifier.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "axioms/pattern.hpp"

namespace warrant::axioms {
namespace {

constexpr std::size_t max_matching_steps = 200'000;

bool is_junction(const Term* term) {
  return term->kind == Term::Kind::conjunction || term->kind == Term::Kind::disjunction ||
         term->kind == Term::Kind::choice;
}

// An atom, an action or a slot, perhaps negated.
bool is_simple(const Term* pattern) {
  return pattern->operands.empty() || (pattern->kind == Term::Kind::negation && (*pattern)[0]->operands.empty());
}

}  // namespace

void Unifier::count_step() {
  if (++steps_ > max_matching_steps)
    throw LimitError("the formula can be matched with a schema in too many ways to try");
}

bool Unifier::match(const Term* pattern, const Term* term, const Then& then) {
  count_step();
  if (resolved(pattern) == term) return then();
  if (is_slot(pattern)) {
    if (!values.emplace(pattern, term).second) return false;
    const bool accepted = then();
    values.erase(pattern);
    return accepted;
  }
  if (pattern->kind == Term::Kind::negation && is_slot((*pattern)[0]))
    return match((*pattern)[0], forms_.negation(term), then);
  if (is_junction(pattern)) {
    Junction junction{pattern, derivations::parts_of(term, pattern->kind)};
    junction.uses.resize(junction.parts.size());
    return match_compound_operands(junction, 0, then);
  }
  if (pattern->kind != term->kind || pattern->operands.empty()) return false;
  if (pattern->kind == Term::Kind::sequence) return match_sequence(pattern->operands, term->operands, then);
  return match_each(pattern->operands, term->operands, then);
}

// The pattern with the fewest guesses goes first, since the values that it finds spare the others theirs.
bool Unifier::match_each(const Terms& patterns, const Terms& terms, const Then& then) {
  if (patterns.size() != terms.size()) return false;
  std::vector<std::size_t> order(patterns.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return guesses(patterns[place]); });
  const std::function<bool(std::size_t)> from = [&](std::size_t next) {
    if (next == order.size()) return then();
    return match(patterns[order[next]], terms[order[next]], [&] { return from(next + 1); });
  };
  return from(0);
}

// The pattern with its slots replaced, or null if one has no value yet.
const Term* Unifier::resolved(const Term* pattern) {
  if (is_slot(pattern)) return values.contains(pattern) ? values[pattern] : nullptr;
  if (pattern->operands.empty()) return pattern;
  Terms operands;
  for (const Term* operand : pattern->operands) {
    if (operands.emplace_back(resolved(operand)) == nullptr) return nullptr;
  }
  return forms_.make(pattern->kind, operands);
}

// The most open slots that must share out one list of operands, less one.
std::size_t Unifier::guesses(const Term* pattern) const {
  std::size_t sharing = 0;
  std::size_t most = 0;
  for (const Term* operand : pattern->operands) {
    const Term* letter = operand->kind == Term::Kind::negation ? (*operand)[0] : operand;
    if (is_slot(letter) && !values.contains(letter)) ++sharing;
    most = std::max(most, guesses(operand));
  }
  const bool list = is_junction(pattern) || pattern->kind == Term::Kind::sequence;
  return list && sharing > 1 ? std::max(most, sharing - 1) : most;
}

bool Unifier::match_sequence(std::span<const Term* const> patterns, std::span<const Term* const> parts,
                             const Then& then) {
  if (patterns.empty()) return parts.empty() && then();
  for (std::size_t length = patterns.size() == 1 ? parts.size() : 1; length > 0 && length <= parts.size(); ++length) {
    const auto taken = parts.first(length);
    const Then rest = [&] { return match_sequence(patterns.subspan(1), parts.subspan(length), then); };
    if (match(patterns[0], forms_.make(Term::Kind::sequence, {taken.begin(), taken.end()}), rest)) return true;
  }
  return false;
}

bool Unifier::match_compound_operands(Junction& junction, std::size_t next, const Then& then) {
  const Terms& operands = junction.pattern->operands;
  while (next < operands.size() && is_simple(operands[next])) ++next;
  if (next == operands.size()) return match_simple_operands(junction, then);
  for (const bool again : {false, true}) {
    for (std::size_t i = 0; i < junction.parts.size(); ++i) {
      if ((junction.uses[i] > 0) != again) continue;
      ++junction.uses[i];
      const bool accepted =
          match(operands[next], junction.parts[i], [&] { return match_compound_operands(junction, next + 1, then); });
      --junction.uses[i];
      if (accepted) return true;
    }
  }
  const Term::Kind kind = junction.pattern->kind;
  if (!constants_ || kind == Term::Kind::choice || !is_junction(operands[next])) return false;
  return std::ranges::any_of(operands[next]->operands, [&](const Term* part) {
    return is_simple(part) &&
           match(part, forms_.make(kind, {}), [&] { return match_compound_operands(junction, next + 1, then); });
  });
}

// Crosses off the literals and the slots that have values. The open slots get what is left.
bool Unifier::match_simple_operands(const Junction& junction, const Then& then) {
  const Term::Kind kind = junction.pattern->kind;
  std::unordered_set<const Term*> crossed;
  Terms left;
  for (std::size_t i = 0; i < junction.parts.size(); ++i) {
    if (junction.uses[i] > 0) {
      crossed.insert(junction.parts[i]);
    } else {
      left.push_back(junction.parts[i]);
    }
  }
  Terms open;
  for (const Term* operand : junction.pattern->operands) {
    if (!is_simple(operand)) continue;
    const Term* known = resolved(operand);
    if (known == nullptr) {
      open.push_back(operand);
      continue;
    }
    // The normal form drops an operand such as the disjunct `p & false`, which then needs no part.
    for (const Term* part : derivations::parts_of(forms_.make(kind, {known}), kind)) {
      const auto found = std::ranges::find(left, part);
      if (found == left.end() && !crossed.contains(part)) return false;
      if (found != left.end()) left.erase(found);
      crossed.insert(part);
    }
  }
  Terms uncrossed = left;
  std::erase_if(uncrossed, [&](const Term* part) { return crossed.contains(part); });
  if (open.empty()) return uncrossed.empty() && then();
  if (open.size() > 1) return share_out(junction, open[0], left, then);
  return match(open[0], forms_.make(kind, left), then) ||
         (uncrossed != left && match(open[0], forms_.make(kind, uncrossed), then));
}

// Gives the slot each subset of the parts in turn. All and none come last, as they make a slot a constant.
bool Unifier::share_out(const Junction& junction, const Term* letter, const Terms& left, const Then& then) {
  const auto give = [&](const Terms& parts) {
    return match(letter, forms_.make(junction.pattern->kind, parts),
                 [&] { return match_simple_operands(junction, then); });
  };
  for (std::size_t count = 1; count <= left.size(); ++count) {
    std::vector<char> chosen(left.size());
    std::fill_n(chosen.begin(), count, 1);
    do {
      Terms parts;
      for (std::size_t i = 0; i < left.size(); ++i) {
        if (chosen[i] != 0) parts.push_back(left[i]);
      }
      if (give(parts)) return true;
    } while (std::ranges::prev_permutation(chosen).found);
  }
  return give({});
}

}  // namespace warrant::axioms
