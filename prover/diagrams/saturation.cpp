// The operations of StateSets that follow a relation.
#include <algorithm>
#include <utility>

#include "logic/mapped.hpp"
#include "prover/diagrams/state_sets.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {

StateSets::Children StateSets::children(Diagram set, std::uint32_t at) const {
  Children result;
  while (position(set) == at) {
    const Node node = branches(set, test_of(set));
    while (result.size() <= node.test.bound) result.push_back(node.low);
    set = node.high;
  }
  while (result.size() < width(at)) result.push_back(set);
  return result;
}

Diagram StateSets::joined(const Children& children, std::uint32_t at) {
  Diagram set = children.back();
  for (std::uint32_t value = width(at) - 1; value-- > 0;) {
    if (children[value] != children[value + 1]) set = reduced({{stride * at + present, value}, children[value], set});
  }
  return set;
}

// For a set that is closed under the events already, though perhaps within other limits.
template <StateSets::Direction direction>
Diagram StateSets::follow(Firing firing) {
  if (firing.relation == always) {
    if (firing.within == always) return firing.set;
    firing.set = both(firing.set, firing.within);
  }
  return fire<direction>(firing);
}

Diagram StateSets::only_at(std::uint32_t level, Value value, Diagram rest) {
  if (value + 1 < circuit_->domain_size(order_[level / stride])) rest = reduced({{level, value}, rest, never});
  return value == 0 ? rest : reduced({{level, value - 1}, never, rest});
}

// Lists the relation's paths down to the position `last`. True if they give a wide variable several values.
bool StateSets::cut(Diagram relation, std::uint32_t last, std::vector<Diagram>& pieces) {
  pulse();
  if (position(relation) > last) {
    pieces.push_back(relation);
    return false;
  }
  const Test test = test_of(relation);
  if (test.level % 2 == 0) {
    const bool picks = cut(branches(relation, test).low, last, pieces);
    return cut(branches(relation, test).high, last, pieces) || picks;
  }
  bool picks = false;
  std::size_t values = 0;
  each_value(relation, [&](Value value, Diagram rest) {
    const std::size_t first = pieces.size();
    picks = cut(rest, last, pieces) || picks;
    for (Diagram& piece : std::span(pieces).subspan(first)) piece = only_at(test.level, value, piece);
    ++values;
  });
  return picks || (values > 2 && test.level % stride == next);
}

Diagram StateSets::composed(Diagram first, Diagram second) {
  if (first == never || second == never) return never;
  if (first == always || second == always) return first == always ? second : first;
  if (const auto found = compositions_.find({first, second}); found != compositions_.end()) return found->second;
  pulse();
  const std::uint32_t at = std::min(position(first), position(second));
  const auto [early, early_passing] = parts(first, at);
  const auto [late, late_passing] = parts(second, at);
  std::vector<Diagram> members{composed(early_passing, late_passing)};
  const auto add = [&](Value from, Value to, Diagram rest) {
    if (width(at) > 1) rest = only_at(stride * at + present, from, rest);
    members.push_back(from == to ? rest : only_at(stride * at + next, to, rest));
  };
  for (const Link& link : late) add(link.from, link.to, composed(early_passing, link.rest));
  for (const Link& link : early) {
    add(link.from, link.to, composed(link.rest, late_passing));
    for (const Link& after : late) {
      if (after.from == link.to) add(link.from, after.to, composed(link.rest, after.rest));
    }
  }
  return compositions_[{first, second}] = merged(members);
}

// One agent with many one-step plans has all its commands start at its plan, which would leave nothing to saturation.
// A rule followed by its action starts lower, once the flags that both of them reset have been passed in the same way.
Diagram StateSets::round_trips(std::span<const Link> links) {
  const auto resets = [](const Link& link) { return link.to == 0; };
  if (!links.empty() && links[0].from == 0 && std::ranges::all_of(links, resets)) return links[0].rest;
  std::map<Value, Diagram> starts;
  std::vector<std::pair<Diagram, Diagram>> trips;
  for (const Link& link : links) {
    if (link.from == 0 && link.to != 0) starts[link.to] = link.rest;
    if (link.to == 0 && starts.contains(link.from)) trips.emplace_back(starts[link.from], link.rest);
  }
  if (trips.size() < tuning::fixpoints::least_round_trips) return never;
  return merged(mapped(trips, [&](const auto& trip) { return composed(trip.first, trip.second); }));
}

const StateSets::Schedule& StateSets::schedule(Diagram events, std::uint32_t at) {
  if (const auto found = schedules_.find(events); found != schedules_.end()) return *found->second;
  // The order puts the variables that a plan binds just below it.
  const std::uint32_t last = width(at) > 2 ? at + 4 : at;
  const auto [links, below] = parts(events, at);
  Schedule result{{}, {}, round_trips(links), below};
  if (result.round_trips != never) result.round_trips = merged(std::array{result.round_trips, below});
  for (const Link& link : links) {
    std::vector<Diagram> pieces;
    if (!cut(link.rest, last, pieces)) {
      result.plain.push_back(link);
      continue;
    }
    for (const Diagram piece : pieces) result.choices.push_back({link.from, link.to, piece});
  }
  // A plan's steps then come in their order, and its return to the first value comes before the next plan starts.
  std::ranges::stable_sort(result.plain, {}, [](const Link& link) { return std::max(link.from, link.to); });
  return *schedules_.emplace(events, std::make_unique<Schedule>(std::move(result))).first->second;
}

