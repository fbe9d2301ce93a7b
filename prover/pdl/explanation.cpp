#include "prover/pdl/explanation.hpp"

#include <fmt/core.h>

#include "logic/source.hpp"

namespace warrant::pdl {
namespace {

// The closure shares subformulas, so a literal's text can be exponentially long. This stops at a fixed width.
class LiteralPrinter {
 public:
  explicit LiteralPrinter(const Closure& closure) : closure_(closure) {}

  // `d | ~b1 | ... | ~bn` as `b1 & ... & bn -> d`.
  std::string implication(const Clause& clause) {
    text_.clear();
    for (std::size_t i = 1; i < clause.size(); ++i) {
      print(-clause[i]);
      text_ += i + 1 < clause.size() ? " & " : " -> ";
    }
    print(clause[0]);
    if (text_.size() <= width) return text_;
    std::size_t end = width;
    while (!starts_character(text_[end])) --end;
    return text_.substr(0, end) + " ...";
  }

 private:
  static constexpr std::size_t width = 200;

  void print_list(const std::vector<Literal>& operands, Literal sign) {
    if (operands.empty()) {
      text_ += sign > 0 ? "true" : "false";
      return;
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      text_ += i == 0 ? "(" : "";
      print(sign * operands[i]);
      text_ += i + 1 == operands.size() ? ")" : (sign > 0 ? " & " : " | ");
    }
  }

  void print(Literal literal) {
    using enum checker::pdl::Variable::Kind;
    if (text_.size() > width) return;
    const checker::pdl::Variable& variable = closure_[literal];
    const Literal sign = literal > 0 ? 1 : -1;
    if (variable.kind == atom) {
      text_ += (sign > 0 ? "" : "~") + variable.name;
    } else if (variable.kind == all) {
      print_list(variable.operands, sign);
    } else if (variable.kind == guard) {
      print_list({variable.operands[0], -variable.operands[1]}, -sign);
    } else {
      text_ += sign > 0 ? '[' : '<';
      if (variable.kind == box) text_ += variable.name;
      if (variable.kind == star) text_ += to_string(variable.program);
      text_ += sign > 0 ? ']' : '>';
      print(sign * variable.operands[0]);
    }
  }

  const Closure& closure_;
  std::string text_;
};

}  // namespace

std::vector<std::string> explain(const Closure& closure, const Skeleton& steps) {
  constexpr std::size_t most_lines = 20;
  std::size_t remaining = 0;
  for (const checker::pdl::Step& step : steps) remaining += step.clauses.size();
  std::vector<std::string> lines;
  if (remaining > most_lines)
    lines.push_back(fmt::format("{} earlier lemmas are in the certificate", remaining - most_lines));
  LiteralPrinter printer(closure);
  for (const checker::pdl::Step& step : steps) {
    for (const Clause& clause : step.clauses) {
      if (remaining-- > most_lines) continue;
      lines.push_back(fmt::format("by {}: {}", step.induction ? "induction" : "K", printer.implication(clause)));
    }
  }
  return lines;
}

}  // namespace warrant::pdl
