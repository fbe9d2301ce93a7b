#include "prover/invariants/guesser.hpp"

#include <algorithm>

#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant {

Guesser::Guesser(const Circuit& circuit, std::span<const Command> commands, Samples& samples)
    : circuit_(&circuit), samples_(&samples), coupled_(circuit.variable_count()), literal_of_(coupled_.size(), top) {
  for (const Command& command : commands) {
    if (command.updates.size() > tuning::guesses::most_updates) continue;
    for (const Update& a : command.updates) {
      for (const Update& b : command.updates) {
        if (a.var != b.var) coupled_[a.var].push_back(b.var);
      }
    }
  }
  for (std::vector<Var>& others : coupled_) {
    sort_unique(others);
    if (others.size() > tuning::guesses::most_neighbours) others.clear();
  }
}

void Guesser::consider(std::span<const Signal> subset) {
  const auto size = static_cast<double>(samples_->size());
  double expected = size;
  for (const Signal literal : subset) expected *= static_cast<double>(samples_->frequency(literal)) / size;
  if (expected <= expected_ || samples_->find(subset)) return;
  best_.assign(subset.begin(), subset.end());
  expected_ = expected;
}

void Guesser::try_coupled_pairs(const Cube& cube) {
  for (const Signal literal : cube) {
    const Var var = circuit_->variable(literal.node());
    for (const Var other : coupled_[var]) {
      if (other > var && literal_of_[other] != top && !coupled_[other].empty()) consider({literal, literal_of_[other]});
    }
  }
}

void Guesser::try_pairs(const Cube& cube) {
  const std::size_t firsts =
      std::min(cube.size(), std::max(tuning::guesses::rarest, tuning::guesses::most_pairs / cube.size()));
  for (std::size_t i = firsts; i-- > 0;) {
    for (std::size_t j = cube.size(); --j > i;) consider({cube[i], cube[j]});
  }
}

void Guesser::try_triples(const Cube& cube) {
  const std::size_t size = std::min(cube.size(), tuning::guesses::rarest);
  for (std::size_t i = size; i-- > 0;) {
    for (std::size_t j = size; --j > i;) {
      for (std::size_t k = size; --k > j;) consider({cube[i], cube[j], cube[k]});
    }
  }
}

void Guesser::try_neighbourhoods(const Cube& cube) {
  for (const Signal literal : cube) {
    Cube subset{literal};
    for (const Var other : coupled_[circuit_->variable(literal.node())]) {
      if (literal_of_[other] != top) subset.push_back(literal_of_[other]);
    }
    if (subset.size() > 2 && !samples_->find(subset)) consider(samples_->minimise(subset));
  }
}

void Guesser::try_subsets(Cube cube) {
  // A literal that every sample has excludes none of them.
  std::erase_if(cube, [&](Signal literal) { return samples_->frequency(literal) == samples_->size(); });
  std::ranges::stable_sort(cube, {}, [&](Signal literal) { return samples_->frequency(literal); });
  for (const Signal literal : cube) literal_of_[circuit_->variable(literal.node())] = literal;
  try_coupled_pairs(cube);
  if (expected_ < tuning::guesses::convincing) try_pairs(cube);
  if (expected_ < tuning::guesses::convincing) try_neighbourhoods(cube);
  if (expected_ < tuning::guesses::convincing) try_triples(cube);
  for (const Signal literal : cube) literal_of_[circuit_->variable(literal.node())] = top;
  if (best_.empty()) best_ = samples_->minimise(cube);
}

// `var != first value` in place of `var = value`, since often all that matters is that the variable has changed. With
// three values or fewer there is little to gain.
Signal Guesser::weakened(Signal literal) {
  if (first_.empty()) first_ = samples_->visit(0).state();
  const Var var = circuit_->variable(literal.node());
  const Signal at_first = circuit_->is(var, first_[var]);
  return literal.negated() || literal == at_first || circuit_->domain_size(var) <= 3 ? literal : ~at_first;
}

Cube Guesser::generalise(const Cube& cube) {
  Cube weak = cube;
  for (Signal& literal : weak) literal = weakened(literal);
  best_.clear();
  expected_ = 0;
  if (weak != cube && !samples_->find(weak)) try_subsets(weak);
  if (expected_ >= tuning::guesses::convincing) return best_;

  const auto unseen = std::ranges::find_if(cube, [&](Signal literal) { return samples_->frequency(literal) == 0; });
  if (unseen != cube.end()) return {*unseen};
  best_.clear();
  expected_ = 0;
  try_subsets(cube);
  for (std::size_t i = 0; i < best_.size(); ++i) {  // NOLINT(modernize-loop-convert): `consider` replaces it
    weak = best_;
    weak[i] = weakened(weak[i]);
    expected_ = std::max(expected_, tuning::guesses::convincing);
    if (weak != best_) consider(weak);
  }
  return best_;
}

Cube Guesser::generalise_conservatively(const Cube& cube, const Cube& parent) {
  for (const Signal literal : parent) literal_of_[circuit_->variable(literal.node())] = literal;
  Cube kept;
  Cube others;
  for (const Signal literal : cube) {
    const Var var = circuit_->variable(literal.node());
    const bool position = !literal.negated() && circuit_->domain_size(var) > 2;
    (position || literal_of_[var] != top ? kept : others).push_back(literal);
  }
  for (const Signal literal : parent) literal_of_[circuit_->variable(literal.node())] = top;
  std::ranges::stable_sort(others, {}, [&](Signal literal) { return samples_->frequency(literal); });
  while (const std::optional<Samples::Id> sample = samples_->find(kept)) {
    Evaluator& evaluator = samples_->visit(*sample);
    kept.push_back(*std::ranges::find_if(others, [&](Signal literal) { return !evaluator.holds(literal); }));
  }
  std::ranges::sort(kept);
  return kept;
}

}  // namespace warrant
