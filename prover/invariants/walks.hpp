// Random walks that fill a set of samples, preferring the commands that have fired least.
#pragma once

#include <map>
#include <random>

#include "prover/invariants/samples.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/search/reachability.hpp"
#include "prover/tuning.hpp"

namespace warrant {

class Walks {
 public:
  // `starts` assumes the constraint and the initial states.
  Walks(const Circuit& circuit, const Reachability& problem, Oracle& starts, Samples& samples, const Context& context);

  // Starts afresh, and from here on fires only these commands. It must be called before the first step.
  void restart_with(std::span<const CommandId> commands);
  // Takes one step, or starts again from an earlier sample. There must be one.
  void advance();
  // Takes a few steps from the sample. The walk then goes on where it was.
  void explore_from(Samples::Id sample);
  // For well over the last quarter of all steps, none has fired a new command or set a new input.
  [[nodiscard]] bool saturated() const { return steps_without_news_ > tuning::walks::least_idle_steps + steps_ / 4; }
  [[nodiscard]] std::uint64_t work() const { return ticks_ / 100 + oracle_.work(); }

 private:
  struct Candidates {
    std::vector<CommandId> commands;
    std::size_t cursor = 0;
  };

  bool is_useful(const Command& command, Evaluator& evaluator);
  std::optional<Move> choose();
  std::optional<Move> choose_inputs(CommandId id, const State& state);
  void take_step();
  void restart();

  const Circuit* circuit_;
  const Context* context_;
  std::span<const Command> commands_;
  Samples* samples_;
  Oracle* starts_;
  std::vector<Var> free_;  // the variables to which no conjunct of the initial states gives a value
  Oracle oracle_;
  std::optional<CommandId> assumed_guard_;
  std::vector<Var> inputs_;
  std::map<Var, std::vector<Candidates>> pinned_;  // by the value that the guard demands of a multi-valued variable
  Candidates unpinned_;                            // the other commands
  std::vector<std::uint32_t> fired_;
  std::vector<bool> input_set_;
  std::vector<Samples::Id> branch_points_;  // samples where a command first fired, and others were enabled
  std::optional<Samples::Id> at_;
  std::mt19937 random_;
  std::size_t steps_ = 0;
  std::size_t steps_without_news_ = 0;
  std::size_t length_ = 0;  // of the present walk
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant
