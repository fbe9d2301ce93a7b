// A run of a system, as the prover hands it to an interpreter. Certificates state runs in a form of their own.
#pragma once

#include "logic/formula.hpp"
#include "logic/system.hpp"

namespace warrant {

// Why a formula has its value in a state.
struct Reason {
  Formula formula = nullptr;
  bool holds = false;
  // The operands that settle it, in their order. An atom has none, and nor has a box, a diamond or an until.
  std::vector<Reason> parts = {};
};

// A state of a run in which a part of the goal is judged.
struct Stage {
  std::size_t after = 0;  // so many moves
  State state;
  Reason reason;
  Formula followed = nullptr;  // the modality in `reason` that the moves from here on are about
  // If the formula is what an until waits for, the number of moves after which the wait began.
  std::optional<std::size_t> awaited_since = {};
  bool halts = false;              // the wait ends because no step is left
  std::size_t paths_left_out = 0;  // the modalities in `reason` that have a path, for which there was no room
};

struct Trace {
  State start;
  std::vector<Move> moves;
  // A lasso: the last move returns to the state before `moves[*loop_start]`.
  std::optional<std::size_t> loop_start;
  std::vector<Stage> stages = {};     // from the whole goal inwards; only a trace of a finished tableau has them
  std::optional<Reason> branch = {};  // if a reason needs several paths, the modality that this one is for
};

}  // namespace warrant
