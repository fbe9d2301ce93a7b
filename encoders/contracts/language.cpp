#include "encoders/language.hpp"

#include "encoders/contracts/exports.hpp"
#include "encoders/contracts/model.hpp"
#include "encoders/contracts/narrator.hpp"

namespace warrant::contracts {
namespace {

bool compares(const Question& question) {
  return question.kind == Question::Kind::entails_other || question.kind == Question::Kind::covers_other;
}

}  // namespace

ContractModel::ContractModel(const SourcePtr& source)
    : folder_(std::filesystem::path(source->path()).parent_path()), own_{read_contract(source, warnings)} {}

const Encoding& ContractModel::Version::encoded() {
  if (!encoding) encoding = std::make_unique<Encoding>(*contract);
  return *encoding;
}

std::vector<std::string> ContractModel::goal_names() const {
  std::vector<std::string> names{"conflict_free"};
  for (const Contract::Goal& goal : contract().goals) names.push_back(goal.name);
  return names;
}

Goal ContractModel::goal(const GoalRef& ref) {
  const Question question = question_of(contract(), ref);
  Goal result;
  if (compares(question)) {
    if (!others_.contains(question.text)) {
      const SourcePtr source = Source::from_file(folder_ / question.text);
      others_.emplace(question.text, Version{read_contract(source, warnings)});
      sources.push_back(source);
    }
    Version& other = others_.at(question.text);
    // A history is in this contract's actions.
    if (!question.history.empty()) throw InputError({}, "a comparison of two contracts takes no history");
    result = question.reversed ? other.encoded().goal(question, &contract())
                               : encoding().goal(question, other.contract.get());
  } else {
    result = encoding().goal(question);
  }
  result.ref = ref;
  return result;
}

Replay ContractModel::replayed(const Goal& goal, const Trace& trace) const {
  const Question question = question_of(contract(), goal.ref);
  if (!compares(question)) return replay(contract(), nullptr, question, *goal.system, trace);
  const Contract& other = *others_.at(question.text).contract;
  return replay(question.reversed ? other : contract(), question.reversed ? &contract() : &other, question,
                *goal.system, trace);
}

std::vector<Probe> ContractModel::probes(const Goal& goal, Verdict verdict) const {
  if (verdict != Verdict::proved || !goal.ref.query.empty()) return {};
  const Question question = question_of(contract(), goal.ref);
  if (question.kind != Question::Kind::entails) return {};
  std::vector<Probe> list{{reference(contract(), "contract is unsatisfiable", {Question::Kind::doomed}),
                           Verdict::proved, "every infinite trace violates the contract, so it entails anything"}};
  for (ClauseId id = question.clause + 1; id < contract().clauses[question.clause].end; ++id) {
    const Clause& clause = contract().clauses[id];
    if (!clause.is_norm() || clause.repairs || clause.tested) continue;
    list.push_back(
        {reference(contract(), "goal's norm is idle", {Question::Kind::never_tested, id}), Verdict::proved,
         contract().mention(id) + " holds vacuously: the contract is violated before it can come into force"});
  }
  return list;
}

std::unique_ptr<Simulation> ContractModel::simulate() const {
  return simulation(contract());
}

std::optional<std::string> ContractModel::render(std::string_view format) const {
  if (format == "dot") return to_dot(contract());
  if (format == "dot-parts") return to_dot_by_clause(contract());
  if (format == "ltl") return to_ltl(contract());
  if (format == "larva") return to_larva(contract());
  return std::nullopt;
}

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<ContractModel>(source);
  };
  return {{".cl", "a CL contract", read},
          {".xml", "a contract for CLAN", read},
          {".rcl", "a contract for RECALL", read},
          {".anacon", "a contract in AnaCon's controlled English", read}};
}

}  // namespace warrant::contracts
