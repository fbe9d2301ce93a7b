// The frame rule: which conjuncts of a predicate a command can make false.
//
// A conjunct is monotone in each occurrence of an atom. So it survives a command that can neither make true an atom
// that occurs in it negated, nor make false one that occurs in it plain.
#pragma once

#include <unordered_map>

#include "logic/system.hpp"

namespace warrant {

// The value that a conjunct of the guard gives to the variable, if one does.
std::optional<Value> pinned_value(const Circuit& circuit, std::span<const Signal> guard_conjuncts, Var var);

class Frame {
 public:
  Frame(const Circuit& circuit, std::vector<Signal> conjuncts);

  [[nodiscard]] const std::vector<Signal>& conjuncts() const { return conjuncts_; }
  // Indices into `conjuncts()`, ascending. Where the guard holds, each other conjunct that holds goes on holding.
  [[nodiscard]] std::vector<std::uint32_t> endangered(const Command& command) const;

 private:
  struct Occurrence {
    Value value;
    std::uint32_t conjunct;
  };
  struct Occurrences {  // sorted by value
    std::vector<Occurrence> plain;
    std::vector<Occurrence> negated;
  };

  const Circuit* circuit_;
  std::vector<Signal> conjuncts_;
  std::unordered_map<Var, Occurrences> occurrences_;
};

}  // namespace warrant
