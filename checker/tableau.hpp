// The check of a certificate over a system, in two stages, so that a prover can write the leaves between them.
#pragma once

#include "checker/clauses.hpp"

namespace warrant::checker {

// A skeleton, and what it leaves to prove. It establishes nothing until `confirm` has returned.
class Tableau {
 public:
  // Reads from `tableau` to the root. If leaves by diagrams follow, it checks those too, and no obligation is left.
  Tableau(const Goal& goal, Verdict verdict, Reader& reader);

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
  [[nodiscard]] bool by_diagrams() const { return by_diagrams_; }
  [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }
  [[nodiscard]] const Clauses& clauses() const { return clauses_; }

  // Reads the rest of the text, and throws Rejection unless every trace and obligation holds.
  void confirm(Reader& reader);

 private:
  Skeleton skeleton_;
  bool by_diagrams_;
  std::vector<Obligation> obligations_;
  Clauses clauses_;
};

}  // namespace warrant::checker
