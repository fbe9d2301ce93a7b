// An institution in FIEVeL, with its names resolved and its sorts checked (Viganò, "A Metamodel for Verifying
// Institutions", sections 2 and 4). The interpreter and the encoder both start from here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>

#include "encoders/syntax/scanner.hpp"
#include "logic/mapped.hpp"

namespace warrant::fievel {

using syntax::one_line;

using Individual = std::uint32_t;
using Tuple = std::vector<Individual>;

// In a tuple, the place of an attribute that may have any value.
inline constexpr Individual anyone = std::numeric_limits<Individual>::max();

struct Sort {
  std::string name;
  std::optional<std::size_t> parent;
  Tuple members;  // ascending, with those of its subsorts
};

struct Attribute {
  std::string name;
  std::size_t sort = 0;
  bool in_key = false;  // of a status function
};

// A status function, or the head of an event or an obligation. The actor or the subject is the first attribute.
struct Signature {
  std::string name;
  Span span;
  std::vector<Attribute> attributes;
};

// An event, a status function or an obligation with its values.
struct Ground {
  std::size_t type = 0;
  Tuple values;

  auto operator<=>(const Ground&) const = default;
};

// A constant, or a place in the frame. The frame holds the attributes of the enclosing declaration, and then what
// each quantifier binds: one individual, or all the attributes of an instance of a status function.
struct Operand {
  bool constant = true;
  std::uint32_t index = anyone;

  [[nodiscard]] Individual in(const Tuple& frame) const { return constant ? index : frame[index]; }
};

// The same as a `Ground`, once the frame is known. An attribute that it leaves out is the constant `anyone`.
struct Pattern {
  std::size_t type = 0;
  std::vector<Operand> arguments;

  [[nodiscard]] Ground in(const Tuple& frame) const {
    return {type, mapped(arguments, [&](Operand argument) { return argument.in(frame); })};
  }
};

// Ranges over the individuals of a sort, or over the instances of a status function that are now assigned.
struct Binder {
  bool over_status = false;
  std::size_t range = 0;
  std::string name;
};

// The orders of two numbers in which it holds.
struct Relation {
  bool less = false;
  bool equal = false;
  bool greater = false;

  [[nodiscard]] bool holds(std::int64_t left, std::int64_t right) const {
    return (less && left < right) || (equal && left == right) || (greater && left > right);
  }
};

// The last two are records of the past: an obligation is always in exactly one of the first three.
enum class Phase { inactive, unfired, activated, violated, fulfilled };

struct Condition {
  enum class Kind {
    conjunction,  // none is TRUE
    disjunction,
    negation,
    implication,
    equivalence,
    comparison,  // left relation right
    activation,  // the time events since this obligation was activated, relation, right
    assigned,    // pattern
    happens,     // pattern
    phase,       // pattern, of which only the key counts; phase
    forall,      // binder
    exists,      // at least `count` values of the binder
    all_next,
    some_next,
    all_until,
    some_until,
    linear  // an operator of linear time; word
  };

  Kind kind = Kind::conjunction;
  Span span;
  std::vector<Condition> parts;
  Relation relation;
  Operand left;
  Operand right;
  Pattern pattern;
  Phase phase = Phase::inactive;
  Binder binder;
  std::size_t count = 1;
  std::string word;

  [[nodiscard]] bool mentions(Kind wanted) const {
    return kind == wanted || std::ranges::any_of(parts, [&](const Condition& part) { return part.mentions(wanted); });
  }
  [[nodiscard]] bool is_temporal() const {
    return kind >= Kind::all_next || std::ranges::any_of(parts, &Condition::is_temporal);
  }
};

// The frame of the condition: the attributes of the status function, then those of the action.
struct Power {
  std::size_t status = 0;
  std::size_t action = 0;
  Condition condition;
};

// Its name is `status.obligation`. It has the attributes of its status function, which are the frame of its conditions.
struct Obligation : Signature {
  std::size_t status = 0;
  Condition start;
  Condition fulfillment;
  Condition violation;
  std::uint32_t horizon = 0;  // no condition tells a greater `activation` from this one
};

struct Effect {
  std::vector<Binder> binders;
  Condition condition;
  bool assigns = false;  // or else revokes
  Pattern status;
};

struct EventType : Signature {
  bool base = false;
  bool action = false;
  Condition precondition;
  std::vector<Effect> effects;
  std::size_t depth = 0;   // the length of the longest chain of conventions that leads to it
  bool may_clash = false;  // its text allows a step to give one key two values, in no order that the file fixes
};

// The first of every institution's events.
inline constexpr std::size_t time_event = 0;

// The frame: the attributes of the source, then the binders, one for each attribute of the target that is `any`.
struct Convention {
  std::string name;
  Span span;
  std::size_t source = 0;
  std::vector<Binder> binders;
  Condition condition;
  Pattern target;
};

// If the event is possible under the condition infinitely often, then it happens under it infinitely often.
struct FairEvent {
  Span span;
  std::vector<Binder> binders;
  Pattern event;
  Condition condition;
  std::string ranges;  // of the binders, as written
};

struct Claim {
  std::string name;
  Span span;
  Condition formula;
  std::string text;
  std::vector<std::string> caveats;
  bool linear = false;
};

struct Institution {
  std::string name;
  Span span;
  std::vector<std::string> individuals;
  std::vector<std::int64_t> numbers;  // of each individual; one that is no integer has its own index
  std::vector<Sort> sorts;
  std::vector<Signature> statuses;
  std::vector<Power> powers;
  std::vector<Obligation> obligations;  // each reads earlier ones only
  std::vector<EventType> events;
  std::vector<Convention> conventions;  // each after all those that lead to its source
  std::vector<Ground> initially;
  std::vector<FairEvent> fairness;
  std::vector<std::string> fairness_caveats;  // for each goal that fairness bears on
  std::vector<std::string> built_in_goals;
  std::vector<Claim> claims;
  std::vector<Claim> assumptions;
  std::set<std::string> expected_refuted;  // names of goals
  std::vector<Diagnostic> warnings;

  // `a=x, b=y`, and the same in parentheses after the name. Places that hold `anyone` are left out.
  [[nodiscard]] std::string spell(const std::vector<Attribute>& attributes, const Tuple& values) const {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] != anyone) text += (text.empty() ? "" : ", ") + attributes[i].name + '=' + individuals[values[i]];
    }
    return text;
  }
  [[nodiscard]] std::string spell(const Signature& head, const Tuple& values) const {
    const std::string inside = spell(head.attributes, values);
    return inside.empty() ? head.name : head.name + '(' + inside + ')';
  }
  [[nodiscard]] std::string spell_event(const Ground& event) const { return spell(events[event.type], event.values); }
};

// An atom that leaves out an attribute which has several values, and so holds if it does for some value.
struct Omission {
  Span atom;                          // what the predicate is applied to
  std::optional<std::size_t> status;  // whose key has the attribute, unless it is an event's
  bool inactive = false;              // the predicate is `inactive`
  Attribute attribute;
};

// Words the hint for a goal in which these atoms leave out the same key.
using Advice = std::string (*)(const Institution&, const Span& goal, const std::vector<Omission>& atoms);

// Parses a file, and checks its names, sorts and size. Throws InputError.
Institution read_institution(const SourcePtr& source, Advice advice = nullptr);

}  // namespace warrant::fievel
