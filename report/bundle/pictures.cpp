#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <pugixml.hpp>

#include "api/watchdog.hpp"
#include "report/bundle/contents.hpp"
#include "report/bundle/tools.hpp"
#include "report/graphs.hpp"

namespace warrant::report {
namespace {

// Beyond these, a picture is slow to lay out and of no use to a reader.
constexpr std::size_t max_picture_edges = 400;
constexpr std::size_t max_path_steps = 8;
constexpr std::size_t max_tableau_nodes = 24;
constexpr std::size_t max_tableaux = 12;  // for each file
constexpr std::chrono::seconds time_for_a_picture{10};
constexpr std::chrono::seconds time_for_all_pictures{60};

std::size_t edge_count(std::string_view dot) {
  std::size_t count = 0;
  for (auto at = dot.find("->"); at != std::string_view::npos; at = dot.find("->", at + 1)) ++count;
  return count;
}

// How far a picture must shrink to fit the text block of a page.
double scale_to_fit(const std::string& svg) {
  pugi::xml_document document;
  document.load_string(svg.c_str());
  const pugi::xml_node root = document.child("svg");
  return std::min(440 / root.attribute("width").as_double(1), 540 / root.attribute("height").as_double(1));
}

class Painter {
 public:
  explicit Painter(Bundle& bundle) : bundle_(bundle) {}

  void draw(const Picture& picture, const std::string& dot, std::vector<Picture>& pictures, FileEntry& file) {
    const std::string stem = "figures/" + picture.id;
    bundle_.files[stem + ".dot"] = dot;
    if (const std::string obstacle = run_dot(stem, dot); !obstacle.empty()) {
      file.omissions.push_back(fmt::format("{}.dot is not drawn: {}", stem, obstacle));
      return;
    }
    keep(stem);
    pictures.push_back(picture);
    // A graph that is much wider than a page may fit once its ranks run the other way.
    const double scale = scale_to_fit(scratch_.read("graph.svg"));
    if (scale >= 0.75) return;
    std::string turned = dot;
    turned.insert(dot.rfind('}'), dot.find("rankdir=LR") == std::string::npos ? "  rankdir=LR;\n" : "  rankdir=TB;\n");
    if (run_dot(stem, turned).empty() && scale_to_fit(scratch_.read("graph.svg")) > scale) keep(stem);
  }

 private:
  void keep(const std::string& stem) {
    for (const char* kind : {"dot", "svg", "pdf"}) {
      bundle_.files[fmt::format("{}.{}", stem, kind)] = scratch_.read(fmt::format("graph.{}", kind));
    }
  }

  // Returns why there is no picture, or nothing.
  std::string run_dot(const std::string& stem, const std::string& dot) {
    constexpr const char* not_installed = "Graphviz is not installed";
    if (missing_) return not_installed;
    if (edge_count(dot) > max_picture_edges) return "it is too large to read";
    if (std::chrono::steady_clock::now() > deadline_) return "the time for pictures ran out";
    scratch_.write("graph.dot", dot);
    // The size, in inches, keeps a picture within what TeX can measure.
    const ToolOutcome outcome = run_tool(
        scratch_,
        {"dot", "-Gsize=60,60", "-Gbgcolor=transparent", "-Tsvg", "-ograph.svg", "-Tpdf", "-ograph.pdf", "graph.dot"},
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

// The whole model if that is small, and else its parts side by side, if its language can draw those.
std::optional<std::string> model_dot(const InterpretedModel& model, FileEntry& file, const ProveOptions& limits) {
  const double most_seconds = time_for_a_picture.count();
  const double seconds = limits.timeout > 0 ? std::clamp(limits.timeout, 1.0, most_seconds) : most_seconds;
  constexpr std::size_t comfortable_edges = 60;
  std::optional<std::string> best;
  std::string obstacle;
  for (const char* format : {"dot", "dot-parts"}) {
    if (best && edge_count(*best) <= comfortable_edges) break;
    const auto draw = [&](const std::stop_token& stop) {
      const StopScope scope(stop);
      if (std::optional<std::string> dot = model.render(format)) best = std::move(dot);
    };
    if (std::string failure = Watchdog(limits).run({seconds}, draw).failure; !failure.empty())
      obstacle = std::move(failure);
    heed_stop();
  }
  if (!best && !obstacle.empty()) file.omissions.push_back("the model is not drawn: " + obstacle);
  return best;
}

}  // namespace

void add_pictures(std::span<InterpretedModel* const> models, Contents& contents, Bundle& bundle,
                  const ProveOptions& limits) {
  Painter painter(bundle);
  for (std::size_t index = 0; index < models.size(); ++index) {
    FileEntry& file = contents.files[index];
    if (const std::optional<std::string> dot = model_dot(*models[index], file, limits)) {
      const std::string name = std::filesystem::path(file.sources.front()).filename();
      painter.draw({file.id + ".model", fmt::format("The structure of {}.", name)}, *dot, file.pictures, file);
    }
  }
  for (FileEntry& file : contents.files) {
    std::size_t tableaux = 0;
    for (GoalEntry& goal : file.goals) {
      const Result& result = *goal.result;
      if (result.countermodel) {
        const std::string caption =
            fmt::format("A countermodel, in whose world w0 the goal {} fails.", result.goal.ref.name);
        painter.draw({goal.id + ".countermodel", caption}, evidence_dot(result), goal.pictures, file);
      } else if (file.pictures.empty() && !result.stories.empty() && result.verdict == Verdict::refuted &&
                 result.trace->moves.size() <= max_path_steps) {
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
