#include "interpreters/dot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "logic/diagnostic.hpp"

namespace warrant {
namespace {

// Graphviz reads escapes such as `\N`, and entities such as `&lt;`, inside quotes too.
std::string dot_string(std::string_view raw) {
  const std::string text = printable(raw);
  std::string result = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') {
      result += text.ends_with('\n') ? "\\l" : "\\n";
    } else if (text[at] == '&' && text[at + 1] != ' ') {
      result += "&amp;";
    } else {
      if (text[at] == '"' || text[at] == '\\') result += '\\';
      result += text[at];
    }
  }
  return result + '"';
}

// A numbered name, such as `s12`, is no keyword and needs no quotes.
std::string dot_name(std::string_view name) {
  const auto in_word = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  const std::size_t digit = name.find_first_of("0123456789");
  const bool numbered = digit != 0 && digit != std::string_view::npos && std::ranges::all_of(name, in_word);
  return numbered ? std::string(name) : dot_string(name);
}

std::string dot_attributes(std::string_view first, std::string_view style) {
  return fmt::format("[{}{}{}]", first, style.empty() ? "" : ", ", style);
}

// The length in bytes of the first line of a text that has no newline.
std::size_t first_line(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t count = 0; end < text.size(); ++end) {
    if (starts_character(text[end]) && ++count > width) break;
  }
  if (end == text.size()) return end;
  const std::size_t space = text.rfind(' ', end);
  if (space != std::string_view::npos && space > end / 3) return space;
  // A name is kept whole, unless it is longer than two lines.
  const std::size_t joint = text.find_last_of(" (,._", end - 1);
  if (joint != std::string_view::npos && joint > end / 3) return joint + 1;
  const std::size_t next = std::min(text.find(' ', end), text.size());
  return next <= 2 * end ? next : end;
}

}  // namespace

std::string wrapped(std::string_view text, std::size_t width) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t length = first_line(text.substr(0, text.find('\n')), width);
    lines += text.substr(0, length);
    text.remove_prefix(length);
    if (text.empty()) break;
    lines += '\n';
    if (text.front() == ' ' || text.front() == '\n') text.remove_prefix(1);
  }
  return lines;
}

std::string padded(std::string_view text, std::size_t width) {
  if (text.empty()) return {};
  std::string lines = " ";
  for (const char byte : wrapped(text, width)) lines += byte == '\n' ? " \n " : std::string(1, byte);
  return lines + ' ';
}

void DotGraph::node(std::string_view name, std::string_view label, std::string_view style) {
  body_ += fmt::format("  {} {};\n", dot_name(name), dot_attributes("label=" + dot_string(label), style));
}

void DotGraph::edge(std::string_view from, std::string_view to, std::string_view label, std::string_view style) {
  body_ += fmt::format("  {} -> {}", dot_name(from), dot_name(to));
  if (!label.empty() || !style.empty()) body_ += ' ' + dot_attributes("label=" + dot_string(label), style);
  body_ += ";\n";
}

void DotGraph::cluster(std::string_view label, const DotGraph& part, std::string_view style) {
  body_ += fmt::format("  subgraph cluster{} {{\n  graph {};\n{}  }}\n", ++clusters_,
                       dot_attributes("label=" + dot_string(label), style), part.body_);
}

std::string DotGraph::text(std::string_view name, Direction direction, std::string_view node_style) const {
  return fmt::format(
      "digraph {} {{\n  rankdir={};\n  graph [fontname=Helvetica, fontsize=11, nodesep=0.18, ranksep=0.25];\n"
      "  node {};\n"
      "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n{}}}\n",
      dot_string(name), direction == Direction::down ? "TB" : "LR",
      dot_attributes(R"(fontname=Helvetica, fontsize=10, width=0.3, height=0.25, margin="0.07,0.04")", node_style),
      body_);
}

}  // namespace warrant
