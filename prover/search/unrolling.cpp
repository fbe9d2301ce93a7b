// Bounded model checking: Biere, Cimatti, Clarke and Zhu, "Symbolic Model Checking without BDDs", TACAS 1999. It finds
// shortest traces where the inputs are too many to list. The steps are built into one hash-consed circuit, so that
// what the initial state fixes never reaches the solver.
#include <algorithm>
#include <utility>

#include "logic/diagnostic.hpp"
#include "prover/search/start.hpp"
#include "prover/search/step_circuit.hpp"
#include "prover/search/strategies.hpp"
#include "prover/solvers/tseitin.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// The paths of exactly `depth()` steps from an initial state.
class Paths {
 public:
  Paths(const Reachability& problem, const Context& context)
      : problem_(&problem),
        context_(&context),
        step_(*problem.circuit, problem.commands, context),
        start_(pinned_values(*problem.circuit, problem.initial)),
        encoded_(unrolled_, context) {
    Circuit& circuit = step_.circuit();
    std::vector<Signal> firings;
    for (CommandId id{}; id < problem.commands.size(); ++id) firings.push_back(step_.fires(id));
    moves_ = circuit.any(firings);
    for (NodeId node{1}; node < problem.circuit->size(); ++node) {
      if (circuit.is_atom(node) && !circuit.reads_input(Signal::of(node))) {
        latches_.emplace_back(node, step_.next(Signal::of(node)));
      }
    }
    for (Var var{}; var < circuit.variable_count(); ++var) {
      if (circuit.is_input(var)) inputs_.push_back(var);
    }
    // The first variables of the unrolled circuit are those of the start.
    for (Var var{}; var < start_.size(); ++var) unrolled_.add_variable(circuit.domain_size(var));
    std::vector<Signal> state;
    for (const auto& latch : latches_) {
      const Var var = circuit.variable(latch.first);
      const Value value = circuit.value(latch.first);
      state.push_back(start_[var] == unpinned ? unrolled_.is(var, value) : top.negated_if(start_[var] != value));
    }
    enter(state);
    encoded_.require(image(problem.initial));
    encoded_.require(image(problem.constraint));
  }

  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] std::size_t gates() const { return unrolled_.size(); }
  CircuitSolver& encoded() { return encoded_; }
  std::uint64_t work() { return encoded_.solver().work() + copied_ / 16 + gates() / 2; }
  Signal ends_in_target() { return image(problem_->target); }

  void extend() {
    encoded_.require(image(moves_));
    std::vector<Signal> state;
    state.reserve(latches_.size());
    for (const auto& latch : latches_) state.push_back(image(latch.second));
    ++depth_;
    enter(state);
  }

  // The copy of each input in each step, the selector left out.
  [[nodiscard]] std::vector<Var> input_copies() const {
    std::vector<Var> copies;
    for (std::size_t step = 0; step < depth_; ++step) {
      for (std::size_t index = 0; index + 1 < inputs_.size(); ++index) copies.push_back(input_copy(step, index));
    }
    return copies;
  }
  Literal is_zero(Var copy) { return encoded_.literal(unrolled_.is(copy, Value{0})); }

  // After `sat`.
  Trace trace() {
    Trace trace{start_, std::vector<Move>(depth_), {}};
    for (Var var{}; var < start_.size(); ++var) {
      if (start_[var] == unpinned) trace.start[var] = encoded_.value(var);
    }
    for (std::size_t step = 0; step < depth_; ++step) {
      trace.moves[step].command = static_cast<CommandId>(encoded_.value(input_copy(step, inputs_.size() - 1)));
      for (std::size_t index = 0; index + 1 < inputs_.size(); ++index) {
        const Value value = encoded_.value(input_copy(step, index));
        if (value != 0) trace.moves[step].inputs.emplace_back(inputs_[index], value);
      }
    }
    return trace;
  }

 private:
  [[nodiscard]] Var input_copy(std::size_t step, std::size_t index) const {
    return static_cast<Var>(start_.size() + step * inputs_.size() + index);
  }

  void enter(const std::vector<Signal>& state) {
    const Circuit& circuit = step_.circuit();
    images_.assign(circuit.size(), std::nullopt);
    images_[0] = top;
    for (std::size_t index = 0; index < state.size(); ++index) images_[latches_[index].first] = state[index];
    for (const Var input : inputs_) {
      const std::uint32_t size = circuit.domain_size(input);
      const Var copy = unrolled_.add_variable(size, true);
      for (Value value{size <= 2 ? 1U : 0U}; value < size; ++value) {
        images_[circuit.is(input, value).node()] = unrolled_.is(copy, value);
      }
    }
  }

  Signal image(Signal signal) {
    if (!images_[signal.node()]) {
      context_->poll();
      const std::size_t base = operands_.size();
      for (const Signal operand : step_.circuit().operands(signal.node())) {
        operands_.push_back(image(operand));
        ++copied_;
        if (operands_.back() == bottom) break;
      }
      images_[signal.node()] = unrolled_.all(std::span(operands_).subspan(base));
      operands_.resize(base);
    }
    return images_[signal.node()]->negated_if(signal.negated());
  }

  const Reachability* problem_;
  const Context* context_;
  StepCircuit step_;
  Signal moves_;
  std::vector<std::pair<NodeId, Signal>> latches_;  // each atom of the state, and its next value
  std::vector<Var> inputs_;                         // the selector is the last
  State start_;
  Circuit unrolled_;
  CircuitSolver encoded_;
  std::vector<std::optional<Signal>> images_;  // in the last state
  std::vector<Signal> operands_;
  std::size_t depth_ = 0;
  std::uint64_t copied_ = 0;
};

