// The states that an explicit search has met, each with the move that led to it.
#pragma once

#include "logic/trace.hpp"
#include "prover/search/machine.hpp"

namespace warrant {

using StateId = std::uint32_t;

class StateTree {
 public:
  static constexpr StateId no_parent = ~StateId{0};

  explicit StateTree(std::size_t width);

  [[nodiscard]] StateId size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return (size_ * stride_ + table_.size()) * sizeof(Word); }
  // The pointer stays valid as states are added.
  [[nodiscard]] const Word* operator[](StateId id) const {
    return &blocks_[id >> block_bits_][(id & ((1U << block_bits_) - 1)) * stride_];
  }
  // Adds the state as the last one and returns true, unless it is in the hash table. With `remember` false it is not
  // put in the table, and so can be added again.
  bool add(const Word* state, StateId parent, MoveId move, bool remember = true) {
    const StateId next = size_;
    return number(state, parent, move, remember) == next;
  }
  // The same, but it returns the state's number.
  StateId number(const Word* state, StateId parent, MoveId move, bool remember = true);
  [[nodiscard]] Trace trace_to(StateId id, const Machine& machine) const;

 private:
  void grow_table();

  std::size_t width_;
  std::size_t stride_;  // a state, then a word with its parent and its move
  unsigned block_bits_;
  std::vector<std::vector<Word>> blocks_;
  StateId size_ = 0;
  std::vector<Word> table_;  // each entry has 32 bits of a state's hash, then its id plus one
  std::size_t remembered_ = 0;
};

}  // namespace warrant
