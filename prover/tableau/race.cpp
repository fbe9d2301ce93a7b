// The symbolic search, the enumeration of states and the decision diagrams run side by side on a goal, and the first to
// finish answers.
#include "logic/diagnostic.hpp"
#include "prover/diagrams/engine.hpp"
#include "prover/enumeration/enumerator.hpp"
#include "prover/race_context.hpp"
#include "prover/tableau.hpp"
#include "prover/tableau/hints.hpp"
#include "prover/tableau/search.hpp"
#include "prover/tableau/writer.hpp"

namespace warrant {

Finding search_for_skeleton(const Goal& goal, const Context& context, std::string_view earlier) {
  if (context.engine == Engine::diagrams) {
    if (std::optional<Finding> finding = decide_by_diagrams(goal, context)) return std::move(*finding);
    throw LimitError(goal.shortest ? "decision diagrams gave no proof, and they give no shortest counterexample"
                                   : "the decision diagrams grew too large");
  }
  RaceContext race(context);
  TableauSearch search(goal, race.context());
  checker::Skeleton& skeleton = search.knowledge.skeleton;
  if (!earlier.empty()) search.hints = earlier_conjuncts(*goal.system, skeleton.circuit, earlier, context);

  Enumerator enumerator(goal, context);
  DiagramRunner diagrams(goal, race.context());
  std::mutex mutex;
  std::optional<Finding> found;
  search.on_work = [&](std::uint64_t work) {
    std::optional<Finding> finding = enumerator.on_work(work);
    if (!finding && context.engine == Engine::automatic) finding = diagrams.on_work(work);
    if (!finding) return;
    const std::scoped_lock lock(mutex);
    found = std::move(finding);
    race.finish();
  };
  try {
    search.decide();
  } catch (const Stopped&) {
    if (!found) throw;
  }
  if (found) return std::move(*found);
  return {skeleton.root_state ? Verdict::refuted : Verdict::proved, write_skeleton(skeleton, context)};
}

}  // namespace warrant
