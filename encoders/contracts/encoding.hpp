// Turns questions about a contract into goals over a system.
//
// Each action is a Boolean input, and each piece a Boolean variable. The command `step` takes any step that does not
// violate the contract. A goal is `init -> ...`, and most say that something holds after `step*`.
#pragma once

#include "encoders/contracts/monitor.hpp"
#include "encoders/contracts/question.hpp"

namespace warrant::contracts {

// A variable that no command changes and `init` leaves free. It names the permission whose first step `comply` must
// take if it is in force, so one witness serves them all.
inline constexpr std::string_view asked_variable = "permission asked for";
// Likewise free, for each norm of a known clash: whether `comply` heeds it.
inline constexpr std::string_view heeded_prefix = "heeded: ";

class Encoding {
 public:
  // The contract must outlive it.
  explicit Encoding(const Contract& contract);

  [[nodiscard]] const Monitor& monitor() const { return monitor_; }
  // `other` is the second contract of a comparison. Throws InputError.
  [[nodiscard]] Goal goal(const Question& question, const Contract* other = nullptr) const;

  // What a norm's piece demands, in words that are equal for equal demands: "O(a + b)", or "F(a)" and "F(b)".
  [[nodiscard]] std::vector<std::string> demands(std::size_t piece) const;
  // Whether the clause is false as soon as it comes into force.
  [[nodiscard]] bool false_at_once(ClauseId clause) const;

 private:
  class Builder;

  const Contract* contract_;
  System system_;  // without commands
  std::vector<Signal> happens_;
  Monitor monitor_;
  Reaction reaction_;
};

}  // namespace warrant::contracts
