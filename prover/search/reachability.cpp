#include "prover/search/reachability.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>

#include "logic/diagnostic.hpp"
#include "prover/invariants/regression.hpp"
#include "prover/search/portfolio.hpp"
#include "prover/search/slice.hpp"
#include "prover/search/strategies.hpp"

namespace warrant {
namespace {

constexpr std::size_t gates_beside_others = 1'500'000;
constexpr std::size_t gates_for_shortest = 5'000'000;
// Each has a copy of the circuit.
constexpr std::size_t most_regressions = 8;

// Users read traces, so one that may be long is worth about as much work again as it took to find.
Trace polish(const Reachability& problem, Trace trace, std::uint64_t work, const Context& context) {
  trace = shorten(problem, std::move(trace));
  if (trace.moves.size() < 2 || trace.moves.size() > 100) return trace;
  std::optional<Reached> best =
      make_breadth_first(problem, context)->run(std::min<std::uint64_t>(4 * work, 20'000), context.stop);
  return best ? std::get<Trace>(std::move(*best)) : trace;
}

Reached race(const Reachability& problem, const std::function<void(std::uint64_t)>& on_work, const Context& context) {
  std::optional<Portfolio::Outcome> outcome;
  std::uint64_t work = 0;
  {
    Portfolio portfolio(context, problem.shortest);
    portfolio.observe(on_work);
    const Context& racing = portfolio.context();
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    for (auto& member : make_regressions(problem, Temper::bold, std::min(threads, most_regressions), racing))
      portfolio.add("regression", std::move(member), false);
    portfolio.add("breadth-first search", make_breadth_first(problem, racing), true);
    portfolio.add("guided search", make_guided(problem, racing), false);
    portfolio.add("homeward search", make_homeward(problem, racing), false);
    portfolio.add("IC3", make_ic3(problem, racing), false);
    portfolio.add("unrolling",
                  make_unrolling(problem, racing, problem.shortest ? gates_for_shortest : gates_beside_others), true);
    portfolio.add("cautious regression", std::move(make_regressions(problem, Temper::cautious, 1, racing).front()),
                  false);
    outcome = portfolio.run();
    work = portfolio.work();
  }
  if (!outcome) {
    // IC3 never gives up, so there is a trace, and a shortest one is wanted.
    Portfolio alone(context, true);
    alone.add("unrolling", make_unrolling(problem, alone.context(), std::numeric_limits<std::size_t>::max()), true);
    outcome = alone.run();
    if (!outcome) throw LimitError("the shortest counterexample is too long to find");
  }
  auto* trace = std::get_if<Trace>(&outcome->answer);
  if (trace != nullptr && problem.shortest) return minimise_inputs(problem, std::move(*trace), context);
  if (trace != nullptr && !outcome->shortest) return polish(problem, std::move(*trace), work, context);
  return std::move(outcome->answer);
}

}  // namespace

Reached reach(const Reachability& problem, const Context& context) {
  context.poll();
  if (problem.target == bottom) return Invariant{};
  if (problem.on_work) problem.on_work(100 + 2 * problem.commands.size());
  const Slice slice(problem);
  return slice.restore(race(slice.problem(), problem.on_work, context), context);
}

}  // namespace warrant
