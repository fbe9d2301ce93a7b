// The plan graph as a flow chart in Graphviz's language.
#include "interpreters/dot.hpp"

#include <fmt/core.h>

#include "interpreters/agents/interpreted.hpp"
#include "interpreters/agents/positions.hpp"

namespace warrant::agents {
namespace {

// Each plan has a start and an end of its own. One node for "no plan" would tie them all into one wide graph.
class FlowChart {
 public:
  // The names of its nodes start with the prefix.
  FlowChart(const Specification& specification, const Thread& thread, std::string prefix, DotGraph& drawing)
      : specification_(specification),
        graph_(thread.graph),
        names_(position_names(specification.agents[thread.agent], thread.graph)),
        prefix_(std::move(prefix)),
        drawing_(drawing),
        columns_(std::min<std::size_t>(1 + (graph_.positions.size() + graph_.firings.size()) / boxes_in_a_column, 4)) {}

  void draw() {
    if (graph_.start != PlanGraph::empty) enter("at the start", graph_.start);
    std::set<std::pair<const Rule*, std::size_t>> entries;
    for (const PlanGraph::Firing& firing : graph_.firings) {
      if (entries.emplace(firing.rule, firing.target.position).second) enter(firing.rule->name, firing.target.position);
    }
  }

 private:
  static constexpr std::size_t boxes_in_a_column = 16;
  struct Column {
    std::size_t boxes = 0;
    std::string foot;
  };

  [[nodiscard]] std::string node(std::size_t position) const { return fmt::format("{}_{}", prefix_, position); }

  std::string terminal(std::string_view label, std::string_view style) {
    std::string name = fmt::format("{}_end{}", prefix_, ++terminals_);
    drawing_.node(name, label, style);
    newest_ = name;
    return name;
  }

  // Graphviz would put all plans side by side, so an unseen edge hangs each under the shortest column.
  void enter(const std::string& label, std::size_t position) {
    const std::size_t before = reached_.size();
    Column& column = *std::ranges::min_element(columns_, {}, &Column::boxes);
    const std::string entry = terminal(wrapped(label), R"(shape=plain, fontname="Helvetica-Bold")");
    const bool joins = reached_.contains(position);
    if (!joins && !column.foot.empty()) drawing_.edge(column.foot, entry, "", "style=invis");
    arrow(entry, position);
    for (; !pending_.empty(); pending_.pop_front()) draw_position(pending_.front());
    if (!joins) column = {column.boxes + reached_.size() - before + 1, newest_};
  }

  void arrow(const std::string& from, std::size_t position, std::string_view label = {}, std::string_view style = {}) {
    std::string to = node(position);
    if (position == PlanGraph::empty) {
      to = terminal("", "shape=point, width=0.08");
    } else if (position == PlanGraph::too_long) {
      to = terminal("…", "shape=plain");
    } else if (reached_.insert(position).second) {
      pending_.push_back(position);
    }
    drawing_.edge(from, to, label, style);
  }

  void draw_position(std::size_t index) {
    const PlanGraph::Position& position = graph_.positions[index];
    Binding variables;
    for (const PlanGraph::Slot& slot : graph_.slots) variables[slot.name] = Expr::variable(slot.variable);
    const Plan written = substitute(Plan{position.steps[0]}, variables);
    const Step& step = *written[0];
    const std::string name = node(index);
    newest_ = name;
    const bool branches = step.kind == Step::Kind::conditional || step.kind == Step::Kind::loop;
    drawing_.node(name, wrapped(names_[index] + '\n' + step_head(step)), branches ? "style=rounded" : "");
    if (branches) {
      arrow(name, position.next.position, " yes");
      arrow(name, position.otherwise.position, " no");
    } else if (step.kind != Step::Kind::call || !specification_.actions[step.action].clauses.empty()) {
      arrow(name, position.next.position);
    }
    for (const PlanGraph::Firing& firing : position.revisions)
      arrow(name, firing.target.position, ' ' + firing.rule->name, "style=dashed");
  }

  const Specification& specification_;
  const PlanGraph& graph_;
  std::vector<std::string> names_;
  std::string prefix_;
  DotGraph& drawing_;
  std::vector<Column> columns_;
  std::string newest_;  // the node that was drawn last
  std::set<std::size_t> reached_;
  std::deque<std::size_t> pending_;
  std::size_t terminals_ = 0;
};

std::string thread_title(const Specification& specification, const Thread& thread) {
  return prefix(specification, thread.agent, thread.key.empty() ? "" : ": ") + thread.key;
}

std::string family_of(const Specification& specification, const Thread& thread) {
  const std::optional<Expr>& name = specification.agents[thread.agent].name;
  return name ? name->name : "";
}

// The steps of the source that a thread's plans pass through. The members of a family mostly agree in these.
std::vector<std::size_t> outline(const Thread& thread) {
  return mapped(thread.graph.positions, [](const PlanGraph::Position& position) {
    return position.steps.empty() ? 0 : position.steps.front()->span.begin;
  });
}

std::string plans_text(const DotGraph& graph) {
  return graph.text("plans", DotGraph::Direction::down, "shape=box");
}

}  // namespace

std::optional<std::string> InterpretedProgram::render(std::string_view format) const {
  if (format != "dot") return std::nullopt;
  DotGraph whole;
  std::size_t number = 0;
  for (const Thread& thread : main_encoding().threads) {
    const std::string title = thread_title(specification(), thread);
    DotGraph part;
    FlowChart(specification(), thread, fmt::format("t{}", number++), title.empty() ? whole : part).draw();
    if (!title.empty()) whole.cluster(title, part);
  }
  return plans_text(whole);
}

std::vector<Drawing> InterpretedProgram::drawings() const {
  std::vector<std::vector<const Thread*>> groups;
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> indices;
  for (const Thread& thread : main_encoding().threads) {
    const auto [entry, added] =
        indices.try_emplace({family_of(specification(), thread), outline(thread)}, groups.size());
    if (added) groups.emplace_back();
    groups[entry->second].push_back(&thread);
  }
  std::vector<Drawing> parts;
  for (const std::vector<const Thread*>& group : groups) {
    const Thread& thread = *group.front();
    DotGraph graph;
    FlowChart(specification(), thread, "t0", graph).draw();
    if (graph.bytes() == 0) continue;
    const std::string title = thread_title(specification(), thread);
    std::string caption = fmt::format("The plans of {}.", title.empty() ? "the agent" : title);
    if (group.size() > 1) {
      const std::string others = group.size() == 2 ? thread_title(specification(), *group.back())
                                                   : fmt::format("{} more of its kind", group.size() - 1);
      caption += fmt::format(" Those of {} have the same steps.", others);
    }
    const std::string family = family_of(specification(), thread);
    parts.push_back({family.empty() ? "plans" : family, std::move(caption), plans_text(graph)});
  }
  return parts;
}

}  // namespace warrant::agents
