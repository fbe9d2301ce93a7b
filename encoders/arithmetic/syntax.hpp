// The text of an `.arith` file as a tree.
#pragma once

#include "encoders/syntax/scanner.hpp"

namespace warrant::arithmetic {

struct Phrase {
  enum class Kind {
    number,
    name,
    call,         // `text` applied to the operands
    operation,    // `text` is the operator, as it is spelt in ASCII
    comparisons,  // a, the operator, b, the operator, c ...
    quantifier    // `text` is `forall` or `exists`: {sort, names ..., body}
  };

  Kind kind = Kind::name;
  std::string text = {};
  std::vector<Phrase> operands = {};
  Span span = {};
  std::size_t height = 0;
};

syntax::Lexicon lexicon();
// Throws InputError.
Phrase read_phrase(syntax::Scanner& scanner);

}  // namespace warrant::arithmetic
