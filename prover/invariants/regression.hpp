// Invariants by regression from the target, with each cube generalised to a guess that no known state refutes.
//
// This is BRAB (Conchon, Goel, Krstic, Mebsout and Zaidi, "Invariants for Finite Instances and Beyond", FMCAD 2013).
// Here the known states come from random walks and from each guess that turns out wrong, a guess of two literals may
// grow to an at-most-one group, and only the commands that can touch a guess are asked about it. It keeps no frames,
// so on systems of many loosely coupled parts its work grows with the size of the invariant. Such parts (parts.hpp)
// are taken one at a time, each with fresh samples, until one needs the commands of others too often.
#pragma once

#include "prover/search/reachability.hpp"

namespace warrant {

// Bold guesses are as short as the samples allow. Cautious ones (guesser.hpp) make larger invariants, and do better
// where walks see little of the system, so they start later.
enum class Temper { bold, cautious };

// Up to so many strategies, which share the parts of the target. Whichever finishes the last part answers for all.
std::vector<std::unique_ptr<Strategy>> make_regressions(const Reachability& problem, Temper temper, std::size_t count,
                                                        const Context& context);

}  // namespace warrant
