// The deed `name(x, y)` of `agent` performs the plain actions `name`, `name_x_y`, `agent_name` and `agent_name_x_y`,
// where the first letter of `name` may be in lower case. It performs `{agent,x}name` and `{agent,x}name_y`. With no
// argument left for a receiver, it performs `{agent,other}name` if the contract has that for one other party only.
#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>

#include "encoders/contracts/model.hpp"
#include "encoders/contracts/monitor.hpp"
#include "logic/mapped.hpp"

namespace warrant::contracts {
namespace {

// An action in the words that a program can spell. A plain one has no parties.
struct Parts {
  std::string sender;
  std::string receiver;
  std::string name;
};

// `bidder(1)` is `bidder_1`, and `{the reader} pay {a fee}` is `the_reader_pay_a_fee`.
std::string as_one_word(const std::string& text) {
  std::vector<std::string> words;
  std::erase(boost::split(words, text, boost::is_any_of("(){}, \"'")), "");
  return boost::join(words, "_");
}

std::string with_arguments(std::string name, std::span<const std::string> arguments) {
  for (const std::string& argument : arguments) name += '_' + as_one_word(argument);
  return name;
}

std::string with_small_initial(const std::string& name) {
  return boost::to_lower_copy(name.substr(0, 1), std::locale::classic()) + name.substr(1);
}

Parts parts_of(const std::string& action) {
  if (action.ends_with('}')) return {"", "", with_small_initial(as_one_word(action))};
  if (!action.starts_with('{')) return {"", "", action};
  const std::size_t comma = action.find(',');
  const std::size_t brace = action.find('}');
  return {action.substr(1, comma - 1), action.substr(comma + 1, brace - comma - 1), action.substr(brace + 1)};
}

std::vector<std::string> plain_names_of(const Deed& deed) {
  std::vector<std::string> names;
  for (const std::string& name : {deed.name, with_small_initial(deed.name)}) {
    for (const std::string& call : {name, with_arguments(name, deed.arguments)}) {
      names.push_back(call);
      if (!deed.agent.empty()) names.push_back(as_one_word(deed.agent) + '_' + call);
    }
  }
  return names;
}

// What the deed would be in a contract with parties. The receiver is empty where it names none.
std::vector<Parts> readings_of(const Deed& deed) {
  const std::string sender = as_one_word(deed.agent);
  std::vector<Parts> readings;
  for (const std::string& name : {deed.name, with_small_initial(deed.name)}) {
    readings.push_back({sender, "", with_arguments(name, deed.arguments)});
    if (deed.arguments.empty()) continue;
    const std::string receiver = as_one_word(deed.arguments[0]);
    readings.push_back({sender, receiver, name});
    readings.push_back({sender, receiver, with_arguments(name, std::span(deed.arguments).subspan(1))});
  }
  return readings;
}

std::string deed_text(const Deed& deed) {
  return (deed.agent.empty() ? "" : deed.agent + '.') + deed.name +
         (deed.arguments.empty() ? "" : '(' + boost::join(deed.arguments, ", ") + ')');
}

class ContractObserver : public Observer {
 public:
  explicit ContractObserver(const SourcePtr& source)
      : contract_(read_contract(source, warnings)), parts_(mapped(contract_->actions, parts_of)) {
    norms = source;
    for (ActionId action = 0; action < parts_.size(); ++action) {
      const auto& [sender, receiver, name] = parts_[action];
      if (!sender.empty()) {
        between_parties_.emplace(name, action);
        parties_.insert({sender, receiver});
      } else if (!plain_.emplace(name, action).second) {
        refuse(action, fmt::format("and `{}` are both `{}` to a program", contract_->actions[plain_[name]], name),
               "reword one of them");
      }
    }
  }

