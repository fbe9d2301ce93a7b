// Satisfiability of signals under a stack of facts. By default the justifier has the first try and CaDiCaL takes what
// it gives up on. A solver that the user names gets every query.
#pragma once

#include "logic/evaluator.hpp"
#include "prover/sat/justifier.hpp"
#include "prover/solvers/tseitin.hpp"

namespace warrant {

class Oracle {
 public:
  Oracle(const Circuit& circuit, Context context);

  void assume(Signal fact);
  [[nodiscard]] std::size_t facts() const { return facts_.size(); }
  void retract(std::size_t count);
  void guide(State state) { justifier_.guide(std::move(state)); }

  // Nothing if the query contradicts the facts. Otherwise a cube that implies the query, and in which propagation
  // finds no fault with the facts, although they may exclude it. Each of these throws Stopped.
  std::optional<Cube> implicant(std::span<const Signal> query, std::span<const Signal> wishes = {});
  std::optional<Cube> implicant(std::initializer_list<Signal> query) { return implicant(std::span(query)); }
  // For each query, whether it has one. Many queries are shared among threads, whose number changes no answer.
  std::vector<bool> have_implicants(std::span<const std::vector<Signal>> queries);
  // A value for each variable, inputs too, that satisfies the query and all facts.
  std::optional<State> model(std::span<const Signal> query, std::span<const Signal> wishes = {});
  std::optional<State> model(std::initializer_list<Signal> query) { return model(std::span(query)); }
  // After a query with no answer: those of its signals that contradict the facts, and perhaps some facts.
  [[nodiscard]] const std::vector<Signal>& core() const { return core_; }

  // Whether the core lists each fact that had a part.
  [[nodiscard]] bool core_is_whole() const { return core_is_whole_; }

  // The observer is told of the work from now on, a millisecond or so at a time. It may throw.
  void observe(const std::function<void(std::uint64_t)>& observer) { observer_ = &observer; }
  // In units of about a microsecond.
  [[nodiscard]] std::uint64_t work() const { return justifier_.ticks() / 100 + extra_work_; }

 private:
  Answer try_justifier(std::span<const Signal> query, std::span<const Signal> wishes);
  std::optional<State> ask_solver(std::span<const Signal> query, std::span<const Signal> wishes);

  const Circuit* circuit_;
  Context context_;
  Justifier justifier_;
  std::vector<Signal> facts_;
  std::optional<CircuitSolver> solver_;
  std::size_t loaded_facts_ = 0;
  std::size_t solver_calls_ = 0;
  std::vector<Signal> core_;
  bool core_is_whole_ = false;
  std::uint64_t extra_work_ = 0;
  const std::function<void(std::uint64_t)>* observer_ = nullptr;
  std::uint64_t observed_ = 0;
};

// A cube of the evaluator's valuation that implies the signals, which must hold there.
Cube lift(const Circuit& circuit, Evaluator& evaluator, std::span<const Signal> signals);
Cube state_part(const Circuit& circuit, Cube cube);
// A valuation that satisfies the cube, with each variable at its least possible value.
State complete(const Circuit& circuit, const Cube& cube);
// Splits the inputs off a valuation.
Move take_inputs(const Circuit& circuit, State& valuation, CommandId command);

}  // namespace warrant
