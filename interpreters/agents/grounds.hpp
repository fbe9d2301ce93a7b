// Why a query holds or fails: the beliefs that it rests on, down to those that are stored.
#pragma once

#include "interpreters/agents/queries.hpp"

namespace warrant::agents::interpreter {

class Grounds {
 public:
  // Says since when a stored atom has been believed or not, as in " (since step 3)".
  using Dating = std::function<std::string(const Atom&, bool believed)>;

  // The rules that are cited are added to `places`. The arguments must outlive it.
  Grounds(const Specification& specification, const Beliefs& stored, Dating dating, std::vector<Span>& places);

  [[nodiscard]] bool holds(const Query& query) const { return !answers(query, beliefs_).empty(); }
  // A line for each fact, with what derives it below, indented by two spaces. No atom is explained twice.
  std::vector<std::string> of(const Query& query);

 private:
  void say(std::size_t depth, const std::string& line);
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] std::string attitude(const Atom& atom, bool believed) const;
  // `known` are the beliefs that it may rest on.
  void why(const Query& query, const Binding& binding, const Beliefs& known, std::size_t depth);
  void why(const Atom& atom, std::size_t depth);
  void why_not(const Query& query, const Binding& binding, std::size_t depth);
  void why_not_all(const Query& conjunction, const Binding& binding, std::size_t depth);
  void why_not(const Atom& pattern, std::size_t depth);
  // The beliefs that the first derivation of the atom may use.
  [[nodiscard]] Beliefs before(const Atom& atom) const;

  const Specification* specification_;
  const Beliefs* stored_;
  Beliefs beliefs_;
  Dating dating_;
  std::vector<Span>* places_;
  std::set<Atom> explained_;
  std::vector<std::string> lines_;
};

}  // namespace warrant::agents::interpreter
