#include <fmt/core.h>

#include <chrono>

#include "report/bundle/contents.hpp"
#include "report/bundle/tools.hpp"
#include "report/graphs.hpp"

namespace warrant::report {
namespace {

// Beyond these, a picture is slow to lay out and of no use to a reader.
constexpr std::size_t max_picture_edges = 400;
constexpr std::size_t max_tableau_nodes = 24;
constexpr std::size_t max_tableaux = 12;  // for each file
constexpr std::chrono::seconds time_for_a_picture{10};
constexpr std::chrono::seconds time_for_all_pictures{60};

std::size_t edge_count(std::string_view dot) {
  std::size_t count = 0;
  for (auto at = dot.find("->"); at != std::string_view::npos; at = dot.find("->", at + 1)) ++count;
  return count;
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
    for (const char* kind : {"svg", "pdf"}) {
      bundle_.files[fmt::format("{}.{}", stem, kind)] = scratch_.read(fmt::format("graph.{}", kind));
    }
    pictures.push_back(picture);
  }

 private:
  // Returns why there is no picture, or nothing.
  std::string run_dot(const std::string& stem, const std::string& dot) {
    constexpr const char* not_installed = "Graphviz is not installed";
    if (missing_) return not_installed;
    if (edge_count(dot) > max_picture_edges) return "it is too large to read";
    if (std::chrono::steady_clock::now() > deadline_) return "the time for pictures ran out";
    scratch_.write("graph.dot", dot);
    // The size, in inches, keeps a picture within what TeX can measure.
    const ToolOutcome outcome = scratch_.run(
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

std::optional<std::string> model_dot(FileEntry& file) {
  try {
    return file.file->model->render("dot");
  } catch (const LimitError& limit) {
    file.omissions.push_back(fmt::format("The model is not drawn: {}", limit.what()));
  } catch (const InputError& error) {
    file.omissions.push_back("The model is not drawn: " + error.diagnostics().front().message);
  }
  return std::nullopt;
}

}  // namespace

void add_pictures(Contents& contents, Bundle& bundle) {
  Painter painter(bundle);
  for (FileEntry& file : contents.files) {
    if (const std::optional<std::string> dot = model_dot(file)) {
      const std::string name = std::filesystem::path(file.sources.front()).filename();
      painter.draw({file.id + ".model", fmt::format("The structure of {}.", name)}, *dot, file.pictures, file);
    }
  }
  for (FileEntry& file : contents.files) {
    std::size_t tableaux = 0;
    for (GoalEntry& goal : file.goals) {
      const Result& result = *goal.result;
      if (result.countermodel) {
        const std::string caption = fmt::format("A countermodel: {} fails in w0.", result.goal.ref.name);
        painter.draw({goal.id + ".countermodel", caption}, evidence_dot(result), goal.pictures, file);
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
