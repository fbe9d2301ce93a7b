#include "interpreters/contracts/compliance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "encoders/contracts/model.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/contracts/steps.hpp"

namespace warrant::contracts {
namespace {

// The actions that the deed performs.
Step step_of(const Deed& deed, const Observer& observer, const Contract& contract) {
  std::vector<bool> unmatched(contract.actions.size());
  for (const Mention& mention : observer.unmatched({deed}))
    unmatched[contract.find_action(mention.text).value()] = true;
  Step step;
  for (ActionId action = 0; action < unmatched.size(); ++action) {
    if (!unmatched[action]) step.push_back(action);
  }
  return step;
}

}  // namespace

std::vector<std::string> judge_deeds(const SourcePtr& norms, const std::vector<Deed>& history,
                                     std::vector<Span>& blamed) {
  std::vector<Diagnostic> told_already;
  const std::shared_ptr<const Contract> contract = read_contract(norms, told_already);
  Narrator narrator(*contract);
  if (narrator.violated()) return {"the contract is false from the start"};
  std::vector<std::string> lines;
  const std::unique_ptr<Observer> watching = observer(norms);
  std::map<Deed, Step> steps;
  for (const Deed& deed : history) {
    if (!steps.contains(deed)) steps[deed] = step_of(deed, *watching, *contract);
    const Step& step = steps[deed];
    if (excluded(*contract, step)) return {fmt::format("an exclusion rules out {}", contract->spell(step))};
    narrator.take(step);
    for (const Interpreter::Event& event : narrator.events) {
      if (event.kind != Interpreter::Event::Kind::violated) continue;
      add_place(blamed, narrator.place(event.piece));
      lines.push_back(fmt::format("{} {}", contract->spell(step), event_text(narrator.interpreter, event)));
    }
    if (!lines.empty()) return lines;
  }
  for (const Interpreter::Piece piece : narrator.residual) {
    const std::optional<Interpreter::Piece> broken = narrator.interpreter.broken_by_silence(piece);
    if (!broken) continue;
    const bool own = narrator.interpreter.origin(*broken) == narrator.interpreter.origin(piece);
    add_place(blamed, narrator.place(own ? piece : *broken));
    std::string line = "still owed: " + mention(narrator.interpreter, own ? piece : *broken);
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace warrant::contracts
