// An agent system with every name looked up: what the interpreter runs and the encoder encodes.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "logic/diagnostic.hpp"
#include "logic/mapped.hpp"

namespace warrant::agents {

// A term. It is a value if it holds no variable and no operation.
struct Expr {
  enum class Kind { number, symbol, variable, operation };
  Kind kind = Kind::number;
  std::string name = {};  // a variable's is its spelling, `#` and a number, so no two in an entry have the same
  std::vector<Expr> arguments = {};
  std::int64_t number = 0;

  static Expr of(std::int64_t number) { return {.number = number}; }
  static Expr variable(std::string name) { return {Kind::variable, std::move(name)}; }
  std::strong_ordering operator<=>(const Expr& other) const;
  bool operator==(const Expr& other) const { return std::is_eq(*this <=> other); }
};

using Domain = std::set<Expr>;
using DomainPtr = std::shared_ptr<const Domain>;
using Binding = std::map<std::string, Expr>;
using Names = std::set<std::string>;

struct Atom {
  std::size_t predicate = 0;
  std::vector<Expr> arguments = {};

  auto operator<=>(const Atom&) const = default;
};

struct Literal {
  Atom atom;
  bool positive = true;

  auto operator<=>(const Literal&) const = default;  // NOLINT(readability-implicit-bool-conversion): generated
};

// An agent's goal: a conjunction, sorted once it is ground. A plan for no goal has the empty one.
using Aim = std::vector<Literal>;

// Conjuncts are in an order in which they can be evaluated. An atom, a membership and an equation bind their unbound
// variables; a negation binds none. Without variables, a query is in negation normal form.
struct Query {
  enum class Kind { conjunction, disjunction, negation, atom, comparison, membership, type_test };
  // What follows if a term here has no value, or an order is asked of what is not a number.
  enum class Failure {
    doubt,  // the leaf is neither true nor false, which matters only if the rest of the query leaves the answer to it
    fatal,  // the whole query has no answer, as in Prolog
    none    // the leaf is false
  };
  Kind kind = Kind::conjunction;
  std::vector<Query> operands = {};
  std::string name = {};  // of the predicate, the relation, the domain or the type
  std::vector<Expr> arguments = {};
  std::size_t predicate = 0;
  DomainPtr domain = {};
  Failure failure = Failure::doubt;
};

// A variable that a guard or a test introduces. It has a domain in `Specification::binders` if what follows uses it.
struct Binder {
  std::string name;
  std::optional<std::size_t> domain;
};

struct Step;
using StepPtr = std::shared_ptr<const Step>;
using Plan = std::vector<StepPtr>;

struct Step {
  enum class Kind { call, test, conditional, loop, adoption, abandonment };
  Kind kind = Kind::call;
  std::size_t action = 0;
  std::string name;
  std::vector<Expr> arguments;
  Query condition;  // or the goal that is adopted or dropped
  Query shape;      // the condition in its written order with every `not` pushed inward, which is what a head matches
  // A test binds these for the steps after it, up to one that binds them anew; `if` and `while`, for `body`.
  std::vector<Binder> binds;
  Plan body;
  Plan otherwise;
  Span span;

  // `finish` derives these.
  std::string text;
  std::string binder_text;  // what `text` leaves open: which occurrences bind, and the shape
  Names variables;
};

StepPtr finish(Step step);

// A predicate or an action.
struct Symbol {
  std::string name;
  std::optional<std::size_t> agent;  // none for a shared belief and for an event
  std::vector<Domain> domains;       // of each argument
  bool declared = false;             // otherwise the domains are inferred, and bound nothing
  Span span;
  std::optional<std::size_t> send = {};  // of the built-in `Broadcast`: the `Send` that it performs for each receiver

