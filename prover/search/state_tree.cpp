#include "prover/search/state_tree.hpp"

#include <algorithm>
#include <bit>

namespace warrant {

StateTree::StateTree(std::size_t width)
    : width_(width), stride_(width + 1), block_bits_(std::bit_width(4096 / stride_)), table_(64) {}

StateId StateTree::number(const Word* state, StateId parent, MoveId move, bool remember) {
  Word hash = 0;
  for (std::size_t word = 0; word < width_; ++word) hash = (std::rotl(hash, 29) ^ state[word]) * 0x9E3779B97F4A7C15ULL;
  hash = ((hash ^ hash >> 32U) * 0x9E3779B97F4A7C15ULL) >> 32U;
  const std::size_t mask = table_.size() - 1;
  std::size_t at = hash & mask;
  for (; table_[at] != 0; at = (at + 1) & mask) {
    if (table_[at] >> 32U != hash) continue;
    const StateId id = static_cast<StateId>(table_[at]) - 1;
    if (std::equal(state, state + width_, (*this)[id])) return id;
  }
  if (size_ >> block_bits_ == blocks_.size()) blocks_.emplace_back().reserve(stride_ << block_bits_);
  std::vector<Word>& block = blocks_.back();
  for (std::size_t word = 0; word < width_; ++word) block.push_back(state[word]);
  block.push_back(Word{parent} << 32U | move);
  ++size_;
  if (remember) {
    table_[at] = hash << 32U | size_;
    if (++remembered_ * 2 > table_.size()) grow_table();
  }
  return size_ - 1;
}

void StateTree::grow_table() {
  std::vector<Word> larger(2 * table_.size());
  for (const Word entry : table_) {
    if (entry == 0) continue;
    std::size_t at = (entry >> 32U) & (larger.size() - 1);
    while (larger[at] != 0) at = (at + 1) & (larger.size() - 1);
    larger[at] = entry;
  }
  table_ = std::move(larger);
}

Trace StateTree::trace_to(StateId id, const Machine& machine) const {
  const auto parent = [&](StateId child) { return static_cast<StateId>((*this)[child][width_] >> 32U); };
  std::vector<MoveId> backwards;
  for (; parent(id) != no_parent; id = parent(id)) backwards.push_back(static_cast<MoveId>((*this)[id][width_]));
  Trace trace{machine.unpack((*this)[id]), {}, {}};
  trace.moves.reserve(backwards.size());
  for (; !backwards.empty(); backwards.pop_back()) trace.moves.push_back(machine.decode(backwards.back()));
  return trace;
}

}  // namespace warrant
