#include "axioms/pattern.hpp"

#include <algorithm>
#include <unordered_set>

#include "encoders/derivations/normal_form.hpp"
#include "encoders/syntax/while_programs.hpp"

namespace warrant::axioms {
namespace {

constexpr char slot_mark = '?';
constexpr std::size_t max_slots = 1'000;
constexpr std::size_t max_quantified_parts = 200'000;

const Term* folded(Term::Kind kind, std::vector<const Term*> parts, Formulas& store) {
  if (kind == Term::Kind::conjunction || kind == Term::Kind::disjunction) return derivations::flat(store, kind, parts);
  if (kind == Term::Kind::negation) {
    if (parts[0] == store.truth()) return store.falsity();
    if (parts[0] == store.falsity()) return store.truth();
    if (parts[0]->kind == Term::Kind::negation) return (*parts[0])[0];
  }
  return store.compose(kind, std::move(parts));
}

// Whether an atom such as `B(p or q)` or `G(-p)` has one of the names between its brackets.
bool speaks_of(const std::string& atom, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    for (std::size_t at = atom.find(name, 2); at != std::string::npos; at = atom.find(name, at + 1)) {
      const char before = atom[at - 1];
      const char after = atom[at + name.size()];
      if ((before == '(' || before == ' ' || before == '-') && (after == ')' || after == ' ')) return true;
    }
    return false;
  });
}

class Filler {
 public:
  Filler(const Form& form, Material& material) : form_(form), material_(material) {}

  std::vector<Slot> slots;

  const Term* fill(const syntax::Expression& expression, const Binding& binding) {
    if (expression.detail.has_value()) return leaf(expression, binding);
    std::vector<const Term*> parts = operands(expression, binding);
    if (expression.kind == syntax::Expression::diamond_and_box) return store_.diamond_and_box(parts[0], parts[1]);
    return folded(expression.kind, std::move(parts), store_);
  }

 private:
  std::vector<const Term*> operands(const syntax::Expression& expression, const Binding& binding) {
    return mapped(expression.operands, [&](const syntax::Expression& operand) { return fill(operand, binding); });
  }

  const Term* leaf(const syntax::Expression& expression, const Binding& binding) {
    using enum Leaf::Kind;
    const Leaf& detail = leaf_of(expression);
    if (detail.kind == word) return named(expression.name, operands(expression, binding));
    if (detail.kind == all || detail.kind == any) return quantified(expression, binding);
    if (detail.kind == plan) {
      const std::optional<Choice> aim = detail.letter ? std::optional(binding[detail.letter->id]) : std::nullopt;
      return material_.has_plan(aim, plan_under(detail.plan, binding, material_));
    }
    const auto [id, negated] = *detail.letter;
    if (form_.letters[id].is_frame()) return slot(id, binding);
    const Type type = form_.letters[id].type;
    if (detail.kind == goal) return material_.goal(type, binding[id], negated);
    if (expression.kind == Term::Kind::action)
      return material_.label(type, negated ? material_.opposite(binding[id]) : binding[id]);
    const Formula believed = material_.belief(type, binding[id]);
    return negated ? folded(Term::Kind::negation, {believed}, store_) : believed;
  }

  const Term* named(const std::string& word, const std::vector<const Term*>& parts) {
    if (word == "step") return store_.step();
    if (word == "halted") return store_.halted();
    if (word == "always") return store_.always(parts[0]);
    if (word == "possibly") return store_.possibly(parts[0]);
    if (word == "inevitably") return store_.inevitably(parts[0]);
    const Program defined = syntax::while_program(word, parts, store_);
    return defined != nullptr ? defined : store_.atom(word);
  }

  Formula quantified(const syntax::Expression& expression, const Binding& binding) {
    const Leaf& quantifier = leaf_of(expression);
    std::vector<Formula> parts;
    Binder(form_, material_).each_within(quantifier, binding, [&](const Binding& inner) {
      if (++quantified_parts_ > max_quantified_parts)
        throw LimitError(fmt::format("`all` and `any` give more than {} parts", max_quantified_parts));
      parts.push_back(fill(expression.operands[0], inner));
    });
    return folded(quantifier.kind == Leaf::Kind::all ? Term::Kind::conjunction : Term::Kind::disjunction, parts,
                  store_);
  }

  const Term* slot(LetterId id, const Binding& binding) {
    const Letter& letter = form_.letters[id];
    const auto [place, fresh] = places_.try_emplace({id, letter.index ? binding[*letter.index] : 0}, slots.size());
    if (!fresh) return slots[place->second].term;
    if (slots.size() == max_slots) throw LimitError(fmt::format("an instance has more than {} frames", max_slots));
    Slot made{letter.name, letter.type};
    if (letter.index) made.name = fmt::format("{}_{}", letter.name.substr(0, letter.name.rfind('_')), ++members_[id]);
    // The number keeps a member `ψ_1` apart from a letter `ψ_1`.
    const std::string symbol = fmt::format("{}{}", slot_mark, slots.size());
    made.term = letter.type == Type::formula ? store_.atom(symbol) : store_.action(symbol);
    for (const Ban& ban : form_.bans) {
      if (ban.subject != id) continue;
      if (ban.kind == Ban::Kind::all_but_tests) {
        made.only_tests = true;
      } else {
        made.vetoes.push_back({ban.kind, ban.text, banned_names(ban, binding), !ban.object});
      }
    }
    return slots.emplace_back(std::move(made)).term;
  }

