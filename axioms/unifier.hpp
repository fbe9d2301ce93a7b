// Matching of a pattern with a formula, both in normal form (encoders/derivations/normal_form.hpp), modulo
// associativity and commutativity, by backtracking. An operand of `&`, `|` or `+` may be repeated, or written once
// where the instance repeats it.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "encoders/derivations/normal_form.hpp"

namespace warrant::axioms {

class Unifier {
 public:
  using Then = std::function<bool()>;
  using Terms = std::vector<const Term*>;

  // A frame that is `false` makes the normal form drop a disjunct such as `p & ψ`, and likewise `true` a conjunct. With
  // `constants`, that is tried too, which can double the work for each operand.
  Unifier(derivations::NormalForms& forms, bool constants) : forms_(forms), constants_(constants) {}

  std::map<const Term*, const Term*> values;  // of the slots

  // Each calls `then` for each way to match, until that returns true. Throws LimitError.
  bool match(const Term* pattern, const Term* term, const Then& then);
  bool match_each(const Terms& patterns, const Terms& terms, const Then& then);

 private:
  struct Junction {
    const Term* pattern;
    Terms parts;  // of the term
    std::vector<int> uses = {};
  };

  void count_step();
  const Term* resolved(const Term* pattern);
  [[nodiscard]] std::size_t guesses(const Term* pattern) const;
  bool match_sequence(std::span<const Term* const> patterns, std::span<const Term* const> parts, const Then& then);
  bool match_compound_operands(Junction& junction, std::size_t next, const Then& then);
  bool match_simple_operands(const Junction& junction, const Then& then);
  bool share_out(const Junction& junction, const Term* letter, const Terms& left, const Then& then);

  derivations::NormalForms& forms_;
  bool constants_;
  std::size_t steps_ = 0;
};

}  // namespace warrant::axioms
