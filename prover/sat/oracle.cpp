#include "prover/sat/oracle.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <unordered_set>
#include <utility>

namespace warrant {

Oracle::Oracle(const Circuit& circuit, Context context)
    : circuit_(&circuit), context_(std::move(context)), justifier_(circuit) {}

void Oracle::assume(Signal fact) {
  facts_.push_back(fact);
  justifier_.assume(fact);
}

void Oracle::retract(std::size_t count) {
  facts_.resize(std::min(count, facts_.size()));
  justifier_.retract(count);
  if (loaded_facts_ > count) solver_.reset();
}

Answer Oracle::try_justifier(std::span<const Signal> query, std::span<const Signal> wishes) {
  constexpr std::size_t conflicts = 100;
  context_.poll();
  ++extra_work_;
  if (observer_ != nullptr && *observer_ && work() > observed_ + 1000) {
    const std::uint64_t before = std::exchange(observed_, work());
    (*observer_)(observed_ - before);
  }
  if (context_.solver != SolverKind::automatic) return Answer::unknown;
  const Answer answer = justifier_.solve(query, wishes, conflicts);
  core_is_whole_ = answer == Answer::unsat;
  if (answer == Answer::unsat) core_ = justifier_.refutation().back().premises;
  return answer;
}

std::optional<State> Oracle::ask_solver(std::span<const Signal> query, std::span<const Signal> wishes) {
  // The gates of past queries pile up in the solver.
  if (!solver_ || ++solver_calls_ % 500 == 0) {
    solver_.emplace(*circuit_, context_.solver);
    loaded_facts_ = 0;
  }
  for (; loaded_facts_ < facts_.size(); ++loaded_facts_) solver_->require(facts_[loaded_facts_]);
  std::vector<Literal> assumptions;
  for (const Signal signal : query) assumptions.push_back(solver_->literal(signal));
  for (const Signal wish : wishes) solver_->solver().prefer(solver_->literal(wish));
  context_.count("solver calls");
  extra_work_ += 500 + circuit_->variable_count();
  const Answer answer = solver_->solver().solve(assumptions, {-1, context_.stop});
  if (answer == Answer::unknown) throw Stopped{};
  if (answer == Answer::unsat) {
    core_.clear();
    for (std::size_t i = 0; i < query.size(); ++i) {
      if (solver_->solver().failed(assumptions[i])) core_.push_back(query[i]);
    }
    return std::nullopt;
  }
  State valuation(circuit_->variable_count());
  for (Var var = 0; var < valuation.size(); ++var) valuation[var] = solver_->value(var);
  return valuation;
}

std::optional<Cube> Oracle::implicant(std::span<const Signal> query, std::span<const Signal> wishes) {
  const Answer answer = try_justifier(query, wishes);
  if (answer != Answer::unknown) return answer == Answer::sat ? std::optional(justifier_.implicant()) : std::nullopt;
  std::optional<State> valuation = ask_solver(query, wishes);
  if (!valuation) return std::nullopt;
  Evaluator evaluator(*circuit_, std::move(*valuation));
  std::vector<Signal> wanted(query.begin(), query.end());
  for (const Signal wish : wishes) wanted.push_back(wish.negated_if(!evaluator.holds(wish)));
  return lift(*circuit_, evaluator, wanted);
}

std::vector<bool> Oracle::have_implicants(std::span<const std::vector<Signal>> queries) {
  const auto answer = [](Oracle& oracle, const std::vector<Signal>& query) {
    return std::ranges::find(query, bottom) == query.end() && oracle.implicant(query);
  };
  // Each run has an oracle of its own, and pays for assuming the facts again.
  const std::size_t runs = std::min<std::size_t>(queries.size() / 200, 8);
  std::vector<char> answers(queries.size(), 1);
  if (runs < 2) {
    for (std::size_t index = 0; index < queries.size(); ++index) answers[index] = answer(*this, queries[index]) ? 1 : 0;
  } else {
    std::atomic<std::uint64_t> work = 0;
    tbb::parallel_for(std::size_t{0}, runs, [&](std::size_t run) {
      Oracle oracle(*circuit_, context_);
      for (const Signal fact : facts_) oracle.assume(fact);
      for (std::size_t index = run; index < queries.size(); index += runs)
        answers[index] = answer(oracle, queries[index]) ? 1 : 0;
      work += oracle.work();
    });
    extra_work_ += work;
  }
  return {answers.begin(), answers.end()};
}

std::optional<State> Oracle::model(std::span<const Signal> query, std::span<const Signal> wishes) {
  Answer answer = try_justifier(query, wishes);
  if (answer == Answer::sat && !facts_.empty()) {
    std::vector<Signal> all(query.begin(), query.end());
    all.insert(all.end(), facts_.begin(), facts_.end());
    answer = try_justifier(all, wishes);
  }
  if (answer == Answer::unknown) return ask_solver(query, wishes);
  return answer == Answer::sat ? std::optional(complete(*circuit_, justifier_.implicant())) : std::nullopt;
}

Cube lift(const Circuit& circuit, Evaluator& evaluator, std::span<const Signal> signals) {
  std::vector<Signal> agenda;
  std::unordered_set<Signal> scheduled;
  const auto schedule = [&](Signal signal) {
    if (scheduled.insert(signal).second) agenda.push_back(signal);
  };
  // The signals' own conjuncts come first, so that a disjunction can lean on them.
  for (const Signal signal : signals) std::ranges::for_each(circuit.conjuncts(signal), schedule);
  const auto merit = [&](Signal operand) {
    if (evaluator.holds(operand)) return 0;
    return scheduled.contains(~operand) ? 3 : 1 + (circuit.reads_input(operand) ? 1 : 0);
  };
  Cube cube;
  for (std::size_t i = 0; i < agenda.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const Signal signal = agenda[i];
    if (circuit.is_atom(signal.node())) {
      cube.push_back(signal);
    } else if (signal.negated()) {
      schedule(~std::ranges::max(circuit.operands(signal.node()), {}, merit));
    } else if (signal != top) {
      std::ranges::for_each(circuit.operands(signal.node()), schedule);
    }
  }
  std::erase_if(cube, [&](Signal literal) {
    const Var var = circuit.variable(literal.node());
    const Signal actual = circuit.is(var, evaluator.state()[var]);
    return literal != actual && scheduled.contains(actual);
  });
  return cube;
}

Cube state_part(const Circuit& circuit, Cube cube) {
  std::erase_if(cube, [&](Signal literal) { return circuit.reads_input(literal); });
  return cube;
}

State complete(const Circuit& circuit, const Cube& cube) {
  State valuation(circuit.variable_count());
  Cube excluded;
  for (const Signal literal : cube) {
    const Var var = circuit.variable(literal.node());
    if (!literal.negated()) {
      valuation[var] = circuit.value(literal.node());
    } else if (circuit.domain_size(var) > 2) {
      excluded.push_back(literal);
    }
  }
  std::ranges::sort(excluded);
  for (const Signal literal : excluded) {
    Value& value = valuation[circuit.variable(literal.node())];
    if (value == circuit.value(literal.node())) ++value;
  }
  return valuation;
}

Move take_inputs(const Circuit& circuit, State& valuation, CommandId command) {
  Move move{command, {}};
  for (Var var = 0; var < valuation.size(); ++var) {
    if (valuation[var] != 0 && circuit.is_input(var)) move.inputs.emplace_back(var, std::exchange(valuation[var], 0));
  }
  return move;
}

}  // namespace warrant
