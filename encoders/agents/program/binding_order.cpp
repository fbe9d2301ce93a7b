// Works out which part of a query gives each variable its value. A query means what it would if it were multiplied out
// into alternatives. In each, conjuncts run as soon as they have the values that they need, and a variable that none of
// them can bind ranges over its type.
#include <list>

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_ordering_work = 1'000'000;

std::map<std::string, std::size_t> occurrences(const Query& query) {
  std::map<std::string, std::size_t> counts;
  for_each_leaf(query, [&](const Query& leaf, bool /*negated*/) {
    for (const std::string& name : variables_of(leaf)) ++counts[name];
  });
  return counts;
}

bool can_bind(const Query& leaf) {
  return leaf.kind == Query::Kind::atom || leaf.kind == Query::Kind::membership || leaf.name == "=";
}

bool can_run(const Query& leaf, const Names& bound) {
  const auto known = [&](const Expr& term) { return std::ranges::includes(bound, variables_of(std::vector{term})); };
  if (!can_bind(leaf)) return std::ranges::all_of(leaf.arguments, known);
  return std::ranges::includes(bound, calculated(leaf.arguments)) &&
         (leaf.kind != Query::Kind::comparison || std::ranges::any_of(leaf.arguments, known));
}

[[noreturn]] void refuse_unbound(const std::string& variable, bool prolog, const Span& span) {
  refuse(span, "nothing gives the variable `{0}` a value here", "{1}", spelling(variable),
         prolog ? "Prolog goes from left to right: bind it by a belief before it is used or passed to a rule"
                : "bind it by a belief, by `=` or by `in`, or declare its predicate under `Predicates:`; "
                  "a variable is local to a `not` only if it occurs nowhere else");
}

}  // namespace

struct Scope::Ordering {
  using Parts = std::list<Query>;
  const Scope& scope;
  bool prolog;
  const Span& span;
  std::map<std::string, std::size_t> totals = {};  // of each variable's occurrences
  std::size_t work = 0;

  // `bound` gains `wanted`, and perhaps more.
  Query ordered(const Query& query, Names& bound, const Names& wanted) {
    if (std::ranges::includes(bound, wanted) && std::ranges::includes(bound, variables_of(query))) return query;
    Parts pending{query};
    if (query.kind == Query::Kind::conjunction) pending.assign(query.operands.begin(), query.operands.end());
    std::vector<Query> result;
    while (!pending.empty()) advance(pending, bound, wanted, result);
    for (const std::string& name : without(wanted, bound)) result.push_back(ranged(name, bound));
    return result.size() == 1 ? std::move(result[0]) : Query{Query::Kind::conjunction, std::move(result)};
  }

  // The variables that have values after the query if none is left to its type.
  Names closure(const Query& query, Names bound) {
    if (++work > max_ordering_work) refuse(span, "this query is too long to work out what it binds");
    if (query.kind == Query::Kind::conjunction) {
      for (std::size_t size = SIZE_MAX; std::exchange(size, bound.size()) != bound.size();) {
        for (const Query& operand : query.operands) bound = closure(operand, std::move(bound));
      }
    } else if (query.kind == Query::Kind::disjunction) {
      Names common = variables_of(query);
      for (const Query& operand : query.operands) common = among(common, closure(operand, bound));
      bound.merge(common);
    } else if (query.kind != Query::Kind::negation && can_run(query, bound)) {
      bound.merge(variables_of(query));
    }
    return bound;
  }

  // The variables that the part cannot keep to itself. A negation keeps those that occur nowhere else.
  Names open_variables(const Query& part, const Names& shared) {
    if (part.kind > Query::Kind::negation) return variables_of(part);
    if (part.kind != Query::Kind::negation) return among(variables_of(part), shared);
    Names open;
    for (const auto& [name, count] : occurrences(part)) {
      if (totals[name] > count) open.insert(name);
    }
    return open;
  }

  // Moves the first part that can run to the result, or else makes progress towards that.
  void advance(Parts& pending, Names& bound, const Names& wanted, std::vector<Query>& result) {
    Names shared = wanted;
    for (Names seen; const Query& part : pending) {
      shared.merge(among(variables_of(part), seen));
      seen.merge(variables_of(part));
    }
    Names lacking;
    for (auto part = pending.begin(); part != pending.end(); ++part) {
      const Names open = open_variables(*part, shared);
      if (std::ranges::includes(closure(*part, bound), open)) {
        for (Query& operand : part->operands) {
          if (Names inner = bound; part->kind != Query::Kind::conjunction) operand = ordered(operand, inner, open);
        }
        result.push_back(part->kind == Query::Kind::conjunction ? ordered(*part, bound, open) : *part);
        bound.insert(open.begin(), open.end());
        pending.erase(part);
        return;
      }
      lacking.merge(without(open, bound));
      if (!prolog) continue;
      if (part->kind < Query::Kind::negation) return multiply_out(pending, part, bound, wanted, result);
      const Names inputs = without(calculated(part->arguments), bound);
      refuse_unbound(*(inputs.empty() ? lacking : inputs).begin(), true, span);
    }
    Names hopeless = lacking;
    const auto exclude_bindable = [&](const Query& leaf, bool negated) {
      if (!negated && can_bind(leaf))
        hopeless = without(hopeless, without(variables_of(leaf), calculated(leaf.arguments)));
    };
    for (const Query& part : pending) for_each_leaf(part, exclude_bindable);
    if (!hopeless.empty()) return result.push_back(ranged(*hopeless.begin(), bound));
    const auto compound = std::ranges::find_if(pending, [](const Query& q) { return q.kind < Query::Kind::negation; });
    if (compound != pending.end()) return multiply_out(pending, compound, bound, wanted, result);
    // Equations wait for each other, as in `X = Y`, and to prefer one variable would give its name a meaning.
    auto typed = std::views::filter(lacking, [&](const std::string& name) { return scope.types_.contains(name); });
    if (typed.empty()) refuse_unbound(*lacking.begin(), false, span);
    for (const std::string& name : typed) result.push_back(ranged(name, bound));
  }

