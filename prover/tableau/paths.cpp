#include "prover/tableau/paths.hpp"

#include <algorithm>

#include "prover/search/replay.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class PathLearner {
 public:
  PathLearner(Knowledge& knowledge, const Product& product)
      : knowledge_(knowledge),
        product_(product),
        circuit_(knowledge.skeleton.circuit),
        system_(*knowledge.skeleton.system),
        step_(circuit_) {}

  // A path with no `end` is a loop.
  void learn(const State& start, std::span<const Move> moves, std::optional<std::size_t> end, bool general) {
    const bool affordable = moves.size() <= tuning::tableau::most_widened_moves &&
                            moves.size() * start.size() <= tuning::tableau::most_widened_values;
    // Only a trace node can show that a loop is fair.
    if (!general || !affordable || (!end && !system_.fairness.empty())) return learn_trace(start, moves, end);
    Evaluator evaluator(circuit_, start);
    std::vector<State> states{evaluator.state()};
    for (const Move& move : moves) {
      replay(evaluator, product_.commands(), move, knowledge_.context());
      states.push_back(evaluator.state());
    }
    if (!end) return learn_cycle(states, moves);
    const Evidence last = knowledge_.evidence_at(dual(product_.places()[*end].vertex), evaluator);
    const Link link = climb(*end, {lift(circuit_, evaluator, {&last.region, 1}), last.nodes}, evaluator);
    if (product_.places()[*end].parent) roots_.push_back(link.nodes[0]);
    chain(states, moves, link);
    for (const std::uint32_t node : roots_) knowledge_.learn(node);
  }

 private:
  // The nodes hold throughout the cube.
  struct Link {
    Cube cube;
    Nodes nodes;
  };

  void use_failed_tests(std::size_t place, bool is_step, Evaluator& evaluator, Nodes& uses) {
    const Product::Place& at = product_.places()[place];
    const auto use = [&](const Product::Place& test) {
      const VertexId side = dual(product_.side(test));
      if (knowledge_.skeleton.closure[side].kind != Vertex::Kind::atom)
        append(uses, knowledge_.evidence_at(side, evaluator).nodes);
    };
    if (at.test) use(product_.places()[*at.test]);
    if (is_step && at.role == Product::Place::Role::test) use(at);
  }

  void learn_trace(const State& start, std::span<const Move> moves, std::optional<std::size_t> end) {
    checker::Node node{dual(product_.places()[0].vertex), top};
    checker::Path path{start, {}, !end};
    path.start.resize(system_.variables().size());
    Evaluator evaluator(circuit_, start);
    for (const Move& move : moves) {
      const Product::Origin& origin = product_.origin(move.command);
      use_failed_tests(origin.place, true, evaluator, node.uses);
      replay(evaluator, product_.commands(), move, knowledge_.context());
      if (!origin.command) continue;
      const std::uint32_t witness = knowledge_.add_move({*origin.command, move.inputs});
      if (path.steps.empty() || path.steps.back().move != witness) path.steps.push_back({witness, 0});
      ++path.steps.back().count;
    }
    if (end) {
      use_failed_tests(*end, false, evaluator, node.uses);
      append(node.uses, knowledge_.evidence_at(dual(product_.places()[*end].vertex), evaluator).nodes);
    }
    node.predicate = exactly(circuit_, path.start);
    node.path = std::move(path);
    knowledge_.learn(knowledge_.add_alone(std::move(node)));
  }

  Link add_node(const Product::Place& place, Link below, std::optional<Nodes> moves = {}) {
    checker::Node node{dual(place.vertex), circuit_.all(below.cube), group_.value_or(0), below.nodes, {},
                       std::move(moves)};
    below.nodes = {group_ ? knowledge_.add(std::move(node)) : knowledge_.add_alone(std::move(node))};
    return below;
  }

  // The node of a place that holds by its child, and for a test by its side formula too.
  Link add_above(const Product::Place& place, Link below, Evaluator& evaluator) {
    if (place.role == Product::Place::Role::test) {
      const Evidence side = knowledge_.evidence_at(dual(product_.side(place)), evaluator);
      below.cube.push_back(side.region);
      below.cube = lift(circuit_, evaluator, below.cube);
      append(below.nodes, side.nodes);
    }
    return add_node(place, std::move(below));
  }

  // Adds the nodes of the places above this one, up to that of its location.
  Link climb(std::size_t place, Link link, Evaluator& evaluator) {
    for (auto above = product_.places()[place].parent; above; above = product_.places()[*above].parent) {
      link = add_above(product_.places()[*above], std::move(link), evaluator);
    }
    return link;
  }

  Link step_back(const State& state, const Move& move, Link link) {
    const Product::Origin& origin = product_.origin(move.command);
    const Product::Place& place = product_.places()[origin.place];
    Evaluator evaluator(circuit_, state);
    if (origin.command) {
      const Command& command = system_.commands()[*origin.command];
      step_.select(command);
      for (Signal& literal : link.cube) literal = step_.after(literal);
      link.cube.push_back(command.guard);
      evaluator.set_inputs(move);
      link.cube = state_part(circuit_, lift(circuit_, evaluator, link.cube));
      link = add_node(place, std::move(link), Nodes{knowledge_.add_move({*origin.command, move.inputs})});
      last_step_ = last_step_.value_or(link.nodes[0]);
    } else {
      link = add_above(place, std::move(link), evaluator);
    }
    return climb(origin.place, std::move(link), evaluator);
  }

  Link chain(const std::vector<State>& states, std::span<const Move> moves, Link link) {
    for (std::size_t i = moves.size(); i-- > 0;) {
      knowledge_.context().poll();
      link = step_back(states[i], moves[i], std::move(link));
      roots_.push_back(link.nodes[0]);
    }
    return link;
  }

  // Takes preconditions backwards round the loop, again and again, until the cube at its start leads back into itself.
  void learn_cycle(const std::vector<State>& states, std::span<const Move> moves) {
    Cube start;
    for (bool grew = true; grew;) {
      group_ = knowledge_.add_group();
      last_step_.reset();
      roots_.clear();
      const Link link = chain(states, moves, {start, {}});
      knowledge_.skeleton.nodes[*last_step_].uses = link.nodes;
      grew = false;
      for (const Signal literal : link.cube) {
        if (std::ranges::find(start, literal) != start.end()) continue;
        start.push_back(literal);
        grew = true;
      }
    }
    for (const std::uint32_t node : roots_) knowledge_.learn(node);
  }

  Knowledge& knowledge_;
  const Product& product_;
  Circuit& circuit_;
  const System& system_;
  Step step_;
  std::optional<std::uint32_t> group_;  // of a cycle
  std::optional<std::uint32_t> last_step_;
  Nodes roots_;  // the nodes of locations
};

}  // namespace

void learn_refutation(Knowledge& knowledge, const Product& product, const Trace& trace, std::size_t end, bool general) {
  const std::span<const Move> moves = trace.moves;
  const std::size_t stem = trace.loop_start.value_or(moves.size());
  if (trace.loop_start) {
    Evaluator evaluator(knowledge.skeleton.circuit, trace.start);
    for (const Move& move : moves.first(stem)) replay(evaluator, product.commands(), move, knowledge.context());
    PathLearner(knowledge, product).learn(evaluator.state(), moves.subspan(stem), std::nullopt, general);
  }
  if (stem > 0 || end != 0) PathLearner(knowledge, product).learn(trace.start, moves.first(stem), end, general);
}

}  // namespace warrant
