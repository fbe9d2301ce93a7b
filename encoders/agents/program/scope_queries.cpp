// Queries, and the order in which their parts can bind variables.
#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

Names variables_of(const Query& query) {
  Names names;
  collect_variables(query, names);
  return names;
}

// The variables under an operator, which matching cannot bind.
void collect_calculated(const std::vector<Expr>& terms, Names& names) {
  for (const Expr& term : terms) {
    if (term.kind == Expr::Kind::operation) {
      collect_variables(term.arguments, names);
    } else {
      collect_calculated(term.arguments, names);
    }
  }
}

// What the query binds, if it can be evaluated at all.
Names bindable(const Query& query) {
  if (query.kind == Query::Kind::negation || (query.kind == Query::Kind::comparison && query.name != "=")) return {};
  Names names;
  Names calculated;
  collect_variables(query.arguments, names);
  collect_calculated(query.arguments, calculated);
  std::erase_if(names, [&](const std::string& name) { return calculated.contains(name); });
  for (const Query& operand : query.operands) {
    Names part = bindable(operand);
    if (query.kind == Query::Kind::conjunction || &operand == query.operands.data()) {
      names.merge(part);
    } else {
      std::erase_if(names, [&](const std::string& name) { return !part.contains(name); });
    }
  }
  return names;
}

}  // namespace

Query Scope::query(const Phrase& phrase, bool positive) {
  Query result;
  const bool connective = phrase.kind >= Phrase::Kind::negation;
  // The variables inside a negation may be its own, so it stays where it is.
  if (connective && !positive && has_variable(phrase)) return {Query::Kind::negation, {query(phrase)}};
  if (phrase.kind == Phrase::Kind::negation) return query(phrase.parts[0], !positive);
  if (connective) {
    result.kind =
        (phrase.kind == Phrase::Kind::conjunction) == positive ? Query::Kind::conjunction : Query::Kind::disjunction;
    for (const Phrase& part : phrase.parts) {
      Query operand = query(part, positive);
      if (result.operands.empty() && operand.kind == result.kind && !operand.operands.empty()) {
        result = std::move(operand);
      } else {
        result.operands.push_back(std::move(operand));
      }
    }
    return result.operands.size() == 1 ? Query(std::move(result.operands[0])) : result;
  }
  if (phrase.kind == Phrase::Kind::call) {
    const std::size_t index = predicate(phrase.text, phrase.parts.size(), phrase.span);
    result = {
        Query::Kind::atom, {}, phrase.text, arguments(phrase, vocabulary_.specification.predicates[index]), index};
  } else if (phrase.kind == Phrase::Kind::comparison) {
    result = {Query::Kind::comparison, {}, phrase.text, {term(phrase.parts[0]), term(phrase.parts[1])}};
    for (std::size_t side = 0; side < 2; ++side) {
      if (phrase.text != "=" && phrase.text != "!=" && result.arguments[side].kind == Expr::Kind::symbol) {
        throw InputError(phrase.parts[side].span,
                         fmt::format("`{}` is not a number", to_string(result.arguments[side])));
      }
    }
  } else {
    result = {Query::Kind::membership, {}, {}, {term(phrase.parts[0])}, 0, domain(phrase.parts[1])};
    result.name = phrase.parts[1].kind == Phrase::Kind::call && phrase.parts[1].parts.empty()
                      ? phrase.parts[1].text
                      : describe(*result.domain);
  }
  if (phrase.kind != Phrase::Kind::call && !place_.property) vocabulary_.extend("a comparison", phrase.span);
  Names calculated;
  collect_calculated(result.arguments, calculated);
  if (in_head_ && !calculated.empty()) throw InputError(phrase.span, "arithmetic cannot be matched");
  return positive ? result : Query{Query::Kind::negation, {std::move(result)}};
}

Query Scope::conjunction_of_literals(const Phrase& phrase, std::string_view what) {
  Query result = query(phrase);
  if (!has_only_literals(result))
    throw InputError(phrase.span, fmt::format("{} can hold only atoms and their negations", what));
  return result;
}

Query Scope::aim(const Phrase& phrase) {
  Query result = conjunction_of_literals(phrase, "a goal");
  const std::vector<Literal> literals = literals_of(result);
  if (place_.property) return result;
  if (literals.size() > 1) vocabulary_.extend("a conjunctive goal", phrase.span);
  for (const Literal& literal : literals) vocabulary_.specification.predicates[literal.atom.predicate].wanted = true;
  return result;
}

void Scope::unbound(const std::string& variable, const Span& span) {
  const std::string name = to_string(Expr::variable(variable));
  throw InputError(
      span, fmt::format("nothing gives the variable `{}` a value here", name),
      fmt::format("bind it by a belief, by `{0} = ...` or by `{0} in DOMAIN`, or declare its predicate under "
                  "`Predicates:`",
                  name));
}

