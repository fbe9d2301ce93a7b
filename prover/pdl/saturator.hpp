// The propositional part of the tableau: it turns a set of literals into a Hintikka set, or finds a few that contradict
// each other.
#pragma once

#include "prover/pdl/expansion.hpp"
#include "prover/pdl/portfolio.hpp"

namespace warrant::pdl {

// What a successor must satisfy: the body of a diamond, and the bodies of the same world's boxes of that action.
struct Request {
  Literal wanted = 0;          // of the diamond
  std::vector<Literal> given;  // of the boxes, sorted

  auto operator<=>(const Request&) const = default;
};

// A set of literals that has every conjunct of its conjunctions and a disjunct of each disjunction. Only the members
// that the search looks at again are kept.
struct HintikkaSet {
  std::vector<Literal> atoms;     // the true ones
  std::vector<Literal> boxes;     // in the order of their actions, then of their bodies
  std::vector<Literal> diamonds;  // those of eventualities first
  std::vector<Literal> bodies;    // the members that a request could name, sorted
  // For each of `bodies` that is an eventuality, the diamond to which the set defers it. None if it is fulfilled here.
  std::vector<std::pair<Literal, Literal>> deferred;

  [[nodiscard]] Literal deferral(Literal body) const;
  [[nodiscard]] Request request(Literal diamond, const Expansions& expansions) const;
};

class Saturator {
 public:
  Saturator(const Expansions& expansions, const Context& context);
  Saturator(const Saturator&) = delete;
  Saturator& operator=(const Saturator&) = delete;
  ~Saturator();

  Literal fresh() { return ++variables_; }
  void add(std::span<const Literal> clause) { solver_.add(clause); }
  void add(std::initializer_list<Literal> clause) { add(std::span(clause.begin(), clause.size())); }
  // A literal that makes a thread leave this cycle in the present world, without passing a diamond.
  [[nodiscard]] Literal at_once(Literal cycle) const { return at_once_.at(cycle); }

  // Throws Stopped.
  bool satisfiable(std::span<const Literal> assumptions) { return solver_.satisfiable(assumptions); }
  // After `satisfiable` returned false: whether an assumption is in the core, and those of a list that are.
  bool failed(Literal assumption) { return solver_.failed(assumption); }
  std::vector<Literal> core(std::span<const Literal> assumptions);
  // After it returned true, with the request among its assumptions. With `threaded`, its wanted literal was assumed as
  // a thread.
  HintikkaSet hintikka_set(const Request& request, bool threaded);

 private:
  void define(Literal literal, Expansion::Kind kind, const std::vector<Literal>& parts);
  void define_thread(Literal eventuality);
  Literal choose(Literal disjunction, bool threaded);
  void include(Literal literal);
  [[nodiscard]] bool has(Literal literal) const { return membership_[literal].set == sets_; }
  void expand_members(std::size_t from);
  void heed_converse_axioms();
  [[nodiscard]] Literal next_in_cycle(Literal eventuality) const;

  const Expansions& expansions_;
  const Context& context_;
  Literal variables_;
  std::unordered_map<Literal, Literal> at_once_;

  Portfolio solver_;

  // The Hintikka set under construction.
  struct Membership {
    std::uint32_t set = 0;
    Literal choice = 0;
  };
  std::uint32_t sets_ = 0;
  PerLiteral<Membership> membership_;
  std::vector<Literal> members_;
};

}  // namespace warrant::pdl
