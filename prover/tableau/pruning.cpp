#include "prover/tableau/pruning.hpp"

#include <algorithm>

#include "logic/evaluator.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Pruner {
 public:
  Pruner(Trace& trace, const std::vector<Leg>& legs, const System& system, const Circuit& circuit,
         const Context& context)
      : trace_(trace),
        legs_(legs),
        system_(system),
        context_(context),
        evaluator_(circuit, trace.start),
        cost_(1 + circuit.size() / tuning::traces::gates_worth_a_move) {
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      const std::size_t begin = trace.stages[leg].after;
      const std::size_t end = leg + 1 < legs.size() ? trace.stages[leg + 1].after : trace.moves.size();
      const bool loops = trace.loop_start && begin < end && end == trace.moves.size();
      run_.push_back({leg, false, part(trace.moves, begin, loops ? *trace.loop_start : end)});
      if (loops) run_.push_back({leg, true, part(trace.moves, *trace.loop_start, end)});
    }
  }

  void run() {
    if (!replay(run_, &states_)) return;
    for (bool shorter = true; shorter;) {
      shorter = false;
      for (std::size_t index = 0; index < run_.size(); ++index) {
        if (legs_[run_[index].leg].rigid) continue;
        if (run_[index].loop) shorter = loop_sooner(index) || shorter;
        for (std::size_t at = 0; at < run_[index].moves.size(); ++at) {
          while (at < run_[index].moves.size() && drop_from(index, at)) shorter = true;
        }
      }
    }
    write_back();
  }

 private:
  using Moves = std::vector<Move>;
  // The moves of a leg, or of its stem or its loop.
  struct Stretch {
    std::size_t leg;
    bool loop;
    Moves moves;
  };
  using Run = std::vector<Stretch>;
  using States = std::vector<std::vector<State>>;  // for each stretch, before each move and after the last

  static Moves part(const Moves& moves, std::size_t begin, std::size_t end) {
    return {moves.begin() + static_cast<std::ptrdiff_t>(begin), moves.begin() + static_cast<std::ptrdiff_t>(end)};
  }
  static Moves joined(Moves first, const Moves& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  // Tries to drop all that follows, then a cycle, then the one move.
  bool drop_from(std::size_t index, std::size_t at) {
    const std::size_t size = run_[index].moves.size();
    const auto drop = [&](std::size_t end) {
      if (spent_ > tuning::traces::most_replayed_moves) return false;
      Run run = run_;
      run[index].moves = joined(part(run[index].moves, 0, at), part(run[index].moves, end, size));
      return adopt(std::move(run));
    };
    if (spent_ > tuning::traces::most_replayed_moves) return false;
    if (drop(size)) return true;
    for (std::size_t end = size - 1; end > at + 1; --end) {
      if (states_[index][end] == states_[index][at] && drop(end)) return true;
    }
    return at + 1 < size && drop(at + 1);
  }

  // Tries to enter the loop from an earlier state, and to make an earlier cycle the loop.
  bool loop_sooner(std::size_t index) {
    const std::size_t stem = run_[index - 1].moves.size();
    const Moves all = joined(run_[index - 1].moves, run_[index].moves);
    const auto state = [&](std::size_t at) -> const State& {
      return at < stem ? states_[index - 1][at] : states_[index][at - stem];
    };
    const auto enter = [&](std::size_t at, Moves loop) {
      Run run = run_;
      run[index - 1].moves = part(all, 0, at);
      run[index].moves = std::move(loop);
      return adopt(std::move(run));
    };
    for (std::size_t again = 1; again < all.size(); ++again) {
      for (std::size_t at = 0; at < again && spent_ <= tuning::traces::most_replayed_moves; ++at) {
        if (state(at) != state(again)) continue;
        if (enter(at, part(all, at, again))) return true;
        if (at < stem && again >= stem && enter(at, joined(part(all, again, all.size()), part(all, stem, again))))
          return true;
      }
    }
    return false;
  }

  bool adopt(Run run) {
    if (!replay(run, nullptr)) return false;
    run_ = std::move(run);
    return replay(run_, &states_);
  }

  // Whether the run shows what the trace does, once the moves are gone that it no longer enables.
  bool replay(Run& run, States* states) {
    context_.poll();
    spent_ += cost_ * trace_.moves.size();
    for (Var var{}; var < trace_.start.size(); ++var) evaluator_.set(var, trace_.start[var]);
    if (states != nullptr) states->clear();
    return std::ranges::all_of(run, [&](Stretch& stretch) {
      return (stretch.loop || meets(stretch.leg)) &&
             replay(stretch, states != nullptr ? &states->emplace_back() : nullptr);
    });
  }

  bool meets(std::size_t leg) {
    if (legs_[leg].pinned && evaluator_.state() != trace_.stages[leg].state) return false;
    return std::ranges::all_of(legs_[leg].conditions, [&](Signal condition) { return evaluator_.holds(condition); });
  }

  bool replay(Stretch& stretch, std::vector<State>* states) {
    const Leg& leg = legs_[stretch.leg];
    const State first = evaluator_.state();
    if (states != nullptr) states->push_back(first);
    std::vector<bool> requested(stretch.loop ? system_.fairness.size() : 0);
    std::vector<bool> responded = requested;
    Moves taken;
    for (const Move& move : stretch.moves) {
      const Command& command = system_.commands()[move.command];
      evaluator_.set_inputs(move);
      const bool enabled = evaluator_.holds(command.guard);
      for (std::size_t pair = 0; enabled && pair < requested.size(); ++pair) {
        if (evaluator_.holds(system_.fairness[pair].request.at(move.command))) requested[pair] = true;
        if (evaluator_.holds(system_.fairness[pair].response.at(move.command))) responded[pair] = true;
      }
      evaluator_.clear_inputs(move);
      if (!enabled && !leg.rigid) continue;
      if (!evaluator_.holds(leg.meanwhile) || !evaluator_.take(command, move)) return false;
      taken.push_back(move);
      if (states != nullptr) states->push_back(evaluator_.state());
    }
    stretch.moves = std::move(taken);
    for (std::size_t pair = 0; pair < requested.size(); ++pair) {
      if (requested[pair] && !responded[pair]) return false;
    }
    return !stretch.loop || (!stretch.moves.empty() && evaluator_.state() == first);
  }

  void write_back() {
    trace_.moves.clear();
    for (std::size_t index = 0; index < run_.size(); ++index) {
      const Stretch& stretch = run_[index];
      if (stretch.loop) {
        trace_.loop_start = trace_.moves.size();
      } else {
        Stage& stage = trace_.stages[stretch.leg];
        stage.after = trace_.moves.size();
        stage.state = states_[index].front();
        if (stage.awaited_since) stage.awaited_since = trace_.stages[stretch.leg - 1].after;
      }
      trace_.moves.insert(trace_.moves.end(), stretch.moves.begin(), stretch.moves.end());
    }
  }

  Trace& trace_;
  const std::vector<Leg>& legs_;
  const System& system_;
  const Context& context_;
  Evaluator evaluator_;
  std::size_t cost_;  // of a move
  std::size_t spent_ = 0;
  Run run_;
  States states_;
};

}  // namespace

void prune(Trace& trace, const std::vector<Leg>& legs, const System& system, const Circuit& circuit,
           const Context& context) {
  if (!trace.moves.empty() && trace.moves.size() <= tuning::traces::most_pruned_moves)
    Pruner(trace, legs, system, circuit, context).run();
}

}  // namespace warrant
