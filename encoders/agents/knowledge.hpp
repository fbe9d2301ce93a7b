// What agents know, as formulas that the existing rules can check. docs/knowledge-encoding.md gives the argument.
#pragma once

#include "encoders/agents/encoding/encoding.hpp"
#include "logic/undoing.hpp"

namespace warrant::agents {

// The labels of the commands that knowledge adds, beside `undo_label`. None of them is a `step`.
inline constexpr std::string_view view_label = "@view ";  // and an agent's name
inline constexpr std::string_view restart_label = "@restart";

// The knowledge in one goal.
class Epistemic {
 public:
  explicit Epistemic(Encoding& encoding) : encoding_(&encoding) {}

  // Both speak of a reachable state, and throw InputError at `span` if an agent's view is not known.
  Formula knows(std::size_t agent, Formula fact, const Span& span);
  Formula common(const std::vector<std::size_t>& group, Formula fact, const Span& span);
  // The encoding's system, and after its variables and commands those that the formulas so far need.
  [[nodiscard]] std::shared_ptr<const System> system() const;

 private:
  Program confusion(std::size_t agent, const Span& span);
  [[nodiscard]] Formula reachable() const;
  [[nodiscard]] Formula wherever(Program program, Formula fact) const;

  Encoding* encoding_;
  // Two reachable states look alike to an agent exactly if they agree on each of its signals.
  std::map<std::size_t, std::vector<Signal>> views_;
};

}  // namespace warrant::agents
