#include "prover/sat/oracle.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "prover/tuning.hpp"

namespace warrant {

Oracle::Oracle(const Circuit& circuit, Context context)
    : circuit_(&circuit), context_(std::move(context)), justifier_(circuit, context_.stop) {}

void Oracle::assume(Signal fact) {
  context_.poll();
  facts_.push_back(fact);
  justifier_.assume(fact);
}

void Oracle::retract(std::size_t count) {
  facts_.resize(std::min(count, facts_.size()));
  justifier_.retract(count);
  if (loaded_facts_ > count) solver_.reset();
}

Answer Oracle::try_justifier(std::span<const Signal> query, std::span<const Signal> preferred) {
  context_.poll();
  ++extra_work_;
  if (observer_ != nullptr && *observer_ && work() > observed_ + tuning::queries::work_between_reports) {
    const std::uint64_t before = std::exchange(observed_, work());
    (*observer_)(observed_ - before);
  }
  if (context_.solver != SolverKind::automatic) return Answer::unknown;
  const Answer answer = justifier_.solve(query, preferred, tuning::queries::justifier_conflicts);
  core_is_whole_ = answer == Answer::unsat;
  if (answer == Answer::unsat) core_ = justifier_.refutation().back().premises;
  return answer;
}

std::optional<State> Oracle::ask_solver(std::span<const Signal> query, std::span<const Signal> preferred) {
  if (!solver_ || ++solver_calls_ % tuning::queries::calls_per_solver == 0) {
    solver_.emplace(*circuit_, context_);
    loaded_facts_ = 0;
  }
  for (; loaded_facts_ < facts_.size(); ++loaded_facts_) solver_->require(facts_[loaded_facts_]);
  std::vector<Literal> assumptions;
  for (const Signal signal : query) assumptions.push_back(solver_->literal(signal));
  for (const Signal preference : preferred) solver_->solver().prefer(solver_->literal(preference));
  context_.count("solver calls");
  extra_work_ += 500 + circuit_->variable_count();
  if (!solver_->solver().satisfiable(assumptions, context_)) {
    core_.clear();
    for (std::size_t i = 0; i < query.size(); ++i) {
      if (solver_->solver().failed(assumptions[i])) core_.push_back(query[i]);
    }
    return std::nullopt;
  }
  State valuation(circuit_->variable_count());
  for (Var var{}; var < valuation.size(); ++var) valuation[var] = solver_->value(var);
  return valuation;
}

std::optional<Cube> Oracle::implicant(std::span<const Signal> query, std::span<const Signal> preferred) {
  const Answer answer = try_justifier(query, preferred);
  if (answer != Answer::unknown) return answer == Answer::sat ? std::optional(justifier_.implicant()) : std::nullopt;
  std::optional<State> valuation = ask_solver(query, preferred);
  if (!valuation) return std::nullopt;
  Evaluator evaluator(*circuit_, std::move(*valuation));
  std::vector<Signal> wanted(query.begin(), query.end());
  for (const Signal preference : preferred) wanted.push_back(preference.negated_if(!evaluator.holds(preference)));
  return lift(*circuit_, evaluator, wanted);
}

bool Oracle::has_implicant(std::span<const Signal> query) {
  return std::ranges::find(query, bottom) == query.end() && implicant(query);
}

std::vector<bool> Oracle::have_implicants(std::span<const std::vector<Signal>> queries) {
  const std::size_t batches = std::min(queries.size() / tuning::queries::least_batch, tuning::queries::most_batches);
  std::vector<char> answers(queries.size(), 1);
  if (batches < 2) {
    for (std::size_t index = 0; index < queries.size(); ++index) answers[index] = has_implicant(queries[index]) ? 1 : 0;
  } else {
    std::atomic<std::uint64_t> work = 0;
    tbb::parallel_for(std::size_t{0}, batches, [&](std::size_t batch) {
      Oracle oracle(*circuit_, context_);
      for (const Signal fact : facts_) oracle.assume(fact);
      for (std::size_t index = batch; index < queries.size(); index += batches)
        answers[index] = oracle.has_implicant(queries[index]) ? 1 : 0;
      work += oracle.work();
    });
    extra_work_ += work;
  }
  return {answers.begin(), answers.end()};
}

std::optional<State> Oracle::model(std::span<const Signal> query, std::span<const Signal> preferred) {
  Answer answer = try_justifier(query, preferred);
  if (answer == Answer::sat && !facts_.empty()) {
    std::vector<Signal> all(query.begin(), query.end());
    all.insert(all.end(), facts_.begin(), facts_.end());
    answer = try_justifier(all, preferred);
  }
  if (answer == Answer::unknown) return ask_solver(query, preferred);
  return answer == Answer::sat ? std::optional(complete(*circuit_, justifier_.implicant())) : std::nullopt;
}

}  // namespace warrant
