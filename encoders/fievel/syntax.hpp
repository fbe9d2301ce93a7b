// A FIEVeL file as it was written. The syntax completes Figure 3 of Viganò's paper.
#pragma once

#include "encoders/syntax/expression.hpp"
#include "logic/goal.hpp"

namespace warrant::fievel::written {

using syntax::Expression;
using syntax::Name;

// A term or a pattern: an integer, or `head.field(arguments)`, where the field and the arguments are optional.
struct Reference {
  Name head;
  Name field;
  std::vector<Reference> arguments;
  std::optional<std::int64_t> number;
  Name label;  // of an argument written `label = term`
  Span span;

  [[nodiscard]] bool is_call() const { return !number && field.text.empty(); }
  [[nodiscard]] bool is_word() const { return is_call() && arguments.empty(); }
  [[nodiscard]] bool is_unary() const { return is_call() && arguments.size() == 1 && arguments[0].label.text.empty(); }
};

// `name: sort`, `name in sort` or `name subtype-of sort`.
struct Typed {
  Name name;
  Name sort;
};

// The detail of each expression that is no bracket, no connective and no operator of linear time. Its name is the
// operator or the relation.
struct Atom {
  std::vector<Reference> terms;  // a predicate, or the two sides of a comparison
  std::vector<Typed> binders;    // of a quantifier
  std::int64_t count = 1;        // of a quantifier that is named `<=` or `>=`
};

// Of an event or a status function.
struct Declaration {
  Name name;
  std::vector<Typed> attributes;
  std::vector<Name> key;
  bool base = false;
  bool action = false;
};

// A power, a precondition, an effect, a convention or an entry of fairness. Each has only some of these parts.
struct Rule {
  Name owner;  // the declaration that it stands under, or the name of a convention
  Name event;  // that it empowers, or that counts as the target
  Name variable;
  std::vector<Typed> binders;
  Expression condition{Expression::Kind::conjunction};
  Reference target;  // of an effect, a convention or fairness
  bool assigns = false;
};

struct Obligation {
  Name status;
  Name name;
  std::vector<Expression> conditions;  // of start, fulfillment and violation
};

struct Population {
  Name sort;
  std::vector<Reference> members;  // the range `1..3` is 1 with the argument 3
};

struct Goal {
  Name name;
  Verdict expected = Verdict::proved;
  std::optional<Expression> formula;  // none where it only says what to expect of a built-in goal
  bool linear = false;
};

struct File {
  Name name;
  std::vector<Typed> sorts;
  std::vector<Population> populations;
  std::vector<Declaration> events;
  std::vector<Declaration> statuses;
  std::vector<Obligation> obligations;
  std::vector<Rule> powers;
  std::vector<Rule> preconditions;
  std::vector<Rule> effects;
  std::vector<Rule> conventions;
  std::vector<Rule> fairness;
  std::vector<Reference> initially;
  std::vector<Goal> goals;
  std::vector<Goal> assumptions;
};

// Throws InputError.
File parse(const SourcePtr& source);

}  // namespace warrant::fievel::written
