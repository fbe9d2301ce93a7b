// Reads the letters of one form, and checks each against its declaration and its place.
#pragma once

#include <map>

#include "axioms/schemas.hpp"

namespace warrant::axioms {

using Declarations = std::map<std::string, Type>;
using Types = std::initializer_list<Type>;

// A name with any primes and index that touch it, such as `ψ'_j`.
std::optional<syntax::Name> read_letter_name(syntax::Scanner& scanner);

// Each function throws InputError.
class LetterReader {
 public:
  LetterReader(syntax::Scanner& scanner, const Declarations& declarations, Form& form)
      : scanner_(scanner), declarations_(declarations), form_(form) {}

  // Of the next token, if that is a letter. It is not consumed.
  std::optional<Type> next_type();
  // A letter of one of these types. `owner` is a bound letter that may be named although it is out of scope.
  LetterId letter(Types types, std::optional<LetterId> owner = {});
  // The same after `-` or `not`, which only an atom, a literal or a query takes.
  SignedLetter signed_letter(Types types);
  // A frame of the statement, as the subject of a side condition.
  LetterId frame();
  Pieces plan();

  // A letter after `all(` or `any(`. It is in scope until it is released.
  LetterId bind();
  void release(std::size_t count) { scope_.resize(scope_.size() - count); }
  [[nodiscard]] bool in_quantifier() const { return !scope_.empty(); }

 private:
  [[nodiscard]] std::optional<Type> type_of(const std::string& name) const;
  std::pair<syntax::Name, Type> typed_name(Types types);
  [[nodiscard]] std::optional<LetterId> find(const std::string& name) const;
  [[nodiscard]] std::optional<LetterId> index_of(const std::string& frame) const;
  Pieces step();

  syntax::Scanner& scanner_;
  const Declarations& declarations_;
  Form& form_;
  std::vector<LetterId> scope_;
};

}  // namespace warrant::axioms
