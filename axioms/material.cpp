#include "axioms/material.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "encoders/derivations/normal_form.hpp"

namespace warrant::axioms {

namespace paper = agents::paper;

Material::Material(const paper::Signature& signature, bool plain)
    : signature_(signature), plain_(plain), goals_(signature.plan_goals) {
  // Without PG-rules there is no goal, but there is still the empty plan.
  if (goals_.empty()) goals_.emplace_back();
  add_plans();
  tests_ = queries_.size();
  for (const paper::PlanningRule& rule : signature.planning_rules) {
    const auto goal = static_cast<Choice>(std::ranges::find(goals_, rule.goal) - goals_.begin());
    rules.push_back({rule.name, false, goal, query_of(rule.guard), rule.body});
  }
  for (const paper::RevisionRule& rule : signature.revision_rules)
    rules.push_back({rule.name, true, rule.head, query_of(rule.guard), rule.body});
  for (Choice action = 0; action < signature.actions.size(); ++action) {
    for (const paper::Action::Clause& clause : signature.actions[action].clauses) {
      for (const std::vector<Literal>& outcome : clause.outcomes) outcomes.push_back({preconditions.size(), outcome});
      preconditions.push_back({action, clause.precondition});
    }
  }
}

// A branch may be a plan of the program too, and must then be the same choice. So the plans are taken by the length
// of their text, which puts each after its rest and its branches.
void Material::add_plans() {
  const std::vector<paper::Plan>& own = signature_.plans;
  plans_.resize(own.size());
  std::multimap<std::size_t, Choice> by_length;
  for (Choice plan = 0; plan < own.size(); ++plan) by_length.emplace(plan == 0 ? 0 : own[plan].text.size(), plan);
  for (const auto& [length, plan] : by_length) {
    if (own[plan].first) {
      plans_[plan] = plans_[own[plan].rest];
      plans_[plan].insert(plans_[plan].begin(), step_of(*own[plan].first));
    }
    plan_choices_.emplace(plans_[plan], plan);
  }
}

Material::Step Material::step_of(const paper::Step& step) {
  using enum paper::Step::Kind;
  if (step.kind == action) return {Piece::Kind::action, step.action};
  if (step.kind == test) return {Piece::Kind::test, query_of(step.condition)};
  const auto branch = [&](const std::vector<paper::Step>& steps) {
    return plan_of(mapped(steps, [&](const paper::Step& inner) { return step_of(inner); }));
  };
  return {step.kind == loop ? Piece::Kind::loop : Piece::Kind::conditional, query_of(step.condition), branch(step.body),
          branch(step.otherwise)};
}

Choice Material::plan_of(std::vector<Step> steps) {
  const auto [place, fresh] = plan_choices_.try_emplace(steps, plans_.size());
  if (fresh) plans_.push_back(std::move(steps));
  return place->second;
}

Choice Material::query_of(const paper::Query& query) {
  const auto [place, fresh] = query_choices_.try_emplace(query.text, queries_.size());
  if (!fresh) return place->second;
  const Formula holds = belief(query);
  query_choices_.emplace(query.negated_text, place->second + 1);
  queries_.push_back({query.text, holds, place->second + 1});
  queries_.push_back({query.negated_text, store.negation(holds), place->second});
  return place->second;
}

std::size_t Material::count(Type type) const {
  switch (type) {
    case Type::atom:
      return signature_.atoms.size();
    case Type::literal:
      return 2 * signature_.atoms.size();
    case Type::goal:
      return goals_.size();
    case Type::plan:
      return signature_.plans.size();
    case Type::action:
      return signature_.actions.size();
    case Type::query:
      return tests_;
    case Type::rule:
      return rules.size();
    default:
      return type == Type::precondition ? preconditions.size() : outcomes.size();
  }
}

std::vector<Material::Literal> Material::literals(Type type, Choice choice) const {
  if (type == Type::atom) return {{choice}};
  if (type == Type::literal) return {{choice / 2, choice % 2 == 0}};
  if (type == Type::goal) return goals_[choice] ? std::vector{*goals_[choice]} : std::vector<Literal>();
  return (type == Type::precondition ? preconditions : outcomes)[choice].literals;
}

std::string Material::text(const Literal& literal) const {
  return (literal.positive ? "" : "-") + signature_.atoms[literal.atom];
}

std::string Material::text(const Step& step) const {
  if (step.kind == Piece::Kind::action) return signature_.actions[step.subject].name;
  const std::string& query = queries_[step.subject].text;
  if (step.kind == Piece::Kind::test) return query.find(' ') == std::string::npos ? query + '?' : '(' + query + ")?";
  const std::string body = text(Type::plan, step.body);
  if (step.kind == Piece::Kind::loop) return fmt::format("while {} do {{{}}}", query, body);
  const std::string otherwise = step.otherwise == 0 ? "" : " else {" + text(Type::plan, step.otherwise) + '}';
  return fmt::format("if {} then {{{}}}{}", query, body, otherwise);
}

std::string Material::text(Type type, Choice choice) const {
  const auto joined = [&](const auto& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(mapped(parts, [&](const auto& part) { return text(part); }), separator));
  };
  if (type == Type::plan) return choice < count(type) ? signature_.plans[choice].text : joined(plans_[choice], "; ");
  if (type == Type::action) return signature_.actions[choice].name;
  if (type == Type::query) return queries_[choice].text;
  if (type == Type::rule) return rules[choice].name;
  const std::string listed = joined(literals(type, choice), ", ");
  if (type == Type::precondition || type == Type::outcome) return '{' + listed + '}';
  return listed.empty() ? "true" : listed;
}

