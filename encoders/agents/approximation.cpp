// Where a system leaves some states unknown, a formula has three values. Two ordinary formulas stand for it: one that
// holds where it is certainly true, and one that fails where it is certainly false.
//
// Bruns and Godefroid, "Generalized model checking: reasoning about partial state spaces", CONCUR 2000.
#include "encoders/agents/properties.hpp"

namespace warrant::agents {
namespace {

// Finds the formulas that have one value in every system, so that no fault can matter to them.
class Constants {
 public:
  // Goes through the truth table over the formula's atoms and modalities, which grows as they are met.
  std::optional<bool> of(Formula f) {
    if (const auto known = values_.find(f); known != values_.end()) return known->second;
    Columns columns;
    std::optional<bool> value = holds(*f, 0, columns);
    for (unsigned row = 1; value && (columns.size() > max_columns || row < 1U << columns.size()); ++row) {
      if (columns.size() > max_columns || holds(*f, row, columns) != value) value.reset();
    }
    return values_[f] = value;
  }

 private:
  using Columns = std::map<Formula, std::size_t>;
  static constexpr std::size_t max_columns = 8;

  bool holds(const Term& f, unsigned row, Columns& columns) {
    using enum Term::Kind;
    const auto part = [&](Formula operand) { return holds(*operand, row, columns); };
    if (f.kind == negation) return !part(f[0]);
    if (f.kind == implication) return !part(f[0]) || part(f[1]);
    if (f.kind == equivalence) return part(f[0]) ? part(f[1]) : !part(f[1]);
    if (f.kind == conjunction || f.kind == abbreviation) return std::ranges::all_of(f.operands, part);
    if (f.kind == disjunction) return std::ranges::any_of(f.operands, part);
    // `[P]true`, `A[f until true]`, `<P>false`, and either constant after a star.
    const std::optional<bool> body = f.kind == box || f.kind == diamond || f.kind == until ? of(f[1]) : std::nullopt;
    if (body && (*body == (f.kind != diamond) || f[0]->kind == star)) return *body;
    const std::size_t column = columns.try_emplace(&f, columns.size()).first->second;
    return column < max_columns && (row >> column & 1U) != 0;
  }

  std::map<Formula, std::optional<bool>> values_;
};

struct Approximation {
  Formulas& formulas;
  Formula unknown;
  Constants constants;
  std::map<std::pair<Formula, bool>, Formula> seen;
  bool universal = true;  // each modality so far had to take account of every path that is possible

  // For a state that is known.
  Formula formula(Formula f, bool pessimistic) {
    if (!f->modal) return f;
    if (const std::optional<bool> value = constants.of(f)) return *value ? formulas.truth() : formulas.falsity();
    Formula& known = seen[{f, pessimistic}];
    return known != nullptr ? known : known = rebuilt(*f, pessimistic);
  }

  // The worst or the best case where `fault` holds, and elsewhere `f`.
  Formula guarded(Formula fault, Formula f, bool pessimistic) {
    return pessimistic ? formulas.conjunction({formulas.negation(fault), f}) : formulas.disjunction({fault, f});
  }

  Formula rebuilt(const Term& f, bool pessimistic) {
    using enum Term::Kind;
    const auto same = [&](Formula operand) { return formula(operand, pessimistic); };
    if (f.kind == negation) return formulas.negation(formula(f[0], !pessimistic));
    if (f.kind == implication) return formulas.implication(formula(f[0], !pessimistic), same(f[1]));
    if (f.kind == equivalence)
      return same(formulas.conjunction({formulas.implication(f[0], f[1]), formulas.implication(f[1], f[0])}));
    if (f.kind == abbreviation) return same(f[0]);
    if (f.kind == conjunction || f.kind == disjunction) return formulas.compose(f.kind, mapped(f.operands, same));
    // Whether there is a step is known, even if where it leads is not.
    if (f[0]->kind == action && constants.of(f[1])) return formulas.compose(f.kind, {f[0], same(f[1])});
    const bool possible = (f.kind != diamond) == pessimistic;
    universal = universal && possible;
    const Term* way = f.kind == until ? same(f[0]) : program(f[0], possible);
    return formulas.compose(f.kind, {way, guarded(unknown, same(f[1]), pessimistic)});
  }

  // With `possible`, every path that the program might take: one that meets an unknown state ends there.
  Program program(Program p, bool possible) {
    using enum Term::Kind;
    if (p->kind == action) return p;
    if (p->kind == test) return formulas.test(formula((*p)[0], !possible));
    std::vector<Program> parts = mapped(p->operands, [&](Program part) { return program(part, possible); });
    for (std::size_t i = 1; possible && p->kind == sequence && i < parts.size(); ++i)
      parts[i] = formulas.choice({parts[i], formulas.test(unknown)});
    return p->kind == abbreviation ? parts[0] : formulas.compose(p->kind, parts);
  }
};

}  // namespace

bool is_universal(Formula formula) {
  Formulas scratch;
  Approximation approximation{scratch, scratch.falsity()};
  approximation.formula(formula, true);
  return approximation.universal;
}

Formula approximate(const Encoding& encoding, Formula formula, Approximating how) {
  Formulas& formulas = *encoding.formulas;
  const Circuit& circuit = encoding.circuit;
  if (!encoding.fault) return formula;
  const Signal after = how.every_fault ? ~circuit.is(*encoding.fault, no_fault) : encoding.has(plan_too_long);
  const Signal undefined = how.every_fault ? encoding.undefined : bottom;
  if (after == bottom) return formula;
  Approximation approximation{formulas, formulas.atom("fault", how.every_fault ? encoding.unknown : after)};
  Formula bound = approximation.formula(formula, how.pessimistic);
  // No step leads to a fault at the start, but a first state may itself be undefined.
  if (undefined != bottom && !approximation.constants.of(formula)) {
    const Formula start = formulas.atom("undefined", how.from_init ? encoding.undefined_start : undefined);
    bound = approximation.guarded(start, bound, how.pessimistic);
  }
  if (!how.from_init)
    bound = formulas.disjunction({formulas.atom(undefined == bottom ? "fault" : "after_fault", after), bound});
  return formulas.abbreviation(to_string(formula), bound);
}

}  // namespace warrant::agents
