#include "axioms/generic.hpp"

#include <algorithm>
#include <map>

#include "encoders/syntax/while_programs.hpp"
#include "logic/mapped.hpp"

namespace warrant::axioms {
namespace {

class Generaliser {
 public:
  explicit Generaliser(const Form& form) : form_(form) {}

  Substitution substitution;

  const Term* lower(const syntax::Expression& expression) {
    return syntax::to_term(expression, store_, [&](const syntax::Expression& part) { return leaf(part); });
  }

 private:
  const Term* leaf(const syntax::Expression& expression) {
    const Leaf& detail = leaf_of(expression);
    const std::string& word = expression.name;
    const auto steps = [&] { return store_.star(fresh("step", Term::Kind::action)); };
    if (word == "always") return store_.box(steps(), lower(expression.operands[0]));
    if (word == "possibly") return store_.diamond(steps(), lower(expression.operands[0]));
    if (word == "halted") return store_.box(fresh("step", Term::Kind::action), store_.falsity());
    if (expression.kind == Term::Kind::action) {
      const auto parts = mapped(expression.operands, [&](const syntax::Expression& part) { return lower(part); });
      if (const Program defined = syntax::while_program(word, parts, store_)) return defined;
    }
    const bool tested = detail.kind == Leaf::Kind::letter && std::ranges::any_of(form_.bans, [&](const Ban& ban) {
                          return ban.subject == detail.letter->id && ban.kind == Ban::Kind::all_but_tests;
                        });
    return fresh(detail.text, tested ? Term::Kind::test : expression.kind);
  }

  const Term* fresh(const std::string& text, Term::Kind kind) {
    const Term*& term = terms_[text];
    if (term != nullptr) return term;
    term = kind == Term::Kind::action ? store_.action(fmt::format("a{}", ++actions_))
                                      : store_.atom(fmt::format("p{}", ++atoms_));
    if (kind == Term::Kind::test) term = store_.test(term);
    substitution.emplace_back(text, to_string(term));
    return term;
  }

  const Form& form_;
  Formulas store_;
  std::map<std::string, const Term*> terms_;
  std::size_t atoms_ = 0;
  std::size_t actions_ = 0;
};

}  // namespace

std::string GenericInstance::problem() const {
  std::string text;
  for (const std::string& premise : premises) text += fmt::format("assume {} ", premise);
  return text + "goal generic: " + conclusion;
}

GenericInstance generic_instance(const Form& form) {
  Generaliser generaliser(form);
  const auto text_of = [&](const syntax::Expression& expression) { return to_string(generaliser.lower(expression)); };
  return {mapped(form.premises, text_of), text_of(form.conclusion), std::move(generaliser.substitution)};
}

}  // namespace warrant::axioms
