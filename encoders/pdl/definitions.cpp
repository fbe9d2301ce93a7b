#include "encoders/pdl/definitions.hpp"

#include <algorithm>
#include <array>
#include <exception>

namespace warrant::pdl {

// The text is read both as a formula and as a program. What counts is the reading that gets further.
void Definitions::read(syntax::Scanner& scanner, Reader reader) {
  constexpr std::array fixed_words{"skip", "fail", "if", "while", "True", "TRUE", "False", "FALSE"};
  const auto [name, span] = scanner.expect_name("the name to define");
  if (std::ranges::count(fixed_words, name) > 0) refuse(span, "`{}` has a meaning already", "", name);
  if (by_name.contains(name)) refuse(span, "line {} already defines `{}`", "", by_name[name].span.line(), name);
  if (!scanner.accept("=")) scanner.expected("`=`", "write `let NAME = FORMULA` or `let NAME = PROGRAM`");
  const std::size_t start = scanner.position();
  std::map<std::size_t, std::pair<Definition, std::exception_ptr>> by_end;
  for (const Term::Kind place : {Term::Kind::action, Term::Kind::atom}) {
    scanner.seek(start);
    try {
      syntax::Expression reading = place == Term::Kind::atom ? reader(scanner) : read_program(scanner);
      by_end[scanner.position()].first.readings[place] = std::move(reading);
    } catch (const InputError&) {
      by_end[scanner.position()].second = std::current_exception();
    }
  }
  auto& [definition, error] = by_end.rbegin()->second;
  scanner.seek(by_end.rbegin()->first);
  if (definition.readings.empty()) std::rethrow_exception(error);
  by_name[name] = {scanner.span_from(span.begin), std::move(definition.readings)};
}

Definitions::Meaning Definitions::resolve(const syntax::Expression& text, Formulas& formulas, std::size_t depth) {
  Meaning whole{.height = text.height + 1, .length = text.height};
  whole.term = pdl::to_term(text, formulas, [&](const syntax::Expression& leaf) {
    const Meaning part = by_name.contains(leaf.name) ? look_up(leaf, formulas, depth) : Meaning();
    whole.height = std::max(whole.height, text.height + 1 + part.height);
    whole.length += leaf.kind == Term::Kind::action && part.term != nullptr ? part.length : 1;
    return part.term;
  });
  return whole;
}

Definitions::Meaning Definitions::look_up(const syntax::Expression& use, Formulas& formulas, std::size_t depth) {
  // The closure shares a formula wherever it recurs, but unfolds a program each time, and each `let` can double one.
  constexpr std::size_t max_length = 100'000;
  const auto& [span, readings] = by_name.at(use.name);
  if (!readings.contains(use.kind) && use.kind == Term::Kind::atom)
    refuse(use.span, "`{}` is a program, and a formula must stand here", "line {1} defines it", use.name, span.line());
  if (!readings.contains(use.kind))
    refuse(use.span, "`{}` is a formula, and a program must stand here", "a test is `{0}?`, a choice `+`", use.name);
  const auto [known, added] = meanings_.try_emplace({use.kind, use.name});
  if (known->second.term != nullptr) return known->second;
  if (!added) refuse(use.span, "`{}` is defined in terms of itself", "to repeat a program, write `*`", use.name);
  const syntax::Expression& text = readings.at(use.kind);
  Meaning meaning = depth > syntax::max_nesting ? Meaning() : resolve(text, formulas, depth + text.height + 1);
  if (meaning.term == nullptr || meaning.height > syntax::max_nesting)
    refuse(span, "definitions are nested deeper than the limit of {}", "", syntax::max_nesting);
  if (use.kind == Term::Kind::action && meaning.length > max_length)
    refuse(span, "spelt out, this program is longer than the limit of {}", "", max_length);
  meaning.term = formulas.abbreviation(use.name, meaning.term);
  return known->second = meaning;
}

}  // namespace warrant::pdl
