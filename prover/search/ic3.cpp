// IC3: Bradley, "SAT-Based Model Checking without Unrolling", VMCAI 2011, in the form of Eén, Mishchenko and Brayton,
// "Efficient Implementation of Property Directed Reachability", FMCAD 2011. Counterexamples to generalisation follow
// Hassan, Bradley and Somenzi, "Better Generalization in IC3", FMCAD 2013.
//
// Literals are `var = value` and `var != value`, and a predecessor is lifted through its one command, with no query.
#include <algorithm>
#include <queue>
#include <utility>

#include "prover/search/start.hpp"
#include "prover/search/step_solver.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// Whether cubes meet the initial states. That takes a solver only if there are several.
class InitialStates {
 public:
  InitialStates(const Reachability& problem, const Context& context) : problem_(&problem), context_(&context) {
    if (std::optional<State> start = sole_start(problem)) {
      sole_.emplace(*problem.circuit, std::move(*start));
    } else {
      encoded_.emplace(*problem.circuit, context);
      encoded_->require(problem.constraint);
      encoded_->require(problem.initial);
    }
  }

  // Literals of the cube that no initial state has together, or nothing if one is in the cube. Throws Stopped.
  std::optional<Cube> separating_literals(const Cube& cube) {
    if (sole_) {
      const auto differs = std::ranges::find_if(cube, [&](Signal literal) { return !sole_->holds(literal); });
      return differs == cube.end() ? std::nullopt : std::optional(Cube{*differs});
    }
    std::vector<Literal> assumptions;
    for (const Signal literal : cube) assumptions.push_back(encoded_->literal(literal));
    if (encoded_->solver().satisfiable(assumptions, *context_)) return std::nullopt;
    Cube core = cube;
    std::erase_if(core, [&](Signal literal) { return !encoded_->solver().failed(encoded_->literal(literal)); });
    return core;
  }

  // The initial state in the cube, after `separating_literals` has returned nothing.
  State found() {
    if (sole_) return sole_->state();
    State state(problem_->circuit->variable_count());
    for (Var var{}; var < state.size(); ++var) state[var] = encoded_->value(var);
    return state;
  }

 private:
  const Reachability* problem_;
  const Context* context_;
  std::optional<Evaluator> sole_;
  std::optional<CircuitSolver> encoded_;
};

class Ic3 final : public SteppedStrategy {
 public:
  Ic3(const Reachability& problem, const Context& context)
      : SteppedStrategy(100 + problem.circuit->size()), problem_(&problem), context_(&context) {}
  ~Ic3() override { context_->count("IC3 lemmas", lemmas_added_); }

  [[nodiscard]] unsigned shares() const override { return share::general_purpose; }

 private:
  struct Lemma {
    Cube cube;
    std::uint64_t signature;
  };
  // Each state of the cube leads to the target: by the move, into the cube of `successor`.
  struct Obligation {
    Cube cube;
    Move move;
    std::shared_ptr<const Obligation> successor;
  };
  struct Pending {
    std::size_t frame;
    std::uint64_t age;
    std::shared_ptr<const Obligation> obligation;

    bool operator<(const Pending& other) const { return frame != other.frame ? frame > other.frame : age < other.age; }
  };

  static std::uint64_t signature_of(const Cube& cube) {
    std::uint64_t signature = 0;
    for (const Signal literal : cube) signature |= std::uint64_t{1} << literal.code % 64;
    return signature;
  }
  static bool subsumes(const Lemma& general, const Lemma& special) {
    return (general.signature & ~special.signature) == 0 && std::ranges::includes(special.cube, general.cube);
  }
  [[nodiscard]] std::size_t last() const { return frames_.size() - 1; }

