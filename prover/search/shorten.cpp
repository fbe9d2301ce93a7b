// Action elimination: Nakhost and Müller, "Action Elimination and Plan Neighborhood Graph Search: Two Algorithms for
// Plan Improvement", ICAPS 2010. A move goes, with every later move that it alone enabled, if the target is still met.
#include <unordered_map>

#include "prover/search/replay.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

// Cuts the trace at its first target, and cuts its cycles out.
void cut_cycles(const Reachability& problem, Trace& trace, const Context& context) {
  Evaluator run(*problem.circuit, trace.start);
  const auto hash = [](const State& state) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(state.data()), state.size() * sizeof(Value)});
  };
  std::unordered_map<State, std::size_t, decltype(hash)> last_visit;
  std::vector<const std::size_t*> visits{&last_visit[trace.start]};
  for (const Move& move : trace.moves) {
    if (run.holds(problem.target)) break;
    replay(run, problem.commands, move, context);
    visits.push_back(&(last_visit[run.state()] = visits.size()));
  }
  std::vector<Move> kept;
  for (std::size_t at = *visits[0]; at + 1 < visits.size(); at = *visits[at + 1]) kept.push_back(trace.moves[at]);
  trace.moves = std::move(kept);
}

}  // namespace

Trace shorten(const Reachability& problem, Trace trace, const Context& context) {
  if (trace.moves.size() > tuning::traces::most_moves_to_shorten) return trace;
  if (trace.moves.size() * trace.start.size() < tuning::traces::most_stored_values) cut_cycles(problem, trace, context);
  Evaluator before(*problem.circuit, trace.start);
  std::uint64_t evaluations = 0;
  for (std::size_t at = 0; at < trace.moves.size() && evaluations < tuning::traces::most_evaluations;) {
    Evaluator run(*problem.circuit, before.state());
    std::vector<std::size_t> taken;
    for (std::size_t later = at + 1; later < trace.moves.size(); ++later) {
      context.poll();
      if (run.take(problem.commands[trace.moves[later].command], trace.moves[later])) taken.push_back(later);
    }
    evaluations += trace.moves.size() - at + problem.circuit->size() / 32;
    if (run.holds(problem.target)) {
      for (std::size_t index = 0; index < taken.size(); ++index) trace.moves[at + index] = trace.moves[taken[index]];
      trace.moves.resize(at + taken.size());
    } else {
      replay(before, problem.commands, trace.moves[at++], context);
    }
  }
  return trace;
}

}  // namespace warrant
