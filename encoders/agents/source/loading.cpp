// From the terms of Prolog to phrases.
#include <charconv>

#include "encoders/agents/source/grammar.hpp"
#include "encoders/prolog/tokens.hpp"

namespace warrant::agents::source {
namespace {

using prolog::Tree;

Phrase phrase_at(const Tree& tree, Kind kind, std::string text = {}, std::vector<Phrase> parts = {}) {
  return {.kind = kind, .text = std::move(text), .parts = std::move(parts), .span = tree.span, .is_prolog = true};
}

Phrase term_of(const Tree& tree) {
  if (tree.kind == Tree::Kind::real) refuse_fraction(tree.span);
  if (tree.kind == Tree::Kind::list || tree.is(prolog::list_cell, 2))
    refuse(tree.span, "expected a value that is no list");
  if (tree.is("{}", 1))
    refuse(tree.span, "in Prolog these braces make one term, not a set", "write a fact for each value");
  if (tree.is_variable()) return phrase_at(tree, Kind::call, tree.name.starts_with("_#") ? "_" : tree.name);
  Phrase term = phrase_at(tree, Kind::string, tree.name);
  term.double_quoted = tree.kind == Tree::Kind::string;
  if (term.double_quoted || (tree.is_atom() && !prolog::is_plain_atom(tree.name))) return term;
  term = phrase_at(tree, Kind::number);
  if (tree.kind == Tree::Kind::integer) {
    if (std::from_chars(tree.name.data(), tree.name.data() + tree.name.size(), term.number).ec == std::errc())
      return term;
    refuse(tree.span, "this number is too large", "a number must fit in 64 bits");
  }
  // A term is known by its text, in which this name would have no quotes.
  if (tree.name.size() > 1 && tree.name.find_first_of("(),\"") != std::string::npos)
    refuse(tree.span, "the name of a term with arguments cannot hold a bracket, a comma or a quote", "rename it");
  term = phrase_at(tree, Kind::call, tree.name, mapped(tree.arguments, term_of));
  if (tree.is("-", 1) || tree.is("+", 1)) term.parts.insert(term.parts.begin(), phrase_at(tree, Kind::number));
  const bool infix = term.parts.size() == 2 && is_one_of(term.text, {"+", "-", "*", "/", "//", "mod", "div", "rem"});
  if (infix || is_function(term)) term.kind = Kind::operation;
  return term;
}

Phrase goal_of(const Tree& tree) {
  const auto negation = [&](Phrase operand) { return phrase_at(tree, Kind::negation, {}, {std::move(operand)}); };
  if (tree.is(",", 2) || tree.is(";", 2)) {
    Phrase list = phrase_at(tree, tree.name == "," ? Kind::conjunction : Kind::disjunction);
    const Tree* rest = &tree;
    for (; rest->is(tree.name, 2); rest = &(*rest)[1]) list.parts.push_back(goal_of((*rest)[0]));
    list.parts.push_back(goal_of(*rest));
    return list;
  }
  if (tree.is("\\+", 1) || tree.is("not", 1)) return negation(goal_of(tree[0]));
  if (tree.arguments.size() > 1 && is_one_of(tree.name, {"\\+", "not"}))
    refuse(tree.span, "a negation takes one argument in Prolog", "write `not((p, q))`");
  if (tree.is("forall", 2))
    return negation(phrase_at(tree, Kind::conjunction, {}, {goal_of(tree[0]), negation(goal_of(tree[1]))}));
  if (tree.is("true", 0)) return phrase_at(tree, Kind::conjunction);
  if (tree.is("false", 0)) return phrase_at(tree, Kind::disjunction);
  if (tree.is("!", 0) || tree.is("->", 2) || tree.is("*->", 2))
    refuse(tree.span, "`{}` cannot be verified, since it depends on which answer comes first",
           "write the cases so that they exclude each other, as in `(C, Then ; \\+ C, Else)`", tree.name);
  if (tree.kind != Tree::Kind::atom || tree.name.empty())
    refuse(tree.span, "expected a goal, such as `p(X)` or `X > 1`");
  const bool compares = tree.arguments.size() == 2 &&
                        is_one_of(tree.name, {"=", "\\=", "==", "\\==", "is", "=:=", "=\\=", "<", "=<", ">", ">="});
  return phrase_at(tree, compares ? Kind::comparison : Kind::call, tree.name, mapped(tree.arguments, term_of));
}

Phrase head_of(const Tree& tree) {
  if (tree.kind == Tree::Kind::atom && prolog::is_plain_atom(tree.name)) {
    if (Phrase head = goal_of(tree); head.kind == Kind::call) return head;
  }
  refuse(tree.span, "expected a fact or a rule for a predicate that is not built in");
}

void declare_dynamic(const Tree& tree, Sections& sections) {
  if (tree.is(",", 2) || tree.kind == Tree::Kind::list) {
    for (const Tree& part : tree.arguments) declare_dynamic(part, sections);
  } else if (tree.is("/", 2) && tree[0].is_atom() && prolog::is_plain_atom(tree[0].name) &&
             tree[1].kind == Tree::Kind::integer) {
    sections.dynamic.insert(tree[0].name + '/' + tree[1].name);
  } else {
    refuse(tree.span, "expected a predicate, such as `p/1`");
  }
}

void obey(const Tree& directive, Sections& sections) {
  if (!directive.is("dynamic", 1))
    refuse(directive.span, "Warrant does not run this directive",
           "keep only facts, rules and `dynamic`; name further files with `LOAD`");
  declare_dynamic(directive[0], sections);
}

void add_clause(const Tree& clause, Sections& sections) {
  if (clause.is(":-", 2)) {
    sections.belief_rules.push_back({head_of(clause[0]), goal_of(clause[1])});
  } else {
    sections.beliefs.push_back(head_of(clause));
  }
}

// Prolog can parse `TRUE`, `-p`, `NOT -p`, `~(p)` and `p // remark`, but raises an error if it calls one.
bool calls_3apl(const Tree& goal) {
  const bool control = goal.is(",", 2) || goal.is(";", 2) || goal.is("\\+", 1) || goal.is("not", 1);
  return goal.is_variable() || goal.is("-", 1) || goal.is("~", 1) || goal.is("//", 2) ||
         (goal.is("-", 2) && goal[0].is_variable()) || (control && std::ranges::any_of(goal.arguments, calls_3apl));
}

// Nor does it take `p, q.` for two facts.
bool is_3apl(const Tree& clause) {
  if (clause.is(":-", 2)) return is_3apl(clause[0]) || calls_3apl(clause[1]);
  return clause.is(",", 2) || calls_3apl(clause);
}

}  // namespace

void load_prolog(const SourcePtr& source, Sections& sections, File& file) {
  Diagnostics diagnostics;
  const prolog::Text text = prolog::read_text(source, diagnostics, prolog::Dialect::platform);
  diagnostics.throw_if_failed();
  file.warnings.insert(file.warnings.end(), diagnostics.warnings().begin(), diagnostics.warnings().end());
  for (const Tree& directive : text.directives) obey(directive, sections);
  for (const Tree& clause : text.clauses) add_clause(clause, sections);
}

bool accept_prolog_clause(const SourcePtr& source, std::size_t& offset, Sections& sections) {
  static const prolog::Syntax syntax(prolog::Dialect::platform);
  const bool directive = source->text().compare(offset, 2, ":-") == 0;
  std::vector<prolog::Token> tokens;
  Tree clause;
  try {
    tokens = prolog::clause_tokens(source, syntax, offset);
    clause = prolog::parse(tokens, syntax);
    if (tokens.back().kind == prolog::Token::Kind::end) refuse(clause.span, "expected `.` at the end of this clause");
  } catch (const InputError&) {
    if (directive) throw;
    return false;
  }
  if (is_3apl(clause)) return false;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Span& span = tokens[i].tree.span;
    if (span.text().starts_with("//") && span.line() > tokens[i - 1].tree.span.line())
      refuse(span, "this `//` looks like a comment, and in Prolog it would divide",
             "write `%` for a comment, and move a division to the line before");
  }
  clause.is(":-", 1) ? obey(clause[0], sections) : add_clause(clause, sections);
  return true;
}

}  // namespace warrant::agents::source
