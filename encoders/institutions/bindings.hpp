// Takes the variables out of a norm.
//
// A norm's variable may stand for any term, but only finitely many bindings matter: the most general ones under which
// each action unifies with some label, or with another action that the same step could perform. A run that performs
// the actions under any binding does so under one of these, with its free variables read as new constants.
#pragma once

#include <cstdint>

#include "encoders/institutions/institution.hpp"

namespace warrant::institutions {

inline constexpr std::size_t max_bindings = 10'000;

// Positions in an alphabet of utterances, ascending.
using Letters = std::vector<std::uint32_t>;

// One step of the run must say one of the letters.
struct Need {
  Letters letters;
  std::string text;
};

// Free variables are named after a variable that they stand for: if possible an integer, and one of the preconditions.
using Binding = std::map<std::string, Tree>;

// Actions and constraints that no binding and no step can tie to any others. Its members throw InputError at a limit.
class Group {
 public:
  enum class Part { first, then, both };

  Conditions first;  // of the preconditions
  Conditions then;   // of the obligations, or of one prohibition

  // An ordered norm is one group.
  static std::vector<Group> split(const std::vector<Utterance>& alphabet, const Norm& norm, const Conditions& then);

  [[nodiscard]] const Binding& unbound() const { return unbound_; }
  // The instances of `start` that matter.
  [[nodiscard]] std::vector<Binding> bindings(Part part, const Binding& start) const;
  // Each needs a step of its own. Unless the norm is ordered, equal actions are one need.
  [[nodiscard]] std::vector<Need> needs(Part part, const Binding& binding) const;
  // With a new constant for each term that the preconditions leave open. Integers stay variables.
  [[nodiscard]] Binding settled(Binding binding) const;
  // The integer variables of the preconditions.
  [[nodiscard]] std::vector<std::string> given_integers() const;

 private:
  struct Slot {
    Action action;
    Letters letters;  // those that it unifies with
    bool open;        // whether it has a variable that bindings fix
  };

  Group(const std::vector<Utterance>& alphabet, const Norm& norm) : alphabet_(&alphabet), norm_(&norm) {}
  void order_variables(const std::set<std::string>& tying);
  [[nodiscard]] std::pair<std::size_t, std::size_t> range(Part part) const;
  [[nodiscard]] std::optional<Binding> refined(const Binding& binding, const Tree& a, const Tree& b) const;

  const std::vector<Utterance>* alphabet_;
  const Norm* norm_;
  std::vector<Slot> slots_;
  std::vector<std::string> variables_;  // those that bindings fix, in the order in which they give names
  std::set<std::string> integers_;
  std::set<std::string> given_;
  Binding unbound_;
};

// The letters whose label unifies with the action.
Letters letters_of(const std::vector<Utterance>& alphabet, const Action& action);

Tree instance(const Tree& tree, const Binding& binding);

}  // namespace warrant::institutions
