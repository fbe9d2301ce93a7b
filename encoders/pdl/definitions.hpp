// `let NAME = ...` for formulas and programs. A definition holds in the whole file.
#pragma once

#include "encoders/pdl/formulas.hpp"

namespace warrant::pdl {

class Definitions {
 public:
  struct Definition {
    Span span;
    // What the name means in the place of an atom, or in that of an action. A lone name may be either.
    std::map<syntax::Expression::Kind, syntax::Expression> readings;
  };

  // Reads what follows `let`. Throws InputError.
  void read(syntax::Scanner& scanner, Reader reader);
  // The term of a formula or a program, with an abbreviation for each defined name. Throws InputError.
  const Term* term(const syntax::Expression& expression, Formulas& formulas);

  [[nodiscard]] const std::map<std::string, Definition>& by_name() const { return by_name_; }

 private:
  // Of a term with its abbreviations spelt out. A program's length counts its actions and tests.
  struct Extent {
    std::size_t height = 0;
    std::size_t length = 0;
  };

  const Term* meaning(const syntax::Expression& use, const Definition& definition, Formulas& formulas);
  Extent extent(const Term* term);

  std::map<std::string, Definition> by_name_;
  std::map<const syntax::Expression*, const Term*> meanings_;  // null while it is being worked out
  std::map<const Term*, Extent> extents_;
  std::size_t depth_ = 0;
};

}  // namespace warrant::pdl
