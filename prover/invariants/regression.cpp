#include "prover/invariants/regression.hpp"

#include <algorithm>
#include <utility>

#include "logic/frame.hpp"
#include "logic/step.hpp"
#include "prover/invariants/cases.hpp"
#include "prover/invariants/guesser.hpp"
#include "prover/invariants/kinship.hpp"
#include "prover/invariants/walks.hpp"
#include "prover/search/replay.hpp"
#include "prover/search/strategies.hpp"

namespace warrant {
namespace {

// For each literal, the commands that can make it true.
class Achievers {
 public:
  Achievers(const Circuit& circuit, std::span<const Command> commands)
      : circuit_(&circuit), by_variable_(circuit.variable_count()) {
    for (CommandId id = 0; id < commands.size(); ++id) {
      const std::vector<Signal> guard = circuit.conjuncts(commands[id].guard);
      for (const Update& update : commands[id].updates) {
        for (const Update::Case& option : update.cases) by_literal_[circuit.is(update.var, option.value)].push_back(id);
        if (circuit.domain_size(update.var) <= 2) continue;
        const std::optional<Value> before = pinned_value(circuit, guard, update.var);
        (before ? by_literal_[~circuit.is(update.var, *before)] : by_variable_[update.var]).push_back(id);
      }
    }
  }

