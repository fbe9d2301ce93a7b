#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <pugixml.hpp>

#include "api/watchdog.hpp"
#include "report/bundle/contents.hpp"
#include "report/bundle/plot.hpp"
#include "report/bundle/tools.hpp"
#include "report/graphs.hpp"

namespace warrant::report {
namespace {

// Beyond these, a picture is slow to lay out and of no use to a reader.
constexpr std::size_t max_picture_edges = 400;
constexpr std::size_t max_path_steps = 8;
constexpr std::size_t max_tableau_nodes = 24;
constexpr std::size_t max_tableaux = 12;      // for each file
constexpr std::size_t max_parts = 40;         // likewise
constexpr double least_readable_scale = 0.7;  // at which a label has 7 points
constexpr std::chrono::seconds time_for_a_picture{10};
constexpr std::chrono::seconds time_for_all_pictures{60};

std::size_t edge_count(std::string_view dot) {
  std::size_t count = 0;
  for (auto at = dot.find("->"); at != std::string_view::npos; at = dot.find("->", at + 1)) ++count;
  return count;
}

// The size of a drawing, in points.
struct Extent {
  double width;
  double height;

  // How far it must shrink to fit a column of a two-column paper.
  [[nodiscard]] double scale() const { return std::min({1.0, 240 / width, 560 / height}); }
};

Extent extent_of(const std::string& svg) {
  pugi::xml_document document;
  document.load_string(svg.c_str());
  const pugi::xml_node root = document.child("svg");
  return {root.attribute("width").as_double(1), root.attribute("height").as_double(1)};
}

class Painter {
 public:
  explicit Painter(Bundle& bundle) : bundle_(bundle) {}

  void draw(Picture picture, const std::string& dot, std::vector<Picture>& pictures, FileEntry& file) {
    const std::string stem = "figures/" + picture.id;
    bundle_.files[stem + ".dot"] = dot;
    if (const std::string obstacle = run_dot(stem, dot); !obstacle.empty()) {
      // One warning says that Graphviz is missing, so a file need not say so of each picture.
      const std::string omission =
          missing_ ? "nothing is drawn: " + obstacle : fmt::format("{}.dot is not drawn: {}", stem, obstacle);
      if (std::ranges::count(file.omissions, omission) == 0) file.omissions.push_back(omission);
      return;
    }
    Extent best = keep(stem);
    // A graph that is too large for a column may fit once its ranks run across.
    if (best.scale() < least_readable_scale) {
      std::string turned = dot;
      turned.insert(dot.rfind('}'), "  rankdir=LR;\n");
      if (run_dot(stem, turned).empty() && extent_of(scratch_.read("graph.svg")).scale() > best.scale())
        best = keep(stem);
    }
    picture.width = best.width;
    picture.height = best.height;
    pictures.push_back(std::move(picture));
  }

 private:
  Extent keep(const std::string& stem) {
    for (const char* kind : {"dot", "svg", "pdf"}) {
      bundle_.files[fmt::format("{}.{}", stem, kind)] = scratch_.read(fmt::format("graph.{}", kind));
    }
    return extent_of(bundle_.files[stem + ".svg"]);
  }

  // Returns why there is no picture, or nothing.
  std::string run_dot(const std::string& stem, const std::string& dot) {
    constexpr const char* not_installed = "Graphviz is not installed";
    if (missing_) return not_installed;
    if (edge_count(dot) > max_picture_edges) return "it is too large to read";
    if (std::chrono::steady_clock::now() > deadline_) return "the time for pictures ran out";
    scratch_.write("graph.dot", dot);
    // The size, in inches, keeps a picture within what TeX can measure. A PDF would get half an inch of margin.
    const ToolOutcome outcome = run_tool(scratch_,
                                         {"dot", "-Gsize=60,60", "-Gmargin=0", "-Gbgcolor=transparent", "-Tsvg",
                                          "-ograph.svg", "-Tpdf", "-ograph.pdf", "graph.dot"},
                                         time_for_a_picture);
    if (outcome == ToolOutcome::done) return {};
    if (outcome == ToolOutcome::late) return "Graphviz took too long";
    missing_ = outcome == ToolOutcome::missing;
    bundle_.warnings.push_back({{},
                                missing_ ? "the report has no pictures, because `dot` is not installed"
                                         : fmt::format("`dot` failed on {}.dot", stem),
                                missing_ ? "install Graphviz (Debian: graphviz)" : "",
                                Diagnostic::Severity::warning});
    return missing_ ? not_installed : "Graphviz failed";
  }

