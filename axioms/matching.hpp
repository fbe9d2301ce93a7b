// Finds the substitution under which a formula is an instance of a schema, or follows by a rule.
//
// Formulas are compared in normal form (encoders/derivations/normal_form.hpp), and an operand of `&` or `|` may be
// repeated, or written once where the instance repeats it.
#pragma once

#include "axioms/schemas.hpp"
#include "encoders/derivations/normal_form.hpp"

namespace warrant::axioms {

struct Match {
  const Schema* schema = nullptr;
  std::vector<std::pair<std::string, std::string>> substitution;
  std::optional<std::string> failed;  // the side condition that it does not meet
  bool as_printed = false;            // whether it meets the printed side conditions
};

class Matcher {
 public:
  // The signature, and the stores of all formulas given later, must outlive this object.
  Matcher(const agents::paper::Signature& signature, Reading reading) : material_(signature), reading_(reading) {}

  // A match that meets the side conditions if there is one, or else one that fails them. CL matches nothing here,
  // since that takes a solver.
  std::optional<Match> match(const Schema& schema, Formula formula);
  // With each schema of the reading. Those that meet their side conditions come first.
  std::vector<Match> match_all(Formula formula);
  // The premises may be in any order.
  bool follows(const Rule& rule, const std::vector<Formula>& premises, Formula conclusion);
  // A few instances of the schema, with their free letters left in, for the plans and actions of the formula.
  std::vector<std::string> nearest(const Schema& schema, Formula formula);

 private:
  Choices candidates(const Schema& schema, Formula form);

  Material material_;
  derivations::NormalForms forms_{material_.store};
  Reading reading_;
  std::map<const Schema*, std::vector<Choices>> domains_;
};

}  // namespace warrant::axioms
