// What a search claims, before the checker has seen it.
#pragma once

#include <optional>

#include "logic/goal.hpp"
#include "logic/trace.hpp"
#include "prover/context.hpp"

namespace warrant {

struct Finding {
  Verdict verdict = Verdict::unknown;
  std::string body;  // all of the certificate that follows the statement
  // A counterexample, or for a proved goal that asks for one path from one state, that path.
  std::optional<Trace> trace;
  std::vector<Trace> other_paths;  // where that one is not the whole reason
  std::optional<Kripke> countermodel;
  std::vector<std::string> explanation;  // invariants and ranks in the source's names, a line each
};

}  // namespace warrant
