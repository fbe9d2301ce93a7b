#include "tests/fievel/enumeration.hpp"

#include <algorithm>

namespace warrant::fievel {

Enumeration::Enumeration(const Institution& institution, std::size_t max_worlds)
    : institution_(&institution), interpreter_(institution), worlds_{interpreter_.initial()} {
  std::map<World, std::size_t> numbers{{worlds_[0], 0}};
  const std::vector<Ground> events = interpreter_.base_events();
  for (std::size_t from = 0; from < worlds_.size(); ++from) {
    if (worlds_.size() > max_worlds) {
      complete_ = false;
      return;
    }
    for (const Ground& event : events) {
      const Transition transition = interpreter_.step(worlds_[from], event);
      const auto [entry, fresh] = numbers.try_emplace(transition.after, worlds_.size());
      if (fresh) worlds_.push_back(transition.after);
      edges_.push_back({from, entry->second});
      for (const Attempt& attempt : transition.attempts) {
        if (attempt.result == Attempt::Result::happens) fired_.insert(attempt.convention);
      }
      for (const Turn& turn : transition.turns) {
        const bool own = institution.events[event.type].action && event.values[0] == turn.liable;
        if (own && turn.kind == Turn::Kind::released) self_released_.insert(turn.obligation.type);
        if (turn.kind == Turn::Kind::violated) violable_.emplace(from, turn.obligation);
      }
    }
  }
  add_fairness();
}

void Enumeration::add_fairness() {
  std::vector<FairEvent> assumptions = institution_->fairness;
  assumptions.push_back({.event = {time_event}});
  for (const FairEvent& fair : assumptions) {
    for (const Tuple& frame : interpreter_.bindings(fair.binders, {}, {})) {
      const Condition happens{.kind = Condition::Kind::happens, .pattern = fair.event};
      Pair pair;
      Worlds possible(worlds_.size());
      for (const auto& [from, to] : edges_) {
        pair.response.push_back(interpreter_.holds(happens, worlds_[to], frame) &&
                                interpreter_.holds(fair.condition, worlds_[from], frame));
        if (pair.response.back()) possible[from] = true;
      }
      for (const Edge& edge : edges_) pair.request.push_back(possible[edge.from]);
      pairs_.push_back(std::move(pair));
    }
  }
}

warrant::testing::RunGraph Enumeration::runs() const {
  warrant::testing::RunGraph graph{.starts = {0}};
  for (std::size_t world = 0; world < worlds_.size(); ++world) graph.states.push_back(world);
  for (std::size_t e = 0; e < edges_.size(); ++e) {
    graph.edges.push_back({edges_[e].from, edges_[e].to,
                           mapped(pairs_, [&](const Pair& pair) -> bool { return pair.request[e]; }),
                           mapped(pairs_, [&](const Pair& pair) -> bool { return pair.response[e]; })});
  }
  return graph;
}

Enumeration::Worlds Enumeration::those(const std::function<bool(std::size_t)>& test) const {
  Worlds result(worlds_.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = test(i);
  return result;
}

Enumeration::Worlds Enumeration::reaching(Worlds targets, const std::function<bool(std::size_t)>& edge_allowed) const {
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t e = edges_.size(); e-- > 0;) {
      if (!targets[edges_[e].from] && targets[edges_[e].to] && edge_allowed(e)) targets[edges_[e].from] = grew = true;
    }
  }
  return targets;
}

Enumeration::Worlds Enumeration::some_until(const Worlds& hold, const Worlds& target) const {
  return reaching(target, [&](std::size_t e) { return hold[edges_[e].from]; });
}

// Drops each edge that leads nowhere, or makes a request that cannot be answered, until none does.
Enumeration::Worlds Enumeration::fair_cycles(const Worlds& within) const {
  std::vector<bool> alive;
  alive.reserve(edges_.size());
  for (const auto& [from, to] : edges_) alive.push_back(within[from] && within[to]);
  const auto sources = [&](const std::vector<bool>& chosen) {
    Worlds result(worlds_.size());
    for (std::size_t e = 0; e < edges_.size(); ++e)
      result[edges_[e].from] = result[edges_[e].from] || (alive[e] && chosen[e]);
    return result;
  };
  for (std::vector<bool> before; before != alive;) {
    before = alive;
    const Worlds going_on = sources(alive);
    for (const Pair& pair : pairs_) {
      const Worlds answered = reaching(sources(pair.response), [&](std::size_t e) { return alive[e]; });
      for (std::size_t e = 0; e < edges_.size(); ++e) {
        const std::size_t to = edges_[e].to;
        if (!going_on[to] || (pair.request[e] && !answered[to])) alive[e] = false;
      }
    }
  }
  return sources(alive);
}

