// Gives each name of a phrase its one meaning. Spellings are looked up here, and nowhere later.
#pragma once

#include <ranges>
#include <utility>

#include "encoders/agents/program/terms.hpp"
#include "encoders/agents/source/tree.hpp"

namespace warrant::agents {

using source::Phrase;

// The members of a family share their text, so each place is reported once.
struct Findings : Diagnostics {
  std::set<std::pair<const Source*, std::size_t>> places;

  bool is_new(const Span& span) { return places.emplace(span.source.get(), span.begin).second; }
  void warn(const Span& span, std::string message, std::string hint) {
    if (is_new(span)) warning(span, std::move(message), std::move(hint));
  }
  // An error in one entry does not keep the next from being looked at.
  void each(auto&& entries, const auto& visit) {
    for (auto&& entry : entries) {
      try {
        visit(entry);
      } catch (const InputError& failure) {
        const Diagnostic& found = failure.diagnostics().front();
        if (is_new(found.span)) error(found.span, found.message, found.hint);
      }
    }
  }
};

std::vector<std::string> names_in(const auto& table) {
  return mapped(table, [](const auto& entry) { return entry.first; });
}

// A specification with its names.
struct Vocabulary {
  using Key = std::tuple<std::optional<std::size_t>, std::string, std::size_t>;  // agent, name, arity
  // It is worked out when it is first used, so definitions may come in any order.
  struct Definition : source::Definition {
    std::optional<Phrase> given = {};  // by -D
    std::optional<Expr> value = {};
    DomainPtr domain = {};
  };
  struct Mention {
    Span first;
    bool repeated = false;
    bool asked = false;  // in a query or a goal
  };

  const source::File* file = nullptr;
  Specification specification;
  std::map<std::string, Definition> definitions;
  Names being_defined;
  Names agent_names;
  std::map<std::string, std::string> labels;  // whether a name is that of an agent, an action, an event or a rule
  std::map<Key, std::size_t> predicates;
  std::map<Key, std::size_t> actions;
  // As their agents declare them. A belief update that is open to all may be the first to name one.
  std::map<Key, Symbol> mailboxes;
  std::map<std::pair<std::size_t, std::string>, Span> rules;  // by agent and name
  // Prolog's predicates that need a value from their caller. Their rules are written out at each call.
  std::map<std::size_t, std::vector<BeliefRule>> procedures;
  std::map<std::string, Mention> mentions;
  Names constants;
  std::map<std::string, Mention> variables;  // by spelling, and `repeated` if some entry has one twice
  std::map<std::pair<std::size_t, Aim>, Span> goal_spans;
  std::map<std::size_t, std::optional<Diagnostic>> strays;  // by place in the property that is being read
  std::size_t plan_bytes = 0;
  bool broadcasts = false;        // `Broadcast` is built in, since the file has none of its own
  std::map<Domain, Expr> groups;  // each set of agents that a `Broadcast` names, as it was first written
};

// The names of one entry, such as a rule. Each function throws InputError.
class Scope {
 public:
  struct Place {
    std::optional<std::size_t> agent;
    Binding constants;      // `self`, and the variables of an agent's family or of quantifiers
    bool shared = false;    // new predicates belong to no agent
    bool prolog = false;    // the text is the platform's
    bool property = false;  // a new name is an error
    bool used = false;      // the entry is a goal, a plan, a PG-rule or a PR-rule, and no mere definition
    bool spreads = false;   // a range or a set in an argument is a variable over its values
  };

  Scope(Vocabulary& vocabulary, Place place) : vocabulary_(vocabulary), place_(std::move(place)) {}

  // The paper's language lacks this. It changes the semantics wherever it stands, or only if the agent uses it.
  void extend(std::string what, const Span& span, bool if_used = false);

  // With `fixed`, no variable is expected, so a defined name or an agent's may start with a capital.
  Expr term(const Phrase& phrase, bool fixed = false);
  std::vector<Expr> terms(const Phrase& call);
  DomainPtr domain(const Phrase& phrase);
  // Null unless the phrase names a definition.
  const Vocabulary::Definition* definition(const Phrase& phrase);

