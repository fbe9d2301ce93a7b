#include "report/graphs.hpp"

#include <fmt/format.h>

#include "report/text.hpp"

namespace warrant::report {

std::string dot_label(std::string_view text) {
  std::string label = "\"";
  for (const char byte : printable(text)) {
    if (byte == '"' || byte == '\\' || byte == '\n') label += '\\';
    label += byte == '\n' ? 'n' : byte;
    if (byte == '&') label += "amp;";
  }
  return label + '"';
}

std::string dot_graph(std::string_view name, std::string_view direction, std::string_view body) {
  return fmt::format(
      "digraph {} {{\n  rankdir={};\n  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];\n"
      "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n{}}}\n",
      dot_label(name), direction, body);
}

namespace {

std::string worlds_dot(const Kripke& model) {
  std::string body;
  for (std::size_t index = 0; index < model.worlds.size(); ++index) {
    const Kripke::World& world = model.worlds[index];
    const std::string label = fmt::format("w{}\n{{{}}}", index, fmt::join(world.atoms, ", "));
    body += fmt::format("  w{} [label={}{}];\n", index, dot_label(label), index == 0 ? ", peripheries=2" : "");
    std::map<std::size_t, std::vector<std::string>> actions;
    for (const auto& [action, target] : world.successors) actions[target].push_back(action);
    for (const auto& [target, names] : actions) {
      body += fmt::format("  w{} -> w{} [label={}];\n", index, target,
                          dot_label(fmt::format("{}", fmt::join(names, ", "))));
    }
  }
  return body;
}

std::string story_dot(const Story& story, const Trace& trace) {
  std::string body = fmt::format("  s0 [label={}];\n", dot_label(fmt::format("{}", fmt::join(story.start, "\n"))));
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    const Story::Step& step = story.steps[index];
    const bool closes = trace.loop_start && index + 1 == trace.moves.size();
    std::vector<std::string> lines = change_lines(step, 60);
    if (!step.rest.empty()) lines.push_back(step.rest);
    const std::string label = fmt::format("{}", fmt::join(lines, "\n"));
    if (!closes) body += fmt::format("  s{} [label={}];\n", index + 1, dot_label(label));
    body += fmt::format("  s{} -> s{} [label={}];\n", index, closes ? *trace.loop_start : index + 1,
                        dot_label(" " + step.title));
  }
  if (story.steps.size() < trace.moves.size()) {
    body += fmt::format("  s{} -> \"{} more steps\" [style=dotted];\n", story.steps.size(),
                        trace.moves.size() - story.steps.size());
  }
  return body;
}

}  // namespace

std::string evidence_dot(const Result& result) {
  if (result.countermodel) return dot_graph(result.goal.ref.name, "LR", worlds_dot(*result.countermodel));
  return result.story ? dot_graph(result.goal.ref.name, "TB", story_dot(*result.story, *result.trace)) : "";
}

}  // namespace warrant::report
