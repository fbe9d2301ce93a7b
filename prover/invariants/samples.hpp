// States that are known to be reachable, stored by column, so that a cube is tested against 64 of them at a time.
#pragma once

#include <optional>

#include "prover/sat/justifier.hpp"

namespace warrant {

class Samples {
 public:
  using Id = std::uint32_t;

  explicit Samples(const Circuit& circuit);

  // An initial state, or one that the move leads to from an earlier sample.
  Id add(const State& state, std::optional<Id> parent = {}, Move move = {});
  [[nodiscard]] std::size_t size() const { return origins_.size(); }
  [[nodiscard]] std::size_t bytes() const { return blocks_.size() * columns_ * sizeof(std::uint64_t); }
  [[nodiscard]] State state(Id sample) const;
  [[nodiscard]] Trace trace_to(Id sample) const;

  // The first sample that satisfies the cube.
  [[nodiscard]] std::optional<Id> find(std::span<const Signal> cube);
  [[nodiscard]] std::size_t frequency(Signal literal) const;
  // A minimal part of the cube that no sample satisfies either, taken from its first literals.
  [[nodiscard]] Cube minimise(const Cube& cube);
  // Adds to the group each candidate that no sample shows together with a member.
  void extend_exclusion(std::vector<Signal>& group, std::span<const Signal> candidates);

  // In units of about a microsecond.
  [[nodiscard]] std::uint64_t work() const { return ticks_ / 200; }

 private:
  struct Origin {
    std::optional<Id> parent;
    Move move;
  };

  [[nodiscard]] std::size_t column(NodeId atom) const {
    const Var var = circuit_->variable(atom);
    return first_column_[var] + (circuit_->domain_size(var) == 2 ? 0 : circuit_->value(atom));
  }
  void flip(std::size_t column);
  // Which samples of the block exist, and in which of them the literal holds.
  [[nodiscard]] std::uint64_t present(std::size_t block) const;
  [[nodiscard]] std::uint64_t bits(std::size_t block, Signal literal) const {
    const std::uint64_t word = blocks_[block][column(literal.node())];
    return literal.negated() ? ~word : word;
  }

  const Circuit* circuit_;
  std::vector<Var> booleans_;
  std::vector<Var> wide_;
  std::vector<std::size_t> first_column_;
  std::size_t columns_ = 0;
  std::vector<std::vector<std::uint64_t>> blocks_;
  std::vector<Value> wide_values_;
  std::vector<std::size_t> counts_;  // how often each column holds, less `size()` if it holds in the last sample
  State last_;
  std::vector<Origin> origins_;
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant
