#include <algorithm>
#include <map>

#include "checker/traces.hpp"
#include "prover/search/start.hpp"
#include "prover/tableau/knowledge.hpp"
#include "prover/tableau/reading.hpp"

namespace warrant {
namespace {

class TraceReader {
 public:
  TraceReader(const checker::Skeleton& skeleton, const State& start)
      : skeleton_(skeleton), evaluator_(skeleton.circuit, start), trace_{start, {}, {}} {}

  Trace read() {
    for (Next next = leading(skeleton_.root_uses); next && !trace_.loop_start;)
      next = follow(skeleton_.nodes[*next], *next);
    return std::move(trace_);
  }

 private:
  using Next = std::optional<std::uint32_t>;

  // How much of a path the node has to show, in the present state: none, a step, or a path of any length.
  int promise(std::uint32_t index, int depth = 0) {
    const checker::Node& node = skeleton_.nodes[index];
    if (!evaluator_.holds(node.predicate)) return 0;
    const Vertex& vertex = skeleton_.closure[node.vertex];
    if (node.path) return 2;
    if (vertex.kind == Vertex::Kind::diamond) return node.moves ? 2 : 1;
    if (is_universal(vertex) || depth > 1000) return 0;
    int best = 0;
    for (std::size_t i = 0; i < node.uses.size() && best < 2; ++i)
      best = std::max(best, promise(node.uses[i], depth + 1));
    return best;
  }

  Next leading(const std::vector<std::uint32_t>& uses, std::optional<VertexId> vertex = {}) {
    Next best;
    int best_promise = 0;
    for (const std::uint32_t index : uses) {
      if (vertex && skeleton_.nodes[index].vertex != *vertex) continue;
      if (const int offered = promise(index); offered > best_promise) {
        best = index;
        best_promise = offered;
      }
    }
    return best;
  }

  bool take(const checker::Witness& witness) {
    Move move = checker::move_of(witness, evaluator_);
    if (!evaluator_.take(skeleton_.system->commands()[move.command], move)) return false;
    trace_.moves.push_back(std::move(move));
    return true;
  }

  Next follow(const checker::Node& node, std::uint32_t index) {
    const Vertex& vertex = skeleton_.closure[node.vertex];
    if (node.path) {
      if (node.path->loop) trace_.loop_start = trace_.moves.size();
      for (const checker::Path::Run& run : node.path->steps) {
        for (std::uint32_t i = 0; i < run.count; ++i) take(skeleton_.moves[run.move]);
      }
      return leading(node.uses);
    }
    // In a cycle of cubes, the states come round in the end.
    const auto [entry, fresh] = visited_.try_emplace({index, evaluator_.state()}, trace_.moves.size());
    if (!fresh) {
      if (entry->second < trace_.moves.size()) trace_.loop_start = entry->second;
      return std::nullopt;
    }
    if (vertex.kind == Vertex::Kind::diamond) return follow_diamond(node, vertex);
    const bool is_test = vertex.kind == Vertex::Kind::all && vertex.fixpoint != Vertex::Fixpoint::none;
    return leading(node.uses, is_test ? std::optional(vertex.children.back()) : std::nullopt);
  }

  Next follow_diamond(const checker::Node& node, const Vertex& vertex) {
    std::vector<checker::Witness> witnesses;
    for (const std::uint32_t move : node.moves.value_or(std::vector<std::uint32_t>{}))
      witnesses.push_back(skeleton_.moves[move]);
    if (!node.moves) {
      for (const CommandId id : skeleton_.system->labelled(vertex.label)) witnesses.push_back({id, {}});
    }
    const Vertex& child = skeleton_.closure[vertex.children[0]];
    const auto holds = [&](std::uint32_t used) { return evaluator_.holds(skeleton_.nodes[used].predicate); };
    const State before = evaluator_.state();
    for (const checker::Witness& witness : witnesses) {
      if (!take(witness)) continue;
      if (child.kind == Vertex::Kind::atom ? evaluator_.holds(child.signal) : std::ranges::any_of(node.uses, holds)) {
        return leading(node.uses);
      }
      trace_.moves.pop_back();
      for (Var var = 0; var < before.size(); ++var) evaluator_.set(var, before[var]);
    }
    return std::nullopt;
  }

  const checker::Skeleton& skeleton_;
  Evaluator evaluator_;
  Trace trace_;
  std::map<std::pair<std::uint32_t, State>, std::size_t> visited_;
};

// The state that a goal such as `init -> f` is about.
std::optional<State> subject_of(const checker::Skeleton& skeleton) {
  const Vertex& goal = skeleton.closure[skeleton.formula];
  if (goal.kind != Vertex::Kind::any) return std::nullopt;
  for (const VertexId child : goal.children) {
    if (skeleton.closure[child].kind != Vertex::Kind::atom) continue;
    auto state = only_state(skeleton.circuit, ~skeleton.closure[child].signal, skeleton.system->variables().size());
    if (state) return state;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Trace> trace_of(const checker::Skeleton& skeleton) {
  if (skeleton.root_state) return TraceReader(skeleton, *skeleton.root_state).read();
  const std::optional<State> subject = subject_of(skeleton);
  if (!subject) return std::nullopt;
  Trace trace = TraceReader(skeleton, *subject).read();
  return trace.moves.empty() ? std::nullopt : std::optional(std::move(trace));
}

}  // namespace warrant
