// What a finished tableau says of the parts of its goal in one state.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "checker/skeleton.hpp"
#include "logic/evaluator.hpp"
#include "logic/trace.hpp"

namespace warrant {

// Whether the reason is a modality that one path shows: a diamond that holds, or a box or an until that fails.
bool has_path(const Reason& reason);

class Standpoint {
 public:
  // `closure` is a copy of the skeleton's, and is only asked for the vertices that it has.
  Standpoint(const checker::Skeleton& skeleton, Closure& closure, const State& state)
      : skeleton_(&skeleton), closure_(&closure), evaluator_(skeleton.circuit, state) {}

  [[nodiscard]] const State& state() const { return evaluator_.state(); }
  // Takes in those of the nodes that hold here, and what the connectives among them use.
  void admit(const std::vector<std::uint32_t>& nodes);
  // The first node of the vertex that was taken in.
  [[nodiscard]] std::optional<std::uint32_t> node_of(VertexId vertex) const;
  bool establishes(VertexId vertex);
  // The vertex that says that the formula has this value. The formula must be modal, or an operand of one that is.
  VertexId vertex_of(Formula formula, bool holds) const;

  // Nothing if the nodes leave it open.
  std::optional<bool> value(Formula formula);
  // For a formula that has a value. Adds its atoms and modalities to `leaves`, each once.
  Reason reason(Formula formula, std::vector<Reason>& leaves);

 private:
  std::optional<bool> find_value(const Term& term);
  // The operands that give a connective its value.
  std::vector<Formula> settling(const Term& term);

  const checker::Skeleton* skeleton_;
  Closure* closure_;
  Evaluator evaluator_;
  std::set<std::uint32_t> admitted_;
  std::map<VertexId, std::uint32_t> nodes_;
  std::unordered_map<Formula, std::optional<bool>> values_;
  std::set<Formula> explained_;
};

}  // namespace warrant