Ranges Scope::typed(const Names& variables, const Span& span) const {
  Ranges ranges;
  for (const std::string& variable : variables) {
    const auto type = types_.find(variable);
    if (type == types_.end()) unbound(variable, span);
    ranges.emplace_back(variable, type->second.second.get());
  }
  return ranges;
}

void Scope::bind_by_type(Query& query, const Names& variables, Names& bound, const Span& span) {
  for (const std::string& variable : variables) {
    if (!bound.insert(variable).second) continue;
    const auto type = types_.find(variable);
    if (type == types_.end()) unbound(variable, span);
    if (query.kind != Query::Kind::conjunction) query = {Query::Kind::conjunction, {std::move(query)}};
    query.operands.push_back(
        {Query::Kind::membership, {}, type->second.first, {Expr::variable(variable)}, 0, type->second.second});
  }
}

// The variables that must be bound before the query is evaluated, and are not.
Names Scope::missing(const Query& query, const Names& bound, const Names& wanted) const {
  const auto unbound_in = [&](Names names) {
    std::erase_if(names, [&](const std::string& name) { return bound.contains(name); });
    return names;
  };
  Names needed;
  if (query.kind <= Query::Kind::negation) {
    if (place_.prolog) return {};
    const Names own = bindable(query);
    needed = variables_of(query);
    std::erase_if(needed, [&](const std::string& name) { return !wanted.contains(name) || own.contains(name); });
    return unbound_in(needed);
  }
  collect_calculated(query.arguments, needed);
  if (query.kind != Query::Kind::comparison) return unbound_in(needed);
  if (query.name != "=") return unbound_in(variables_of(query));
  for (const Expr& side : query.arguments) {
    Names names;
    collect_variables({side}, names);
    if (unbound_in(names).empty()) return unbound_in(needed);
  }
  return unbound_in(variables_of(query));
}

void Scope::order_conjuncts(const Query& query, Names& bound, const Names& wanted, const Span& span, Query& result) {
  std::vector<const Query*> pending;
  if (query.kind != Query::Kind::conjunction) pending.push_back(&query);
  for (std::size_t i = 0; query.kind == Query::Kind::conjunction && i < query.operands.size(); ++i) {
    pending.push_back(&query.operands[i]);
  }
  Names seen;
  Names shared = wanted;
  for (const Query* part : pending) {
    for (const std::string& name : variables_of(*part)) {
      if (!seen.insert(name).second) shared.insert(name);
    }
  }
  while (!pending.empty()) {
    const auto ready =
        std::ranges::find_if(pending, [&](const Query* part) { return missing(*part, bound, shared).empty(); });
    if (ready == pending.end()) {
      Names lacking;
      for (const Query* part : pending) lacking.merge(missing(*part, bound, shared));
      const auto known = std::ranges::find_if(lacking, [&](const std::string& name) { return types_.contains(name); });
      bind_by_type(result, {known == lacking.end() ? *missing(*pending[0], bound, shared).begin() : *known}, bound,
                   span);
      continue;
    }
    Query part = **ready;
    pending.erase(ready);
    if (part.kind == Query::Kind::conjunction) {
      part = order(part, bound, shared, span);
    } else if (part.kind <= Query::Kind::negation) {
      std::optional<Names> common;
      for (Query& operand : part.operands) {
        Names inner = bound;
        operand = order(operand, inner, part.kind == Query::Kind::negation ? Names() : shared, span);
        if (common) std::erase_if(inner, [&](const std::string& name) { return !common->contains(name); });
        common = std::move(inner);
      }
      if (common && part.kind == Query::Kind::disjunction) bound = std::move(*common);
    } else {
      collect_variables(part, bound);
    }
    result.operands.push_back(std::move(part));
  }
}

Query Scope::order(const Query& query, Names& bound, const Names& wanted, const Span& span) {
  if (std::ranges::includes(bound, variables_of(query))) return query;
  Query result;
  order_conjuncts(query, bound, wanted, span, result);
  return result.operands.size() == 1 ? Query(std::move(result.operands[0])) : result;
}

std::vector<Binder> Scope::binders(const Names& introduced, const Names& bound, const Names& wanted) {
  std::vector<Binder> result;
  std::vector<Domain>& domains = vocabulary_.specification.binders;
  for (const std::string& name : introduced) {
    if (is_anonymous(name)) continue;
    result.push_back({name, std::nullopt});
    if (!bound.contains(name) || !wanted.contains(name)) continue;
    result.back().domain = domains.size();
    domains.emplace_back();
  }
  return result;
}

}  // namespace warrant::agents
