#include "encoders/fievel/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::fievel {
namespace {

// An age, from 1, at which the condition holds whatever else is the case. An obligation that it ends is never stored
// at that age, so no event but time has to look at its deadline.
std::int64_t deadline_of(const Institution& institution, const Condition& condition, std::int64_t otherwise) {
  if (condition.kind == Condition::Kind::disjunction) {
    for (const Condition& part : condition.parts) otherwise = deadline_of(institution, part, otherwise);
  }
  if (condition.kind != Condition::Kind::activation || !condition.right.constant) return otherwise;
  const Relation relation = condition.relation;
  if (relation != Relation::greater && relation != Relation::at_least && relation != Relation::equal) return otherwise;
  const std::int64_t age = institution.numbers[condition.right.index] + (relation == Relation::greater ? 1 : 0);
  return age >= 1 ? std::min(age, otherwise) : otherwise;
}

}  // namespace

Grid::Grid(const Institution& institution, const std::vector<Attribute>& attributes)
    : tuples_(institution.tuples(attributes)) {
  for (const Attribute& attribute : attributes) axes_.push_back(&institution.sorts[attribute.sort].members);
}

std::vector<std::uint32_t> Grid::matching(const Tuple& pattern) const {
  std::vector<std::uint32_t> numbers{0};
  for (std::size_t place = 0; place < axes_.size(); ++place) {
    const Tuple& axis = *axes_[place];
    const auto length = static_cast<std::uint32_t>(axis.size());
    if (pattern[place] == anyone) {
      std::vector<std::uint32_t> wider;
      for (const std::uint32_t number : numbers) {
        for (std::uint32_t digit = 0; digit < length; ++digit) wider.push_back(number * length + digit);
      }
      numbers = std::move(wider);
      continue;
    }
    const auto found = std::ranges::lower_bound(axis, pattern[place]);
    if (found == axis.end() || *found != pattern[place]) return {};
    for (std::uint32_t& number : numbers) number = number * length + static_cast<std::uint32_t>(found - axis.begin());
  }
  return numbers;
}

Layout::Layout(const Institution& source, System& system) : institution(&source) {
  const auto next_variable = [&] { return static_cast<Var>(system.variables().size()); };
  for (std::size_t status = 0; status < source.statuses.size(); ++status) {
    const std::vector<Attribute> key = source.key_of(status);
    const std::vector<Attribute> rest = source.rest_of(status);
    statuses.push_back({{source, key}, {source, rest}, next_variable()});
    const StatusLayout& layout = statuses.back();
    std::vector<std::string> values{"unassigned"};
    for (std::uint32_t i = 0; i < layout.rest.size(); ++i) {
      values.push_back(rest.empty() ? "assigned" : source.spell(rest, layout.rest[i]));
    }
    for (std::uint32_t i = 0; i < layout.keys.size(); ++i) {
      system.add_variable(source.spell(source.statuses[status].name, key, layout.keys[i]), values);
    }
  }
  for (std::size_t type = 0; type < source.obligations.size(); ++type) {
    const Obligation& obligation = source.obligations[type];
    const std::int64_t ages =
        deadline_of(source, obligation.violation, deadline_of(source, obligation.fulfillment, obligation.horizon + 1));
    obligations.push_back({next_variable(), static_cast<std::uint32_t>(ages)});
    std::vector<std::string> values{"inactive", "fulfilled", "unfired", "activated"};
    for (std::int64_t age = 1; age < ages; ++age) values.push_back(fmt::format("activated+{}", age));
    for (std::uint32_t i = 0; i < keys_of(type).size(); ++i) {
      const std::string name = source.spell_obligation({type, keys_of(type)[i]});
      system.add_variable(name, values);
      system.add_variable("violated " + name);
    }
  }
}

void Layout::push_instance(std::size_t status, std::uint32_t key, std::uint32_t rest, Tuple& frame) const {
  const StatusFunction& function = institution->statuses[status];
  const std::size_t base = frame.size();
  frame.resize(base + function.attributes.size());
  for (std::size_t i = 0; i < function.key.size(); ++i) frame[base + function.key[i]] = statuses[status].keys[key][i];
  for (std::size_t i = 0; i < function.rest.size(); ++i) {
    frame[base + function.rest[i]] = statuses[status].rest[rest][i];
  }
}

}  // namespace warrant::fievel
