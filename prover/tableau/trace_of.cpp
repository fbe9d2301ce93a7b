// Follows a goal from the outside in. In each state the nodes say which operands settle a formula, and each modality
// among them that one path shows is followed to the state where its own operand is judged.
#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>

#include "checker/traces.hpp"
#include "prover/search/start.hpp"
#include "prover/tableau/knowledge.hpp"
#include "prover/tableau/pruning.hpp"
#include "prover/tableau/reading.hpp"
#include "prover/tableau/standpoint.hpp"

namespace warrant {
namespace {

constexpr std::size_t most_paths_shown = 8;
constexpr std::size_t most_moves_before_a_fork = 100'000;

const Term* unabbreviated(const Term* term) {
  return term->kind == Term::Kind::abbreviation ? unabbreviated((*term)[0]) : term;
}

bool is_one_step(Program program) {
  program = unabbreviated(program);
  return program->kind == Term::Kind::action ||
         (program->kind == Term::Kind::choice && std::ranges::all_of(program->operands, is_one_step));
}

bool has_test(Program program) {
  return program->kind == Term::Kind::test || std::ranges::any_of(program->operands, has_test);
}

// Such as `~halted`, whose path only shows that there is a step.
bool only_asks_for_a_step(const Reason& leaf) {
  const Term& term = *leaf.formula;
  return term.kind != Term::Kind::until && is_one_step(term[0]) && term[1]->kind != Term::Kind::atom &&
         term[1]->operands.empty();
}

class TraceReader {
 public:
  TraceReader(const Goal& goal, const checker::Skeleton& skeleton, const Context& context)
      : goal_(goal), skeleton_(skeleton), closure_(skeleton.closure), context_(context) {}

  std::vector<Trace> read(const State& start) {
    Standpoint here(skeleton_, closure_, start);
    here.admit(skeleton_.root_uses);
    judge({{start, {}, {}}, {}}, goal_.formula, here);
    return std::move(traces_);
  }

 private:
  struct Path {
    Trace trace;
    std::vector<Leg> legs;  // one for each stage
  };
  using Vertices = std::set<VertexId>;

  void finish(Path path) {
    if ((!goal_.shortest || path.trace.loop_start) && !path.legs.empty())
      prune(path.trace, path.legs, *skeleton_.system, skeleton_.circuit, context_);
    traces_.push_back(std::move(path.trace));
  }

  // Returns the modalities of the formula's reason that have a path.
  std::vector<Reason> add_stage(Path& path, Formula formula, Standpoint& here) {
    std::vector<Reason> leaves;
    path.trace.stages.push_back({path.trace.moves.size(), here.state(), here.reason(formula, leaves)});
    Leg& leg = path.legs.emplace_back();
    for (const Reason& leaf : leaves) {
      if (has_path(leaf)) continue;
      if (leaf.formula->kind == Term::Kind::atom) {
        leg.conditions.push_back(leaf.formula->signal.negated_if(!leaf.holds));
      } else if (const auto node = here.node_of(here.vertex_of(leaf.formula, leaf.holds))) {
        leg.conditions.push_back(skeleton_.nodes[*node].predicate);
      } else {
        leg.pinned = true;
      }
    }
    std::erase_if(leaves, std::not_fn(has_path));
    return leaves;
  }

  // Leaves as many forks as there is room for.
  void make_room(Path& path, std::vector<Reason>& forks) {
    const std::size_t room = path.trace.moves.size() > most_moves_before_a_fork ? 0 : most_paths_shown - paths_;
    if (forks.size() > room) {
      path.trace.stages.back().paths_left_out = forks.size() - room;
      forks.resize(room);
    }
    paths_ += forks.size();
  }

  void judge(Path path, Formula formula, Standpoint& here) {
    if (!here.value(formula)) {
      if (!path.legs.empty()) path.legs.back().rigid = path.legs.back().pinned = true;
      return finish(std::move(path));
    }
    std::vector<Reason> forks = add_stage(path, formula, here);
    if (forks.empty()) return finish(std::move(path));
    path.legs.back().pinned = path.legs.back().pinned || forks.size() > 1;
    std::ranges::stable_partition(forks, std::not_fn(only_asks_for_a_step));
    const Reason first = forks.front();
    forks.erase(forks.begin());
    std::erase_if(forks, only_asks_for_a_step);
    make_room(path, forks);
    if (forks.empty()) return follow(std::move(path), first, here);
    forks.insert(forks.begin(), first);
    follow_each(path, forks, here);
  }

