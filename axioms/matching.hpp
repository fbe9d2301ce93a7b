// Finds the substitution under which a formula is an instance of a schema, or follows by a rule.
#pragma once

#include "axioms/pattern.hpp"
#include "encoders/derivations/normal_form.hpp"

namespace warrant::axioms {

struct Match {
  const Schema* schema = nullptr;
  const Form* form = nullptr;
  Substitution substitution = {};
  std::optional<std::string> failed = {};  // the side condition that it does not meet
};

// Each function may throw LimitError.
class Matcher {
 public:
  // The signature, and the stores of all formulas given later, must outlive this object.
  explicit Matcher(const agents::paper::Signature& signature, bool plain = false) : material_(signature, plain) {}

  // A match that meets the side conditions if there is one, or else one that fails them. The premises of a rule may be
  // in any order.
  std::optional<Match> match(const Schema& schema, Formula formula, const std::vector<Formula>& premises = {});
  // With each schema of the file. Those that meet their side conditions come first.
  std::vector<Match> match_all(const SchemaFile& file, Formula formula);
  // Whether the schema is one of the paper's, in either reading, and its printed side conditions admit the formula.
  bool allowed_as_printed(const Schema& schema, Formula formula);
  // The instance, with its frames left open, that shares most plans and actions with the formula.
  std::optional<std::string> nearest(const Schema& schema, Formula formula);

 private:
  using Visit = std::function<void(const Form&, const Binding&, const Pattern&)>;

  // The patterns whose plans are among those that the formulas name.
  void each_candidate(const Schema& schema, const std::vector<Formula>& formulas, const Visit& visit);

  Material material_;
  derivations::NormalForms forms_{material_.store};
};

}  // namespace warrant::axioms
