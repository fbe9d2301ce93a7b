#include "report/bundle/source_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/text.hpp"

namespace warrant::report {
namespace {

std::size_t listed_lines(Markup markup) {
  return markup.limit(5000, 300);
}

struct LineRange {
  std::size_t source;
  std::size_t first;
  std::size_t last;
};

std::optional<LineRange> lines_of(const Span& span, const FileEntry& file) {
  const std::vector<SourcePtr>& sources = file.file->model->sources;
  if (!span.source) return std::nullopt;
  // A sweep reads the file again for each size.
  const auto source = std::ranges::find(sources, span.source->path(), &Source::path);
  if (source == sources.end()) return std::nullopt;
  return LineRange{static_cast<std::size_t>(source - sources.begin()), span.line(),
                   span.source->line(std::max(span.end, span.begin + 1) - 1)};
}

Json lines_view(const Source& source, std::size_t first, std::size_t last, Markup markup) {
  Json lines = Json::array();
  for (std::size_t number = first; number <= last; ++number)
    lines.push_back({{"number", number}, {"code", markup.code(std::string(source.line_text(number)))}});
  return lines;
}

std::string source_name(const FileEntry& file, std::size_t index) {
  return index == 0 ? file.name : std::filesystem::path(file.sources[index]).filename().string();
}

}  // namespace

Json listings_view(const FileEntry& file, Markup markup) {
  Json listings = Json::array();
  for (std::size_t index = 0; index < file.sources.size(); ++index) {
    const Source& source = *file.file->model->sources[index];
    const std::size_t count = source.text().empty() ? 0 : source.line(source.text().size() - 1);
    const std::size_t shown = std::min(count, listed_lines(markup));
    listings.push_back({{"id", fmt::format("{}:{}", file.id, index)},
                        {"name", source_name(file, index)},
                        {"path", file.sources[index]},
                        {"lines", lines_view(source, 1, shown, markup)},
                        {"more", count > shown ? counted(count - shown, "more line") : ""}});
  }
  return listings;
}

Json places_view(const std::vector<Span>& spans, const FileEntry& file, Markup markup) {
  std::vector<LineRange> ranges;
  for (const Span& span : spans) {
    const std::optional<LineRange> range = lines_of(span, file);
    const auto covers = [&](const LineRange& other) {
      return other.source == range->source && other.first <= range->first && range->last <= other.last;
    };
    if (range && std::ranges::none_of(ranges, covers)) ranges.push_back(*range);
  }
  Json places = Json::array();
  for (const auto& [source, first, last] : ranges) {
    const std::string lines = first == last ? std::to_string(first) : fmt::format("{}–{}", first, last);
    places.push_back({{"label", source == 0 ? lines : fmt::format("{} of {}", lines, source_name(file, source))},
                      {"anchor", first <= listed_lines(markup) ? fmt::format("{}:{}:{}", file.id, source, first) : ""},
                      {"count", last - first + 1},
                      {"noun", ranges.size() > 1 || first < last ? "lines" : "line"}});
  }
  return places;
}

Json excerpt_view(const Span& span, const FileEntry& file, Markup markup) {
  constexpr std::size_t most_lines = 12;
  const std::optional<LineRange> range = lines_of(span, file);
  if (!range) return Json::array();
  return lines_view(*span.source, range->first, std::min(range->last, range->first + most_lines - 1), markup);
}

}  // namespace warrant::report
