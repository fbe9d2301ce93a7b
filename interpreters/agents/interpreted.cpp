#include "interpreters/agents/interpreted.hpp"

#include "interpreters/agents/exclusion.hpp"
#include "interpreters/agents/knowledge/stories.hpp"
#include "interpreters/agents/knowledge/unseen.hpp"
#include "interpreters/agents/narration.hpp"
#include "interpreters/agents/replay.hpp"
#include "interpreters/agents/slips/slips.hpp"
#include "interpreters/institutions/remarks.hpp"
#include "interpreters/temporal/assumptions.hpp"
#include "interpreters/temporal/marks.hpp"

namespace warrant::agents {
namespace {

bool awaits_on_all_runs(const Expression& formula) {
  const bool awaits = formula.kind == Expression::Kind::atom && (formula.name == "inevitably" || formula.name == "A");
  return awaits || std::ranges::any_of(formula.operands, awaits_on_all_runs);
}

}  // namespace

InterpretedProgram::InterpretedProgram(const SourcePtr& source, const Settings& given) try : AgentModel(source, given) {
  refuse_slips(vocabulary(), given);
  check_exclusion(specification());
  std::ranges::move(unseen_tests(specification()), std::back_inserter(warnings));
  for (const auto& [name, norms] : norms_) institutions::add_remarks(norms, warnings);
  const source::File& file = *vocabulary().file;
  if (!file.assumptions.empty() && std::ranges::none_of(file.properties, source::is_linear, &source::Property::formula))
    warnings.push_back(temporal::idle_assumption(file.assumptions.front().span));
  for (const source::Property& assumption : file.assumptions) {
    if (awaits_on_all_runs(assumption.formula)) warnings.push_back(temporal::branching_assumption(assumption.span));
  }
} catch (const InputError& error) {
  explain_refusal(source, given, error);
}

Story InterpretedProgram::tell(const Goal& goal, const Trace& trace) const {
  return temporal::tell(claims_, goal, trace, [&](const Goal& plain, const Trace& run) {
    return replay(vocabulary(), encoding_of(goal), plain, run);
  });
}

std::vector<Story> InterpretedProgram::tell_all(const Goal& goal, std::span<const Trace> paths) const {
  if (goal.system->labels().contains(undo_label)) return tell_knowledge(*this, claims_, goal, paths);
  return InterpretedModel::tell_all(goal, paths);
}

std::unique_ptr<Simulation> InterpretedProgram::simulate() const {
  return interpreter::simulation(specification());
}

// A proof, then a refutation, then an abstraction, and all three again with longer plans. If an `ltl` goal has neither
// a proof nor a refutation, its assumptions may be at fault.
std::optional<GoalRef> InterpretedProgram::retry(const Goal& goal, Verdict verdict) const {
  if (!goal.system) return std::nullopt;
  using enum Question::Kind;
  const bool cuts_plans = encoding_of(goal).cuts_plans();
  Question question = Question::parse(goal.ref.query);
  if (question.kind == no_run && verdict == Verdict::proved)
    temporal::refuse_assumptions(mapped(vocabulary().file->assumptions, &source::Property::span));
  if (question.kind == proof) {
    question.kind = refutation;
  } else if (question.kind == refutation && !goal.assumptions.empty() && question.formula.empty()) {
    question.kind = no_run;
  } else if (question.kind == refutation && goal.assumptions.empty() && cuts_plans && is_universal(goal.formula)) {
    question.kind = abstraction;
  } else {
    question.kind = proof;
    if (!cuts_plans || ++question.depth > Question::max_depth) return std::nullopt;
  }
  return GoalRef{goal.ref.name, to_string(question)};
}

}  // namespace warrant::agents