// Makes one choice, and follows the states that it adds through the plain links. True if there are any.
template <StateSets::Direction direction>
bool StateSets::pursue(const Link& choice, Children& sets, const Schedule& events, const Children& limits) {
  constexpr bool forward = direction == Direction::forward;
  Children added(sets.size(), never);
  const auto adds = [&](const Link& link, const Children& sources) {
    const Diagram source = sources[forward ? link.from : link.to];
    const Value target = forward ? link.to : link.from;
    if (source == never || sets[target] == limits[target]) return false;
    const Diagram reached = follow<direction>({source, link.rest, limits[target], events.below});
    const Diagram more = either(sets[target], reached);
    if (std::exchange(sets[target], more) == more) return false;
    added[target] = either(added[target], reached);
    return true;
  };
  if (!adds(choice, sets)) return false;
  for (bool grown = true; grown;) {
    grown = false;
    const Children sources = added;
    added.assign(sets.size(), never);
    for (const Link& link : events.plain) grown = adds(link, sources) || grown;
  }
  return true;
}

// Each choice is followed to its end before the next is made. To make them all at once would be breadth first, whose
// sets count how many choices have been made, and are far larger than the final one.
template <StateSets::Direction direction>
void StateSets::close(Children& sets, const Schedule& events, const Children& limits) {
  constexpr bool forward = direction == Direction::forward;
  const auto grows = [&](const Link& link, Diagram& fired) {
    const Diagram source = sets[forward ? link.from : link.to];
    const Value target = forward ? link.to : link.from;
    if (std::exchange(fired, source) == source || sets[target] == limits[target]) return false;
    // If every command passes this variable, as it does a monitor's, those that keep it can saturate what is below.
    const Diagram more =
        link.from == link.to && events.below == never
            ? fire<direction>({source, always, limits[target], link.rest})
            : either(sets[target], follow<direction>({source, link.rest, limits[target], events.below}));
    return std::exchange(sets[target], more) != more;
  };
  const std::size_t count = events.plain.size();
  Children fired(count + events.choices.size(), never);
  // A round trip does not see the limits of the states that it passes.
  const auto unlimited = [](Diagram limit) { return limit == always; };
  if (events.round_trips != never && std::ranges::all_of(limits, unlimited))
    sets[0] = fire<direction>({sets[0], always, always, events.round_trips});
  for (bool grown = true; grown;) {
    grown = false;
    for (std::size_t turn = 0; turn < count; ++turn)
      grown = grows(events.plain[forward ? turn : count - 1 - turn], fired[turn]) || grown;
  }
  for (bool grown = true; grown;) {
    grown = false;
    for (std::size_t turn = 0; turn < events.choices.size(); ++turn) {
      const Link& choice = events.choices[turn];
      const Diagram source = sets[forward ? choice.from : choice.to];
      if (std::exchange(fired[count + turn], source) != source)
        grown = pursue<direction>(choice, sets, events, limits) || grown;
    }
  }
}

// If the relation is `always`, the set must lie within the limit. If not, it must be closed under the events.
template <StateSets::Direction direction>
Diagram StateSets::fire(Firing firing) {
  constexpr bool forward = direction == Direction::forward;
  const auto [set, relation, within, events] = firing;
  if (set == never || relation == never || within == never) return never;
  if (relation == always && (events == never || events == always || set == within)) return set;
  auto& results = fired_[forward ? 0 : 1];
  if (const auto found = results.find({set, relation, within, events}); found != results.end()) return found->second;
  pulse();
  const std::uint32_t at = std::min({position(set), position(relation), position(within), position(events)});
  const auto [links, passing] = parts(relation, at);
  const Schedule* own_events = position(events) == at ? &schedule(events, at) : nullptr;
  const Diagram below = own_events != nullptr ? own_events->below : events;
  const Children sources = children(set, at);
  const Children limits = children(within, at);
  Children targets(width(at), never);
  for (std::uint32_t value = 0; passing != never && value < width(at); ++value) {
    const Firing part{sources[value], passing, limits[value], below};
    targets[value] = relation == always ? fire<direction>(part) : follow<direction>(part);
  }
  for (const Link& link : links) {
    const Value to = forward ? link.to : link.from;
    const Diagram part = follow<direction>({sources[forward ? link.from : link.to], link.rest, limits[to], below});
    targets[to] = either(targets[to], part);
  }
  if (own_events != nullptr) close<direction>(targets, *own_events, limits);
  const Diagram result = joined(targets, at);
  if (results.size() > tuning::fixpoints::most_results) results.clear();
  if (within != always) results[{result, always, within, events}] = result;
  return results[{set, relation, within, events}] = result;
}

template Diagram StateSets::fire<StateSets::Direction::forward>(Firing firing);

Diagram StateSets::closure(Direction direction, Diagram set, Diagram relation, Diagram within) {
  const Firing firing{both(set, within), always, within, relation};
  return direction == Direction::forward ? fire<Direction::forward>(firing) : fire<Direction::backward>(firing);
}

bool StateSets::leads(Diagram from, Diagram relation, Diagram to) {
  if (from == never || relation == never || to == never) return false;
  if (relation == always && (from == to || from == always || to == always)) return true;
  if (dead_ends_.contains({from, relation, to})) return false;
  pulse();
  const std::uint32_t at = std::min({position(from), position(relation), position(to)});
  const auto [links, passing] = parts(relation, at);
  const Children sources = children(from, at);
  const Children targets = children(to, at);
  for (const Link& link : links) {
    if (leads(sources[link.from], link.rest, targets[link.to])) return true;
  }
  for (std::uint32_t value = 0; passing != never && value < width(at); ++value) {
    if (leads(sources[value], passing, targets[value])) return true;
  }
  if (dead_ends_.size() > tuning::fixpoints::most_results) dead_ends_.clear();
  dead_ends_.insert({from, relation, to});
  return false;
}

}  // namespace warrant::diagrams
