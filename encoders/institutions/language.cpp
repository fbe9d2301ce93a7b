#include "encoders/language.hpp"

#include <algorithm>

#include "encoders/institutions/caveats.hpp"
#include "encoders/institutions/model.hpp"

namespace warrant::institutions {
namespace {

// A system of one state, in which an edge is labelled with the actions that it performs: <a1>true & <a2>true & ...
Goal encode_labelled(const Institution& institution, const std::vector<Action>& actions) {
  const auto system = std::make_shared<System>();
  const auto formulas = std::make_shared<Formulas>();
  const Alphabet alphabet = alphabet_of(institution);
  std::map<std::size_t, std::vector<std::string>> labels;
  const std::vector<Formula> possible = mapped(actions, [&](const Action& action) {
    system->declare_label(name_of(action));
    for (const auto& [edge, label] : performers(alphabet, action)) labels[edge].push_back(name_of(action));
    return formulas->diamond(formulas->action(name_of(action)), formulas->truth());
  });
  for (const auto& [edge, names] : labels) system->add_command({name_of(institution.edges[edge])}, names);
  return {.system = system, .formulas = formulas, .formula = formulas->conjunction(possible)};
}

}  // namespace

InstitutionModel::InstitutionModel(const SourcePtr& source)
    : institution_(std::make_shared<Institution>(read_institution(source, warnings))),
      graph_(std::make_shared<Graph>(*institution_)) {
  std::ranges::move(edge_warnings(*institution_, *graph_), std::back_inserter(warnings));
  claims_["completable"] = {{}, "some run is complete", Query{Query::Scope::some_run}};
  const auto promises = [](const Norm& norm) { return norm.promises.size() > norm.promises.count("enforced"); };
  if (institution_->norms.empty() || std::ranges::any_of(institution_->norms, promises))
    names_.emplace_back("completable");
  for (const Norm& norm : institution_->norms) add_claims(norm);
  for (const Comparison& comparison : institution_->comparisons) add_claims(comparison, *source);
  for (const auto& [name, span] : institution_->refutations) {
    const char* otherwise = "write a goal's whole name, as in `expect_refuted('n1.feasible')`";
    if (!claims_.contains(name))
      refuse(span, "there is no goal `{}`", "{1}", name,
             suggestion(name, mapped(claims_, [](const auto& entry) { return entry.first; }), otherwise));
    claims_.at(name).expected = Verdict::refuted;
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  }
}

void InstitutionModel::add_claims(const Comparison& comparison, const Source& source) {
  const std::filesystem::path path = std::filesystem::path(source.path()).parent_path() / comparison.file;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent))
    refuse(comparison.span, "there is no file {}", "", path.string());
  sources.push_back(Source::from_file(path));
  Claim claim{.span = comparison.span,
              .description = fmt::format("no run violates {}, and none that ends leaves it unmet", comparison.file),
              .agreement = std::make_shared<Agreement>(*institution_, sources.back(), warnings)};
  claims_[names_.emplace_back(comparison.name + ".kept")] = claim;
  if (!comparison.both_ways) return;
  claim.description =
      fmt::format("whatever {} allows is a run, and a complete one if it may end there", comparison.file);
  claim.direction = Agreement::Direction::allowed;
  claims_[names_.emplace_back(comparison.name + ".allowed")] = claim;
}

void InstitutionModel::add_claims(const Norm& norm) {
  using Scope = Query::Scope;
  const std::vector<std::string> it{norm.name};
  const bool avoided = norm.promises.contains("avoided");
  const auto add = [&](const std::string& goal, std::string description, std::optional<Query> query = {}) -> Claim& {
    const std::string name = norm.name + '.' + goal;
    if (norm.promises.contains(goal) || goal == "feasible" || (goal == "well_formed" && !avoided))
      names_.push_back(name);
    return claims_[name] = {norm.span, std::move(description), std::move(query)};
  };
  const std::string duties = fmt::format("all obligations{}{}", norm.ordered ? ", in order" : "",
                                         norm.prohibitions.empty() ? "" : ", and nothing forbidden");
  add("well_formed", "each action labels an edge of its scene").labelled = norm.actions();
  Claim& feasible = add("feasible", "one complete run can perform all preconditions and " + duties,
                        Query{Scope::some_run, {.fulfils = it}});
  feasible.expected = avoided ? Verdict::refuted : Verdict::proved;
  feasible.fails_by_slips = true;
  add("avoidable", "some complete run cannot perform all preconditions", Query{Scope::some_run, {.avoids = it}});
  add("enforced",
      "whatever is put for open values, every run that performs all preconditions performs, before it ends, " + duties,
      Query{Scope::every_end, {.keeps = it}});
  add("fulfilled", "whatever is put for open values, every complete run performs all preconditions and " + duties,
      Query{Scope::every_run, {.ensures = it}});
  add("fulfillable", "if suitable open values are chosen, every complete run performs all preconditions and " + duties,
      Query{Scope::every_run, {.fulfils = it}});
  add("avoided", "no complete run can perform all preconditions", Query{Scope::every_run, {.avoids = it}});
  if (!norm.promises.empty()) refuse_slips(*institution_, norm.actions());
}

InstitutionModel::Claim InstitutionModel::claim(const GoalRef& ref) const {
  const auto found = claims_.find(ref.name);
  if (ref.query.empty() && found != claims_.end()) return found->second;
  if (ref.query.empty()) refuse({}, "there is no goal `{}`", "{1}", ref.name, suggestion(ref.name, names_));
  if (found != claims_.end()) refuse({}, "the goal `{}` takes no query", "", ref.name);
  const Query query = read_query(ref.query);
  return {{}, describe(query), query};
}

Goal InstitutionModel::goal(const GoalRef& ref) {
  const Claim wanted = claim(ref);
  Oracle oracle;
  Goal result = wanted.query       ? encode(*institution_, *graph_, *wanted.query, oracle)
                : wanted.agreement ? wanted.agreement->encode(*graph_, wanted.direction)
                                   : encode_labelled(*institution_, wanted.labelled);
  if (oracle.asked || wanted.constrained != nullptr) result = {.arithmetic = arithmetic(wanted)};
  result.ref = ref;
  result.span = wanted.span;
  result.description = wanted.description;
  result.text = "";
  result.expected = wanted.expected;
  if (!wanted.query) return result;
  const Demands& demands = wanted.query->demands;
  for (const std::string& name : demands.norms()) {
    const Norm& norm = institution_->norm(name);
    result.description += fmt::format("; {} is {}{}", name, norm.ordered ? "in order " : "", norm.text);
    const Open open = std::ranges::count(demands.keeps, name) > 0     ? Open::any_when_owed
                      : std::ranges::count(demands.ensures, name) > 0 ? Open::any
                                                                      : Open::suitable;
    std::ranges::move(assumptions(*institution_, norm, open), std::back_inserter(result.caveats));
    if (wanted.fails_by_slips) continue;
    refuse_slips(*institution_, norm.actions());
    std::ranges::move(unperformable(*institution_, norm.actions()), std::back_inserter(result.caveats));
  }
  return result;
}

std::vector<Language> languages() {
  return {{".pl", "electronic institution", read_as<InstitutionModel, Model>}};
}

}  // namespace warrant::institutions
