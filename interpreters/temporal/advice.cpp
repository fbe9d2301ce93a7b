#include "interpreters/temporal/advice.hpp"

#include <algorithm>
#include <array>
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

// The last two tokens up to the one at the offset, and what kind of entry they are in.
struct Surroundings {
  std::string before;
  std::string at;
  bool in_formula = false;
  bool linear = false;
};

Surroundings surroundings(const Span& place) {
  Surroundings found;
  syntax::Scanner scanner(place.source);
  while (!scanner.at_end() && scanner.next() <= place.begin) {
    const std::size_t begin = scanner.next();
    const bool starts_line = scanner.starts_line();
    if (scanner.accept_any({"[]", "<>", "&&", "||"}).empty()) scanner.skip_token();
    found.before = std::exchange(found.at, std::string(scanner.span_from(begin).text()));
    if (found.at == "goal" || found.at == "assume") {
      found.in_formula = true;
      found.linear = found.at == "assume";
    } else if (starts_line && scanner.peek(":")) {
      found.in_formula = false;
    }
    found.linear = found.linear || found.at == "ltl";
  }
  return found;
}

std::string hint_for(const std::string& word, bool linear, Notation notation) {
  if (word == "ltl" || word == "LTL") return "`ltl` stands once, in lower case, straight after the goal's `:`";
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
  const bool of_syntax = error.message.starts_with("expected") || error.message.ends_with("is no predicate");
  if (!error.span.source || !of_syntax) return error;
  const Surroundings found = surroundings(error.span);
  if (!found.in_formula) return error;
  std::string hint = hint_for(found.at, found.linear, notation);
  // FIEVeL takes an unknown word for a predicate, and stumbles only at what follows it.
  if (hint.empty() && notation == Notation::fievel && error.message.starts_with("expected a connective"))
    hint = hint_for(found.before, found.linear, notation);
  if (!hint.empty()) error.hint = hint;
  return error;
} catch (const InputError&) {
  return error;  // a comment is never closed
}

}  // namespace warrant::temporal
