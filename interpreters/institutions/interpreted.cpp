// What an institution offers beside its goals: stories, side questions, simulation and drawings.
#include <fmt/core.h>

#include <algorithm>

#include "interpreters/institutions/drawing.hpp"
#include "interpreters/institutions/interpreted.hpp"
#include "interpreters/institutions/judge.hpp"
#include "interpreters/institutions/remarks.hpp"
#include "interpreters/institutions/solvers.hpp"
#include "interpreters/institutions/stories.hpp"

namespace warrant::institutions {
namespace {

bool mentions(const Tree& tree, const std::set<std::string>& names) {
  return (!tree.is_variable() && names.contains(tree.name)) ||
         std::ranges::any_of(tree.arguments, [&](const Tree& argument) { return mentions(argument, names); });
}

// Whether the integers that the judge tries meet the constraints of the list and of the preconditions. They mostly do,
// which spares the solvers a question.
bool plainly_consistent(const Norm& norm, const Conditions& list) {
  Norm both{.name = norm.name, .span = norm.span, .preconditions = norm.preconditions};
  std::ranges::copy(list.actions, std::back_inserter(both.preconditions.actions));
  std::ranges::copy(list.constraints, std::back_inserter(both.preconditions.constraints));
  if (both.preconditions.constraints.empty()) return true;
  std::vector<Utterance> said;
  said.reserve(both.preconditions.actions.size());
  for (const Action& action : both.preconditions.actions) said.push_back({action.scene, action.illocution});
  try {
    return judge(both, said, Agents::helpful).triggered;
  } catch (const LimitError&) {
    return false;
  }
}

// A claim that something is never done holds for nothing if no integers can do it.
std::vector<Probe> constraint_probes(const Norm& norm, const std::vector<Conditions>& never_done) {
  if (std::ranges::all_of(never_done, [&](const Conditions& list) { return plainly_consistent(norm, list); }))
    return {};
  return {{{norm.name + ".consistent"},
           Verdict::refuted,
           fmt::format("no integers meet the constraints of `{}`", norm.name),
           true}};
}

}  // namespace

InterpretedInstitution::InterpretedInstitution(const SourcePtr& source) : InstitutionModel(source) {
  std::ranges::move(remarks_on(*institution_), std::back_inserter(warnings));
  for (const Norm& norm : institution_->norms) {
    claims_[norm.name + ".triggerable"] = {.span = norm.span,
                                           .description = "each precondition labels an edge of its scene",
                                           .labelled = norm.preconditions.actions};
    claims_[norm.name + ".consistent"] = {
        .span = norm.span, .description = "the constraints of each list can hold", .constrained = &norm};
  }
}

std::shared_ptr<const Arithmetic> InterpretedInstitution::arithmetic(const Claim& claim) const {
  const auto build = [institution = institution_, graph = graph_, claim](Solvers& solvers) {
    if (claim.query) return encode(*institution, *graph, *claim.query, solvers);
    return encode_consistent(*claim.constrained, solvers);
  };
  Solvers asking;
  build(asking);
  const auto remainder = [build](const std::vector<arithmetic::Answer>& answers) {
    Solvers informed(answers);
    return build(informed);
  };
  return std::make_shared<Arithmetic>(Arithmetic{asking.questions(), remainder});
}

Story InterpretedInstitution::tell(const Goal& goal, const Trace& trace) const {
  const Claim told = claim(goal.ref);
  if (told.agreement) return tell_word(*institution_, *told.agreement, trace, told.direction);
  if (!told.query) {
    return {.start = {"the norm " + goal.ref.name.substr(0, goal.ref.name.rfind('.'))},
            .ending = unlabelled(*institution_, told.labelled),
            .blamed = {told.span}};
  }
  std::vector<std::string> steps;
  steps.reserve(trace.moves.size());
  for (const Move& move : trace.moves) steps.push_back(graph().links.at(move.command).name);
  return tell_run(*institution_, *told.query, trace, steps, !goal.arithmetic);
}

std::unique_ptr<Simulation> InterpretedInstitution::simulate() const {
  return simulate_runs(institution_);
}

std::optional<std::string> InterpretedInstitution::render(std::string_view format) const {
  return format == "dot" ? std::optional(draw(*institution_)) : std::nullopt;
}

std::vector<Drawing> InterpretedInstitution::drawings() const {
  return draw_parts(*institution_);
}

std::vector<Probe> InterpretedInstitution::probes(const Goal& goal, Verdict verdict) const {
  const Claim asked = claim(goal.ref);
  if (verdict != Verdict::proved || !asked.query || asked.query->demands.norms().size() != 1) return {};
  const std::string norm = asked.query->demands.norms().front();
  const GoalRef untriggered{norm + ".untriggered", to_string(Query{Query::Scope::no_prefix, {.triggers = {norm}}})};
  if (asked.query->scope != Query::Scope::every_end && asked.query->scope != Query::Scope::every_run) return {};
  const bool avoided = !asked.query->demands.avoids.empty();
  const Norm& written = institution_->norm(norm);
  std::vector<Probe> questions =
      constraint_probes(written, avoided ? std::vector<Conditions>(1) : written.prohibitions);
  if (asked.query->scope == Query::Scope::every_end) {
    questions.push_back(
        {untriggered, Verdict::proved, fmt::format("no run triggers `{}`, so it is enforced for nothing", norm), true});
    return questions;
  }
  questions.push_back({{"completable"}, Verdict::refuted, "it holds because no run is complete", true});
  if (!avoided) {
    Nodes stuck = graph().lost();
    if (stuck.empty()) return questions;
    // The note names a dead end or an endless loop, and not a place on the way there.
    for (const Graph::Link& link : graph().links) stuck.erase(link.from);
    stuck.merge(graph().lost(stuck));
    questions.push_back({{"completable"},
                         Verdict::proved,
                         fmt::format("a run that comes to {} cannot complete, and only `{}.enforced` judges it",
                                     graph().nodes[*stuck.begin()], norm)});
    return questions;
  }
  questions.push_back({untriggered, Verdict::refuted,
                       fmt::format("a run triggers `{}`, and is left out only because it cannot complete", norm),
                       true});
  // A part lacks the edges of a norm that it avoids, and declares that.
  const auto is_declared = [&](const Action& action) {
    return institution_->absent.contains(action.scene) || mentions(action.illocution, institution_->absent);
  };
  if (std::ranges::none_of(written.preconditions.actions, is_declared)) {
    questions.push_back({{norm + ".triggerable"},
                         Verdict::refuted,
                         fmt::format("it holds because a precondition of `{}` labels no edge", norm),
                         true});
  }
  return questions;
}

std::vector<Probe> InterpretedInstitution::file_probes() const {
  return {{{"completable"}, Verdict::refuted, "no run reaches a final state of the output scene"}};
}

}  // namespace warrant::institutions
