// What is found about a file beyond the verdicts on its own goals: a table, and the decided goals behind it.
#pragma once

#include <set>

#include "api/result.hpp"

namespace warrant {

struct Section {
  struct Cell {
    std::string text;                          // pieces of the source stand between backticks
    std::optional<std::size_t> evidence = {};  // the goal that establishes it
    std::string formula = {};                  // as a source writes it; it is typeset before the text
  };

  std::string kind;  // a name for scripts, such as "clashes" or "sweep"
  const Model* model = nullptr;
  std::string title;
  std::string summary = {};
  std::vector<std::string> columns = {};
  std::vector<std::vector<Cell>> rows = {};
  std::vector<Result> evidence = {};
  std::set<std::size_t> told = {};  // the evidence that is shown in full, with its trace; the rest is only listed
  bool fault = false;               // something was found that fails the run
  bool undecided = false;           // something may have been missed

  // Keeps the result, for a cell to cite.
  std::size_t cite(Result result, bool in_full) {
    if (in_full) told.insert(evidence.size());
    evidence.push_back(std::move(result));
    return evidence.size() - 1;
  }
};

}  // namespace warrant
