// Where a system leaves some states unknown, a formula has three values. Two ordinary formulas stand for it: one that
// holds where it is certainly true, and one that fails where it is certainly false.
//
// Bruns and Godefroid, "Generalized model checking: reasoning about partial state spaces", CONCUR 2000.
#include <algorithm>
#include <map>
#include <set>

#include "encoders/agents/properties.hpp"

namespace warrant::agents {
namespace {

// Whether there is a step is known, even if where it leads is not.
bool asks_if_enabled(const Term& modality) {
  return modality[0]->kind == Term::Kind::action && modality[1]->kind != Term::Kind::atom &&
         modality[1]->operands.empty();
}

class Approximation {
 public:
  Approximation(Formulas& formulas, Formula unknown) : formulas_(formulas), unknown_(unknown) {}

  // For a state that is known.
  Formula formula(Formula f, bool pessimistic) {
    if (!f->modal) return f;
    Formula& known = formulas_seen_[{f, pessimistic}];
    return known != nullptr ? known : known = rebuilt(*f, pessimistic);
  }

 private:
  // For a state that may be unknown.
  Formula guarded(Formula f, bool pessimistic) {
    const Formula inner = formula(f, pessimistic);
    return pessimistic ? formulas_.conjunction({formulas_.negation(unknown_), inner})
                       : formulas_.disjunction({unknown_, inner});
  }

  Formula rebuilt(const Term& f, bool pessimistic) {
    using enum Term::Kind;
    switch (f.kind) {
      case negation:
        return formulas_.negation(formula(f[0], !pessimistic));
      case implication:
        return formulas_.implication(formula(f[0], !pessimistic), formula(f[1], pessimistic));
      case equivalence:
        return formula(formulas_.conjunction({formulas_.implication(f[0], f[1]), formulas_.implication(f[1], f[0])}),
                       pessimistic);
      case abbreviation:
        return formula(f[0], pessimistic);
      case until:
        return formulas_.all_until(formula(f[0], pessimistic), guarded(f[1], pessimistic));
      case box:
      case diamond: {
        if (asks_if_enabled(f)) return &f;
        const Program paths = program(f[0], (f.kind == box) == pessimistic);
        return f.kind == box ? formulas_.box(paths, guarded(f[1], pessimistic))
                             : formulas_.diamond(paths, guarded(f[1], pessimistic));
      }
      default:
        std::vector<Formula> operands;
        for (const Formula operand : f.operands) operands.push_back(formula(operand, pessimistic));
        return f.kind == conjunction ? formulas_.conjunction(std::move(operands))
                                     : formulas_.disjunction(std::move(operands));
    }
  }

  // With `possible`, every path that the program might take: one that meets an unknown state ends there.
  Program program(Program p, bool possible) {
    using enum Term::Kind;
    if (p->kind == action) return p;
    if (p->kind == test) return formulas_.test(formula((*p)[0], !possible));
    std::vector<Program> parts;
    for (const Program part : p->operands) {
      const bool skippable = possible && p->kind == sequence && !parts.empty();
      parts.push_back(skippable ? formulas_.choice({program(part, possible), formulas_.test(unknown_)})
                                : program(part, possible));
    }
    if (p->kind == star) return formulas_.star(parts[0]);
    return p->kind == sequence ? formulas_.sequence(std::move(parts)) : formulas_.choice(std::move(parts));
  }

  Formulas& formulas_;
  Formula unknown_;
  std::map<std::pair<Formula, bool>, Formula> formulas_seen_;
};

// For a program, whether its tests are so.
bool is_universal(const Term* term, bool positive, std::set<std::pair<const Term*, bool>>& seen) {
  using enum Term::Kind;
  if (!term->modal || !seen.emplace(term, positive).second) return true;
  const auto holds = [&](std::size_t index, bool same) { return is_universal((*term)[index], positive == same, seen); };
  if (term->kind == negation) return holds(0, false);
  if (term->kind == implication) return holds(0, false) && holds(1, true);
  if (term->kind == equivalence) return holds(0, true) && holds(0, false) && holds(1, true) && holds(1, false);
  if (term->kind == box || term->kind == diamond) {
    return asks_if_enabled(*term) ||
           ((term->kind == box) == positive && holds(0, term->kind == diamond) && holds(1, true));
  }
  if (term->kind == until && !positive) return false;
  return std::ranges::all_of(term->operands,
                             [&](const Term* operand) { return is_universal(operand, positive, seen); });
}

}  // namespace

bool is_universal(Formula formula) {
  std::set<std::pair<const Term*, bool>> seen;
  return is_universal(formula, true, seen);
}

Formula approximate(Formulas& formulas, Formula formula, Formula unknown, bool pessimistic) {
  return Approximation(formulas, unknown).formula(formula, pessimistic);
}

}  // namespace warrant::agents
