#include "interpreters/contracts/interpreted.hpp"

#include <fmt/core.h>

#include "interpreters/contracts/barred.hpp"
#include "interpreters/contracts/exports.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/contracts/remarks.hpp"

namespace warrant::contracts {

std::shared_ptr<const Contract> InterpretedContract::other_contract(const std::string& path) {
  if (auto barred = barred_goal(contract(), path)) return barred;
  const bool is_new = !others_.contains(path);
  std::shared_ptr<const Contract> other = ContractModel::other_contract(path);
  if (is_new) add_remarks(sources.back(), nullptr, warnings);
  return other;
}

Replay InterpretedContract::replayed(const Goal& goal, const Trace& trace) const {
  const Question question = question_of(contract(), goal.ref);
  if (!question.compares()) return replay(contract(), nullptr, question, *goal.system, trace);
  const auto barred = barred_goal(contract(), question.text);
  const Contract& other = barred ? *barred : *others_.at(question.text);
  return replay(question.reversed ? other : contract(), question.reversed ? &contract() : &other, question,
                *goal.system, trace);
}

std::unique_ptr<Simulation> InterpretedContract::simulate() const {
  return simulation(contract());
}

std::optional<std::string> InterpretedContract::render(std::string_view format) const {
  if (format == "dot") return to_dot(contract());
  if (format == "ltl") return to_ltl(contract());
  if (format != "larva") return std::nullopt;
  // Each action is a step of the script, so a goal must add none.
  std::vector<Diagnostic> told_already;
  return to_larva(*read_contract(sources.front(), told_already));
}

std::vector<Drawing> InterpretedContract::drawings() const {
  return clause_drawings(contract());
}

// The new goal lets the initial state choose which norms of the known clashes count, short of a whole known clash. So a
// new clash is found even in a state that also has an old one. The idea is that of Liffiton, Previti, Malik and
// Marques-Silva, "Fast, Flexible MUS Enumeration", Constraints 21(2), 2016.
std::optional<GoalRef> InterpretedContract::without_clash(const Goal& refuted, const Trace& trace) const {
  Question question = question_of(contract(), refuted.ref);
  if (question.kind != Question::Kind::conflict_free) return std::nullopt;
  question.clashes.push_back(replayed(refuted, trace).culprits);
  // No label can have a space, so this is not the name of one of the file's goals.
  return reference(contract(), fmt::format("no clash {}", question.clashes.size() + 1), question);
}

}  // namespace warrant::contracts
