// The fair cycles among some states of a graph.
//
// Split the states into strongly connected components, drop from each the requests of a pair that has no response in
// it, and split again (Emerson and Lei, "Modalities for Model Checking: Branching Time Logic Strikes Back", Science of
// Computer Programming 8, 1987).
#pragma once

#include "prover/enumeration/state_graph.hpp"

namespace warrant::enumeration {

class FairCycles {
 public:
  // Components with no step from one to another. Either they have no step at all, or each starves this pair.
  struct Cell {
    States states;
    std::optional<std::uint32_t> starved;
  };
  struct Split {
    std::vector<Cell> cells;   // no step leads to a later one
    std::vector<States> fair;  // the other components, in which each pair that is requested has a response
  };

  FairCycles(StateGraph& graph, Effort& effort);

  // Drops the requests that its cells starve. So each later region must lie within one cell.
  Split split(const States& region);
  // Splits until only fair components are left. Each keeps the order that its states have in the region.
  std::vector<States> fair_components(const States& region);
  // A fair cycle from the first state of a fair component.
  std::vector<StateGraph::Edge> loop(const States& component);

 private:
  struct Step {
    StateId from;
    const StateGraph::Edge* edge;
  };
  static constexpr std::uint32_t outside = UINT32_MAX;

  void enter(const States& region);
  void leave(const States& region);
  // Whether it is a step to a state of the present region, and has not been dropped.
  [[nodiscard]] bool is_left(const StateGraph::Edge& edge) const {
    return places_[edge.state] != outside && steps_[edge.move] && !dropped_[&edge - graph_.edges().data()];
  }
  bool is_in(const Event& event, Step step);
  std::optional<std::uint32_t> starve(const std::vector<Step>& component);
  std::vector<Step> path_through(StateId start, const std::function<bool(Step)>& wanted);

  StateGraph& graph_;
  Effort& effort_;
  const std::vector<Fairness>& pairs_;
  const std::vector<bool>& steps_;
  std::vector<bool> dropped_;
  std::vector<std::uint32_t> places_;  // of each state in the present region
};

}  // namespace warrant::enumeration
