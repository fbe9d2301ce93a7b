// Norms that watch what agents do: the other half of the product behind `complies "FILE"`.
#pragma once

#include <memory>

#include "logic/diagnostic.hpp"
#include "logic/system.hpp"

namespace warrant {

// One executed action, such as `Send(seller, offer, car)` by `buyer`.
struct Deed {
  std::string agent;  // empty for the only agent of a file, and for the environment
  std::string name;
  std::vector<std::string> arguments;       // ground terms, printed as `bid(3, car)`
  std::vector<std::string> receivers = {};  // of a `Broadcast`, which is also a `Send` to each

  [[nodiscard]] Deed sent_to(const std::string& receiver) const {
    Deed message{agent, "Send", arguments};
    message.arguments[0] = receiver;
    return message;
  }
  auto operator<=>(const Deed&) const = default;
};

// An action as the norms name it.
struct Mention {
  std::string text;
  Span span;
  std::vector<std::string> names;         // that a program's action could have, to perform it
  std::vector<std::string> values = {};   // the parties and constants in it
  std::optional<std::size_t> arity = {};  // that such an action must have, unless it has no arguments
};

// What a program can do.
struct Repertoire {
  std::vector<std::string> agents;
  std::vector<Deed> performed;  // by some step of a plan, or as an event
  std::vector<Deed> defined;    // those, and each belief update without its arguments
};

// A deterministic monitor. It takes one step for each deed that it observes, and sees nothing else. The agents comply
// if `violated` never holds, and whenever `owing` holds, a further observed deed is inevitable.
class Observer {
 public:
  struct State {
    std::vector<std::pair<Var, Value>> initial;  // a value for each variable added
    Signal violated = bottom;
    Signal owing = bottom;           // silence for ever would break a norm, however many steps later
    std::vector<Signal> debts = {};  // obligations with no deadline: each must inevitably stop holding
  };

  virtual ~Observer() = default;

  [[nodiscard]] virtual bool observes(const Deed& deed) const = 0;
  // The actions that the norms name and that none of these deeds performs.
  [[nodiscard]] virtual std::vector<Mention> unmatched(const std::vector<Deed>& deeds) const = 0;
  // The names by which norms of this language can speak of the deed.
  [[nodiscard]] virtual std::vector<std::string> names_of(const Deed& deed) const { return {deed.name}; }
  // Throws InputError if the norms seem to mean a deed that they do not match. Returns caveats.
  [[nodiscard]] virtual std::vector<std::string> review(const Repertoire& /*program*/) const { return {}; }

  // Adds the monitor's variables, with names that start with the prefix. Called once, with every deed that it observes.
  virtual State attach(System& system, const std::string& prefix, const std::vector<Deed>& deeds) = 0;
  // The monitor's step on one of those deeds.
  virtual std::vector<Update> updates(System& system, const Deed& deed) = 0;

  SourcePtr norms;
  std::vector<Diagnostic> warnings;  // from reading the norms
};

}  // namespace warrant
