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
    std::map<std::string, std::vector<const Edge*>> edges;
    for (const Edge& edge : institution_.edges) edges[edge.scene].push_back(&edge);
    // Graphviz stacks clusters from the bottom up.
    std::for_each(institution_.scene_names.rbegin(), institution_.scene_names.rend(),
                  [&](const std::string& name) { draw_scene(institution_.scenes.at(name), edges[name]); });
    draw_map();
    return whole_.text("institution", DotGraph::Direction::right);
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
    cluster_.edge(from, to, label, colour(piece));
  }

  void draw_map() {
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
    whole_.cluster("", std::exchange(cluster_, {}), "color=gray70");
  }

  void draw_doors(const Scene& scene, bool access) {
    std::map<std::string, std::string> roles;
    for (const auto& [role, states] : access ? scene.access : scene.exits) {
      for (const std::string& state : states) roles[state] += (roles[state].empty() ? "" : ", ") + role;
    }
    for (const auto& [name, list] : roles) {
      const std::string state = "state " + name_of(Place{scene.name, name});
      const std::string door = (access ? "access " : "exit ") + state;
      node(door, list, "shape=box, fontsize=9, height=0.2", false, false);
      arrow(access ? door : state, access ? state : door, "", door);
    }
  }

  void draw_scene(const Scene& scene, const std::vector<const Edge*>& edges) {
    const auto piece = [&](const std::string& state) { return "state " + name_of(Place{scene.name, state}); };
    for (const std::string& state : scene.states) {
      node(piece(state), state, "shape=circle", state == scene.initial, scene.finals.contains(state));
    }
    for (const Edge* edge : edges) arrow(piece(edge->from), piece(edge->to), to_string(edge->label), piece_of(*edge));
    draw_doors(scene, true);
    draw_doors(scene, false);
    whole_.cluster(scene.name, std::exchange(cluster_, {}), "style=rounded");
  }

  const Institution& institution_;
  bool has_part_;
  std::set<std::string> marked_;
  DotGraph whole_;
  DotGraph cluster_;  // the one that is being drawn
};

}  // namespace

std::string draw(const Institution& institution, const Institution* part) {
  return Sketch(institution, part).text();
}

}  // namespace warrant::institutions
