// The closure as a tableau sees it: what each literal asks of a world, and which literals are eventualities.
//
// Unfolding `<p*>f` leads back to `<p*>f`. The literals on the way form a cycle, and are its eventualities. A thread
// follows one of them from part to part, and through diamonds from world to world. In a model, every thread must at
// some time leave its cycle, or `f` would be put off for ever.
//
// The converse of an action counts as another action, and the axioms `k | [a^-]~[a]k` tie the two together. There,
// `~[a]k` is a *ban*: it keeps the box out of the world, and asks for no successor as a diamond would. So each edge
// respects the boxes at both of its ends, and the axioms add no world. A world bans a box from its neighbours unless it
// has `k` anyway, or a learnt clause shows that some neighbour needs the box.
#pragma once

#include <span>

#include "checker/pdl/closure.hpp"

namespace warrant::pdl {

using checker::pdl::Clause;
using checker::pdl::Closure;

// A table with an entry for each literal of the variables from 1 to `variables`.
template <typename T>
class PerLiteral {
 public:
  explicit PerLiteral(Literal variables) : entries_(2 * static_cast<std::size_t>(variables) + 1) {}
  T& operator[](Literal literal) { return entries_[index(literal)]; }
  const T& operator[](Literal literal) const { return entries_[index(literal)]; }

 private:
  [[nodiscard]] std::size_t index(Literal literal) const {
    return static_cast<std::size_t>(static_cast<std::int64_t>(entries_.size() / 2) + literal);
  }
  std::vector<T> entries_;
};

struct Expansion {
  enum class Kind : std::uint8_t { atom, conjunction, disjunction, box, diamond, ban };
  Kind kind = Kind::atom;
  bool needed = false;  // a countermodel may have to make it true
  Literal body = 0;     // of a box or a diamond
  std::uint32_t action = 0;
  // For an eventuality, the outermost star of its cycle, and else 0.
  Literal cycle = 0;
  bool may_leave = false;       // it has a way out of the cycle that takes no step
  std::vector<Literal> parts;   // conjuncts, or disjuncts with the most promising first
  std::vector<Literal> owners;  // the needed boxes and diamonds whose body this is, in the order of their actions
};

class Expansions {
 public:
  explicit Expansions(const Closure& source);

  const Expansion& operator[](Literal literal) const { return table_[literal]; }
  // The needed box of this action and body, or 0.
  [[nodiscard]] Literal box(std::uint32_t action, Literal body) const;
  // Whether a thread at `literal` stays in its cycle when it goes on to `part`.
  [[nodiscard]] bool continues(Literal literal, Literal part) const;
  // "The thread passes through this eventuality": the negation of a mark.
  [[nodiscard]] Literal threaded(Literal eventuality) const { return -closure.mark(-eventuality); }

  // A converse axiom that a countermodel has to heed. Its `box` puts `ban` on the neighbours, unless `body` holds.
  struct Axiom {
    Literal whole;
    Literal body;
    Literal box;
    Literal ban;
  };

  const Closure& closure;
  std::vector<Axiom> axioms;

 private:
  void expand(Literal v, std::uint32_t action);
  void find_cycles();
  void find_exits();
  void order_disjuncts();
  void find_needed();
  void find_needed_axioms();
  void sort_owners();

  PerLiteral<Expansion> table_;
};

}  // namespace warrant::pdl
