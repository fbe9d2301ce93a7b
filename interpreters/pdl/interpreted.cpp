#include "interpreters/pdl/interpreted.hpp"

#include "interpreters/pdl/bar_for_choice.hpp"
#include "interpreters/pdl/spelt_out.hpp"
#include "interpreters/vacuity.hpp"

namespace warrant::pdl {

InterpretedProblem::InterpretedProblem(const SourcePtr& source) : Problem(source, read_unmistakable_formula) {
  for (const auto& [name, definition] : definitions_.by_name) {
    for (const auto& [place, text] : definition.readings) refuse_bar_for_choice(text);
    // The faults of a definition show even if no goal uses it. A lone name has the kind of its place.
    if (definition.readings.size() == 1) definitions_.resolve({definition.readings.begin()->first, name}, *formulas_);
  }
  note_slips_among_goals();
}

std::vector<Probe> InterpretedProblem::probes(const Goal& goal, Verdict verdict) const {
  if (verdict != Verdict::proved || !goal.ref.query.empty()) return {};
  std::vector<Probe> questions;
  if (!assumptions_.empty()) {
    questions.push_back({{"assumptions.contradict", "false"},
                         Verdict::proved,
                         "no model satisfies the assumptions, so every goal holds",
                         true});
  }
  const syntax::Expression& written = claims_.at(goal.ref.name).text;
  const std::optional<syntax::Expression> spelt = spelt_out(written, definitions_);
  syntax::visit_occurrences(spelt ? *spelt : written, {}, [&](const syntax::Occurrence& occurrence) {
    if (auto probe = syntax::vacuity_probe(goal.ref.name, occurrence)) questions.push_back(std::move(*probe));
  });
  return questions;
}

}  // namespace warrant::pdl
