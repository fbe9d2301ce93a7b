// Few facts that say what many bounds say.
#pragma once

#include "interpreters/invariants/facts.hpp"

namespace warrant::invariants {

struct Reduction {
  std::vector<Fact> facts;
  std::size_t left_out = 0;  // the bounds that were not looked at, for lack of effort or of room
};

// Where the background holds, the bounds imply the facts. If none was left out, the facts imply the bounds too.
Reduction reduce(const Circuit& circuit, const Glossary& glossary, Generaliser& generaliser,
                 const std::vector<Bound>& background, const std::vector<Bound>& bounds, Effort& effort);

// The condition with the shorter list of values, given which of them are possible at all.
Condition shortest_form(const Glossary& glossary, const Condition& condition, const Propagator* known = nullptr);

}  // namespace warrant::invariants
