#include "interpreters/temporal/advice.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "encoders/syntax/scanner.hpp"

namespace warrant::temporal {
namespace {

struct Foreign {
  std::string_view words;   // each between spaces
  std::string_view linear;  // its form after `ltl`
  std::string_view agents;  // and in branching time
  std::string_view fievel;
};

constexpr std::array<Foreign, 15> foreign{{
    {" G [] globally Always ", "[]f", "init -> always f", "AG f"},
    {" F <> ◇ ◊ eventually Eventually finally sometime ", "<>f", "init -> inevitably f", "AF f"},
    {" X ○ ◯ next Next ", "next f", "[step]f", "AX f"},
    {" U until Until ", "(f until g)", "A[f until g]", "A[f U g]"},
    {" R V release Release ", "(f release g)", "~E[~f until ~g]", "not E[not f U not g]"},
    {" W unless weakuntil ", "(g release (f | g))", "~E[~g until ~f & ~g]", "not E[not g U not f and not g]"},
    {" GF ", "[]<>f", "init -> always inevitably f", "AG AF f"},
    {" FG ", "<>[]f", "", ""},
    {" AG ", "[]f", "init -> always f", ""},
    {" AF ", "<>f", "init -> inevitably f", ""},
    {" AX ", "next f", "[step]f", ""},
    {" EF ", "", "init -> possibly f", ""},
    {" EG ", "", "~inevitably ~f", ""},
    {" EX ", "", "<step>f", ""},
    {" A E ", "", "A[f until g]` or `E[f until g]", "A[f U g]` or `E[f U g]"},
}};

// What a goal or an assumption holds, up to the token at some place.
struct Surroundings {
  bool in_formula = false;
  bool linear = false;
  std::string before;
  std::string at;
  std::string applied;  // the first word whose bracket is still open, as in `AG (f`
  bool misplaced_ltl = false;
};

// Whether the word, which a bracket follows, applies to what is in it and is no operator here.
bool applies(const std::string& word, bool linear, Notation notation, syntax::Scanner& scanner) {
  const bool known = word == "always" || word == "until" || (linear && (word == "next" || word == "eventually")) ||
                     (linear && word == "release") || word == "[]" || word == "<>" ||
                     (notation == Notation::fievel && (word == "U" || word.starts_with('A') || word.starts_with('E')));
  if (known || notation == Notation::fievel || word != "G") return !known;
  // `G(p)` is an agent's goal.
  const std::size_t start = scanner.position();
  const bool of_formula =
      scanner.accept("(") && !scanner.accept_any({"B", "G", "F", "P", "done", "!"}).empty() && !scanner.peek(",");
  scanner.seek(start);
  return of_formula;
}

Surroundings surroundings(const Span& place, Notation notation) {
  Surroundings found;
  syntax::Scanner scanner(place.source);
  while (!scanner.at_end() && scanner.next() <= place.begin) {
    const std::size_t begin = scanner.next();
    const bool starts_line = scanner.starts_line();
    if (scanner.accept_any({"[]", "<>", "&&", "||"}).empty()) scanner.skip_token();
    const std::string word(scanner.span_from(begin).text());
    if (word == "goal" || word == "assume") found = {true, word == "assume"};
    if (starts_line && scanner.peek(":")) found = {};
    found.before = std::exchange(found.at, word);
    if (word == "ltl") (found.before == ":" ? found.linear : found.misplaced_ltl) = true;
    if (!found.in_formula || !found.applied.empty() || !scanner.peek("(")) continue;
    const std::size_t end = scanner.position();
    scanner.skip_brackets();
    const bool encloses = scanner.position() > place.begin;
    scanner.seek(end);
    if (encloses && std::isalpha(static_cast<unsigned char>(word[0])) != 0 &&
        applies(word, found.linear, notation, scanner))
      found.applied = word;
  }
  return found;
}

std::string hint_for(const std::string& word, bool linear, Notation notation) {
  if (word == "LTL") return "`ltl` stands once, in lower case, straight after the goal's `:`";
  if (word == "&&" || word == "||" || (word == "!" && notation == Notation::agents))
    return "the connectives are `~`, `&`, `|`, `->` and `<->`";
  const auto* entry = std::ranges::find_if(
      foreign, [&](const Foreign& one) { return one.words.find(' ' + word + ' ') != std::string_view::npos; });
  if (entry == foreign.end()) return {};
  const std::string_view branching = notation == Notation::agents ? entry->agents : entry->fievel;
  if (entry->linear.empty()) return fmt::format("for `{}`, write `{}`", word, branching);
  if (linear && entry->linear.starts_with("(f " + word))
    return fmt::format("each `{}` needs brackets of its own", word);
  if (linear && (entry->linear.starts_with(word) || word == "eventually"))
    return fmt::format("`{}` is linear time, so it cannot stand under an operator of branching time", word);
  if (linear) return fmt::format("for `{}`, write `{}`", word, entry->linear);
  if (branching.empty()) return fmt::format("for `{}`, start the goal with `ltl` and write `{}`", word, entry->linear);
  return fmt::format("for `{}`, write `{}` in branching time, or start the goal with `ltl` and write `{}`", word,
                     branching, entry->linear);
}

}  // namespace

Diagnostic with_advice(Diagnostic error, Notation notation) try {
  if (!error.span.source || error.message.starts_with("expected a name")) return error;
  const bool of_syntax = error.message.starts_with("expected") || error.message.ends_with("is no predicate");
  const Surroundings found = surroundings(error.span, notation);
  if (!found.in_formula) return error;
  std::string hint = hint_for(found.misplaced_ltl ? "LTL" : found.applied, found.linear, notation);
  if (!of_syntax && found.applied != "G") return error;
  if (hint.empty()) hint = hint_for(found.at, found.linear, notation);
  // FIEVeL takes an unknown word for a predicate, and stumbles only at what follows it.
  if (hint.empty() && notation == Notation::fievel && error.message.starts_with("expected a connective"))
    hint = hint_for(found.before, found.linear, notation);
  if (!hint.empty()) error.hint = hint;
  return error;
} catch (const InputError&) {
  return error;  // a comment is never closed
}

}  // namespace warrant::temporal
