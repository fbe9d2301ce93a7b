#include "encoders/contracts/observer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "encoders/contracts/monitor.hpp"
#include "encoders/contracts/narrator.hpp"

namespace warrant::contracts {
namespace {

class ContractObserver : public Observer {
 public:
  explicit ContractObserver(const SourcePtr& source) : contract_(read_contract(source, warnings_)) {}

  [[nodiscard]] bool observes(const Deed& deed) const override { return !step_of(deed).empty(); }

  [[nodiscard]] std::vector<std::string> unmatched(const std::vector<Deed>& deeds) const override {
    std::vector<bool> matched(contract_->actions.size());
    for (const Deed& deed : deeds) {
      for (const ActionId action : step_of(deed)) matched[action] = true;
    }
    std::vector<std::string> names;
    for (ActionId action = 0; action < matched.size(); ++action) {
      if (!matched[action] && contract_->uses[action].count > 0) names.push_back(contract_->actions[action]);
    }
    return names;
  }

  State attach(System& system, const std::string& prefix, const std::vector<Deed>& /*deeds*/) override {
    Circuit& circuit = system.circuit;
    watcher_.emplace(system, *contract_, prefix);
    State state{{}, watcher_->violated(), circuit.any(watcher_->monitor().react(circuit, signals({})).breaks)};
    for (const Signal literal : circuit.conjuncts(watcher_->initial())) {
      state.initial.emplace_back(circuit.variable(literal.node()), literal.negated() ? 0 : 1);
    }
    return state;
  }

  std::vector<Update> updates(System& system, const Deed& deed) override {
    return watcher_->updates(system.circuit, signals(step_of(deed)));
  }

  [[nodiscard]] std::vector<std::string> judge(const std::vector<Deed>& history) const override {
    Narrator narrator(*contract_);
    if (narrator.violated()) return {"the contract is false from the start"};
    std::vector<std::string> lines;
    for (const Deed& deed : history) {
      const Step step = step_of(deed);
      if (step.empty()) continue;
      if (contract_->excluded(step)) return {fmt::format("an exclusion rules out {}", contract_->spell(step))};
      narrator.take(step);
      for (const Interpreter::Event& event : narrator.events) {
        if (event.kind != Interpreter::Event::Kind::violated) continue;
        lines.push_back(fmt::format("{} {}", contract_->spell(step), event_text(narrator.interpreter, event)));
      }
      if (!lines.empty()) return lines;
    }
    for (const Interpreter::Piece piece : narrator.residual) {
      if (narrator.interpreter.complies(piece, [](ActionId /*action*/) { return false; })) continue;
      lines.push_back("still owed: " + mention(narrator.interpreter, piece));
    }
    return lines;
  }

 private:
  [[nodiscard]] Step step_of(const Deed& deed) const {
    std::string arguments;
    for (const std::string& argument : deed.arguments) arguments += '_' + argument;
    std::string lower = deed.name;
    lower[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(lower[0])));
    std::vector<std::string> spellings;
    for (const std::string& name : {deed.name, lower}) {
      spellings.insert(spellings.end(), {name, name + arguments});
      if (deed.agent.empty()) continue;
      spellings.insert(spellings.end(), {deed.agent + '_' + name, fmt::format("{}_{}{}", deed.agent, name, arguments)});
      if (!deed.arguments.empty()) spellings.push_back(fmt::format("{{{},{}}}{}", deed.agent, deed.arguments[0], name));
    }
    Step step;
    for (const std::string& spelling : spellings) {
      const std::optional<ActionId> action = contract_->find_action(spelling);
      if (action && std::ranges::count(step, *action) == 0) step.push_back(*action);
    }
    std::ranges::sort(step);
    return step;
  }

  [[nodiscard]] std::vector<Signal> signals(const Step& step) const {
    std::vector happens(contract_->actions.size(), bottom);
    for (const ActionId action : step) happens[action] = top;
    return happens;
  }

  std::vector<Diagnostic> warnings_;
  std::shared_ptr<const Contract> contract_;
  std::optional<Watcher> watcher_;
};

}  // namespace

std::unique_ptr<Observer> observer(const SourcePtr& source) {
  return std::make_unique<ContractObserver>(source);
}

}  // namespace warrant::contracts