class Unrolling final : public SteppedStrategy {
 public:
  Unrolling(const Reachability& problem, const Context& context, std::size_t max_gates)
      : SteppedStrategy(100 + problem.circuit->size() + 2 * problem.commands.size()),
        problem_(&problem),
        context_(&context),
        max_gates_(max_gates) {}
  ~Unrolling() override { context_->peak(peak::depth, paths_ ? paths_->depth() : 0); }

  // Where only a shortest trace will do, it is usually this strategy that must find it. It asks for more work once it
  // has shown that it can unroll some steps.
  [[nodiscard]] unsigned shares() const override {
    return problem_->shortest && paths_ && paths_->depth() >= tuning::unrolling::some_steps ? share::needed_to_refute
                                                                                            : share::least;
  }

 private:
  std::optional<Reached> step(const std::stop_token& stop) override {
    if (!paths_) paths_.emplace(*problem_, *context_);
    try {
      if (std::exchange(too_short_, false)) paths_->extend();
      if (paths_->gates() > max_gates_) return give_up();
      const Signal target = paths_->ends_in_target();
      Answer answer = Answer::unsat;
      if (target != bottom) {
        const Literal goal = paths_->encoded().literal(target);
        answer = paths_->encoded().solver().solve({&goal, 1}, {conflicts_, stop});
        if (answer == Answer::unsat) paths_->encoded().solver().add({-goal});
      }
      if (answer == Answer::sat) return paths_->trace();
      too_short_ = answer == Answer::unsat;
      if (!too_short_) conflicts_ += conflicts_ / 8;
    } catch (const LimitError&) {
      return give_up();
    }
    const std::uint64_t total = paths_->work();
    spend((total - std::exchange(charged_, total)) *
          (problem_->shortest || total < tuning::unrolling::fair_try ? 1 : tuning::unrolling::late_cost_factor));
    return std::nullopt;
  }

  const Reachability* problem_;
  const Context* context_;
  std::size_t max_gates_;
  std::optional<Paths> paths_;
  bool too_short_ = false;
  std::int64_t conflicts_ = 100;  // the limit of a query, which grows each time that it is reached
  std::uint64_t charged_ = 0;
};

// First drops inputs until no more can go. Then, if a cardinality constraint on them is small enough, looks for traces
// that set fewer.
class InputMinimiser {
 public:
  InputMinimiser(const Reachability& problem, std::size_t depth, const Context& context)
      : context_(&context), paths_(problem, context), solver_(&paths_.encoded().solver()) {
    while (paths_.depth() < depth) {
      context.poll();
      paths_.extend();
    }
    paths_.encoded().require(paths_.ends_in_target());
    for (const Var copy : paths_.input_copies()) {
      zeros_.push_back(paths_.is_zero(copy));
      solver_->prefer(zeros_.back());
    }
  }

  Trace minimise() {
    if (!improve({}, -1)) throw std::logic_error("a trace does not fit its own unrolling");
    drop_inputs();
    if (set_.empty() || set_.size() * zeros_.size() > tuning::unrolling::most_counter_variables) return best_;
    const std::vector<Literal> at_least = count(set_.size());
    while (!set_.empty() && improve({-at_least[set_.size() - 1]}, tuning::unrolling::most_conflicts)) drop_inputs();
    return best_;
  }

 private:
  bool improve(const std::vector<Literal>& assumptions, std::int64_t conflicts) {
    const Answer answer = solver_->solve(assumptions, {conflicts, context_->stop});
    context_->poll();
    if (answer != Answer::sat) return false;
    best_ = paths_.trace();
    set_.clear();
    unset_.clear();
    for (const Literal zero : zeros_) (solver_->holds(zero) ? unset_ : set_).push_back(zero);
    return true;
  }

  void drop_inputs() {
    while (!set_.empty()) {
      solver_->constrain(set_);
      if (!improve(std::vector(unset_), -1)) return;
    }
  }

  // Sinz's sequential counter: literal i is implied by more than i inputs being set.
  std::vector<Literal> count(std::size_t limit) {
    std::vector<Literal> sums(limit, paths_.encoded().literal(bottom));
    for (const Literal zero : zeros_) {
      for (std::size_t level = limit; level-- > 0;) {
        const Literal sum = paths_.encoded().fresh();
        solver_->add({-sums[level], sum});
        solver_->add({zero, level == 0 ? sum : -sums[level - 1], sum});
        sums[level] = sum;
      }
    }
    return sums;
  }

  const Context* context_;
  Paths paths_;
  Solver* solver_;
  std::vector<Literal> zeros_;
  std::vector<Literal> set_;
  std::vector<Literal> unset_;
  Trace best_;
};

}  // namespace

std::unique_ptr<Strategy> make_unrolling(const Reachability& problem, const Context& context, std::size_t max_gates) {
  return std::make_unique<Unrolling>(problem, context, max_gates);
}

Trace minimise_inputs(const Reachability& problem, Trace trace, const Context& context) {
  if (std::ranges::all_of(trace.moves, [](const Move& move) { return move.inputs.empty(); })) return trace;
  return InputMinimiser(problem, trace.moves.size(), context).minimise();
}

}  // namespace warrant
