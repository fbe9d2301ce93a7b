// The text of a schema, read once and filled in many times.
#pragma once

#include <functional>

#include "axioms/parameters.hpp"
#include "encoders/syntax/expression.hpp"

namespace warrant::axioms {

class Template {
 public:
  // The value of a letter that the parameters leave free, told whether it stands for a program.
  using Free = std::function<const Term*(const std::string& letter, bool program)>;

  explicit Template(const std::string& text);

  // The instance, in the order of the text, with `true` and `false` folded away.
  Formula fill(const Parameters& parameters, const Free& free, Formulas& store) const;

 private:
  syntax::Expression expression_;
};

}  // namespace warrant::axioms