  Bundle& bundle_;
  ScratchFolder scratch_;
  bool missing_ = false;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + time_for_all_pictures;
};

std::vector<Drawing> drawings_in_time(const InterpretedModel& model, FileEntry& file, const ProveOptions& limits) {
  const double most_seconds = time_for_a_picture.count();
  const double seconds = limits.timeout > 0 ? std::clamp(limits.timeout, 1.0, most_seconds) : most_seconds;
  std::vector<Drawing> drawings;
  const auto draw = [&](const std::stop_token& stop) {
    const StopScope scope(stop);
    drawings = model.drawings();
  };
  const std::string obstacle = Watchdog(limits).run({seconds}, draw).failure;
  heed_stop();
  if (!obstacle.empty()) file.omissions.push_back("the model is not drawn: " + obstacle);
  return drawings;
}

void draw_model(std::vector<Drawing> drawings, FileEntry& file, IdMaker& new_id, Painter& painter) {
  if (drawings.size() > max_parts) {
    file.omissions.push_back(
        fmt::format("only the first {} of the model's {} parts are drawn", max_parts, drawings.size()));
    drawings.resize(max_parts);
  }
  for (const Drawing& drawing : drawings) {
    if (drawing.dot.empty()) {
      file.omissions.push_back("too large to draw: " + drawing.caption);
      continue;
    }
    const std::string stem = file.id + ".model";
    const std::string id = drawings.size() == 1 ? stem : new_id(stem + '.' + drawing.name);
    painter.draw({id, drawing.caption}, drawing.dot, file.pictures, file);
  }
}

}  // namespace

void add_pictures(std::span<InterpretedModel* const> models, Contents& contents, Bundle& bundle,
                  const ProveOptions& limits) {
  Painter painter(bundle);
  for (std::size_t index = 0; index < models.size(); ++index) {
    FileEntry& file = contents.files[index];
    draw_model(drawings_in_time(*models[index], file, limits), file, contents.new_id, painter);
  }
  for (FileEntry& file : contents.files) {
    for (SectionEntry& entry : file.sections) {
      const std::string dot = entry.section->kind == "sweep" ? plot_dot(*entry.section) : "";
      if (!dot.empty())
        painter.draw({entry.id, "The time to prove or refute each goal, and to check that."}, dot, entry.pictures,
                     file);
    }
    std::size_t tableaux = 0;
    for (GoalEntry& goal : file.goals) {
      const Result& result = *goal.result;
      if (result.countermodel) {
        const std::string caption =
            fmt::format("A countermodel, in whose world w0 the goal {} fails.", result.goal.ref.name);
        painter.draw({goal.id + ".countermodel", caption}, evidence_dot(result), goal.pictures, file);
      } else if (file.pictures.empty() && !result.stories.empty() && result.verdict == Verdict::refuted &&
                 result.stories.front().length <= max_path_steps) {
        // Where the whole model is too large to draw, the path through it is not.
        const std::string caption = fmt::format("The states on the way to refuting {}.", result.goal.ref.name);
        painter.draw({goal.id + ".path", caption}, evidence_dot(result), goal.pictures, file);
      } else if (const std::string dot = tableaux < max_tableaux ? tableau_dot(result, max_tableau_nodes) : "";
                 !dot.empty()) {
        const std::string caption = fmt::format(
            "The tableau of {}. Each box says that some states satisfy a formula, and rests on those that it points "
            "to.",
            result.goal.ref.name);
        painter.draw({goal.id + ".tableau", caption, true}, dot, goal.pictures, file);
        ++tableaux;
      }
    }
  }
}

}  // namespace warrant::report
