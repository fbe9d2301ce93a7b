// Most plans only move forward, and most beliefs change one way. The graph of a variable's values shows that without a
// look at the reachable states, and gives bits that read only that variable.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "logic/graph.hpp"
#include "prover/diagrams/descent.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

// The length of the longest path from each vertex's component. It falls along just the edges that are on no cycle.
std::vector<std::size_t> heights_in(const Successors& graph) {
  const std::vector<std::size_t> components = strong_components(graph);
  std::vector<std::size_t> vertices(graph.size());
  std::iota(vertices.begin(), vertices.end(), 0);
  std::ranges::sort(vertices, {}, [&](std::size_t vertex) { return components[vertex]; });
  std::vector<std::size_t> heights(graph.size());
  for (const std::size_t vertex : vertices) {
    std::size_t& height = heights[components[vertex]];
    for (const std::size_t next : graph[vertex]) {
      if (components[next] != components[vertex]) height = std::max(height, heights[components[next]] + 1);
    }
  }
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) vertices[vertex] = heights[components[vertex]];
  return vertices;
}

class VariableGraphs {
 public:
  VariableGraphs(StateSets& sets, Steps& steps, Descent& descent)
      : sets_(sets), relations_(steps.relations), descent_(descent) {
    for (std::size_t index = 0; index < relations_.size(); ++index) {
      for (const Var var : sets.support(relations_[index]).written) writers_[var].push_back(index);
    }
    for (const auto& [var, writers] : writers_) reopen(var);
  }

  bool narrow() {
    bool narrowed = false;
    while (!alone_.empty() || !paired_.empty()) {
      const bool alone = !alone_.empty();
      auto& queue = alone ? alone_ : paired_;
      const Var var = queue.extract(queue.begin()).value().second;
      const auto with = [&](Var partner) { return narrow_by(var, partner); };
      if (alone ? narrow_by(var, std::nullopt) : std::ranges::any_of(partners(var), with)) narrowed = true;
    }
    return narrowed;
  }

 private:
  using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

  [[nodiscard]] std::size_t size(std::optional<Var> var) const {
    return var ? sets_.system().circuit.domain_size(*var) : 1;
  }

  void reopen(Var var) {
    alone_.emplace(writers_[var].size(), var);
    paired_.emplace(writers_[var].size(), var);
  }

  // The variables that all writers of this one test, such as a direction or a plan.
  std::vector<Var> partners(Var var) {
    std::optional<std::vector<Var>> common;
    for (const std::size_t index : writers_[var]) {
      if (relations_[index] == never) continue;
      const std::vector<Var>& tested = sets_.support(relations_[index]).tested;
      if (!common) common = tested;
      std::erase_if(*common, [&](Var other) {
        return other == var || sets_.system().circuit.is_input(other) ||
               size(var) * size(other) > tuning::fixpoints::most_vertices || !std::ranges::binary_search(tested, other);
      });
    }
    return common.value_or(std::vector<Var>());
  }

  // A vertex is a value of the variable, times the partner's size, plus a value of the partner.
  Edges edges(Diagram relation, Var var, std::optional<Var> partner) {
    static const std::vector<std::pair<Value, Value>> unchanged(1);
    Edges result;
    for (const auto& [from, to] : sets_.changes(relation, var)) {
      sets_.pulse();
      for (const auto& [before, after] : partner ? sets_.changes(relation, *partner) : unchanged)
        result.emplace_back(from * size(partner) + before, to * size(partner) + after);
    }
    return result;
  }

  // The states of each height.
  std::vector<Diagram> cells(const std::vector<std::size_t>& heights, Var var, std::optional<Var> partner) {
    std::vector<Diagram> result(std::ranges::max(heights) + 1, never);
    for (std::size_t vertex = heights.size(); vertex-- > 0;) {
      Diagram states = sets_.is(var, static_cast<Value>(vertex / size(partner)));
      if (partner) states = sets_.both(states, sets_.is(*partner, static_cast<Value>(vertex % size(partner))));
      result[heights[vertex]] = sets_.either(states, result[heights[vertex]]);
    }
    return result;
  }

  bool narrow_by(Var var, std::optional<Var> partner) {
    std::vector<std::size_t> writers = writers_[var];
    if (partner) writers.insert(writers.end(), writers_[*partner].begin(), writers_[*partner].end());
    sort_unique(writers);
    std::erase_if(writers, [&](std::size_t index) { return relations_[index] == never; });
    Successors graph(size(var) * size(partner));
    std::vector<Edges> lists;
    for (const std::size_t index : writers) {
      for (const auto& [from, to] : lists.emplace_back(edges(relations_[index], var, partner)))
        graph[from].push_back(to);
    }
    const std::vector<std::size_t> heights = heights_in(graph);
    const auto falls = [&](const auto& edge) { return heights[edge.first] != heights[edge.second]; };
    std::vector<std::size_t> struck;
    std::vector<std::size_t> cut;
    for (std::size_t i = 0; i < writers.size(); ++i) {
      if (std::ranges::all_of(lists[i], falls)) {
        struck.push_back(writers[i]);
      } else if (!partner && std::ranges::any_of(lists[i], falls)) {
        cut.push_back(writers[i]);
      }
    }
    return !(struck.empty() && cut.empty()) && apply(cells(heights, var, partner), struck, cut);
  }

  bool apply(const std::vector<Diagram>& cells, const std::vector<std::size_t>& struck,
             const std::vector<std::size_t>& cut) {
    std::string words = struck.empty() ? "" : fmt::format(" narrow {} .", fmt::join(struck, " "));
    for (const std::size_t index : struck) replace(index, never);
    for (const std::size_t index : cut) {
      Diagram stays = never;
      for (const Diagram cell : cells) stays = sets_.either(stays, sets_.sources(cell, relations_[index], cell));
      const Diagram narrowed = sets_.both(relations_[index], stays);
      if (narrowed == relations_[index]) continue;
      replace(index, narrowed);
      words += fmt::format(" narrow {} .", index);
    }
    if (words.empty()) return false;
    Diagram higher = always;
    for (std::size_t height = 0; height + 1 < cells.size(); ++height) {
      higher = sets_.minus(higher, cells[height]);
      descent_.bits.push_back({higher});
    }
    // Inside a split the bits are cut to one side of it, and so are right only within the region.
    descent_.text +=
        fmt::format("cells {}{}{}\n", descent_.open_splits == 0 ? "anywhere " : "", cells.size() - 1, words);
    return true;
  }

  void replace(std::size_t index, Diagram relation) {
    for (const Var var : sets_.support(relations_[index]).written) reopen(var);
    relations_[index] = relation;
  }

  StateSets& sets_;
  std::vector<Diagram>& relations_;
  Descent& descent_;
  std::map<Var, std::vector<std::size_t>> writers_;
  // The variables whose graphs may have changed. Those with few writers are the cheapest, and come first.
  std::set<std::pair<std::size_t, Var>> alone_;
  std::set<std::pair<std::size_t, Var>> paired_;
};

}  // namespace

bool narrow_by_variables(StateSets& sets, Steps& steps, Descent& descent) {
  if (!VariableGraphs(sets, steps, descent).narrow()) return false;
  steps.all = sets.merged(steps.relations);
  return true;
}

}  // namespace warrant::diagrams
