#include "report/lean/notation.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "logic/diagnostic.hpp"
#include "logic/system.hpp"

namespace warrant::report::lean {
namespace {

class FormulaWriter {
 public:
  explicit FormulaWriter(const Spelling& spelling) : spelling_(spelling) {}

  std::string text(Formula f) && {
    formula(f, equivalence);
    return std::move(text_);
  }

 private:
  using Kind = Term::Kind;
  // From loosest to tightest. A term that is looser than its place needs parentheses.
  enum Level { equivalence, implication, disjunction, conjunction, prefix, choice, sequence, postfix };

  static bool is_truth(Formula f) { return f->kind == Kind::conjunction && f->operands.empty(); }

  static bool is_any_steps(Program p) {
    return p->kind == Kind::star && (*p)[0]->kind == Kind::action && (*p)[0]->name == step_label;
  }

  static bool is_diamond_and_box(const Term& f) {
    return f.operands.size() == 2 && f[0]->kind == Kind::diamond && f[1]->kind == Kind::box &&
           f[0]->operands == f[1]->operands;
  }

  void put(std::string_view text) {
    constexpr std::size_t max_bytes = 10'000'000;
    if (text_.size() > max_bytes) throw LimitError("the goal is longer than 10 MB when written out for Lean");
    text_ += text;
  }

  void list(const Term& term, std::string_view separator, Level own, Level place, Level first, Level rest) {
    if (own < place) put("(");
    for (std::size_t index = 0; index < term.operands.size(); ++index) {
      if (index > 0) put(separator);
      const Level level = index == 0 ? first : rest;
      const std::size_t begin = text_.size();
      own >= choice ? program(term[index], level) : formula(term[index], level);
      // `always f & g` would be taken for `always (f & g)`.
      if (keyword_end_ == text_.size() && index + 1 < term.operands.size()) text_.insert(begin, "(").append(")");
    }
    if (own < place) put(")");
  }

  void modality(const Term& f, std::string_view open, std::string_view close) {
    put(open);
    program(f[0], choice);
    put(close);
    formula(f[1], prefix);
  }

  void keyword(std::string_view word, Formula operand) {
    put(word);
    formula(operand, prefix);
    if (word != "~") keyword_end_ = text_.size();
  }

  // Where `step` is spelt otherwise, it is an ordinary action and the temporal keywords do not exist.
  [[nodiscard]] bool is_temporal(Program p) const { return is_any_steps(p) && spelling_((*p)[0], true) == step_label; }

  void formula(Formula term, Level place) {
    const Term& f = *term;
    switch (f.kind) {
      case Kind::negation:
        return keyword("~", f[0]);
      case Kind::conjunction:
        if (f.operands.empty()) return put("true");
        return is_diamond_and_box(f) ? modality(*f[0], "<[", "]>") : list(f, " & ", conjunction, place, prefix, prefix);
      case Kind::disjunction:
        return f.operands.empty() ? put("false") : list(f, " | ", disjunction, place, conjunction, conjunction);
      case Kind::implication:
        return list(f, " -> ", implication, place, disjunction, implication);
      case Kind::equivalence:
        return list(f, " <-> ", equivalence, place, implication, implication);
      case Kind::box:
        return is_temporal(f[0]) ? keyword("always ", f[1]) : modality(f, "[", "]");
      case Kind::diamond:
        return is_temporal(f[0]) ? keyword("possibly ", f[1]) : modality(f, "<", ">");
      case Kind::until:
        if (is_truth(f[0])) return keyword("inevitably ", f[1]);
        put("A[");
        list(f, " until ", equivalence, equivalence, prefix, prefix);
        return put("]");
      default:
        const std::optional<std::string> name = spelling_(term, false);
        return name ? put(*name) : formula(f[0], place);
    }
  }

  void program(Program term, Level place) {
    const Term& p = *term;
    switch (p.kind) {
      case Kind::test:
        put("(");
        formula(p[0], equivalence);
        return put(")?");
      case Kind::sequence:
        return p.operands.empty() ? put("()") : list(p, "; ", sequence, place, postfix, postfix);
      case Kind::choice:
        return p.operands.empty() ? put("(+)") : list(p, " + ", choice, place, sequence, sequence);
      case Kind::star:
        program(p[0], postfix);
        return put("*");
      case Kind::converse:
        throw LimitError("Warrant's Lean package has no converse");
      default:
        const std::optional<std::string> name = spelling_(term, true);
        return name ? put(*name) : program(p[0], place);
    }
  }

  const Spelling& spelling_;
  std::string text_;
  std::size_t keyword_end_ = 0;  // where the operand of the last temporal keyword ends
};

}  // namespace

std::string formula_text(Formula formula, const Spelling& spelling) {
  return FormulaWriter(spelling).text(formula);
}

bool is_plain_name(std::string_view name) {
  constexpr std::array<std::string_view, 16> keywords{"true",  "false", "always", "possibly", "inevitably", "halted",
                                                      "until", "not",   "and",    "or",       "if",         "then",
                                                      "else",  "while", "do",     "skip"};
  const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  constexpr std::array<std::string_view, 12> symbols{"¬", "∧", "∨", "→", "↔", "←", "⟨", "⟩", "∪", "⊤", "⊥", "\u00A0"};
  const auto occurs = [&](std::string_view symbol) { return name.find(symbol) != std::string_view::npos; };
  return !name.empty() && std::ranges::all_of(name, in_name) && std::ranges::none_of(symbols, occurs) &&
         std::ranges::find(keywords, name) == keywords.end();
}

std::string name_text(std::string_view name) {
  if (is_plain_name(name)) return std::string(name);
  std::string text = "`";
  for (const char c : name) {
    if (c == '`' || c == '\\') text += '\\';
    text += c;
  }
  return text + '`';
}

std::string raw_string(std::string_view text) {
  if (text.find_first_of("\"\\") == std::string_view::npos) return '"' + std::string(text) + '"';
  std::string hashes = "#";
  while (text.find('"' + hashes) != std::string_view::npos) hashes += '#';
  return 'r' + hashes + '"' + std::string(text) + '"' + hashes;
}

}  // namespace warrant::report::lean
