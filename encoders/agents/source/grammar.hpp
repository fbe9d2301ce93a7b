// The phrases and entries that both dialects write alike. Each function throws InputError unless its phrase comes next.
#pragma once

#include "encoders/agents/source/tree.hpp"
#include "logic/mapped.hpp"

namespace warrant::agents::source {

using syntax::Scanner;
using Kind = Phrase::Kind;

Scanner scanner_for(const SourcePtr& source, bool platform = false);

[[noreturn]] void refuse_fraction(const Span& span);
// Whether it is a call of `abs`, `min` or `max`.
bool is_function(const Phrase& call);

Phrase read_call(Scanner& scanner, std::string_view what);
Phrase read_range(Scanner& scanner);
Phrase read_literal(Scanner& scanner);
Phrase read_query(Scanner& scanner);
// `{query, ...}`, as a conjunction.
Phrase read_conditions(Scanner& scanner, std::string_view what = "`{`", const std::string& hint = {});
Phrase read_plan(Scanner& scanner);
std::optional<Phrase> accept_comparison(Scanner& scanner);

// One or more, with commas between them.
std::vector<Phrase> read_list(Scanner& scanner, const std::function<Phrase()>& read_member);
Name read_path(Scanner& scanner);
// `agent.call`, or either alone as the only phrase.
Leaf read_activity(Scanner& scanner);
// A PR-rule if it `revises`, and otherwise a PG-rule.
Rule read_rule(Scanner& scanner, bool revises);
// A fact, or a rule up to its full stop. Returns its head.
Phrase read_belief(Scanner& scanner, Sections& sections);
// With `linear`, the word `ltl` may be left out.
syntax::Expression read_formula(Scanner& scanner, bool linear = false);
// Skips a name and its arguments, if they come next.
bool skip_call(Scanner& scanner);
bool starts_agent(Scanner& scanner);

bool is_platform_program(const SourcePtr& source);
void read_platform_program(const SourcePtr& source, Sections& sections, File& file);
// Adds the clauses of a file of Prolog.
void load_prolog(const SourcePtr& source, Sections& sections, File& file);
// Adds the clause that starts at the offset, if it is Prolog. Either way the offset moves past what was tried.
bool accept_prolog_clause(const SourcePtr& source, std::size_t& offset, Sections& sections);
// Gives the beliefs and queries of a platform's program the meaning that they have in SWI-Prolog, or refuses them.
void hold_to_prolog(Sections& sections, File& file);

// What `read` gives from here. The scanner stays where it was.
auto looking_at(Scanner& scanner, const auto& read) {
  const std::size_t start = scanner.position();
  auto found = read();
  scanner.seek(start);
  return found;
}

}  // namespace warrant::agents::source
