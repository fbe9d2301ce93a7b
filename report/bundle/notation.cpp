#include "report/bundle/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "logic/system.hpp"
#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

struct Sign {
  std::string_view html;
  std::string_view latex;
};

// Brackets are braced in LaTeX, so that a formula can stand in an optional argument.
namespace signs {
constexpr Sign negation{"¬", "\\lnot "};
constexpr Sign conjunction{" ∧ ", "\\land "};
constexpr Sign listed_conjunction{" ∧<br>", "\\land\\warrantbreak "};
constexpr Sign disjunction{" ∨ ", "\\lor "};
constexpr Sign implication{" → ", "\\to "};
constexpr Sign equivalence{" ↔ ", "\\leftrightarrow "};
constexpr Sign truth{"⊤", "\\top "};
constexpr Sign falsity{"⊥", "\\bot "};
constexpr Sign sequence{"; ", ";\\allowbreak "};
constexpr Sign choice{" ∪ ", "\\cup "};
constexpr Sign star{"<sup>∗</sup>", "{}^{*}"};
constexpr Sign converse{"<sup>−</sup>", "{}^{-}"};
constexpr Sign test{"?", "?"};
constexpr Sign open{"(", "("};
constexpr Sign close{")", ")"};
constexpr Sign open_box{"[", "\\lbrack "};
constexpr Sign close_box{"]", "\\rbrack "};
constexpr Sign open_diamond{"⟨", "\\langle "};
constexpr Sign close_diamond{"⟩", "\\rangle "};
constexpr Sign space{" ", "\\;\\allowbreak "};
constexpr Sign ellipsis{" …", "\\;\\ldots "};
}  // namespace signs

class Typesetter {
 public:
  explicit Typesetter(Medium medium) : medium_(medium) {}

  std::string finish(const Term* term) {
    // A long conjunction is a list.
    constexpr std::size_t line_length = 120;
    print(term, loosest);
    if (term->kind == conjunction && !is_diamond_and_box(*term) && budget_ + line_length < page_length) {
      *this = Typesetter(medium_);
      join(*term, signs::listed_conjunction, signs::truth);
    }
    if (cut_) text_ += medium_ == Medium::html ? signs::ellipsis.html : signs::ellipsis.latex;
    return std::move(text_);
  }

 private:
  using enum Term::Kind;
  enum Level { loosest, arrow, sum, product, prefix, primary };

  static bool is_step(Program program) { return program->kind == action && program->name == step_label; }
  static bool is_empty(const Term* term, Term::Kind kind) { return term->kind == kind && term->operands.empty(); }

  // <p>f & [p]f, which the papers write <[p]>f.
  static bool is_diamond_and_box(const Term& term) {
    return term.kind == conjunction && term.operands.size() == 2 && term[0]->kind == diamond && term[1]->kind == box &&
           term[0]->operands == term[1]->operands;
  }

  // A word, a call or a text in brackets. Nothing is known of how any other name binds, so it always gets brackets.
  static bool is_one_piece(std::string_view name) {
    int depth = 0;
    return std::ranges::none_of(name, [&](char letter) {
      depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
      return depth == 0 && std::string_view(" &|=<>").find(letter) != std::string_view::npos;
    });
  }

  static Level level(const Term& term) {
    if (term.kind == abbreviation && term[0]->kind == until) return prefix;
    if (term.kind == atom || term.kind == abbreviation) return is_one_piece(term.name) ? primary : loosest;
    if (term.operands.empty()) return primary;
    if (term.kind == equivalence) return loosest;
    if (term.kind == implication) return arrow;
    if (term.kind == disjunction || term.kind == choice) return sum;
    return (term.kind == conjunction && !is_diamond_and_box(term)) || term.kind == sequence ? product : prefix;
  }

  void put(Sign sign) {
    if (!cut_) text_ += medium_ == Medium::html ? sign.html : sign.latex;
  }

  // The font is named by its HTML element and its LaTeX command.
  void put(Sign font, const std::string& words) {
    if (cut_) return;
    text_ += medium_ == Medium::html ? fmt::format("<{0}>{1}</{0}>", font.html, html_text(words))
                                     : fmt::format("\\textnormal{{\\{}{{{}}}}}", font.latex, latex_text(words));
  }

  void keyword(const std::string& word) { put({"b", "textbf"}, word); }

