// A contract in the formats of other tools. Each throws InputError for one that the format cannot hold.
#pragma once

#include "encoders/contracts/contract.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::contracts {

// The automaton of the residuals, with a condition on the step at each edge.
std::string to_dot(const Contract& contract);
// The automaton of each statement by itself.
std::vector<Drawing> clause_drawings(const Contract& contract);
// Larva makes one Java method of each property, and AspectJ cannot weave one of 200 transitions if each has a state of
// its own: the method's jumps pass the JVM's 32 KB.
inline constexpr std::size_t larva_transitions = 150;
// Automata for steps of one action each, as a script for the runtime monitor Larva. None has more transitions than
// given.
std::string to_larva(const Contract& contract, std::size_t max_transitions = larva_transitions);
// A formula that holds of exactly the infinite traces that respect the exclusions and never violate the contract.
std::string to_ltl(const Contract& contract);

// For each action a distinct identifier of ASCII letters, digits and `_`, which starts with a lower-case letter.
std::vector<std::string> identifiers(const Contract& contract, const std::vector<std::string_view>& reserved);

}  // namespace warrant::contracts
