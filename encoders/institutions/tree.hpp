// Prolog terms.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "logic/source.hpp"

namespace warrant::institutions {

struct Tree {
  enum class Kind {
    atom,  // a compound term if it has arguments
    variable,
    integer,  // decimal, with no leading zero
    literal,  // a float or a string, as it is written
    list      // with no tail; `[H|T]` is the compound term '[|]'(H, T)
  };

  Kind kind = Kind::atom;
  std::string name = {};  // each `_` has a name of its own, which starts with `_#`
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

// Priorities run from 1 to 1200, as in ISO Prolog. An operand may have a priority up to its bound.
struct Operator {
  int priority = 0;
  int left = 0;
  int right = 0;
};

struct Operators {
  std::map<std::string, Operator, std::less<>> prefix;
  std::map<std::string, Operator, std::less<>> infix;

  // As op/3 does. False for a type that is neither prefix nor infix.
  bool define(int priority, std::string_view type, const std::string& name);
};

const Operators& standard_operators();

inline constexpr std::string_view symbol_characters = "+-*/\\^<>=~:.?@#&$";

// Whether a word that starts like this is a variable.
bool starts_variable(std::string_view word);

// Both give text that reads back as the same term, with the standard operators.
std::string atom_text(const std::string& name);
std::string to_string(const Tree& tree);

void collect_variables(const Tree& tree, std::set<std::string>& names);

}  // namespace warrant::institutions
