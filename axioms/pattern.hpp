// A form whose parameters have their values, and whose frames are still open.
#pragma once

#include "axioms/bindings.hpp"

namespace warrant::axioms {

// A ban, once the parameters say which symbols it is about.
struct Veto {
  Ban::Kind kind = Ban::Kind::modality;
  std::string text;
  std::vector<std::string> names;  // of atoms, goals or labels
  bool every_name = false;         // `no belief` and `no goal`

  // Whether the term's own symbol breaks it, whatever the operands are.
  [[nodiscard]] bool forbids(const Term& symbol, Type type) const;
};

// The place of one frame: `ψ`, or `ψ_2` where the form has `ψ_j`.
struct Slot {
  std::string name;
  Type type = Type::formula;
  const Term* term = nullptr;  // the atom or action that stands for it
  std::vector<Veto> vetoes = {};
  bool only_tests = false;

  // The side condition that the value fails, in words.
  [[nodiscard]] std::optional<std::string> objection(const Term* value) const;
};

struct Pattern {
  std::vector<Formula> premises;
  Formula conclusion = nullptr;
  // The conclusion of a schema. For a rule, that the conclusion holds wherever the premises hold for ever.
  Formula claim = nullptr;
  std::vector<Slot> slots;

  // The claim with a value for each slot, and with `true` and `false` folded away.
  [[nodiscard]] Formula instance(const std::vector<const Term*>& values, Formulas& store) const;
};

// The terms are in the material's store. Throws LimitError.
Pattern pattern_of(const Form& form, const Binding& binding, Material& material);

// Whether the term stands for a frame. No source can spell one.
bool is_slot(const Term* term);

}  // namespace warrant::axioms