  std::optional<Reached> step(const std::stop_token& stop) override {
    if (!solver_) {
      solver_.emplace(*problem_, *context_);
      initial_.emplace(*problem_, *context_);
      activity_.resize(problem_->circuit->size());
    }
    stop_ = stop;
    // Subsumed lemmas slow the solver down. It is loaded afresh once they are many, and over half of what it has.
    if (subsumed_ > tuning::ic3::many_subsumed + (lemmas_added_ - subsumed_before_) / 2) reload();
    std::optional<Reached> answer;
    if (pushing_ != 0) {
      answer = push_next();
    } else {
      answer = queue_.empty() ? find_target() : block_next();
    }
    spend(solver_->take_work() + std::exchange(comparisons_, 0) / 256);
    return answer;
  }

  void reload() {
    solver_->reset();
    for (std::size_t frame = 1; frame <= last(); ++frame) {
      for (const Lemma& lemma : frames_[frame]) solver_->exclude(lemma.cube, frame);
    }
    subsumed_before_ += std::exchange(subsumed_, 0);
  }

  std::optional<Reached> find_target() {
    const Answer answer = solver_->meets_target(last(), stop_);
    if (answer == Answer::sat) return enqueue({solver_->target_cube(), {}, nullptr}, last());
    if (answer == Answer::unsat) {
      frames_.emplace_back();
      start_pushing(1);
    }
    return std::nullopt;
  }

  std::optional<Reached> enqueue(Obligation obligation, std::size_t frame) {
    if (initial_->separating_literals(obligation.cube)) {
      queue_.push({frame, ++clock_, std::make_shared<const Obligation>(std::move(obligation))});
      return std::nullopt;
    }
    Trace trace{initial_->found(), {}, {}};
    for (const Obligation* at = &obligation; at->successor; at = at->successor.get()) trace.moves.push_back(at->move);
    return trace;
  }

  std::optional<Reached> block_next() {
    const Pending pending = queue_.top();
    const Cube& cube = pending.obligation->cube;
    std::size_t blocked = blocked_until(cube, pending.frame);
    if (blocked == 0) {
      const Answer answer = solver_->enters(cube, pending.frame - 1, stop_);
      if (answer == Answer::unknown) return std::nullopt;
      if (answer == Answer::sat) {
        auto [before, move] = solver_->predecessor(cube);
        return enqueue({std::move(before), std::move(move), pending.obligation}, pending.frame - 1);
      }
      blocked = learn(reduced(cube), pending.frame, true);
    }
    queue_.pop();
    if (blocked < last()) queue_.push({blocked + 1, pending.age, pending.obligation});
    return std::nullopt;
  }

  // The last frame, not before `from`, whose lemma subsumes the cube, or 0.
  std::size_t blocked_until(const Cube& cube, std::size_t from) {
    const Lemma wanted{cube, signature_of(cube)};
    for (std::size_t frame = last(); frame >= from; --frame) {
      comparisons_ += frames_[frame].size();
      if (std::ranges::any_of(frames_[frame], [&](const Lemma& lemma) { return subsumes(lemma, wanted); }))
        return frame;
    }
    return 0;
  }

  // After `unsat`: the core, with enough other literals to exclude the initial states.
  Cube reduced(const Cube& cube) {
    Cube core = solver_->core(cube);
    if (initial_->separating_literals(core)) return core;
    Cube joined;
    std::ranges::set_union(core, initial_->separating_literals(cube).value(), std::back_inserter(joined));
    return joined;
  }

  // Generalises a cube that no step enters from the frame before, and adds it as late as it holds. Returns that frame.
  std::size_t learn(Cube cube, std::size_t frame, bool with_ctg) {
    Cube order = cube;
    std::ranges::stable_sort(order, {}, [&](Signal literal) { return activity_[literal.node()]; });
    Cube needed;
    for (const Signal literal : order) {
      Cube smaller = cube;
      if (std::erase(smaller, literal) == 0) continue;
      if (down(smaller, frame, needed, with_ctg)) {
        cube = std::move(smaller);
      } else {
        needed.push_back(literal);
      }
    }
    for (; frame < last() && solver_->enters(cube, frame, stop_) == Answer::unsat; ++frame) cube = reduced(cube);
    for (const Signal literal : cube) activity_[literal.node()] += bump_;
    // As in VSIDS, later lemmas count for more, and the activities are scaled down before they overflow.
    constexpr double largest_bump = 1e100;
    bump_ *= tuning::ic3::bump_growth;
    if (bump_ > largest_bump) {
      for (double& activity : activity_) activity /= bump_;
      bump_ = 1;
    }
    add_lemma(std::move(cube), frame);
    return frame;
  }

