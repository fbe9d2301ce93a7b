#include "encoders/agents/program/terms.hpp"

#include <algorithm>
#include <limits>

namespace warrant::agents {
namespace {

// Division rounds down.
std::optional<std::int64_t> calculate(const std::string& operation, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (operation == "+") return __builtin_add_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if (operation == "-") return __builtin_sub_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if (operation == "*") return __builtin_mul_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if (b == 0 || (b == -1 && a == std::numeric_limits<std::int64_t>::min())) return std::nullopt;
  const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
  if (operation == "/") return a / b - (rounded_up ? 1 : 0);
  return a % b + (rounded_up ? b : 0);
}

}  // namespace

Expr substitute(const Expr& term, const Binding& binding) {
  if (term.kind == Expr::Kind::variable) {
    const auto found = binding.find(term.name);
    return found == binding.end() ? term : found->second;
  }
  Expr result{term.kind, term.name, substitute(term.arguments, binding), term.number};
  const auto is_number = [](const Expr& operand) { return operand.kind == Expr::Kind::number; };
  if (term.kind == Expr::Kind::operation && std::ranges::all_of(result.arguments, is_number)) {
    const auto value = calculate(term.name, result.arguments[0].number, result.arguments[1].number);
    if (value) return Expr::of(*value);
  }
  return result;
}

std::vector<Expr> substitute(const std::vector<Expr>& terms, const Binding& binding) {
  std::vector<Expr> result;
  result.reserve(terms.size());
  for (const Expr& term : terms) result.push_back(substitute(term, binding));
  return result;
}

Query substitute(const Query& query, const Binding& binding) {
  Query result{query.kind, {}, query.name, substitute(query.arguments, binding), query.predicate, query.domain};
  for (const Query& operand : query.operands) result.operands.push_back(substitute(operand, binding));
  return result;
}

Plan substitute(const Plan& plan, Binding binding) {
  Plan result;
  for (const StepPtr& step : plan) {
    for (const Binder& binder : step->binds) binding.erase(binder.name);
    if (std::ranges::none_of(step->variables, [&](const std::string& name) { return binding.contains(name); })) {
      result.push_back(step);
      continue;
    }
    Step copy = *step;
    copy.arguments = substitute(step->arguments, binding);
    copy.condition = substitute(step->condition, binding);
    copy.body = substitute(step->body, binding);
    copy.otherwise = substitute(step->otherwise, binding);
    result.push_back(finish(std::move(copy)));
  }
  return result;
}

Aim ground_aim(const std::vector<Literal>& literals, const Binding& binding) {
  std::set<Literal> sorted;
  for (const Literal& literal : literals) {
    sorted.insert({{literal.atom.predicate, substitute(literal.atom.arguments, binding)}, literal.positive});
  }
  return {sorted.begin(), sorted.end()};
}

bool match(const Expr& pattern, const Expr& value, Binding& binding) {
  if (pattern.kind == Expr::Kind::variable) return binding.try_emplace(pattern.name, value).first->second == value;
  if (pattern.kind != Expr::Kind::symbol) return substitute(pattern, binding) == value;
  return value.kind == pattern.kind && value.name == pattern.name && match(pattern.arguments, value.arguments, binding);
}

bool match(const std::vector<Expr>& patterns, const std::vector<Expr>& values, Binding& binding) {
  if (patterns.size() != values.size()) return false;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    if (!match(patterns[i], values[i], binding)) return false;
  }
  return true;
}

bool related(const std::string& relation, const Expr& left, const Expr& right) {
  if (!is_value(left) || !is_value(right)) return false;
  if (relation == "=") return left == right;
  if (relation == "!=") return left != right;
  if (left.kind != Expr::Kind::number || right.kind != Expr::Kind::number) return false;
  if (left.number == right.number) return relation.ends_with('=');
  return (left.number < right.number) == relation.starts_with('<');
}

bool within(const Symbol& symbol, const std::vector<Expr>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!symbol.domains[i].contains(arguments[i])) return false;
  }
  return true;
}

std::size_t combinations(const Ranges& ranges) {
  std::size_t count = 1;
  for (const auto& range : ranges) count = std::min(count * range.second->size(), std::size_t{1} << 40U);
  return count;
}

void for_each_binding(const Ranges& ranges, Binding binding, const std::function<void(const Binding&)>& visit) {
  const auto extend = [&](const auto& self, std::size_t index) -> void {
    if (index == ranges.size()) return visit(binding);
    for (const Expr& value : *ranges[index].second) {
      binding.insert_or_assign(ranges[index].first, value);
      self(self, index + 1);
    }
  };
  if (combinations(ranges) > 0) extend(extend, 0);
}

Binding restricted(const Binding& binding, const Names& names) {
  Binding result;
  for (const auto& entry : binding) {
    if (names.contains(entry.first)) result.insert(result.end(), entry);
  }
  return result;
}

// Tarjan, "Depth-first search and linear graph algorithms", SIAM Journal on Computing 1(2), 1972.
std::vector<std::size_t> components(const std::vector<std::vector<std::size_t>>& successors) {
  constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
  std::vector<std::size_t> component(successors.size(), none);
  std::vector<std::size_t> low(successors.size(), none);
  std::vector<std::size_t> stack;
  std::size_t count = 0;
  const auto visit = [&](const auto& self, std::size_t vertex) -> void {
    const std::size_t depth = low[vertex] = stack.size();
    stack.push_back(vertex);
    for (const std::size_t next : successors[vertex]) {
      if (low[next] == none) self(self, next);
      if (component[next] == none) low[vertex] = std::min(low[vertex], low[next]);
    }
    if (low[vertex] < depth) return;
    for (; stack.size() > depth; stack.pop_back()) component[stack.back()] = count;
    ++count;
  };
  for (std::size_t vertex = 0; vertex < successors.size(); ++vertex) {
    if (low[vertex] == none) visit(visit, vertex);
  }
  return component;
}

}  // namespace warrant::agents
