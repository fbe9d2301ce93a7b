#include "encoders/institutions/observer.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <locale>

#include "encoders/institutions/caveats.hpp"
#include "encoders/institutions/monitor.hpp"

namespace warrant::institutions {
namespace {

const Tree unsaid{Tree::Kind::variable, "_#open"};

// An argument, or the name of an agent, such as `bidder(1)`. It has no variable, whatever its names start with.
Tree deed_term(const std::string& text) {
  if (text.empty()) return unsaid;
  // An agent's quoted name has no escapes: each character stands for itself.
  const std::string escaped = boost::replace_all_copy(boost::replace_all_copy(text, "\\", "\\\\"), "\n", "\\n");
  const auto source = std::make_shared<const Source>("an action's argument", escaped);
  return illocution_in(prolog::read_term(source, prolog::Dialect::ground));
}

Tree performative_of(const std::string& name) {
  return name.empty() ? unsaid : Tree{Tree::Kind::atom, name};
}

// Each unsaid part gets a variable of its own, which no term of another number has. Agents have one kind of quoted
// name, where Prolog has atoms and strings.
Tree said(std::vector<Tree> parts, std::size_t number = 0) {
  Tree term{Tree::Kind::atom, "said", std::move(parts)};
  std::size_t count = 0;
  for_each_subterm(term, [&](Tree& part) {
    if (part.kind == Tree::Kind::string) part.kind = Tree::Kind::atom;
    if (part.is_variable() && part.name == unsaid.name) part.name += fmt::format("{}.{}", number, count++);
  });
  return term;
}

// The deed as this illocution, if it has one of its names and fits its arguments.
std::optional<Utterance> reading(const Deed& deed, const std::string& scene, const Tree& illocution) {
  const std::string lowered = std::tolower(deed.name.front(), std::locale::classic()) + deed.name.substr(1);
  for (const auto& [name, pinned_scene, performative] : spellings(scene, illocution)) {
    if (name != lowered && name != deed.name) continue;
    Tree content = Message(illocution).content;
    std::vector<Tree>& places = content.arguments;
    if (!deed.arguments.empty() && deed.arguments.size() != places.size()) break;
    places = deed.arguments.empty() ? std::vector(places.size(), unsaid) : mapped(deed.arguments, deed_term);
    return Utterance{pinned_scene, said({performative_of(performative), deed_term(deed.agent), unsaid, content})};
  }
  return std::nullopt;
}

// The arguments of a deed that is a message, or none. A belief update `send` is one, unless the norm or an edge has it.
std::vector<Tree> message_parts(const Institution& institution, const Norm& norm, const Deed& deed) {
  if (!boost::iequals(deed.name, "send")) return {};
  const auto is_asked = [&](const Action& own) { return reading(deed, own.scene, own.illocution).has_value(); };
  const auto is_edge = [&](const Edge& edge) { return reading(deed, edge.scene, edge.label).has_value(); };
  const bool keyword = deed.name == "Send" && deed.arguments.size() > 1;
  if (!keyword && (std::ranges::any_of(norm.actions(), is_asked) || std::ranges::any_of(institution.edges, is_edge)))
    return {};
  return mapped(deed.arguments, deed_term);
}

// The different things that the deed may be to a norm: a message, one of its actions, or, if an action has any content,
// an edge.
Alphabet readings(const Institution& institution, const Norm& norm, const Deed& deed) {
  if (const std::vector<Tree> parts = message_parts(institution, norm, deed); parts.size() == 2 || parts.size() == 3) {
    const Tree performative = parts.size() == 3 ? parts[1] : unsaid;
    return {{"", said({performative, deed_term(deed.agent), parts.front(), parts.back()})}};
  }
  std::map<std::pair<std::string, std::string>, Utterance> all;
  const auto add = [&](const std::string& scene, const Tree& illocution) {
    if (const auto next = reading(deed, scene, illocution))
      all.try_emplace({next->scene, to_string(next->label)}, *next);
  };
  for (const Action& action : norm.actions()) add(action.scene, action.illocution);
  const auto says_anything = [](const Action& action) { return Message(action.illocution).content.is_variable(); };
  if (all.empty() && std::ranges::any_of(norm.actions(), says_anything)) {
    for (const Edge& edge : institution.edges) add(edge.scene, edge.label);
  }
  return mapped(all, [](const auto& entry) { return entry.second; });
}

Mention mention_of(const Action& action) {
  const auto [performative, sender, receiver, content] = Message(action.illocution);
  const std::vector<std::string> names = mapped(spellings(action.scene, action.illocution), &Spelling::name);
  Mention mention{name_of(action), action.span, names, {performative}, content.arguments.size()};
  const auto add_constant = [&](const Tree& part) {
    if (part.kind == Tree::Kind::atom || part.kind == Tree::Kind::string) mention.values.push_back(part.name);
  };
  for (const Tree& value : content.arguments) for_each_subterm(value, add_constant);
  for (const Tree& party : {sender.value_or(unsaid), receiver.value_or(unsaid)}) for_each_subterm(party, add_constant);
  return mention;
}

class NormObserver : public Observer {
 public:
  explicit NormObserver(const SourcePtr& source) : institution_(read_institution(source, warnings)) {
    norms = source;
    if (institution_.norms.empty()) refuse({source}, "this institution has no norm to comply with");
    for (const Norm& norm : institution_.norms) {
      refuse_slips(institution_, norm.actions());
      for (const Action& action : without_roles(norm).actions()) collect_symbols(action.illocution, symbols_);
    }
  }

