// Explicit breadth-first search, for state spaces that are small, or deep and narrow.
#include <bit>

#include "prover/search/separation.hpp"
#include "prover/search/strategies.hpp"

namespace warrant {
namespace {

class BreadthFirst final : public SteppedStrategy {
 public:
  BreadthFirst(const Reachability& problem, const Context& context)
      : SteppedStrategy(problem.circuit->size() / 16 + problem.commands.size() / 4),
        problem_(&problem),
        context_(&context) {}
  ~BreadthFirst() override { context_->count("states expanded breadth first", next_); }

  // No other strategy gets far along a corridor. Separation is sure to end, but first the others get a fair try, since
  // their invariants are shorter.
  [[nodiscard]] unsigned shares() const override {
    if (separation_) return spent() < 200'000 ? 8 : 64;
    if (!tree_) return 1;
    return next_ > 1000 && tree_->size() - next_ < 32 ? 32 : 1;
  }

 private:
  static constexpr std::size_t max_bytes = std::size_t{384} << 20U;

  std::optional<Reached> step(const std::stop_token& stop) override {
    if (!machine_) return begin();
    if (next_ == tree_->size()) {
      if (!separation_) separation_.emplace(*problem_, *machine_, *tree_, *context_);
      std::optional<Invariant> invariant = separation_->step(stop);
      spend(separation_->take_work());
      return invariant ? std::optional<Reached>(std::move(*invariant)) : std::nullopt;
    }
    for (const StateId last = next_ + 1 + std::min<StateId>(next_ / 16, 63); next_ < std::min(last, tree_->size());) {
      if (expand_next()) return tree_->trace_to(tree_->size() - 1, *machine_);
    }
    spend(machine_->take_work() * handicap());
    return tree_->bytes() > max_bytes ? give_up() : std::optional<Reached>();
  }

  // A wide frontier misses the cache, and one that goes on widening is unlikely ever to be finished.
  [[nodiscard]] std::uint64_t handicap() const {
    const StateId frontier = tree_->size() - next_;
    return 1 + std::bit_width(frontier * machine_->width() / 10'000);
  }

  std::optional<Reached> begin() {
    if (!machine_.emplace(*problem_).usable()) return give_up();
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
    const StateId parent = next_++;
    const std::size_t count = machine_->expand((*tree_)[parent]);
    // Along a corridor it is enough to remember a state now and then, which keeps the table in the cache.
    corridor_ = count == 1 && next_ == tree_->size() ? corridor_ + 1 : 0;
    const bool remember = corridor_ < 256 || corridor_ % 256 == 0;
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
  std::optional<Separation> separation_;
  StateId next_ = 0;
  std::uint64_t corridor_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> make_breadth_first(const Reachability& problem, const Context& context) {
  return std::make_unique<BreadthFirst>(problem, context);
}

}  // namespace warrant
