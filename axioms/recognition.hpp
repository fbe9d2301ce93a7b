// Which schemas a formula is an instance of, and whether it is valid.
#pragma once

#include "api/prove.hpp"
#include "axioms/matching.hpp"
#include "encoders/derivations/consequence.hpp"
#include "interpreters/agents/interpreted.hpp"

namespace warrant::axioms {

struct Recognition {
  // Those that meet their side conditions, or if there are none, those that fail them. A tautology's has no form.
  std::vector<Match> matches;
  std::vector<bool> allowed_as_printed;  // for each match
  bool may_be_tautology = false;         // that could not be decided
  Task task;                             // the formula as a goal

  [[nodiscard]] bool is_instance() const { return !matches.empty() && !matches[0].failed; }
};

// Errors in the formula point into a source of that name. A schema named CL stands for every tautology.
Recognition recognise(const SchemaFile& file, agents::InterpretedProgram& program, const std::string& name,
                      const std::string& formula, const ProveOptions& proving);

// Whether the conclusion follows, by a question whose certificate is not kept.
Verdict follows(const std::vector<Formula>& premises, Formula conclusion, derivations::Logic logic,
                const ProveOptions& proving);

}  // namespace warrant::axioms
