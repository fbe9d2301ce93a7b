// What changes each predicate, and what it depends on.
#include "encoders/agents/program/stages.hpp"
#include "logic/graph.hpp"

namespace warrant::agents {
namespace {

std::vector<std::size_t> predicates_read(const Predicate& predicate) {
  std::vector<std::size_t> read;
  for (const BeliefRule& rule : predicate.rules) {
    for_each_leaf(rule.body, [&](const Query& leaf, bool /*negated*/) {
      if (leaf.kind == Query::Kind::atom) read.push_back(leaf.predicate);
    });
  }
  return read;
}

void mark_changes(Vocabulary& vocabulary) {
  std::vector<Predicate>& predicates = vocabulary.specification.predicates;
  for (Action& action : vocabulary.specification.actions) {
    const auto sent = vocabulary.predicates.find(
        {vocabulary.file->agents.empty() ? std::nullopt : action.agent, "sent", action.domains.size()});
    for (Clause& clause : action.clauses) {
      if (is_sending(action.name, action.domains.size()) && sent != vocabulary.predicates.end())
        clause.outcomes[0].push_back({{sent->second, clause.parameters}});
      // `Send` comes first, and has a clause for each agent.
      for (const std::size_t receiver : clause.receivers) {
        const Clause& message = vocabulary.specification.actions[*action.send].clauses[receiver];
        std::ranges::copy(message.outcomes[0], std::back_inserter(clause.outcomes[0]));
      }
      for (const Literal& literal : std::views::join(clause.outcomes))
        predicates[literal.atom.predicate].changed = true;
    }
  }
  for (std::size_t index = 0; Predicate & predicate : predicates) {
    const bool procedure = vocabulary.procedures.contains(index++);
    if (procedure && (predicate.changed || predicate.wanted)) refuse_procedure(predicate, predicate.span);
    const bool derived = procedure || !predicate.rules.empty();
    predicate.given |= predicate.changed || derived;
    predicate.stored |= predicate.changed || !derived;
  }
}

// Belief rules have one meaning when no predicate depends on its own negation. Apt, Blair and Walker, "Towards a
// theory of declarative knowledge", in Foundations of Deductive Databases and Logic Programming, 1988.
void stratify(std::vector<Predicate>& predicates, Findings& errors) {
  const std::vector<std::size_t> strata = strong_components(mapped(predicates, predicates_read));
  for (std::size_t index = 0; Predicate & user : predicates) {
    user.stratum = strata[index++];
    errors.each(user.rules, [&](const BeliefRule& rule) {
      for_each_leaf(rule.body, [&](const Query& used, bool negated) {
        if (used.kind != Query::Kind::atom || strata[used.predicate] != user.stratum) return;
        user.recursive = true;
        if (negated)
          refuse(rule.span, "`{}` depends on its own negation, through `not {}`",
                 "belief rules must be stratified: no cycle of rules may pass through `not`", user.name, used.name);
      });
    });
  }
}

}  // namespace

void classify_predicates(Vocabulary& vocabulary, Findings& errors) {
  mark_changes(vocabulary);
  stratify(vocabulary.specification.predicates, errors);
}

}  // namespace warrant::agents
