#include "prover/enumeration/state_graph.hpp"

#include <numeric>
#include <set>

namespace warrant::enumeration {
namespace {

// Commands keep their numbers, so one that the goal never takes is left as one that is never enabled.
std::vector<Command> commands_of_goal(const checker::Skeleton& skeleton) {
  std::set<std::string_view> labels;
  for (VertexId vertex = 0; vertex < skeleton.closure.size(); vertex += 2) {
    if (!skeleton.closure[vertex].label.empty()) labels.insert(skeleton.closure[vertex].label);
  }
  std::vector<Command> commands(skeleton.system->commands().size(), {"", bottom, {}});
  for (const std::string_view label : labels) {
    for (const CommandId id : skeleton.system->labelled(label)) commands[id] = skeleton.system->commands()[id];
  }
  return commands;
}

std::size_t memory_budget(const Context& context) {
  const std::size_t limit = context.memory_mb > 0 ? context.memory_mb : default_memory_mb();
  return std::min(limit / tuning::explorer::memory_divisor, tuning::explorer::most_mb) << 20U;
}

}  // namespace

StateGraph::StateGraph(const checker::Skeleton& skeleton, std::span<const Var> order, Effort& effort)
    : system_(skeleton.system),
      effort_(&effort),
      commands_(commands_of_goal(skeleton)),
      problem_{&skeleton.circuit, commands_},
      machine_(problem_, effort.context(), {order, system_->fairness, true}),
      tree_(machine_.width()),
      most_bytes_(memory_budget(effort.context())),
      bytes_per_state_(tuning::explorer::bytes_per_state + machine_.width() * sizeof(Word) +
                       skeleton.closure.size() * sizeof(std::uint32_t) / 2) {
  if (!machine_.usable()) throw LimitError("a command has too many choices of inputs to list");
}

void StateGraph::add_start(const State& state) {
  effort_->spend(Effort::ticks_per_unit / 4 + state.size() / 4);
  tree_.add(machine_.pack(state).data(), StateTree::no_parent, 0);
}

void StateGraph::explore() {
  const Context& context = effort_->context();
  std::vector<Edge>& edges = forward_.edges;
  for (StateId from = 0; from < size(); ++from) {
    const std::size_t count = machine_.expand(tree_[from]);
    for (std::size_t index = 0; index < count; ++index) {
      const MoveId move = machine_.move_to(index);
      edges.push_back({move, tree_.number(machine_.successor(index), from, move)});
    }
    forward_.first.push_back(static_cast<std::uint32_t>(edges.size()));
    if (size() * bytes_per_state_ + edges.size() * tuning::explorer::bytes_per_edge > most_bytes_)
      throw LimitError("there are too many states to list");
    if (from % tuning::explorer::states_between_reviews == 0) {
      context.peak(peak::states, size());
      const bool spreading = edges.size() > tuning::explorer::few_edges && size() - from > from;
      effort_->charge_at(spreading ? tuning::explorer::spreading_rate : 1);
    }
    effort_->spend(machine_.take_work() * Effort::ticks_per_unit + 2 * count);
  }
  context.peak(peak::states, size());
  context.count("transitions listed", edges.size());
}

void StateGraph::reverse() {
  std::vector<std::uint32_t>& first = backward_.first;
  first.assign(size() + 1, 0);
  for (const Edge& edge : forward_.edges) ++first[edge.state];
  std::partial_sum(first.begin(), first.end(), first.begin());
  backward_.edges.resize(forward_.edges.size());
  for (StateId from = size(); from-- > 0;) {
    for (const Edge& edge : successors(from)) backward_.edges[--first[edge.state]] = {edge.move, from};
    effort_->spend(successors(from).size());
  }
}

std::span<const StateGraph::Edge> StateGraph::predecessors(StateId id) {
  if (backward_.first.size() == 1) reverse();
  return backward_.of(id);
}

const std::vector<bool>& StateGraph::moves_of(std::string_view label) {
  const auto [entry, fresh] = labels_.try_emplace(label, machine_.moves());
  if (!fresh) return entry->second;
  const std::vector<CommandId>& commands = system_->labelled(label);
  for (MoveId move = 0; move < machine_.moves(); ++move)
    entry->second[move] = std::ranges::binary_search(commands, machine_.command_of(move));
  return entry->second;
}

}  // namespace warrant::enumeration
