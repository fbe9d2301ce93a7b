// The invariants and ranks of a proof, as its reader would write them. Each function heeds the thread's StopScope.
#pragma once

#include "interpreters/invariants/prose.hpp"

namespace warrant::invariants {

class Describer {
 public:
  // The signals that it is given belong to the circuit, which extends the system's.
  Describer(const System& system, Circuit& circuit, Glossary glossary);
  Describer(const Describer&) = delete;
  Describer& operator=(const Describer&) = delete;

  // In a state of the system that satisfies `given`, the conjuncts imply each line. The lines imply the conjuncts too,
  // unless one of them says that it leaves something out.
  Lines invariant(std::span<const Signal> conjuncts, std::span<const Signal> given = {});
  // A tag is 0, or the number of a fairness pair, from 1.
  Lines rank(std::span<const Signal> bits, std::span<const std::uint32_t> tags);
  [[nodiscard]] Lines legend() const { return prose_.legend(); }

 private:
  [[nodiscard]] bool never_starts(Signal bit) const;
  [[nodiscard]] bool follows(const Condition& last, const Condition& next) const;
  std::vector<std::string> in_order(std::span<const Signal> bits);

  const System& system_;
  Circuit& circuit_;
  Glossary glossary_;
  Effort effort_;
  Generaliser generaliser_{glossary_, effort_};
  Prose prose_{circuit_, glossary_};
  std::vector<Bound> constraint_;
  std::vector<std::set<Value>> assigned_;  // to each variable, by any command
};

}  // namespace warrant::invariants
