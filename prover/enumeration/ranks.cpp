#include "prover/enumeration/ranks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "prover/enumeration/fair_cycles.hpp"

namespace warrant::enumeration {
namespace {

class Ranker {
 public:
  Ranker(StateGraph& graph, ListedSets& sets, Effort& effort)
      : graph_(graph), sets_(sets), cycles_(graph, effort), commands_(graph.system().labelled(step_label).size()) {}

  Rank rank(const States& region) {
    descend(region);
    rank_.descent += ".\n";
    return std::move(rank_);
  }

 private:
  using Cells = std::span<const FairCycles::Cell>;

  void add_bit(Diagram states, std::uint32_t tag) {
    rank_.bits.push_back(states);
    rank_.tags.push_back(tag);
  }

  void descend(const States& region) {
    const std::vector<FairCycles::Cell> cells = cycles_.split(region).cells;
    const bool acyclic = std::ranges::none_of(cells, [](const auto& cell) { return cell.starved.has_value(); });
    const bool no_inputs = graph_.machine().moves() == graph_.system().commands().size();
    if (acyclic && cells.size() == 1) return;
    if (acyclic && no_inputs && cells.size() > tuning::explorer::cells_per_command * commands_)
      return count_down(cells);
    halve(cells);
  }

  // Returns the union of the cells.
  Diagram halve(Cells cells) {
    if (cells.size() == 1) {
      const Diagram states = sets_.compress(cells[0].states, graph_);
      if (const std::optional<std::uint32_t> pair = cells[0].starved) {
        add_bit(states, *pair + 1);
        rank_.descent += fmt::format("cells 1 starve {}\n", *pair);
        descend(cells[0].states);
      }
      return states;
    }
    const std::size_t bit = rank_.bits.size();
    add_bit(diagrams::never, 0);
    rank_.descent += "split\n";
    const Diagram lower = halve(cells.first(cells.size() / 2));
    rank_.descent += ".\n";
    const Diagram upper = halve(cells.subspan(cells.size() / 2));
    rank_.bits[bit] = upper;
    return sets_.either(lower, upper);
  }

  // For a long run: the number of a state's cell, in binary. After each bit, only the steps that keep it are left.
  // That needs each command to have one step from a state, since `narrow` keeps all of them or none.
  void count_down(Cells cells) {
    for (auto bit = std::bit_width(cells.size() - 1); bit-- > 0;) {
      States states;
      for (std::size_t index = 0; index < cells.size(); ++index) {
        if ((index >> bit & 1U) != 0) std::ranges::copy(cells[index].states, std::back_inserter(states));
      }
      add_bit(sets_.compress(states, graph_), 0);
      rank_.descent += "cells 1";
      for (std::size_t command = 0; command < commands_; ++command)
        rank_.descent += fmt::format(" narrow {} .", command);
      rank_.descent += '\n';
    }
  }

  StateGraph& graph_;
  ListedSets& sets_;
  FairCycles cycles_;
  std::size_t commands_;
  Rank rank_;
};

}  // namespace

Rank rank_of(const States& region, StateGraph& graph, ListedSets& sets, Effort& effort) {
  return Ranker(graph, sets, effort).rank(region);
}

}  // namespace warrant::enumeration
