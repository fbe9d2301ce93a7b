#include "prover/invariants/guesser.hpp"

#include <algorithm>

namespace warrant {

Guesser::Guesser(const Circuit& circuit, std::span<const Command> commands, Samples& samples)
    : circuit_(&circuit), samples_(&samples), coupled_(circuit.variable_count()), literal_of_(coupled_.size(), top) {
  for (const Command& command : commands) {
    if (command.updates.size() > 12) continue;
    for (const Update& a : command.updates) {
      for (const Update& b : command.updates) {
        const bool boolean = circuit.domain_size(a.var) == 2 && circuit.domain_size(b.var) == 2;
        if (boolean && a.var < b.var) coupled_[a.var].push_back(b.var);
      }
    }
  }
  std::vector<std::size_t> degree(coupled_.size());
  for (Var var = 0; var < coupled_.size(); ++var) {
    std::ranges::sort(coupled_[var]);
    coupled_[var].erase(std::unique(coupled_[var].begin(), coupled_[var].end()), coupled_[var].end());
    degree[var] += coupled_[var].size();
    for (const Var other : coupled_[var]) ++degree[other];
  }
  // A variable that is updated with everything is coupled to nothing in particular.
  for (Var var = 0; var < coupled_.size(); ++var) {
    std::erase_if(coupled_[var], [&](Var other) { return std::max(degree[var], degree[other]) > 16; });
  }
}

void Guesser::consider(std::initializer_list<Signal> part) {
  double odds = 1;
  for (const Signal literal : part) odds *= static_cast<double>(samples_->frequency(literal));
  if (odds <= best_odds_ || !samples_->never(part)) return;
  best_ = part;
  best_odds_ = odds;
}

std::optional<Cube> Guesser::coupled_pair(const Cube& cube) {
  for (const Signal literal : cube) literal_of_[circuit_->variable(literal.node())] = literal;
  for (const Signal literal : cube) {
    for (const Var other : coupled_[circuit_->variable(literal.node())]) {
      if (literal_of_[other] != top) consider({literal, literal_of_[other]});
    }
  }
  for (const Signal literal : cube) literal_of_[circuit_->variable(literal.node())] = top;
  return best_;
}

std::optional<Cube> Guesser::likeliest_pair(const Cube& cube) {
  constexpr std::size_t rarest = 12;
  constexpr std::size_t most_pairs = 2000;
  const std::size_t firsts = std::min(cube.size(), std::max(rarest, most_pairs / cube.size()));
  for (std::size_t i = firsts; i-- > 0;) {
    for (std::size_t j = cube.size(); --j > i;) consider({cube[i], cube[j]});
  }
  return best_;
}

std::optional<Cube> Guesser::likeliest_triple(const Cube& cube) {
  const std::size_t size = std::min<std::size_t>(cube.size(), 12);
  for (std::size_t i = size; i-- > 0;) {
    for (std::size_t j = size; --j > i;) {
      for (std::size_t k = size; --k > j;) consider({cube[i], cube[j], cube[k]});
    }
  }
  return best_;
}

Cube Guesser::generalise(Cube cube) {
  std::ranges::stable_sort(cube, {}, [&](Signal literal) { return samples_->frequency(literal); });
  if (samples_->frequency(cube.front()) == 0) return {cube.front()};
  best_.reset();
  best_odds_ = 0;
  if (coupled_pair(cube) || likeliest_pair(cube) || likeliest_triple(cube)) return *best_;
  return samples_->minimise(cube);
}

}  // namespace warrant
