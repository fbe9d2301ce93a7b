// The value of a formula of linear time at each position of one run. It shares no method with the tableau.
#pragma once

#include <cstdint>
#include <set>

#include "encoders/temporal/claim.hpp"
#include "logic/trace.hpp"

namespace warrant::temporal {

// Kleene's order: `&` is the minimum. A state formula with a modality is unknown, and so is what follows an open end.
enum class Truth : std::uint8_t { no, unknown, yes };

class Valuation {
 public:
  // Position `i` is the state after `i` moves. A run with no loop has an open end, unless it `stays` in its last state.
  // Only the claim's formula, its assumptions and their parts may be asked for.
  Valuation(const Claim& claim, const Trace& run, bool stays);

  const std::vector<Truth>& operator()(Formula formula);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::optional<std::size_t> after(std::size_t position) const {
    return position + 1 < size_ ? std::optional(position + 1) : loop_;
  }
  [[nodiscard]] bool met_modality() const { return met_modality_; }

 private:
  void list_atoms(Formula formula, std::set<Formula>& seen);
  std::vector<Truth> of_connective(const Term& term);
  std::vector<Truth> of_operator(const Operator& applied);

  std::size_t size_;
  std::optional<std::size_t> loop_;
  std::map<Formula, std::vector<Truth>> known_;
  bool met_modality_ = false;
};

}  // namespace warrant::temporal
