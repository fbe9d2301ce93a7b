#include "interpreters/invariants/bounds.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "logic/limits.hpp"
#include "logic/mapped.hpp"

namespace warrant::invariants {
namespace {

constexpr std::size_t max_cases = 64;
constexpr std::size_t max_nesting = 8;

Condition both(const Condition& a, const Condition& b) {
  Condition result{a.var, {}, a.negated && b.negated};
  if (result.negated) {
    std::ranges::set_union(a.values, b.values, std::back_inserter(result.values));
  } else {
    std::ranges::copy_if((a.negated ? b : a).values, std::back_inserter(result.values),
                         [&](Value value) { return a.admits(value) && b.admits(value); });
  }
  return result;
}

class BoundFinder {
 public:
  explicit BoundFinder(Circuit& circuit) : circuit_(circuit) {}

  Bounds find(std::span<const Signal> conjuncts) {
    const std::unordered_set<Signal> all(conjuncts.begin(), conjuncts.end());
    // The last conjunct of an at-most-one group names all its members.
    std::unordered_set<Signal> grouped;
    for (const Signal conjunct : std::views::reverse(conjuncts)) {
      heed_stop();
      const std::vector<Signal> members = grouped.contains(conjunct) ? std::vector<Signal>{} : members_of(conjunct);
      if (members.size() < 3 || !are_atoms(members)) continue;
      const std::vector<Signal> parts = circuit_.conjuncts(circuit_.at_most_one(members));
      if (!std::ranges::all_of(parts, [&](Signal part) { return all.contains(part); })) continue;
      grouped.insert(parts.begin(), parts.end());
      found_.bounds.push_back(Bound::at_most_one(conditions(members)));
    }
    for (const Signal conjunct : conjuncts) {
      heed_stop();
      if (grouped.contains(conjunct) || add_choice(conjunct)) continue;
      const Cases& failures = cases(~conjunct, 0);
      if (!failures) {
        found_.others.push_back(conjunct);
        continue;
      }
      for (const Conditions& failure : *failures) found_.bounds.push_back(Bound::not_all(failure));
    }
    return std::move(found_);
  }

 private:
  // A disjunction of conjunctions, or nothing if it would be too long.
  using Cases = std::optional<std::vector<Conditions>>;

  [[nodiscard]] bool are_atoms(std::span<const Signal> signals) const {
    return std::ranges::all_of(signals, [&](Signal signal) { return circuit_.is_atom(signal.node()); });
  }

  [[nodiscard]] Conditions conditions(const std::vector<Signal>& atoms) const {
    return mapped(atoms, [&](Signal atom) { return condition_of(circuit_, atom); });
  }

  [[nodiscard]] std::vector<Signal> members_of(Signal split) const {
    if (!split.negated() || !circuit_.is_gate(split.node()) || circuit_.operands(split.node()).size() != 2) return {};
    std::vector<Signal> members;
    for (const Signal side : circuit_.operands(split.node())) {
      for (const Signal member : circuit_.disjuncts(side)) members.push_back(member);
    }
    return members;
  }

  // A choice lists, for each of some atoms, the case that it alone is true, and perhaps the case that none is.
  bool add_choice(Signal conjunct) {
    std::set<Signal> atoms;
    std::set<Signal> chosen;
    bool optional = false;
    for (const Signal option : circuit_.disjuncts(conjunct)) {
      const std::vector<Signal> parts = circuit_.conjuncts(option);
      const auto positive = std::ranges::count(parts, false, &Signal::negated);
      if (parts.size() < 3 || positive > 1 || !are_atoms(parts)) return false;
      std::set<Signal> own;
      for (const Signal part : parts) {
        own.insert(Signal::of(part.node()));
        if (!part.negated()) chosen.insert(part);
      }
      if (own.size() < parts.size() || (!atoms.empty() && atoms != own)) return false;
      atoms = std::move(own);
      optional = optional || positive == 0;
    }
    if (atoms.empty() || chosen != atoms) return false;
    const Conditions members = conditions({atoms.begin(), atoms.end()});
    found_.bounds.push_back(Bound::at_most_one(members));
    if (!optional) found_.bounds.push_back(Bound::not_all(merged(mapped(members, &Condition::operator~))));
    return true;
  }

  const Cases& cases(Signal signal, std::size_t nesting) {
    if (const auto known = cases_.find(signal); known != cases_.end()) return known->second;
    Cases found;
    if (signal.node() == 0) {
      found.emplace(signal == top ? 1 : 0);
    } else if (circuit_.is_atom(signal.node())) {
      found.emplace(1, Conditions{condition_of(circuit_, signal)});
    } else if (nesting < max_nesting) {
      found = signal.negated() ? sum(signal, nesting + 1) : product(signal, nesting + 1);
    }
    return cases_[signal] = std::move(found);
  }

  Cases sum(Signal signal, std::size_t nesting) {
    std::vector<Conditions> all;
    for (const Signal part : circuit_.disjuncts(signal)) {
      const Cases& own = cases(part, nesting);
      if (!own || all.size() + own->size() > max_cases) return std::nullopt;
      all.insert(all.end(), own->begin(), own->end());
    }
    return all;
  }

  Cases product(Signal signal, std::size_t nesting) {
    std::vector<Conditions> all(1);
    for (const Signal part : circuit_.conjuncts(signal)) {
      const Cases& own = cases(part, nesting);
      const std::size_t before = all.size();
      if (!own || before * own->size() > max_cases) return std::nullopt;
      all.resize(before * own->size());
      for (std::size_t index = all.size(); index-- > 0;) {
        if (index >= before) all[index] = all[index % before];
        std::ranges::copy((*own)[index / before], std::back_inserter(all[index]));
      }
    }
    for (Conditions& one : all) one = merged(std::move(one));
    std::erase_if(all, [](const Conditions& one) {
      return std::ranges::any_of(one, [](const Condition& part) { return part.values.empty(); });
    });
    return all;
  }

  Circuit& circuit_;
  Bounds found_;
  std::unordered_map<Signal, Cases> cases_;
};

}  // namespace

bool Condition::admits(Value value) const {
  return std::ranges::binary_search(values, value) != negated;
}

Bound Bound::not_all(Conditions conditions) {
  const std::size_t count = conditions.size();
  return {std::move(conditions), count};
}

Condition condition_of(const Circuit& circuit, Signal atom) {
  return {circuit.variable(atom.node()), {circuit.value(atom.node())}, atom.negated()};
}

Conditions merged(Conditions conjunction) {
  std::ranges::sort(conjunction, {}, &Condition::var);
  Conditions result;
  for (Condition& condition : conjunction) {
    if (!result.empty() && result.back().var == condition.var) {
      result.back() = both(result.back(), condition);
    } else {
      result.push_back(std::move(condition));
    }
  }
  return result;
}

Bounds bounds_of(Circuit& circuit, std::span<const Signal> conjuncts) {
  return BoundFinder(circuit).find(conjuncts);
}

}  // namespace warrant::invariants