  // Some atoms and abbreviations are named by a piece of the source, operators and all. Words slant, and digits and
  // punctuation stand upright.
  void phrase(std::string_view text) {
    static const std::map<std::string_view, Sign> symbols{{"<->", {"↔", "{\\leftrightarrow}"}},
                                                          {"->", {"→", "{\\to}"}},
                                                          {"!=", {"≠", "{\\neq}"}},
                                                          {"<=", {"≤", "{\\leq}"}},
                                                          {">=", {"≥", "{\\geq}"}},
                                                          {"-", {"−", "{-}"}},
                                                          {"~", {"¬", "{\\lnot}"}},
                                                          {" ", signs::space}};
    static const std::map<std::string_view, Sign> words{
        {"forall ", {"∀", "\\forall "}}, {"exists ", {"∃", "\\exists "}}, {"in ", {"∈ ", "{\\in}\\;"}},
        {"not ", signs::negation},       {"and ", {"∧ ", "{\\land}\\;"}}, {"or ", {"∨ ", "{\\lor}\\;"}}};
    static const std::set<std::string_view> operators{"A", "E", "U", "AF", "AG", "AX", "EF", "EG", "EX"};
    static const std::set<std::string_view> temporal_words{"always", "possibly", "inevitably", "until", "halted"};
    const auto in_word = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80; };
    int calls = 0;  // the open brackets of an atom such as `B(halted)`, inside which no word is an operator
    bool after_word = false;
    while (!text.empty()) {
      const auto& table = in_word(text.front()) ? words : symbols;
      const auto sign =
          std::find_if(table.rbegin(), table.rend(), [&](const auto& entry) { return text.starts_with(entry.first); });
      if (sign != table.rend()) {
        put(sign->second);
        text.remove_prefix(sign->first.size());
        after_word = false;
        continue;
      }
      const std::string token(text.begin(),
                              in_word(text.front()) ? std::ranges::find_if_not(text, in_word) : text.begin() + 1);
      text.remove_prefix(token.size());
      const bool in_call = calls > 0;
      if (token == "(" && (in_call || after_word)) ++calls;
      if (token == ")" && in_call) --calls;
      after_word = in_word(token.front());
      if (!in_call && (token == "&" || token == "|")) {
        put(token == "&" ? Sign{"∧", "{\\land}"} : Sign{"∨", "{\\lor}"});
      } else if ((!in_call && temporal_words.contains(token)) ||
                 (operators.contains(token) && (text.starts_with(' ') || text.starts_with('[')))) {
        keyword(token);
      } else {
        const bool slanted = in_word(token.front()) && std::isdigit(static_cast<unsigned char>(token.front())) == 0;
        put(slanted ? Sign{"i", "textit"} : Sign{"span", "textrm"}, token);
      }
    }
  }

  void print(const Term* term, Level context) {
    cut_ = cut_ || budget_ == 0;
    if (cut_) return;
    budget_ -= std::min(budget_, 2 + term->name.size());
    const bool bracket = level(*term) < context;
    if (bracket) put(signs::open);
    print_bare(*term);
    if (bracket) put(signs::close);
  }

  void join(const Term& term, Sign separator, Sign unit) {
    if (term.operands.empty()) put(unit);
    if (term.operands.empty() && (term.kind == sequence || term.kind == choice)) put(signs::test);
    for (std::size_t index = 0; index < term.operands.size(); ++index) {
      if (index > 0) put(separator);
      // Unlike the languages, a reader is not asked to know that `and` binds tighter than `or`.
      print(term[index], term.kind == equivalence ? sum : prefix);
    }
  }

  void temporal(const std::string& word, Formula operand) {
    keyword(word);
    put(signs::space);
    print(operand, prefix);
  }

  void modality(const Term& term, bool as_diamond, bool as_box) {
    if (!as_diamond && is_step(term[0]) && is_empty(term[1], disjunction)) return keyword("halted");
    if (as_diamond != as_box && term[0]->kind == star && is_step((*term[0])[0])) {
      return temporal(as_box ? "always" : "possibly", term[1]);
    }
    if (as_diamond) put(signs::open_diamond);
    if (as_box) put(signs::open_box);
    print(term[0], loosest);
    if (as_box) put(signs::close_box);
    if (as_diamond) put(signs::close_diamond);
    print(term[1], prefix);
  }

  void all_until(const Term& term) {
    if (is_empty(term[0], conjunction)) return temporal("inevitably", term[1]);
    keyword("A");
    put(signs::open_box);
    print(term[0], prefix);
    put(signs::space);
    temporal("until", term[1]);
    put(signs::close_box);
  }

  void print_bare(const Term& term) {
    switch (term.kind) {
      case atom:
        return phrase(abridged(term.name, 1000));
      case abbreviation:
        if (term.name.find(' ') != std::string::npos) return phrase(abridged(term.name, 1000));
        [[fallthrough]];
      case action:
        return put({"samp", "textsf"}, term.name);
      case negation:
        put(signs::negation);
        return print(term[0], prefix);
      case conjunction:
        return is_diamond_and_box(term) ? modality(*term[0], true, true) : join(term, signs::conjunction, signs::truth);
      case disjunction:
        return join(term, signs::disjunction, signs::falsity);
      case implication:
        print(term[0], sum);
        put(signs::implication);
        return print(term[1], sum);
      case equivalence:
        return join(term, signs::equivalence, signs::truth);
      case box:
      case diamond:
        return modality(term, term.kind == diamond, term.kind == box);
      case until:
        return all_until(term);
      case sequence:
        return join(term, signs::sequence, signs::truth);
      case choice:
        return join(term, signs::choice, signs::falsity);
      case test:
      case star:
        print(term[0], primary);
        return put(term.kind == test ? signs::test : signs::star);
      case converse:
        print(term[0], primary);
        return put(signs::converse);
    }
  }

  static constexpr std::size_t page_length = 2000;

  Medium medium_;
  std::string text_;
  std::size_t budget_ = page_length;  // about the characters that may yet be shown
  bool cut_ = false;
};

}  // namespace

std::string typeset(const Term* term, Medium medium) {
  return Typesetter(medium).finish(term);
}

}  // namespace warrant::report
