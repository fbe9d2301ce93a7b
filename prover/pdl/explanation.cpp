#include "prover/pdl/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

  // `k | [a^-]~[a]k` as `~k -> [a^-]<a>~k`.
  std::string axiom(Literal whole) { return implication({-closure_[whole].operands[1], -closure_[whole].operands[0]}); }

 private:
  static constexpr std::size_t width = 200;

  void print_list(const std::vector<Literal>& operands, Literal sign) {
    if (operands.empty()) {
      text_ += sign > 0 ? "true" : "false";
      return;
    }
    if (operands.size() == 1) return print(sign * operands[0]);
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
      if (variable.kind == star)
        text_ += fmt::format(fmt::runtime(variable.backward ? "({})" : "{}"), to_string(variable.program));
      if (variable.backward) text_ += "^-";
      text_ += sign > 0 ? ']' : '>';
      print(sign * variable.operands[0]);
    }
  }

  const Closure& closure_;
  std::string text_;
};

// `[a]all(k) -> [a]k`, which only unwraps the box of a converse axiom, and would print as `f -> f`.
bool unwraps(const Closure& closure, const Clause& clause) {
  if (clause.size() != 2) return false;
  const Literal given = closure.body(-clause[1]);
  return given > 0 && closure[given].kind == checker::pdl::Variable::Kind::all &&
         closure[given].operands == Clause{closure.body(clause[0])};
}

// The converse axioms whose boxes the steps name.
std::vector<Literal> cited_axioms(const Closure& closure, const Skeleton& steps) {
  std::vector<Literal> cited = closure.converse_axioms();
  if (cited.empty()) return cited;
  std::set<Literal> named;
  for (const checker::pdl::Step& step : steps) {
    for (const Clause& clause : step.clauses) named.insert(clause.begin(), clause.end());
  }
  std::erase_if(cited, [&](Literal axiom) { return !named.contains(closure[axiom].operands[1]); });
  return cited;
}

}  // namespace

std::vector<std::string> explain(const Closure& closure, const Skeleton& steps) {
  constexpr std::size_t most_lines = 20;
  const std::vector<Literal> axioms = cited_axioms(closure, steps);
  std::size_t remaining = axioms.size();
  const auto shown = [&](const Clause& clause) { return !unwraps(closure, clause); };
  for (const checker::pdl::Step& step : steps)
    remaining += static_cast<std::size_t>(std::ranges::count_if(step.clauses, shown));
  std::vector<std::string> lines;
  if (remaining > most_lines)
    lines.push_back(fmt::format("{} earlier lemmas are in the certificate", remaining - most_lines));
  LiteralPrinter printer(closure);
  for (const Literal axiom : axioms) {
    if (remaining-- <= most_lines) lines.push_back("by converse: " + printer.axiom(axiom));
  }
  for (const checker::pdl::Step& step : steps) {
    for (const Clause& clause : step.clauses) {
      if (!shown(clause) || remaining-- > most_lines) continue;
      lines.push_back(fmt::format("by {}: {}", step.induction ? "induction" : "K", printer.implication(clause)));
    }
  }
  return lines;
}

}  // namespace warrant::pdl