  [[nodiscard]] std::vector<CommandId> of(const std::vector<Signal>& literals) const {
    std::vector<CommandId> ids;
    for (const Signal literal : literals) {
      if (const auto found = by_literal_.find(literal); found != by_literal_.end()) {
        ids.insert(ids.end(), found->second.begin(), found->second.end());
      }
      const std::vector<CommandId>& any = by_variable_[circuit_->variable(literal.node())];
      if (literal.negated()) ids.insert(ids.end(), any.begin(), any.end());
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

 private:
  const Circuit* circuit_;
  std::unordered_map<Signal, std::vector<CommandId>> by_literal_;
  std::vector<std::vector<CommandId>> by_variable_;
};

class Regression {
 public:
  Regression(const Reachability& problem, const Context& context)
      : problem_(problem),
        circuit_(*problem.circuit),
        step_(circuit_),
        oracle_(circuit_, context),
        initial_(circuit_, context),
        samples_(circuit_),
        walks_(circuit_, problem, initial_, samples_, context),
        guesser_(circuit_, problem.commands, samples_),
        achievers_(circuit_, problem.commands),
        kinship_(circuit_, problem.commands),
        cases_(split_into_cases(circuit_, problem.target)),
        one_start_(only_state(circuit_, problem.initial, circuit_.variable_count()).has_value()) {
    oracle_.assume(problem.constraint);
    initial_.assume(problem.constraint);
    initial_.assume(problem.initial);
    for (const Signal part : circuit_.disjuncts(problem.target)) kinship_.relate_sides(circuit_, part);
  }

  [[nodiscard]] std::uint64_t work() const {
    return oracle_.work() + initial_.work() + samples_.work() + walks_.work() + steps_;
  }
  [[nodiscard]] bool too_large() const { return samples_.bytes() > (600U << 20U) || circuit_.size() > 8'000'000; }
  [[nodiscard]] bool gaining() const {
    return wrong_guesses_ < 200 + 4 * lemmas_.size() + 4 * problem_.commands.size();
  }
  void report(const Context& context) const {
    context.count("regression: lemmas", lemmas_.size());
    context.count("regression: wrong guesses", wrong_guesses_);
    context.count("regression: samples", samples_.size());
  }

  // One small piece of work.
  std::optional<Reached> advance() {
    ++steps_;
    if (samples_.size() == 0) {
      const std::optional<State> start = initial_.model({});
      if (!start) return Invariant{{StateClause{}}, {}};
      samples_.add(*start);
      oracle_.guide(*start);
    } else if (steps_to_walk_ > 0) {
      --steps_to_walk_;
      walks_.advance();
    } else if (stack_.empty()) {
      if (next_case_ == cases_.size()) return invariant();
      if (std::optional<Cube> cube = oracle_.implicant({cases_[next_case_]})) {
        stack_.push_back({std::move(*cube)});
      } else {
        ++next_case_;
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
    Lemma lemma{guesser_.generalise(top_most.cube)};
    if (lemma.literals.size() == 2) try_group(lemma);
    lemma.signal = lemma.group ? circuit_.at_most_one(lemma.literals) : ~circuit_.all(lemma.literals);
    if (!one_start_ && initial_.implicant({~lemma.signal})) {
      if (const std::optional<State> start = initial_.model({~lemma.signal})) {
        samples_.add(*start);
        if (lemma.group) kinship_.disappoint(lemma.literals[0]);
        return std::nullopt;
      }
    }
    top_most.commands = achievers_.of(lemma.literals);
    steps_ += top_most.commands.size() / 50;
    top_most.lemma = lemmas_.size();
    add(std::move(lemma));
    return std::nullopt;
  }

  void try_group(Lemma& lemma) {
    const std::vector<Signal> kin = kinship_.kin(lemma.literals[0]);
    if (kin.size() < 4 || !std::ranges::binary_search(kin, lemma.literals[1])) return;
    std::vector<Signal> group = lemma.literals;
    samples_.extend_exclusion(group, kin);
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
    Evaluator evaluator(circuit_, samples_.state(sample));
    replay(evaluator, problem_.commands, move);
    walks_.look_around(samples_.add(evaluator.state(), sample, move));
    // Samples are worth their cost only once guesses go wrong.
    steps_to_walk_ = walks_.stale() ? 12 : 48;
    ++wrong_guesses_;
    steps_ += circuit_.variable_count() / 300;
    Obligation& below = stack_.back();
    if (lemmas_[*below.lemma].group) kinship_.disappoint(lemmas_[*below.lemma].literals[0]);
    withdraw(*below.lemma);
    below.lemma.reset();
    return std::nullopt;
  }

  [[nodiscard]] Invariant invariant() const {
    Invariant result;
    for (const Lemma& lemma : lemmas_) {
      if (lemma.group) {
        result.exclusions.push_back(lemma.literals);
      } else {
        StateClause& clause = result.clauses.emplace_back();
        for (const Signal literal : lemma.literals) clause.push_back(~literal);
      }
    }
    return result;
  }

  Reachability problem_;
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
  std::vector<Signal> cases_;
  bool one_start_;
  std::size_t next_case_ = 0;
  std::vector<Lemma> lemmas_;
  std::vector<Obligation> stack_;
  std::uint64_t steps_ = 0;
  std::size_t wrong_guesses_ = 0;
  std::size_t steps_to_walk_ = 16;
  std::unordered_map<Signal, std::size_t> lemma_of_;
};

class RegressionStrategy final : public SteppedStrategy {
 public:
  RegressionStrategy(const Reachability& problem, const Context& context)
      : SteppedStrategy(problem.circuit->size() / 10), problem_(&problem), context_(&context) {}
  ~RegressionStrategy() override {
    if (search_) search_->report(*context_);
  }

  [[nodiscard]] unsigned shares() const override { return !search_ || search_->gaining() ? 8 : 1; }

 private:
  std::optional<Reached> step(const std::stop_token& /*stop*/) override {
    if (!search_) search_.emplace(*problem_, *context_);
    if (search_->too_large()) return give_up();
    const std::uint64_t before = search_->work();
    std::optional<Reached> answer = search_->advance();
    spend(search_->work() - before);
    return answer;
  }

  const Reachability* problem_;
  const Context* context_;
  std::optional<Regression> search_;
};

}  // namespace

std::unique_ptr<Strategy> make_regression(const Reachability& problem, const Context& context) {
  return std::make_unique<RegressionStrategy>(problem, context);
}

}  // namespace warrant
