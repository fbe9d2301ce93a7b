#include "encoders/agents/interpreter/queries.hpp"

#include <algorithm>
#include <limits>

namespace warrant::agents::interpreter {
namespace {

__extension__ using Wide = __int128;

std::optional<Wide> arithmetic(char operation, Wide a, Wide b) {
  if (operation == '+') return a + b;
  if (operation == '-') return a - b;
  if (operation == '*') return a * b;
  if (b == 0) return std::nullopt;
  const Wide remainder = (a % b + b) % b;
  return operation == '/' ? (a - remainder) / b : remainder;
}

bool compare(const std::string& relation, const Expr& a, const Expr& b) {
  if (relation == "!=") return is_value(a) && is_value(b) && a != b;
  if (a.kind != Expr::Kind::number || b.kind != Expr::Kind::number) return false;
  if (relation == "<") return a.number < b.number;
  if (relation == ">") return a.number > b.number;
  return relation == "<=" ? a.number <= b.number : a.number >= b.number;
}

std::set<Binding> answers_of_leaf(const Query& query, const Beliefs& beliefs, const Binding& binding) {
  std::set<Binding> found;
  const std::vector<Expr> terms = evaluate(query.arguments, binding);
  const auto offer = [&](const std::vector<Expr>& patterns, const std::vector<Expr>& values) {
    if (Binding extended = binding; unify(patterns, values, extended)) found.insert(std::move(extended));
  };
  if (query.kind == Query::Kind::membership) {
    for (const Expr& value : *query.domain) offer(terms, {value});
  } else if (query.kind == Query::Kind::comparison && query.name == "=") {
    if (is_value(terms[0])) offer({terms[1]}, {terms[0]});
    if (is_value(terms[1])) offer({terms[0]}, {terms[1]});
  } else if (query.kind == Query::Kind::comparison) {
    if (compare(query.name, terms[0], terms[1])) found.insert(binding);
  } else if (std::ranges::all_of(terms, is_value)) {
    if (beliefs.contains({query.predicate, terms})) found.insert(binding);
  } else {
    for (auto at = beliefs.lower_bound({query.predicate}); at != beliefs.end() && at->predicate == query.predicate;
         ++at) {
      offer(terms, at->arguments);
    }
  }
  return found;
}

}  // namespace

Expr evaluate(const Expr& term, const Binding& binding) {
  if (term.kind == Expr::Kind::variable && binding.contains(term.name)) return binding.at(term.name);
  Expr result{term.kind, term.name, evaluate(term.arguments, binding), term.number};
  if (term.kind != Expr::Kind::operation) return result;
  const Expr& left = result.arguments[0];
  const Expr& right = result.arguments[1];
  if (left.kind != Expr::Kind::number || right.kind != Expr::Kind::number) return result;
  const std::optional<Wide> value = arithmetic(term.name[0], left.number, right.number);
  return value && *value == static_cast<std::int64_t>(*value) ? Expr::of(static_cast<std::int64_t>(*value)) : result;
}

std::vector<Expr> evaluate(const std::vector<Expr>& terms, const Binding& binding) {
  std::vector<Expr> values(terms.size());
  std::ranges::transform(terms, values.begin(), [&](const Expr& term) { return evaluate(term, binding); });
  return values;
}

Query instantiate(const Query& query, const Binding& binding) {
  Query instance = query;
  const auto rewrite = [&](const auto& self, Query& part) -> void {
    part.arguments = evaluate(part.arguments, binding);
    for (Query& operand : part.operands) self(self, operand);
  };
  rewrite(rewrite, instance);
  return instance;
}

Plan instantiate(const Plan& plan, const Binding& binding) {
  Plan instance = plan;
  Binding live = binding;
  for (StepPtr& step : instance) {
    for (const Binder& binder : step->binds) live.erase(binder.name);
    if (live.empty() || step->variables.empty()) continue;
    step = finish({step->kind, step->action, step->name, evaluate(step->arguments, live),
                   instantiate(step->condition, live), step->binds, instantiate(step->body, live),
                   instantiate(step->otherwise, live), step->span});
  }
  return instance;
}

Aim instantiate(const std::vector<Literal>& literals, const Binding& binding) {
  Aim aim = literals;
  for (Literal& literal : aim) literal.atom.arguments = evaluate(literal.atom.arguments, binding);
  std::ranges::sort(aim);
  aim.erase(std::unique(aim.begin(), aim.end()), aim.end());
  return aim;
}

bool unify(const std::vector<Expr>& patterns, const std::vector<Expr>& values, Binding& binding) {
  return std::ranges::equal(patterns, values, [&](const Expr& pattern, const Expr& value) {
    if (value.kind == Expr::Kind::operation) return false;
    if (pattern.kind == Expr::Kind::variable) {
      if (binding.contains(pattern.name)) return binding.at(pattern.name) == value;
      binding[pattern.name] = value;
      return is_value(value) || value.kind == Expr::Kind::variable;
    }
    return pattern.kind == value.kind && pattern.number == value.number && pattern.name == value.name &&
           unify(pattern.arguments, value.arguments, binding);
  });
}

bool in_range(const Symbol& symbol, const std::vector<Expr>& arguments) {
  return std::ranges::equal(arguments, symbol.domains, [&](const Expr& argument, const Domain& domain) {
    return symbol.declared ? domain.contains(argument) : is_value(argument);
  });
}

std::set<Binding> answers(const Query& query, const Beliefs& beliefs, const Binding& binding) {
  std::set<Binding> found;
  if (query.kind == Query::Kind::conjunction) {
    found.insert(binding);
    for (const Query& operand : query.operands) {
      std::set<Binding> next;
      for (const Binding& partial : found) next.merge(answers(operand, beliefs, partial));
      found = std::move(next);
    }
  } else if (query.kind == Query::Kind::disjunction) {
    for (const Query& operand : query.operands) found.merge(answers(operand, beliefs, binding));
  } else if (query.kind != Query::Kind::negation) {
    found = answers_of_leaf(query, beliefs, binding);
  } else if (answers(query.operands[0], beliefs, binding).empty()) {
    found.insert(binding);
  }
  return found;
}

bool believed(const Aim& aim, const Beliefs& beliefs) {
  return std::ranges::all_of(
      aim, [&](const Literal& literal) { return beliefs.contains(literal.atom) == literal.positive; });
}

Beliefs closure(const Specification& specification, Beliefs stored) {
  std::map<std::size_t, std::vector<std::size_t>> strata;
  for (std::size_t index = 0; specification.extension && index < specification.predicates.size(); ++index) {
    if (!specification.predicates[index].rules.empty())
      strata[specification.predicates[index].stratum].push_back(index);
  }
  for (const auto& stratum : strata) {
    std::size_t known = 0;
    do {
      known = stored.size();
      for (const std::size_t index : stratum.second) {
        for (const BeliefRule& rule : specification.predicates[index].rules) {
          for (const Binding& binding : answers(rule.body, stored)) {
            Atom atom{index, evaluate(rule.head, binding)};
            if (in_range(specification.predicates[index], atom.arguments)) stored.insert(std::move(atom));
          }
        }
      }
    } while (stored.size() > known && specification.predicates[stratum.second[0]].recursive);
  }
  return stored;
}

}  // namespace warrant::agents::interpreter
