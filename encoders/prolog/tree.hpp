// Prolog terms, and their text. It is read as SWI-Prolog 9 reads it, or refused.
#pragma once

#include <string>
#include <vector>

#include "logic/diagnostic.hpp"

namespace warrant::prolog {

// Each term has one form, so two are the same if their kinds, names and arguments are.
struct Tree {
  enum class Kind {
    atom,      // a compound term if it has arguments; the name has no quotes or escapes
    variable,  // the same name is the same variable within a clause; each `_` has its own, which starts with `_#`
    integer,   // in decimal, of any size, with no leading zero
    real,      // the fewest digits that give its double, such as `9.5`; it is never the same term as an integer
    string,    // the name has no quotes or escapes
    list,      // a list that ends in `[]`; any other is made of cells, '[|]'(Head, Tail)
    fresh      // a new constant, which no text spells
  };

  Kind kind = Kind::atom;
  std::string name = {};
  std::vector<Tree> arguments = {};
  Span span = {};

  [[nodiscard]] bool is(std::string_view functor, std::size_t arity) const {
    return kind == Kind::atom && name == functor && arguments.size() == arity;
  }
  [[nodiscard]] bool is_atom() const { return kind == Kind::atom && arguments.empty(); }
  [[nodiscard]] bool is_variable() const { return kind == Kind::variable; }
  [[nodiscard]] const Tree& operator[](std::size_t index) const { return arguments[index]; }
};

inline constexpr std::string_view list_cell = "[|]";
// The items of the list as cells, of which the last has this tail.
Tree cells(Tree list, Tree tail);

// Both give text that reads back as the same term, with the standard operators of `Dialect::paper`.
std::string atom_text(const std::string& name);
std::string to_string(const Tree& tree);

enum class Dialect {
  swi,
  platform,  // of 3APL, which writes `p()` for `p`, and may end a belief base with `.}`
  ground,    // of what agents do, where each word and each text in double quotes is an atom
  // Also what papers print and SWI-Prolog refuses: the atom `p1.1`, `<=`, `#<` with no library, signs such as `≤`, and
  // a prefix operator such as `table` as a name before any infix one.
  paper
};

struct Text {
  std::vector<Tree> clauses;  // facts, and rules such as `:-`(Head, Body), in order
  // The goals of `:- ...` and `?- ...`, a conjunct each, which the caller must obey or refuse. Those that only govern
  // reading are not among them: op, module, set_prolog_flag, encoding, style_check, discontiguous, and the loading of
  // a `library(...)`.
  std::vector<Tree> directives;
};

// Up to `end_of_file`, with a warning if more follows. Whatever would change the reading in a way that is not followed
// here, such as `:- if` or `term_expansion`, is an error. A clause with an error is left out. Terms nested to the
// limit need `with_large_stack`.
Text read_text(const SourcePtr& source, Diagnostics& diagnostics, Dialect dialect = Dialect::swi);

// A text that is one term, with no full stop. Throws InputError.
Tree read_term(const SourcePtr& source, Dialect dialect = Dialect::swi);

}  // namespace warrant::prolog
