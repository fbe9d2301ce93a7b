// Where an agent can stand, and the steps between those places.
#pragma once

#include "encoders/institutions/institution.hpp"

namespace warrant::institutions {

inline constexpr std::size_t max_links = 200'000;

struct Graph {
  struct Node {
    std::string name;
    bool complete;
  };
  struct Link {
    Step step;
    std::string name;
    std::size_t from;
    std::size_t to;
  };

  // A run starts at node 0. Where runs have roles, a node is a place and a role, and node 0 is outside.
  std::vector<Node> nodes;
  std::vector<Link> links;

  // Throws InputError past `max_links`.
  explicit Graph(const Institution& institution);
};

}  // namespace warrant::institutions
