// Looks up the names of a phrase, and works out which occurrence of a variable binds it.
#pragma once

#include <tuple>

#include "encoders/agents/program/terms.hpp"
#include "encoders/agents/source/tree.hpp"
#include "logic/diagnostic.hpp"

namespace warrant::agents {

using source::Phrase;

// A specification with its names.
struct Vocabulary {
  using Key = std::tuple<std::optional<std::size_t>, std::string, std::size_t>;  // agent, name, arity

  Specification specification;
  Binding constants;
  std::map<std::string, DomainPtr> domains;
  std::map<Key, std::size_t> predicates;
  std::map<Key, std::size_t> actions;
  std::set<std::pair<std::size_t, std::string>> rules;  // agent, name
  std::map<std::pair<std::size_t, Aim>, Span> goal_spans;
  std::size_t plan_bytes = 0;

  void extend(std::string what, const Span& span) {
    if (!specification.extension) specification.extension = {std::move(what), span};
  }
};

// As a range or a set.
std::string describe(const Domain& domain);

// The names of one entry, such as a rule. Each function throws InputError.
class Scope {
 public:
  struct Place {
    std::optional<std::size_t> agent;
    Binding constants;      // `self`, and the variables of an agent's family or of quantifiers
    bool shared = false;    // new predicates belong to no agent
    bool prolog = false;    // a negation sees only the variables that are bound to its left
    bool property = false;  // a new name is an error
  };

  Scope(Vocabulary& vocabulary, Place place) : vocabulary_(vocabulary), place_(std::move(place)) {}

  Expr term(const Phrase& phrase);
  Expr value(const Phrase& phrase);
  DomainPtr domain(const Phrase& phrase);
  std::size_t predicate(const std::string& name, std::size_t arity, const Span& span);
  std::size_t action(const Phrase& call);
  // The arguments of an atom or a call. With `pattern`, they may hold no arithmetic on variables.
  std::vector<Expr> arguments(const Phrase& call, Symbol& symbol, bool pattern = false);

  // As written, and not yet in an order for evaluation.
  Query query(const Phrase& phrase, bool positive = true);
  Query conjunction_of_literals(const Phrase& phrase, std::string_view what);
  Query aim(const Phrase& phrase);
  // Orders the query. `bound` gains what it binds, and `wanted` are the variables that occur outside it.
  Query order(const Query& query, Names& bound, const Names& wanted, const Span& span);
  // Makes the variables that are still unbound range over their declared domains.
  void bind_by_type(Query& query, const Names& variables, Names& bound, const Span& span);
  [[nodiscard]] Ranges typed(const Names& variables, const Span& span) const;
  std::vector<Binder> binders(const Names& introduced, const Names& bound, const Names& wanted);

  // `tail` is set if the plan ends with `...`; if it is null, that is an error.
  Plan plan(const Phrase& phrase, Names bound, bool* tail = nullptr);
  Plan head(const Phrase& phrase, bool& tail);
  [[nodiscard]] Names variables_in(const Phrase& phrase) const;
  Activity activity(const std::optional<Phrase>& agent, const Phrase& call);
  std::size_t agent(const Phrase& phrase);

  // In a property, the first value that the program never has in that place.
  std::optional<Diagnostic> stray;

 private:
  [[nodiscard]] const Expr* constant(const std::string& name) const;
  [[nodiscard]] bool is_variable(const Phrase& phrase) const;
  [[nodiscard]] bool has_variable(const Phrase& phrase) const;
  void gather_variables(const Phrase& phrase, Names& names) const;
  void gather_values(const Phrase& phrase, Domain& values);
  [[noreturn]] void unknown_predicate(const std::string& name, std::size_t arity, const Span& span) const;
  void check_value(const Expr& value, const Symbol& symbol, std::size_t index, const Span& span);
  [[noreturn]] static void unbound(const std::string& variable, const Span& span);

  void order_conjuncts(const Query& query, Names& bound, const Names& wanted, const Span& span, Query& result);
  [[nodiscard]] Names missing(const Query& query, const Names& bound, const Names& wanted) const;
  void append_steps(const Phrase& phrase, Names bound, Plan& plan, bool* tail);
  Step step(const Phrase& phrase, Names& bound, const std::function<Names()>& later);
  void condition(Step& step, const Phrase& phrase, Names& bound, const std::function<Names()>& later);
  void add_sending(Action& send);

  Vocabulary& vocabulary_;
  Place place_;
  std::map<std::string, std::pair<std::string, DomainPtr>> types_;  // of variables, with the domain's description
  std::size_t anonymous_ = 0;
  bool in_head_ = false;
};

}  // namespace warrant::agents
