#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "prover/search/start.hpp"
#include "prover/tableau/reading.hpp"

namespace warrant {
namespace {

constexpr std::size_t longest_line = 600;

class PredicatePrinter {
 public:
  PredicatePrinter(const System& system, const Circuit& circuit) : system_(system), circuit_(circuit) {}

  // A clause reads best as an implication.
  std::string clause(Signal signal) {
    std::vector<Signal> premises;
    std::vector<Signal> conclusions;
    for (const Signal part : circuit_.disjuncts(signal)) {
      const bool premise = circuit_.is_atom(part.node()) && part.negated();
      (premise ? premises : conclusions).push_back(part.negated_if(premise));
    }
    if (conclusions.empty() && !premises.empty()) {
      conclusions.push_back(~premises.back());
      premises.pop_back();
    }
    join(premises, " & ");
    if (!premises.empty()) text_ += " -> ";
    join(conclusions, " | ");
    if (conclusions.empty()) text_ += "false";
    return std::exchange(text_, {});
  }

  std::string list(std::span<const Signal> signals, std::string_view separator) {
    join(signals, separator);
    return std::exchange(text_, {});
  }

 private:
  void join(std::span<const Signal> signals, std::string_view separator) {
    for (std::size_t i = 0; i < signals.size(); ++i) {
      if (i > 0) text_ += separator;
      if (text_.size() > longest_line) {
        text_ += "...";
        return;
      }
      print(signals[i], signals.size() > 1 || !text_.empty());
    }
  }

  void print(Signal signal, bool bracket) {
    if (signal.node() == 0) {
      text_ += signal == top ? "true" : "false";
    } else if (circuit_.is_atom(signal.node())) {
      print_literal(signal);
    } else {
      text_ += bracket ? "(" : "";
      join(signal.negated() ? circuit_.disjuncts(signal) : circuit_.conjuncts(signal),
           signal.negated() ? " | " : " & ");
      text_ += bracket ? ")" : "";
    }
  }

  void print_literal(Signal literal) {
    const Variable& variable = system_.variables()[circuit_.variable(literal.node())];
    const std::string& value = variable.values[circuit_.value(literal.node())];
    if (variable.values.size() == 2 && value == "true") {
      text_ += (literal.negated() ? "~" : "") + variable.name;
    } else {
      const bool plain = value.find(' ') == std::string::npos;
      text_ += fmt::format("{} {} {}{}{}", variable.name, literal.negated() ? "!=" : "=", plain ? "" : "{", value,
                           plain ? "" : "}");
    }
  }

  const System& system_;
  const Circuit& circuit_;
  std::string text_;
};

class Explainer {
 public:
  Explainer(const checker::Skeleton& skeleton, const Context& context)
      : skeleton_(skeleton), context_(context), circuit_(skeleton.circuit), printer_(*skeleton.system, circuit_) {}

  std::vector<std::string> explain() {
    // The invariants are the predicates of the nodes that a box's step leads to within its own group.
    std::map<std::uint32_t, std::set<std::uint32_t>> arrivals;
    for (const checker::Node& node : skeleton_.nodes) {
      if (skeleton_.closure[node.vertex].kind != Vertex::Kind::box) continue;
      for (const std::uint32_t used : node.uses) {
        const checker::Node& target = skeleton_.nodes[used];
        if (target.group == node.group && target.predicate != bottom) arrivals[node.group].insert(used);
      }
    }
    for (const auto& [group, nodes] : arrivals) {
      if (nodes.size() > 1 &&
          only_state(circuit_, skeleton_.nodes[*nodes.begin()].predicate, skeleton_.system->variables().size())) {
        add(fmt::format("invariant: one of the {} states that the certificate lists", nodes.size()));
        continue;
      }
      explain_invariant(nodes);
      explain_rank(skeleton_.nodes[*nodes.begin()].rank, skeleton_.tags[group]);
    }
    return std::move(lines_);
  }

 private:
  void add(std::string line) {
    context_.poll();
    if (said_.insert(line).second) lines_.push_back(std::move(line));
  }

  void explain_invariant(const std::set<std::uint32_t>& nodes) {
    std::map<Signal, std::size_t> counts;
    std::vector<Signal> conjuncts;
    for (const std::uint32_t node : nodes) {
      context_.poll();
      for (const Signal conjunct : circuit_.conjuncts(skeleton_.nodes[node].predicate)) {
        if (counts[conjunct]++ == 0) conjuncts.push_back(conjunct);
      }
    }
    if (conjuncts.empty()) add("invariant: true");
    const auto heading = [&](Signal conjunct) {
      return counts[conjunct] == nodes.size() ? "invariant: " : "invariant at some points of the program: ";
    };
    // The last conjunct of an at-most-one group names all its members.
    std::set<Signal> grouped;
    for (const Signal conjunct : std::views::reverse(conjuncts)) {
      context_.poll();
      const std::vector<Signal> members = grouped.contains(conjunct) ? std::vector<Signal>{} : members_of(conjunct);
      if (members.size() < 3) continue;
      const std::vector<Signal> parts = circuit_.conjuncts(circuit_.at_most_one(members));
      if (!std::ranges::all_of(parts, [&](Signal part) { return counts.contains(part); })) continue;
      grouped.insert(parts.begin(), parts.end());
      add(heading(conjunct) + ("at most one of " + printer_.list(members, ", ")));
    }
    for (const Signal conjunct : conjuncts) {
      if (!grouped.contains(conjunct)) add(heading(conjunct) + printer_.clause(conjunct));
    }
  }

  [[nodiscard]] std::vector<Signal> members_of(Signal split) const {
    if (!split.negated() || !circuit_.is_gate(split.node()) || circuit_.operands(split.node()).size() != 2) return {};
    std::vector<Signal> members;
    for (const Signal side : circuit_.operands(split.node())) {
      for (const Signal member : circuit_.disjuncts(side)) members.push_back(member);
    }
    return members;
  }

  void explain_rank(const std::vector<Signal>& bits, const std::vector<std::uint32_t>& tags) {
    if (!bits.empty()) lines_.emplace_back("rank: each step ends one of these, and starts none that comes before it");
    for (std::size_t i = 0; i < bits.size(); ++i) {
      context_.poll();
      std::string fairness;
      if (tags[i] > 0) {
        const std::string& pair = skeleton_.system->fairness[tags[i] - 1].text;
        fairness = pair.empty() ? ", where to stay puts off an eventuality" : ", where to stay is unfair to " + pair;
      }
      lines_.push_back(fmt::format("rank {}: {}{}", i + 1, printer_.list({&bits[i], 1}, ""), fairness));
    }
  }

  const checker::Skeleton& skeleton_;
  const Context& context_;
  Circuit circuit_;
  PredicatePrinter printer_;
  std::vector<std::string> lines_;
  std::set<std::string> said_;
};

}  // namespace

std::vector<std::string> explanation_of(const checker::Skeleton& skeleton, const Context& context) {
  return Explainer(skeleton, context).explain();
}

}  // namespace warrant
