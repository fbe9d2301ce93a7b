// Random walks that fill a set of samples, leaning towards the commands that have fired least.
#pragma once

#include <map>
#include <random>

#include "prover/invariants/samples.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/search/reachability.hpp"

namespace warrant {

class Walks {
 public:
  // `starts` assumes the constraint and the initial states.
  Walks(const Circuit& circuit, const Reachability& problem, Oracle& starts, Samples& samples, const Context& context);

  // Starts again with these commands. Until then it has none.
  void keep_to(std::span<const CommandId> commands);
  // Takes one step, or starts again from an earlier sample. There must be one.
  void advance();
  // Takes a few steps from the sample. The walk then goes on where it was.
  void look_around(Samples::Id sample);
  // No step has fired a new command or set a new input for a while.
  [[nodiscard]] bool stale() const { return idle_ > 24 + steps_ / 4; }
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
  std::span<const Command> commands_;
  Samples* samples_;
  Oracle* starts_;
  std::vector<Var> free_;  // the variables that the initial states do not plainly fix
  Oracle oracle_;
  std::optional<CommandId> assumed_guard_;
  std::vector<Var> inputs_;
  Candidates unpinned_;
  std::map<Var, std::vector<Candidates>> pinned_;  // by the value that the guard asks of a wide variable
  std::vector<std::uint32_t> fired_;
  std::vector<bool> input_set_;
  std::vector<Samples::Id> forks_;  // samples that led somewhere new, and had other ways out
  std::optional<Samples::Id> at_;
  std::mt19937 random_;
  std::size_t steps_ = 0;
  std::size_t idle_ = 0;
  std::size_t length_ = 0;  // of the present walk
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant
