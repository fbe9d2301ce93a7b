// Greedy best-first search for long traces, guided by relaxed plans.
//
// Estimates are made late, and preferred moves have a queue of their own: Richter and Helmert, "Preferred Operators and
// Deferred Evaluation in Satisficing Planning", ICAPS 2009. Each relaxed plan is also followed for as long as it
// applies: Vidal, "A Lookahead Strategy for Heuristic Search Planning", ICAPS 2004. A state with no choice gets no
// estimate, since most steps of an agent's plan are forced.
#include <array>
#include <queue>

#include "logic/substitution.hpp"
#include "prover/search/relaxation.hpp"
#include "prover/search/start.hpp"
#include "prover/search/state_tree.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Guided final : public SteppedStrategy {
 public:
  Guided(const Reachability& problem, const Context& context, bool to_deadlock)
      : SteppedStrategy(problem.circuit->size() / 8 + problem.commands.size() / 2),
        problem_(&problem),
        context_(&context),
        to_deadlock_(to_deadlock) {}
  ~Guided() override { context_->count("relaxed plans", estimates_); }

  // It is progressing if its best estimate fell during the second half of its work so far.
  [[nodiscard]] unsigned shares() const override {
    return spent() <= 2 * last_progress_ ? share::progressing : share::least;
  }

 private:
  static constexpr std::uint32_t unplanned = ~std::uint32_t{0};

  using Entry = std::pair<std::uint32_t, StateId>;  // the estimate of an ancestor, and a state
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  std::optional<Reached> step(const std::stop_token& /*stop*/) override {
    if (!relaxation_) return begin();
    if (all_.empty() || tree_->bytes() + all_.size() * sizeof(Entry) > tuning::guided::most_bytes) return give_up();
    const bool prefer = !preferred_.empty() && preferred_turns_ >= 0;
    preferred_turns_ = prefer ? preferred_turns_ - 1 : std::max(preferred_turns_, 0);
    Queue& queue = prefer ? preferred_ : all_;
    const Entry entry = queue.top();
    queue.pop();
    if (!expanded_[entry.second]) expand(entry, prefer);
    const bool stalled = spent() > tuning::guided::least_stall_work + tuning::guided::stall_ratio * last_progress_;
    spend((machine_->take_work() + relaxation_->take_work()) * (stalled ? tuning::guided::stalled_cost_factor : 1));
    return found_ ? std::optional<Reached>(tree_->trace_to(*found_, *machine_)) : std::nullopt;
  }

  std::optional<Reached> begin() {
    const Circuit& circuit = *problem_->circuit;
    const State pinned = pinned_values(circuit, problem_->initial);
    if (to_deadlock_ && (problem_->shortest || !restrict_target(pinned))) return give_up();
    if (!relaxation_.emplace(to_deadlock_ ? restricted_ : *problem_, *context_).explore(pinned)) {
      return to_deadlock_ ? give_up() : std::optional<Reached>(relaxation_->unreached_facts());
    }
    if (problem_->shortest || !machine_.emplace(*problem_, *context_).usable()) return give_up();
    std::optional<std::vector<Word>> starts = machine_->starts();
    if (!starts) {
      const std::array conjuncts{problem_->constraint, problem_->initial};
      const std::optional<State> start = satisfy(circuit, conjuncts, State(circuit.variable_count()), *context_);
      if (!start) return give_up();
      starts = machine_->pack(*start);
    }
    tree_.emplace(machine_->width());
    places_.assign(problem_->commands.size(), unplanned);
    for (std::size_t at = 0; at < starts->size(); at += machine_->width()) {
      discover(&(*starts)[at], StateTree::no_parent, 0, 0, false);
    }
    return found_ ? std::optional<Reached>(tree_->trace_to(*found_, *machine_)) : std::nullopt;
  }

  // Relaxed plans give no guidance to a target such as `halted`: in the relaxed problem, adopting any plan seems to
  // disable all the other commands. So the estimates are made for the part of the target in which the variable with the
  // most values has its first value again. False if there is no such variable, or the target fixes it anyway.
  bool restrict_target(const State& pinned) {
    const Circuit& circuit = *problem_->circuit;
    const std::vector<Var> read = circuit.support({&problem_->target, 1});
    const auto widest = std::ranges::max_element(read, {}, [&](Var var) { return circuit.domain_size(var); });
    if (widest == read.end() || circuit.domain_size(*widest) <= 2 || pinned[*widest] == unpinned) return false;
    if (pinned_values(circuit, problem_->target)[*widest] != unpinned) return false;
    Substitution at_first_value(restricted_circuit_.emplace(circuit));
    at_first_value.assign(*widest, pinned[*widest]);
    restricted_ = *problem_;
    restricted_.circuit = &*restricted_circuit_;
    restricted_.target = at_first_value(problem_->target);
    return true;
  }

  bool discover(const Word* state, StateId parent, MoveId move, std::uint32_t estimate, bool preferred) {
    if (found_ || !tree_->add(state, parent, move)) return false;
    const StateId id = tree_->size() - 1;
    if (machine_->is_target(state)) found_ = id;
    expanded_.push_back(false);
    all_.emplace(estimate, id);
    if (preferred) preferred_.emplace(estimate, id);
    return true;
  }

  void expand(Entry entry, bool preferred) {
    const StateId id = entry.second;
    expanded_[id] = true;
    const std::size_t count = machine_->expand((*tree_)[id]);
    if (count == 1) {
      discover(machine_->successor(0), id, machine_->move_to(0), entry.first, preferred);
    }
    if (count <= 1) return;
    ++estimates_;
    if (!relaxation_->explore(machine_->unpack((*tree_)[id]))) return;
    const std::vector<CommandId> plan = relaxation_->plan();
    const auto estimate = static_cast<std::uint32_t>(plan.size());
    if (estimate < best_) {
      best_ = estimate;
      last_progress_ = spent();
      preferred_turns_ = tuning::guided::boost_turns;
    }
    mark(plan);
    look_ahead(id, estimate);
    mark(plan);
    machine_->expand((*tree_)[id]);
    for (std::size_t index = 0; index < count; ++index) {
      discover(machine_->successor(index), id, machine_->move_to(index), estimate, place(index) != unplanned);
    }
    for (const CommandId command : plan) places_[command] = unplanned;
  }

  void mark(const std::vector<CommandId>& plan) {
    for (auto place = static_cast<std::uint32_t>(plan.size()); place-- > 0;) places_[plan[place]] = place;
  }
  // Where the command that leads to a successor stands in the relaxed plan.
  std::uint32_t& place(std::size_t successor) { return places_[machine_->command_of(machine_->move_to(successor))]; }

  // Takes the earliest command of the plan that is enabled, or a forced move, for as long as that leads to new states.
  void look_ahead(const StateId from, std::uint32_t estimate) {
    StateId at = from;
    for (std::uint32_t steps = 0; steps < tuning::guided::moves_per_command * estimate; ++steps) {
      const std::size_t count = machine_->expand((*tree_)[at]);
      std::size_t best = 0;
      for (std::size_t index = 1; index < count; ++index) {
        if (place(index) < place(best)) best = index;
      }
      if (count == 0 || (count > 1 && place(best) == unplanned)) break;
      place(best) = unplanned;
      if (!discover(machine_->successor(best), at, machine_->move_to(best), estimate, at == from)) break;
      at = tree_->size() - 1;
    }
    if (at != from) preferred_.emplace(estimate - 1, at);
  }

  const Reachability* problem_;
  const Context* context_;
  bool to_deadlock_;
  std::optional<Circuit> restricted_circuit_;
  Reachability restricted_{};
  std::optional<Relaxation> relaxation_;
  std::optional<Machine> machine_;
  std::optional<StateTree> tree_;
  std::vector<bool> expanded_;
  Queue all_;
  Queue preferred_;
  int preferred_turns_ = 0;  // the preferred queue has the turn while this is not negative
  std::vector<std::uint32_t> places_;
  std::optional<StateId> found_;
  std::uint32_t best_ = unplanned;
  std::uint64_t last_progress_ = 0;
  std::uint64_t estimates_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> make_guided(const Reachability& problem, const Context& context) {
  return std::make_unique<Guided>(problem, context, false);
}

std::unique_ptr<Strategy> make_guided_to_deadlock(const Reachability& problem, const Context& context) {
  return std::make_unique<Guided>(problem, context, true);
}

}  // namespace warrant