  [[nodiscard]] bool observes(const Deed& deed) const override {
    return std::ranges::any_of(institution_.norms, [&](const Norm& norm) { return hears(norm, deed); });
  }

  [[nodiscard]] std::vector<Mention> unmatched(const std::vector<Deed>& deeds) const override {
    std::vector<Mention> mentions;
    for (const Norm& norm : institution_.norms) {
      const Alphabet alphabet = utterances(institution_, norm, deeds);
      const std::vector<Action> written = norm.actions();
      const std::vector<Action> heard = without_roles(norm).actions();
      for (std::size_t index = 0; index < heard.size(); ++index) {
        if (performers(alphabet, heard[index]).empty()) mentions.push_back(mention_of(written[index]));
      }
    }
    return mentions;
  }

  [[nodiscard]] std::vector<std::string> names_of(const Deed& deed) const override {
    if (!boost::iequals(deed.name, "send") || deed.arguments.empty()) return {deed.name};
    return {deed.name, deed_term(deed.arguments.back()).name};
  }

  // A deed with a misspelt part escapes a norm. One with no arguments meets an obligation whatever values it asks for.
  [[nodiscard]] std::vector<std::string> review(const Repertoire& program) const override {
    Names caveats;
    Slips slips{institution_.absent, symbols_};
    slips.known.insert(program.agents.begin(), program.agents.end());
    const auto is_asked = [](const Tree& place) { return !place.is_variable() || !place.name.starts_with("_#"); };
    for (const Norm& norm : institution_.norms) {
      const std::vector<Action> actions = without_roles(norm).actions();
      for (const Deed& deed : program.performed) {
        refuse_broadcast(deed, norm);
        const std::vector<Tree> parts = message_parts(institution_, norm, deed);
        for (const Action& action : norm.actions()) refuse_near_miss(parts, action);
        const Alphabet options = readings(institution_, norm, deed);
        const Tree bare{Tree::Kind::atom, deed.name, std::vector(deed.arguments.size(), unsaid)};
        const Tree heard = options.empty() ? said({unsaid, unsaid, unsaid, bare}) : options.front().label;
        for (const Action& action : actions) slips.compare(heard, action.illocution, "of the program is in no norm");
        if (!parts.empty() && deed.name != "Send" && observes(deed))
          caveats.insert('`' + deed.name + "` is taken to be the message `Send`");
        for (const auto& [scene, illocution, span] : norm.obligations.actions) {
          if (!deed.arguments.empty() || !reading(deed, scene, illocution)) continue;
          const Tree content = Message(illocution).content;
          if (std::ranges::none_of(content.arguments, is_asked)) continue;
          caveats.insert(fmt::format("`{}` has no arguments, and is taken to have those that {} asks for in {}",
                                     deed.name, norm.name, to_string(content)));
        }
      }
    }
    for (const Diagnostic& slip : slips.found) caveats.insert(slip.message + "; " + slip.hint);
    return {caveats.begin(), caveats.end()};
  }

