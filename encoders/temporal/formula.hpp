// Formulas of linear time. They are terms, so that a language builds their connectives and quantifiers as it does any
// others. An operator is a box over a label that no system has, and so a formula must be reduced before it is a goal.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "logic/formula.hpp"

namespace warrant::temporal {

// `<>g` is `true until g`, and `[]g` is `false release g`.
struct Operator {
  enum class Kind { next, until, release };
  Kind kind;
  std::string_view word;  // as written
  Formula left;
  Formula right;
};

Formula apply(Formulas& formulas, const std::string& word, const std::vector<Formula>& operands);
std::optional<Operator> operator_of(Formula formula);

// Tells the formulas that have an operator from state formulas, which have none.
class Linearity {
 public:
  bool operator()(Formula formula);

 private:
  std::map<Formula, bool> known_;
};

// Negation normal form, as a graph in which each node comes after its parts.
class NormalForm {
 public:
  struct Node {
    enum class Kind { next, until, release, all, any, state };
    Kind kind;
    std::vector<std::size_t> parts;  // of an operator, its left and its right
    Formula state = nullptr;
  };

  explicit NormalForm(Formulas& formulas) : formulas_(formulas) {}
  // The node of the formula, or of its negation.
  std::size_t add(Formula formula, bool positive);

  std::vector<Node> nodes;

 private:
  std::size_t build(Formula formula, bool positive);
  std::size_t push(Node node);

  Formulas& formulas_;
  Linearity is_linear_;
  std::map<std::pair<Formula, bool>, std::size_t> known_;
};

}  // namespace warrant::temporal
