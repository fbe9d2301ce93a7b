// The states that can be reached from some start states, with their transitions.
#pragma once

#include "checker/skeleton.hpp"
#include "prover/enumeration/effort.hpp"
#include "prover/search/state_tree.hpp"

namespace warrant::enumeration {

using States = std::vector<StateId>;

class StateGraph {
 public:
  struct Edge {
    MoveId move;
    StateId state;
  };

  // It has the commands of the closure's labels, and packs states as Machine::Options says of `order`. This and
  // `explore` throw LimitError if there is too much to list.
  StateGraph(const checker::Skeleton& skeleton, std::span<const Var> order, Effort& effort);
  StateGraph(const StateGraph&) = delete;
  StateGraph& operator=(const StateGraph&) = delete;

  // The most states that the memory allows, if they had no transitions.
  [[nodiscard]] std::size_t capacity() const { return most_bytes_ / bytes_per_state_; }
  void add_start(const State& state);
  // States are numbered breadth first.
  void explore();

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] Machine& machine() { return machine_; }
  [[nodiscard]] StateId size() const { return tree_.size(); }
  [[nodiscard]] const Word* words(StateId id) const { return tree_[id]; }
  [[nodiscard]] State state(StateId id) const { return machine_.unpack(tree_[id]); }
  [[nodiscard]] std::span<const Edge> edges() const { return forward_.edges; }
  [[nodiscard]] std::span<const Edge> successors(StateId id) const { return forward_.of(id); }
  std::span<const Edge> predecessors(StateId id);
  // For each move, whether its command has the label.
  const std::vector<bool>& moves_of(std::string_view label);

 private:
  struct Adjacency {
    std::vector<Edge> edges;
    std::vector<std::uint32_t> first{0};

    [[nodiscard]] std::span<const Edge> of(StateId id) const {
      return std::span(edges).subspan(first[id], first[id + 1] - first[id]);
    }
  };

  void reverse();

  const System* system_;
  Effort* effort_;
  std::vector<Command> commands_;
  Reachability problem_;
  Machine machine_;
  StateTree tree_;
  std::size_t most_bytes_;
  std::size_t bytes_per_state_;
  Adjacency forward_;
  Adjacency backward_;  // made when it is first needed
  std::map<std::string_view, std::vector<bool>> labels_;
};

}  // namespace warrant::enumeration
