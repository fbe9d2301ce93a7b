#include "interpreters/agents/knowledge/unseen.hpp"

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

class UnseenTests : public Findings {
 public:
  explicit UnseenTests(const Specification& specification) : specification_(specification) {
    for (const auto& alternatives : specification.choices) {
      for (const Atom& atom : std::views::join(alternatives)) chosen_.insert(atom.predicate);
    }
  }

  void examine(const Agent& agent) {
    settled_.clear();
    for (const Observation& atoms : *agent.observed) settled_.insert(atoms.predicate);
    const auto examine_rule = [&](const Rule& rule) {
      examine(rule.guard, rule.span);
      examine(rule.body);
    };
    for (const Plan& plan : agent.plans) examine(plan);
    std::ranges::for_each(agent.planning_rules, examine_rule);
    std::ranges::for_each(agent.revision_rules, examine_rule);
  }

 private:
  void examine(const Plan& plan) {
    for (const StepPtr& step : plan) {
      if (step->kind < Step::Kind::adoption) examine(step->condition, step->span);
      examine(step->body);
      examine(step->otherwise);
    }
  }

  void examine(const Query& query, const Span& span) {
    for_each_leaf(query, [&](const Query& leaf, bool /*negated*/) {
      if (leaf.kind != Query::Kind::atom || !settled_.insert(leaf.predicate).second) return;
      const Predicate& predicate = specification_.predicates[leaf.predicate];
      if (predicate.agent) return;
      if (predicate.changed || chosen_.contains(leaf.predicate))
        warn(span, fmt::format("this depends on the shared `{}`, which the agent does not observe", predicate.name),
             "`K` takes the agent to see only where its plan goes; if it sees the atom, list it under `Observes:`");
      for (const BeliefRule& rule : predicate.rules) examine(rule.body, span);
    });
  }

  const Specification& specification_;
  std::set<std::size_t> chosen_;
  std::set<std::size_t> settled_;  // the predicates that are observed, or have been looked at
};

}  // namespace

std::vector<Diagnostic> unseen_tests(const Specification& specification) {
  UnseenTests tests(specification);
  for (const Agent& agent : specification.agents) {
    if (agent.observed) tests.examine(agent);
  }
  return tests.warnings();
}

}  // namespace warrant::agents
