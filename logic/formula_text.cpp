#include <algorithm>

#include "logic/formula.hpp"
#include "logic/system.hpp"

namespace warrant {
namespace {

// How tightly an operator binds. Formulas and programs never meet at one level, so they share the scale.
enum Binding { loosest, binds_implication, binds_disjunction, binds_conjunction, binds_prefix, binds_primary };

bool is_step(Program program) {
  return program->kind == Term::Kind::action && program->name == step_label;
}

bool is_constant(Formula formula, Term::Kind kind) {
  return formula->kind == kind && formula->operands.empty();
}

// <[p]>f. Its two halves share f, so to spell them out would double the text at each level.
bool is_diamond_and_box(const Term& term) {
  return term.kind == Term::Kind::conjunction && term.operands.size() == 2 && term[0]->kind == Term::Kind::diamond &&
         term[1]->kind == Term::Kind::box && term[0]->operands == term[1]->operands;
}

bool is_halted(const Term& term) {
  return term.kind == Term::Kind::box && is_step(term[0]) && is_constant(term[1], Term::Kind::disjunction);
}

bool shows_modality(const Term* term) {
  using enum Term::Kind;
  if (term->kind == box || term->kind == diamond || term->kind == until) return !is_halted(*term);
  return term->modal && std::ranges::any_of(term->operands, shows_modality);
}

class TermPrinter {
 public:
  std::string text;

  void print(const Term* term, Binding context) {
    const bool bracket = binding(term) < context;
    if (bracket) text += '(';
    open_ = false;
    print_bare(*term);
    if (bracket) text += ')';
    open_ = open_ && !bracket;
  }

 private:
  bool open_ = false;  // the text ends within the reach of `always`, `possibly` or `inevitably`

  static Binding binding(const Term* term) {
    using enum Term::Kind;
    if (term->operands.empty() || term->kind == abbreviation) return binds_primary;
    if (is_diamond_and_box(*term)) return binds_prefix;
    if (term->kind == equivalence) return loosest;
    if (term->kind == implication) return binds_implication;
    if (term->kind == disjunction || term->kind == choice) return binds_disjunction;
    return term->kind == conjunction || term->kind == sequence ? binds_conjunction : binds_prefix;
  }

  void around(std::string_view before, const Term* term, Binding context, std::string_view after = {}) {
    text += before;
    print(term, context);
    text += after;
    open_ = open_ && after.empty();
  }

  void temporal(std::string_view word, Formula operand) {
    around(word, operand, binds_prefix);
    open_ = true;
  }

  // `always f & g` would be read as `always (f & g)`.
  void before_connective(const Term* left, Binding context, std::string_view connective, const Term* right) {
    const std::size_t begin = text.size();
    print(left, context);
    if (open_ && !shows_modality(right)) text.insert(begin, "(").append(")");
    text += connective;
  }

  void join(const Term& term, std::string_view separator, std::string_view empty) {
    if (term.operands.empty()) return static_cast<void>(text += empty);
    const auto tighter = static_cast<Binding>(binding(&term) + 1);
    for (std::size_t i = 1; i < term.operands.size(); ++i) before_connective(term[i - 1], tighter, separator, term[i]);
    print(term.operands.back(), tighter);
  }

  void print_modality(const Term& term, bool box) {
    if (is_halted(term)) {
      text += "halted";
    } else if (term[0]->kind == Term::Kind::star && is_step((*term[0])[0])) {
      temporal(box ? "always " : "possibly ", term[1]);
    } else {
      around(box ? "[" : "<", term[0], loosest, box ? "]" : ">");
      print(term[1], binds_prefix);
    }
  }

  void print_until(const Term& term) {
    if (is_constant(term[0], Term::Kind::conjunction)) return temporal("inevitably ", term[1]);
    around("A[", term[0], loosest, " until ");
    around("", term[1], loosest, "]");
  }

  void print_bare(const Term& term) {
    using enum Term::Kind;
    switch (term.kind) {
      case atom:
      case action:
      case abbreviation:
        text += term.name;
        open_ = term.name.starts_with("inevitably ");
        return;
      case negation:
        return around("~", term[0], binds_prefix);
      case conjunction:
        if (!is_diamond_and_box(term)) return join(term, " & ", "true");
        around("<[", (*term[0])[0], loosest, "]>");
        return print((*term[0])[1], binds_prefix);
      case disjunction:
        return join(term, " | ", "false");
      case implication:
        before_connective(term[0], binds_disjunction, " -> ", term[1]);
        return print(term[1], binds_implication);
      case equivalence:
        return join(term, " <-> ", "");
      case box:
      case diamond:
        return print_modality(term, term.kind == box);
      case until:
        return print_until(term);
      case test:
        return around("", term[0], binds_primary, "?");
      case sequence:
        return join(term, " ; ", "true?");
      case choice:
        return join(term, " + ", "false?");
      case star:
        return around("", term[0], binds_primary, "*");
      case converse:
        return around("", term[0], binds_primary, "^-");
    }
  }
};

}  // namespace

std::string to_string(const Term* term) {
  TermPrinter printer;
  printer.print(term, loosest);
  return std::move(printer.text);
}

}  // namespace warrant