Enumeration::Worlds Enumeration::all_until(const Worlds& hold, const Worlds& target) const {
  const Worlds waiting = those([&](std::size_t i) { return !target[i]; });
  const Worlds cycling = fair_cycles(waiting);
  Worlds fails = some_until(waiting, those([&](std::size_t i) { return cycling[i] || (waiting[i] && !hold[i]); }));
  fails.flip();
  return fails;
}

Enumeration::Worlds Enumeration::quantified(const Condition& formula, const Tuple& frame) const {
  const Binder& binder = formula.binder;
  const bool universal = formula.kind == Condition::Kind::forall;
  std::vector<std::size_t> witnesses(worlds_.size());
  for (const Tuple& values :
       tuples_of(*institution_, binder.over_status ? institution_->statuses[binder.range].attributes
                                                   : std::vector<Attribute>{{"", binder.range}})) {
    Tuple inner = frame;
    inner.insert(inner.end(), values.begin(), values.end());
    const Worlds body = where(formula.parts[0], inner);
    const auto is_it = [&](const auto& entry) { return entry.first.type == binder.range && entry.second == values; };
    for (std::size_t i = 0; i < worlds_.size(); ++i) {
      if (body[i] != universal && (!binder.over_status || std::ranges::any_of(worlds_[i].assigned, is_it)))
        ++witnesses[i];
    }
  }
  return those([&](std::size_t i) { return universal ? witnesses[i] == 0 : witnesses[i] >= formula.count; });
}

Enumeration::Worlds Enumeration::where(const Condition& formula, const Tuple& frame) const {
  using enum Condition::Kind;
  const Condition::Kind kind = formula.kind;
  if (formula.parts.empty())
    return those([&](std::size_t i) { return interpreter_.holds(formula, worlds_[i], frame); });
  if (kind == forall || kind == exists) return quantified(formula, frame);
  std::vector<Worlds> parts;
  parts.reserve(formula.parts.size());
  for (const Condition& part : formula.parts) parts.push_back(where(part, frame));
  if (kind == Condition::Kind::all_until) return this->all_until(parts[0], parts[1]);
  if (kind == Condition::Kind::some_until) return this->some_until(parts[0], parts[1]);
  if (kind == all_next || kind == some_next) {
    Worlds result(worlds_.size(), kind == all_next);
    for (const auto& [from, to] : edges_) {
      if (parts[0][to] == (kind == some_next)) result[from] = kind == some_next;
    }
    return result;
  }
  return those([&](std::size_t i) -> bool {
    const auto here = [&](const Worlds& part) { return part[i]; };
    if (kind == conjunction) return std::ranges::all_of(parts, here);
    if (kind == disjunction) return std::ranges::any_of(parts, here);
    if (kind == negation) return !parts[0][i];
    return kind == implication ? !parts[0][i] || parts[1][i] : parts[0][i] == parts[1][i];
  });
}

bool Enumeration::holds(Property property, std::size_t member) const {
  if (property == Property::conventions_fire) return fired_.contains(member);
  if (property == Property::no_self_release) return !self_released_.contains(member);
  if (property == Property::events_happen) {
    return std::ranges::any_of(
        worlds_, [&](const World& world) { return std::ranges::count(world.happened, member, &Ground::type) > 0; });
  }
  bool activates = false;
  const Obligation& obligation = institution_->obligations[member];
  for (const Tuple& values : tuples_of(*institution_, obligation.attributes)) {
    const Tuple key = key_of(obligation, values);
    const auto life = [&](std::size_t i) {
      const auto found = worlds_[i].lives.find({member, key});
      return found == worlds_[i].lives.end() ? Life{} : found->second;
    };
    const Worlds activated = those([&](std::size_t i) { return life(i).phase == Phase::activated; });
    activates = activates || std::ranges::count(activated, true) > 0;
    if (property == Property::obligations_activate) continue;
    const Worlds good =
        property == Property::obligations_violable
            ? some_until(activated, those([&](std::size_t i) {
                           return violable_.contains({i, {member, key}});
                         }))
            : all_until(activated, those([&](std::size_t i) { return life(i).phase == Phase::inactive; }));
    if (std::ranges::count(those([&](std::size_t i) { return activated[i] && !good[i]; }), true) > 0) return false;
  }
  return property != Property::obligations_activate || activates;
}

}  // namespace warrant::fievel
