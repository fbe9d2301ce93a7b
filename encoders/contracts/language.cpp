// From a file in any of the four formats to a contract and its goals.
#include "encoders/language.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "encoders/contracts/draft.hpp"
#include "encoders/contracts/model.hpp"
#include "logic/mapped.hpp"

namespace warrant::contracts {
namespace {

struct Format {
  const char* extension;
  const char* title;
  void (*read)(const SourcePtr&, Draft&, Diagnostics&);
};
// In the order of Notation.
constexpr std::array<Format, 4> formats{{{".cl", "a CL contract", read_cl},
                                         {".xml", "a contract for CLAN", read_clan},
                                         {".rcl", "a contract for RECALL", read_recall},
                                         {".anacon", "a contract in AnaCon's controlled English", read_anacon}}};

}  // namespace

std::optional<Notation> notation_of(const Source& source) {
  const auto fits = [&](const Format& format) { return boost::iends_with(source.path(), format.extension); };
  const auto format = std::ranges::find_if(formats, fits);
  return format == formats.end() ? std::nullopt : std::optional(static_cast<Notation>(format - formats.begin()));
}

Draft read_draft(const SourcePtr& source, const SourcePtr& goals_file, Diagnostics& diagnostics) {
  const std::optional<Notation> notation = notation_of(*source);
  if (!notation) refuse({}, "{} is not a contract", "use .cl, .xml, .rcl or .anacon", source->path());
  Draft draft{*notation};
  formats[static_cast<std::size_t>(*notation)].read(source, draft, diagnostics);
  // Goals alone ask what holds of every trace.
  if (draft.clauses.empty() && !draft.goals.empty()) draft.clauses.push_back({{}, {.span = {source, 0, 0}}});
  if (draft.clauses.empty() && !diagnostics.failed()) diagnostics.error({source, 0, 0}, "this contract has no clause");
  if (goals_file) read_goals(goals_file, draft, diagnostics);
  diagnostics.throw_if_failed();
  return draft;
}

std::shared_ptr<const Contract> read_contract(const SourcePtr& source, std::vector<Diagnostic>& warnings,
                                              bool with_goals, const SourcePtr& goals_file) {
  Diagnostics diagnostics;
  Draft draft = read_draft(source, goals_file, diagnostics);
  if (!with_goals) draft.goals.clear();
  check_spelling(draft, diagnostics);
  auto contract = std::make_shared<const Contract>(elaborate(draft, diagnostics));
  warnings.insert(warnings.end(), diagnostics.warnings().begin(), diagnostics.warnings().end());
  return contract;
}

ContractModel::ContractModel(const SourcePtr& source, const Settings& given)
    : folder_(std::filesystem::path(source->path()).parent_path()) {
  if (!given.parameters.empty()) refuse({}, "{} is a contract, which takes no -D", "", source->path());
  if (!given.goals_file.empty()) sources.push_back(Source::from_file(folder_ / given.goals_file));
  contract_ = read_contract(source, warnings, true, sources.empty() ? nullptr : sources.back());
}

std::shared_ptr<const Contract> ContractModel::other_contract(const std::string& path) {
  if (others_.contains(path)) return others_.at(path);
  sources.push_back(Source::from_file(folder_ / path));
  return others_[path] = read_contract(sources.back(), warnings);
}

std::vector<std::string> ContractModel::goal_names() const {
  std::vector<std::string> names = mapped(contract().goals, &Contract::Goal::name);
  names.insert(names.begin(), "conflict_free");
  return names;
}

Goal ContractModel::goal(const GoalRef& ref) {
  const auto own = std::ranges::find(contract().goals, ref.name, &Contract::Goal::name);
  const bool declared = own != contract().goals.end();
  if (!declared && ref.name != "conflict_free" && ref.query.empty())
    refuse({}, "there is no goal `{}`", "{1}", ref.name, suggestion(ref.name, goal_names()));
  const Question question = question_of(contract(), ref);
  const auto other = question.compares() ? other_contract(question.text) : nullptr;
  Goal result = question.reversed ? encode(question, Pieces(*other, other->statements), &contract())
                                  : encode(question, pieces(), other.get());
  result.ref = ref;
  result.text = question.kind == Question::Kind::entails ? contract().text(question.clause, Wording::full) : "";
  if (ref.query.empty()) result.expected = declared ? own->expected : contract().conflict_free;
  if (declared) result.caveats = own->caveats;
  return result;
}

std::vector<Language> languages() {
  return mapped(formats, [](const Format& format) {
    return Language{format.extension, format.title, read_as<ContractModel, Model>};
  });
}

}  // namespace warrant::contracts