Formula Material::belief(const Literal& literal) {
  const std::string& name = signature_.atoms[literal.atom];
  const Formula atom = store.atom(plain_ ? name : "B(" + name + ')');
  return literal.positive ? atom : store.negation(atom);
}

Formula Material::belief(const paper::Query& query) {
  if (query.kind == paper::Query::Kind::literal) return belief(query.literal);
  const bool all = query.kind == paper::Query::Kind::conjunction;
  return derivations::flat(store, all ? Term::Kind::conjunction : Term::Kind::disjunction,
                           mapped(query.operands, [&](const paper::Query& operand) { return belief(operand); }));
}

Formula Material::belief(Type type, Choice choice) {
  if (type == Type::query) return queries_[choice].holds;
  if (type == Type::goal && !goals_[choice]) return store.falsity();
  return store.conjunction(mapped(literals(type, choice), [&](const Literal& literal) { return belief(literal); }));
}

Formula Material::goal(const Literal& literal) {
  return store.atom("G(" + text(literal) + ')');
}

Formula Material::goal(Type type, Choice choice, bool negated) {
  const std::vector<Literal> wanted = literals(type, choice);
  return wanted.empty() ? store.truth() : goal({wanted[0].atom, wanted[0].positive != negated});
}

Formula Material::has_plan(std::optional<Choice> goal, Choice plan) {
  if (plan == 0) return store.atom("P(skip)");
  const std::optional<Literal> aim = goal ? goals_[*goal] : std::nullopt;
  if (plan >= count(Type::plan) || std::ranges::count(signature_.plan_goals, aim) == 0) return store.falsity();
  return store.atom(fmt::format("P({}: {})", aim ? text(*aim) : "true", signature_.plans[plan].text));
}

Program Material::label(Type type, Choice choice) {
  if (type != Type::query) return store.action(text(type, choice));
  return choice < tests_ ? store.action("t(" + queries_[choice].text + ')') : store.test(store.falsity());
}

std::vector<Formula> Material::atoms() {
  std::vector<Formula> all;
  for (Choice atom = 0; atom < count(Type::atom); ++atom) all.push_back(belief(Type::atom, atom));
  for (Choice literal = 0; literal < count(Type::literal); ++literal) all.push_back(goal(Type::literal, literal));
  all.insert(all.end(), {store.atom("x"), has_plan({}, 0)});
  for (Choice plan = 1; plan < count(Type::plan); ++plan) {
    for (Choice goal = 0; goal < signature_.plan_goals.size(); ++goal) all.push_back(has_plan(goal, plan));
  }
  return all;
}

std::vector<Program> Material::labels() {
  std::vector<Program> all;
  for (const Type type : {Type::action, Type::query, Type::rule}) {
    for (Choice choice = 0; choice < count(type); ++choice) all.push_back(label(type, choice));
  }
  return all;
}

}  // namespace warrant::axioms
