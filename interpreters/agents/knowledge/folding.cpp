#include "interpreters/agents/knowledge/folding.hpp"

#include "encoders/agents/knowledge.hpp"

namespace warrant::agents {
namespace {

// The agents whose views a program goes by, if it is that of `K` or `Common`.
std::vector<std::string> knowers_of(Program program) {
  if (program->kind == Term::Kind::sequence && !program->operands.empty()) program = program->operands.back();
  std::vector<std::string> names;
  if (program->kind == Term::Kind::action && program->name.starts_with(view_label))
    names.push_back(program->name.substr(view_label.size()));
  if (program->kind != Term::Kind::choice) return names;
  for (const Program option : program->operands) std::ranges::move(knowers_of(option), std::back_inserter(names));
  return names;
}

bool is_knowledge_box(const Term* term) {
  return term->kind == Term::Kind::box && !knowers_of((*term)[0]).empty();
}

// The box that says what is known, if the term is `K` or `Common`. A conjunct about faults may stand beside it.
const Term* knowledge_box(const Term* term) {
  if (term->kind == Term::Kind::abbreviation && (term->name.starts_with("K(") || term->name.starts_with("Common(")))
    return knowledge_box((*term)[0]);
  if (term->kind != Term::Kind::conjunction || term->operands.size() != 2)
    return is_knowledge_box(term) ? term : nullptr;
  const Term& second = *(*term)[1];
  const bool restarts = second.kind == Term::Kind::box && second[0]->kind == Term::Kind::sequence &&
                        !second[0]->operands.empty() && (*second[0])[0]->name == restart_label;
  return restarts ? (*term)[0] : nullptr;
}

bool is_about_faults(const Term* term) {
  if (term->kind == Term::Kind::negation || term->kind == Term::Kind::test) return is_about_faults((*term)[0]);
  return term->kind == Term::Kind::atom && (term->name == "fault" || term->name == "rests");
}

bool asks_if_reachable(const Term* term) {
  return term->kind == Term::Kind::implication && means_reachable((*term)[0]);
}

}  // namespace

bool means_reachable(Formula formula) {
  const Term& term = *formula;
  return term.kind == Term::Kind::diamond && term[0]->kind == Term::Kind::star && (*term[0])[0]->name == undo_label;
}

const Term* Folding::without_faults(const Term* term) {
  if (is_about_faults(term)) return formulas_.truth();
  if (term->operands.empty() || term->kind == Term::Kind::abbreviation) return term;
  std::vector<const Term*> parts = term->operands;
  if (term->kind != Term::Kind::until) std::erase_if(parts, is_about_faults);
  return formulas_.compose(term->kind, mapped(parts, [&](const Term* part) { return without_faults(part); }));
}

// An approximated goal has lost its names.
Formula Folding::atom_for(const Term& box, std::string name) {
  const std::vector<std::string> knowers = knowers_of(box[0]);
  const bool common = box[0]->kind == Term::Kind::sequence;
  if (name.empty()) {
    const std::string fact = to_string(without_faults(folded(box[1])));
    name = common ? fmt::format("Common({{{}}}, {})", fmt::join(knowers, ", "), fact)
                  : fmt::format("K({}, {})", knowers[0], fact);
  }
  const Formula atom = formulas_.atom(std::move(name));
  if (!common) knowers_[atom] = knowers[0];
  return atom;
}

const Term* Folding::folded(const Term* term) {
  if (!term->modal) return term;
  if (const auto found = known_.find(term); found != known_.end()) return found->second;
  if (const Term* box = knowledge_box(term)) return known_[term] = atom_for(*box, term->name);
  if (asks_if_reachable(term)) return known_[term] = folded((*term)[1]);
  std::vector<const Term*> parts = mapped(term->operands, [&](const Term* part) { return folded(part); });
  if (parts == term->operands) return known_[term] = term;
  return known_[term] = term->kind == Term::Kind::abbreviation ? formulas_.abbreviation(term->name, parts[0])
                                                               : formulas_.compose(term->kind, std::move(parts));
}

Reason Folding::folded(const Reason& reason) {
  const auto is_denial = [](const Reason& part) {
    return part.formula->kind == Term::Kind::negation && !part.parts.empty();
  };
  // The tableau of an `ltl` goal denies what it has guessed.
  if (reason.formula->modal && is_denial(reason) && is_denial(reason.parts[0])) return folded(reason.parts[0].parts[0]);
  if (asks_if_reachable(reason.formula) && reason.parts.size() == 2) return folded(reason.parts[1]);
  Reason result{folded(reason.formula), reason.holds};
  if (result.formula->kind != Term::Kind::atom)
    result.parts = mapped(reason.parts, [&](const Reason& part) { return folded(part); });
  return result;
}

void Folding::fold(Trace& trace) {
  const auto is_hidden = [](Formula modality) { return is_knowledge_box(modality) || means_reachable(modality); };
  for (Stage& stage : trace.stages) {
    stage.reason = folded(stage.reason);
    if (stage.followed != nullptr) stage.followed = is_hidden(stage.followed) ? nullptr : folded(stage.followed);
  }
  if (trace.branch)
    trace.branch = is_hidden(trace.branch->formula) ? std::nullopt : std::optional(folded(*trace.branch));
}

std::optional<std::string> Folding::knower_in(Formula atom) const {
  const auto found = knowers_.find(atom);
  return found == knowers_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace warrant::agents