  [[nodiscard]] Step step_of(const Deed& deed) const {
    std::set<ActionId> step;
    for (const std::string& name : plain_names_of(deed)) {
      if (plain_.contains(name)) step.insert(plain_.at(name));
    }
    for (const Parts& reading : readings_of(deed)) {
      const std::vector<ActionId> actions = with_parties(reading);
      if (!deed.agent.empty() && actions.size() == 1) step.insert(actions[0]);
    }
    for (const std::string& receiver : deed.receivers)
      std::ranges::copy(step_of(deed.sent_to(receiver)), std::inserter(step, step.end()));
    return {step.begin(), step.end()};
  }

  [[nodiscard]] bool observes(const Deed& deed) const override { return !step_of(deed).empty(); }

  [[nodiscard]] std::vector<Mention> unmatched(const std::vector<Deed>& deeds) const override {
    std::set<ActionId> matched;
    for (const Deed& deed : deeds) std::ranges::copy(step_of(deed), std::inserter(matched, matched.end()));
    std::vector<Mention> mentions;
    for (ActionId action = 0; action < parts_.size(); ++action) {
      if (matched.contains(action)) continue;
      const auto& [sender, receiver, name] = parts_[action];
      mentions.push_back({contract_->actions[action], contract_->uses[action].first, {name}, {sender, receiver}});
    }
    return mentions;
  }

  [[nodiscard]] std::vector<std::string> names_of(const Deed& deed) const override {
    std::vector<std::string> names = plain_names_of(deed);
    for (Parts& reading : readings_of(deed)) names.push_back(std::move(reading.name));
    return names;
  }

  [[nodiscard]] std::vector<std::string> review(const Repertoire& program) const override {
    const std::vector<std::string> agents = mapped(program.agents, as_one_word);
    const std::set<std::string> caveats = review_senders(program.performed, {agents.begin(), agents.end()});
    review_receivers(program.performed, {agents.begin(), agents.end()});
    review_messages(program);
    return {caveats.begin(), caveats.end()};
  }

  State attach(System& system, const std::string& prefix, const std::vector<Deed>& /*deeds*/) override {
    watcher_.emplace(system, *contract_, prefix);
    const auto fact = [&](Signal literal) { return *as_fact(system.circuit, literal); };
    return {mapped(system.circuit.conjuncts(watcher_->initial()), fact), watcher_->violated(),
            watcher_->monitor().owing(system.circuit)};
  }

  std::vector<Update> updates(System& system, const Deed& deed) override {
    std::vector happens(parts_.size(), bottom);
    for (const ActionId action : step_of(deed)) happens[action] = top;
    return watcher_->updates(system.circuit, happens);
  }

 private:
  [[noreturn]] void refuse(ActionId action, const std::string& problem, const std::string& hint) const {
    throw InputError(contract_->uses[action].first, fmt::format("`{}` {}", contract_->actions[action], problem), hint);
  }

  // The actions with this name, and with these parties where they are not empty.
  [[nodiscard]] std::vector<ActionId> with_parties(const Parts& wanted) const {
    std::vector<ActionId> actions;
    for (auto [namesake, end] = between_parties_.equal_range(wanted.name); namesake != end; ++namesake) {
      const Parts& own = parts_[namesake->second];
      if (!wanted.sender.empty() && wanted.sender != own.sender) continue;
      if (wanted.receiver.empty() || wanted.receiver == own.receiver) actions.push_back(namesake->second);
    }
    return actions;
  }

  // Someone who is no party may stand for a party that the program lacks. Returns a caveat for each unseen deed.
  [[nodiscard]] std::set<std::string> review_senders(const std::vector<Deed>& deeds,
                                                     const std::set<std::string>& agents) const {
    std::set<std::string> caveats;
    for (const Deed& deed : deeds) {
      const std::string unseen = "the contract does not see `" + deed_text({deed.agent, deed.name, {}}) + '`';
      const std::string doer = deed.agent.empty() ? "no agent with a name" : '`' + deed.agent + '`';
      for (const Parts& reading : readings_of(deed)) {
        for (const ActionId action : with_parties({"", "", reading.name})) {
          const std::string& party = parts_[action].sender;
          if (party == reading.sender && party == reading.receiver && with_parties(reading).empty())
            caveats.insert(fmt::format("{} where `{}` is its own receiver", unseen, deed.agent));
          if (parties_.contains(reading.sender)) continue;
          caveats.insert(unseen + ", since no party does it");
          if (agents.contains(party)) continue;
          refuse(action,
                 fmt::format("is an action of the party `{}`, but the program's `{}` is done by {}", party, deed.name,
                             doer),
                 fmt::format("make it an action of `agent {} {{ ... }}`, or take the parties off `{}` in the contract",
                             party, reading.name));
        }
      }
    }
    return caveats;
  }

