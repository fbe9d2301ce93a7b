#include "prover/search/reachability.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>

#include "logic/diagnostic.hpp"
#include "prover/invariants/regression.hpp"
#include "prover/search/portfolio.hpp"
#include "prover/search/slice.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// People read traces, so it is worth some more work to shorten one. After its needless moves are dropped, breadth-first
// search gets a few times the work that the trace took, in case it finds a shortest one.
Trace improve_trace(const Reachability& problem, Trace trace, std::uint64_t work, const Context& context) {
  trace = shorten(problem, std::move(trace), context);
  if (!context.strategies.has(StrategyKind::explorer)) return trace;
  if (trace.moves.size() < 2 || trace.moves.size() > tuning::traces::most_moves_to_improve) return trace;
  std::optional<Reached> best =
      make_breadth_first(problem, context)
          ->run(std::min(tuning::traces::improvement_factor * work, tuning::traces::most_improvement_work),
                context.stop);
  return best ? std::get<Trace>(std::move(*best)) : trace;
}

void add_strategies(Portfolio& portfolio, const Reachability& problem) {
  using enum StrategyKind;
  const Context& racing = portfolio.context();
  const StrategySet& chosen = racing.strategies;
  const auto add_regressions = [&](StrategyKind kind, Generalisation generalisation, std::size_t workers) {
    for (auto& worker : make_regressions(problem, generalisation, workers, racing))
      portfolio.add(kind, std::move(worker), false);
  };
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t gates =
      problem.shortest ? tuning::unrolling::gates_for_shortest : tuning::unrolling::gates_beside_others;
  if (chosen.has(regression))
    add_regressions(regression, Generalisation::aggressive, std::min(threads, tuning::portfolio::most_regressions));
  if (chosen.has(explorer)) portfolio.add(explorer, make_breadth_first(problem, racing), true);
  if (chosen.has(guided)) portfolio.add(guided, make_guided(problem, racing), false);
  if (chosen.has(deadlock)) portfolio.add(deadlock, make_guided_to_deadlock(problem, racing), false);
  if (chosen.has(ic3)) portfolio.add(ic3, make_ic3(problem, racing), false);
  if (chosen.has(unrolling)) portfolio.add(unrolling, make_unrolling(problem, racing, gates), true);
  if (chosen.has(conservative)) add_regressions(conservative, Generalisation::conservative, 1);
}

Reached race(const Reachability& problem, const WorkObserver& on_work, const Context& context) {
  std::optional<Portfolio::Outcome> outcome;
  std::uint64_t work = 0;
  {
    Portfolio portfolio(context, problem.shortest);
    portfolio.observe(on_work);
    add_strategies(portfolio, problem);
    outcome = portfolio.run();
    work = portfolio.work();
  }
  if (!outcome) {
    if (!context.strategies.has(StrategyKind::ic3) || !context.strategies.has(StrategyKind::unrolling)) throw GaveUp();
    // IC3 never gives up. So a trace was found, but a shortest one is wanted, and the strategies for those ran out of
    // memory. Unrolling tries again with all of it.
    Portfolio alone(context, true);
    alone.add(StrategyKind::unrolling,
              make_unrolling(problem, alone.context(), std::numeric_limits<std::size_t>::max()), true);
    outcome = alone.run();
    if (!outcome) throw LimitError("the shortest counterexample is too long to find");
  }
  auto* trace = std::get_if<Trace>(&outcome->answer);
  if (trace != nullptr && problem.shortest) return minimise_inputs(problem, std::move(*trace), context);
  if (trace != nullptr && !outcome->shortest) return improve_trace(problem, std::move(*trace), work, context);
  return std::move(outcome->answer);
}

}  // namespace

Reached reach(const Reachability& problem, const Context& context) {
  context.poll();
  if (problem.target == bottom) return Invariant{};
  if (problem.on_work) problem.on_work(100 + 2 * problem.commands.size());
  const Slice slice(problem, context);
  return slice.restore(race(slice.problem(), problem.on_work, context), context);
}

}  // namespace warrant
