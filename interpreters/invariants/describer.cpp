#include "interpreters/invariants/describer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "interpreters/invariants/reduction.hpp"
#include "logic/limits.hpp"

namespace warrant::invariants {
namespace {

// All invariants share the first amount, and each brings the second for each of its bounds.
constexpr std::int64_t shared_steps = 4'000'000;
constexpr std::int64_t steps_for_a_bound = 1000;
constexpr std::size_t max_other_conjuncts = 10;
constexpr std::size_t max_ordered_bits = 200;

void append(Lines& lines, Lines more) {
  std::ranges::move(more, std::back_inserter(lines));
}

}  // namespace

Describer::Describer(const System& system, Circuit& circuit, Glossary glossary)
    : system_(system),
      circuit_(circuit),
      glossary_(std::move(glossary)),
      effort_{shared_steps},
      constraint_(bounds_of(circuit, circuit.conjuncts(system.constraint)).bounds) {}

Lines Describer::invariant(std::span<const Signal> conjuncts, std::span<const Signal> given) {
  const auto [bounds, others] = bounds_of(circuit_, conjuncts);
  std::vector<Bound> background = bounds_of(circuit_, given).bounds;
  background.insert(background.end(), constraint_.begin(), constraint_.end());
  effort_.left = std::max(effort_.left, shared_steps / 10) + steps_for_a_bound * std::ssize(bounds);
  auto [facts, left_out] = reduce(circuit_, glossary_, generaliser_, background, bounds, effort_);
  Lines lines = prose_.facts(facts);
  const std::size_t shown = std::min(others.size(), max_other_conjuncts);
  for (const Signal other : std::span(others).first(shown)) lines.push_back(prose_.formula(other));
  left_out += others.size() - shown;
  if (left_out > 0) lines.push_back(fmt::format("and {} more, which only the certificate lists", left_out));
  return lines;
}

bool Describer::never_starts(Signal bit) const {
  if (!circuit_.is_atom(bit.node())) return false;
  const Condition condition = condition_of(circuit_, bit);
  return std::ranges::none_of(assigned_[condition.var], [&](Value value) { return condition.admits(value); });
}

// A bit that no step starts may come first, and the order among such bits does not matter.
Lines Describer::rank(std::span<const Signal> bits, std::span<const std::uint32_t> tags) {
  if (assigned_.empty()) {
    assigned_.resize(system_.variables().size());
    for (const Command& command : system_.commands()) {
      for (const Update& update : command.updates) {
        for (const Update::Case& one : update.cases) assigned_[update.var].insert(one.value);
      }
    }
  }
  Conditions spent;
  std::vector<std::size_t> ordered;
  for (std::size_t index = 0; index < bits.size(); ++index) {
    if (tags[index] == 0 && never_starts(bits[index])) {
      spent.push_back(condition_of(circuit_, bits[index]));
    } else {
      ordered.push_back(index);
    }
  }
  std::ranges::stable_sort(spent, {}, &Condition::var);
  std::vector<std::string> items = prose_.items(spent, "each ");
  Lines lines;
  const std::size_t shown = std::min(ordered.size(), max_ordered_bits);
  for (const std::size_t index : std::span(ordered).first(shown)) {
    heed_stop();
    std::string text = prose_.formula(bits[index]);
    if (tags[index] == 0) {
      items.push_back(std::move(text));
      continue;
    }
    append(lines, packed("", std::exchange(items, {}), "; "));
    const std::string& pair = system_.fairness[tags[index] - 1].text;
    lines.push_back(text + ", where to stay " + (pair.empty() ? "puts off an eventuality" : "is unfair: " + pair));
  }
  append(lines, packed("", items, "; "));
  if (shown < ordered.size())
    lines.push_back(fmt::format("and {} more, which only the certificate lists", ordered.size() - shown));
  return lines;
}

}  // namespace warrant::invariants