  // (a and b) and c = a and b and c;  (a or b) and c = a and c or b and c
  void multiply_out(Parts& pending, Parts::iterator part, Names& bound, const Names& wanted,
                    std::vector<Query>& result) {
    if (part->kind == Query::Kind::conjunction) {
      pending.insert(part, part->operands.begin(), part->operands.end());
      pending.erase(part);
      return;
    }
    for (Query& branch : result.emplace_back(std::move(*part)).operands) {
      *part = std::move(branch);
      Names inner = bound;
      branch = ordered({Query::Kind::conjunction, {pending.begin(), pending.end()}}, inner, wanted);
    }
    bound.insert(wanted.begin(), wanted.end());
    pending.clear();
  }

  Query ranged(const std::string& variable, Names& bound) const {
    bound.insert(variable);
    return membership(Expr::variable(variable), scope.type_of(variable, span, prolog));
  }
};

void refuse_procedure(const Predicate& predicate, const Span& span) {
  refuse(span,
         "a rule for `{}` needs a value from its caller, so it can only be asked, by Prolog, and without recursion",
         "start the body of each of its rules with beliefs that bind the variables of the head", predicate.name);
}

// A call of a procedure holds if it is stored, or one of the rules holds of these very arguments.
Query Scope::unfolded(Query query, std::set<std::size_t> callers, const Span& span) {
  for (Query& operand : query.operands) operand = unfolded(std::move(operand), callers, span);
  if (query.kind != Query::Kind::atom) return query;
  const auto procedure = vocabulary_.procedures.find(query.predicate);
  if (procedure == vocabulary_.procedures.end()) return query;
  const Predicate& predicate = specification_.predicates[query.predicate];
  if (!callers.insert(query.predicate).second || named_count_ > max_instances || !(place_.prolog || place_.property))
    refuse_procedure(predicate, span);
  Query cases{Query::Kind::disjunction, std::vector(predicate.stored ? 1 : 0, query)};
  for (const BeliefRule& rule : procedure->second) {
    Binding binding;
    for (std::size_t i = 0; i < rule.head.size(); ++i) {
      if (rule.head[i].kind == Expr::Kind::variable) binding.try_emplace(rule.head[i].name, query.arguments[i]);
    }
    for (const std::string& name : variables_of(rule.head, rule.body))
      binding.try_emplace(name, Expr::variable(fmt::format("{}#c{}", spelling(name), ++named_count_)));
    Query& body = cases.operands.emplace_back();
    for (std::size_t i = 0; i < rule.head.size(); ++i) {
      if (const Expr pattern = substitute(rule.head[i], binding); pattern != query.arguments[i])
        body.operands.push_back({Query::Kind::comparison, {}, "=", {pattern, query.arguments[i]}});
    }
    body.operands.push_back(unfolded(substitute(rule.body, binding), callers, span));
  }
  return cases;
}

Query Scope::order(const Query& query, Names bound, const Names& wanted, const Span& span) {
  const std::size_t count = named_count_;
  const Query whole = unfolded(query, {}, span);
  Ordering ordering{*this, place_.prolog || named_count_ > count, span};
  if (!ordering.prolog) ordering.totals = occurrences(whole);
  for (const std::string& name : wanted) ordering.totals[name] = SIZE_MAX;
  try {
    return ordering.ordered(whole, bound, wanted);
  } catch (const InputError&) {
    // The caller is not to blame for a rule that cannot run even with all of its arguments.
    Place in_rule = place_;
    in_rule.prolog = true;
    for_each_leaf(query, [&](const Query& leaf, bool /*negated*/) {
      if (leaf.kind != Query::Kind::atom || !vocabulary_.procedures.contains(leaf.predicate)) return;
      for (const BeliefRule& rule : vocabulary_.procedures.at(leaf.predicate))
        Scope(vocabulary_, in_rule).order(rule.body, variables_of(rule.head), {}, rule.span);
    });
    throw;
  }
}

std::vector<Binder> Scope::bind(Query& query, const Names& bound, Names own, const Names& later, const Span& span) {
  query = order(query, bound, among(variables_of(query), later), span);
  own.merge(without(variables_of(query), bound));
  return mapped(own, [&](const std::string& name) {
    if (!later.contains(name)) return Binder{name};
    specification_.binders.emplace_back();
    return Binder{name, specification_.binders.size() - 1};
  });
}

const Domain& Scope::type_of(const std::string& variable, const Span& span, bool prolog) const {
  if (!types_.contains(variable)) refuse_unbound(variable, prolog, span);
  return types_.at(variable).values;
}

}  // namespace warrant::agents