  // Agents, actions, events and rules are all labels of steps, so no two kinds may share a name.
  void label(const std::string& name, const std::string& kind, const Span& span);
  std::size_t predicate(const std::string& name, std::size_t arity, const Span& span);
  std::size_t action(const Phrase& call);
  std::size_t agent(const Phrase& phrase) { return agent(value(phrase), phrase.span); }
  [[nodiscard]] std::size_t agent(const Expr& name, const Span& span) const;
  Domain members_of(const Phrase& group);  // a family, or a domain
  Activity activity(const std::optional<Phrase>& agent, const Phrase& call);
  // The arguments of an atom or a call. With `pattern`, they may hold no arithmetic on variables.
  std::vector<Expr> arguments(const Phrase& call, Symbol& symbol, bool pattern = false);

  // As written, and not yet in an order for evaluation.
  Query query(const Phrase& phrase);
  Query literals(const Phrase& phrase, std::string_view what);
  Query aim(const Phrase& phrase, bool is_head = false);
  // `tail` is set if the plan ends with `...`; if it is null, that is an error.
  Plan plan(const Phrase& phrase, bool* tail = nullptr);
  Plan head(const Phrase& phrase, bool& tail);

  // The query in an order in which it can be evaluated once `bound` have values, and gives values to `wanted`. Its
  // answers do not depend on the order in which it was written, unless it is Prolog, which keeps that order.
  Query order(const Query& query, Names bound, const Names& wanted, const Span& span);
  // Orders a guard or a test. Returns the variables that it adds to `bound`, with `own`. `later` are read after it.
  std::vector<Binder> bind(Query& query, const Names& bound, Names own, const Names& later, const Span& span);
  // What a variable ranges over if nothing binds it: every value that a declared argument allows where it occurs, in
  // the first part of its entry that has such an argument.
  [[nodiscard]] const Domain& type_of(const std::string& variable, const Span& span, bool prolog = false) const;

  // Says whether the program never has the value at this place. A property is wrong only if every instance strays.
  void note_stray(const Span& span, const std::optional<Diagnostic>& error);

 private:
  struct Ordering;
  struct Type {
    std::size_t part = 0;
    Domain values;
  };

  Expr named(const Phrase& phrase, bool fixed);
  Expr value(const Phrase& phrase);
  void require_number(const Expr& term, const Span& span) const;
  void check_reach(const Vocabulary::Definition& definition, const Phrase& use) const;
  DomainPtr named_domain(const Phrase& phrase);
  void gather_values(const Phrase& phrase, Domain& values);
  void mention(const std::string& name, const Span& span);
  void require_agent(const Phrase& phrase, const Expr& term) const;
  void add_sending(Action& send);
  [[nodiscard]] bool is_broadcast(const Phrase& call) const;
  Expr group(const Phrase& phrase, Action* broadcast);
  Query comparison(const Phrase& phrase);
  void check_members(const Phrase& membership, const Expr& element);
  Query leaf(const Phrase& phrase);
  Query formula(const Phrase& phrase);
  Step step(const Phrase& phrase, const Names& bound);
  Query unfolded(Query query, std::set<std::size_t> callers, const Span& span);

  Vocabulary& vocabulary_;
  Specification& specification_ = vocabulary_.specification;
  Place place_;
  Binding visible_;  // the variable that each spelling stands for here
  std::map<std::string, Type> types_;
  std::size_t part_ = 0;  // of the entry: its head, a query, or what follows that
  std::size_t named_count_ = 0;
  std::size_t anonymous_count_ = 0;
  std::size_t index_uses_ = 0;  // of a family's indices
  bool asking_ = false;
  bool in_head_ = false;
};

// For a use of a procedure where its rules cannot be written out.
[[noreturn]] void refuse_procedure(const Predicate& predicate, const Span& span);

// Throws InputError with every error that it finds. The file must outlive the result.
Vocabulary resolve(const source::File& file, const std::map<std::string, std::string>& parameters);
// Gives each undeclared argument and each binder every value that can reach it, and each agent its adoptable goals.
void infer_domains(Specification& specification);
// Throws InputError for the names that are surely slips, and returns a warning for each that may be one.
std::vector<Diagnostic> likely_slips(const Vocabulary& vocabulary);

}  // namespace warrant::agents
