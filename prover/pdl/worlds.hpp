// The countermodel under construction, and the cache of satisfiable requests.
//
// Caching is sound in the presence of cycles because of one invariant: a diamond of an eventuality has a successor only
// while the thread from there ends, through live worlds. Removing a world reopens every diamond that relied on it.
#pragma once

#include <deque>
#include <optional>

#include "prover/pdl/saturator.hpp"

namespace warrant::pdl {

using WorldId = std::uint32_t;
inline constexpr WorldId no_world = UINT32_MAX;

struct World {
  HintikkaSet set;
  std::vector<WorldId> successors;                       // one for each diamond, or `no_world`
  std::vector<std::pair<WorldId, std::uint32_t>> users;  // diamonds that led here, and may still
  bool alive = true;
  // The diamonds before these have a successor, and have had it explored in the present pass.
  std::uint32_t linked = 0;
  std::uint32_t explored = 0;
  std::uint32_t pass = 0;
};

class Worlds {
 public:
  explicit Worlds(const Expansions& expansions) : expansions_(expansions), holders_(expansions.closure.size()) {}

  World& operator[](WorldId id) { return worlds_[id]; }
  [[nodiscard]] std::size_t size() const { return worlds_.size(); }

  WorldId add(const Request& request, HintikkaSet set);
  // The successor must serve the diamond's request.
  void link(WorldId from, std::uint32_t diamond, WorldId to);
  void remove(WorldId id);

  // Whether the world is alive, has all of the request, and fulfils it if it is an eventuality.
  [[nodiscard]] bool serves(WorldId id, const Request& request) const;
  // A world that serves the request. It finds the last that was added for it, and may miss others.
  [[nodiscard]] std::optional<WorldId> find(const Request& request) const;

  // The worlds that the root reaches, all of whose diamonds must have successors.
  [[nodiscard]] Kripke model(WorldId root) const;

 private:
  struct Holder {
    std::uint64_t signature;  // a bit for each of the world's bodies
    WorldId id;
  };

  const Expansions& expansions_;
  std::deque<World> worlds_;
  std::unordered_map<std::size_t, WorldId> by_request_;
  PerLiteral<std::vector<Holder>> holders_;
};

}  // namespace warrant::pdl
