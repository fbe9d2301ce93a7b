// The explorer on a reachability question: breadth first, until it meets a target. It keeps no transitions, and only
// finds traces. A proof from all the states is left to enumeration/, which takes the whole goal.
#include <bit>

#include "prover/search/state_tree.hpp"
#include "prover/search/strategies.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class BreadthFirst final : public SteppedStrategy {
 public:
  BreadthFirst(const Reachability& problem, const Context& context)
      : SteppedStrategy(problem.circuit->size() / 16 + problem.commands.size() / 4),
        problem_(&problem),
        context_(&context) {}
  ~BreadthFirst() override {
    context_->peak(peak::states, tree_ ? tree_->size() : 0);
    context_->peak(peak::depth, depth_);
  }

  // No other strategy gets far in a state space that is deep and narrow.
  [[nodiscard]] unsigned shares() const override {
    if (!tree_) return share::least;
    return next_ > tuning::breadth_first::many_states && tree_->size() - next_ < tuning::breadth_first::narrow_frontier
               ? share::unrivalled
               : share::least;
  }

 private:
  std::optional<Reached> step(const std::stop_token& /*stop*/) override {
    if (!machine_) return begin();
    if (next_ == tree_->size()) return give_up();
    // A batch grows with the search, so that a short search does not overspend.
    for (const StateId last = next_ + std::min(1 + next_ / 16, tuning::breadth_first::largest_batch);
         next_ < std::min(last, tree_->size());) {
      if (expand_next()) return tree_->trace_to(tree_->size() - 1, *machine_);
    }
    spend(machine_->take_work() * cost_factor());
    return tree_->bytes() > tuning::breadth_first::most_bytes ? give_up() : std::optional<Reached>();
  }

  // Work is charged at a higher rate as the frontier grows. A large one misses the cache, and one that goes on growing
  // is unlikely ever to be finished.
  [[nodiscard]] std::uint64_t cost_factor() const {
    const StateId frontier = tree_->size() - next_;
    return 1 + std::bit_width(frontier * machine_->width() / tuning::breadth_first::small_frontier_words);
  }

  std::optional<Reached> begin() {
    if (!machine_.emplace(*problem_, *context_).usable()) return give_up();
    const std::optional<std::vector<Word>> starts = machine_->starts();
    if (!starts) return give_up();
    tree_.emplace(machine_->width());
    for (std::size_t at = 0; at < starts->size(); at += machine_->width()) {
      tree_->add(&(*starts)[at], StateTree::no_parent, 0);
      if (machine_->is_target(&(*starts)[at])) return tree_->trace_to(tree_->size() - 1, *machine_);
    }
    return std::nullopt;
  }

  // True if the last state is now a target.
  bool expand_next() {
    if (next_ == level_end_) {
      depth_ += next_ > 0 ? 1 : 0;
      level_end_ = tree_->size();
    }
    const StateId parent = next_++;
    const std::size_t count = machine_->expand((*tree_)[parent]);
    // Along a chain of states with one successor each, a cycle is still noticed if only some states are put in the hash
    // table. That keeps the table small enough for the cache.
    chain_length_ = count == 1 && next_ == tree_->size() ? chain_length_ + 1 : 0;
    const bool remember = chain_length_ < tuning::breadth_first::chain_interval ||
                          chain_length_ % tuning::breadth_first::chain_interval == 0;
    for (std::size_t index = 0; index < count; ++index) {
      const Word* state = machine_->successor(index);
      if (tree_->add(state, parent, machine_->move_to(index), remember) && machine_->is_target(state)) return true;
    }
    return false;
  }

  const Reachability* problem_;
  const Context* context_;
  std::optional<Machine> machine_;
  std::optional<StateTree> tree_;
  StateId next_ = 0;
  StateId level_end_ = 0;
  std::uint64_t depth_ = 0;
  std::uint64_t chain_length_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> make_breadth_first(const Reachability& problem, const Context& context) {
  return std::make_unique<BreadthFirst>(problem, context);
}

}  // namespace warrant
