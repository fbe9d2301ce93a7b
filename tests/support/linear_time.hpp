// The reference for `ltl` goals: random formulas, decided on a graph whose states are listed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/dice.hpp"

namespace warrant::testing {

struct Ltl {
  // `~`, `&`, `|`, `->`, `<->`, `[]`, `<>`, `next`, `until` or `release`. With no parts, the text of a state formula.
  std::string word;
  std::vector<Ltl> parts = {};
  std::vector<bool> holds = {};  // of a state formula, in each state

  [[nodiscard]] std::size_t operators() const;
  // `spell` gives the text for each word.
  [[nodiscard]] std::string text(const std::function<std::string(const std::string&)>& spell = std::identity()) const;
};

// It has at least one temporal operator, and at most so many.
Ltl random_ltl(Dice& dice, const std::function<Ltl()>& atom, std::size_t most_operators);

// Each vertex has an edge, so a run that stays in a state needs a vertex of its own.
struct RunGraph {
  struct Edge {
    std::size_t from;
    std::size_t to;
    std::vector<bool> requests;  // for each Streett pair
    std::vector<bool> responses;
  };
  std::vector<std::size_t> states;  // of each vertex
  std::vector<std::size_t> starts;
  std::vector<Edge> edges;
};

// Whether some fair run from a start satisfies all the formulas.
bool some_run(const RunGraph& graph, const std::vector<Ltl>& formulas);

}  // namespace warrant::testing
