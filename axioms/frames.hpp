// The formulas and programs that a slot admits, by size, over a program's own atoms, actions, tests and rules.
//
// The size of a term is the number of its atoms and operators. `true` and the names of actions count for nothing, so
// `<a>true` has size 1, and `[a]false`, `~B(p)` and `<a; b>true` have size 2.
#pragma once

#include <unordered_set>

#include "axioms/pattern.hpp"
#include "axioms/worlds.hpp"

namespace warrant::axioms {

std::size_t size_of(const Term* term);
// The terms that lack one operator or operand of this one, or have `true` for one subformula.
std::vector<const Term*> simpler_terms(const Term* term, Formulas& store);

class Frames {
 public:
  struct Level {
    std::vector<Frame> frames;
    bool complete = true;  // or else there were too many to keep
  };

  // With worlds, each formula has its extension. If they are exhaustive, one that is equivalent to an earlier is left
  // out.
  Frames(Material& material, Worlds* worlds) : material_(material), worlds_(worlds) {}

  // The reference stays valid, unless `poll` throws Stopped.
  const Level& of_size(const Slot& slot, std::size_t size, const Poll& poll);

 private:
  // All that one list of vetoes admits.
  struct Pool {
    std::deque<Level> formulas;
    std::deque<Level> programs;
    std::deque<Level> tests;
    std::unordered_set<StateSet> extensions;
    std::size_t count = 0;
  };
  class Grower;

  Material& material_;
  Worlds* worlds_;
  std::map<std::string, Pool> pools_;
};

}  // namespace warrant::axioms
