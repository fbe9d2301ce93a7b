#include "api/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "interpreters/invariants/describer.hpp"
#include "logic/limits.hpp"

namespace warrant {
namespace {

constexpr std::size_t max_invariants = 8;

class Explainer {
 public:
  Explainer(const InterpretedModel& model, const Goal& goal, Circuit& circuit)
      : circuit_(circuit), describer_(*goal.system, circuit, model.glossary(goal)) {}

  void explain(const Induction& induction) {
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
    for (const Signal predicate : predicates) {
      std::vector<Signal> own = circuit_.conjuncts(predicate);
      std::erase_if(own, [&](Signal conjunct) { return counts[conjunct] == predicates.size(); });
      if (!own.empty() && has_room()) add("invariant at one point of the program", describer_.invariant(own, common));
    }
    add("rank (each step ends one of these, and starts none before it)",
        describer_.rank(induction.rank, induction.tags));
  }

  std::vector<std::string> finish() {
    if (asked_ > max_invariants)
      lines_.push_back(
          fmt::format("further invariants, which only the certificate lists: {}", asked_ - max_invariants));
    if (lines_.empty()) lines_.emplace_back("invariant: true");
    add("positions", describer_.legend());
    return std::move(lines_);
  }

 private:
  bool has_room() { return ++asked_ <= max_invariants; }

  void add(const std::string& heading, const invariants::Lines& lines) {
    if (lines.empty()) return;
    if (lines.size() == 1 && heading.size() + lines[0].size() < 100) {
      lines_.push_back(heading + ": " + lines[0]);
      return;
    }
    lines_.push_back(heading + ':');
    for (const std::string& line : lines) lines_.push_back("  " + line);
  }

  Circuit& circuit_;
  invariants::Describer describer_;
  std::set<std::pair<std::vector<Signal>, std::vector<Signal>>> seen_;
  std::size_t asked_ = 0;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> explanation_of(const InterpretedModel& model, const Goal& goal, Circuit& circuit,
                                        std::span<const Induction> inductions) {
  Explainer explainer(model, goal, circuit);
  for (const Induction& induction : inductions) explainer.explain(induction);
  return explainer.finish();
}

}  // namespace warrant
