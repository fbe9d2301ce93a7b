// What a program offers for the parameters of a schema: its atoms, goals, plans, actions, queries and rules.
#pragma once

#include <deque>
#include <map>

#include "axioms/schemas.hpp"
#include "interpreters/agents/paper.hpp"

namespace warrant::axioms {

// The value of a parameter, as a place in the table of its type.
using Choice = std::size_t;

// Builds terms whose atoms and actions have the names that the program's encoder gives them.
class Material {
 public:
  using Literal = agents::paper::Literal;
  struct Step {
    Piece::Kind kind = Piece::Kind::action;
    Choice subject = 0;  // an action or a query
    Choice body = 0;
    Choice otherwise = 0;

    auto operator<=>(const Step&) const = default;  // NOLINT(readability-implicit-bool-conversion): generated
  };
  struct Rule {
    std::string name;
    bool revises = false;
    Choice head = 0;  // a goal, or the plan that it revises
    Choice guard = 0;
    Choice body = 0;
  };
  // A precondition of an action, or an outcome of a precondition.
  struct Part {
    Choice owner = 0;
    std::vector<Literal> literals;
  };

  // With `plain`, an atom is a formula by itself, as in plain PDL. The signature must outlive this object.
  explicit Material(const agents::paper::Signature& signature, bool plain = false);

  Formulas store;
  std::vector<Rule> rules;
  std::vector<Part> preconditions;
  std::vector<Part> outcomes;

  // A letter ranges over the choices below this. Further plans and queries are parts of those, or guards.
  [[nodiscard]] std::size_t count(Type type) const;
  [[nodiscard]] std::string text(Type type, Choice choice) const;
  [[nodiscard]] const std::vector<Step>& steps(Choice plan) const { return plans_[plan]; }
  Choice plan_of(std::vector<Step> steps);
  [[nodiscard]] Choice opposite(Choice query) const { return queries_[query].opposite; }
  [[nodiscard]] bool is_abstract(Choice action) const { return signature_.actions[action].clauses.empty(); }
  // Of an atom, a literal, a goal, a precondition or an outcome. The goal `true` has none.
  [[nodiscard]] std::vector<Literal> literals(Type type, Choice choice) const;

  // The paper's f_b and f_g. A plan with no goal is never dropped, so that goal is always held and never believed.
  Formula belief(Type type, Choice choice);
  Formula goal(Type type, Choice choice, bool negated = false);
  Formula goal(const Literal& literal);
  // No state has a plan that is not the program's, so that gives `false`. With no goal, the plan is for none.
  Formula has_plan(std::optional<Choice> goal, Choice plan);
  // Of an action, a rule or a query. A query that the program never tests has no transition.
  Program label(Type type, Choice choice);

  // What frames are made of.
  std::vector<Formula> atoms();
  std::vector<Program> labels();

 private:
  struct Query {
    std::string text;
    Formula holds = nullptr;
    Choice opposite = 0;
  };

  Formula belief(const Literal& literal);
  Formula belief(const agents::paper::Query& query);
  Choice query_of(const agents::paper::Query& query);
  Step step_of(const agents::paper::Step& step);
  [[nodiscard]] std::string text(const Literal& literal) const;
  [[nodiscard]] std::string text(const Step& step) const;
  void add_plans();

  const agents::paper::Signature& signature_;
  bool plain_;
  std::vector<std::optional<Literal>> goals_;
  std::deque<std::vector<Step>> plans_;  // the program's own come first, in the signature's order
  std::map<std::vector<Step>, Choice> plan_choices_;
  std::vector<Query> queries_;  // those that are tested come first
  std::map<std::string, Choice> query_choices_;
  std::size_t tests_ = 0;
};

}  // namespace warrant::axioms
