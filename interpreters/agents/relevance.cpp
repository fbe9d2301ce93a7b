#include "interpreters/agents/relevance.hpp"

#include <algorithm>

namespace warrant::agents::interpreter {
namespace {

// Atoms in which each argument is a value, or else stands for any.
class Footprint {
 public:
  explicit Footprint(const Specification& specification) : specification_(&specification) {}

  // The atoms that the query reads, also through belief rules.
  void add_reads(const Query& query, const Binding& binding = {}) {
    for_each_leaf(query, [&](const Query& leaf, bool /*negated*/) {
      if (leaf.kind != Query::Kind::atom) return;
      const Atom atom{leaf.predicate, pattern(leaf.arguments, binding)};
      if (!atoms_.insert(atom).second) return;
      for (const BeliefRule& rule : specification_->predicates[atom.predicate].rules) {
        if (const auto head = fit(rule.head, atom.arguments)) add_reads(rule.body, *head);
      }
    });
  }

  void add_reads(const Step& step) {
    add_reads(step.condition);
    for_each_clause(step, [&](const Clause& clause, const Binding& given) { add_reads(clause.precondition, given); });
  }

  void add_writes(const Plan& plan) {
    for (const StepPtr& step : plan) {
      add_writes(step->body);
      add_writes(step->otherwise);
      adopts = adopts || step->kind == Step::Kind::adoption;
      for_each_clause(*step, [&](const Clause& clause, const Binding& given) {
        for (const std::vector<Literal>& outcome : clause.outcomes) {
          for (const Literal& literal : outcome)
            atoms_.insert({literal.atom.predicate, pattern(literal.atom.arguments, given)});
        }
      });
    }
  }

  [[nodiscard]] bool meets(const Footprint& other) const {
    return std::ranges::any_of(atoms_, [&](const Atom& atom) {
      return std::ranges::any_of(other.atoms_, [&](const Atom& second) {
        return atom.predicate == second.predicate && fit(atom.arguments, second.arguments).has_value();
      });
    });
  }

  bool adopts = false;  // a plan that was added adopts a goal

 private:
  // No term is built or calculated, so there are only so many patterns.
  static std::vector<Expr> pattern(const std::vector<Expr>& terms, const Binding& binding) {
    return mapped(terms, [&](const Expr& term) {
      if (term.kind == Expr::Kind::variable && binding.contains(term.name)) return binding.at(term.name);
      return is_value(term) ? term : Expr::variable("_");
    });
  }

  // The values of the first terms' variables, or nothing if two values differ.
  static std::optional<Binding> fit(const std::vector<Expr>& terms, const std::vector<Expr>& given) {
    Binding binding;
    for (std::size_t index = 0; index < std::min(terms.size(), given.size()); ++index) {
      if (!is_value(given[index])) continue;
      if (is_value(terms[index]) && terms[index] != given[index]) return std::nullopt;
      if (terms[index].kind == Expr::Kind::variable) binding[terms[index].name] = given[index];
    }
    return binding;
  }

  void for_each_clause(const Step& step, const std::function<void(const Clause&, const Binding&)>& visit) const {
    if (step.kind != Step::Kind::call) return;
    for (const Clause& clause : specification_->actions[step.action].clauses) {
      if (const auto given = fit(clause.parameters, step.arguments)) visit(clause, *given);
    }
  }

  const Specification* specification_;
  std::set<Atom> atoms_;
};

// What the agent might change if the obstacle were gone, or for an agent that is done, what it might have changed.
Footprint held_up_by(const Specification& specification, const Obstacle& obstacle) {
  const Agent& agent = specification.agents[obstacle.agent];
  Footprint writes(specification);
  if (obstacle.intention != nullptr) {
    writes.add_writes(obstacle.intention->plan);
  } else {
    for (const Plan& plan : agent.plans) writes.add_writes(plan);
  }
  for (const RevisionRule& rule : agent.revision_rules) writes.add_writes(rule.body);
  // An interleaved plan keeps no plan for another goal from starting.
  const bool holds_up_all = obstacle.intention == nullptr || !agent.interleaved || writes.adopts;
  const auto alike = [](const Literal& a, const Literal& b) { return a.atom.predicate == b.atom.predicate; };
  for (const PlanningRule& rule : agent.planning_rules) {
    if (holds_up_all || std::ranges::is_permutation(rule.goal, obstacle.intention->goal, alike))
      writes.add_writes(rule.body);
  }
  return writes;
}

void add_awaited(const Specification& specification, const Obstacle& obstacle, Footprint& reads) {
  const Agent& agent = specification.agents[obstacle.agent];
  if (obstacle.intention == nullptr) {
    for (const PlanningRule& rule : agent.planning_rules) reads.add_reads(rule.guard);
    return;
  }
  const Plan& plan = obstacle.intention->plan;
  reads.add_reads(*plan[0]);
  for (const RevisionRule& rule : agent.revision_rules) {
    if (const auto head = match_head(specification, rule.head, plan)) reads.add_reads(rule.guard, *head);
  }
}

}  // namespace

std::vector<Obstacle> relevant(const Specification& specification, std::vector<Obstacle> obstacles,
                               const std::vector<Query>& queries, const std::set<std::size_t>& agents) {
  Footprint reads(specification);
  for (const Query& query : queries) reads.add_reads(query);
  const auto writes = mapped(obstacles, [&](const Obstacle& obstacle) { return held_up_by(specification, obstacle); });
  std::vector<bool> taken(obstacles.size());
  std::vector<Obstacle> found;
  for (std::size_t known = SIZE_MAX; known != found.size();) {
    known = found.size();
    for (std::size_t index = 0; index < obstacles.size(); ++index) {
      if (taken[index] || !(agents.contains(obstacles[index].agent) || writes[index].meets(reads))) continue;
      taken[index] = true;
      add_awaited(specification, obstacles[index], reads);
      found.push_back(std::move(obstacles[index]));
    }
  }
  return found;
}

}  // namespace warrant::agents::interpreter
