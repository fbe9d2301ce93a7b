#include "interpreters/agents/grounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "interpreters/chronicle.hpp"

namespace warrant::agents::interpreter {
namespace {

constexpr std::size_t max_ground_lines = 24;
constexpr std::size_t max_alternatives = 3;

// What the head's variables must be if the rule is to derive an instance of the pattern, or nothing if it cannot.
std::optional<Binding> head_binding(const BeliefRule& rule, const Atom& pattern) {
  Binding binding;
  for (std::size_t index = 0; index < rule.head.size(); ++index) {
    if (has_operation(rule.head[index]) || !is_value(pattern.arguments[index])) continue;
    if (!unify({rule.head[index]}, {pattern.arguments[index]}, binding)) return std::nullopt;
  }
  return binding;
}

}  // namespace

Grounds::Grounds(const Specification& specification, const Beliefs& stored, Dating dating, std::vector<Span>& places)
    : specification_(&specification),
      stored_(&stored),
      beliefs_(closure(specification, stored)),
      dating_(std::move(dating)),
      places_(&places) {}

std::vector<std::string> Grounds::of(const Query& query) {
  const std::set<Binding> found = answers(query, beliefs_);
  found.empty() ? why_not(query, {}, 0) : why(query, *found.begin(), beliefs_, 0);
  return std::exchange(lines_, {});
}

bool Grounds::is_full() const {
  return lines_.size() > max_ground_lines;
}

void Grounds::say(std::size_t depth, const std::string& line) {
  if (!is_full()) lines_.push_back(std::string(2 * depth, ' ') + (lines_.size() < max_ground_lines ? line : "..."));
}

std::string Grounds::attitude(const Atom& atom, bool believed) const {
  const std::string owner = prefix(*specification_, specification_->predicates[atom.predicate].agent, " ");
  const std::string text = to_string(*specification_, atom);
  if (owner.empty()) return fmt::format("`{}` is {}believed", text, believed ? "" : "not ");
  return fmt::format("{}{} `{}`", owner, believed ? "believes" : "does not believe", text);
}

void Grounds::why(const Query& query, const Binding& binding, const Beliefs& known, std::size_t depth) {
  if (query.kind == Query::Kind::negation) return why_not(query.operands[0], binding, depth);
  if (query.kind == Query::Kind::atom) {
    const Atom atom{query.predicate, evaluate(query.arguments, binding)};
    if (known.contains(atom)) why(atom, depth);
  }
  for (const Query& operand : query.operands) {
    const std::set<Binding> found = answers(operand, known, binding);
    if (found.empty()) continue;
    why(operand, *found.begin(), known, depth);
    if (query.kind == Query::Kind::disjunction) return;
  }
}

// In a recursive predicate, an atom could otherwise be explained by one that it derives.
Beliefs Grounds::before(const Atom& atom) const {
  const std::vector<Predicate>& predicates = specification_->predicates;
  const auto is_peer = [&](std::size_t index) {
    return predicates[index].stratum == predicates[atom.predicate].stratum;
  };
  Beliefs known = beliefs_;
  std::erase_if(known, [&](const Atom& other) { return is_peer(other.predicate) && !stored_->contains(other); });
  for (;;) {
    Beliefs next = known;
    for (std::size_t index = 0; index < predicates.size(); ++index) {
      for (const BeliefRule& rule : predicates[index].rules) {
        if (!is_peer(index)) break;
        for (const Binding& binding : answers(rule.body, known)) {
          if (Atom derived{index, evaluate(rule.head, binding)}; beliefs_.contains(derived))
            next.insert(std::move(derived));
        }
      }
    }
    if (next.contains(atom) || next.size() == known.size()) return known;
    known = std::move(next);
  }
}

void Grounds::why(const Atom& atom, std::size_t depth) {
  if (is_full()) return;
  const bool fresh = explained_.insert(atom).second;
  if (stored_->contains(atom))
    return fresh || depth > 0 ? say(depth, attitude(atom, true) + dating_(atom, true)) : void();
  if (!fresh) return say(depth, attitude(atom, true) + ", as above");
  const Predicate& predicate = specification_->predicates[atom.predicate];
  const Beliefs earlier = predicate.recursive ? before(atom) : Beliefs();
  const Beliefs& known = predicate.recursive ? earlier : beliefs_;
  for (const BeliefRule& rule : predicate.rules) {
    const std::optional<Binding> head = head_binding(rule, atom);
    for (const Binding& binding : head ? answers(rule.body, known, *head) : std::set<Binding>()) {
      if (evaluate(rule.head, binding) != atom.arguments) continue;
      add_place(*places_, rule.span);
      say(depth, fmt::format("{}, by the rule on line {}", attitude(atom, true), rule.span.line()));
      return why(rule.body, binding, known, depth + 1);
    }
  }
  say(depth, attitude(atom, true));
}

void Grounds::why_not(const Query& query, const Binding& binding, std::size_t depth) {
  using enum Query::Kind;
  if (is_full()) return;
  if (query.kind == conjunction) return why_not_all(query, binding, depth);
  if (query.kind == atom) return why_not({query.predicate, evaluate(query.arguments, binding)}, depth);
  if (query.kind == negation) {
    const std::set<Binding> found = answers(query.operands[0], beliefs_, binding);
    if (!found.empty()) why(query.operands[0], *found.begin(), beliefs_, depth);
  } else if (query.kind == disjunction) {
    for (const Query& operand : query.operands) why_not(operand, binding, depth);
  } else {
    say(depth, fmt::format("`{}` is false", to_string(instantiate(query, binding))));
  }
}

void Grounds::why_not_all(const Query& conjunction, const Binding& binding, std::size_t depth) {
  // A conjunct that fails whatever the others bind is the whole reason.
  for (const Query& operand : conjunction.operands) {
    const Query instance = instantiate(operand, binding);
    const bool alone = variables_of(instance).empty() ||
                       (instance.kind == Query::Kind::atom && std::ranges::none_of(instance.arguments, has_operation));
    if (alone && answers(instance, beliefs_).empty()) return why_not(operand, binding, depth);
  }
  // Otherwise each way through the conjuncts comes to one that fails. Those that get furthest say the most.
  std::vector<std::pair<std::size_t, Binding>> dead_ends;
  std::set<Binding> open{binding};
  for (std::size_t index = 0; index < conjunction.operands.size(); ++index) {
    for (const Binding& partial : std::exchange(open, {})) {
      std::set<Binding> longer = answers(conjunction.operands[index], beliefs_, partial);
      if (longer.empty()) dead_ends.emplace_back(index, partial);
      open.merge(longer);
    }
  }
  std::ranges::stable_sort(dead_ends, std::greater(), &std::pair<std::size_t, Binding>::first);
  const std::size_t shown = std::min(dead_ends.size(), max_alternatives);
  for (const auto& [index, partial] : std::span(dead_ends).first(shown)) {
    for (const Query& operand : std::span(conjunction.operands).first(index)) {
      if (!variables_of(instantiate(operand, binding)).empty()) why(operand, partial, beliefs_, depth);
    }
    why_not(conjunction.operands[index], partial, depth);
  }
  if (dead_ends.size() > shown) say(depth, fmt::format("and other values that fail: {}", dead_ends.size() - shown));
}

void Grounds::why_not(const Atom& pattern, std::size_t depth) {
  const Predicate& predicate = specification_->predicates[pattern.predicate];
  const bool fresh = explained_.insert(pattern).second;
  if (predicate.rules.empty() || !fresh) {
    if (!fresh && depth == 0) return;
    return say(depth, attitude(pattern, false) + (predicate.rules.empty() ? dating_(pattern, false) : ", as above"));
  }
  std::vector<std::pair<const BeliefRule*, Binding>> rules;
  for (const BeliefRule& rule : predicate.rules) {
    if (std::optional<Binding> head = head_binding(rule, pattern)) rules.emplace_back(&rule, std::move(*head));
  }
  if (rules.size() != 1) say(depth, attitude(pattern, false));
  for (const auto& [rule, head] : rules) {
    add_place(*places_, rule->span);
    const std::set<Binding> found = answers(rule->body, beliefs_, head);
    const std::string outcome =
        fmt::format("the rule on line {} {}", rule->span.line(), found.empty() ? "fails" : "gives other values");
    rules.size() == 1 ? say(depth, attitude(pattern, false) + ", as " + outcome) : say(depth + 1, outcome);
    const std::size_t below = depth + (rules.size() == 1 ? 1 : 2);
    if (found.empty()) {
      why_not(rule->body, head, below);
    } else if (const Atom other{pattern.predicate, evaluate(rule->head, *found.begin())}; beliefs_.contains(other)) {
      why(other, below);
    }
  }
}

}  // namespace warrant::agents::interpreter
