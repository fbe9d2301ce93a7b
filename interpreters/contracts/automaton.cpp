#include "interpreters/contracts/automaton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "interpreters/contracts/exports.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/dot.hpp"
#include "logic/limits.hpp"

namespace warrant::contracts {

void too_large(const Contract& contract, std::string_view what) {
  throw InputError(contract.clauses[contract.statements.front()].span,
                   fmt::format("the automaton of this contract has {}", what),
                   "export fewer clauses, or use a symbolic format: `--to smv` or `--to ltl`");
}

Automaton::Automaton(const Contract& contract, std::span<const ClauseId> clauses, std::size_t limit)
    : interpreter(contract), limit_(limit) {
  const Interpreter::Residual first = interpreter.start(clauses);
  const auto is_false = [&](Interpreter::Piece piece) { return interpreter.kind(piece) == Operator::falsity; };
  if (std::ranges::none_of(first, is_false)) start = number(first);
}

Automaton::Arrival Automaton::follow(std::size_t state, const Interpreter::Happens& happens) {
  heed_stop();
  Interpreter::Residual all;
  bool breaks = false;
  for (const Interpreter::Piece piece : states[state]) {
    Interpreter::Residual next{piece};
    std::vector<Interpreter::Event> events;
    interpreter.advance(next, happens, events);
    for (const Interpreter::Event& event : events) {
      if (event.kind == Interpreter::Event::Kind::violated) return {violated, false};
      breaks = breaks || event.kind == Interpreter::Event::Kind::broken;
    }
    all.insert(all.end(), next.begin(), next.end());
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return {number(all), breaks};
}

std::size_t Automaton::number(const Interpreter::Residual& residual) {
  const auto [entry, added] = numbers_.try_emplace(residual, states.size());
  if (added) states.push_back(residual);
  if (states.size() > limit_ + 1)
    too_large(interpreter.contract(), fmt::format("more states than the limit of {}", limit_));
  return entry->second;
}

namespace {

// The steps out of one state, as a decision tree over the actions that the interpreter asks about.
class Decisions {
 public:
  Decisions(Automaton& automaton, std::size_t state, const std::vector<std::set<ActionId>>& excludes)
      : automaton_(automaton), excludes_(excludes), values_(excludes.size(), Truth::unknown) {
    grow(state);
  }

  // A sum of products for each arrival. Each product is as short as it can be, given the exclusions.
  std::map<Automaton::Arrival, std::string> conditions(const Contract& contract) {
    std::map<Automaton::Arrival, std::vector<Cube>> covers;
    for (const Node& node : nodes_) {
      if (!node.arrival) continue;
      std::vector<Cube>& cover = covers[*node.arrival];
      if (std::ranges::any_of(cover, [&](const Cube& cube) { return implies(node.path, cube); })) continue;
      Cube cube = widened(node.path, *node.arrival);
      std::erase_if(cover, [&](const Cube& other) { return implies(other, cube); });
      cover.push_back(std::move(cube));
    }
    std::map<Automaton::Arrival, std::string> texts;
    for (const auto& [arrival, cover] : covers) {
      for (const Cube& cube : cover) {
        std::string product;
        for (const auto& [action, value] : cube)
          product += fmt::format("{}{}{}", product.empty() ? "" : " & ", value ? "" : "!", contract.actions[action]);
        texts[arrival] += (texts[arrival].empty() ? "" : "\n+ ") + (product.empty() ? "1" : product);
      }
    }
    return texts;
  }

 private:
  using Cube = std::map<ActionId, bool>;
  enum class Truth : std::uint8_t { unknown, no, yes };
  struct Node {
    std::optional<Automaton::Arrival> arrival;  // of a leaf
    Cube path = {};
    ActionId action = 0;
    std::size_t without = 0;
    std::size_t with = 0;
  };

  [[nodiscard]] bool ruled_out(const Cube& cube, ActionId action) const {
    return std::ranges::any_of(cube, [&](const auto& literal) {
      return literal.second ? excludes_[action].contains(literal.first) : literal.first == action;
    });
  }

  [[nodiscard]] bool implies(const Cube& narrow, const Cube& wide) const {
    return std::ranges::all_of(wide, [&](const auto& literal) {
      return literal.second ? narrow.contains(literal.first) && narrow.at(literal.first)
                            : ruled_out(narrow, literal.first);
    });
  }

  std::size_t grow(std::size_t state) {
    constexpr std::size_t max_nodes = 20'000;
    if (nodes_.size() > max_nodes)
      too_large(automaton_.interpreter.contract(), "a state with more than 10,000 kinds of step");
    std::optional<ActionId> open;
    const Automaton::Arrival arrival = automaton_.follow(state, [&](ActionId action) {
      if (!open && values_[action] == Truth::unknown && !ruled_out(path_, action)) open = action;
      return values_[action] == Truth::yes;
    });
    const std::size_t index = nodes_.size();
    if (!open) {
      nodes_.push_back({arrival, path_});
      return index;
    }
    nodes_.push_back({std::nullopt, {}, *open});
    for (const bool value : {false, true}) {
      values_[*open] = value ? Truth::yes : Truth::no;
      path_[*open] = value;
      const std::size_t child = grow(state);
      (value ? nodes_[index].with : nodes_[index].without) = child;
    }
    values_[*open] = Truth::unknown;
    path_.erase(*open);
    return index;
  }

  [[nodiscard]] bool always_arrives(std::size_t index, const Cube& cube, const Automaton::Arrival& arrival) const {
    const Node& node = nodes_[index];
    if (node.arrival) {
      const auto clashes = [&](const auto& literal) { return literal.second && ruled_out(node.path, literal.first); };
      return *node.arrival == arrival || std::ranges::any_of(cube, clashes);
    }
    const bool required = cube.contains(node.action) && cube.at(node.action);
    return (required || always_arrives(node.without, cube, arrival)) &&
           (ruled_out(cube, node.action) || always_arrives(node.with, cube, arrival));
  }

  [[nodiscard]] Cube widened(const Cube& path, const Automaton::Arrival& arrival) const {
    Cube cube = path;
    for (const bool wanted : {false, true}) {
      for (const auto& [action, value] : path) {
        if (value != wanted) continue;
        cube.erase(action);
        if (!always_arrives(0, cube, arrival)) cube[action] = value;
      }
    }
    return cube;
  }

  Automaton& automaton_;
  const std::vector<std::set<ActionId>>& excludes_;
  std::vector<Truth> values_;
  Cube path_;
  std::vector<Node> nodes_;
};

std::vector<std::set<ActionId>> exclusion_table(const Contract& contract) {
  if (contract.actions.size() > 1000) too_large(contract, "more than 1,000 actions");
  std::vector<std::set<ActionId>> excludes(contract.actions.size());
  for (const Exclusion& exclusion : contract.exclusions) {
    for (const std::vector<ActionId>& side : exclusion.sides) {
      for (const std::vector<ActionId>& other : exclusion.sides) {
        if (&side == &other) continue;
        for (const ActionId action : side) excludes[action].insert(other.begin(), other.end());
      }
    }
  }
  return excludes;
}

// A `compact` drawing has its labels wrapped. Each edge that leaves nothing to do has an end of its own, since long
// edges to one state would make it wide.
std::string drawing(Automaton automaton, const std::vector<std::set<ActionId>>& excludes, bool compact) {
  const Contract& contract = automaton.interpreter.contract();
  const auto name = [](std::size_t state) { return 's' + std::to_string(state); };
  const auto is_end = [&](std::size_t state) {
    return compact && state != Automaton::violated && automaton.states[state].empty();
  };
  constexpr const char* end_style = "shape=point, width=0.07, peripheries=2";
  DotGraph graph;
  graph.node("start", "", "shape=point, width=0.08");
  graph.edge("start", name(automaton.start));
  if (is_end(automaton.start)) graph.node(name(automaton.start), "", end_style);
  bool can_violate = automaton.start == Automaton::violated;
  for (std::size_t state = 1; state < automaton.states.size(); ++state) {
    if (is_end(state)) continue;
    bool can_comply = false;
    for (const auto& [arrival, condition] : Decisions(automaton, state, excludes).conditions(contract)) {
      const bool violates = arrival.state == Automaton::violated;
      can_violate = can_violate || violates;
      can_comply = can_comply || (!violates && !arrival.breaks);
      const char* const unless_violated = arrival.breaks ? "style=dashed" : "";
      const std::string target =
          is_end(arrival.state) ? fmt::format("end{}_{}", state, arrival.breaks) : name(arrival.state);
      if (is_end(arrival.state)) graph.node(target, "", end_style);
      graph.edge(name(state), target, compact ? padded(condition, 16) : condition,
                 violates ? "color=red" : unless_violated);
      if (graph.bytes() > (std::size_t{8} << 20U)) too_large(contract, "more than 8 MB of edges");
    }
    std::string label = fmt::format("{}", fmt::join(norm_texts(automaton.interpreter, automaton.states[state]), "\n"));
    if (label.empty()) label = automaton.states[state].empty() ? "satisfied" : "no norm";
    graph.node(name(state), compact ? wrapped(label) : label, can_comply ? "" : "color=red");
  }
  if (can_violate) graph.node(name(Automaton::violated), "violated", "shape=octagon, color=red");
  return graph.text("contract", compact ? DotGraph::Direction::down : DotGraph::Direction::right,
                    "shape=box, style=rounded");
}

}  // namespace

std::string to_dot(const Contract& contract) {
  return drawing({contract, contract.statements, 2'000}, exclusion_table(contract), false);
}

std::vector<Drawing> clause_drawings(const Contract& contract) {
  constexpr std::size_t max_states = 12;
  const std::vector<std::set<ActionId>> excludes = exclusion_table(contract);
  return mapped(contract.statements, [&](const ClauseId& statement) {
    const Clause& clause = contract.clauses[statement];
    const bool labelled = !clause.label.empty();
    Drawing part{labelled ? clause.label : fmt::format("line{}", clause.span.line()),
                 fmt::format("The clause {}{}.", labelled ? "" : "on ", contract.place(statement)), ""};
    try {
      part.dot = drawing({contract, std::span(&statement, 1), max_states}, excludes, true);
    } catch (const InputError&) {
      // The report names the parts that have no picture.
    }
    return part;
  });
}

std::vector<std::string> identifiers(const Contract& contract, const std::vector<std::string_view>& reserved) {
  const auto is_plain = [](unsigned char letter) {
    return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '_');
  };
  const auto is_usable = [&](const std::string& name) {
    return !name.empty() && name.front() >= 'a' && name.front() <= 'z' && std::ranges::all_of(name, is_plain) &&
           std::ranges::count(reserved, name) == 0;
  };
  std::set<std::string> taken(contract.actions.begin(), contract.actions.end());
  std::vector<std::string> names = contract.actions;
  for (std::string& name : names) {
    if (is_usable(name)) continue;
    std::string stem;
    for (const char letter : name) {
      if (is_plain(letter)) stem += letter;
      if (!is_plain(letter) && !stem.empty() && stem.back() != '_') stem += '_';
    }
    if (stem.ends_with('_')) stem.pop_back();
    if (!is_usable(stem)) stem.insert(0, "a_");
    name = stem;
    for (std::size_t count = 2; !taken.insert(name).second; ++count) name = fmt::format("{}_{}", stem, count);
  }
  return names;
}

}  // namespace warrant::contracts
