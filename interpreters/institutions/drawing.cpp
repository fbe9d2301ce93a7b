// The shapes are those of Figures 1 and 2 of the paper.
#include "interpreters/institutions/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "interpreters/dot.hpp"

namespace warrant::institutions {
namespace {

class Sketch {
 public:
  Sketch(const Institution& institution, const Institution* part)
      : institution_(institution), has_part_(part != nullptr) {
    for (const Edge& edge : institution.edges) edges_[edge.scene].push_back(&edge);
    if (part == nullptr) return;
    const auto mark = [&](const Place& place) {
      for (const std::string& piece : pieces_of(place)) marked_.insert(piece);
    };
    mark(part->entrance());
    for (const Edge& edge : part->edges) {
      marked_.insert(piece_of(edge));
      mark({edge.scene, edge.to});
    }
    for (const Arc& arc : part->arcs) {
      marked_.insert({piece_of(arc), "transition " + atom_text(arc.transition)});
      mark(arc.place);
    }
  }

  std::string text() {
    DotGraph whole;
    // Graphviz stacks clusters from the bottom up.
    std::for_each(institution_.scene_names.rbegin(), institution_.scene_names.rend(),
                  [&](const std::string& name) { whole.cluster(name, scene_graph(name), "style=rounded"); });
    whole.cluster("", map_graph(), "color=gray70");
    return whole.text("institution", DotGraph::Direction::right);
  }

  std::vector<Drawing> parts() {
    compact_ = true;
    std::vector<Drawing> drawings{
        {"map", "The scenes, and the transitions between them.", map_graph().text("map", DotGraph::Direction::down)}};
    for (const std::string& name : institution_.scene_names)
      drawings.push_back(
          {name, fmt::format("The scene {}.", name), scene_graph(name).text(name, DotGraph::Direction::down)});
    return drawings;
  }

 private:
  [[nodiscard]] std::string colour(const std::string& piece) const {
    if (!has_part_) return "";
    return marked_.contains(piece) ? "color=blue, fontcolor=blue" : "color=gray70, fontcolor=gray60";
  }

  void node(const std::string& piece, std::string_view label, std::string_view shape, bool first, bool last) {
    cluster_.node(piece, label,
                  fmt::format("{}{}{}{}{}", shape, first ? ", penwidth=3" : "", last ? ", peripheries=2" : "",
                              has_part_ ? ", " : "", colour(piece)));
  }

  void arrow(const std::string& from, const std::string& to, std::string_view label, const std::string& piece) {
    if (!compact_) return cluster_.edge(from, to, label, colour(piece));
    std::string& labels = merged_[{from, to}];
    labels += fmt::format("{}{}", labels.empty() ? "" : "\nor ", label);
  }

  DotGraph finished() {
    for (const auto& [ends, labels] : std::exchange(merged_, {}))
      cluster_.edge(ends.first, ends.second, padded(labels, 22));
    return std::exchange(cluster_, {});
  }

  DotGraph map_graph() {
    for (const std::string& name : institution_.scene_names) {
      node("scene " + atom_text(name), name, "shape=box, style=rounded", name == institution_.root,
           name == institution_.output);
    }
    for (const std::string& name : institution_.transitions) {
      node("transition " + atom_text(name), name, "shape=triangle, orientation=270, margin=0", false, false);
    }
    for (const Arc& arc : institution_.arcs) {
      const std::string scene = "scene " + atom_text(arc.place.scene);
      const std::string transition = "transition " + atom_text(arc.transition);
      arrow(arc.leaves ? scene : transition, arc.leaves ? transition : scene,
            fmt::format("{} {} {}", label_text(arc), arc.leaves ? "from" : "to", arc.place.state), piece_of(arc));
    }
    return finished();
  }

  void draw_doors(const Scene& scene, bool access) {
    std::map<std::string, std::string> roles;
    for (const auto& [role, states] : access ? scene.access : scene.exits) {
      for (const std::string& state : states) roles[state] += (roles[state].empty() ? "" : ", ") + role;
    }
    for (const auto& [name, list] : roles) {
      const std::string state = "state " + name_of(Place{scene.name, name});
      const std::string door = (access ? "access " : "exit ") + state;
      node(door, list, "shape=box, height=0.2", false, false);
      arrow(access ? door : state, access ? state : door, "", door);
    }
  }

  DotGraph scene_graph(const std::string& name) {
    const Scene& scene = institution_.scenes.at(name);
    const auto piece = [&](const std::string& state) { return "state " + name_of(Place{scene.name, state}); };
    for (const std::string& state : scene.states) {
      node(piece(state), state, "shape=circle, margin=0.02", state == scene.initial, scene.finals.contains(state));
    }
    for (const Edge* edge : edges_[name])
      arrow(piece(edge->from), piece(edge->to), to_string(edge->label), piece_of(*edge));
    draw_doors(scene, true);
    draw_doors(scene, false);
    return finished();
  }

  const Institution& institution_;
  bool has_part_;
  std::set<std::string> marked_;
  std::map<std::string, std::vector<const Edge*>> edges_;  // by scene
  bool compact_ = false;  // arrows between the same two nodes become one, and labels are wrapped
  std::map<std::pair<std::string, std::string>, std::string> merged_;
  DotGraph cluster_;  // the one that is being drawn
};

}  // namespace

std::string draw(const Institution& institution, const Institution* part) {
  return Sketch(institution, part).text();
}

std::vector<Drawing> draw_parts(const Institution& institution) {
  return Sketch(institution, nullptr).parts();
}

}  // namespace warrant::institutions
