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
    graph.node(name(index), wrapped(fmt::format("{}\n{{{}}}", name(index), fmt::join(world.atoms, ", "))),
               index == 0 ? "peripheries=2" : "");
    std::map<std::size_t, std::vector<std::string>> actions;
    for (const auto& [action, target] : world.successors) actions[target].push_back(action);
    for (const auto& [target, names] : actions)
      graph.edge(name(index), name(target), padded(fmt::to_string(fmt::join(names, ", "))));
  }
  return graph;
}

DotGraph story_graph(const Story& story) {
  constexpr std::size_t width = 44;
  const auto name = [](std::size_t number) { return fmt::format("s{}", number); };
  DotGraph graph;
  graph.node(name(0), wrapped(fmt::to_string(fmt::join(story.start, "\n")), width));
  std::size_t reached = 0;
  const auto skip_to = [&](std::size_t number) {
    if (number == reached) return;
    graph.node(name(number), "…");
    graph.edge(name(reached), name(number), ' ' + counted(number - reached, "step"), "style=dotted");
  };
  for (const Story::Step& step : story.steps) {
    skip_to(step.number - 1);
    const bool closes = story.loop && step.number == story.length;
    std::vector<std::string> lines = change_lines(step, width);
    if (!step.rest.empty()) lines.push_back(step.pending());
    if (!closes) graph.node(name(step.number), wrapped(fmt::to_string(fmt::join(lines, "\n")), width));
    graph.edge(name(step.number - 1), name(closes ? story.steps[*story.loop].number - 1 : step.number),
               padded(step.title, width));
    reached = step.number;
  }
  skip_to(story.length);
  return graph;
}

}  // namespace

std::string evidence_dot(const Result& result) {
  const std::string& name = result.goal.ref.name;
  if (result.countermodel) return worlds_graph(*result.countermodel).text(name, DotGraph::Direction::down, state_style);
  if (result.stories.empty()) return {};
  return story_graph(result.stories.front()).text(name, DotGraph::Direction::down, state_style);
}

}  // namespace warrant::report
