// Folds what the encoder makes of `K` and `Common` back into atoms with the names that a goal gives them.
#pragma once

#include <map>

#include "logic/trace.hpp"

namespace warrant::agents {

// Whether it is the formula that a state is reachable.
bool means_reachable(Formula formula);

class Folding {
 public:
  // The stages and the branch then show nothing of the encoding. They last as long as this does.
  void fold(Trace& trace);
  // The name of the agent, if the atom stands for `K`.
  [[nodiscard]] std::optional<std::string> knower_in(Formula atom) const;

 private:
  Reason folded(const Reason& reason);
  const Term* folded(const Term* term);
  Formula atom_for(const Term& box, std::string name);
  const Term* without_faults(const Term* term);

  Formulas formulas_;
  std::map<const Term*, const Term*> known_;
  std::map<Formula, std::string> knowers_;
};

}  // namespace warrant::agents
