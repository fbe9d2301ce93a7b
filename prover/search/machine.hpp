// A problem compiled for explicit search. States are packed into words, a conjunction of facts is one masked
// comparison for each word, and commands are indexed by a fact of their guard. A fact is a literal `var = value`.
#pragma once

#include "prover/search/reachability.hpp"

namespace warrant {

using Word = std::uint64_t;
// A command with a choice of its inputs.
using MoveId = std::uint32_t;

class Machine {
 public:
  struct Options {
    std::span<const Var> order;       // of all variables, for `precedes`; it may be empty
    std::span<const Fairness> pairs;  // a move also chooses the inputs that these read
    bool self_loops;                  // whether `expand` lists the moves that change nothing
  };

  // This, and each function that looks at a state, throws Stopped.
  Machine(const Reachability& problem, const Context& context, const Options& options = {});

  // False if some command has too many choices of inputs to list. Nothing else may then be called.
  [[nodiscard]] bool usable() const { return usable_; }
  // How many words a state takes.
  [[nodiscard]] std::size_t width() const { return width_; }
  // The effort since the last call, in units of work.
  std::uint64_t take_work();

  [[nodiscard]] Value get(const Word* state, Var var) const {
    const Field& field = fields_[var];
    return static_cast<Value>((state[field.word] & field.mask) >> field.shift);
  }
  // Compares lexicographically, in the order of the options.
  [[nodiscard]] bool precedes(const Word* a, const Word* b) const {
    std::size_t word = width_ - 1;
    while (word > 0 && a[word] == b[word]) --word;
    return a[word] < b[word];
  }
  // This variable and the later ones of that order lie in the masked bits of this word, and in all the words before it.
  [[nodiscard]] std::pair<std::size_t, Word> suffix(Var var) const {
    return {fields_[var].word, fields_[var].mask | (fields_[var].mask - 1)};
  }
  [[nodiscard]] std::vector<Word> pack(const State& state) const;
  [[nodiscard]] State unpack(const Word* state) const;
  // All the initial states, one after the other, or nothing if there are too many to try.
  std::optional<std::vector<Word>> starts();

  // `satisfies` evaluates a signal in the state last looked at, with the inputs chosen since.
  void look_at(const Word* state);
  void choose_inputs(MoveId move);
  [[nodiscard]] bool satisfies(Signal signal);
  [[nodiscard]] bool is_target(const Word* state);
  // Lists the successors, until the next call, and returns their number.
  std::size_t expand(const Word* state);
  [[nodiscard]] const Word* successor(std::size_t index) const { return &successors_[index * width_]; }
  [[nodiscard]] MoveId move_to(std::size_t index) const { return moves_[index]; }
  [[nodiscard]] std::size_t moves() const { return owners_.size(); }
  [[nodiscard]] CommandId command_of(MoveId move) const { return owners_[move]; }
  [[nodiscard]] Move decode(MoveId move) const;

 private:
  struct Field {
    Word mask = 0;
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
  };
  struct Bits {
    Word mask;
    Word value;
    std::uint32_t word;
    bool equal;  // as a test: whether the bits must have the value, or must not
  };
  // Where a node's tests and remaining operands start. They end where those of the next node start.
  struct Gate {
    std::uint32_t tests;
    std::uint32_t operands;
  };
  struct Action {
    Signal guard;
    MoveId first_move = 0;
    std::uint32_t choices = 1;
    std::vector<Bits> writes;
    std::vector<const Update*> conditional;
    std::vector<Var> inputs;
  };
  struct Index {
    Var var;
    std::vector<std::vector<CommandId>> by_value;
  };

  void lay_out(std::span<const Var> order, bool inputs);
  void compile_node(NodeId node);
  bool compile_command(const Command& command, std::span<const Fairness> pairs);
  void index_commands();
  void merge(std::vector<Bits>& list, std::size_t from, Var var, Value value) const;
  void set(Word* state, Var var, Value value) const;
  bool holds(Signal signal);
  bool operands_hold(NodeId node);
  void try_command(CommandId command);
  void apply(const Action& action, MoveId move);

  const Reachability* problem_;
  const Context* context_;
  bool self_loops_;
  bool usable_ = true;
  std::size_t width_ = 0;
  std::vector<Field> fields_;
  std::vector<Gate> gates_;
  std::vector<Bits> tests_;
  std::vector<Signal> operands_;
  std::vector<Action> actions_;
  std::vector<CommandId> owners_;
  std::vector<Index> indexes_;
  std::vector<CommandId> unindexed_;

  std::vector<Word> current_;  // a state, then the inputs
  std::uint64_t epoch_ = 0;
  std::vector<std::uint64_t> known_;  // for each gate, twice the epoch of its value, plus the value
  std::vector<Word> successors_;
  std::vector<MoveId> moves_;
  std::uint64_t ticks_ = 0;
};

}  // namespace warrant
