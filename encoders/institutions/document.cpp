#include "encoders/institutions/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/institutions/drawing.hpp"
#include "encoders/institutions/encoder.hpp"
#include "encoders/institutions/stories.hpp"

namespace warrant::institutions {

Document::Document(const SourcePtr& source)
    : institution_(std::make_shared<Institution>(read_institution(source, warnings))),
      graph_(std::make_shared<Graph>(*institution_)) {
  claims_["completable"] = {{}, "some run is complete", Query{Query::Scope::some_run}};
  const auto promises = [](const Norm& norm) { return norm.promise != Norm::Promise::none; };
  if (institution_->norms.empty() || std::ranges::any_of(institution_->norms, promises))
    names_.emplace_back("completable");
  for (const Norm& norm : institution_->norms) add_claims(norm);
  for (const Comparison& comparison : institution_->comparisons) add_claims(comparison, *source);
}

void Document::add_claims(const Comparison& comparison, const Source& source) {
  const std::filesystem::path path = std::filesystem::path(source.path()).parent_path() / comparison.file;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) {
    throw InputError(comparison.span, fmt::format("there is no file {}", path.string()));
  }
  sources.push_back(Source::from_file(path));
  Claim claim{
      .span = comparison.span,
      .description = fmt::format("no run violates {}, and no complete run leaves it unmet", comparison.file),
      .agreement = std::make_shared<Agreement>(*institution_, contracts::read_contract(sources.back(), warnings))};
  claims_[names_.emplace_back(comparison.name + ".kept")] = claim;
  if (!comparison.both_ways) return;
  claim.description =
      fmt::format("whatever {} allows is a run, and a complete one if it may end there", comparison.file);
  claim.direction = Agreement::Direction::allowed;
  claims_[names_.emplace_back(comparison.name + ".allowed")] = claim;
}

void Document::add_claims(const Norm& norm) {
  using Scope = Query::Scope;
  const std::vector<std::string> it{norm.name};
  const bool avoided = norm.promise == Norm::Promise::avoided;
  const auto add = [&](const std::string& suffix, bool listed, std::string description,
                       std::optional<Query> query) -> Claim& {
    if (listed) names_.push_back(norm.name + suffix);
    return claims_[norm.name + suffix] = {norm.span, std::move(description), std::move(query)};
  };
  const std::string duties = fmt::format("all obligations{}{}", norm.ordered ? ", in order" : "",
                                         norm.prohibitions.empty() ? "" : ", and nothing forbidden");
  add(".well_formed", !avoided, "each action labels an edge of its scene", {}).well_formed = &norm;
  add(".feasible", true, "one complete run performs all preconditions and " + duties,
      Query{Scope::some_run, {.fulfils = it}})
      .expected = avoided ? Verdict::refuted : Verdict::proved;
  add(".avoidable", false, "some complete run does not perform all preconditions",
      Query{Scope::some_run, {.avoids = it}});
  add(".enforced", false, "every complete run that performs all preconditions performs " + duties,
      Query{Scope::every_run, {.keeps = it}});
  add(".fulfilled", norm.promise == Norm::Promise::fulfilled,
      "every complete run performs all preconditions and " + duties, Query{Scope::every_run, {.fulfils = it}});
  // A misspelt precondition is avoided too, so the claim says when that is all there is to it.
  const std::vector<std::string> absent =
      avoided ? unperformable_actions(*institution_, {norm.name, norm.span, norm.preconditions})
              : std::vector<std::string>{};
  add(".avoided", avoided,
      "no complete run performs all preconditions" + (absent.empty() ? "" : ", since " + absent.front()),
      Query{Scope::every_run, {.avoids = it}});
}

Document::Claim Document::claim(const GoalRef& ref) const {
  const auto found = claims_.find(ref.name);
  if (ref.query.empty() && found != claims_.end()) return found->second;
  if (ref.query.empty())
    throw InputError({}, fmt::format("there is no goal `{}`", ref.name), suggestion(ref.name, names_));
  if (found != claims_.end()) throw InputError({}, fmt::format("the goal `{}` takes no query", ref.name));
  const Query query = read_query(ref.query);
  return {{}, describe(query), query};
}

Goal Document::goal(const GoalRef& ref) {
  const Claim wanted = claim(ref);
  Oracle oracle;
  Goal result;
  if (wanted.query) result = encode(*institution_, *graph_, *wanted.query, oracle);
  if (wanted.well_formed != nullptr) result = encode_well_formed(*institution_, *wanted.well_formed);
  if (wanted.agreement) result = wanted.agreement->encode(*graph_, wanted.direction);
  if (!oracle.questions().empty()) {
    const auto remainder = [institution = institution_, graph = graph_, query = *wanted.query](const auto& answers) {
      Oracle informed(answers);
      return encode(*institution, *graph, query, informed);
    };
    result = {.arithmetic = std::make_shared<Arithmetic>(Arithmetic{oracle.questions(), remainder})};
  }
  result.ref = ref;
  result.span = wanted.span;
  result.description = wanted.description;
  result.expected = wanted.expected;
  return result;
}

Story Document::tell(const Goal& goal, const Trace& trace) const {
  const Claim told = claim(goal.ref);
  if (told.agreement) return told.agreement->tell(trace, told.direction);
  if (!told.query)
    return {.start = {"the norm " + told.well_formed->name},
            .ending = unperformable_actions(*institution_, *told.well_formed)};
  std::vector<std::string> steps;
  steps.reserve(trace.moves.size());
  for (const Move& move : trace.moves) steps.push_back(graph_->links.at(move.command).name);
  return tell_run(*institution_, *told.query, steps, !goal.arithmetic);
}

std::vector<Probe> Document::file_probes() const {
  return {{{"completable"}, Verdict::refuted, "no run reaches a final state of the output scene"}};
}

std::unique_ptr<Simulation> Document::simulate() const {
  return simulate_runs(institution_);
}

std::optional<std::string> Document::render(std::string_view format) const {
  return format == "dot" ? std::optional(draw(*institution_)) : std::nullopt;
}

}  // namespace warrant::institutions
