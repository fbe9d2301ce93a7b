// Graphs in Graphviz's language. Names and labels may be any text.
#pragma once

#include <string>
#include <string_view>

namespace warrant {

// The text in lines of about `width` characters. They break at spaces, or else after punctuation.
std::string wrapped(std::string_view text, std::size_t width = 24);
// The same with a space round each line, which keeps the label of an edge off the edge.
std::string padded(std::string_view text, std::size_t width = 24);

// A `style` is a list of attributes as Graphviz spells it, such as `shape=box, color=red`.
class DotGraph {
 public:
  enum class Direction { down, right };

  // The lines of a label are centred, or flush left if the last one ends with a newline too.
  void node(std::string_view name, std::string_view label, std::string_view style = {});
  void edge(std::string_view from, std::string_view to, std::string_view label = {}, std::string_view style = {});
  // A frame round the nodes of `part`, which has no cluster itself.
  void cluster(std::string_view label, const DotGraph& part, std::string_view style = {});

  [[nodiscard]] std::size_t bytes() const { return body_.size(); }
  // `node_style` is for all nodes, unless their own style says otherwise.
  [[nodiscard]] std::string text(std::string_view name, Direction direction, std::string_view node_style = {}) const;

 private:
  std::string body_;
  std::size_t clusters_ = 0;
};

}  // namespace warrant
