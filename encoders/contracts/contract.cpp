#include "encoders/contracts/contract.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::contracts {
namespace {

void print_clause(std::string& out, const Contract& contract, ClauseId id, bool bracket);

void print_head(std::string& out, const Contract& contract, const Clause& clause, const Expressions& store,
                ExpressionId rest) {
  using enum Clause::Kind;
  if (clause.kind == box) out += '[';
  if (clause.kind == obligation) out += "O(";
  if (clause.kind == prohibition) out += "F(";
  if (clause.kind == permission) out += "P(";
  store.print(out, rest, contract.actions, max_text);
  out += clause.kind == box ? ']' : ')';
  if (clause.kind == box) print_clause(out, contract, clause.operands[0], true);
}

void print_clause(std::string& out, const Contract& contract, ClauseId id, bool bracket) {
  using enum Clause::Kind;
  if (out.size() > max_text) return;
  const Clause& clause = contract.clauses[id];
  if (clause.kind == truth || clause.kind == falsity) {
    out += clause.kind == truth ? "true" : "false";
  } else if (clause.kind == negation) {
    out += "not ";
    print_clause(out, contract, clause.operands[0], true);
  } else if (clause.kind == box || clause.is_norm()) {
    print_head(out, contract, clause, contract.expressions, clause.expression);
    if (clause.kind == box || clause.operands.empty() || contract.clauses[clause.operands[0]].kind == falsity) return;
    out += '_';
    print_clause(out, contract, clause.operands[0], true);
  } else {
    std::string_view symbol = clause.kind == exclusive ? " xor " : " or ";
    if (clause.kind == conjunction) symbol = " ^ ";
    if (bracket) out += '(';
    for (std::size_t at = 0; at < clause.operands.size() && out.size() <= max_text; ++at) {
      if (at > 0) out += symbol;
      print_clause(out, contract, clause.operands[at], true);
    }
    if (bracket) out += ')';
  }
}

}  // namespace

std::string shortened(std::string text, std::size_t limit) {
  if (text.size() <= limit) return text;
  while (limit > 0 && !starts_character(text[limit])) --limit;
  text.resize(limit);
  return text + "...";
}

std::optional<ActionId> Contract::find_action(std::string_view name) const {
  const auto found = action_ids.find(name);
  return found == action_ids.end() ? std::nullopt : std::optional(found->second);
}

ClauseId Contract::goal_of(ClauseId part) const {
  return std::prev(std::ranges::upper_bound(goals, part, {}, &Goal::clause))->clause;
}

std::string Contract::text(ClauseId id) const {
  std::string out;
  print_clause(out, *this, id, false);
  return shortened(std::move(out));
}

std::string Contract::text(ClauseId id, const Expressions& store, ExpressionId rest) const {
  std::string out;
  print_head(out, *this, clauses[id], store, rest);
  return shortened(std::move(out));
}

std::string Contract::place(ClauseId id) const {
  const Clause& clause = clauses[id];
  return fmt::format("{}{}line {}", clause.label, clause.label.empty() ? "" : ", ", clause.span.line());
}

std::string Contract::mention(ClauseId id) const {
  const Clause& clause = clauses[id];
  return fmt::format("{} ({})", clause.is_norm() ? text(id, expressions, clause.expression) : text(id), place(id));
}

std::string Contract::spell(const Step& step) const {
  std::string out;
  for (const ActionId action : step) out += (out.empty() ? "" : " & ") + actions[action];
  if (!out.empty()) return out;
  return find_action("nothing") ? "-" : "nothing";
}

std::vector<std::string> names_in_step(std::string_view text) {
  std::vector<std::string> names(1);
  bool in_braces = false;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') in_braces = letter == '{';
    if (!in_braces && (letter == '&' || letter == ',' || letter == ';')) {
      names.emplace_back();
    } else if (!names.back().empty() || (letter != ' ' && letter != '\t')) {
      names.back() += letter;
    }
  }
  for (std::string& name : names) name.erase(name.find_last_not_of(" \t") + 1);
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == "-" || name == "{}"; });
  return names;
}

Step Contract::read_step(std::string_view text) const {
  Step step;
  for (const std::string& name : names_in_step(text)) {
    if (const std::optional<ActionId> action = find_action(name)) {
      step.push_back(*action);
    } else if (name != "nothing") {
      throw InputError({}, fmt::format("the contract has no action `{}`", name), suggestion(name, actions));
    }
  }
  std::ranges::sort(step);
  step.erase(std::unique(step.begin(), step.end()), step.end());
  if (const std::optional<Excluded> pair = excluded(step)) {
    throw InputError(exclusions[pair->exclusion].span,
                     fmt::format("this exclusion rules out the step `{}`", spell(step)));
  }
  return step;
}

std::optional<Excluded> Contract::excluded(const Step& step) const {
  if (step.size() < 2) return std::nullopt;
  std::map<std::size_t, std::pair<std::size_t, ActionId>> first;
  for (const ActionId action : step) {
    for (const auto& [exclusion, side] : uses[action].sides) {
      const auto [earlier_side, earlier] = first.try_emplace(exclusion, side, action).first->second;
      if (earlier_side != side) return Excluded{exclusion, earlier, action};
    }
  }
  return std::nullopt;
}

std::string Contract::mention(const Excluded& pair) const {
  return fmt::format("{} # {} (line {})", actions[pair.first], actions[pair.second],
                     exclusions[pair.exclusion].span.line());
}

}  // namespace warrant::contracts
