#include "axioms/matching.hpp"

#include <algorithm>
#include <set>

#include "axioms/unifier.hpp"

namespace warrant::axioms {
namespace {

constexpr std::size_t max_candidates = 100'000;

std::set<const Term*> subterms_of(std::vector<const Term*> pending) {
  std::set<const Term*> seen;
  while (!pending.empty()) {
    const Term* term = pending.back();
    pending.pop_back();
    if (seen.insert(term).second) pending.insert(pending.end(), term->operands.begin(), term->operands.end());
  }
  return seen;
}

// A slot has no value if the normal form dropped its every place.
void add_frames(Match& match, const Pattern& pattern, const Unifier& unifier) {
  for (const Slot& slot : pattern.slots) {
    const auto value = unifier.values.find(slot.term);
    if (value == unifier.values.end()) continue;
    if (!match.failed) match.failed = slot.objection(value->second);
    match.substitution.emplace_back(slot.name, derivations::brief_text(value->second));
  }
}

}  // namespace

void Matcher::each_candidate(const Schema& schema, const std::vector<Formula>& formulas, const Visit& visit) {
  const std::set<const Term*> mentioned = subterms_of(formulas);
  std::map<Choice, bool> named;
  const auto wanted = [&](Choice plan) {
    const auto [place, fresh] = named.try_emplace(plan);
    for (Choice goal = 0; fresh && goal < material_.count(Type::goal); ++goal) {
      const Formula atom = material_.has_plan(goal, plan);
      if (atom->kind == Term::Kind::atom && mentioned.contains(atom)) place->second = true;
    }
    return place->second;
  };
  std::size_t count = 0;
  for (const Form& form : schema.forms) {
    const auto consider = [&](const Binding& binding) {
      if (++count > max_candidates) throw LimitError("the formula names too many plans to match it with a schema");
      visit(form, binding, pattern_of(form, binding, material_));
    };
    Binder(form, material_).each(consider, wanted);
  }
}

std::optional<Match> Matcher::match(const Schema& schema, Formula formula, const std::vector<Formula>& premises) {
  const auto normal = [&](Formula part) { return forms_.of(part); };
  std::vector<Formula> given = mapped(premises, normal);
  std::ranges::sort(given, {}, &Term::id);
  given.push_back(normal(formula));
  const std::set<const Term*> parts = subterms_of(given);
  const bool constants = parts.contains(material_.store.truth()) || parts.contains(material_.store.falsity());
  std::optional<Match> best;
  const auto settled = [&] { return best && !best->failed; };
  each_candidate(schema, given, [&](const Form& form, const Binding& binding, const Pattern& pattern) {
    if (settled()) return;
    std::vector<Formula> wanted = mapped(pattern.premises, normal);
    wanted.push_back(normal(pattern.conclusion));
    Unifier unifier(forms_, constants);
    const auto consider = [&] {
      Match found{&schema, &form, substitution_of(form, binding, material_)};
      if (const Condition* condition = Binder(form, material_).failed(binding)) found.failed = condition->text;
      add_frames(found, pattern, unifier);
      if (!best || !found.failed) best = std::move(found);
      return settled();
    };
    std::vector<Formula> ordered = given;
    do {
      if (unifier.match_each(wanted, ordered, consider)) return;
    } while (std::ranges::next_permutation(ordered.begin(), ordered.end() - 1, {}, &Term::id).found);
  });
  return best;
}

std::vector<Match> Matcher::match_all(const SchemaFile& file, Formula formula) {
  std::vector<Match> matches;
  for (const Schema& schema : file.schemas) {
    if (schema.is_rule()) continue;
    if (std::optional<Match> found = match(schema, formula)) matches.push_back(std::move(*found));
  }
  std::ranges::stable_partition(matches, [](const Match& found) { return !found.failed; });
  return matches;
}

bool Matcher::allowed_as_printed(const Schema& schema, Formula formula) {
  const Schema* printed = built_in(BuiltIn::printed).find(schema.name);
  if (printed == nullptr || (&schema != printed && &schema != built_in(BuiltIn::sound).find(schema.name))) return false;
  const std::optional<Match> found = match(*printed, formula);
  return found && !found->failed;
}

std::optional<std::string> Matcher::nearest(const Schema& schema, Formula formula) {
  const std::set<const Term*> mentioned = subterms_of({forms_.of(formula)});
  std::optional<std::string> best;
  std::ptrdiff_t most = 0;
  Formulas& store = material_.store;
  each_candidate(schema, {forms_.of(formula)}, [&](const Form& form, const Binding& binding, const Pattern& pattern) {
    const std::ptrdiff_t shared = std::ranges::count_if(subterms_of({pattern.claim}), [&](const Term* term) {
      return !term->name.empty() && mentioned.contains(term);
    });
    if (shared <= most || Binder(form, material_).failed(binding) != nullptr) return;
    most = shared;
    const auto letter = [&](const Slot& slot) {
      return slot.type == Type::formula ? store.atom(slot.name) : store.action(slot.name);
    };
    best = derivations::brief_text(pattern.instance(mapped(pattern.slots, letter), store));
  });
  return best;
}

}  // namespace warrant::axioms
