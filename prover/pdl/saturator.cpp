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
}

Saturator::~Saturator() {
  context_.count("pdl: propositional queries", calls_);
  context_.count("pdl: queries to the full solver", backend_calls_);
}

void Saturator::define(Literal literal, Expansion::Kind kind, const std::vector<Literal>& parts) {
  if (kind == Expansion::Kind::disjunction) {
    guided_.branch(literal, parts);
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

void Saturator::add(std::span<const Literal> clause) {
  if (context_.solver == SolverKind::automatic) guided_.add(clause);
  unsent_.add(clause);
}

bool Saturator::satisfiable(std::span<const Literal> assumptions) {
  constexpr std::int64_t easy_conflicts = 1'000;
  context_.poll();
  ++calls_;
  const Answer answer =
      context_.solver == SolverKind::automatic ? guided_.solve(assumptions, easy_conflicts) : Answer::unknown;
  backend_answered_ = answer == Answer::unknown;
  return backend_answered_ ? ask_backend(assumptions) : answer == Answer::sat;
}

bool Saturator::ask_backend(std::span<const Literal> assumptions) {
  ++backend_calls_;
  if (!backend_) backend_ = make_solver(context_.solver);
  for (ClauseId id = 0; id < unsent_.size(); ++id) backend_->add(unsent_[id]);
  unsent_ = {};
  const Answer answer = backend_->solve(assumptions, {.stop = context_.stop});
  if (answer == Answer::unknown) throw Stopped{};
  return answer == Answer::sat;
}

bool Saturator::failed(Literal assumption) {
  return backend_answered_ ? backend_->failed(assumption) : guided_.failed(assumption);
}

std::vector<Literal> Saturator::core(std::span<const Literal> assumptions) {
  std::vector<Literal> result;
  std::ranges::copy_if(assumptions, std::back_inserter(result), [&](Literal literal) { return failed(literal); });
  return result;
}

Literal Saturator::choose(Literal disjunction, bool threaded) {
  const Expansion& expansion = expansions_[disjunction];
  if (expansion.cycle == 0) {
    const auto member =
        std::ranges::find(expansion.parts, calls_, [&](Literal part) { return membership_[part].call; });
    if (member != expansion.parts.end()) return *member;
  }
  const auto found = std::ranges::find_if(expansion.parts, [&](Literal part) {
    return holds(threaded && expansions_.continues(disjunction, part) ? expansions_.threaded(part) : part);
  });
  if (found == expansion.parts.end()) throw std::logic_error("a solver's model leaves a disjunction false");
  return *found;
}

void Saturator::include(Literal literal) {
  if (membership_[literal].call == calls_) return;
  membership_[literal] = {calls_, 0};
  members_.push_back(literal);
}

// Where the set sends a thread next, or 0 if that is at a diamond or out of the cycle.
Literal Saturator::next_in_cycle(Literal eventuality) const {
  const Expansion& expansion = expansions_[eventuality];
  if (expansion.kind == Expansion::Kind::diamond) return 0;
  const Literal part =
      expansion.kind == Expansion::Kind::conjunction ? expansion.parts.back() : membership_[eventuality].choice;
  return expansions_.continues(eventuality, part) ? part : 0;
}

HintikkaSet Saturator::hintikka_set(const Request& request, bool threaded) {
  using enum Expansion::Kind;
  members_.clear();
  for (Literal at = threaded ? request.wanted : 0; at != 0; at = next_in_cycle(at)) {
    include(at);
    if (expansions_[at].kind == disjunction) membership_[at].choice = choose(at, true);
  }
  include(request.wanted);
  for (const Literal literal : request.given) include(literal);
  for (const Literal literal : expansions_.closure.assumptions()) include(literal);

  // Disjunctions wait for conjunctions, which may bring a disjunct for free.
  for (std::size_t expanded = 0, chosen = 0; chosen < members_.size();) {
    if (expanded < members_.size()) {
      const Expansion& expansion = expansions_[members_[expanded++]];
      if (expansion.kind != conjunction) continue;
      for (const Literal part : expansion.parts) include(part);
    } else if (const Literal member = members_[chosen++]; expansions_[member].kind == disjunction) {
      if (membership_[member].choice == 0) membership_[member].choice = choose(member, false);
      include(membership_[member].choice);
    }
  }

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
    Literal end = body;
    while (const Literal next = next_in_cycle(end)) end = next;
    if (expansions_[end].kind == diamond) set.deferred.emplace_back(body, end);
  }
  return set;
}

}  // namespace warrant::pdl