  [[nodiscard]] std::string title() const { return fmt::format("{}/{}", name, domains.size()); }
};

struct BeliefRule {
  std::vector<Expr> head;
  Query body;
  Span span;
  bool may_fail = false;  // it may meet a term with no value, or derive an atom outside a declared range
};

// An atom is believed if it is stored, or a rule derives it.
struct Predicate : Symbol {
  std::vector<BeliefRule> rules;
  bool stored = false;
  bool given = false;       // by some fact, rule or outcome
  bool called = false;      // by Prolog, which raises an error for a predicate that it does not know
  bool dynamic = false;     // Prolog may ask for it though nothing gives it
  bool changed = false;     // by some outcome
  bool wanted = false;      // in some goal
  bool recursive = false;   // its rules lead back to it
  std::size_t stratum = 0;  // its rules read predicates of this stratum positively, and otherwise lower ones
};

inline bool is_proposition(const Predicate& predicate) {
  return predicate.domains.empty() && predicate.rules.empty();
}

struct Clause {
  std::vector<Expr> parameters;
  Query precondition;
  std::vector<std::vector<Literal>> outcomes;  // a deletion's unbound variables match everything
  Span span;
  std::vector<std::size_t> receivers = {};  // of a `Broadcast`
};

// With no clause, an abstract plan.
struct Action : Symbol {
  std::vector<Clause> clauses;
  bool revised = false;    // it starts a PR-rule's head
  bool exclusive = false;  // its preconditions should exclude each other, as in the paper
};

struct Rule {
  std::string name;
  Query guard;
  std::vector<Binder> binds;  // of the head and the guard
  Plan body;
  Span span;
  Names fair_for = {};  // the variables for whose values some fairness assumption has a set each
};

struct PlanningRule : Rule {
  Aim goal;
};

struct RevisionRule : Rule {
  Plan head;
  Names used;               // the head's variables that the guard or the body reads
  bool head_tail = false;   // the head matches a prefix
  bool keeps_tail = false;  // what follows the prefix follows the body
  bool eager = false;       // it may fire on a plan that is not blocked
};

// The atoms of a predicate that have each argument in its domain here.
struct Observation {
  std::size_t predicate = 0;
  std::vector<Domain> domains = {};
};

struct Agent {
  std::optional<Expr> name;  // none for the only agent of a file
  bool interleaved = false;
  std::set<Aim> goals;
  std::set<Aim> adoptable;
  std::vector<Plan> plans;
  std::vector<PlanningRule> planning_rules;
  std::vector<RevisionRule> revision_rules;
  std::optional<std::vector<Observation>> observed;  // none if it has no `Observes:`
  std::set<std::size_t> shared;                      // the shared predicates that it reads or writes
};

// Which steps a fairness assumption or a formula speaks of. Variables match anything.
struct Activity {
  std::optional<Expr> agent;
  std::string name;  // of an action, an event or a rule; empty for any
  std::optional<std::vector<Expr>> arguments;
};

// It holds for each value of its named variables by itself.
struct Assumption {
  bool strong = false;
  Activity activity;
  bool each_plan = false;
  bool only_events = false;
  std::vector<std::pair<Expr, bool>> outcome;  // atoms as terms, and whether they are added
  std::string text;
  Span span;
};

struct Specification {
  std::vector<Predicate> predicates;
  std::vector<Action> actions;  // those of no agent are the environment's events
  std::vector<Agent> agents;
  std::vector<Domain> binders;
  std::set<Atom> beliefs;
  std::vector<std::vector<std::set<Atom>>> choices;  // one set of each is believed too, at the start
  std::vector<Assumption> fairness;
  bool turns = false;

  // The semantics is the paper's C1 to C10, with the flag `x`, since the agent uses nothing that the paper lacks.
  bool flagged = true;
  // The first thing in the file, used or not, that the paper's language lacks. The message names it.
  std::optional<Diagnostic> extension;
};

std::string joined(const auto& items, std::string_view separator, const auto& text_of) {
  return fmt::format("{}", fmt::join(mapped(items, text_of), separator));
}

inline std::string spelling(const std::string& variable) {
  return variable.substr(0, variable.find('#'));
}
inline bool is_anonymous(const std::string& variable) {
  return variable.starts_with("_#");
}
inline bool is_sending(const std::string& action, std::size_t arity) {
  return arity >= 2 && action == "Send";
}
inline bool is_mailbox(const std::string& predicate, std::size_t arity) {
  return arity >= 2 && (predicate == "received" || predicate == "sent");
}
Names among(Names names, const Names& others);
Names without(Names names, const Names& others);
bool is_value(const Expr& term);
bool is_infix(const Expr& term);
bool has_operation(const Expr& term);
bool has_only_literals(const Query& query);
void collect_variables(const std::vector<Expr>& terms, Names& names);
void collect_variables(const Query& query, Names& names);
void collect_variables(const Plan& plan, Names& names);
Names variables_of(const auto&... parts) {
  Names names;
  (collect_variables(parts, names), ...);
  return names;
}
// The variables under an operator, which matching cannot bind.
Names calculated(const std::vector<Expr>& terms);
// The second argument of `visit` says whether the leaf is under a negation.
void for_each_leaf(const Query& query, const std::function<void(const Query&, bool)>& visit, bool negated = false);
// Grouped to the left, with `not` pushed inward. A variable under a `not` may be local to it, so that `not` stays where
// it is, unless only the shape matters.
Query normal_form(Query query, bool only_shape, bool positive = true);
Query negated(const Query& query);
Query membership(Expr term, const Domain& domain);
// The literals of a conjunction of literals.
std::vector<Literal> literals_of(const Query& query);

// As a range or a set, of which no more members are shown once the text is `width` long.
std::string describe(const Domain& domain, std::size_t width = SIZE_MAX);
std::string to_string(const Expr& term);
std::string to_string(const std::string& name, const std::vector<Expr>& arguments);
std::string to_string(const Query& query);
std::string to_string(const Plan& plan);
std::string to_string(const Activity& activity);
std::string to_string(const Specification& specification, const Atom& atom);
std::string to_string(const Specification& specification, const std::vector<Literal>& literals,
                      std::string_view separator = " and ");
// The agent's name and the separator, or nothing if there is no agent or it has no name.
std::string prefix(const Specification& specification, std::optional<std::size_t> agent, std::string_view separator);

}  // namespace warrant::agents
