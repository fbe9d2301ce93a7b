// Whether each line of a derivation has the form that its rule asks for.
#pragma once

#include "axioms/schemas.hpp"
#include "encoders/derivations/derivation.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::axioms {

struct Justification {
  std::string by;  // such as "MP 4, 5" or "hypothesis"
  std::optional<Diagnostic> fault = {};
  Substitution substitution = {};
  bool own = false;  // the schema or rule is from the derivation's file of schemas
};

// One for each line. A hypothesis, or a line by CL or PC, has no form to keep. Throws InputError for a malformed file
// of schemas, and for a rule that does not exist or that cites the wrong number of lines.
std::vector<Justification> check_forms(const derivations::Derivation& derivation);

// Loads a file of any language. For a derivation, it throws InputError for each line that is not what its justification
// says. The goals do not see that, since such a line may still be valid.
std::unique_ptr<InterpretedModel> load_justified(const SourcePtr& source, const Settings& settings = {});

}  // namespace warrant::axioms
