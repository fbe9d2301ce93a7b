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
constexpr std::size_t max_rank_lines = 40;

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
  effort_.left = std::max(effort_.left, shared_steps / 40) + steps_for_a_bound * std::ssize(bounds);
  auto [facts, left_out] = reduce(circuit_, glossary_, generaliser_, background, bounds, effort_);
  Lines lines = prose_.facts(facts);
  const std::size_t shown = std::min(others.size(), max_other_conjuncts);
  for (const Signal other : std::span(others).first(shown))
    lines.push_back(prose_.formula(other).value_or(prose_.gist(other)));
  left_out += others.size() - shown;
  if (left_out > 0) lines.push_back(fmt::format("and {} more, which only the certificate lists", left_out));
  return lines;
}

bool Describer::never_starts(Signal bit) const {
  if (!circuit_.is_atom(bit.node())) return false;
  const Condition condition = condition_of(circuit_, bit);
  return std::ranges::none_of(assigned_[condition.var], [&](Value value) { return condition.admits(value); });
}

// As `at(2)` follows `at(1)`.
bool Describer::follows(const Condition& last, const Condition& next) const {
  Wording name = glossary_.variables[last.var].name;
  const auto number = name.constants.empty() ? std::nullopt : as_number(name.constants.back());
  if (!number || last.values != next.values || last.negated != next.negated) return false;
  name.constants.back() = std::to_string(*number + 1);
  return name.text() == glossary_.variables[next.var].name.text();
}

std::vector<std::string> Describer::in_order(std::span<const Signal> bits) {
  std::vector<std::string> items;
  Conditions run;
  std::size_t long_ones = 0;
  for (const Signal bit : bits) {
    heed_stop();
    const bool is_atom = circuit_.is_atom(bit.node());
    if (!run.empty() && !(is_atom && follows(run.back(), condition_of(circuit_, bit))))
      append(items, prose_.items(std::exchange(run, {}), "each "));
    const std::optional<std::string> text = is_atom ? "" : prose_.formula(bit);
    long_ones = text ? 0 : long_ones + 1;
    if (is_atom) {
      run.push_back(condition_of(circuit_, bit));
    } else if (long_ones > 1) {
      items.back() = fmt::format("{} long conditions", long_ones);
    } else {
      items.push_back(text.value_or("a long condition"));
    }
  }
  append(items, prose_.items(run, "each "));
  return items;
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
  std::vector<std::vector<Signal>> stretches(1);  // each but the last is followed by a bit with a tag
  std::vector<std::size_t> tagged;
  for (std::size_t index = 0; index < bits.size(); ++index) {
    if (tags[index] != 0) {
      tagged.push_back(index);
      stretches.emplace_back();
    } else if (never_starts(bits[index])) {
      spent.push_back(condition_of(circuit_, bits[index]));
    } else {
      stretches.back().push_back(bits[index]);
    }
  }
  std::ranges::sort(spent);
  std::vector<std::string> items = prose_.items(spent, "each ");
  Lines lines;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    append(items, in_order(stretches[index]));
    append(lines, packed("", std::exchange(items, {}), "; "));
    if (index == tagged.size()) break;
    const std::string& pair = system_.fairness[tags[tagged[index]] - 1].text;
    lines.push_back(fmt::format("{}, where to stay {}",
                                prose_.formula(bits[tagged[index]]).value_or("a long condition"),
                                pair.empty() ? "puts off an eventuality" : "is unfair: " + pair));
  }
  if (lines.size() > max_rank_lines) {
    lines.resize(max_rank_lines);
    lines.push_back(fmt::format("and so on, to {} in all, which only the certificate lists", bits.size()));
  }
  return lines;
}

}  // namespace warrant::invariants
