#include "axioms/derivation_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "axioms/recognition.hpp"
#include "axioms/search.hpp"

namespace warrant::axioms {
namespace {

// Nothing after the first line with a wrong form can change the answer. That line has a result only if it is false too.
std::vector<Result> decide_lines(derivations::InterpretedDerivation& derivation,
                                 const std::vector<Justification>& justifications, const ProveOptions& proving,
                                 const Decide& decide) {
  const std::vector<derivations::Line>& lines = derivation.lines();
  std::vector<Task> tasks;
  std::size_t place = 0;
  for (; place < lines.size() && !justifications[place].fault; ++place) {
    if (!lines[place].assumed) tasks.push_back({&derivation, {lines[place].goal_name()}});
  }
  std::vector<Result> results = decide ? decide(std::move(tasks)) : prove(std::move(tasks), proving);
  if (place == lines.size() || lines[place].assumed) return results;
  Result bad = std::move(prove(derivation, {{lines[place].goal_name()}}, aside(proving))[0]);
  if (bad.verdict == Verdict::refuted) results.push_back(std::move(bad));
  return results;
}

void judge(CheckedLine& checked) {
  const derivations::Line& line = *checked.line;
  Justification& justification = checked.justification;
  const Verdict verdict = checked.result ? checked.result->verdict : Verdict::unknown;
  if (!justification.fault && verdict == Verdict::refuted) {
    const std::string& claim = checked.result->goal.description;
    justification.fault = {line.span, "it is false that " + claim.substr(0, claim.find('\n'))};
    if (justification.own)
      justification.fault->hint = fmt::format("to take {0} for granted, put `assume {0}` above the lines", line.rule);
  }
  if (justification.fault) {
    checked.status = LineStatus::bad;
  } else if (line.assumed) {
    checked.status = LineStatus::assumed;
  } else if (verdict == Verdict::proved) {
    checked.status = LineStatus::good;
  }
}

}  // namespace

std::string_view name_of(LineStatus status) {
  constexpr std::array<std::string_view, 4> names{"good", "assumed", "bad", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

DerivationCheck check_derivation(derivations::InterpretedDerivation& derivation, const ProveOptions& proving,
                                 const Decide& decide) {
  const std::vector<derivations::Line>& lines = derivation.lines();
  std::vector<Justification> justifications = check_forms(derivation);
  DerivationCheck check{{}, decide_lines(derivation, justifications, proving, decide), Verdict::proved};
  auto result = check.results.begin();
  for (std::size_t place = 0; place < lines.size() && check.verdict != Verdict::refuted; ++place) {
    CheckedLine& checked = check.lines.emplace_back(CheckedLine{&lines[place], std::move(justifications[place])});
    if (!lines[place].assumed && result != check.results.end()) checked.result = *result++;
    judge(checked);
    if (checked.status == LineStatus::unknown) check.verdict = Verdict::unknown;
    if (checked.status == LineStatus::bad) check.verdict = Verdict::refuted;
  }
  const auto hypotheses = mapped(lines.back().hypotheses, [&](std::size_t place) { return lines[place].formula; });
  if (check.verdict == Verdict::proved && !hypotheses.empty()) {
    // A remark is not worth a long wait.
    ProveOptions brief = proving;
    brief.timeout = 1;
    Formulas store;
    check.contradictory = follows(hypotheses, store.falsity(), derivations::Logic::plain_pdl, brief) == Verdict::proved;
  }
  return check;
}

std::string scope_of_conclusion(const derivations::Derivation& derivation) {
  const std::vector<derivations::Line>& lines = derivation.lines();
  const bool plain = derivation.program() == nullptr;
  std::string scope = plain ? "in every state of every model" : "in every state of the program's model";
  const auto numbers = mapped(lines.back().hypotheses, [&](std::size_t place) { return lines[place].number; });
  if (numbers.empty()) return scope;
  const bool one = numbers.size() == 1;
  return fmt::format("{}{} the {} {} {} in every state", scope, plain ? " in which" : ", provided that",
                     one ? "hypothesis of line" : "hypotheses of lines", fmt::join(numbers, ", "),
                     one ? "holds" : "hold");
}

}  // namespace warrant::axioms
