// The Fischer-Ladner closure of a goal with no system, as the variables of docs/certificates-pdl.md. Fischer and
// Ladner, "Propositional Dynamic Logic of Regular Programs", JCSS 18(2), 1979. Unlike theirs, a star unfolds only into
// rounds that take a step, so that the atoms and boxes of a world determine all else.
#pragma once

#include <cstdlib>
#include <map>
#include <tuple>
#include <unordered_map>

#include "logic/cnf.hpp"
#include "logic/goal.hpp"

namespace warrant::checker::pdl {

using Clause = std::vector<Literal>;

struct Variable {
  enum class Kind { atom, all, guard, box, star };
  Kind kind;
  std::string name;               // of the atom or the action
  std::vector<Literal> operands;  // guard: {f, k}; box: {k}; star: {k, again}
  Program program = nullptr;      // of a star: `p*`
  Literal last = 0;               // of a star: the last variable made for `again`
};

class Closure {
 public:
  // Throws Rejection if the goal has an until.
  explicit Closure(const Goal& goal);

  [[nodiscard]] Literal size() const { return static_cast<Literal>(variables_.size()); }
  [[nodiscard]] const Variable& operator[](Literal literal) const {
    return variables_[static_cast<std::size_t>(std::abs(literal)) - 1];
  }
  [[nodiscard]] Literal mark(Literal literal) const { return literal > 0 ? literal + size() : literal; }
  // What `[a]k` or `~[a]k` asks of a successor: `k` or `~k`.
  [[nodiscard]] Literal body(Literal modal) const { return modal > 0 ? (*this)[modal].operands[0] : -body(-modal); }

  [[nodiscard]] const std::vector<Literal>& assumptions() const { return assumptions_; }
  [[nodiscard]] Literal goal() const { return goal_; }

 private:
  Literal make(Variable::Kind kind, std::vector<Literal> operands, const std::string& name = {});
  Literal all(std::vector<Literal> operands) { return make(Variable::Kind::all, std::move(operands)); }
  Literal star(Program program, Literal k);
  Literal formula(Formula f);
  Literal new_formula(const Term& f);
  Literal box(Program p, Literal k, Literal e);
  Literal new_box(const Term& p, Literal k, Literal e);

  std::vector<Variable> variables_;
  std::map<std::tuple<std::vector<Literal>, Variable::Kind, std::string>, Literal> made_;
  std::map<std::pair<std::uint32_t, Literal>, Literal> stars_;
  std::map<std::tuple<std::uint32_t, Literal, Literal>, Literal> boxes_;
  std::unordered_map<Formula, Literal> formulas_;
  std::vector<Literal> assumptions_;
  Literal goal_ = 0;
};

}  // namespace warrant::checker::pdl