  void follow_each(const Path& path, const std::vector<Reason>& forks, const Standpoint& here) {
    for (const Reason& fork : forks) {
      Path own = path;
      own.trace.branch = fork;
      follow(std::move(own), fork, here);
    }
  }

  void follow(Path path, const Reason& leaf, Standpoint here) {
    path.trace.stages.back().followed = leaf.formula;
    restrict_leg(path.legs.back(), *leaf.formula);
    for (Reason modality = leaf;;) {
      walk(path.trace, modality, here);
      const Term& term = *modality.formula;
      if (term.kind == Term::Kind::until) return end_wait(std::move(path), term, here);
      // A trace node may run through a modality that follows directly, and then no node speaks of that one.
      Reason next{term[1], modality.holds};
      while (next.formula->kind == Term::Kind::abbreviation || next.formula->kind == Term::Kind::negation)
        next = {(*next.formula)[0], next.holds == (next.formula->kind == Term::Kind::abbreviation)};
      if (here.value(term[1]) || !has_path(next)) return judge(std::move(path), term[1], here);
      path.legs.back().rigid = path.legs.back().pinned = true;
      modality = next;
    }
  }

  // Says which other runs would do for the modality.
  void restrict_leg(Leg& leg, const Term& modality) {
    const auto meanwhile = [&](Formula formula, bool holds) {
      leg.rigid = formula->modal;
      leg.pinned = leg.pinned || leg.rigid;
      if (!leg.rigid) leg.meanwhile = closure_[closure_.add(formula)].signal.negated_if(!holds);
    };
    if (modality.kind == Term::Kind::until) return meanwhile(modality[1], false);
    const Term& program = *unabbreviated(modality[0]);
    if (program.kind == Term::Kind::star) {
      const Term& round = *program[0];
      if (is_one_step(&round)) return;
      if (round.kind == Term::Kind::sequence && round.operands.size() == 2 && round[0]->kind == Term::Kind::test &&
          is_one_step(round[1])) {
        return meanwhile((*round[0])[0], true);
      }
    }
    leg.rigid = true;
    leg.pinned = leg.pinned || has_test(&program);
  }

  // The path has not met what the until waits for, and now loops, halts, or leaves the until's first operand.
  void end_wait(Path path, const Term& until, Standpoint& here) {
    Standpoint informed = here;
    if (until[1]->modal) {
      std::vector<std::uint32_t> all(skeleton_.nodes.size());
      std::iota(all.begin(), all.end(), 0);
      informed.admit(all);
    }
    if (!informed.value(until[1])) return judge(std::move(path), until[1], informed);
    const std::size_t since = path.trace.stages.back().after;
    std::vector<Reason> forks = add_stage(path, until[1], informed);
    // The second child of the until's step says that a step is enabled.
    const VertexId enabled = closure_[closure_[closure_.add(&until)].children.back()].children[1];
    const std::optional<std::uint32_t> halt = path.trace.loop_start ? std::nullopt : here.node_of(dual(enabled));
    if (halt) path.legs.back().conditions.push_back(skeleton_.nodes[*halt].predicate);
    path.legs.back().pinned = path.legs.back().pinned || !forks.empty();
    std::erase_if(forks, [&](const Reason& fork) { return halt || only_asks_for_a_step(fork); });
    make_room(path, forks);
    Path stem = forks.empty() ? Path() : path;
    path.trace.stages.back().awaited_since = since;
    path.trace.stages.back().halts = halt.has_value();
    if (!forks.empty()) path.trace.branch = Reason{&until, false};
    if (halt || path.trace.loop_start) {
      finish(std::move(path));
    } else {
      judge(std::move(path), until[0], here);
    }
    if (stem.trace.loop_start) {
      stem.trace.moves.resize(stem.trace.stages.back().after = *stem.trace.loop_start);
      stem.trace.loop_start.reset();
    }
    follow_each(stem, forks, informed);
  }

  // The vertices of the modality's own program, or of its until.
  Vertices inside(const Reason& modality, const Standpoint& here) const {
    const Term& term = *modality.formula;
    const VertexId head = here.vertex_of(&term, modality.holds);
    if (term.kind == Term::Kind::until) {
      const VertexId step = closure_[head].children.back();
      return {head, step, closure_[step].children.back()};
    }
    const VertexId body = here.vertex_of(term[1], modality.holds);
    Vertices found;
    for (std::vector<VertexId> open{head}; !open.empty();) {
      const VertexId id = open.back();
      open.pop_back();
      if (id == body || !found.insert(id).second) continue;
      const std::vector<VertexId>& children = closure_[id].children;
      const bool is_test = closure_[id].kind == Vertex::Kind::all;
      open.insert(open.end(), is_test ? children.end() - 1 : children.begin(), children.end());
    }
    return found;
  }

