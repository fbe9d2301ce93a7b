// What a person calls the variables and the values of a system. Certificates keep the system's own names.
#pragma once

#include "logic/system.hpp"

namespace warrant::invariants {

// A text whose constants a quantifier may stand for: `B(rm(1), got(yes))` has `1` and `yes`.
struct Wording {
  std::vector<std::string> pieces;  // before, between and after the constants
  std::vector<std::string> constants = {};

  [[nodiscard]] std::string text() const;
};

// The constants are the words and numbers that are whole arguments, within at least `depth` brackets.
Wording with_constants(std::string_view text, int depth);

struct Gloss {
  enum class Kind { flag, value, position };
  Kind kind = Kind::flag;
  Wording name;                         // for a position, that of the agent that is there
  std::vector<Wording> values = {};     // a flag has none, and the first position is that of no plan
  std::string program = {};             // in which the positions lie; the members of a family share it
  std::vector<std::string> steps = {};  // at each position, as written
};

struct Glossary {
  // The system's own names. Those of several words get brackets, and long norms lose their inner parts.
  explicit Glossary(const System& system);

  std::vector<Gloss> variables;
};

std::optional<std::int64_t> as_number(std::string_view constant);

// Numbers by value, and then words.
struct ConstantOrder {
  bool operator()(const std::string& a, const std::string& b) const;
};

}  // namespace warrant::invariants
