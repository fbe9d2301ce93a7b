// The entries of `Observes:`.
#include "encoders/agents/program/stages.hpp"

namespace warrant::agents {
namespace {

void require_shared(const Vocabulary& vocabulary, std::size_t agent, const Phrase& atom) {
  const std::size_t arity = atom.parts.size();
  if (vocabulary.predicates.contains({std::nullopt, atom.text, arity})) return;
  if (vocabulary.predicates.contains({agent, atom.text, arity}))
    refuse(atom.span, "`{}` is this agent's own, so it always sees it",
           "a predicate is shared if it is named outside every agent, as under `Predicates:`", atom.text);
  std::vector<std::string> shared;
  for (const Predicate& other : vocabulary.specification.predicates) {
    if (other.agent) continue;
    if (other.name == atom.text) refuse(atom.span, "`{}` takes {} arguments", "", other.name, other.domains.size());
    shared.push_back(other.name);
  }
  refuse(atom.span, "there is no shared predicate `{0}`", "{1}", atom.text,
         suggestion(atom.text, shared, "a predicate is shared if it is named outside every agent"));
}

Observation observation(Vocabulary& vocabulary, const Member& member, const Phrase& entry) {
  require_shared(vocabulary, *member.inside.agent, entry);
  Scope scope(vocabulary, {.constants = member.inside.constants, .property = true, .spreads = true});
  Observation atoms{scope.predicate(entry.text, entry.parts.size(), entry.span)};
  const Predicate& predicate = vocabulary.specification.predicates[atoms.predicate];
  if (vocabulary.procedures.contains(atoms.predicate)) refuse_procedure(predicate, entry.span);
  const auto is_allowed = [&](const auto& bound) {
    return is_anonymous(bound.first) || scope.type_of(bound.first, entry.span).contains(bound.second);
  };
  for (const Phrase& part : entry.parts) {
    const Expr pattern = scope.term(part);
    const Domain& all = predicate.domains[atoms.domains.size()];
    Domain& seen = atoms.domains.emplace_back();
    for (const Expr& value : all) {
      if (Binding found; match(pattern, value, found) && std::ranges::all_of(found, is_allowed)) seen.insert(value);
    }
    const Diagnostic stray{
        part.span, fmt::format("`{}` is never argument {} of `{}`", part.span.text(), atoms.domains.size(), entry.text),
        "its values are " + describe(all, 100)};
    scope.note_stray(part.span, seen.empty() ? std::optional(stray) : std::nullopt);
  }
  return atoms;
}

}  // namespace

void add_observations(Vocabulary& vocabulary, const std::vector<Member>& members, Findings& errors) {
  for (const Member& member : members) {
    if (!member.sections.observed) continue;
    std::vector<Observation>& observed = vocabulary.specification.agents[*member.inside.agent].observed.emplace();
    errors.each(*member.sections.observed,
                [&](const Phrase& entry) { observed.push_back(observation(vocabulary, member, entry)); });
  }
  // The last of a family may well name `coin(I + 1)`, which is nothing.
  for (const auto& [begin, stray] : vocabulary.strays) {
    if (stray) errors.error(stray->span, stray->message, stray->hint);
  }
}

}  // namespace warrant::agents
