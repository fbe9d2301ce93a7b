// The part of a system that is the tableau of an `ltl` goal. It is in every step and reads variables all over the
// order, which would hide what each command does by itself.
#pragma once

#include "logic/system.hpp"

namespace warrant::diagrams {

class Monitor {
 public:
  // It has no variables unless the system is such a product.
  explicit Monitor(const System& system);

  [[nodiscard]] bool exists() const { return first_ < system_->variables().size(); }
  [[nodiscard]] bool owns(Var var) const { return var >= first_; }

  // A command is the conjunction of two such parts.
  struct Part {
    std::vector<Signal> guard;
    std::vector<Update> updates;
  };
  // The monitor's part, or else the other.
  [[nodiscard]] Part part_of(const Command& command, bool own) const;

 private:
  [[nodiscard]] bool is_read_by(Signal signal) const { return exists() && readers_[signal.node()]; }

  const System* system_;
  std::size_t first_;
  std::vector<bool> readers_;  // for each node
};

}  // namespace warrant::diagrams