  std::vector<std::string> banned_names(const Ban& ban, const Binding& binding) {
    if (!ban.object) return {};
    const Type type = form_.letters[*ban.object].type;
    const Choice object = binding[*ban.object];
    if (ban.kind == Ban::Kind::letter)
      return {type == Type::literal ? material_.text(Type::atom, object / 2) : material_.text(type, object)};
    std::vector<std::string> names;
    for (Choice outcome = 0; outcome < material_.outcomes.size(); ++outcome) {
      Choice owner = type == Type::outcome ? outcome : material_.outcomes[outcome].owner;
      if (type == Type::action) owner = material_.preconditions[owner].owner;
      if (owner != object) continue;
      for (const Material::Literal& literal : material_.outcomes[outcome].literals) {
        names.push_back(ban.kind == Ban::Kind::goal ? material_.goal(literal)->name
                                                    : material_.text(Type::atom, literal.atom));
      }
    }
    return names;
  }

  const Form& form_;
  Material& material_;
  Formulas& store_ = material_.store;
  std::map<std::pair<LetterId, Choice>, std::size_t> places_;
  std::map<LetterId, std::size_t> members_;
  std::size_t quantified_parts_ = 0;
};

}  // namespace

bool is_slot(const Term* term) {
  return term->name.starts_with(slot_mark);
}

bool Veto::forbids(const Term& symbol, Type type) const {
  using Kind = Term::Kind;
  const std::string& name = symbol.name;
  const bool atom = symbol.kind == Kind::atom;
  const bool belief = atom && name.starts_with("B(");
  const bool goal = atom && name.starts_with("G(");
  const bool init = atom && name == "init";  // It speaks of everything.
  const bool listed = std::ranges::count(names, name) > 0;
  switch (kind) {
    case Ban::Kind::modality:
      return symbol.kind == Kind::box || symbol.kind == Kind::diamond || symbol.kind == Kind::until;
    case Ban::Kind::star:
      return symbol.kind == Kind::star || symbol.kind == Kind::until;
    case Ban::Kind::test:
      return symbol.kind == Kind::test;
    case Ban::Kind::converse:
      return symbol.kind == Kind::converse;
    case Ban::Kind::letter:
      return listed || ((belief || goal) && speaks_of(name, names));
    case Ban::Kind::plan:
      return atom && name != "x" && !belief && !goal;
    case Ban::Kind::x:
      return atom && !name.starts_with("P(") && !belief && !goal;
    case Ban::Kind::belief:
      return init || (belief && (every_name || speaks_of(name, names)));
    case Ban::Kind::goal:
      return init || (goal && (every_name || listed));
    default:
      return symbol.kind != (type == Type::formula ? Kind::atom : Kind::action);
  }
}

std::optional<std::string> Slot::objection(const Term* value) const {
  if (only_tests && value->kind != Term::Kind::test) return name + " is a test";
  std::unordered_set<const Term*> seen;
  for (std::vector<const Term*> pending{value}; !pending.empty() && !vetoes.empty();) {
    const Term* symbol = pending.back();
    pending.pop_back();
    if (!seen.insert(symbol).second) continue;
    for (const Veto& veto : vetoes) {
      if (!veto.forbids(*symbol, type)) continue;
      const std::string culprit = symbol->name.empty() ? "" : fmt::format(" (it has {})", symbol->name);
      return fmt::format("{} {}{}", name, veto.text, culprit);
    }
    pending.insert(pending.end(), symbol->operands.begin(), symbol->operands.end());
  }
  return std::nullopt;
}

Formula Pattern::instance(const std::vector<const Term*>& values, Formulas& store) const {
  std::unordered_map<const Term*, const Term*> images;
  for (std::size_t i = 0; i < slots.size(); ++i) images[slots[i].term] = values[i];
  const std::function<const Term*(const Term*)> image = [&](const Term* term) {
    if (const auto known = images.find(term); known != images.end()) return known->second;
    if (term->operands.empty()) return term;
    return images[term] = folded(term->kind, mapped(term->operands, std::cref(image)), store);
  };
  return image(claim);
}

Pattern pattern_of(const Form& form, const Binding& binding, Material& material) {
  Filler filler(form, material);
  Pattern pattern{mapped(form.premises, [&](const syntax::Expression& text) { return filler.fill(text, binding); })};
  pattern.claim = pattern.conclusion = filler.fill(form.conclusion, binding);
  Formulas& store = material.store;
  if (!form.premises.empty())
    pattern.claim = store.implication(store.always(store.conjunction(pattern.premises)), pattern.conclusion);
  pattern.slots = std::move(filler.slots);
  return pattern;
}

}  // namespace warrant::axioms