  // Takes the moves of the nodes for the modality. `here` moves along.
  void walk(Trace& trace, const Reason& modality, Standpoint& here) {
    const Vertices own = inside(modality, here);
    Evaluator evaluator(skeleton_.circuit, here.state());
    std::map<std::pair<std::uint32_t, State>, std::size_t> visited;
    std::optional<std::uint32_t> next;
    for (const VertexId vertex : own) next = next ? next : here.node_of(vertex);
    if (const auto head = here.node_of(here.vertex_of(modality.formula, modality.holds)); head && !own.empty())
      next = head;
    while (next && !trace.loop_start) {
      context_.poll();
      const checker::Node& node = skeleton_.nodes[*next];
      const Vertex& vertex = closure_[node.vertex];
      // Nodes that use each other in a cycle are followed until a node and a state repeat together, which is a loop.
      const auto [entry, fresh] = visited.try_emplace({*next, evaluator.state()}, trace.moves.size());
      if (!fresh) {
        if (entry->second < trace.moves.size()) trace.loop_start = entry->second;
        return;
      }
      if (node.path || vertex.kind == Vertex::Kind::diamond) {
        node.path ? take_path(trace, *node.path, evaluator) : take_step(trace, node, evaluator);
        here = Standpoint(skeleton_, closure_, evaluator.state());
      }
      here.admit(node.uses);
      const auto is_exit = [&](VertexId child) { return !own.contains(child) && here.establishes(child); };
      if (!node.path && vertex.kind == Vertex::Kind::any && std::ranges::any_of(vertex.children, is_exit)) return;
      const auto leads_on = std::ranges::find_if(node.uses, [&](std::uint32_t used) {
        return own.contains(skeleton_.nodes[used].vertex) && evaluator.holds(skeleton_.nodes[used].predicate);
      });
      next = leads_on == node.uses.end() ? std::nullopt : std::optional(*leads_on);
    }
  }

  bool take(Trace& trace, const checker::Witness& witness, Evaluator& evaluator) const {
    context_.poll();
    Move move = checker::move_of(witness, evaluator);
    if (!evaluator.take(skeleton_.system->commands()[move.command], move)) return false;
    trace.moves.push_back(std::move(move));
    return true;
  }

  void take_path(Trace& trace, const checker::Path& path, Evaluator& evaluator) const {
    if (path.loop) trace.loop_start = trace.moves.size();
    for (const checker::Path::Run& run : path.steps) {
      for (std::uint32_t i = 0; i < run.count; ++i) take(trace, skeleton_.moves[run.move], evaluator);
    }
  }

  void take_step(Trace& trace, const checker::Node& node, Evaluator& evaluator) const {
    const Vertex& vertex = closure_[node.vertex];
    std::vector<checker::Witness> witnesses;
    for (const std::uint32_t move : node.moves.value_or(std::vector<std::uint32_t>{}))
      witnesses.push_back(skeleton_.moves[move]);
    if (!node.moves) {
      for (const CommandId id : skeleton_.system->labelled(vertex.label)) witnesses.push_back({id, {}});
    }
    const Vertex& child = closure_[vertex.children[0]];
    const auto holds = [&](std::uint32_t used) { return evaluator.holds(skeleton_.nodes[used].predicate); };
    const State before = evaluator.state();
    for (const checker::Witness& witness : witnesses) {
      if (!take(trace, witness, evaluator)) continue;
      if (child.kind == Vertex::Kind::atom ? evaluator.holds(child.signal) : std::ranges::any_of(node.uses, holds))
        return;
      trace.moves.pop_back();
      for (Var var{}; var < before.size(); ++var) evaluator.set(var, before[var]);
    }
    throw std::logic_error("a diamond's node has no move");
  }

  const Goal& goal_;
  const checker::Skeleton& skeleton_;
  Closure closure_;
  const Context& context_;
  std::size_t paths_ = 1;  // finished or begun
  std::vector<Trace> traces_;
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

std::vector<Trace> traces_of(const Goal& goal, const checker::Skeleton& skeleton, const Context& context) {
  if (skeleton.root_state) return TraceReader(goal, skeleton, context).read(*skeleton.root_state);
  const std::optional<State> subject = subject_of(skeleton);
  if (!subject) return {};
  std::vector<Trace> traces = TraceReader(goal, skeleton, context).read(*subject);
  if (std::ranges::all_of(traces, [](const Trace& trace) { return trace.moves.empty(); })) traces.clear();
  return traces;
}

}  // namespace warrant
