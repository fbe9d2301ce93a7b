// Draws the tableau of a certificate: a box for each sequent, and an arrow to each sequent that it rests on.
#include <fmt/format.h>

#include <set>

#include "checker/skeleton.hpp"
#include "interpreters/dot.hpp"
#include "interpreters/invariants/describer.hpp"
#include "report/bundle/escape.hpp"
#include "report/graphs.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

constexpr std::size_t label_bytes = 64;
constexpr std::size_t most_nodes_to_reduce = 100;

class SequentNamer {
 public:
  SequentNamer(checker::Skeleton& skeleton, const Result& result)
      : skeleton_(skeleton),
        describer_(*skeleton.system, skeleton.circuit,
                   dynamic_cast<const InterpretedModel&>(*result.model).glossary(result.goal)) {
    name_subformulas(result.goal.formula, true);
  }

  [[nodiscard]] std::string sequent(const checker::Node& node) {
    std::string text =
        fmt::format("{}\n⊢ {}", abridged(predicate(node), label_bytes), abridged(vertex(node.vertex, 3), label_bytes));
    if (node.path) {
      std::size_t length = 0;
      for (const checker::Path::Run& run : node.path->steps) length += run.count;
      text += fmt::format("\nby a {} of {}", node.path->loop ? "loop" : "path", counted(length, "step"));
    }
    return node.rank.empty() ? text : fmt::format("{}\nwith a rank of {}", text, counted(node.rank.size(), "bit"));
  }

 private:
  // Vertices that are subformulas of the goal keep the user's words.
  void name_subformulas(const Term* term, bool is_formula) {
    using enum Term::Kind;
    if (!seen_.insert(term).second) return;
    if (is_formula) {
      const VertexId id = skeleton_.closure.add(term);
      const std::string text = to_string(term);
      names_.try_emplace(id, text);
      if (term->kind != negation)
        names_.try_emplace(dual(id), term->operands.size() > 1 && term->kind != box && term->kind != diamond
                                         ? "~(" + text + ')'
                                         : '~' + text);
      if (!term->modal) return;
    }
    for (std::size_t index = 0; index < term->operands.size(); ++index) {
      const bool is_program = index == 0 && (term->kind == box || term->kind == diamond);
      name_subformulas(term->operands[index], term->kind == test || (is_formula && !is_program));
    }
  }

  [[nodiscard]] std::string vertex(VertexId id, int depth) const {
    using enum Vertex::Kind;
    if (const auto name = names_.find(id); name != names_.end()) return name->second;
    const Vertex& at = skeleton_.closure[id];
    if (at.kind == atom) {
      if (at.formula == nullptr) return id % 2 == 0 ? "true" : "false";
      return id % 2 == 0 ? to_string(at.formula) : fmt::format("~({})", to_string(at.formula));
    }
    if (depth == 0) return "…";
    std::vector<std::string> parts;
    for (const VertexId child : at.children) {
      const std::string part = vertex(child, depth - 1);
      const bool compound = skeleton_.closure[child].children.size() > 1 && !names_.contains(child);
      parts.push_back(compound ? '(' + part + ')' : part);
    }
    if (at.kind == box) return fmt::format("[{}]{}", at.label, parts.front());
    if (at.kind == diamond) return fmt::format("<{}>{}", at.label, parts.front());
    return fmt::format("{}", fmt::join(parts, at.kind == all ? " & " : " | "));
  }

  [[nodiscard]] std::string predicate(const checker::Node& node) {
    if (node.path) return "one state";
    const auto [entry, added] = predicates_.try_emplace(node.predicate);
    if (added) entry->second = words_for(node.predicate);
    return entry->second;
  }

  // A predicate that does not fit a box gets a number.
  std::string words_for(Signal predicate) {
    const std::vector<Signal> conjuncts = skeleton_.circuit.conjuncts(predicate);
    if (skeleton_.circuit.cone(conjuncts).size() <= most_nodes_to_reduce) {
      const invariants::Lines lines = describer_.invariant(conjuncts);
      std::string text = fmt::format("{}", fmt::join(lines, "; "));
      if (text.size() <= label_bytes) return lines.empty() ? "every state" : text;
    }
    ++numbered_;
    return conjuncts.size() > 1 ? fmt::format("R{} ({} conjuncts)", numbered_, conjuncts.size())
                                : fmt::format("R{}", numbered_);
  }

  checker::Skeleton& skeleton_;
  invariants::Describer describer_;
  std::set<const Term*> seen_;
  std::map<VertexId, std::string> names_;
  std::map<Signal, std::string> predicates_;
  std::size_t numbered_ = 0;
};

}  // namespace

std::string tableau_dot(const Result& result, std::size_t max_nodes) {
  constexpr std::size_t max_bytes = 1'000'000;
  if (!result.certified || !result.goal.system || result.certified->text().size() > max_bytes) return {};
  checker::Skeleton skeleton(result.goal);
  checker::Reader reader(body_of(result.certified->text()));
  read_skeleton(skeleton, result.verdict, reader);
  if (skeleton.nodes.size() < 2 || skeleton.nodes.size() > max_nodes) return {};
  SequentNamer namer(skeleton, result);
  const auto name = [](std::size_t index) { return fmt::format("n{}", index); };
  DotGraph graph;
  graph.node("root", "", "shape=point, width=0.08");
  for (const std::uint32_t used : skeleton.root_uses) graph.edge("root", name(used));
  for (std::size_t index = skeleton.nodes.size(); index-- > 0;) {
    graph.node(name(index), wrapped(namer.sequent(skeleton.nodes[index]), 28));
    for (const std::uint32_t used : skeleton.nodes[index].uses) graph.edge(name(index), name(used));
  }
  return graph.text(result.goal.ref.name, DotGraph::Direction::down, state_style);
}

}  // namespace warrant::report
