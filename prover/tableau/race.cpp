// The symbolic tableau, the explorer and the decision diagrams run side by side on a goal, and the first to finish
// answers.
#include <algorithm>
#include <list>

#include "logic/undoing.hpp"
#include "prover/diagrams/engine.hpp"
#include "prover/enumeration/explorer.hpp"
#include "prover/race_context.hpp"
#include "prover/search/reachability.hpp"
#include "prover/tableau.hpp"
#include "prover/tableau/hints.hpp"
#include "prover/tableau/search.hpp"
#include "prover/tableau/side_search.hpp"
#include "prover/tableau/writer.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class GoalRace {
 public:
  GoalRace(const Goal& goal, const Context& context) : goal_(goal), context_(context), race_(context) {
    using Shares = SideSearch::Shares;
    if (context.strategies.has(StrategyKind::explorer)) {
      sides_.emplace_back(goal, race_.context(), decide_by_exploring,
                          Shares{tuning::side::early_explorer, tuning::side::late_explorer});
    }
    if (context.strategies.has(StrategyKind::diagrams) && !context.clausal) {
      const bool undoes = goal.system->labels().contains(undo_label);
      sides_.emplace_back(goal, race_.context(), decide_by_diagrams,
                          Shares{tuning::side::early_diagrams, tuning::side::late_diagrams,
                                 undoes ? tuning::side::lead_of_diagrams : 0});
    }
  }

  Finding run(std::string_view earlier) {
    if (!context_.strategies.needs_tableau() && finish_sides()) return std::move(*found_);
    try {
      return run_tableau(earlier);
    } catch (const Stopped&) {
      if (!found_) throw;
    } catch (const GaveUp&) {
      if (!finish_sides()) throw;
    }
    return std::move(*found_);
  }

 private:
  Finding run_tableau(std::string_view earlier) {
    TableauSearch search(goal_, race_.context());
    checker::Skeleton& skeleton = search.knowledge.skeleton;
    if (!earlier.empty()) search.hints = earlier_conjuncts(*goal_.system, skeleton.circuit, earlier, context_);
    search.on_work = [&](std::uint64_t work) { share_out(work); };
    search.decide();
    if (found_) return std::move(*found_);
    return {skeleton.root_state ? Verdict::refuted : Verdict::proved, write_skeleton(skeleton, context_)};
  }

  void share_out(std::uint64_t work) {
    for (SideSearch& side : sides_) {
      std::optional<Finding> finding = side.on_work(work);
      if (!finding) continue;
      const std::scoped_lock lock(mutex_);
      found_ = std::move(finding);
      race_.finish();
    }
  }

  // Runs the side searches with no tableau. False if they all give up.
  bool finish_sides() {
    while (!found_ && !std::ranges::all_of(sides_, &SideSearch::finished)) {
      share_out(tuning::portfolio::greatest_slice);
      context_.poll();
    }
    return found_.has_value();
  }

  const Goal& goal_;
  const Context& context_;
  RaceContext race_;
  std::list<SideSearch> sides_;
  std::mutex mutex_;
  std::optional<Finding> found_;
};

}  // namespace

Finding search_for_skeleton(const Goal& goal, const Context& context, std::string_view earlier) {
  return GoalRace(goal, context).run(earlier);
}

}  // namespace warrant
