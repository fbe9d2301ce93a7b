#include "checker/traces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace warrant::checker {
namespace {

class Walker {
 public:
  Walker(const Skeleton& skeleton, const State& start, const std::vector<std::uint32_t>& uses)
      : skeleton_(skeleton), system_(*skeleton.system), evaluator_(skeleton.circuit, start) {
    for (const std::uint32_t used : uses) used_[skeleton.nodes[used].vertex].push_back(skeleton.nodes[used].predicate);
  }

  bool satisfies_constraint() { return evaluator_.holds(system_.constraint); }

  bool established(VertexId id) {
    const Vertex& vertex = skeleton_.closure[id];
    if (vertex.kind == Vertex::Kind::atom) return evaluator_.holds(vertex.signal);
    const auto found = used_.find(id);
    const auto holds = [&](Signal predicate) { return evaluator_.holds(predicate); };
    return found != used_.end() && std::ranges::any_of(found->second, holds) && satisfies_constraint();
  }

  // Returns what is wrong with the trace, if anything.
  std::string walk(const Node& node) {
    const Path& path = *node.path;
    entered_.resize(skeleton_.closure.size());
    requested_.resize(system_.fairness.size());
    responded_.resize(system_.fairness.size());
    enter(node.vertex);
    for (const Path::Run& run : path.steps) {
      for (std::uint32_t i = 0; i < run.count; ++i) {
        if (!take(skeleton_.moves[run.move], path.loop)) return fmt::format("step {} is not enabled", round_);
        if (set_.empty()) return fmt::format("step {} is not one that the formula allows", round_ - 1);
      }
    }
    if (!path.loop) {
      const bool ends = std::ranges::any_of(set_, [&](VertexId vertex) { return established(vertex); });
      return ends ? "" : "the formula does not hold at its end";
    }
    if (skeleton_.closure[node.vertex].fixpoint != Vertex::Fixpoint::fair) return "only a negated until may loop";
    if (path.steps.empty() || evaluator_.state() != path.start || entered_[node.vertex] != round_) {
      return "the loop does not close";
    }
    for (std::size_t pair = 0; pair < requested_.size(); ++pair) {
      if (requested_[pair] && !responded_[pair]) return "the loop is unfair to " + quote(system_.fairness[pair].text);
    }
    return "";
  }

 private:
  // Adds a vertex that would prove the claim if it held in the present state, and all that would prove that one.
  void enter(VertexId first) {
    const auto add = [&](VertexId id) {
      if (std::exchange(entered_[id], round_) != round_) set_.push_back(id);
    };
    const auto holds = [&](VertexId side) { return established(side); };
    std::size_t next = set_.size();
    for (add(first); next < set_.size(); ++next) {
      const Vertex& vertex = skeleton_.closure[set_[next]];
      if (vertex.kind == Vertex::Kind::any) {
        std::ranges::for_each(vertex.children, add);
      } else if (vertex.kind == Vertex::Kind::all && !vertex.children.empty()) {
        if (std::all_of(vertex.children.begin(), vertex.children.end() - 1, holds)) add(vertex.children.back());
      }
    }
  }

  bool take(const Witness& witness, bool in_loop) {
    const Move move = move_of(witness, evaluator_);
    if (in_loop) note_fairness(move);
    if (!evaluator_.take(system_.commands()[move.command], move)) return false;
    ++round_;
    previous_.swap(set_);
    set_.clear();
    for (const VertexId id : previous_) {
      const Vertex& vertex = skeleton_.closure[id];
      if (vertex.kind == Vertex::Kind::diamond &&
          std::ranges::binary_search(system_.labelled(vertex.label), move.command)) {
        enter(vertex.children[0]);
      }
    }
    return true;
  }

  void note_fairness(const Move& move) {
    evaluator_.set_inputs(move);
    for (std::size_t pair = 0; pair < requested_.size(); ++pair) {
      if (evaluator_.holds(system_.fairness[pair].request.at(move.command))) requested_[pair] = true;
      if (evaluator_.holds(system_.fairness[pair].response.at(move.command))) responded_[pair] = true;
    }
    evaluator_.clear_inputs(move);
  }

  const Skeleton& skeleton_;
  const System& system_;
  Evaluator evaluator_;
  std::map<VertexId, std::vector<Signal>> used_;
  std::vector<VertexId> set_;
  std::vector<VertexId> previous_;
  std::vector<std::uint64_t> entered_;  // for each vertex, the last round in which it was in the set
  std::uint64_t round_ = 1;
  std::vector<bool> requested_;
  std::vector<bool> responded_;
};

}  // namespace

Move move_of(const Witness& witness, Evaluator& evaluator) {
  Move move{witness.command, {}};
  for (const Update& input : witness.inputs) {
    if (const Value value = evaluator.outcome(input); value != 0) move.inputs.emplace_back(input.var, value);
  }
  return move;
}

void check_traces(const Skeleton& skeleton) {
  for (std::size_t index = 0; index < skeleton.nodes.size(); ++index) {
    const Node& node = skeleton.nodes[index];
    if (!node.path) continue;
    const std::string fault = Walker(skeleton, node.path->start, node.uses).walk(node);
    if (!fault.empty()) throw Rejection(fmt::format("the trace of node {}: {}", index, fault));
  }
  if (!skeleton.root_state) return;
  Walker root(skeleton, *skeleton.root_state, skeleton.root_uses);
  if (!root.satisfies_constraint()) throw Rejection("the root's state does not satisfy the constraint");
  if (!root.established(dual(skeleton.formula))) throw Rejection("the goal is not shown to fail in the root's state");
}

}  // namespace warrant::checker
