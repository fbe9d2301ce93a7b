#include "prover/enumeration/fair_cycles.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "logic/graph.hpp"
#include "logic/mapped.hpp"

namespace warrant::enumeration {

FairCycles::FairCycles(StateGraph& graph, Effort& effort)
    : graph_(graph),
      effort_(effort),
      pairs_(graph.system().fairness),
      steps_(graph.moves_of(step_label)),
      dropped_(graph.edges().size()),
      places_(graph.size(), outside) {}

void FairCycles::enter(const States& region) {
  for (std::uint32_t place = 0; place < region.size(); ++place) places_[region[place]] = place;
}

void FairCycles::leave(const States& region) {
  for (const StateId state : region) places_[state] = outside;
}

bool FairCycles::is_in(const Event& event, Step step) {
  effort_.spend(2);
  Machine& machine = graph_.machine();
  const Signal signal = event.at(machine.command_of(step.edge->move));
  if (signal == top || signal == bottom) return signal == top;
  machine.look_at(graph_.words(step.from));
  machine.choose_inputs(step.edge->move);
  return machine.satisfies(signal);
}

// Drops the requests of the first pair that has some and no response.
std::optional<std::uint32_t> FairCycles::starve(const std::vector<Step>& component) {
  for (std::uint32_t pair = 0; pair < pairs_.size(); ++pair) {
    if (std::ranges::any_of(component, [&](Step step) { return is_in(pairs_[pair].response, step); })) continue;
    bool requested = false;
    for (const Step step : component) {
      if (is_in(pairs_[pair].request, step)) dropped_[step.edge - graph_.edges().data()] = requested = true;
    }
    if (requested) return pair;
  }
  return std::nullopt;
}

FairCycles::Split FairCycles::split(const States& region) {
  enter(region);
  Successors next(region.size());
  std::vector<std::size_t> targets;
  for (std::size_t place = 0; place < region.size(); ++place) {
    targets.clear();
    for (const StateGraph::Edge& edge : graph_.successors(region[place])) {
      if (is_left(edge)) targets.push_back(places_[edge.state]);
    }
    next[place] = targets;
    effort_.spend(8 + 4 * targets.size());
  }
  const std::vector<std::size_t> component = strong_components(next);
  next = {};
  States sorted = region;
  const auto component_of = [&](StateId state) { return component[places_[state]]; };
  std::ranges::stable_sort(sorted, {}, component_of);

  // A component's height is the longest path from it in the graph of components.
  std::vector<std::uint32_t> heights(region.size());
  std::map<std::pair<std::uint32_t, std::optional<std::uint32_t>>, States> cells;
  Split result;
  std::vector<Step> inner;
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    const std::size_t own = component_of(*first);
    inner.clear();
    for (; last != sorted.end() && component_of(*last) == own; ++last) {
      for (const StateGraph::Edge& edge : graph_.successors(*last)) {
        if (!is_left(edge)) continue;
        const std::size_t other = component_of(edge.state);
        if (other == own) inner.push_back({*last, &edge});
        if (other != own) heights[own] = std::max(heights[own], heights[other] + 1);
      }
      effort_.spend(8 + graph_.successors(*last).size());
    }
    const std::optional<std::uint32_t> starved = inner.empty() ? std::nullopt : starve(inner);
    States& states = inner.empty() || starved ? cells[{heights[own], starved}] : result.fair.emplace_back();
    states.insert(states.end(), first, last);
  }
  leave(region);
  for (auto& [key, states] : cells) result.cells.push_back({std::move(states), key.second});
  return result;
}

std::vector<States> FairCycles::fair_components(const States& region) {
  Split parts = split(region);
  for (const Cell& cell : parts.cells) {
    if (cell.starved) std::ranges::move(fair_components(cell.states), std::back_inserter(parts.fair));
  }
  return std::move(parts.fair);
}

// A shortest path whose last step is wanted. It is empty if there is none.
std::vector<FairCycles::Step> FairCycles::path_through(StateId start, const std::function<bool(Step)>& wanted) {
  boost::unordered_flat_map<StateId, Step> arrivals{{start, {}}};
  States queue{start};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const StateId from = queue[at];
    for (const StateGraph::Edge& edge : graph_.successors(from)) {
      effort_.spend(2);
      if (!is_left(edge)) continue;
      if (arrivals.try_emplace(edge.state, Step{from, &edge}).second) queue.push_back(edge.state);
      if (!wanted({from, &edge})) continue;
      std::vector<Step> path{{from, &edge}};
      while (path.back().from != start) path.push_back(arrivals.at(path.back().from));
      std::ranges::reverse(path);
      return path;
    }
  }
  return {};
}

// Goes by shortest paths through a response of each pair that has one, and back.
std::vector<StateGraph::Edge> FairCycles::loop(const States& component) {
  enter(component);
  std::vector<Step> steps;
  const auto here = [&] { return steps.empty() ? component[0] : steps.back().edge->state; };
  const auto go_through = [&](const auto& wanted) {
    std::ranges::copy(path_through(here(), wanted), std::back_inserter(steps));
  };
  for (const Fairness& pair : pairs_) {
    const auto responds = [&](Step step) { return is_in(pair.response, step); };
    if (std::ranges::none_of(steps, responds)) go_through(responds);
  }
  if (steps.empty() || here() != component[0]) go_through([&](Step step) { return step.edge->state == component[0]; });
  leave(component);
  return mapped(steps, [](Step step) { return *step.edge; });
}

}  // namespace warrant::enumeration
