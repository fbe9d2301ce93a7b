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
  bool backward = false;          // a box or a star is that of the converse of its program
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
  // For each box `b = [a]k` of an action that the goal follows both ways, `k | [a^-]~b`.
  [[nodiscard]] const std::vector<Literal>& converse_axioms() const { return converse_axioms_; }
  [[nodiscard]] bool looks_back() const { return looks_back_; }
  [[nodiscard]] Literal goal() const { return goal_; }

 private:
  Literal make(Variable::Kind kind, std::vector<Literal> operands, const std::string& name = {}, bool backward = false);
  Literal all(std::vector<Literal> operands) { return make(Variable::Kind::all, std::move(operands)); }
  Literal star(Program program, bool backward, Literal k);
  std::size_t shape(const Term* term);
  Literal formula(Formula f);
  Literal new_formula(const Term& f);
  Literal box(Program p, bool backward, Literal k, Literal e);
  Literal new_box(const Term& p, bool backward, Literal k, Literal e);
  void add_converse_axioms();

  std::vector<Variable> variables_;
  std::map<std::tuple<std::vector<Literal>, Variable::Kind, std::string, bool>, Literal> made_;
  std::map<std::tuple<std::size_t, bool, Literal>, Literal> stars_;
  std::map<std::tuple<std::vector<std::size_t>, Term::Kind, std::string>, std::size_t> shapes_;
  std::unordered_map<const Term*, std::size_t> shape_of_;
  std::map<std::tuple<std::uint32_t, Literal, Literal, bool>, Literal> boxes_;
  std::unordered_map<Formula, Literal> formulas_;
  std::vector<Literal> assumptions_;
  std::vector<Literal> converse_axioms_;
  Literal goal_ = 0;
  bool looks_back_ = false;  // some box is backward
};

}  // namespace warrant::checker::pdl
