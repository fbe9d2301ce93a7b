#include "interpreters/agents/knowledge/stories.hpp"

#include "interpreters/agents/knowledge/folding.hpp"
#include "interpreters/agents/knowledge/runs.hpp"
#include "interpreters/agents/knowledge/views.hpp"
#include "interpreters/agents/replay.hpp"
#include "interpreters/reasons.hpp"
#include "interpreters/temporal/marks.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t most_facts_listed = 24;
constexpr std::size_t most_links_listed = 24;
constexpr std::size_t most_views_listed = 4;

std::string fact_list(const std::vector<std::string>& facts) {
  const std::size_t shown = std::min(facts.size(), most_facts_listed);
  const std::string rest = shown < facts.size() ? fmt::format(", and {} more", facts.size() - shown) : "";
  return facts.empty() ? "nothing" : fmt::format("{}{}", fmt::join(std::span(facts).first(shown), ", "), rest);
}

class KnowledgeTeller {
 public:
  KnowledgeTeller(const AgentModel& model, const Goal& goal) : model_(model), goal_(goal) {}

  Story tell(const Goal& goal, Trace trace) {
    restrict_to(encoding_, trace);
    folding_.fold(trace);
    Story story = replay(model_.vocabulary(), encoding_, goal, trace);
    if (!trace.stages.empty()) add_views(trace.stages.back(), story);
    return story;
  }

  Story tell(const Run& run) {
    Story story = tell(goal_, run.trace);
    if (!run.twin) return story;
    story.twin = run.twin;
    const std::string there = fmt::format("path {}", *run.twin + 1);
    const std::string moment = run.joint == run.trace.moves.size() ? "the end"
                               : run.joint == 0                    ? "the start"
                                                                   : fmt::format("step {}", run.joint);
    State before = run.origin;
    for (const Confusion& link : run.links) {
      if (view(before, link.agent) != view(link.state, link.agent))
        throw std::logic_error(name(link.agent) + " can tell two states apart that the trace confuses");
      before = link.state;
    }
    std::vector<std::string> lines;
    if (run.links.size() == 1) {
      const auto& [agent, state] = run.links.front();
      story.title = fmt::format("{} sees the same as in {}", name(agent), there);
      lines = {fmt::format("{} cannot tell {} of this path from the end of {}:", name(agent), moment, there),
               "  in both it sees " + fact_list(view(state, agent))};
      if (const std::vector<std::string> lost = only_in(run.origin, state); !lost.empty())
        lines.push_back(fmt::format("  only {} has {}", there, fact_list(lost)));
      if (const std::vector<std::string> gained = only_in(state, run.origin); !gained.empty())
        lines.push_back("  only this path has " + fact_list(gained));
    } else {
      story.title = "a chain of states that look alike leads from " + there;
      lines = chain(run);
      lines.insert(lines.begin(), fmt::format("reachable states link the end of {} to {} of this one:", there, moment));
    }
    story.ending.insert(story.ending.end(), lines.begin(), lines.end());
    return story;
  }

 private:
  [[nodiscard]] std::string name(std::size_t agent) const { return prefix(specification_, agent, ""); }

  [[nodiscard]] std::vector<std::string> view(const State& state, std::size_t agent) const {
    return interpreter::view(specification_, decode(encoding_, state), agent);
  }

  [[nodiscard]] std::vector<std::string> only_in(const State& state, const State& other) const {
    std::vector<std::string> facts = interpreter::whole_view(specification_, decode(encoding_, state));
    const std::vector<std::string> others = interpreter::whole_view(specification_, decode(encoding_, other));
    const Names known(others.begin(), others.end());
    std::erase_if(facts, [&](const std::string& fact) { return known.contains(fact); });
    return facts;
  }

  [[nodiscard]] std::vector<std::string> chain(const Run& run) const {
    std::vector<std::string> lines;
    const State* before = &run.origin;
    for (const auto& [agent, state] : std::span(run.links).first(std::min(run.links.size(), most_links_listed))) {
      const std::vector<std::string> gained = only_in(state, *before);
      const std::vector<std::string> lost = only_in(*before, state);
      std::string& line = lines.emplace_back(
          fmt::format("  {} cannot tell {} from one", name(agent), before == &run.origin ? "the first" : "that"));
      if (!gained.empty()) line += " with " + fact_list(gained);
      if (!lost.empty()) line += (gained.empty() ? " without " : "; without ") + fact_list(lost);
      if (gained.empty() && lost.empty()) line += " with another past";
      before = &state;
    }
    if (lines.size() < run.links.size()) lines.push_back(fmt::format("  and {} more", run.links.size() - lines.size()));
    return lines;
  }

  // No run shows that an agent knows something, so the story says what it sees.
  void add_views(const Stage& stage, Story& story) const {
    Names knowers;
    for (const Reason& leaf : leaves_of(stage.reason)) {
      const std::optional<std::string> knower = folding_.knower_in(leaf.formula);
      if (knower && leaf.holds && knowers.size() < most_views_listed) knowers.insert(*knower);
    }
    for (std::size_t agent = 0; agent < specification_.agents.size(); ++agent) {
      if (!knowers.contains(name(agent))) continue;
      story.ending.push_back(fmt::format("{} knows what holds in every reachable state where it sees just this: {}",
                                         name(agent), fact_list(view(stage.state, agent))));
    }
  }

  const AgentModel& model_;
  const Goal& goal_;
  const Encoding& encoding_ = model_.encoding_of(goal_);
  const Specification& specification_ = encoding_.specification;
  Folding folding_;
};

}  // namespace

std::vector<Story> tell_knowledge(const AgentModel& model, const temporal::Claims& claims, const Goal& goal,
                                  std::span<const Trace> paths) {
  KnowledgeTeller teller(model, goal);
  const temporal::Teller plain = [&](const Goal& about, const Trace& run) { return teller.tell(about, run); };
  return mapped(runs_of(model.encoding_of(goal), *goal.system, paths), [&](const Run& run) {
    return run.untouched ? temporal::tell(claims, goal, run.trace, plain) : teller.tell(run);
  });
}

}  // namespace warrant::agents
