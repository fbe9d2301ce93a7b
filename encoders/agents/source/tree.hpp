// A 3APL file as it was written, in either dialect. No name is looked up yet.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "encoders/syntax/expression.hpp"

namespace warrant::agents::source {

using syntax::Name;

// A term, a domain, a query or a plan.
struct Phrase {
  enum class Kind {
    number,
    call,       // `text(parts)`: a constant, a variable, an atom or an action
    string,     // a quoted constant
    operation,  // the operands, with the operator or the function in `text`
    range,      // {low, high}
    set,
    comparison,  // {left, right}, with the sign in `text`
    membership,  // {term, domain}
    negation,
    conjunction,  // of no parts, `true`
    disjunction,  // of no parts, `false`
    test,
    conditional,  // {query, plan} or {query, plan, plan}
    loop,         // {query, plan}
    adoption,     // {goal}
    abandonment,  // {goal}
    sequence,
    tail
  };

  Kind kind = Kind::conjunction;
  std::string text = {};
  std::vector<Phrase> parts = {};
  std::int64_t number = 0;
  Span span = {};
  std::size_t height = 0;
  bool double_quoted = false;
  bool is_prolog = false;  // read by the grammar of Prolog

  [[nodiscard]] bool is_name() const { return kind == Kind::call && parts.empty(); }
  [[nodiscard]] bool is_domain() const { return kind == Kind::range || kind == Kind::set; }
  // Of a call, such as `at/2`.
  [[nodiscard]] std::string title() const { return fmt::format("{}/{}", text, parts.size()); }
};

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Whether it starts with a capital or `_`.
bool reads_as_variable(std::string_view name);
inline bool is_variable(const Phrase& phrase) {
  return phrase.is_name() && reads_as_variable(phrase.text);
}
// Such as `number(X)`.
inline bool is_type_test(const Phrase& phrase) {
  return phrase.kind == Phrase::Kind::call && phrase.parts.size() == 1 &&
         is_one_of(phrase.text, {"number", "integer", "atom", "atomic", "compound"});
}
// Whether that side of the comparison must be a number.
inline bool calculates(const Phrase& comparison, std::size_t side) {
  return comparison.text == "is" ? side == 1 : !is_one_of(comparison.text, {"=", "==", "!=", "\\=", "\\=="});
}

struct Update {
  Phrase precondition;
  Phrase call;
  std::vector<Phrase> outcomes;  // each a conjunction
};

struct BeliefRule {
  Phrase head;
  Phrase body;
  bool is_fact = false;  // of Prolog, with a variable
};

struct Rule {
  std::string name;  // empty if it has none
  Phrase head;       // `true` for a PG-rule that has none
  Phrase guard;
  Phrase body;
  Span span;
};

// What an agent has, and what stands outside every agent.
struct Sections {
  bool platform = false;
  std::vector<Phrase> predicates;
  std::vector<Phrase> actions;
  std::vector<Update> updates;
  std::vector<Phrase> beliefs;
  std::vector<Phrase> choices;  // for each `one_of`, a disjunction of conjunctions
  std::vector<Phrase> options;  // the atoms of each `any_of`
  std::vector<BeliefRule> belief_rules;
  std::vector<Phrase> goals;
  std::vector<Phrase> plans;
  std::vector<Rule> planning_rules;
  std::vector<Rule> revision_rules;
  std::optional<Name> strategy;
  std::optional<std::vector<Phrase>> observed;
  std::set<std::string> dynamic;  // the titles of the predicates that Prolog text declares so
};

// `bidder(I in 1..5)` has the members `bidder(1..5)` and the index `I`. An agent by itself has no index.
struct Family {
  Phrase members;
  std::vector<std::string> indices = {};
};

struct Agent {
  std::vector<Family> families;
  Sections sections;
};

struct Definition {
  Span span;
  Phrase usual;  // its value, unless -D gives another
};

// The `detail` of a formula's atom or action. The expression's `name` is its keyword, such as `B` or `forall`.
struct Leaf {
  std::optional<Phrase> agent;
  std::vector<Phrase> phrases;
};

struct Fairness {
  bool strong = false;
  Leaf activity;                // as in a formula
  std::vector<Phrase> outcome;  // literals
  Span span;
};

struct Property {
  Name name;
  bool expect_refuted = false;
  syntax::Expression formula;
  Span span;
};

struct File {
  std::map<std::string, Definition> definitions;  // with `agents`, if the file names them
  Sections top;
  std::vector<Agent> agents;
  std::vector<Update> events;
  std::vector<Fairness> fairness;
  std::optional<Name> schedule;
  std::vector<Property> properties;
  std::vector<Property> assumptions;
  std::vector<SourcePtr> further_sources;
  std::set<SourcePtr> program;  // every source but the file of goals
  std::set<std::string> own;    // the titles of the predicates that it makes its own, so that none is built in
  // The Prolog of all the agents, since a message takes its text from one to another.
  std::map<std::string, Span> strings;
  std::set<std::string> atoms;
  bool tests_for_atoms = false;
  std::vector<Diagnostic> warnings;
};

// Adds a source's contents to the file. Each throws InputError.
void read_file(const SourcePtr& source, File& file);
void read_goals(const SourcePtr& source, File& file);
syntax::Expression read_formula(const SourcePtr& source);
// Whether it is a whole goal after `ltl`, or a whole assumption. Its one operand is the formula.
inline bool is_linear(const syntax::Expression& formula) {
  return formula.kind == syntax::Expression::Kind::atom && formula.name == "ltl";
}
// Whether it is `K` or `Common`. Its one phrase is the agent or the group.
inline bool is_knowledge(const syntax::Expression& formula) {
  return formula.kind == syntax::Expression::Kind::atom && is_one_of(formula.name, {"K", "Common"});
}
// Whether the operands of the formula speak of other states than it does.
bool is_modality(const syntax::Expression& formula);
// The value of `-D name=value`.
Phrase read_domain(const SourcePtr& source);
// The file that a quoted name stands for, beside the source that names it.
SourcePtr open_beside(const Name& path);

}  // namespace warrant::agents::source
