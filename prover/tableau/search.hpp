// The search for a tableau: does a vertex hold in every state of a set?
//
// Each answer leaves nodes behind, for the vertex or for its dual, and so narrows what is still open about both. Nested
// formulas are decided lazily in this way, after IICTL (Hassan, Bradley and Somenzi, "Incremental, Inductive CTL Model
// Checking", CAV 2012). Boxes and untils are reachability questions over a product. Diamonds and negated untils are
// decided through their duals, one state at a time, and each trace is widened to the states for which it works too.
#pragma once

#include "prover/liveness/ranking.hpp"
#include "prover/tableau/product.hpp"

namespace warrant {

// Either the nodes establish the vertex throughout the set, or its dual is now known in one state of the set.
struct Cover {
  Nodes nodes;
  std::optional<State> counterexample = {};
};

class TableauSearch {
 public:
  TableauSearch(const Goal& goal, const Context& context);

  Knowledge knowledge;
  std::vector<Signal> hints;                   // conjuncts that may be invariant
  std::function<void(std::uint64_t)> on_work;  // as for `Reachability`

  // With `general`, more states will be asked about, so an answer should serve as many as it can.
  Cover cover(VertexId vertex, Signal states, bool general);

 private:
  class Universal;

  std::optional<State> some_state(std::initializer_list<Signal> query);
  Cover cover_all(VertexId vertex, Signal states, bool general);
  Cover cover_any(VertexId vertex, Signal states, bool general);
  void narrow(VertexId vertex, Signal states);
  Cover cover_by_choice(VertexId vertex, Signal states);
  Cover cover_by_dual(VertexId vertex, Signal states, bool general);
  Cover cover_universal(VertexId vertex, Signal states, bool general);

  Circuit& circuit_;
  const Closure& closure_;
  const System& system_;
  const Context& context_;
  bool shortest_;
  Oracle states_;
  Oracle inputs_;
  std::map<VertexId, Product> products_;
  std::map<VertexId, std::size_t> refutations_;  // how often each was refuted from a single state
  Universal* outermost_ = nullptr;               // of those whose nested formulas are being decided
};

}  // namespace warrant