  // A party's action must settle its receiver: by its first argument, or because the contract has only one.
  void review_receivers(const std::vector<Deed>& deeds, const std::set<std::string>& agents) const {
    const auto hint = [&](const Deed& deed, ActionId action) {
      return fmt::format("give the receiver as the first argument: `{}({}{})`", deed.name, parts_[action].receiver,
                         deed.arguments.empty() ? "" : ", ...");
    };
    const auto is_to_agent = [&](ActionId action) { return agents.contains(parts_[action].receiver); };
    std::map<ActionId, const Deed*> unsettled;  // null once some deed names a receiver
    for (const Deed& deed : deeds) {
      for (const auto& [sender, receiver, name] : readings_of(deed)) {
        const std::vector<ActionId> own = with_parties({sender, "", name});
        if (own.empty() || deed.agent.empty() || (receiver.empty() && own.size() == 1)) continue;
        if (receiver.empty())
          refuse(own[0], fmt::format("is one of several that `{}` may be", deed_text(deed)), hint(deed, own[0]));
        // `{buyer}pay` chooses among the parties only, so it would miss this deed.
        if (contract_->uses[own[0]].to_anyone && !parties_.contains(receiver)) {
          refuse(own[0], fmt::format("is meant of any receiver, but `{}` names no party", deed_text(deed)),
                 fmt::format("give the receiver as the first argument, or add the clause `{{{}}}[1]true`", receiver));
        }
        unsettled.try_emplace(own[0], &deed);
        if (parties_.contains(receiver) || (agents.contains(receiver) && std::ranges::all_of(own, is_to_agent)))
          unsettled[own[0]] = nullptr;
      }
    }
    for (const auto& [action, deed] : unsettled) {
      if (deed == nullptr) continue;
      refuse(action, fmt::format("has a receiver, and `{}` names no party", deed_text(*deed)), hint(*deed, action));
    }
  }

  // To send the word is not to perform the action.
  void review_messages(const Repertoire& program) const {
    const auto defined = mapped(program.defined, [](const Deed& deed) { return with_small_initial(deed.name); });
    for (const Deed& deed : program.performed) {
      for (std::size_t index = 1; deed.name == "Send" && index < deed.arguments.size(); ++index) {
        const std::string word = deed.arguments[index].substr(0, deed.arguments[index].find('('));
        std::vector<ActionId> namesakes = with_parties({"", "", word});
        if (plain_.contains(word)) namesakes.push_back(plain_.at(word));
        if (namesakes.empty() || std::ranges::count(defined, word) > 0) continue;
        const std::span<const std::string> named = std::span(deed.arguments).subspan(plain_.contains(word) ? 0 : 1);
        refuse(namesakes[0], fmt::format("is no action of the program, but a word in `{}`", deed_text(deed)),
               fmt::format("for that message, write `{}`", with_arguments("send", named)));
      }
    }
  }

  std::shared_ptr<const Contract> contract_;
  std::vector<Parts> parts_;  // of each action
  std::map<std::string, ActionId> plain_;
  std::multimap<std::string, ActionId> between_parties_;
  std::set<std::string> parties_;
  std::optional<Watcher> watcher_;
};

}  // namespace

std::unique_ptr<Observer> observer(const SourcePtr& source) {
  return std::make_unique<ContractObserver>(source);
}

}  // namespace warrant::contracts
