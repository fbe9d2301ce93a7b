// The Fischer-Ladner closure of a formula, in negation normal form, as a graph (Fischer and Ladner, "Propositional
// dynamic logic of regular programs", JCSS 18, 1979). Certificates cite vertices by number, so the order of
// construction is part of their format.
#pragma once

#include <unordered_map>

#include "logic/formula.hpp"

namespace warrant {

using VertexId = std::uint32_t;

constexpr VertexId dual(VertexId vertex) {
  return vertex ^ 1U;
}

struct Vertex {
  enum class Kind { atom, all, any, box, diamond };
  // Every cycle of the graph lies within the vertices of one program or one until, which share their fixpoint.
  // `fair` is the greatest fixpoint of a negated until.
  enum class Fixpoint { none, least, greatest, fair };

  Kind kind;
  Fixpoint fixpoint;
  // A test has its formula first and what follows it last.
  std::vector<VertexId> children;
  std::string label = {};
  // For an atom, the formula of the even vertex of its pair. Null is `true`.
  Formula formula = nullptr;
  Signal signal = bottom;  // of an atom
  bool until = false;      // the pair belongs to an until
};

class Closure {
 public:
  // The circuit gets the gates of the atoms. Without one, atoms have only their formulas.
  explicit Closure(Circuit* circuit = nullptr) : circuit_(circuit) {}

  VertexId add(Formula formula);

  [[nodiscard]] std::size_t size() const { return vertices_.size(); }
  [[nodiscard]] const Vertex& operator[](VertexId vertex) const { return vertices_[vertex]; }

 private:
  VertexId build(Formula formula);
  VertexId build_until(VertexId before, VertexId goal);
  VertexId diamond(Program program, VertexId next);
  VertexId atom(Formula formula);
  VertexId make(Vertex vertex);
  void append(VertexId parent, VertexId child);
  Signal signal(Formula formula);

  Circuit* circuit_;
  std::vector<Vertex> vertices_;
  std::unordered_map<Formula, VertexId> built_;
  std::unordered_map<Formula, Signal> signals_;
};

}  // namespace warrant
