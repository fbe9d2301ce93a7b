#include "prover/invariants/samples.hpp"

#include <algorithm>
#include <bit>

namespace warrant {

Samples::Samples(const Circuit& circuit) : circuit_(&circuit), first_column_(circuit.variable_count()) {
  for (Var var = 0; var < circuit.variable_count(); ++var) {
    if (!circuit.is_input(var) && circuit.domain_size(var) > 1)
      (circuit.domain_size(var) == 2 ? booleans_ : wide_).push_back(var);
  }
  for (const Var var : booleans_) first_column_[var] = columns_++;
  for (const Var var : wide_) {
    first_column_[var] = columns_;
    columns_ += circuit.domain_size(var);
  }
  counts_.resize(columns_);
  last_.resize(circuit.variable_count());
}

// A column's word is filled forwards, so a sample costs only what differs from the one before.
void Samples::flip(std::size_t column) {
  blocks_.back()[column] ^= ~std::uint64_t{0} << (size() % 64);
  const bool rose = (blocks_.back()[column] >> 63U) != 0;
  counts_[column] += rose ? 0 - size() : size();
}

Samples::Id Samples::add(const State& state, std::optional<Id> parent, Move move) {
  if (size() == 0) {
    blocks_.emplace_back(columns_);
    for (const Var var : wide_) flip(first_column_[var]);
  } else if (size() % 64 == 0) {
    blocks_.push_back(blocks_.back());
    for (std::uint64_t& word : blocks_.back()) word = 0 - (word >> 63U);
  }
  constexpr std::size_t chunk = 64;
  for (std::size_t from = 0; from < last_.size(); from += chunk) {
    const std::size_t to = std::min(from + chunk, last_.size());
    if (std::equal(last_.data() + from, last_.data() + to, state.data() + from)) continue;
    for (auto var = static_cast<Var>(from); var < to; ++var) {
      if (last_[var] == state[var]) continue;
      if (circuit_->domain_size(var) > 2) flip(first_column_[var] + last_[var]);
      flip(first_column_[var] + (circuit_->domain_size(var) > 2 ? state[var] : 0));
      last_[var] = state[var];
    }
  }
  for (const Var var : wide_) wide_values_.push_back(state[var]);
  ticks_ += 40 + columns_ / 40;
  origins_.push_back({parent, std::move(move)});
  return static_cast<Id>(size() - 1);
}

std::size_t Samples::frequency(Signal literal) const {
  const std::size_t at = column(literal.node());
  const std::size_t count = counts_[at] + (blocks_.back()[at] >> 63U) * size();
  return literal.negated() ? size() - count : count;
}

State Samples::state(Id sample) const {
  State state(first_column_.size());
  const std::vector<std::uint64_t>& block = blocks_[sample / 64];
  for (std::size_t at = 0; at < booleans_.size(); ++at) state[booleans_[at]] = (block[at] >> (sample % 64)) & 1U;
  for (std::size_t at = 0; at < wide_.size(); ++at) state[wide_[at]] = wide_values_[sample * wide_.size() + at];
  return state;
}

Trace Samples::trace_to(Id sample) const {
  Trace trace;
  for (; origins_[sample].parent; sample = *origins_[sample].parent) trace.moves.push_back(origins_[sample].move);
  std::ranges::reverse(trace.moves);
  trace.start = state(sample);
  return trace;
}

std::uint64_t Samples::present(std::size_t block) const {
  const std::size_t count = size() - block * 64;
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

std::optional<Samples::Id> Samples::find(std::span<const Signal> cube) {
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    std::uint64_t live = present(block);
    for (std::size_t i = 0; i < cube.size() && live != 0; ++i, ++ticks_) live &= bits(block, cube[i]);
    if (live != 0) return static_cast<Id>(block * 64 + static_cast<std::size_t>(std::countr_zero(live)));
  }
  return std::nullopt;
}

// Takes literals until no sample is left, then drops those that the later ones made needless.
Cube Samples::minimise(const Cube& cube) {
  std::vector<std::pair<std::size_t, std::uint64_t>> live;
  for (std::size_t block = 0; block < blocks_.size(); ++block) live.emplace_back(block, present(block));
  Cube chosen;
  for (std::size_t i = 0; i < cube.size() && !live.empty(); ++i) {
    bool helps = false;
    for (auto& [block, samples] : live) {
      const std::uint64_t left = samples & bits(block, cube[i]);
      helps = helps || left != samples;
      samples = left;
    }
    ticks_ += live.size();
    std::erase_if(live, [](const auto& entry) { return entry.second == 0; });
    if (helps) chosen.push_back(cube[i]);
  }
  for (std::size_t i = chosen.empty() ? 0 : chosen.size() - 1; i-- > 0;) {
    Cube without = chosen;
    without.erase(without.begin() + static_cast<std::ptrdiff_t>(i));
    if (!find(without)) chosen = std::move(without);
  }
  return chosen;
}

void Samples::extend_exclusion(std::vector<Signal>& group, std::span<const Signal> candidates) {
  std::vector<std::uint64_t> taken(blocks_.size());
  const auto take = [&](Signal literal) {
    for (std::size_t block = 0; block < blocks_.size(); ++block) taken[block] |= bits(block, literal) & present(block);
  };
  std::ranges::for_each(group, take);
  const std::vector<Signal> seed = group;
  for (const Signal candidate : candidates) {
    bool apart = std::ranges::none_of(seed, [&](Signal member) { return member.node() == candidate.node(); });
    for (std::size_t block = 0; block < blocks_.size() && apart; ++block, ++ticks_) {
      apart = (taken[block] & bits(block, candidate)) == 0;
    }
    if (!apart) continue;
    take(candidate);
    group.push_back(candidate);
  }
}

}  // namespace warrant
