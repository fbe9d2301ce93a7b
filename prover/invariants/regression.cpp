#include "prover/invariants/regression.hpp"

#include <algorithm>
#include <utility>

#include "logic/step.hpp"
#include "prover/invariants/achievers.hpp"
#include "prover/invariants/cases.hpp"
#include "prover/invariants/guesser.hpp"
#include "prover/invariants/mutex_candidates.hpp"
#include "prover/invariants/part_queue.hpp"
#include "prover/invariants/parts.hpp"
#include "prover/invariants/walks.hpp"
#include "prover/search/start.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Regression {
 public:
  Regression(const Reachability& problem, Generalisation generalisation, PartQueue& queue, const Context& context)
      : problem_(problem),
        generalisation_(generalisation),
        queue_(queue),
        circuit_(*problem.circuit),
        step_(circuit_),
        oracle_(circuit_, context),
        initial_(circuit_, context),
        samples_(circuit_, problem.commands, context),
        walks_(circuit_, problem, initial_, samples_, context),
        guesser_(circuit_, problem.commands, samples_),
        achievers_(circuit_, problem.commands, context),
        mutexes_(circuit_, problem.commands, context),
        parts_(
            split_into_parts(circuit_, problem.commands, split_into_cases(circuit_, problem.target, context), context)),
        one_start_(only_state(circuit_, problem.initial, circuit_.variable_count()).has_value()) {
    oracle_.assume(problem.constraint);
    initial_.assume(problem.constraint);
    initial_.assume(problem.initial);
    for (const Signal states : circuit_.disjuncts(problem.target)) {
      context.poll();
      mutexes_.add_target_case(states);
    }
    queue.set_parts(parts_.size());
  }

  [[nodiscard]] std::uint64_t work() const {
    return oracle_.work() + initial_.work() + samples_.work() + walks_.work() + steps_;
  }
  // It gives up at this size, to leave memory for the other strategies.
  [[nodiscard]] bool too_large() const {
    return samples_.bytes() > tuning::regression::most_sample_bytes || circuit_.size() > tuning::regression::most_gates;
  }
  // Where regression suits a system, the invariant is no larger than the system, and each lemma and each command costs
  // only a few wrong guesses. Beyond that it is probably listing unreachable states one by one. The slack keeps a small
  // system from being judged by its first few guesses.
  [[nodiscard]] bool promising() const {
    const std::size_t most_lemmas = tuning::regression::slack + problem_.circuit->size();
    const std::size_t most_wrong_guesses = tuning::regression::slack + tuning::regression::wrong_guesses_each *
                                                                           (lemmas_.size() + problem_.commands.size());
    return lemmas_.size() < most_lemmas && wrong_guesses_ < most_wrong_guesses;
  }
  // It has finished some cases of the target, and the present one has not yet cost many times their average.
  [[nodiscard]] bool finishing_cases() const {
    return finished_cases_ > 0 &&
           (work() - work_before_case_) * finished_cases_ < tuning::regression::case_tolerance * work_before_case_;
  }
  // The same for parts, whose costs vary less, since each has many cases.
  [[nodiscard]] bool finishing_parts() const {
    return finished_parts_ > 0 &&
           (work() - work_before_part_) * finished_parts_ < tuning::regression::part_tolerance * work_before_part_;
  }
  // Takes the next part if it has finished its own. False if none is left.
  bool has_part() {
    if (part_ != nullptr) return true;
    const std::optional<std::size_t> index = queue_.take();
    if (!index) return false;
    part_ = &parts_[*index];
    next_case_ = 0;
    work_before_part_ = work();
    if (!local_) return true;
    foreign_moves_ = 0;
    samples_before_ += samples_.size();
    samples_.clear();
    walks_.restart_with(part_->commands);
    steps_to_walk_ = tuning::regression::first_walk_steps;
    return true;
  }
  void report(const Context& context) const {
    context.count("regression: lemmas", lemmas_.size());
    context.count("regression: wrong guesses", wrong_guesses_);
    context.count("regression: samples", samples_before_ + samples_.size());
    context.count("regression: parts", finished_parts_);
  }

  // One small piece of work.
  std::optional<Reached> advance() {
    ++steps_;
    if (samples_.size() == 0) {
      const std::optional<State> start = initial_.model({});
      if (!start) return Invariant{{StateClause{}}, {}};
      samples_.add_start(*start);
      oracle_.set_default_phases(*start);
    } else if (steps_to_walk_ > 0) {
      walks_.advance();
      if (--steps_to_walk_ == 0) review_guesses();
    } else if (stack_.empty()) {
      if (next_case_ == part_->cases.size()) return finish_part();
      if (std::optional<Cube> cube = oracle_.implicant({part_->cases[next_case_]})) {
        stack_.push_back({std::move(*cube)});
      } else {
        ++next_case_;
        ++finished_cases_;
        work_before_case_ = work();
      }
    } else if (stack_.back().lemma) {
      regress();
    } else {
      return guess();
    }
    return std::nullopt;
  }

 private:
  // "Not all of these literals", or for a group "at most one of them".
  struct Lemma {
    std::vector<Signal> literals;
    bool group = false;
    Signal signal = top;
    bool proved = false;
    // The first unproved lemma that its proof, or a proof begun for it, has used.
    std::size_t first_dependency = SIZE_MAX;
  };

  // A cube to exclude. From each of its states, the move leads to the violation of the lemma below it on the stack.
  struct Obligation {
    Cube cube;
    Move move = {};
    std::optional<std::size_t> lemma = {};
    std::vector<CommandId> commands = {};  // those that may still break the lemma
  };

  std::optional<Reached> guess() {
    Obligation& obligation = stack_.back();
    if (const std::optional<Samples::Id> sample = samples_.find(obligation.cube)) return reached(*sample);
    const Cube& parent = stack_.size() > 1 ? lemmas_[*stack_.end()[-2].lemma].literals : obligation.cube;
    Lemma lemma{generalisation_ == Generalisation::aggressive
                    ? guesser_.generalise(obligation.cube)
                    : guesser_.generalise_conservatively(obligation.cube, parent)};
    if (lemma.literals.size() == 2) try_group(lemma);
    lemma.signal = lemma.group ? circuit_.at_most_one(lemma.literals) : ~circuit_.all(lemma.literals);
    if (!one_start_ && initial_.implicant({~lemma.signal})) {
      if (const std::optional<State> start = initial_.model({~lemma.signal})) {
        samples_.add_start(*start);
        if (lemma.group) mutexes_.record_wrong_group(lemma.literals[0]);
        return std::nullopt;
      }
    }
    obligation.commands = lemma.group ? achievers_.of_any(lemma.literals) : achievers_.of_all(lemma.literals);
    steps_ += obligation.commands.size() / 50;
    obligation.lemma = lemmas_.size();
    add(std::move(lemma));
    return std::nullopt;
  }

  // Widens "not both" to "at most one of a group", if the samples allow it.
  void try_group(Lemma& lemma) {
    // A negated literal is a candidate only because of the shape of the target, which is too little evidence for a
    // conservative guess.
    if (generalisation_ == Generalisation::conservative && std::ranges::any_of(lemma.literals, &Signal::negated))
      return;
    if (!mutexes_.may_share_group(lemma.literals[0], lemma.literals[1])) return;
    std::vector<Signal> group = lemma.literals;
    samples_.extend_exclusion(group, [&](Signal member) { return mutexes_.neighbours(member); });
    if (group.size() < tuning::guesses::least_group) return;
    std::ranges::sort(group);
    lemma = {std::move(group), true};
  }

  void add(Lemma lemma) {
    lemma_of_[lemma.signal] = lemmas_.size();
    oracle_.assume(lemma.signal);
    lemmas_.push_back(std::move(lemma));
  }

  // Consecution: lemmas & guard -> lemma', for the next command.
  void regress() {
    Obligation& obligation = stack_.back();
    const std::size_t index = *obligation.lemma;
    if (obligation.commands.empty()) {
      stack_.pop_back();
      return finish(index);
    }
    const CommandId id = obligation.commands.back();
    const Command& command = problem_.commands[id];
    if (std::exchange(selected_, id) != id) step_.select(command);
    const Signal broken = ~step_.after(lemmas_[index].signal);
    steps_ += lemmas_[index].literals.size() / 20;
    const std::optional<Cube> cube = broken == bottom ? std::nullopt : oracle_.implicant({command.guard, broken});
    if (!cube) {
      if (broken != bottom) note_support(lemmas_[index]);
      obligation.commands.pop_back();
      return;
    }
    Cube inputs = *cube;
    std::erase_if(inputs, [&](Signal literal) { return !circuit_.reads_input(literal); });
    Move move{id, {}};
    if (!inputs.empty()) {
      State valuation = complete(circuit_, inputs);
      move = take_inputs(circuit_, valuation, id);
    }
    stack_.push_back({state_part(circuit_, *cube), std::move(move)});
  }

  void note_support(Lemma& lemma) {
    if (!oracle_.core_is_whole()) lemma.first_dependency = std::min(lemma.first_dependency, *stack_.front().lemma);
    for (const Signal fact : oracle_.core()) {
      const auto found = lemma_of_.find(fact);
      if (found != lemma_of_.end() && !lemmas_[found->second].proved)
        lemma.first_dependency = std::min(lemma.first_dependency, found->second);
    }
  }

  // No command breaks the lemma. If its proof used no earlier lemma that is still unproved, then it and all later ones
  // are inductive together. Otherwise it waits for that lemma.
  void finish(std::size_t index) {
    if (lemmas_[index].first_dependency >= index) {
      for (std::size_t later = index; later < lemmas_.size(); ++later) lemmas_[later].proved = true;
      return;
    }
    Lemma& parent = lemmas_[*stack_.back().lemma];
    parent.first_dependency = std::min(parent.first_dependency, lemmas_[index].first_dependency);
  }

  // Drops the lemma, and each later one whose proof may have used it.
  void withdraw(std::size_t index) {
    std::vector<Lemma> later(std::make_move_iterator(lemmas_.begin() + static_cast<std::ptrdiff_t>(index)),
                             std::make_move_iterator(lemmas_.end()));
    lemmas_.resize(index);
    oracle_.retract(1 + index);
    for (const Lemma& lemma : later) lemma_of_.erase(lemma.signal);
    for (Lemma& lemma : later) {
      if (lemma.proved) add(std::move(lemma));
    }
  }

  // The cube on top of the stack is reachable, so the guess below it is wrong.
  std::optional<Reached> reached(Samples::Id sample) {
    const Move move = std::move(stack_.back().move);
    stack_.pop_back();
    if (stack_.empty()) return samples_.trace_to(sample);
    walks_.explore_from(samples_.add_successor(sample, move).value());
    steps_to_walk_ = walks_.saturated() ? tuning::regression::saturated_walk_steps : tuning::regression::walk_steps;
    ++wrong_guesses_;
    // If commands of other parts keep refuting guesses, the parts are not independent. All commands are then sampled.
    if (local_ && !std::ranges::binary_search(part_->commands, move.command) &&
        ++foreign_moves_ > tuning::regression::most_foreign_moves) {
      local_ = false;
      walks_.restart_with(every_command(problem_.commands));
    }
    give_up_guess();
    return std::nullopt;
  }

  // New samples may refute a guess deep in the stack. The obligations above it arose from that guess, so they go too.
  void review_guesses() {
    const auto wrong = std::ranges::find_if(stack_, [&](const Obligation& obligation) {
      return obligation.lemma && !lemmas_[*obligation.lemma].group &&
             samples_.find(lemmas_[*obligation.lemma].literals);
    });
    if (wrong == stack_.end()) return;
    stack_.erase(wrong + 1, stack_.end());
    give_up_guess();
  }

  void give_up_guess() {
    Obligation& below = stack_.back();
    if (lemmas_[*below.lemma].group) mutexes_.record_wrong_group(lemmas_[*below.lemma].literals[0]);
    withdraw(*below.lemma);
    below.lemma.reset();
  }

  // With the stack empty, every lemma is proved.
  std::optional<Reached> finish_part() {
    part_ = nullptr;
    ++finished_parts_;
    Invariant result;
    for (const Lemma& lemma : std::span(lemmas_).subspan(std::exchange(published_, lemmas_.size()))) {
      if (lemma.group) {
        result.exclusions.push_back(lemma.literals);
      } else {
        StateClause& clause = result.clauses.emplace_back();
        for (const Signal literal : lemma.literals) clause.push_back(~literal);
      }
    }
    return queue_.finish(std::move(result));
  }

  Reachability problem_;
  Generalisation generalisation_;
  PartQueue& queue_;
  Circuit circuit_;
  Step step_;
  std::optional<CommandId> selected_;
  Oracle oracle_;  // its facts are the constraint, then the lemmas
  Oracle initial_;
  Samples samples_;
  Walks walks_;
  Guesser guesser_;
  Achievers achievers_;
  MutexCandidates mutexes_;
  std::vector<Part> parts_;
  bool one_start_;
  const Part* part_ = nullptr;
  std::size_t next_case_ = 0;
  bool local_ = true;              // each part has samples of its own, from its own commands
  std::size_t foreign_moves_ = 0;  // how often a command of another part has refuted a guess in this one
  std::size_t finished_cases_ = 0;
  std::uint64_t work_before_case_ = 0;
  std::size_t finished_parts_ = 0;
  std::uint64_t work_before_part_ = 0;
  std::size_t samples_before_ = 0;
  std::vector<Lemma> lemmas_;
  std::size_t published_ = 0;  // how many of them the queue has been given
  std::vector<Obligation> stack_;
  std::uint64_t steps_ = 0;
  std::size_t wrong_guesses_ = 0;
  std::size_t steps_to_walk_ = 0;
  std::unordered_map<Signal, std::size_t> lemma_of_;
};

