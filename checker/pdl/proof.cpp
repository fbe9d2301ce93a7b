#include "checker/pdl/proof.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::checker::pdl {
namespace {

Clause read_modal_clause(const Closure& closure, Reader& reader) {
  Clause clause;
  while (const std::int64_t number = reader.integer()) {
    if (std::abs(number) > closure.size()) reader.reject(fmt::format("there is no variable {}", std::abs(number)));
    const auto literal = static_cast<Literal>(number);
    if (closure[literal].kind != Variable::Kind::box) reader.reject(fmt::format("{} is not a box", std::abs(literal)));
    if ((literal > 0) != clause.empty()) reader.reject("the first literal, and no other, must be positive");
    clause.push_back(literal);
    if (closure[literal].name != closure[clause[0]].name) reader.reject("the boxes of a clause must have one action");
    if (closure[literal].backward != closure[clause[0]].backward)
      reader.reject("the boxes of a clause must have one direction");
  }
  if (clause.empty()) reader.reject("a step's clause is empty");
  return clause;
}

void list_definition(const Closure& closure, Literal v, const ClauseHandler& admit) {
  const Variable& variable = closure[v];
  admit({-v, closure.mark(v)});
  if (variable.kind == Variable::Kind::guard) {
    const Literal f = variable.operands[0];
    const Literal k = variable.operands[1];
    admit({-v, -f, k});
    admit({v, f});
    admit({v, -k});
    admit({closure.mark(v), f});
    admit({closure.mark(v), -closure.mark(k)});
  } else if (variable.kind == Variable::Kind::all || variable.kind == Variable::Kind::star) {
    Clause plain{v};
    Clause marked{closure.mark(v)};
    for (const Literal operand : variable.operands) {
      admit({-v, operand});
      plain.push_back(-operand);
      marked.push_back(-closure.mark(operand));
    }
    admit(plain);
    admit(marked);
  }
}

// From `[a]k | ~[a]l | ...`, the clause `k | ~l | ...`.
Clause bodies(const Closure& closure, Clause clause) {
  for (Literal& literal : clause) literal = closure.body(literal);
  return clause;
}

// From `k | ...`, the clause `~hypothesis | mark(k) | ...`.
Clause under(Literal hypothesis, const Closure& closure, Clause clause) {
  clause[0] = closure.mark(clause[0]);
  clause.insert(clause.begin(), -hypothesis);
  return clause;
}

}  // namespace

std::vector<Step> read_skeleton(const Closure& closure, Reader& reader) {
  reader.expect("proof");
  std::vector<Step> steps;
  while (true) {
    if (reader.accept("modal")) {
      steps.push_back({false, {read_modal_clause(closure, reader)}});
    } else if (reader.accept("induction")) {
      steps.push_back({true, {}});
      while (!reader.accept(".")) steps.back().clauses.push_back(read_modal_clause(closure, reader));
    } else {
      return steps;
    }
  }
}

Literal variable_count(const Closure& closure, const std::vector<Step>& steps) {
  return 2 * closure.size() + static_cast<Literal>(std::ranges::count(steps, true, &Step::induction));
}

void list_clauses(const Closure& closure, const std::vector<Step>& steps, const ClauseHandler& admit,
                  const ClauseHandler& discharge) {
  for (Literal v = 1; v <= closure.size(); ++v) list_definition(closure, v, admit);
  for (const Literal assumption : closure.assumptions()) admit({assumption});
  for (const Literal axiom : closure.converse_axioms()) admit({axiom});
  Literal hypothesis = 2 * closure.size();
  for (const Step& step : steps) {
    if (step.induction) {
      ++hypothesis;
      for (const Clause& clause : step.clauses) admit(under(hypothesis, closure, clause));
      for (const Clause& clause : step.clauses) discharge(under(hypothesis, closure, bodies(closure, clause)));
    } else {
      discharge(bodies(closure, step.clauses[0]));
    }
    for (const Clause& clause : step.clauses) admit(clause);
  }
  discharge({closure.goal()});
}

}  // namespace warrant::checker::pdl
