// Checks a derivation line by line, in form and in truth, up to its first bad line.
#pragma once

#include "api/prove.hpp"
#include "axioms/justification.hpp"
#include "interpreters/derivations/interpreted.hpp"

namespace warrant::axioms {

enum class LineStatus { good, assumed, bad, unknown };

std::string_view name_of(LineStatus status);

struct CheckedLine {
  const derivations::Line* line = nullptr;
  Justification justification;  // with the fault of a bad line, whether of form or of truth
  LineStatus status = LineStatus::unknown;
  std::optional<Result> result = {};  // none for a hypothesis, or for a true line of the wrong form
};

struct DerivationCheck {
  std::vector<CheckedLine> lines;      // if one is bad, it is the last
  std::vector<Result> results;         // of every goal that was decided, after a bad line too
  Verdict verdict = Verdict::unknown;  // `proved` if each line is good or assumed, `refuted` if one is bad
  bool contradictory = false;          // no model of plain PDL has the hypotheses of the last line
};

using Decide = std::function<std::vector<Result>(std::vector<Task>)>;

// `decide` takes the place of `prove` for the lines' goals. The derivation must outlive the result. Throws InputError.
DerivationCheck check_derivation(derivations::InterpretedDerivation& derivation, const ProveOptions& proving,
                                 const Decide& decide = {});

// Where the last line holds, if every goal is proved: "in every state of the program's model", or the like, with the
// numbers of the hypotheses that this rests on.
std::string scope_of_conclusion(const derivations::Derivation& derivation);

}  // namespace warrant::axioms
