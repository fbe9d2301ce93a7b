#include "prover/diagrams/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "logic/undoing.hpp"

namespace warrant::diagrams {
namespace {

// It relies on the form that StateSets::signal gives a predicate.
class StateCounter {
 public:
  explicit StateCounter(const Circuit& circuit) : circuit_(circuit), shares_(2 * circuit.size(), -1) {}

  std::string count(Signal predicate) {
    long double states = share(predicate);
    for (Var var{}; var < circuit_.variable_count(); ++var)
      states *= circuit_.is_input(var) ? 1 : circuit_.domain_size(var);
    if (states >= 1e15L) return fmt::format("about {:.1e} states", states);
    std::string digits = fmt::format("{:.0f}", states);
    if (digits == "1") return "1 state";
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits + " states";
  }

 private:
  // Of all valuations.
  long double share(Signal signal) {
    const NodeId node = signal.node();
    if (!circuit_.is_gate(node)) {
      const long double plain = node == 0 ? 1 : 1.0L / circuit_.domain_size(circuit_.variable(node));
      return signal.negated() ? 1 - plain : plain;
    }
    if (shares_[signal.code] >= 0) return shares_[signal.code];
    long double result = signal.negated() ? 0 : 1;
    for (const Signal operand : circuit_.operands(node))
      result = signal.negated() ? result + share(~operand) : result * share(operand);
    return shares_[signal.code] = result;
  }

  const Circuit& circuit_;
  std::vector<long double> shares_;
};

}  // namespace

std::vector<std::string> summary_of(const checker::Skeleton& skeleton, const Context& context) {
  constexpr std::size_t most_invariants = 3;
  std::vector<Signal> invariants;
  std::size_t ranks = 0;
  std::size_t bits = 0;
  std::set<std::uint32_t> tags;
  // The outermost formulas come last in the file.
  for (std::size_t index = skeleton.nodes.size(); index-- > 0;) {
    context.poll();
    const checker::Node& node = skeleton.nodes[index];
    const auto cycles = [&](std::uint32_t used) { return skeleton.nodes[used].group == node.group; };
    if (skeleton.closure[node.vertex].kind != Vertex::Kind::box || std::ranges::none_of(node.uses, cycles)) continue;
    if (skeleton.closure[node.vertex].label == undo_label) continue;  // it holds of what is not reachable
    if (std::ranges::count(invariants, node.predicate) == 0) invariants.push_back(node.predicate);
    if (skeleton.closure[node.vertex].until) ++ranks;
    bits = std::max(bits, node.rank.size());
    tags.insert(skeleton.tags[node.group].begin(), skeleton.tags[node.group].end());
  }
  std::vector<std::string> lines;
  StateCounter counter(skeleton.circuit);
  for (const Signal invariant : std::span(invariants).first(std::min(invariants.size(), most_invariants)))
    lines.push_back(fmt::format("invariant: a decision diagram of {}", counter.count(invariant)));
  if (invariants.size() > most_invariants)
    lines.push_back(fmt::format("invariant: {} more such diagrams", invariants.size() - most_invariants));
  if (ranks == 1) lines.push_back(fmt::format("rank: {} bits, which no fair path can lower for ever", bits));
  if (ranks > 1) lines.push_back(fmt::format("rank: one of at most {} bits for each of {} eventualities", bits, ranks));
  tags.erase(0);
  std::vector<std::string> fairness;
  for (const std::uint32_t tag : tags) {
    if (const std::string& text = skeleton.system->fairness[tag - 1].text; !text.empty()) fairness.push_back(text);
  }
  if (!fairness.empty()) lines.push_back(fmt::format("rank: it rests on {}", fmt::join(fairness, "; ")));
  return lines;
}

}  // namespace warrant::diagrams
