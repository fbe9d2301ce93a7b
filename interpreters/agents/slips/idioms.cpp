// Phrases that mean something else in other languages.
#include "interpreters/agents/slips/checks.hpp"

namespace warrant::agents::slips {
namespace {

bool has_instances(const Phrase& phrase) {
  return phrase.is_domain() || std::ranges::any_of(phrase.parts, [&](const Phrase& part) {
           return (phrase.kind == Phrase::Kind::call && source::is_variable(part)) || has_instances(part);
         });
}

void check_choice(const Phrase& choice) {
  if (choice.parts.size() != 1) return;
  const std::vector<Phrase>& members = choice.parts[0].parts;
  if (members.size() > 1 && !std::ranges::all_of(members, has_instances))
    refuse(choice.span, "this is one set, so all of these hold together",
           "write a set for each alternative, as in `one_of {{car}}, {{bus}}`");
}

// No action of the file's own takes a set.
void check_receivers(const Phrase& call) {
  if (call.text != "Broadcast" || call.parts.empty() || call.parts[0].kind != Phrase::Kind::set) return;
  for (const Phrase& member : call.parts[0].parts) {
    if (member.is_name() && member.text == "self")
      refuse(member.span, "a `Broadcast` leaves out its sender", "add a step `Send(self, ...)`");
  }
}

// `light = green` and `level(X) = 1` read as if a belief had a value, and are false whatever is believed.
void check_equation(const Phrase& comparison, const Text& text) {
  const auto is_itself = [&](const Phrase& term) {
    const bool stands_for_another = source::is_variable(term) || text.definitions.contains(term.text) ||
                                    (term.text == "self" && !text.file.agents.empty());
    return term.kind == Phrase::Kind::call && !(term.is_name() && stands_for_another);
  };
  for (std::size_t side = 0; side < 2; ++side) {
    const Phrase& term = comparison.parts[side];
    const Phrase& other = comparison.parts[1 - side];
    const bool fixed = is_itself(other) || other.kind == Phrase::Kind::number || other.kind == Phrase::Kind::string;
    if (!source::calculates(comparison, side) && is_itself(term) && fixed && term.text != other.text)
      refuse(comparison.span, "`{}` is a term with no value of its own, so it is never `{}`",
             "ask for a belief, as in `light(green)`, or define the name under `Domains:`", term.span.text(),
             other.span.text());
  }
}

}  // namespace

void check_idioms(const Text& text, Findings& findings) {
  for (const source::Sections* sections : text.sections) findings.each(sections->choices, check_choice);
  findings.each(text.phrases, [&](const Occurrence& where) {
    const Phrase& phrase = *where.phrase;
    if (phrase.kind == Phrase::Kind::comparison && !where.prolog && !where.pattern) check_equation(phrase, text);
    if (where.parent != nullptr && where.parent->kind > Phrase::Kind::test) check_receivers(phrase);
    if (phrase.kind == Phrase::Kind::call && !phrase.parts.empty() && source::is_one_of(phrase.text, {"Java", "JAVA"}))
      refuse(phrase.span, "a Java action cannot be verified, since its effect is outside the program",
             "replace it by a belief update with the effects that it may have, or by `Environment:` events");
  });
}

}  // namespace warrant::agents::slips
