// What a search claims, before the checker has seen it.
#pragma once

#include <optional>

#include "logic/goal.hpp"
#include "logic/trace.hpp"
#include "prover/context.hpp"

namespace warrant {

// A cycle of a tableau: what stays true along it, and what falls.
struct Induction {
  std::vector<Signal> invariants = {};  // one for each point of the program
  std::vector<Signal> rank = {};
  std::vector<std::uint32_t> tags = {};  // for each bit of the rank: 0, or a fairness pair from 1
  std::size_t listed_states = 0;         // in place of all that, if it has a node for each state
};

struct Finding {
  Verdict verdict = Verdict::unknown;
  std::string body;  // all of the certificate that follows the statement
  // A counterexample, or for a proved goal that asks for one path from one state, that path.
  std::optional<Trace> trace;
  std::vector<Trace> other_paths;  // where that one is not the whole reason
  std::optional<Kripke> countermodel;
  std::vector<std::string> explanation;  // what the search can put into words by itself, a line each
  std::vector<Induction> inductions;
  std::optional<Circuit> circuit;  // of the inductions, if there are any
};

}  // namespace warrant
