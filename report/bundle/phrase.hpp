// The pieces of mathematical notation, and a source's own text set in them.
#pragma once

#include <string>

namespace warrant::report {

enum class Medium { html, latex };

struct Sign {
  std::string_view html;
  std::string_view latex;

  [[nodiscard]] std::string_view in(Medium medium) const { return medium == Medium::html ? html : latex; }
};

// Brackets are named in LaTeX, so that a formula can stand in an optional argument. The higher its penalty, the later a
// place is chosen for the end of a line.
namespace signs {
inline constexpr Sign negation{"¬", "\\lnot "};
inline constexpr Sign conjunction{" ∧ ", "\\land "};
inline constexpr Sign disjunction{" ∨ ", "\\lor "};
inline constexpr Sign implication{" → ", "\\to "};
inline constexpr Sign equivalence{" ↔ ", "\\leftrightarrow "};
inline constexpr Sign truth{"⊤", "\\top "};
inline constexpr Sign falsity{"⊥", "\\bot "};
inline constexpr Sign sequence{"; ", ";\\penalty800 "};
inline constexpr Sign choice{" ∪ ", "\\cup "};
inline constexpr Sign star{"<sup>∗</sup>", "{}^{*}"};
inline constexpr Sign converse{"<sup>−</sup>", "{}^{-}"};
inline constexpr Sign test{"?", "?"};
inline constexpr Sign open{"(", "(\\penalty2000 "};
inline constexpr Sign close{")", ")"};
inline constexpr Sign open_box{"[", "\\lbrack "};
inline constexpr Sign close_box{"]", "\\rbrack\\penalty1000 "};
inline constexpr Sign open_diamond{"⟨", "\\langle "};
inline constexpr Sign close_diamond{"⟩", "\\rangle\\penalty1000 "};
inline constexpr Sign space{" ", "\\penalty800\\;"};
inline constexpr Sign ellipsis{" …", "\\;\\ldots "};
}  // namespace signs

// Each is named by its HTML element and its LaTeX command.
namespace fonts {
inline constexpr Sign keyword{"b", "textbf"};
inline constexpr Sign name{"i", "textit"};
inline constexpr Sign action{"samp", "textsf"};
inline constexpr Sign upright{"span", "textrm"};
}  // namespace fonts

std::string in_font(Sign font, const std::string& words, Medium medium);

// In a contract, `&` joins actions and `^` clauses.
enum class Idiom { logic, contract };

// Markup for a formula as its source writes it, token by token: no bracket is added or lost.
std::string typeset_text(std::string_view text, Idiom idiom, Medium medium);

// A sentence with its arrows, comparisons and minus signs in Unicode, and if it is `logical` its connectives too. What
// is quoted stays as it is, and so do the connectives in arguments and in boxes, which may be a contract's.
std::string with_signs(std::string_view line, bool logical);

}  // namespace warrant::report
