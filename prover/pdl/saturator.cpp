#include "prover/pdl/saturator.hpp"

#include <algorithm>

namespace warrant::pdl {

Literal HintikkaSet::deferral(Literal body) const {
  const auto found = std::ranges::lower_bound(deferred, body, {}, &std::pair<Literal, Literal>::first);
  return found != deferred.end() && found->first == body ? found->second : 0;
}

Request HintikkaSet::request(Literal diamond, const Expansions& expansions) const {
  Request result{expansions[diamond].body};
  const auto action = [&](Literal modal) { return expansions[modal].action; };
  const auto beside = std::ranges::equal_range(boxes, action(diamond), {}, action);
  result.given.reserve(beside.size());
  for (const Literal box : beside) result.given.push_back(expansions[box].body);
  return result;
}

Saturator::Saturator(const Expansions& expansions, const Context& context)
    : expansions_(expansions),
      context_(context),
      variables_(2 * expansions.closure.size()),
      solver_(context),
      membership_(expansions.closure.size()) {
  for (Literal v = 1; v <= expansions.closure.size(); ++v) {
    for (const Literal literal : {v, -v}) {
      const Expansion& expansion = expansions[literal];
      if (!expansion.needed) continue;
      define(literal, expansion.kind, expansion.parts);
      if (expansion.cycle != 0) define_thread(literal);
    }
  }
  for (const Literal assumption : expansions.closure.assumptions()) add({assumption});
  for (const Expansions::Axiom& axiom : expansions.axioms) add({axiom.whole});
}

Saturator::~Saturator() {
  context_.count("pdl: propositional queries", solver_.queries());
  context_.count("pdl: answers of the full solver", solver_.full_answers());
}

void Saturator::define(Literal literal, Expansion::Kind kind, const std::vector<Literal>& parts) {
  if (kind == Expansion::Kind::disjunction) {
    solver_.branch(literal, parts);
    Clause clause = parts;
    clause.push_back(-literal);
    add(clause);
  } else {
    for (const Literal part : parts) add({-literal, part});
  }
}

void Saturator::define_thread(Literal eventuality) {
  const Expansion& expansion = expansions_[eventuality];
  const Literal thread = expansions_.threaded(eventuality);
  add({-thread, eventuality});
  std::vector<Literal> parts = expansion.parts;
  for (Literal& part : parts) {
    if (expansions_.continues(eventuality, part)) part = expansions_.threaded(part);
  }
  define(thread, expansion.kind, parts);
  if (!at_once_.contains(expansion.cycle)) at_once_[expansion.cycle] = fresh();
  if (expansion.kind == Expansion::Kind::diamond) add({-thread, -at_once(expansion.cycle)});
}

std::vector<Literal> Saturator::core(std::span<const Literal> assumptions) {
  std::vector<Literal> result;
  std::ranges::copy_if(assumptions, std::back_inserter(result), [&](Literal literal) { return failed(literal); });
  return result;
}

Literal Saturator::choose(Literal disjunction, bool threaded) {
  const Expansion& expansion = expansions_[disjunction];
  if (expansion.cycle == 0) {
    const auto member = std::ranges::find(expansion.parts, sets_, [&](Literal part) { return membership_[part].set; });
    if (member != expansion.parts.end()) return *member;
  }
  const auto found = std::ranges::find_if(expansion.parts, [&](Literal part) {
    return solver_.holds(threaded && expansions_.continues(disjunction, part) ? expansions_.threaded(part) : part);
  });
  if (found == expansion.parts.end()) throw std::logic_error("a solver's model leaves a disjunction false");
  return *found;
}

void Saturator::include(Literal literal) {
  if (has(literal)) return;
  membership_[literal] = {sets_, 0};
  members_.push_back(literal);
}

// The next literal of a thread in this set, or 0 if the thread is at a diamond or leaves its cycle.
Literal Saturator::next_in_cycle(Literal eventuality) const {
  const Expansion& expansion = expansions_[eventuality];
  if (expansion.kind == Expansion::Kind::diamond) return 0;
  const Literal part =
      expansion.kind == Expansion::Kind::conjunction ? expansion.parts.back() : membership_[eventuality].choice;
  return expansions_.continues(eventuality, part) ? part : 0;
}

// Conjunctions are expanded first, since a conjunct may be a disjunct that then needs no choice.
void Saturator::expand_members(std::size_t from) {
  using enum Expansion::Kind;
  for (std::size_t expanded = from, chosen = from; chosen < members_.size();) {
    if (expanded < members_.size()) {
      const Expansion& expansion = expansions_[members_[expanded++]];
      if (expansion.kind != conjunction) continue;
      for (const Literal part : expansion.parts) include(part);
    } else if (const Literal member = members_[chosen++]; expansions_[member].kind == disjunction) {
      if (membership_[member].choice == 0) membership_[member].choice = choose(member, false);
      include(membership_[member].choice);
    }
  }
}

// The bans come last, so that the set puts none on a box whose body it has. It also gets each ban that it keeps without
// being asked to, and so serves more requests.
void Saturator::heed_converse_axioms() {
  const std::size_t expanded = members_.size();
  for (const Expansions::Axiom& axiom : expansions_.axioms) {
    if (!solver_.holds(axiom.box)) include(axiom.body);
  }
  expand_members(expanded);
  for (const Expansions::Axiom& axiom : expansions_.axioms) {
    if (!has(axiom.body)) include(axiom.box);
    if (!has(-expansions_[axiom.ban].parts[0])) include(axiom.ban);
  }
}

HintikkaSet Saturator::hintikka_set(const Request& request, bool threaded) {
  using enum Expansion::Kind;
  ++sets_;
  members_.clear();
  for (Literal at = threaded ? request.wanted : 0; at != 0; at = next_in_cycle(at)) {
    include(at);
    if (expansions_[at].kind == disjunction) membership_[at].choice = choose(at, true);
  }
  include(request.wanted);
  for (const Literal literal : request.given) include(literal);
  for (const Literal literal : expansions_.closure.assumptions()) include(literal);
  expand_members(0);
  heed_converse_axioms();

  HintikkaSet set;
  for (const Literal member : members_) {
    const Expansion& expansion = expansions_[member];
    if (expansion.kind == atom && member > 0) set.atoms.push_back(member);
    if (expansion.kind == box) set.boxes.push_back(member);
    if (expansion.kind == diamond) set.diamonds.push_back(member);
    if (!expansion.owners.empty()) set.bodies.push_back(member);
  }
  std::ranges::sort(set.atoms);
  std::ranges::sort(set.bodies);
  std::ranges::sort(set.boxes, {},
                    [&](Literal member) { return std::pair(expansions_[member].action, expansions_[member].body); });
  std::ranges::stable_partition(set.diamonds,
                                [&](Literal member) { return expansions_[expansions_[member].body].cycle != 0; });
  for (const Literal body : set.bodies) {
    if (expansions_[body].cycle == 0) continue;
    context_.poll();
    Literal end = body;
    while (const Literal next = next_in_cycle(end)) end = next;
    if (expansions_[end].kind == diamond) set.deferred.emplace_back(body, end);
  }
  return set;
}

}  // namespace warrant::pdl
