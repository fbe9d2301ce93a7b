// Belief rules have one meaning when no predicate depends on its own negation.
//
// Apt, Blair and Walker, "Towards a theory of declarative knowledge", in Foundations of Deductive Databases and Logic
// Programming, Morgan Kaufmann, 1988.
#include <fmt/core.h>

#include "encoders/agents/program/resolve.hpp"

namespace warrant::agents {
namespace {

void for_each_predicate(const Query& query, bool negative, const std::function<void(std::size_t, bool)>& visit) {
  if (query.kind == Query::Kind::atom) visit(query.predicate, negative);
  for (const Query& operand : query.operands)
    for_each_predicate(operand, negative || query.kind == Query::Kind::negation, visit);
}

}  // namespace

void stratify(Specification& specification, Diagnostics& diagnostics) {
  std::vector<Predicate>& predicates = specification.predicates;
  std::vector<std::vector<std::size_t>> reads(predicates.size());
  for (std::size_t index = 0; index < predicates.size(); ++index) {
    for (const BeliefRule& rule : predicates[index].rules) {
      for_each_predicate(rule.body, false,
                         [&](std::size_t other, bool /*negative*/) { reads[index].push_back(other); });
    }
  }
  const std::vector<std::size_t> strata = components(reads);
  for (std::size_t index = 0; index < predicates.size(); ++index) {
    Predicate& predicate = predicates[index];
    predicate.stratum = strata[index];
    for (const BeliefRule& rule : predicate.rules) {
      for_each_predicate(rule.body, false, [&](std::size_t other, bool negative) {
        if (strata[other] != predicate.stratum) return;
        predicate.recursive = true;
        if (!negative) return;
        diagnostics.error(
            rule.span,
            fmt::format("`{}` depends on its own negation, through `not {}`", predicate.name, predicates[other].name),
            "belief rules must be stratified: no cycle of rules may pass through `not`");
      });
    }
  }
}

}  // namespace warrant::agents
