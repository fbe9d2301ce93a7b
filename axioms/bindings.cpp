#include "axioms/bindings.hpp"

#include <algorithm>

namespace warrant::axioms {
namespace {

constexpr std::size_t max_assignments = 5'000'000;

Choice choice_under(SignedLetter query, const Binding& binding, const Material& material) {
  return query.negated ? material.opposite(binding[query.id]) : binding[query.id];
}

}  // namespace

void Binder::each(const Visit& visit, const std::function<bool(Choice)>& wanted) {
  binding_.assign(form_.letters.size(), unset);
  std::vector<Stage> stages;
  const auto add_definitions = [&](bool of_rules) {
    for (const Condition& condition : form_.conditions) {
      const Relation* relation = condition.alternatives.data();
      if (condition.defines() && (form_.letters[relation->subject].type == Type::rule) == of_rules)
        stages.emplace_back([this, relation](const Then& then) { solve(*relation, then); });
    }
  };
  add_definitions(true);
  for (const Pieces& pieces : form_.plans) {
    stages.emplace_back([&](const Then& then) {
      if (is_settled(pieces)) return then();
      for (Choice plan = 0; plan < material_.count(Type::plan); ++plan) {
        if (!wanted || wanted(plan)) fit(pieces, material_.steps(plan), then);
      }
    });
  }
  add_definitions(false);
  for (LetterId id = 0; id < form_.letters.size(); ++id) {
    if (!form_.letters[id].is_frame() && !form_.letters[id].bound)
      stages.emplace_back([this, id](const Then& then) { range_over(id, then); });
  }
  run(stages, 0, [&] { visit(binding_); });
}

void Binder::each_within(const Leaf& quantifier, const Binding& outer, const Visit& visit) {
  binding_ = outer;
  std::vector<Stage> stages;
  for (const Condition& condition : quantifier.conditions) {
    if (condition.defines()) stages.emplace_back([&](const Then& then) { solve(condition.alternatives[0], then); });
  }
  for (const LetterId id : quantifier.binders)
    stages.emplace_back([this, id](const Then& then) { range_over(id, then); });
  run(stages, 0, [&] {
    if (std::ranges::all_of(quantifier.conditions, [&](const Condition& condition) { return holds(condition); }))
      visit(binding_);
  });
}

const Condition* Binder::failed(const Binding& binding) {
  binding_ = binding;
  for (const Condition& condition : form_.conditions) {
    if (!condition.defines() && !holds(condition)) return &condition;
  }
  return nullptr;
}

void Binder::run(const std::vector<Stage>& stages, std::size_t next, const Then& then) {
  if (next == stages.size()) return then();
  stages[next]([&] { run(stages, next + 1, then); });
}

bool Binder::holds(const Condition& condition) {
  return std::ranges::any_of(condition.alternatives, [&](const Relation& relation) {
    bool found = false;
    solve(relation, [&] { found = true; });
    return found != relation.negated;
  });
}

void Binder::assign(SignedLetter letter, Choice choice, const Then& then) {
  if (++steps_ > max_assignments) throw LimitError("the schema's letters have too many values to try");
  if (letter.negated) choice = material_.opposite(choice);
  if (binding_[letter.id] == choice) return then();
  if (binding_[letter.id] != unset) return;
  binding_[letter.id] = choice;
  then();
  binding_[letter.id] = unset;
}

void Binder::range_over(LetterId letter, const Then& then) {
  if (binding_[letter] != unset) return then();
  for (Choice choice = 0; choice < material_.count(form_.letters[letter].type); ++choice)
    assign({letter}, choice, then);
}

bool Binder::is_settled(const Pieces& pieces) const {
  return std::ranges::all_of(pieces, [&](const Piece& piece) {
    return binding_[piece.letter.id] != unset && is_settled(piece.body) && is_settled(piece.otherwise);
  });
}

void Binder::fit(std::span<const Piece> pieces, std::span<const Material::Step> steps, const Then& then) {
  if (pieces.empty()) {
    if (steps.empty()) then();
    return;
  }
  const Piece& piece = pieces[0];
  if (piece.kind == Piece::Kind::plan) {
    for (std::size_t length = pieces.size() == 1 ? steps.size() : 0; length <= steps.size(); ++length) {
      const auto taken = steps.first(length);
      assign(piece.letter, material_.plan_of({taken.begin(), taken.end()}),
             [&] { fit(pieces.subspan(1), steps.subspan(length), then); });
    }
    return;
  }
  if (steps.empty() || steps[0].kind != piece.kind) return;
  const Then rest = [&] { fit(pieces.subspan(1), steps.subspan(1), then); };
  const Then otherwise = [&] { fit(piece.otherwise, material_.steps(steps[0].otherwise), rest); };
  assign(piece.letter, steps[0].subject, [&] { fit(piece.body, material_.steps(steps[0].body), otherwise); });
}

// Ignores the relation's sign.
void Binder::solve(const Relation& relation, const Then& then) {
  using enum Relation::Kind;
  range_over(relation.subject, [&] {
    const Choice subject = binding_[relation.subject];
    if (relation.kind == same_plan) return fit(relation.body, material_.steps(subject), then);
    if (relation.kind == planning_rule || relation.kind == revision_rule) {
      const Material::Rule& rule = material_.rules[subject];
      const Then body = [&] { fit(relation.body, material_.steps(rule.body), then); };
      const Then guard = [&] { assign(relation.object, rule.guard, body); };
      if (rule.revises != (relation.kind == revision_rule)) return;
      return rule.revises ? fit(relation.head, material_.steps(rule.head), guard)
                          : assign({relation.goal}, rule.head, guard);
    }
    const bool unary = relation.kind == abstract || relation.kind == only_goal;
    range_over(unary ? relation.subject : relation.object.id, [&] {
      if (related(relation)) then();
    });
  });
}

bool Binder::related(const Relation& relation) const {
  using enum Relation::Kind;
  const Choice subject = binding_[relation.subject];
  if (relation.kind == abstract) return material_.is_abstract(subject);
  if (relation.kind == only_goal) return material_.count(Type::goal) == 1;
  const Choice object = choice_under(relation.object, binding_, material_);
  const Type subject_type = form_.letters[relation.subject].type;
  const Type object_type = form_.letters[relation.object.id].type;
  if (relation.kind == equal) return subject == object;
  if (relation.kind == starts_with) {
    if (material_.steps(subject).empty()) return false;
    const Material::Step& first = material_.steps(subject)[0];
    if ((first.kind == Piece::Kind::action) != (object_type == Type::action)) return false;
    const bool branches = first.kind == Piece::Kind::conditional || first.kind == Piece::Kind::loop;
    return first.subject == object || (branches && first.subject == material_.opposite(object));
  }
  if (relation.kind == overlaps) {
    const Material::Part& one = material_.preconditions[subject];
    const Material::Part& other = material_.preconditions[object];
    return subject != object && one.owner == other.owner &&
           std::ranges::none_of(one.literals, [&](const Material::Literal& literal) {
             return std::ranges::count(other.literals, Material::Literal{literal.atom, !literal.positive}) > 0;
           });
  }
  if (subject_type == Type::literal)
    return std::ranges::count(material_.literals(object_type, object), material_.literals(subject_type, subject)[0]) >
           0;
  const Choice precondition = subject_type == Type::outcome ? material_.outcomes[subject].owner : subject;
  return object == (object_type == Type::action ? material_.preconditions[precondition].owner : precondition);
}

Choice plan_under(const Pieces& pieces, const Binding& binding, Material& material) {
  std::vector<Material::Step> steps;
  for (const Piece& piece : pieces) {
    const Choice choice = choice_under(piece.letter, binding, material);
    if (piece.kind == Piece::Kind::plan) {
      steps.insert(steps.end(), material.steps(choice).begin(), material.steps(choice).end());
    } else {
      steps.push_back({piece.kind, choice, plan_under(piece.body, binding, material),
                       plan_under(piece.otherwise, binding, material)});
    }
  }
  return material.plan_of(std::move(steps));
}

Substitution substitution_of(const Form& form, const Binding& binding, const Material& material) {
  Substitution letters;
  for (LetterId id = 0; id < binding.size(); ++id) {
    if (binding[id] != unset)
      letters.emplace_back(form.letters[id].name, material.text(form.letters[id].type, binding[id]));
  }
  return letters;
}

}  // namespace warrant::axioms
