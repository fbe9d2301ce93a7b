// `let NAME = ...` for formulas and programs. A definition holds in the whole file.
#pragma once

#include "encoders/pdl/formulas.hpp"

namespace warrant::pdl {

class Definitions {
 public:
  struct Definition {
    Span span;
    // What the name means in the place of an atom, or in that of an action. A lone name may be either.
    std::map<Term::Kind, syntax::Expression> readings;
  };
  struct Meaning {
    const Term* term = nullptr;  // has an abbreviation for each defined name
    std::size_t height = 0;      // at least that of the text with all definitions spelt out
    std::size_t length = 0;      // its names and its levels, with the defined programs spelt out
  };

  // Both throw InputError. `read` starts after the `let`, and `depth` is the height of the definitions round the text.
  void read(syntax::Scanner& scanner, Reader reader);
  Meaning resolve(const syntax::Expression& text, Formulas& formulas, std::size_t depth = 0);

  std::map<std::string, Definition> by_name;

 private:
  Meaning look_up(const syntax::Expression& use, Formulas& formulas, std::size_t depth);

  std::map<std::pair<Term::Kind, std::string>, Meaning> meanings_;  // with no term while it is being worked out
};

}  // namespace warrant::pdl
