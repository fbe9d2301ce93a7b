#include "report/graphs.hpp"

#include <fmt/format.h>

#include "interpreters/dot.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

DotGraph worlds_graph(const Kripke& model) {
  const auto name = [](std::size_t index) { return fmt::format("w{}", index); };
  DotGraph graph;
  for (std::size_t index = 0; index < model.worlds.size(); ++index) {
    const Kripke::World& world = model.worlds[index];
    graph.node(name(index), fmt::format("{}\n{{{}}}", name(index), fmt::join(world.atoms, ", ")),
               index == 0 ? "peripheries=2" : "");
    std::map<std::size_t, std::vector<std::string>> actions;
    for (const auto& [action, target] : world.successors) actions[target].push_back(action);
    for (const auto& [target, names] : actions)
      graph.edge(name(index), name(target), fmt::to_string(fmt::join(names, ", ")));
  }
  return graph;
}

DotGraph story_graph(const Story& story, const Trace& trace) {
  const auto name = [](std::size_t index) { return fmt::format("s{}", index); };
  DotGraph graph;
  graph.node(name(0), fmt::to_string(fmt::join(story.start, "\n")));
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    const Story::Step& step = story.steps[index];
    const bool closes = trace.loop_start && index + 1 == trace.moves.size();
    std::vector<std::string> lines = change_lines(step, 60);
    if (!step.rest.empty()) lines.push_back(step.rest);
    if (!closes) graph.node(name(index + 1), fmt::to_string(fmt::join(lines, "\n")));
    graph.edge(name(index), name(closes ? *trace.loop_start : index + 1), " " + step.title);
  }
  if (const std::size_t untold = trace.moves.size() - std::min(trace.moves.size(), story.steps.size()); untold > 0)
    graph.edge(name(story.steps.size()), fmt::format("{} more steps", untold), "", "style=dotted");
  return graph;
}

}  // namespace

std::string evidence_dot(const Result& result) {
  const std::string& name = result.goal.ref.name;
  if (result.countermodel)
    return worlds_graph(*result.countermodel).text(name, DotGraph::Direction::right, state_style);
  if (result.stories.empty()) return {};
  return story_graph(result.stories.front(), *result.trace).text(name, DotGraph::Direction::down, state_style);
}

}  // namespace warrant::report
