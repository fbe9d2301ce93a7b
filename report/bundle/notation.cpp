#include "report/bundle/notation.hpp"

#include <algorithm>

#include "logic/system.hpp"
#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

constexpr Sign listed_conjunction{" ∧<br>", "\\land\\warrantbreak "};

class Typesetter {
 public:
  explicit Typesetter(Medium medium) : medium_(medium) {}

  std::string finish(const Term* term) {
    // A long conjunction is a list.
    constexpr std::size_t line_length = 120;
    print(term, loosest);
    if (term->kind == conjunction && !is_diamond_and_box(*term) && budget_ + line_length < page_length) {
      *this = Typesetter(medium_);
      join(*term, listed_conjunction, signs::truth);
    }
    if (cut_) text_ += signs::ellipsis.in(medium_);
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
    if (!cut_) text_ += sign.in(medium_);
  }

  void keyword(const std::string& word) {
    if (!cut_) text_ += in_font(fonts::keyword, word, medium_);
  }

  // Some atoms and abbreviations are named by a piece of the source, operators and all.
  void phrase(const std::string& text) { text_ += typeset_text(abridged(text, 1000), Idiom::logic, medium_); }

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
        return phrase(term.name);
      case abbreviation:
        if (term.name.find(' ') != std::string::npos) return phrase(term.name);
        [[fallthrough]];
      case action:
        text_ += in_font(fonts::action, term.name, medium_);
        return;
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

std::string typeset(const Goal& goal, Idiom idiom, Medium medium) {
  constexpr std::size_t longest_text = 2000;
  if (!goal.text) return goal.formula == nullptr ? "" : typeset(goal.formula, medium);
  if (goal.text->empty()) return in_font(fonts::name, goal.ref.name, medium);
  return typeset_text(abridged(*goal.text, longest_text), idiom, medium);
}

}  // namespace warrant::report
