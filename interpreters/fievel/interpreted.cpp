#include "interpreters/fievel/interpreted.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "interpreters/fievel/drawing.hpp"
#include "interpreters/fievel/keys.hpp"
#include "interpreters/fievel/linear_reading.hpp"
#include "interpreters/fievel/slips.hpp"
#include "interpreters/fievel/story.hpp"
#include "interpreters/fievel/vacuity.hpp"
#include "interpreters/temporal/advice.hpp"
#include "interpreters/temporal/assumptions.hpp"
#include "interpreters/temporal/marks.hpp"

namespace warrant::fievel {
namespace {

// A slip may cause other errors, so it is looked for first.
const SourcePtr& free_of_slips(const SourcePtr& source) {
  refuse_slips(source);
  return source;
}

}  // namespace

InterpretedInstitution::InterpretedInstitution(const SourcePtr& source) try
    : InstitutionModel(free_of_slips(source), advise_quantifier) {
  refuse_keyless_obligations(institution_);
  if (!institution_.assumptions.empty() && std::ranges::none_of(institution_.claims, &Claim::linear))
    warnings.push_back(temporal::idle_assumption(institution_.assumptions.front().span));
  for (const Claim& assumption : institution_.assumptions) {
    if (assumption.formula.mentions(Condition::Kind::all_until))
      warnings.push_back(temporal::branching_assumption(assumption.span));
  }
} catch (const InputError& error) {
  throw InputError(mapped(error.diagnostics(), [](const Diagnostic& found) {
    return temporal::with_advice(found, temporal::Notation::fievel);
  }));
}

Story InterpretedInstitution::tell(const Goal& goal, const Trace& trace) const {
  return temporal::tell(linear_claims_, goal, trace, [&](const Goal& plain, const Trace& run) {
    return tell_story(institution_, property_of(goal.ref.name), plain, run);
  });
}

// The goal has no proof. If it has no refutation either, what failed was the search for a run.
std::optional<GoalRef> InterpretedInstitution::retry(const Goal& goal, Verdict /*verdict*/) const {
  if (goal.ref.query.empty()) return GoalRef{goal.ref.name, std::string(refutation_query)};
  if (goal.ref.name.find('.') != std::string::npos) return std::nullopt;
  temporal::refuse_assumptions(mapped(institution_.assumptions, &Claim::span));
}

std::vector<Probe> InterpretedInstitution::probes(const Goal& goal, Verdict verdict) const {
  if (goal.ref.name.find('.') != std::string::npos) return {};
  const std::optional<Property> property = property_of(goal.ref.name);
  if (!property) return claim_probes(goal.ref.name, verdict);
  const std::size_t members = members_of(institution_, *property).size();
  // A counterexample names one member at fault. These name them all.
  if (verdict == Verdict::refuted) return members > 1 ? faults(*property, false) : std::vector<Probe>();
  if (members == 0) return {{goal.ref, Verdict::proved, "the institution has nothing for this to speak of", true}};
  // The last three properties speak only of obligations that are activated.
  if (property <= Property::obligations_activate) return {};
  return faults(Property::obligations_activate, true);
}

std::unique_ptr<Simulation> InterpretedInstitution::simulate() const {
  return start_simulation(institution_);
}

std::optional<std::string> InterpretedInstitution::render(std::string_view format) const {
  return format == "dot" ? std::optional(draw(institution_)) : std::nullopt;
}

std::vector<Drawing> InterpretedInstitution::drawings() const {
  return draw_parts(institution_);
}

// `NAME.vacuous2` asks about the second consequent of that goal, and `NAME.linear` about its reading in linear time.
std::optional<Claim> InterpretedInstitution::side_question(const std::string& name) const {
  const auto claim = std::ranges::find(institution_.claims, name.substr(0, name.find('.')), &Claim::name);
  if (claim == institution_.claims.end()) return std::nullopt;
  if (name == claim->name + ".linear") return linear_reading(*claim).claim;
  const std::vector<Probe> questions = claim_vacuity(claim->name);
  for (std::size_t index = 0; index < questions.size(); ++index) {
    if (questions[index].question.name == name) return without_consequent(*claim, index);
  }
  return std::nullopt;
}

std::vector<Probe> InterpretedInstitution::claim_probes(const std::string& goal, Verdict verdict) const {
  const auto claim = std::ranges::find(institution_.claims, goal, &Claim::name);
  if (claim == institution_.claims.end()) return {};
  std::vector<Probe> questions = verdict == Verdict::proved ? claim_vacuity(goal) : std::vector<Probe>();
  const LinearReading reading = linear_reading(*claim);
  const bool assumes = !claim->linear && !institution_.assumptions.empty();
  if (reading.claim && temporal::may_differ(reading.shape, verdict, assumes))
    questions.push_back(
        temporal::other_verdict({goal + ".linear"}, "with `ltl`, `[]` for `AG` and `<>` for `AF`", verdict, assumes));
  return questions;
}

std::vector<Probe> InterpretedInstitution::claim_vacuity(const std::string& goal) const {
  const auto claim = std::ranges::find(institution_.claims, goal, &Claim::name);
  if (claim == institution_.claims.end()) return {};
  std::vector<Probe> questions;
  for (std::string& note : vacuity_notes(institution_, *claim)) {
    const std::string name = fmt::format("{}.vacuous{}", goal, questions.size() + 1);
    questions.push_back({{name}, Verdict::proved, std::move(note), true});
  }
  return questions;
}

// For each member, whether it lacks the property.
std::vector<Probe> InterpretedInstitution::faults(Property property, bool vacuity) const {
  std::vector<Probe> questions;
  for (const auto& [index, member] : members_of(institution_, property)) {
    const std::string name = fmt::format("{}.{}", properties.at(static_cast<std::size_t>(property)).name, member);
    const std::string note = fault_text(property, member) + (vacuity ? ", so this says nothing of it" : "");
    questions.push_back({{name}, Verdict::refuted, note, vacuity});
  }
  return questions;
}

}  // namespace warrant::fievel
