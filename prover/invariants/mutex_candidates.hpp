// Which Boolean literals might form a mutex group, a set of which at most one is ever true.
//
// Two literals are neighbours if a command demands one, makes it false and makes the other true, as when a token moves.
// That is the balance condition of Helmert, "Concise Finite-Domain Representations for PDDL Planning Tasks", Artificial
// Intelligence 173, 2009. Here it only suggests groups, within each connected component of neighbours.
#pragma once

#include <unordered_map>

#include "logic/system.hpp"
#include "prover/context.hpp"
#include "prover/disjoint_sets.hpp"

namespace warrant {

class MutexCandidates {
 public:
  MutexCandidates(const Circuit& circuit, std::span<const Command> commands, const Context& context);

  // A case of the target of the form `(a | b | ...) & (c | d | ...)` is how a violation of "at most one" looks, so its
  // literals become neighbours too.
  void add_target_case(Signal states);
  // Whether a group with both literals is worth guessing.
  [[nodiscard]] bool may_share_group(Signal a, Signal b);
  [[nodiscard]] std::span<const Signal> neighbours(Signal literal) { return neighbours_[literal]; }
  // A guessed group with this member has turned out wrong.
  void record_wrong_group(Signal member) { ++components_[component_of(member)].wrong_groups; }

 private:
  struct Component {
    std::size_t size = 1;
    unsigned wrong_groups = 0;
  };

  [[nodiscard]] bool is_boolean(Signal literal) const;
  std::uint32_t component_of(Signal literal);
  void connect(Signal a, Signal b);

  const Circuit* circuit_;
  std::unordered_map<Signal, std::vector<Signal>> neighbours_;
  DisjointSets sets_;                  // of literals, each numbered twice its variable, plus one if it is negated
  std::vector<Component> components_;  // by representative
};

}  // namespace warrant
