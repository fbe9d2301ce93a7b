#include "report/bundle/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "interpreters/dot.hpp"

namespace warrant::report {
namespace {

// In points.
constexpr double plot_width = 170;
constexpr double plot_height = 110;
constexpr double line_height = 13;

// The lines differ by their marks too, for print without colour.
constexpr std::array<std::pair<const char*, const char*>, 6> series_styles{{{"#0072B2", "circle"},
                                                                            {"#D55E00", "square"},
                                                                            {"#009E73", "triangle"},
                                                                            {"#CC79A7", "diamond"},
                                                                            {"#E69F00", "invtriangle"},
                                                                            {"#56B4E9", "star"}}};

struct Series {
  std::string goal;
  std::map<double, double> log_seconds = {};  // by size
};

std::vector<Series> series_of(const Section& sweep) {
  constexpr double least_seconds = 0.001;
  std::vector<Series> all;
  for (std::size_t column = 1; column < sweep.columns.size() && all.size() < series_styles.size(); ++column) {
    Series series{sweep.columns[column]};
    for (const std::vector<Section::Cell>& row : sweep.rows) {
      if (!row[column].evidence) continue;
      const Result& result = sweep.evidence[*row[column].evidence];
      if (result.verdict != Verdict::unknown)
        series.log_seconds[std::atof(row[0].text.c_str())] = std::log10(std::max(result.seconds, least_seconds));
    }
    if (series.log_seconds.size() > 1) all.push_back(std::move(series));
  }
  return all;
}

class Plot {
 public:
  explicit Plot(const std::vector<Series>& all) {
    for (const Series& series : all) {
      for (const auto& [size, power] : series.log_seconds) {
        sizes_.insert(size);
        low_ = std::min(low_, static_cast<int>(std::floor(power)));
        high_ = std::max(high_, static_cast<int>(std::floor(power)) + 1);
      }
    }
  }

  void draw_axes(const std::string& parameter) {
    for (int power = low_; power <= high_; ++power) {
      line(point(0, y(power)), point(plot_width, y(power)), "color=gray75, penwidth=0.5");
      label(-22, y(power), fmt::format("{:g} s", std::pow(10, power)));
    }
    double free_from = 0;
    for (const double size : sizes_) {
      if (x(size) < free_from) continue;
      const std::string text = fmt::format("{}", size);
      free_from = x(size) + 12 + 6 * static_cast<double>(text.size());
      label(x(size), -line_height + 2, text);
    }
    label(plot_width / 2, -2 * line_height + 2, parameter);
  }

  void draw(const Series& series, std::size_t index) {
    const auto [colour, shape] = series_styles.at(index);
    const std::string mark =
        fmt::format(R"(shape={}, width=0.06, height=0.06, style=filled, color="{}")", shape, colour);
    std::string last;
    for (const auto& [size, power] : series.log_seconds) {
      const std::string next = point(x(size), y(power), mark);
      if (!last.empty()) line(last, next, fmt::format(R"(color="{}")", colour));
      last = next;
    }
    const double row = -line_height * static_cast<double>(3 + index);
    point(0, row, mark);
    graph_.node(fmt::format("p{}", nodes_++), wrapped(series.goal, 200) + '\n',
                fmt::format(R"(shape=plaintext, width={}, pos="{},{}!")", plot_width / 72, plot_width / 2 + 4, row));
  }

  [[nodiscard]] std::string text() const {
    std::string dot = graph_.text("sweep", DotGraph::Direction::down);
    return dot.insert(dot.rfind('}'), "  layout=neato; inputscale=72; outputorder=edgesfirst;\n");
  }

 private:
  [[nodiscard]] double x(double size) const {
    return plot_width * (size - *sizes_.begin()) / (*sizes_.rbegin() - *sizes_.begin());
  }
  [[nodiscard]] double y(double power) const { return plot_height * (power - low_) / (high_ - low_); }

  std::string point(double across, double up, const std::string& style = "shape=point, width=0, style=invis") {
    std::string name = fmt::format("p{}", nodes_++);
    graph_.node(name, "", fmt::format(R"({}, fixedsize=true, pos="{:.1f},{:.1f}!")", style, across, up));
    return name;
  }
  void label(double across, double up, const std::string& text) {
    graph_.node(fmt::format("p{}", nodes_++), text, fmt::format(R"(shape=plain, pos="{:.1f},{:.1f}!")", across, up));
  }
  void line(const std::string& from, const std::string& to, const std::string& style) {
    graph_.edge(from, to, "", style + ", dir=none, headclip=false, tailclip=false");
  }

  DotGraph graph_;
  std::set<double> sizes_;
  int low_ = 99;  // powers of ten
  int high_ = -99;
  std::size_t nodes_ = 0;
};

}  // namespace

std::string plot_dot(const Section& sweep) {
  const std::vector<Series> all = series_of(sweep);
  if (all.empty()) return {};
  Plot plot(all);
  plot.draw_axes(sweep.columns.front());
  for (std::size_t index = 0; index < all.size(); ++index) plot.draw(all[index], index);
  return plot.text();
}

}  // namespace warrant::report