  State attach(System& system, const std::string& prefix, const std::vector<Deed>& deeds) override {
    const std::size_t before = system.variables().size();
    Oracle oracle;
    Monitor monitor(system, {}, oracle, prefix);
    State state;
    for (const Norm& written : institution_.norms) {
      const Norm norm = without_roles(written);
      monitor.alphabet = utterances(institution_, written, deeds);
      require_integers(monitor.alphabet, norm, mapped(deeds, &Deed::name));
      state.violated = system.circuit.any({state.violated, monitor.broken(norm)});
      std::ranges::copy(monitor.debts(norm, Open::suitable), std::back_inserter(state.debts));
      if (!oracle.asked) continue;
      refuse(norm.span, "the agents' actions leave open an integer that this norm constrains",
             "give those actions their arguments, as in `pay(100)`");
    }
    for (auto var = static_cast<Var>(before); var < system.variables().size(); ++var)
      state.initial.emplace_back(var, Value{0});
    for (std::size_t letter = 0; letter < deeds.size(); ++letter) updates_[deeds[letter]] = monitor.updates[letter];
    return state;
  }

  std::vector<Update> updates(System& /*system*/, const Deed& deed) override { return updates_.at(deed); }

 private:
  [[nodiscard]] bool hears(const Norm& norm, const Deed& deed) const {
    const Alphabet options = readings(institution_, norm, deed);
    const auto is_done = [&](const Action& action) { return !performers(options, action).empty(); };
    return std::ranges::any_of(without_roles(norm).actions(), is_done);
  }

  // The order of its messages, and whether it is one message to `all`, would be guesses.
  void refuse_broadcast(const Deed& deed, const Norm& norm) const {
    const auto is_heard = [&](const std::string& receiver) { return hears(norm, deed.sent_to(receiver)); };
    if (!deed.receivers.empty() && (is_heard("all") || std::ranges::any_of(deed.receivers, is_heard)))
      refuse(norm.span,
             "this norm speaks of a message that `{}` broadcasts, and an institution takes one message at a time",
             "write a `Send` for each receiver, or a `while` loop of them", deed.agent);
  }

  // A message would escape an action that lacks its roles. So it would if it has too few or too many parts, or if its
  // content has the action's name and a number of arguments that no edge or norm gives it.
  void refuse_near_miss(const std::vector<Tree>& parts, const Action& action) const {
    const auto [performative, sender, receiver, content] = Message(action.illocution);
    const auto is_namesake = [&own = content](const Tree& part) { return !own.is_variable() && own.name == part.name; };
    const bool spoken =
        institution_.performatives.contains(content.name) || (parts.size() == 3 && is_namesake(parts[1]));
    if (spoken && performative.empty() && content.arguments.size() == 3)
      refuse(action.span, "`{}` has no role, so it is an action `{}`, and no message",
             "write `{1}(Sender:Role, Receiver:Role, Content)`; a role may be `_`", to_string(content), content.name);
    if (parts.empty()) return;
    const bool misshapen = parts.size() != 2 && parts.size() != 3;
    if (misshapen && (content.is_variable() || std::ranges::any_of(parts, is_namesake)))
      refuse(action.span, "the program sends `{}`, which is never `{}`",
             "write `Send(Receiver, Performative, Content)`", to_string(Tree{Tree::Kind::atom, "send", parts}),
             to_string(content));
    if (!misshapen && is_namesake(parts.back()) && !symbols_.contains(symbol_of(parts.back())))
      refuse(action.span, "the program sends `{}`, which is never `{}`",
             "give both the same number of arguments, or give that message an edge of its own", to_string(parts.back()),
             to_string(content));
  }

  Institution institution_;
  Names symbols_ = symbols_of(institution_);  // of the edges and the norms
  std::map<Deed, std::vector<Update>> updates_;
};

}  // namespace

Norm without_roles(Norm norm) {
  std::size_t number = 0;
  const auto rewrite = [&](Conditions& list) {
    for (Action& action : list.actions) {
      const auto [performative, sender, receiver, content] = Message(action.illocution);
      action.illocution =
          said({performative_of(performative), sender.value_or(unsaid), receiver.value_or(unsaid), content}, number++);
    }
  };
  rewrite(norm.preconditions);
  rewrite(norm.obligations);
  std::ranges::for_each(norm.prohibitions, rewrite);
  return norm;
}

Alphabet utterances(const Institution& institution, const Norm& norm, const std::vector<Deed>& deeds) {
  return mapped(deeds, [&](const Deed& deed) {
    const Alphabet options = readings(institution, norm, deed);
    if (options.size() <= 1) return options.empty() ? Utterance{"", {Tree::Kind::atom, "nil"}} : options.front();
    refuse(norm.span, "to this norm, the action `{}` could be both {} and {}",
           "give the action its arguments, or give the two illocutions different names", deed.name,
           to_string(options[0].label[3]), to_string(options[1].label[3]));
  });
}

std::unique_ptr<Observer> observer(const SourcePtr& source) {
  return std::make_unique<NormObserver>(source);
}

}  // namespace warrant::institutions
