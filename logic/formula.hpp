// Hash-consed formulas and programs of PDL with until. Nothing is simplified, so a goal prints as it was stated.
#pragma once

#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include "logic/circuit.hpp"

namespace warrant {

struct Term;
using Formula = const Term*;
using Program = const Term*;

struct Term {
  enum class Kind {
    atom,         // `name`; over a system, `signal` says where it holds
    negation,     // {f}
    conjunction,  // any number of operands; none is `true`
    disjunction,  // none is `false`
    implication,  // {f, g}
    equivalence,  // {f, g}
    box,          // {program, f}
    diamond,      // {program, f}
    until,        // {f, g}: A[f until g]
    action,       // `name` is a label
    test,         // {f}
    sequence,     // any number of operands; none is `true?`
    choice,       // none is `false?`
    star,         // {program}
    converse,     // {program}, run backwards; only in a goal with no system
    abbreviation  // {formula or program}, which prints as `name`
  };

  Kind kind;
  std::string name;
  Signal signal;
  std::vector<const Term*> operands;
  bool modal = false;    // holds a box, a diamond or an until
  std::uint32_t id = 0;  // the order of creation, from 0

  [[nodiscard]] const Term* operator[](std::size_t index) const { return operands[index]; }
};

// Owns terms. Equal terms of one store are the same pointer. Building is not thread-safe.
class Formulas {
 public:
  Formulas() = default;
  Formulas(const Formulas&) = delete;
  Formulas& operator=(const Formulas&) = delete;

  // Any term that has no name. A conjunction, disjunction, sequence or choice of one operand is that operand.
  const Term* compose(Term::Kind kind, std::vector<const Term*> operands);

  Formula atom(std::string name, Signal signal = bottom) { return make(Term::Kind::atom, {}, std::move(name), signal); }
  Formula truth() { return conjunction({}); }
  Formula falsity() { return disjunction({}); }
  Formula negation(Formula f) { return make(Term::Kind::negation, {f}); }
  Formula conjunction(std::vector<Formula> fs) { return compose(Term::Kind::conjunction, std::move(fs)); }
  Formula disjunction(std::vector<Formula> fs) { return compose(Term::Kind::disjunction, std::move(fs)); }
  Formula implication(Formula f, Formula g) { return make(Term::Kind::implication, {f, g}); }
  Formula equivalence(Formula f, Formula g) { return make(Term::Kind::equivalence, {f, g}); }
  Formula box(Program p, Formula f) { return make(Term::Kind::box, {p, f}); }
  Formula diamond(Program p, Formula f) { return make(Term::Kind::diamond, {p, f}); }
  // <[p]>f
  Formula diamond_and_box(Program p, Formula f) { return conjunction({diamond(p, f), box(p, f)}); }

  Program action(std::string label) { return make(Term::Kind::action, {}, std::move(label)); }
  Program test(Formula f) { return make(Term::Kind::test, {f}); }
  Program sequence(std::vector<Program> ps) { return compose(Term::Kind::sequence, std::move(ps)); }
  Program choice(std::vector<Program> ps) { return compose(Term::Kind::choice, std::move(ps)); }
  Program star(Program p) { return make(Term::Kind::star, {p}); }
  Program converse(Program p) { return make(Term::Kind::converse, {p}); }

  // A long formula or program under a short name, such as `run`.
  const Term* abbreviation(std::string name, const Term* meaning) {
    return make(Term::Kind::abbreviation, {meaning}, std::move(name));
  }

  // CTL, over the label `step`. A[f until g]: every fair maximal path meets g, and f holds before that.
  Program step();
  Formula all_until(Formula f, Formula g) { return make(Term::Kind::until, {f, g}); }
  Formula some_until(Formula f, Formula g) { return diamond(star(sequence({test(f), step()})), g); }
  Formula inevitably(Formula f) { return all_until(truth(), f); }
  Formula always(Formula f) { return box(star(step()), f); }
  Formula possibly(Formula f) { return diamond(star(step()), f); }
  Formula halted() { return box(step(), falsity()); }

  [[nodiscard]] std::size_t size() const { return terms_.size(); }

 private:
  struct Hash {
    std::size_t operator()(const Term* term) const;
  };
  struct Equal {
    bool operator()(const Term* a, const Term* b) const;
  };

  const Term* make(Term::Kind kind, std::vector<const Term*> operands, std::string name = {}, Signal signal = bottom);

  std::deque<Term> terms_;
  std::unordered_set<const Term*, Hash, Equal> table_;
};

// In the ASCII syntax of the source languages, with as few parentheses as keep the structure.
std::string to_string(const Term* term);

}  // namespace warrant