  // Shrinks the cube to one that is inductive relative to the frame before, blocking a few of its predecessors, the
  // counterexamples to generalisation (CTGs). It fails rather than drop a needed literal. This is the paper's ctgDown.
  bool down(Cube& cube, std::size_t frame, const Cube& needed, bool with_ctg) {
    for (int blocked = 0; initial_->separating_literals(cube);) {
      const Answer answer = solver_->enters(cube, frame - 1, stop_);
      if (answer == Answer::unsat) cube = reduced(cube);
      if (answer != Answer::sat || !with_ctg) return answer == Answer::unsat;
      const Cube before = solver_->predecessor(cube).cube;
      Cube joined = solver_->satisfied_part(cube);
      if (++blocked <= tuning::ic3::most_ctgs && frame > 1 && initial_->separating_literals(before) &&
          solver_->enters(before, frame - 2, stop_) == Answer::unsat) {
        learn(reduced(before), frame - 1, false);
        continue;
      }
      if (!std::ranges::all_of(needed, [&](Signal literal) { return std::ranges::binary_search(joined, literal); }))
        break;
      cube = std::move(joined);
      blocked = 0;
    }
    return false;
  }

  void add_lemma(Cube cube, std::size_t frame) {
    const std::uint64_t signature = signature_of(cube);
    Lemma lemma{std::move(cube), signature};
    for (std::size_t earlier = 1; earlier <= frame; ++earlier) {
      comparisons_ += 1 + frames_[earlier].size();
      subsumed_ += std::erase_if(frames_[earlier], [&](const Lemma& old) { return subsumes(lemma, old); });
    }
    solver_->exclude(lemma.cube, frame);
    frames_[frame].push_back(std::move(lemma));
    ++lemmas_added_;
  }

  void start_pushing(std::size_t frame) {
    pushing_ = frame < last() ? frame : 0;
    to_push_ = frames_[pushing_];
  }

  std::optional<Reached> push_next() {
    if (!to_push_.empty()) {
      const Lemma& lemma = to_push_.back();
      const bool present =
          std::ranges::any_of(frames_[pushing_], [&](const Lemma& kept) { return subsumes(kept, lemma); });
      const Answer answer = present ? solver_->enters(lemma.cube, pushing_, stop_) : Answer::sat;
      if (answer == Answer::unsat) add_lemma(reduced(lemma.cube), pushing_ + 1);
      if (answer != Answer::unknown) to_push_.pop_back();
      return std::nullopt;
    }
    if (!frames_[pushing_].empty()) {
      start_pushing(pushing_ + 1);
      return std::nullopt;
    }
    std::vector<Cube> cubes;
    for (std::size_t frame = pushing_; frame <= last(); ++frame) {
      for (const Lemma& lemma : frames_[frame]) cubes.push_back(lemma.cube);
    }
    return excluding(std::move(cubes));
  }

  const Reachability* problem_;
  const Context* context_;
  std::stop_token stop_;
  std::optional<StepSolver> solver_;
  std::optional<InitialStates> initial_;
  std::vector<std::vector<Lemma>> frames_{1};  // each lemma is listed under the last frame that it holds in
  std::priority_queue<Pending> queue_;
  std::size_t pushing_ = 0;  // the frame whose lemmas are being pushed forward, or 0
  std::vector<Lemma> to_push_;
  std::vector<double> activity_;
  double bump_ = 1;
  std::uint64_t clock_ = 0;
  std::uint64_t comparisons_ = 0;
  std::uint64_t lemmas_added_ = 0;
  std::uint64_t subsumed_ = 0;  // lemmas that the solver still has, though others subsume them
  std::uint64_t subsumed_before_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> make_ic3(const Reachability& problem, const Context& context) {
  return std::make_unique<Ic3>(problem, context);
}

}  // namespace warrant
