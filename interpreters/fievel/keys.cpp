#include "interpreters/fievel/keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warrant::fievel {
namespace {

// The goal, with one new variable for the attribute in each of the atoms.
std::string quantified_form(const Institution& institution, const Span& goal, const std::vector<Omission>& atoms) {
  const Attribute& attribute = atoms[0].attribute;
  std::string variable = "the_" + attribute.name;
  while (goal.text().find(variable) != std::string_view::npos) variable += '_';
  std::string text;
  std::size_t copied = goal.begin;
  for (const Omission& omission : atoms) {
    const bool bracketed = omission.atom.text().ends_with(')');
    text += Span{goal.source, copied, omission.atom.end - (bracketed ? 1 : 0)}.text();
    const bool first = !bracketed || text[text.find_last_not_of(" \t\n")] == '(';
    text += fmt::format("{}{}{}={})", bracketed ? "" : "(", first ? "" : ", ", attribute.name, variable);
    copied = omission.atom.end;
  }
  text += Span{goal.source, copied, goal.end}.text();
  return fmt::format("forall {} in {}: {}", variable, institution.sorts[attribute.sort].name,
                     one_line({Source::from_text("", text), 0, text.size()}));
}

class KeylessSearch {
 public:
  explicit KeylessSearch(const Institution& institution) : institution_(institution) {
    for (const Power& power : institution.powers) search(power.condition, {}, power.status);
    for (const Obligation& obligation : institution.obligations) {
      for (const Condition* condition : {&obligation.start, &obligation.fulfillment, &obligation.violation}) {
        search(*condition, {}, obligation.status);
      }
    }
    for (const EventType& event : institution.events) {
      search(event.precondition, {});
      for (const Effect& effect : event.effects) search(effect.condition, effect.binders);
    }
    for (const Convention& convention : institution.conventions) search(convention.condition, {});
    for (const FairEvent& fair : institution.fairness) search(fair.condition, fair.binders);
    for (const Claim& claim : institution.claims) search(claim.formula, {});
    for (const Claim& assumption : institution.assumptions) search(assumption.formula, {});
  }

  Diagnostics found;

 private:
  // `owner` is the status function that the condition belongs to.
  void search(const Condition& condition, std::vector<Binder> bound, std::optional<std::size_t> owner = {}) {
    const auto is_left_out = [](Operand argument) { return argument.index == anyone; };
    if (condition.kind == Condition::Kind::phase && std::ranges::all_of(condition.pattern.arguments, is_left_out)) {
      check(condition, bound, owner);
    }
    if (condition.binder.over_status) bound.push_back(condition.binder);
    for (const Condition& part : condition.parts) search(part, bound, owner);
  }

  void check(const Condition& atom, const std::vector<Binder>& bound, std::optional<std::size_t> owner) {
    const Obligation& obligation = institution_.obligations[atom.pattern.type];
    std::vector<std::string> own_key;
    bool several = false;
    for (const Attribute& attribute : obligation.attributes) {
      if (!attribute.in_key) continue;
      own_key.push_back(attribute.name + '=' + attribute.name);
      several = several || institution_.sorts[attribute.sort].members.size() > 1;
    }
    if (!several) return;
    const std::string word = obligation.name.substr(obligation.name.find('.') + 1);
    const auto at_hand = std::ranges::find_if(
        bound, [&](const Binder& binder) { return binder.over_status && binder.range == obligation.status; });
    if (at_hand != bound.end()) {
      found.error(atom.span, fmt::format("`{}` has no key, so it need not be that of `{}`", word, at_hand->name),
                  fmt::format("write `{}.{}`, or quantify again for any instance", at_hand->name, word));
    } else if (owner == obligation.status) {
      found.error(atom.span, fmt::format("`{}` has no key, so it may be that of any instance", word),
                  fmt::format("for this instance's, write `{}({})`; for any, quantify with `exists p in {}`", word,
                              fmt::join(own_key, ", "), institution_.statuses[obligation.status].name));
    }
  }

  const Institution& institution_;
};

}  // namespace

std::string advise_quantifier(const Institution& institution, const Span& goal, const std::vector<Omission>& atoms) {
  return fmt::format("for the same one, write `{}`, or that with `exists`; else give each atom its own `exists`",
                     quantified_form(institution, goal, atoms));
}

void refuse_keyless_obligations(const Institution& institution) {
  KeylessSearch(institution).found.throw_if_failed();
}

}  // namespace warrant::fievel
