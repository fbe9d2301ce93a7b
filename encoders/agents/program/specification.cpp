#include "encoders/agents/program/specification.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::agents {
namespace {

std::string operand_text(const Expr& term) {
  return term.kind == Expr::Kind::operation ? '(' + to_string(term) + ')' : to_string(term);
}

bool is_compound(const Query& query) {
  return query.kind != Query::Kind::negation && !query.operands.empty();
}

std::string bracketed(const Query& query) {
  const bool bare = query.kind == Query::Kind::negation || (query.operands.empty() && query.kind <= Query::Kind::atom);
  return bare ? to_string(query) : '(' + to_string(query) + ')';
}

std::string step_text(const Step& step) {
  switch (step.kind) {
    case Step::Kind::call:
      return to_string(step.name, step.arguments);
    case Step::Kind::test:
      return bracketed(step.condition) + '?';
    case Step::Kind::conditional:
      return fmt::format("if {} then {{{}}}{}", to_string(step.condition), to_string(step.body),
                         step.otherwise.empty() ? "" : " else {" + to_string(step.otherwise) + '}');
    case Step::Kind::loop:
      return fmt::format("while {} do {{{}}}", to_string(step.condition), to_string(step.body));
    default:
      return fmt::format("{}({})", step.name, to_string(step.condition));
  }
}

}  // namespace

std::strong_ordering Expr::operator<=>(const Expr& other) const {
  if (kind != other.kind) return kind <=> other.kind;
  if (kind == Kind::number) return number <=> other.number;
  if (const auto order = name <=> other.name; std::is_neq(order)) return order;
  return std::lexicographical_compare_three_way(arguments.begin(), arguments.end(), other.arguments.begin(),
                                                other.arguments.end());
}

StepPtr finish(Step step) {
  step.text = step_text(step);
  step.binder_text.clear();
  step.variables.clear();
  collect_variables(step.arguments, step.variables);
  collect_variables(step.condition, step.variables);
  for (const Binder& binder : step.binds)
    step.binder_text += fmt::format("{}={},", binder.name, binder.domain.value_or(-1));
  for (const Plan* branch : {&step.body, &step.otherwise}) {
    for (const StepPtr& inner : *branch) {
      step.variables.insert(inner->variables.begin(), inner->variables.end());
      if (!inner->variables.empty()) step.binder_text += '(' + inner->binder_text + ')';
    }
  }
  return std::make_shared<const Step>(std::move(step));
}

bool is_value(const Expr& term) {
  return term.kind <= Expr::Kind::symbol && std::ranges::all_of(term.arguments, is_value);
}

bool has_operation(const Expr& term) {
  return term.kind == Expr::Kind::operation || std::ranges::any_of(term.arguments, has_operation);
}

bool has_only_literals(const Query& query) {
  if (query.kind == Query::Kind::conjunction) return std::ranges::all_of(query.operands, has_only_literals);
  return (query.kind == Query::Kind::negation ? query.operands[0] : query).kind == Query::Kind::atom;
}

void collect_variables(const std::vector<Expr>& terms, Names& names) {
  for (const Expr& term : terms) {
    if (term.kind == Expr::Kind::variable) names.insert(term.name);
    collect_variables(term.arguments, names);
  }
}

void collect_variables(const Query& query, Names& names) {
  collect_variables(query.arguments, names);
  for (const Query& operand : query.operands) collect_variables(operand, names);
}

Query negated(const Query& query) {
  if (query.kind == Query::Kind::negation) return query.operands.front();
  if (query.kind > Query::Kind::negation) return {Query::Kind::negation, {query}};
  Query dual{query.kind == Query::Kind::conjunction ? Query::Kind::disjunction : Query::Kind::conjunction};
  for (const Query& operand : query.operands) dual.operands.push_back(negated(operand));
  return dual;
}

std::vector<Literal> literals_of(const Query& query) {
  if (query.kind == Query::Kind::atom) return {{{query.predicate, query.arguments}, true}};
  std::vector<Literal> literals;
  for (const Query& operand : query.operands) {
    for (Literal& literal : literals_of(operand)) {
      literals.push_back({std::move(literal.atom), literal.positive != (query.kind == Query::Kind::negation)});
    }
  }
  return literals;
}

std::string to_string(const Expr& term) {
  switch (term.kind) {
    case Expr::Kind::number:
      return std::to_string(term.number);
    case Expr::Kind::variable:
      return is_anonymous(term.name) ? "_" : term.name;
    case Expr::Kind::symbol:
      return to_string(term.name, term.arguments);
    default:
      return fmt::format("{} {} {}", operand_text(term.arguments[0]), term.name, operand_text(term.arguments[1]));
  }
}

std::string to_string(const std::string& name, const std::vector<Expr>& arguments) {
  std::string text = name;
  for (const Expr& argument : arguments) text += (&argument == arguments.data() ? "(" : ", ") + to_string(argument);
  return arguments.empty() ? text : text + ')';
}

std::string to_string(const Query& query) {
  switch (query.kind) {
    case Query::Kind::atom:
      return to_string(query.name, query.arguments);
    case Query::Kind::comparison:
      return fmt::format("{} {} {}", to_string(query.arguments[0]), query.name, to_string(query.arguments[1]));
    case Query::Kind::membership:
      return fmt::format("{} in {}", to_string(query.arguments[0]), query.name);
    case Query::Kind::negation:
      return (query.operands[0].kind == Query::Kind::atom ? "-" : "not ") + bracketed(query.operands[0]);
    default:
      break;
  }
  const bool conjunction = query.kind == Query::Kind::conjunction;
  if (query.operands.empty()) return conjunction ? "true" : "false";
  std::string text;
  for (const Query& operand : query.operands) {
    if (!text.empty()) text += conjunction ? " and " : " or ";
    const bool bare = !is_compound(operand) || (!conjunction && operand.kind == Query::Kind::conjunction);
    text += bare ? to_string(operand) : bracketed(operand);
  }
  return text;
}

std::string to_string(const Plan& plan) {
  std::string text;
  for (const StepPtr& step : plan) text.append(text.empty() ? "" : "; ").append(step->text);
  return plan.empty() ? "skip" : text;
}

std::string to_string(const Activity& activity) {
  std::string call = to_string(activity.name, activity.arguments.value_or(std::vector<Expr>()));
  if (!activity.agent) return call;
  return to_string(*activity.agent) + (call.empty() ? "" : ".") + call;
}

std::string to_string(const Specification& specification, const Atom& atom) {
  return to_string(specification.predicates[atom.predicate].name, atom.arguments);
}

std::string to_string(const Specification& specification, const std::vector<Literal>& literals,
                      std::string_view separator) {
  std::string text;
  for (const Literal& literal : literals) {
    if (!text.empty()) text += separator;
    text += (literal.positive ? "" : "-") + to_string(specification, literal.atom);
  }
  return literals.empty() ? "true" : text;
}

std::string prefix(const Specification& specification, std::optional<std::size_t> agent, std::string_view separator) {
  if (!agent || !specification.agents[*agent].name) return {};
  return to_string(*specification.agents[*agent].name).append(separator);
}

}  // namespace warrant::agents
