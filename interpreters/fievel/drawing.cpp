#include "interpreters/fievel/drawing.hpp"

#include <fmt/core.h>

#include <set>

#include "interpreters/dot.hpp"

namespace warrant::fievel {
namespace {

class Diagram {
 public:
  explicit Diagram(const Institution& institution) : institution_(institution) {}

  const std::string& event(std::size_t index) {
    const EventType& type = institution_.events[index];
    return node(type, type.base ? "shape=box" : "shape=box, style=\"rounded,bold\"");
  }

  const std::string& status(std::size_t index) {
    return node(institution_.statuses[index], "shape=box, style=filled, fillcolor=gray88");
  }

  // What counts as the event, who has the power, and what it does.
  void add_event(std::size_t index) {
    for (const Convention& convention : institution_.conventions) {
      if (convention.target.type != index) continue;
      const std::string condition = one_line(convention.condition.span);
      const std::string& source = event(convention.source);
      graph_.edge(source, event(index),
                  padded(condition.empty() || condition == "TRUE" ? "counts as" : "counts as, if\n" + condition),
                  "style=bold");
    }
    for (const Power& power : institution_.powers) {
      if (power.action != index) continue;
      const std::string& holder = status(power.status);
      graph_.edge(holder, event(index), padded("empowers"), "style=dotted");
    }
    for (const Effect& effect : institution_.events[index].effects) {
      const std::string& cause = event(index);
      graph_.edge(cause, status(effect.status.type), padded(effect.assigns ? "assigns" : "revokes"),
                  effect.assigns ? "" : "style=dashed");
    }
  }

  void add_obligation(const Obligation& obligation) {
    const std::string label =
        fmt::format("{}\nstart: {}\nfulfillment: {}\nviolation: {}\n", obligation.name, one_line(obligation.start.span),
                    one_line(obligation.fulfillment.span), one_line(obligation.violation.span));
    graph_.node(obligation.name, wrapped(label, 48), "shape=note, margin=0.12");
    graph_.edge(status(obligation.status), obligation.name, padded("obliges"));
  }

  [[nodiscard]] bool empty() const { return drawn_.empty(); }
  [[nodiscard]] std::string text(DotGraph::Direction direction) const {
    return graph_.text(institution_.name, direction);
  }

 private:
  const std::string& node(const Signature& signature, std::string_view style) {
    if (!drawn_.insert(signature.name).second) return signature.name;
    std::string inside;
    for (const Attribute& one : signature.attributes)
      inside += (inside.empty() ? "\n" : ", ") + one.name + ':' + institution_.sorts[one.sort].name;
    graph_.node(signature.name, wrapped(signature.name + inside, 20), style);
    return signature.name;
  }

  const Institution& institution_;
  DotGraph graph_;
  std::set<std::string> drawn_;
};

}  // namespace

std::string draw(const Institution& institution) {
  Diagram whole(institution);
  for (std::size_t index = 0; index < institution.events.size(); ++index) {
    whole.event(index);
    whole.add_event(index);
  }
  for (std::size_t index = 0; index < institution.statuses.size(); ++index) whole.status(index);
  for (const Obligation& obligation : institution.obligations) whole.add_obligation(obligation);
  return whole.text(DotGraph::Direction::right);
}

std::vector<Drawing> draw_parts(const Institution& institution) {
  std::vector<Drawing> parts;
  for (std::size_t index = 0; index < institution.events.size(); ++index) {
    Diagram part(institution);
    part.add_event(index);
    const std::string& name = institution.events[index].name;
    if (!part.empty())
      parts.push_back({name, fmt::format("The event {}.", name), part.text(DotGraph::Direction::down)});
  }
  for (const Obligation& obligation : institution.obligations) {
    Diagram part(institution);
    part.add_obligation(obligation);
    parts.push_back(
        {obligation.name, fmt::format("The obligation {}.", obligation.name), part.text(DotGraph::Direction::down)});
  }
  return parts;
}

}  // namespace warrant::fievel
