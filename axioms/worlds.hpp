// The states of a program, one by one, so that a formula can be evaluated in all of them at once. That takes a few
// microseconds where a proof takes a millisecond. It only finds candidates: the prover has the last word on each.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <functional>
#include <unordered_map>

#include "interpreters/agents/interpreted.hpp"

namespace warrant::axioms {

using StateSet = boost::dynamic_bitset<>;
// Long loops call it. It throws to end them.
using Poll = std::function<void()>;

class Worlds {
 public:
  // Every state if there are few, and else seeded random ones with what follows them.
  Worlds(agents::InterpretedProgram& program, const Poll& poll);

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] bool exhaustive() const { return exhaustive_; }
  // The states that are some steps away from any whose successors are missing.
  [[nodiscard]] const StateSet& core() const { return core_; }

  const StateSet& atom(const std::string& name);
  // The states with a transition of that label into the set.
  [[nodiscard]] StateSet before(const std::string& label, const StateSet& targets) const;

 private:
  struct Transitions {
    StateSet loops;  // half of all states have them, for every action
    std::vector<std::pair<std::size_t, std::size_t>> others;
  };
  using Edge = std::tuple<CommandId, std::size_t, std::size_t>;

  std::size_t add(const State& state);
  void expand(std::size_t source, std::vector<Edge>& edges);
  void sort_by_label(const std::vector<Edge>& edges);

  agents::InterpretedProgram& program_;
  std::shared_ptr<const System> system_;
  std::vector<State> states_;
  std::map<State, std::size_t> numbers_;
  bool exhaustive_ = false;
  StateSet core_;
  std::unordered_map<std::string, Transitions> transitions_;
  std::unordered_map<std::string, StateSet> atoms_;
};

// A value for a frame.
struct Frame {
  const Term* term = nullptr;
  StateSet extension = {};  // of a formula, if there are worlds
};

// Evaluates formulas, and remembers those that have no slot.
class Valuation {
 public:
  explicit Valuation(Worlds& worlds) : worlds_(worlds) {}

  std::vector<std::pair<const Term*, const Frame*>> slots;

  StateSet extension(Formula formula);
  StateSet before(Program program, StateSet targets);

 private:
  const Frame* frame_of(const Term* term);
  StateSet compute(const Term& formula);

  Worlds& worlds_;
  std::unordered_map<Formula, StateSet> known_;
  std::size_t slots_read_ = 0;
};

}  // namespace warrant::axioms
