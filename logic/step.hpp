// Weakest preconditions of one command, simplified by the values that its guard fixes.
#pragma once

#include "logic/substitution.hpp"

namespace warrant {

class Step {
 public:
  explicit Step(Circuit& circuit) : guarded_(circuit), updated_(circuit) {}

  void select(const Command& command) {
    guarded_.clear();
    guarded_.assign_units(command.guard);
    updated_.clear();
    for (const Update& update : command.updates) updated_.assign(update);
  }

  // Where the guard holds, these are equivalent to the signal before and after the command.
  Signal before(Signal signal) { return guarded_(signal); }
  Signal after(Signal signal) { return guarded_(updated_(signal)); }

 private:
  Substitution guarded_;
  Substitution updated_;
};

}  // namespace warrant
