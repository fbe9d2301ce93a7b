#include "encoders/language.hpp"

#include "encoders/pdl/model.hpp"
#include "encoders/syntax/items.hpp"

namespace warrant::pdl {

Problem::Problem(const SourcePtr& source, Reader read) {
  syntax::Scanner scanner(source, {.reserved = {"assume", "goal", "true", "false"}});
  Diagnostics diagnostics;
  std::vector<syntax::Expression> assumed;
  const auto read_next = [&] { read_item(scanner, read, assumed); };
  const auto starts_item = [&] { return scanner.peek("goal") || scanner.peek("assume") || scanner.peek("let"); };
  scanner.read_items(diagnostics, read_next, starts_item);
  diagnostics.throw_if_failed();
  Uses uses;
  for (const syntax::Expression& text : assumed) {
    assumptions_.push_back(definitions_.resolve(text, *formulas_).term);
    collect_names(text, uses);
  }
  for (auto& [name, claim] : claims_) claim.goal.formula = definitions_.resolve(claim.text, *formulas_).term;
  for (const auto& [name, definition] : definitions_.by_name) {
    for (const auto& [kind, text] : definition.readings) {
      uses[{kind, name}].push_back(definition.span);
      collect_names(text, uses);
    }
  }
  check_names(uses, diagnostics);
  diagnostics.throw_if_failed();
  for (const Diagnostic& warning : diagnostics.warnings()) warnings.push_back(warning);
}

Goal plain_claim(const GoalRef& ref) {
  Goal claim = Problem(Source::from_text(ref.name, ref.query.substr(plain_query.size()))).goal({"generic"});
  return {ref, {}, nullptr, claim.formulas, claim.formula, claim.assumptions, {}, "a claim of plain PDL"};
}

Goal Problem::goal(const GoalRef& ref) {
  if (ref.query.starts_with(plain_query)) return plain_claim(ref);
  Goal result{.ref = ref, .formulas = formulas_};
  if (ref.query.empty()) {
    if (!claims_.contains(ref.name)) refuse({}, "there is no goal `{}`", "{1}", ref.name, suggestion(ref.name, names_));
    result = claims_.at(ref.name).goal;
  } else {
    syntax::Scanner scanner(Source::from_text(ref.name, ref.query), {.reserved = {"true", "false"}});
    result.formula = definitions_.resolve(read_formula(scanner), *formulas_).term;
    if (!scanner.at_end()) scanner.expected("a connective or the end of the formula");
  }
  result.assumptions = assumptions_;
  return result;
}

void Problem::read_item(syntax::Scanner& scanner, Reader read, std::vector<syntax::Expression>& assumed) {
  const std::size_t begin = scanner.next();
  if (scanner.accept("assume")) {
    const syntax::Expression& text = assumed.emplace_back(read(scanner));
    if (!names_.empty()) syntax::warn_of_late_assumption(text.span, warnings);
  } else if (scanner.accept("let")) {
    definitions_.read(scanner, read);
  } else if (scanner.accept("goal")) {
    const auto [name, span] = scanner.expect_name("the goal's name");
    const Verdict expected = syntax::read_expectation(scanner);
    scanner.expect(":");
    syntax::Expression text = read(scanner);
    if (claims_.contains(name))
      refuse(span, "line {} already has a goal `{}`", "", claims_[name].goal.span.line(), name);
    Goal claim{{name}, scanner.span_from(begin), nullptr, formulas_};
    claim.expected = expected;
    claim.text = syntax::one_line(text.span);
    claims_[name] = {std::move(text), std::move(claim)};
    names_.push_back(name);
  } else if (scanner.starts_line()) {
    const std::optional<syntax::Name> word = syntax::Scanner(scanner).word();
    const std::string near = word ? suggestion(word->text, {"goal", "assume", "let"}) : "";
    scanner.expected("`goal`, `assume` or `let`", near.empty() ? "a claim is written `goal NAME: FORMULA`" : near);
  } else {
    scanner.expected("a connective", "the connectives are `~`, `&`, `|`, `->` and `<->`");
  }
}

std::vector<Language> languages() {
  return {{".pdl", "plain PDL", read_as<Problem, Model>}};
}

}  // namespace warrant::pdl
