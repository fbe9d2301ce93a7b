// The most general instance of a form in plain PDL, with a fresh atom or action for each letter.
//
// Validity and global consequence in PDL survive the substitution of formulas for atoms and of programs for actions.
// So a proof of this instance holds of every instance, in every model, whatever the side conditions are. A refutation
// counts only if the generic instance is an instance itself, which it is unless the form is `about_program`.
#pragma once

#include "axioms/schemas.hpp"

namespace warrant::axioms {

struct GenericInstance {
  std::vector<std::string> premises;
  std::string conclusion;
  Substitution substitution;

  // As a `.pdl` file with one goal.
  [[nodiscard]] std::string problem() const;
};

// What plain PDL lacks, such as `B(p)` or `t(φ)`, is fresh too: the same text is the same atom or action.
GenericInstance generic_instance(const Form& form);

}  // namespace warrant::axioms
