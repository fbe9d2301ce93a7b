// After Lichtenstein and Pnueli, "Checking that finite state concurrent programs satisfy their linear specification",
// POPL 1985: label each vertex with every choice of values for all the operators, and look for a fair component.
#include "tests/support/linear_time.hpp"

#include <algorithm>
#include <map>

#include "logic/graph.hpp"

namespace warrant::testing {
namespace {

bool is_temporal(const Ltl& formula) {
  const std::string& word = formula.word;
  return word == "[]" || word == "<>" || word == "next" || word == "until" || word == "release";
}

Ltl of_depth(Dice& dice, const std::function<Ltl()>& atom, std::size_t depth) {
  if (depth == 0) return atom();
  const auto again = [&](const char* outer, const char* inner) { return Ltl{outer, {{inner, {atom()}}}}; };
  const std::string word = dice.word({"~", "&", "|", "->", "->", "<->", "[]", "[]", "<>", "<>", "next", "until",
                                      "release", "recurs", "settles", "compassion", "responds"});
  if (word == "recurs") return again("[]", "<>");
  if (word == "settles") return again("<>", "[]");
  if (word == "compassion") return {"->", {again("[]", "<>"), again("[]", "<>")}};
  if (word == "responds") return {"[]", {{"->", {atom(), {"<>", {of_depth(dice, atom, depth - 1)}}}}}};
  Ltl formula{word, {of_depth(dice, atom, depth - 1)}};
  if (word == "~" || word == "[]" || word == "<>" || word == "next") return formula;
  formula.parts.push_back(of_depth(dice, atom, dice.below(depth)));
  dice.shuffle(formula.parts);
  return formula;
}

// A state under one guess, for each operator in turn, of what the next position holds for it.
struct Label {
  std::size_t state;
  std::size_t guesses;
  std::size_t count = 0;
  std::size_t truths = 0;       // the guesses that an edge to here makes right
  std::vector<bool> kept = {};  // for each operator, that it puts nothing off

  bool value(const Ltl& formula) {
    if (formula.parts.empty()) return formula.holds[state];
    const std::string& word = formula.word;
    const bool left = value(formula.parts[0]);
    const bool right = formula.parts.size() == 2 ? value(formula.parts[1]) : left;
    if (!is_temporal(formula)) {
      if (word == "~") return !left;
      if (word == "<->") return left == right;
      return word == "&" ? left && right : (word == "|" ? left : !left) || right;
    }
    const bool guess = (guesses >> count & 1U) != 0;
    const bool least = word == "<>" || word == "until";
    bool result = guess;
    if (least) result = right || (guess && (word == "<>" || left));
    if (word == "[]" || word == "release") result = right && (guess || (word == "release" && left));
    kept.push_back(word == "next" || result != least || right == least);
    truths |= static_cast<std::size_t>(word == "next" ? right : result) << count++;
    return result;
  }
};

// Drops the edges that lie on no cycle, or whose request their component cannot answer, until none is left to drop.
std::vector<RunGraph::Edge> fair_edges(std::vector<RunGraph::Edge> edges, std::size_t vertices) {
  for (std::size_t dropped = 1; dropped > 0;) {
    Successors next(vertices);
    for (const RunGraph::Edge& edge : edges) next[edge.from].push_back(edge.to);
    const std::vector<std::size_t> component = strong_components(next);
    dropped = std::erase_if(edges, [&](const auto& edge) { return component[edge.from] != component[edge.to]; });
    std::map<std::size_t, std::vector<bool>> answered;
    for (const RunGraph::Edge& edge : edges) {
      std::vector<bool>& pairs = answered.try_emplace(component[edge.from], edge.responses).first->second;
      for (std::size_t pair = 0; pair < pairs.size(); ++pair) pairs[pair] = pairs[pair] || edge.responses[pair];
    }
    dropped += std::erase_if(edges, [&](const RunGraph::Edge& edge) {
      const std::vector<bool>& pairs = answered[component[edge.from]];
      for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        if (edge.requests[pair] && !pairs[pair]) return true;
      }
      return false;
    });
  }
  return edges;
}

}  // namespace

std::size_t Ltl::operators() const {
  std::size_t count = !parts.empty() && is_temporal(*this) ? 1 : 0;
  for (const Ltl& part : parts) count += part.operators();
  return count;
}

std::string Ltl::text(const std::function<std::string(const std::string&)>& spell) const {
  if (parts.empty()) return '(' + spell(word) + ')';
  if (parts.size() == 1) return '(' + spell(word) + ' ' + parts[0].text(spell) + ')';
  return '(' + parts[0].text(spell) + ' ' + spell(word) + ' ' + parts[1].text(spell) + ')';
}

Ltl random_ltl(Dice& dice, const std::function<Ltl()>& atom, std::size_t most_operators) {
  while (true) {
    Ltl formula = of_depth(dice, atom, 1 + dice.below(3));
    if (formula.operators() > 0 && formula.operators() <= most_operators) return formula;
  }
}

bool some_run(const RunGraph& graph, const std::vector<Ltl>& formulas) {
  std::size_t width = 1;
  for (const Ltl& formula : formulas) width <<= formula.operators();
  std::vector<Label> labels;
  std::vector<std::size_t> starts;
  for (std::size_t index = 0; index < graph.states.size() * width; ++index) {
    Label& label = labels.emplace_back(Label{graph.states[index / width], index % width});
    const auto holding = std::ranges::count_if(formulas, [&](const Ltl& formula) { return label.value(formula); });
    if (holding == std::ssize(formulas) && std::ranges::count(graph.starts, index / width) > 0) starts.push_back(index);
  }
  Successors next(labels.size());
  const auto source = [&](const RunGraph::Edge& edge, std::size_t to) { return edge.from * width + labels[to].truths; };
  for (const RunGraph::Edge& edge : graph.edges) {
    for (std::size_t to = edge.to * width; to < (edge.to + 1) * width; ++to) next[source(edge, to)].push_back(to);
  }
  const std::vector<bool> reachable = reached(next, starts);
  std::vector<RunGraph::Edge> edges;
  for (const RunGraph::Edge& edge : graph.edges) {
    for (std::size_t to = edge.to * width; to < (edge.to + 1) * width; ++to) {
      if (!reachable[source(edge, to)]) continue;
      RunGraph::Edge& copy = edges.emplace_back(RunGraph::Edge{source(edge, to), to, edge.requests, edge.responses});
      copy.responses.insert(copy.responses.end(), labels[to].kept.begin(), labels[to].kept.end());
      copy.requests.resize(copy.responses.size(), true);
    }
  }
  return !fair_edges(std::move(edges), labels.size()).empty();
}

}  // namespace warrant::testing
