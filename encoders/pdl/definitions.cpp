#include "encoders/pdl/definitions.hpp"

#include <algorithm>
#include <array>
#include <exception>

namespace warrant::pdl {
namespace {

// The closure shares a formula wherever it recurs, but unfolds a program each time, and each `let` can double one.
constexpr std::size_t max_program_length = 100'000;

constexpr std::array fixed_words{"skip", "fail", "if", "then", "else", "while", "do", "True", "TRUE", "False", "FALSE"};

}  // namespace

// The text is read both as a formula and as a program. What counts is the reading that gets further.
void Definitions::read(syntax::Scanner& scanner, Reader reader) {
  using enum Term::Kind;
  const auto [name, span] = scanner.expect_name("the name to define");
  if (std::ranges::count(fixed_words, name) > 0) refuse(span, "`{}` has a meaning already", "", name);
  if (by_name_.contains(name)) refuse(span, "line {} already defines `{}`", "", by_name_[name].span.line(), name);
  if (!scanner.accept("=")) scanner.expected("`=`", "write `let NAME = FORMULA` or `let NAME = PROGRAM`");
  const std::size_t start = scanner.position();
  std::size_t furthest = start;
  std::exception_ptr error;
  Definition definition;
  for (const Term::Kind place : {atom, action}) {
    std::optional<syntax::Expression> reading;
    std::exception_ptr fault;
    scanner.seek(start);
    try {
      reading = place == atom ? reader(scanner) : read_program(scanner);
    } catch (const InputError&) {
      fault = std::current_exception();
    }
    if (scanner.position() < furthest) continue;
    if (scanner.position() > furthest) definition.readings.clear();
    if (scanner.position() > furthest || !error) error = fault;
    if (reading) definition.readings[place] = std::move(*reading);
    furthest = scanner.position();
  }
  scanner.seek(furthest);
  if (definition.readings.empty()) std::rethrow_exception(error);
  definition.span = scanner.span_from(span.begin);
  by_name_[name] = std::move(definition);
}

const Term* Definitions::term(const syntax::Expression& expression, Formulas& formulas) {
  return pdl::to_term(expression, formulas, [&](const syntax::Expression& leaf) {
    const auto found = by_name_.find(leaf.name);
    return found == by_name_.end() ? nullptr : meaning(leaf, found->second, formulas);
  });
}

const Term* Definitions::meaning(const syntax::Expression& use, const Definition& definition, Formulas& formulas) {
  const Span& span = definition.span;
  if (!definition.readings.contains(use.kind)) {
    if (use.kind == Term::Kind::atom)
      refuse(use.span, "`{}` is a program, and a formula must stand here", "line {1} defines it", use.name,
             span.line());
    refuse(use.span, "`{}` is a formula, and a program must stand here",
           "write `{0}?` to test it, or `+` for a choice on line {1}", use.name, span.line());
  }
  const syntax::Expression& text = definition.readings.at(use.kind);
  const auto [known, added] = meanings_.try_emplace(&text);
  if (known->second != nullptr) return known->second;
  if (!added) refuse(use.span, "`{}` is defined in terms of itself", "to repeat a program, write `*`", use.name);
  depth_ += text.height + 1;
  const Term* result = depth_ > syntax::max_nesting ? nullptr : formulas.abbreviation(use.name, term(text, formulas));
  depth_ -= text.height + 1;
  if (result == nullptr || extent(result).height > syntax::max_nesting)
    refuse(span, "definitions are nested deeper than the limit of {}", "", syntax::max_nesting);
  if (extent(result).length > max_program_length)
    refuse(span, "spelt out, this program has more than {} actions and tests", "", max_program_length);
  return known->second = result;
}

Definitions::Extent Definitions::extent(const Term* term) {
  using enum Term::Kind;
  if (const auto found = extents_.find(term); found != extents_.end()) return found->second;
  Extent result{0, term->kind == action || term->kind == test ? 1U : 0U};
  for (const Term* operand : term->operands) {
    const Extent part = extent(operand);
    result.height = std::max(result.height, part.height + 1);
    if (term->kind != box && term->kind != diamond) result.length += part.length;
  }
  return extents_[term] = result;
}

}  // namespace warrant::pdl
