// Random text of plain PDL, written from docs/pdl.md alone.
#pragma once

#include <fmt/core.h>

#include "tests/support/wording.hpp"

namespace warrant::testing {

class FormulaWriter {
 public:
  static constexpr int prefix = 5;
  static inline const std::vector<std::string> formulas{"true",  "false", "~", "[P]", "<P>",
                                                        "<[P]>", "&",     "|", "->",  "<->"};
  static inline const std::vector<std::string> programs{"?",    "*",  ";",       "+",     "skip",
                                                        "fail", "if", "if-else", "while", "^-"};

  explicit FormulaWriter(Wording& wording) : w_(wording) {}

  Piece formula(int depth) { return defined(bare_formula(depth)); }
  Piece program(int depth) { return defined(bare_program(depth)); }

  std::vector<std::string> definitions;  // the `let` items of all that was written

 private:
  Piece defined(const Piece& piece) {
    if (!w_.has("let") || piece.text.size() % 3 == 0) return piece;
    const std::string title = fmt::format("d{}", definitions.size());
    definitions.push_back(fmt::format("let {} = {}", title, piece.text));
    return {title};
  }

  Piece bare_formula(int depth) {
    if (depth == 0) return {name({"p", "q"}, {"fail", "prêt₁"})};
    const std::string kind = w_.feature(formulas);
    if (kind == "true") return {w_.spelling({"true", "⊤", "True"})};
    if (kind == "false") return {w_.spelling({"false", "⊥", "FALSE"})};
    const Piece first = formula(depth - 1);
    const std::string body = w_.operand(first, prefix);
    if (kind == "~") return {w_.spelling({"~", "¬"}) + body, prefix};
    if (kind.find('P') == std::string::npos) return w_.connective(kind, first, formula(depth - 1), false);
    const std::string path = program(depth - 1).text;
    if (kind == "[P]") return {fmt::format("[{}]{}", path, body), prefix};
    if (kind == "<P>") return {w_.spelling({'<' + path + '>', "⟨" + path + "⟩"}) + body, prefix};
    if (w_.has("definitions spelt out")) return {fmt::format("(<{0}>{1} & [{0}]{1})", path, body)};
    return {fmt::format("<[{}]>{}", path, body), prefix};
  }

  // `if` and `while` bind at 0, so they are bracketed wherever they are an operand.
  Piece bare_program(int depth) {
    if (depth == 0) {
      const Piece action{name({"a", "b"}, {"step", "whiles"})};
      return w_.dice.below(4) == 0 ? converse(action) : action;
    }
    const std::string kind = w_.feature(programs);
    const bool spelt = w_.has("definitions spelt out");
    if (kind == "skip") return spelt ? Piece{"true?", 3} : Piece{"skip"};
    if (kind == "fail") return spelt ? Piece{"false?", 3} : Piece{"fail"};
    if (kind == "?") {
      // A `|` with no brackets may be taken for a choice.
      const Piece test = formula(depth);
      return {w_.operand(test, test.binding == 3 ? prefix : 0) + '?', 3};
    }
    const Piece first = program(depth - 1);
    if (kind == "*" && w_.has("turned twice")) return converse({converse(first).text + '*', 3});
    if (kind == "*") return {w_.operand(first, 3) + w_.spelling({"*", "∗"}), 3};
    if (kind == "^-") return converse(first);
    if (kind == ";") {
      const Piece second = program(depth - 1);
      if (w_.has("turned twice")) return converse(w_.infix(converse(second), {";"}, converse(first), 2));
      return w_.infix(first, {";"}, second, 2);
    }
    if (kind == "+") return w_.commuting(first, {"+", "∪"}, program(depth - 1), 1);
    const std::string test = w_.operand(formula(static_cast<int>(w_.dice.below(2))), 0);
    const std::string body = w_.operand(first, 3);
    if (kind == "while") {
      return {spelt ? fmt::format("(({0})? ; {1})* ; ~({0})?", test, body) : fmt::format("while {} do {}", test, body),
              0};
    }
    const std::string other = kind == "if" ? "" : w_.operand(program(depth - 1), 3);
    if (spelt) return {fmt::format("({0})? ; {1} + ~({0})?{2}{3}", test, body, other.empty() ? "" : " ; ", other), 0};
    return {fmt::format("if {} then {}{}{}", test, body, other.empty() ? "" : " else ", other), 0};
  }

  Piece converse(const Piece& piece) { return {w_.operand(piece, 3) + w_.spelling({"^-", "⁻", "^-1", "⁻¹"}), 3}; }

  std::string name(const std::vector<std::string>& usual, const std::vector<std::string>& other) {
    const std::size_t index = w_.dice.below(usual.size());
    if (w_.has("atoms named as actions")) return index == 0 ? "a" : "b";
    return (w_.has("renamed") ? other : usual)[index];
  }

  Wording& w_;
};

}  // namespace warrant::testing