class RegressionStrategy final : public SteppedStrategy {
 public:
  RegressionStrategy(const Reachability& problem, Generalisation generalisation, std::shared_ptr<PartQueue> queue,
                     const Context& context)
      : SteppedStrategy(work_before_start(problem, generalisation)),
        problem_(&problem),
        generalisation_(generalisation),
        queue_(std::move(queue)),
        context_(&context) {}
  ~RegressionStrategy() override {
    if (search_) search_->report(*context_);
  }

  [[nodiscard]] unsigned shares() const override {
    if (generalisation_ == Generalisation::conservative)
      return search_ && search_->finishing_cases() ? share::progressing : share::least;
    if (search_ && search_->finishing_parts()) return share::sure_to_finish;
    return !search_ || search_->promising() ? share::favourite : share::least;
  }

 private:
  // The cost of setting up. Conservative regression waits longer, so that an easy goal gets the smaller invariant.
  static std::uint64_t work_before_start(const Reachability& problem, Generalisation generalisation) {
    const std::size_t gates = problem.circuit->size();
    return gates / 10 +
           (generalisation == Generalisation::aggressive ? 0 : tuning::regression::conservative_delay + gates / 2);
  }

  std::optional<Reached> step(const std::stop_token& /*stop*/) override {
    if (!search_) search_.emplace(*problem_, generalisation_, *queue_, *context_);
    if (search_->too_large() || !search_->has_part()) return give_up();
    const std::uint64_t before = search_->work();
    std::optional<Reached> answer = search_->advance();
    spend(search_->work() - before);
    return answer;
  }

  const Reachability* problem_;
  Generalisation generalisation_;
  std::shared_ptr<PartQueue> queue_;
  const Context* context_;
  std::optional<Regression> search_;
};

}  // namespace

std::vector<std::unique_ptr<Strategy>> make_regressions(const Reachability& problem, Generalisation generalisation,
                                                        std::size_t count, const Context& context) {
  const auto queue = std::make_shared<PartQueue>();
  const std::size_t target_gates = problem.circuit->cone({&problem.target, 1}).size();
  count =
      std::min({count, most_parts(problem.commands), 1 + target_gates / tuning::regression::target_gates_per_worker});
  std::vector<std::unique_ptr<Strategy>> workers;
  while (workers.size() < count)
    workers.push_back(std::make_unique<RegressionStrategy>(problem, generalisation, queue, context));
  return workers;
}

}  // namespace warrant
