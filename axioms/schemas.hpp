// A `.axioms` file as it was read: schemas and rules over typed letters, with side conditions. docs/schemas.md is the
// manual. None of this is trusted: a certificate is about one instance, which it spells out.
#pragma once

#include <array>

#include "encoders/syntax/expression.hpp"

namespace warrant::axioms {

// A letter of the first two types is a *frame*, and has infinitely many values. Any other is a *parameter*, and stands
// for a part of the program.
enum class Type { formula, program, atom, literal, goal, plan, action, query, rule, precondition, outcome };

inline constexpr std::array<std::string_view, 11> type_names{
    "formula", "program", "atom", "literal", "goal", "plan", "action", "query", "rule", "precondition", "outcome"};

using LetterId = std::size_t;  // the place among the letters of a form

struct Letter {
  std::string name;
  Type type = Type::formula;
  bool bound = false;                  // by `all` or `any`
  std::optional<LetterId> index = {};  // of `ψ_j`, the bound letter `post_j`: there is a frame for each of its values

  [[nodiscard]] bool is_frame() const { return type == Type::formula || type == Type::program; }
};

// `p`, `-p` or `not φ`.
struct SignedLetter {
  LetterId id = 0;
  bool negated = false;
};

// A step of a plan such as `α; while φ do π`, or a letter that stands for any number of steps.
struct Piece {
  enum class Kind { action, test, conditional, loop, plan };
  Kind kind = Kind::plan;
  SignedLetter letter;
  std::vector<Piece> body = {};
  std::vector<Piece> otherwise = {};
};
using Pieces = std::vector<Piece>;

struct Relation {
  enum class Kind {
    equal,          // subject = object
    same_plan,      // subject = body
    part,           // subject of object
    planning_rule,  // subject is goal <- object | body
    revision_rule,  // subject is head <- object | body
    starts_with,    // subject starts with object, which is an action or the query of a test
    overlaps,       // subject overlaps object
    abstract,       // subject is abstract
    only_goal       // subject is the only goal
  };
  Kind kind = Kind::equal;
  bool negated = false;
  LetterId subject = 0;
  SignedLetter object = {};
  LetterId goal = 0;
  Pieces head = {};
  Pieces body = {};
};

// A side condition on parameters.
struct Condition {
  std::string text;
  std::vector<Relation> alternatives;

  // Whether it says what the letters stand for, rather than which of their values are excluded.
  [[nodiscard]] bool defines() const;
};

// A side condition on a frame.
struct Ban {
  // The first six need no program.
  enum class Kind { modality, star, test, converse, compound, all_but_tests, letter, plan, x, belief, goal };
  Kind kind = Kind::modality;
  LetterId subject = 0;
  std::optional<LetterId> object;  // the banned letter, or what sets the belief or achieves the goal
  std::string text;                // as it follows the letter: "has no plan"
};

// The `detail` of each atom and action of a form's expressions.
struct Leaf {
  enum class Kind {
    letter,
    word,  // the expression's name is `x`, `step`, `always`, `while` or the like
    belief,
    goal,
    plan,  // with no letter, it is for no goal
    test,  // t(φ)
    all,
    any
  };
  Kind kind = Kind::word;
  std::optional<SignedLetter> letter = {};
  Pieces plan = {};
  std::vector<LetterId> binders = {};
  std::vector<Condition> conditions = {};
  std::string text = {};
};

const Leaf& leaf_of(const syntax::Expression& expression);

// One statement of a schema or a rule, with its own letters and side conditions.
struct Form {
  Span span;
  std::string text;
  std::vector<Letter> letters;
  std::vector<syntax::Expression> premises;
  syntax::Expression conclusion;
  std::vector<Pieces> plans;  // those of each `P(...)` outside `all` and `any`
  std::vector<Condition> conditions;
  std::vector<Ban> bans;
  std::vector<std::string> side_conditions;  // as written
  bool about_program = false;                // it has no meaning in plain PDL
  bool has_converse = false;
};

struct Schema {
  std::string name;
  std::vector<Form> forms;  // the first, and one for each `also`. All have the same number of premises

  [[nodiscard]] bool is_rule() const { return !forms[0].premises.empty(); }
};

struct SchemaFile {
  SourcePtr source;
  std::vector<Schema> schemas;

  // Null if there is none.
  [[nodiscard]] const Schema* find(std::string_view name) const;
};

// Letters and their values, as shown to the user.
using Substitution = std::vector<std::pair<std::string, std::string>>;

// Throws InputError.
SchemaFile read_schemas(const SourcePtr& source);

// The files of axioms/systems.
enum class BuiltIn { pdl, sound, printed };
const SchemaFile& built_in(BuiltIn which);

}  // namespace warrant::axioms
