#include "prover/invariants/regression.hpp"

#include <algorithm>
#include <utility>

#include "logic/step.hpp"
#include "prover/invariants/achievers.hpp"
#include "prover/invariants/cases.hpp"
#include "prover/invariants/guesser.hpp"
#include "prover/invariants/kinship.hpp"
#include "prover/invariants/parts.hpp"
#include "prover/invariants/team.hpp"
#include "prover/invariants/walks.hpp"
#include "prover/search/start.hpp"
#include "prover/search/strategies.hpp"

namespace warrant {
namespace {

class Regression {
 public:
  Regression(const Reachability& problem, Temper temper, Team& team, const Context& context)
      : problem_(problem),
        temper_(temper),
        team_(team),
        circuit_(*problem.circuit),
        step_(circuit_),
        oracle_(circuit_, context),
        initial_(circuit_, context),
        samples_(circuit_, problem.commands),
        walks_(circuit_, problem, initial_, samples_, context),
        guesser_(circuit_, problem.commands, samples_),
        achievers_(circuit_, problem.commands),
        kinship_(circuit_, problem.commands),
        parts_(split_into_parts(circuit_, problem.commands, split_into_cases(circuit_, problem.target))),
        one_start_(only_state(circuit_, problem.initial, circuit_.variable_count()).has_value()) {
    oracle_.assume(problem.constraint);
    initial_.assume(problem.constraint);
    initial_.assume(problem.initial);
    for (const Signal part : circuit_.disjuncts(problem.target)) kinship_.relate_sides(circuit_, part);
    team.set_parts(parts_.size());
  }

  [[nodiscard]] std::uint64_t work() const {
    return oracle_.work() + initial_.work() + samples_.work() + walks_.work() + steps_;
  }
  [[nodiscard]] bool too_large() const { return samples_.bytes() > (400U << 20U) || circuit_.size() > 8'000'000; }
  // Where it suits a system, the invariant is no larger than the system.
  [[nodiscard]] bool gaining() const {
    return lemmas_.size() < 200 + problem_.circuit->size() &&
           wrong_guesses_ < 200 + 4 * lemmas_.size() + 4 * problem_.commands.size();
  }
  [[nodiscard]] bool finishing_cases() const {
    return (work() - work_before_case_) * finished_cases_ < 16 * work_before_case_ && finished_cases_ > 0;
  }
  // It has finished parts, and the present one has not yet cost much more than they did.
  [[nodiscard]] bool steady() const {
    return finished_parts_ > 0 && (work() - work_before_part_) * finished_parts_ < 4 * work_before_part_;
  }
  // False if it has finished its part, and no other is left.
  bool has_part() {
    if (part_ != nullptr) return true;
    const std::optional<std::size_t> index = team_.take();
    if (!index) return false;
    part_ = &parts_[*index];
    next_case_ = 0;
    work_before_part_ = work();
    if (!local_) return true;
    strays_ = 0;
    samples_before_ += samples_.size();
    samples_.clear();
    walks_.keep_to(part_->commands);
    steps_to_walk_ = 16;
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
      oracle_.guide(*start);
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
    std::size_t leans_on = SIZE_MAX;  // the first unproved lemma that its proof, or a proof begun for it, has used
  };

  // A cube to exclude. From each of its states, the move leads to the violation of the lemma below it on the stack.
  struct Obligation {
    Cube cube;
    Move move = {};
    std::optional<std::size_t> lemma = {};
    std::vector<CommandId> commands = {};  // those that may still break the lemma
  };

  std::optional<Reached> guess() {
    Obligation& top_most = stack_.back();
    if (const std::optional<Samples::Id> sample = samples_.find(top_most.cube)) return reached(*sample);
    const Cube& parent = stack_.size() > 1 ? lemmas_[*stack_.end()[-2].lemma].literals : top_most.cube;
    Lemma lemma{temper_ == Temper::bold ? guesser_.generalise(top_most.cube)
                                        : guesser_.generalise_cautiously(top_most.cube, parent)};
    if (lemma.literals.size() == 2) try_group(lemma);
    lemma.signal = lemma.group ? circuit_.at_most_one(lemma.literals) : ~circuit_.all(lemma.literals);
    if (!one_start_ && initial_.implicant({~lemma.signal})) {
      if (const std::optional<State> start = initial_.model({~lemma.signal})) {
        samples_.add_start(*start);
        if (lemma.group) kinship_.disappoint(lemma.literals[0]);
        return std::nullopt;
      }
    }
    top_most.commands = lemma.group ? achievers_.of_any(lemma.literals) : achievers_.of_all(lemma.literals);
    steps_ += top_most.commands.size() / 50;
    top_most.lemma = lemmas_.size();
    add(std::move(lemma));
    return std::nullopt;
  }

