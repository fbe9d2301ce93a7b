// The local obligations of a tableau, derived from the system and never read from a certificate.
#pragma once

#include "checker/skeleton.hpp"

namespace warrant::checker {

// constraint & given & guard -> claim
struct Obligation {
  enum class Of { node, root, constraint };
  Signal given;
  Signal guard;
  Signal claim;
  Of of = Of::node;
  std::uint32_t node = 0;
  std::optional<CommandId> command = {};
};

// Leaves out those that are true by their form. Adds gates to the skeleton's circuit.
std::vector<Obligation> obligations(Skeleton& skeleton);

std::string to_string(const Obligation& obligation, const System& system);

}  // namespace warrant::checker
