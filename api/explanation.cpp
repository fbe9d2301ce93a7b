#include "api/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>

#include "interpreters/invariants/describer.hpp"
#include "interpreters/invariants/likeness.hpp"
#include "logic/limits.hpp"

namespace warrant {
namespace {

constexpr std::size_t max_reduced = 100;
constexpr std::size_t max_shown = 8;
constexpr std::size_t longest_headed_line = 100;

class Explainer {
 public:
  Explainer(const InterpretedModel& model, const Goal& goal, Circuit& circuit)
      : circuit_(circuit), describer_(*goal.system, circuit, model.glossary(goal)) {}

  void explain(const Induction& induction) {
    blocks_.emplace_back();
    if (induction.listed_states > 0) {
      if (has_room())
        add("invariant", {fmt::format("one of the {} states that the certificate lists", induction.listed_states)});
      return;
    }
    if (!seen_.emplace(induction.invariants, induction.rank).second || !has_room()) return;
    const std::set<Signal> predicates(induction.invariants.begin(), induction.invariants.end());
    std::unordered_map<Signal, std::size_t> counts;
    std::vector<Signal> common;
    for (const Signal predicate : predicates) {
      heed_stop();
      for (const Signal conjunct : circuit_.conjuncts(predicate)) {
        if (++counts[conjunct] == predicates.size()) common.push_back(conjunct);
      }
    }
    const invariants::Lines lines = describer_.invariant(common);
    // It need not outlast the wait that the rank is about.
    if (!lines.empty()) add(induction.rank.empty() ? "invariant" : "invariant of a wait", lines);
    std::size_t points = 0;
    for (const Signal predicate : predicates) {
      std::vector<Signal> own = circuit_.conjuncts(predicate);
      std::erase_if(own, [&](Signal conjunct) { return counts[conjunct] == predicates.size(); });
      if (!own.empty() && ++points <= max_shown)
        add("invariant at one point of the program", describer_.invariant(own, common));
    }
    if (points > max_shown)
      blocks_.back().emplace_back("and those at further points, which only the certificate lists");
    add("rank (each step ends one of these, and starts none before it)",
        describer_.rank(induction.rank, induction.tags));
  }

  std::vector<std::string> finish() {
    std::erase(blocks_, invariants::Lines());
    blocks_ = invariants::with_like_ones_joined(blocks_);
    const bool whole = asked_ <= max_reduced && blocks_.size() <= max_shown;
    if (blocks_.empty()) blocks_.push_back({"invariant: true"});
    blocks_.resize(std::min(blocks_.size(), max_shown));
    if (!whole) blocks_.push_back({"and further invariants, which only the certificate lists"});
    add("positions", describer_.legend());
    std::vector<std::string> lines;
    for (invariants::Lines& block : blocks_) std::ranges::move(block, std::back_inserter(lines));
    return lines;
  }

 private:
  bool has_room() { return ++asked_ <= max_reduced; }

  void add(const std::string& heading, const invariants::Lines& lines) {
    if (lines.empty()) return;
    const bool is_short = lines.size() == 1 && heading.size() + lines[0].size() < longest_headed_line;
    blocks_.back().push_back(heading + (is_short ? ": " + lines[0] : ":"));
    if (is_short) return;
    for (const std::string& line : lines) blocks_.back().push_back("  " + line);
  }

  Circuit& circuit_;
  invariants::Describer describer_;
  std::set<std::pair<std::vector<Signal>, std::vector<Signal>>> seen_;
  std::size_t asked_ = 0;
  std::vector<invariants::Lines> blocks_;  // one for each induction
};

}  // namespace

std::vector<std::string> explanation_of(const InterpretedModel& model, const Goal& goal, Circuit& circuit,
                                        std::span<const Induction> inductions) {
  Explainer explainer(model, goal, circuit);
  // The outermost formulas come last in a tableau.
  for (std::size_t index = inductions.size(); index-- > 0;) explainer.explain(inductions[index]);
  return explainer.finish();
}

}  // namespace warrant