  void try_group(Lemma& lemma) {
    // A negated literal is kin only by way of the target, which is too little for a cautious guess.
    if (temper_ == Temper::cautious && std::ranges::any_of(lemma.literals, &Signal::negated)) return;
    if (!kinship_.are_kin(lemma.literals[0], lemma.literals[1])) return;
    std::vector<Signal> group = lemma.literals;
    samples_.extend_exclusion(group, [&](Signal member) { return kinship_.next_of_kin(member); });
    if (group.size() < 4) return;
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
    Obligation& top_most = stack_.back();
    const std::size_t index = *top_most.lemma;
    if (top_most.commands.empty()) {
      stack_.pop_back();
      return finish(index);
    }
    const CommandId id = top_most.commands.back();
    const Command& command = problem_.commands[id];
    if (std::exchange(selected_, id) != id) step_.select(command);
    const Signal broken = ~step_.after(lemmas_[index].signal);
    steps_ += lemmas_[index].literals.size() / 20;
    const std::optional<Cube> cube = broken == bottom ? std::nullopt : oracle_.implicant({command.guard, broken});
    if (!cube) {
      if (broken != bottom) note_support(lemmas_[index]);
      top_most.commands.pop_back();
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
    if (!oracle_.core_is_whole()) lemma.leans_on = std::min(lemma.leans_on, *stack_.front().lemma);
    for (const Signal fact : oracle_.core()) {
      const auto found = lemma_of_.find(fact);
      if (found != lemma_of_.end() && !lemmas_[found->second].proved)
        lemma.leans_on = std::min(lemma.leans_on, found->second);
    }
  }

  // Lemmas that lean only on each other are proved together, like a strongly connected component.
  void finish(std::size_t index) {
    if (lemmas_[index].leans_on >= index) {
      for (std::size_t later = index; later < lemmas_.size(); ++later) lemmas_[later].proved = true;
      return;
    }
    Lemma& parent = lemmas_[*stack_.back().lemma];
    parent.leans_on = std::min(parent.leans_on, lemmas_[index].leans_on);
  }

  // Drops the lemma, and each later one that may lean on it.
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
    walks_.look_around(samples_.add_successor(sample, move).value());
    // Samples are worth their cost only once guesses go wrong.
    steps_to_walk_ = walks_.stale() ? 12 : 48;
    ++wrong_guesses_;
    if (local_ && !std::ranges::binary_search(part_->commands, move.command) && ++strays_ > 40) {
      local_ = false;
      walks_.keep_to(every_command(problem_.commands));
    }
    give_up_guess();
    return std::nullopt;
  }

  // New samples may refute a guess deep in the stack, and with it the need for all that stands above.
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
    if (lemmas_[*below.lemma].group) kinship_.disappoint(lemmas_[*below.lemma].literals[0]);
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
    return team_.finish(std::move(result));
  }

  Reachability problem_;
  Temper temper_;
  Team& team_;
  Circuit circuit_;
  Step step_;
  std::optional<CommandId> selected_;
  Oracle oracle_;  // its facts are the constraint, then the lemmas
  Oracle initial_;
  Samples samples_;
  Walks walks_;
  Guesser guesser_;
  Achievers achievers_;
  Kinship kinship_;
  std::vector<Part> parts_;
  bool one_start_;
  const Part* part_ = nullptr;
  std::size_t next_case_ = 0;
  bool local_ = true;       // each part has samples of its own, from its own commands
  std::size_t strays_ = 0;  // how often this part has needed others
  std::size_t finished_cases_ = 0;
  std::uint64_t work_before_case_ = 0;
  std::size_t finished_parts_ = 0;
  std::uint64_t work_before_part_ = 0;
  std::size_t samples_before_ = 0;
  std::vector<Lemma> lemmas_;
  std::size_t published_ = 0;  // the team has so many of them
  std::vector<Obligation> stack_;
  std::uint64_t steps_ = 0;
  std::size_t wrong_guesses_ = 0;
  std::size_t steps_to_walk_ = 0;
  std::unordered_map<Signal, std::size_t> lemma_of_;
};

class RegressionStrategy final : public SteppedStrategy {
 public:
  RegressionStrategy(const Reachability& problem, Temper temper, std::shared_ptr<Team> team, const Context& context)
      : SteppedStrategy(problem.circuit->size() / 10 +
                        (temper == Temper::bold ? 0 : 5'000 + problem.circuit->size() / 2)),
        problem_(&problem),
        temper_(temper),
        team_(std::move(team)),
        context_(&context) {}
  ~RegressionStrategy() override {
    if (search_) search_->report(*context_);
  }

  [[nodiscard]] unsigned shares() const override {
    if (temper_ == Temper::cautious) return search_ && search_->finishing_cases() ? 4 : 1;
    if (search_ && search_->steady()) return 64;
    return !search_ || search_->gaining() ? 8 : 1;
  }

 private:
  std::optional<Reached> step(const std::stop_token& /*stop*/) override {
    if (!search_) search_.emplace(*problem_, temper_, *team_, *context_);
    if (search_->too_large() || !search_->has_part()) return give_up();
    const std::uint64_t before = search_->work();
    std::optional<Reached> answer = search_->advance();
    spend(search_->work() - before);
    return answer;
  }

  const Reachability* problem_;
  Temper temper_;
  std::shared_ptr<Team> team_;
  const Context* context_;
  std::optional<Regression> search_;
};

}  // namespace

std::vector<std::unique_ptr<Strategy>> make_regressions(const Reachability& problem, Temper temper, std::size_t count,
                                                        const Context& context) {
  const auto team = std::make_shared<Team>();
  // A member that finds no part left has set up in vain, and a small target has no parts.
  const std::size_t target_gates = problem.circuit->cone({&problem.target, 1}).size();
  count = std::min({count, most_parts(problem.commands), 1 + target_gates / 32});
  std::vector<std::unique_ptr<Strategy>> members;
  while (members.size() < count)
    members.push_back(std::make_unique<RegressionStrategy>(problem, temper, team, context));
  return members;
}

}  // namespace warrant
