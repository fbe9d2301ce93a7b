#include "prover/liveness/termination.hpp"

#include "prover/invariants/cheap.hpp"
#include "prover/search/replay.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Termination {
 public:
  Termination(Circuit& circuit, const Liveness& question, const Context& context)
      : circuit_(circuit),
        problem_(question.problem),
        variables_(question.variables),
        fairness_(question.fairness),
        rule_out_(question.rule_out),
        context_(context),
        ranking_(circuit, problem_, fairness_, context) {}

  std::optional<LassoOrRank> run(Signal region) {
    ranking_.add_bit(region);
    if (!rank_by(circuit_.support({&region, 1}))) return std::nullopt;
    std::vector<Var> variables;
    for (Var var{}; var < variables_; ++var) {
      if (!circuit_.is_input(var)) variables.push_back(var);
    }
    if (ranking_.some_remaining()) ranking_.add_cheap_bits(variables);
    if (ranking_.some_remaining()) ranking_.strengthen(facts_by_position(circuit_, problem_, context_));
    for (std::size_t round = 0;; ++round) {
      ranking_.add_cheap_bits(variables);
      const auto remaining = ranking_.some_remaining();
      if (!remaining) return ranking_.rank();
      context_.count("liveness rounds");
      if (rule_out_(point(remaining->first))) return std::nullopt;
      // Two tactics alternate. Asking for any remaining transition finds a lasso soonest. Asking for a particular one,
      // which is often unreachable, finds the invariants that a rank needs.
      std::optional<Trace> stem = round % 2 == 0 ? stem_to_any() : stem_to(remaining->first, remaining->second);
      if (stem && close_cycle(*stem)) return std::move(*stem);
    }
  }

 private:
  // A part of a lasso, or the conjuncts of an invariant that shows that there is none.
  using Segment = std::variant<Trace, std::vector<Signal>>;

  // The variables that the goal speaks of often give a rank by themselves, once it is known which of their changes are
  // unreachable. False if `rule_out_` ends the search.
  bool rank_by(const std::vector<Var>& variables) {
    ranking_.add_cheap_bits(variables);
    if (variables.size() > tuning::ranks::few_changes || !ranking_.some_remaining()) return true;
    for (const Var var : variables) {
      const std::vector<Signal> changes = ranking_.cyclic_changes(var);
      if (changes.size() > tuning::ranks::few_changes) continue;
      for (const Signal states : changes) {
        if (rule_out_(states)) return false;
        stem_or_strengthen(reach_state(problem_.commands, problem_.initial, states));
      }
    }
    ranking_.add_cheap_bits(variables);
    return true;
  }

  [[nodiscard]] std::vector<Command> remaining_commands() const {
    std::vector<Command> commands(problem_.commands.size(), Command{{}, bottom, {}});
    for (CommandId id{}; id < commands.size(); ++id) {
      if (ranking_.remaining(id) != bottom) commands[id] = {{}, ranking_.remaining(id), problem_.commands[id].updates};
    }
    return commands;
  }

  Signal point(State state) {
    state.resize(variables_);
    return exactly(circuit_, state);
  }

  Segment reach_state(std::span<const Command> commands, Signal from, Signal to) {
    Reached reached =
        reach({&circuit_, commands, ranking_.invariant(), from, to, problem_.shortest, problem_.on_work}, context_);
    if (auto* trace = std::get_if<Trace>(&reached)) return std::move(*trace);
    return as_conjuncts(circuit_, std::get<Invariant>(reached));
  }

  // A trace whose last move meets its command's condition. Such moves set a new flag, and the flag is the target.
  Segment reach_transition(std::vector<Command> commands, Signal from, const std::vector<Signal>& conditions) {
    if (!flag_) flag_ = circuit_.add_variable(2);
    for (CommandId id{}; id < commands.size(); ++id) {
      if (conditions[id] != bottom) commands[id].updates.push_back({*flag_, {{conditions[id], Value{1}}}});
    }
    Segment segment = reach_state(commands, circuit_.all({from, ~circuit_.is(*flag_)}), circuit_.is(*flag_));
    if (auto* trace = std::get_if<Trace>(&segment)) {
      Evaluator evaluator(circuit_, trace->start);
      std::size_t length = 0;
      for (; evaluator.state()[*flag_] == 0; ++length) replay(evaluator, commands, trace->moves.at(length), context_);
      trace->moves.resize(length);
      return segment;
    }
    Substitution unflagged(circuit_);
    unflagged.assign(*flag_, Value{0});
    for (Signal& conjunct : std::get<std::vector<Signal>>(segment)) conjunct = unflagged(conjunct);
    return segment;
  }

  std::optional<Trace> stem_or_strengthen(Segment segment) {
    if (auto* trace = std::get_if<Trace>(&segment)) return std::move(*trace);
    ranking_.strengthen(std::get<std::vector<Signal>>(segment));
    return std::nullopt;
  }

  // A stem ends with a remaining transition.
  std::optional<Trace> stem_to_any() {
    std::vector<Signal> conditions;
    for (CommandId id{}; id < problem_.commands.size(); ++id) conditions.push_back(ranking_.remaining(id));
    return stem_or_strengthen(
        reach_transition({problem_.commands.begin(), problem_.commands.end()}, problem_.initial, conditions));
  }

  std::optional<Trace> stem_to(const State& state, const Move& move) {
    std::optional<Trace> stem = stem_or_strengthen(reach_state(problem_.commands, problem_.initial, point(state)));
    if (stem) stem->moves.push_back(move);
    return stem;
  }

  // Extends the stem to a fair lasso, or extends the rank so that fewer transitions remain.
  bool close_cycle(Trace& lasso) {
    const std::vector<Command> commands = remaining_commands();
    Evaluator evaluator(circuit_, lasso.start);
    const Move first = std::move(lasso.moves.back());
    lasso.moves.pop_back();
    lasso.loop_start = lasso.moves.size();
    for (const Move& move : lasso.moves) replay(evaluator, problem_.commands, move, context_);
    const Signal cycle_start = point(evaluator.state());

    std::vector<bool> requested(fairness_.size());
    std::vector<bool> responded(fairness_.size());
    const auto follow = [&](const std::vector<Move>& moves) {
      for (const Move& move : moves) {
        evaluator.set_inputs(move);
        for (std::size_t pair = 0; pair < fairness_.size(); ++pair) {
          requested[pair] = requested[pair] || evaluator.holds(fairness_[pair].request[move.command]);
          responded[pair] = responded[pair] || evaluator.holds(fairness_[pair].response[move.command]);
        }
        replay(evaluator, commands, move, context_);
        lasso.moves.push_back(move);
      }
    };
    follow({first});
    while (true) {
      const Segment back = reach_state(commands, point(evaluator.state()), cycle_start);
      if (const auto* wall = std::get_if<std::vector<Signal>>(&back)) {
        ranking_.add_bit(~circuit_.all(*wall));
        return false;
      }
      follow(std::get<Trace>(back).moves);
      std::size_t pair = 0;
      while (pair < fairness_.size() && (!requested[pair] || responded[pair])) ++pair;
      if (pair == fairness_.size()) return true;
      const Segment detour = reach_transition(commands, cycle_start, fairness_[pair].response);
      if (const auto* wall = std::get_if<std::vector<Signal>>(&detour)) {
        ranking_.add_bit(~circuit_.all(*wall));
        ranking_.add_unfair_region(circuit_.all(*wall), pair);
        return false;
      }
      follow(std::get<Trace>(detour).moves);
    }
  }

  Circuit& circuit_;
  const Reachability& problem_;
  std::size_t variables_;
  std::span<const FairnessPair> fairness_;
  const std::function<bool(Signal)>& rule_out_;
  const Context& context_;
  Ranking ranking_;
  std::optional<Var> flag_;
};

}  // namespace

std::optional<LassoOrRank> terminates(Circuit& circuit, const Liveness& question, const Context& context) {
  return Termination(circuit, question, context).run(question.region);
}

}  // namespace warrant
