#include "encoders/agents/agent_model.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "encoders/contracts/model.hpp"
#include "encoders/derivations/consequence.hpp"
#include "encoders/institutions/observer.hpp"
#include "encoders/language.hpp"
#include "encoders/pdl/model.hpp"
#include "logic/substitution.hpp"

namespace warrant::agents {
namespace {

constexpr std::string_view range_goal = "in_range";

// What a file of goals adds to a program of the platform.
std::string premises_of(const source::File& file, const SourcePtr& goals) {
  std::string text;
  const auto add = [&](const Span& span, const std::string& premise) {
    if (span.source == goals && text.find(premise) == std::string::npos) text += (text.empty() ? "" : ", ") + premise;
  };
  for (const Phrase& call : file.top.predicates) add(call.span, fmt::format("the range `{}`", call.span.text()));
  for (const Phrase& call : file.top.actions) add(call.span, fmt::format("the range `{}`", call.span.text()));
  for (const source::Update& event : file.events) add(event.call.span, fmt::format("the event `{}`", event.call.text));
  if (file.top.strategy) add(file.top.strategy->span, file.top.strategy->text + " plans");
  const std::string name = std::filesystem::path(goals->path()).filename().string();
  return text.empty() ? text : fmt::format("assuming, from {}: {}", name, text);
}

Formula stays_in_range(const Encoding& encoding) {
  Formulas& formulas = *encoding.formulas;
  const Formula safe = formulas.negation(formulas.atom("out_of_range", encoding.has(out_of_range)));
  return formulas.implication(formulas.atom("init", encoding.initial), formulas.always(safe));
}

}  // namespace

Question Question::parse(const std::string& query) {
  for (std::size_t index = 0; index < keywords.size() && query.starts_with('@'); ++index) {
    const auto kind = static_cast<Kind>(index);
    for (unsigned depth = 0; depth <= max_depth; ++depth) {
      const std::string start =
          fmt::format("{} {}", keywords[index], kind == Kind::plain_pdl ? "" : fmt::format("{} ", depth));
      if (query + ' ' == start && kind != Kind::plain_pdl) return {"", kind, depth};
      if (query.starts_with(start) && query != start) return {query.substr(start.size()), kind, depth};
    }
  }
  return {query};
}

AgentModel::AgentModel(const SourcePtr& source, const Settings& given) {
  source::read_file(source, file_);
  if (!given.goals_file.empty()) {
    const SourcePtr goals = Source::from_file(std::filesystem::path(source->path()).parent_path() / given.goals_file);
    source::read_goals(goals, file_);
    premises_ = premises_of(file_, goals);
  }
  sources = file_.further_sources;
  vocabulary_ = resolve(file_, given.parameters);
  warnings = file_.warnings;
  std::ranges::move(likely_slips(vocabulary_), std::back_inserter(warnings));
  main_ = &encoding({.from_init = true}, {});
  if (specification().choices.empty()) examine_start();
  // The assumptions are read by themselves first, so that each of their errors is reported once.
  for (const source::Property& assumption : file_.assumptions) {
    Encoding& target = encoding(needs_of(assumption.formula, file_.assumptions), {});
    Epistemic knowledge(target);
    to_formula(assumption.formula, vocabulary_, target, knowledge);
  }
  Diagnostics diagnostics;
  for (const source::Property& property : file_.properties) {
    const std::string& name = property.name.text;
    const auto [earlier, fresh] = properties_.try_emplace(name, &property);
    names_.push_back(name);
    try {
      if (!fresh) refuse(property.name.span, "line {} already has a goal `{}`", "", earlier->second->span.line(), name);
      if (name == range_goal) refuse(property.name.span, "the goal `{}` is built in", "choose another name", name);
      if (const Phrase* path = norms_of(property.formula)) open_norms(*path);
      goal_of({name}, &property.formula);
    } catch (const InputError& errors) {
      for (const Diagnostic& error : errors.diagnostics()) diagnostics.error(error.span, error.message, error.hint);
    } catch (const LimitError&) {
      continue;  // this goal alone is unknown
    }
  }
  diagnostics.throw_if_failed();
  if (main_->faults.contains(out_of_range)) names_.emplace_back(range_goal);
}

void AgentModel::open_norms(const Phrase& path) {
  const SourcePtr source = source::open_beside({path.text, path.span});
  const auto has_extension = [&](const char* extension) { return boost::iends_with(path.text, extension); };
  if (std::ranges::none_of(std::array{".cl", ".xml", ".rcl", ".anacon", ".pl"}, has_extension))
    refuse(path.span, "`complies` takes a contract (.cl, .xml, .rcl, .anacon) or an institution (.pl)");
  if (norms_.emplace(path.text, source).second) sources.push_back(source);
  // A file of goals may lie in another folder than the program.
  if (const SourcePtr& earlier = norms_[path.text]; earlier->text() != source->text())
    refuse(path.span, "an earlier goal gives this name to {}", "write `\"./{1}\"` for this one", earlier->path(),
           path.text);
}

void AgentModel::examine_start() {
  Substitution start(main_->circuit);
  start.assign_units(main_->initial);
  for (const auto& [where, why] : main_->beliefs.flaws) {
    if (start(where) == top) throw InputError({why});
  }
  std::set<std::size_t> places;
  for (const auto& [goal, span] : vocabulary_.goal_spans) {
    // Of a goal that stands for many, some may well hold already.
    const bool written_out = std::ranges::all_of(goal.second, [&, text = span.text()](const Literal& literal) {
      return literal.atom.arguments.empty() || text.find(to_string(specification(), literal.atom)) != std::string::npos;
    });
    if (!written_out || start(main_->beliefs.holds(goal.second)) != top || !places.insert(span.begin).second) continue;
    const std::string text = to_string(specification(), goal.second);
    warnings.push_back({span, fmt::format("the goal `{}` is believed from the start, so it is dropped", text), "",
                        Diagnostic::Severity::warning});
  }
}

Encoding& AgentModel::encoding(Needs needs, const Question& question) {
  needs.from_init = needs.from_init && !specification().flagged;
  const bool spares_first_plan = needs.cutting.spares_first_plan && main_->plan_limit;
  needs.cutting = {question.depth, question.kind == Question::Kind::abstraction, spares_first_plan};
  if (const auto known = encodings_.find(needs); known != encodings_.end()) return known->second;
  if (!needs.norms.empty() && !norms_.contains(needs.norms))
    refuse({}, "no goal of the file names {}", "", needs.norms);
  try {
    const auto observe = boost::iends_with(needs.norms, ".pl") ? institutions::observer : contracts::observer;
    std::unique_ptr<Observer> observer = needs.norms.empty() ? nullptr : observe(norms_.at(needs.norms));
    return encodings_.try_emplace(needs, specification(), needs, std::move(observer)).first->second;
  } catch (const InputError& error) {
    if (needs.cutting == Cutting()) throw;
    throw LimitError("plans can grow without end, and the answer depends on more of them than can be kept: " +
                     error.diagnostics().front().message);
  }
}

const Encoding& AgentModel::encoding_of(const Goal& goal) const {
  for (const auto& entry : encodings_) {
    if (entry.second.system == goal.system || entry.second.formulas == goal.formulas) return entry.second;
  }
  throw std::logic_error(goal.ref.name + " is a goal of another model");
}

Goal AgentModel::goal(const GoalRef& ref) {
  if (ref.query.starts_with(pdl::plain_query)) return pdl::plain_claim(ref);
  const Question question = Question::parse(ref.query);
  if (!question.formula.empty()) {
    const Expression formula = source::read_formula(Source::from_text(ref.name, question.formula));
    Goal claim = goal_of(ref, &formula);
    if (question.kind != Question::Kind::plain_pdl) return claim;
    if (encoding_of(claim).fault)
      throw LimitError("this program's goals are approximated, so they cannot be put to plain PDL");
    return derivations::consequence(ref, {}, claim.formula, derivations::Logic::plain_pdl);
  }
  if (const auto found = properties_.find(ref.name); found != properties_.end()) {
    Goal result = goal_of(ref, &found->second->formula);
    result.span = found->second->span;
    if (found->second->expect_refuted) result.expected = Verdict::refuted;
    return result;
  }
  if (ref.name != range_goal) refuse({}, "there is no goal `{}`", "{1}", ref.name, suggestion(ref.name, names_));
  Goal result = goal_of(ref, nullptr);
  result.description.insert(
      0, fmt::format("every term has a value, inside its declared range{}", premises_.empty() ? "" : "; "));
  return result;
}

Goal AgentModel::goal_of(const GoalRef& ref, const Expression* formula) {
  const Question question = Question::parse(ref.query);
  const Needs needs = formula != nullptr ? needs_of(*formula, file_.assumptions) : Needs{.from_init = true};
  Encoding& target = encoding(needs, question);
  Epistemic knowledge(target);
  Goal goal{.ref = ref, .formulas = target.formulas, .description = premises_};
  goal.formula = formula != nullptr ? to_formula(*formula, vocabulary_, target, knowledge) : stays_in_range(target);
  goal.text = formula != nullptr ? syntax::one_line(formula->span) : "";
  if (formula != nullptr && source::is_linear(*formula)) {
    reduce_linear(*formula, target, knowledge, goal);
  } else {
    goal.system = knowledge.system();
  }
  if (!needs.from_init && target.plan_limit)
    throw LimitError("plans can grow without end, so only a goal that starts with `init ->` can be decided");
  const Approximating how{needs.from_init, formula != nullptr, question.kind != Question::Kind::refutation};
  goal.formula = approximate(target, goal.formula, how);
  if (target.observer) goal.caveats = check_norms(target, norms_of(*formula)->span);
  return goal;
}

void AgentModel::reduce_linear(const Expression& formula, Encoding& target, Epistemic& knowledge, Goal& goal) {
  using enum Question::Kind;
  const Question::Kind kind = Question::parse(goal.ref.query).kind;
  temporal::Claim claim{nullptr, target.formulas, target.initial, target.halts, target.rests};
  claim.formula = kind == no_run ? target.formulas->falsity() : goal.formula;
  for (const source::Property& assumption : file_.assumptions) {
    const std::string text = assumption.name.text + ": " + syntax::one_line(assumption.formula.operands[0].span);
    claim.assumptions.push_back(
        target.formulas->abbreviation(text, to_formula(assumption.formula, vocabulary_, target, knowledge)));
  }
  goal.system = claim.system = knowledge.system();
  if (claim.system != target.system && !claim.assumptions.empty())
    goal.caveats.emplace_back("the agents do not know the assumptions: knowledge ranges over every reachable state");
  claim.span = formula.span;
  claim.text = syntax::one_line(formula.span);
  temporal::reduce(claim, kind != refutation && kind != no_run, goal);
  claims_[{goal.ref.name, goal.ref.query}] = std::move(claim);
}

std::optional<std::string> AgentModel::doubt(const Goal& goal, Verdict verdict) const {
  if (!goal.system) {
    if (verdict == Verdict::proved || goal.ref.query.starts_with(pdl::plain_query)) return std::nullopt;
    return "it is not valid in plain PDL, which says nothing about this program";
  }
  const Encoding& encoding = encoding_of(goal);
  const Question question = Question::parse(goal.ref.query);
  if (question.kind == Question::Kind::no_run && goal.assumptions.empty()) return "the goal has no assumptions";
  const bool counts = question.kind != Question::Kind::no_run &&
                      verdict == (question.kind == Question::Kind::refutation ? Verdict::refuted : Verdict::proved);
  if (counts && (!encoding.guesses() || is_universal(goal.formula))) return std::nullopt;
  std::string cause;
  if (encoding.faults.contains(out_of_range) && (goal.ref.name != range_goal || !question.formula.empty()))
    cause = fmt::format("what follows a value that is out of range or missing (see the goal `{}`)", range_goal);
  if (encoding.cuts_plans()) {
    cause += fmt::format("{}plans of more than {} steps, and plans can grow without end",
                         cause.empty() ? "" : ", or on ", *encoding.plan_limit);
  }
  if (!goal.assumptions.empty()) cause += fmt::format("{}{}", cause.empty() ? "" : ", or on ", temporal::doubt_of_runs);
  return cause.empty() ? std::nullopt : std::optional("the answer depends on " + cause);
}

void AgentModel::require_paper_language() const {
  if (const auto& lacked = specification().extension)
    refuse(lacked->span, "this needs a program in the paper's propositional language, which lacks {}", "",
           lacked->message);
}

std::vector<Language> languages() {
  return {{".3apl", "3APL agent program", read_as<AgentModel, Model>}};
}

}  // namespace warrant::agents
