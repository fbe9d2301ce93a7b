// Model checking by enumerating the interpreter's configurations: the reference for the encoder and the engine.
#pragma once

#include "tests/agents/random_programs.hpp"

namespace warrant::agents::testing {

// Equal for equal configurations.
std::string key_of(const Specification& specification, const interpreter::Configuration& configuration);
std::vector<interpreter::Configuration> initial_configurations(const Specification& specification);
// Each state of the paper's model.
std::vector<interpreter::Configuration> all_configurations(const Specification& specification);

struct StateGraph {
  struct Edge {
    std::size_t to;
    interpreter::Transition step;  // without its target
  };
  // All that the roots lead to, unless that is more than the limit.
  StateGraph(const Specification& source, const std::vector<interpreter::Configuration>& roots, std::size_t limit);

  const Specification& specification;
  std::vector<interpreter::Configuration> states;
  std::vector<interpreter::Beliefs> beliefs;
  std::vector<std::vector<Edge>> edges;
  std::vector<bool> initial;
  std::vector<bool> at_start;                   // initial but for the turn
  std::vector<std::vector<std::size_t>> views;  // if the agents observe, a number for the view of each in each state
  bool complete = true;
};

struct Claim {
  std::string text;
  std::vector<bool> holds;
};

Claim random_claim(Dice& dice, const StateGraph& graph, const std::vector<FairSteps>& fairness, int depth);

}  // namespace warrant::agents::testing
