#include "prover/pdl/worlds.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::pdl {
namespace {

std::size_t request_hash(const Request& request) {
  std::size_t hash = boost::hash_value(request.given);
  boost::hash_combine(hash, request.wanted);
  return hash;
}

// A Bloom filter of one word: a subset has no bit that its superset lacks.
std::uint64_t signature_of(std::span<const Literal> literals) {
  std::uint64_t bits = 0;
  for (const Literal literal : literals)
    bits |= std::uint64_t{1} << (static_cast<std::uint32_t>(literal) * 0x9E3779B1U >> 26U);
  return bits;
}

}  // namespace

WorldId Worlds::add(const Request& request, HintikkaSet set) {
  const auto id = static_cast<WorldId>(worlds_.size());
  const std::uint64_t signature = signature_of(set.bodies);
  for (const Literal body : set.bodies) holders_[body].push_back({signature, id});
  by_request_[request_hash(request)] = id;
  std::vector<WorldId> successors(set.diamonds.size(), no_world);
  worlds_.push_back({std::move(set), std::move(successors)});
  return id;
}

void Worlds::link(WorldId from, std::uint32_t diamond, WorldId to) {
  worlds_[from].successors[diamond] = to;
  worlds_[to].users.emplace_back(from, diamond);
}

void Worlds::remove(WorldId id) {
  // A world, and the diamond that it can no longer fulfil; 0 for all of them.
  std::vector<std::pair<WorldId, Literal>> losses{{id, 0}};
  while (!losses.empty()) {
    const auto [at, lost] = losses.back();
    losses.pop_back();
    for (const auto& [from, index] : worlds_[at].users) {
      World& user = worlds_[from];
      if (!user.alive || user.successors[index] != at) continue;
      const Literal diamond = user.set.diamonds[index];
      if (lost != 0 && worlds_[at].set.deferral(expansions_[diamond].body) != lost) continue;
      user.successors[index] = no_world;
      user.linked = std::min(user.linked, index);
      user.explored = std::min(user.explored, index);
      if (expansions_[diamond].cycle != 0) losses.emplace_back(from, diamond);
    }
  }
  worlds_[id] = {.alive = false};
}

bool Worlds::serves(WorldId id, const Request& request) const {
  const World& world = worlds_[id];
  const HintikkaSet& set = world.set;
  if (!std::ranges::binary_search(set.bodies, request.wanted) || !std::ranges::includes(set.bodies, request.given))
    return false;
  const Literal diamond = set.deferral(request.wanted);
  return diamond == 0 ||
         world.successors[static_cast<std::size_t>(std::ranges::find(set.diamonds, diamond) - set.diamonds.begin())] !=
             no_world;
}

std::optional<WorldId> Worlds::find(const Request& request) const {
  const auto exact = by_request_.find(request_hash(request));
  if (exact != by_request_.end() && serves(exact->second, request)) return exact->second;
  const std::vector<Holder>* fewest = &holders_[request.wanted];
  for (const Literal literal : request.given) {
    if (holders_[literal].size() < fewest->size()) fewest = &holders_[literal];
  }
  const std::uint64_t signature = signature_of(request.given) | signature_of({&request.wanted, 1});
  for (const Holder& holder : std::span(*fewest).last(std::min(fewest->size(), tuning::pdl::most_candidates))) {
    if ((signature & ~holder.signature) == 0 && serves(holder.id, request)) return holder.id;
  }
  return std::nullopt;
}

Kripke Worlds::model(WorldId root) const {
  Kripke result;
  result.worlds.emplace_back();
  std::vector<WorldId> order{root};
  std::vector<WorldId> number(worlds_.size(), no_world);
  number[root] = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const World& world = worlds_[order[i]];
    result.worlds[i].atoms.reserve(world.set.atoms.size());
    for (const Literal atom : world.set.atoms) result.worlds[i].atoms.push_back(expansions_.closure[atom].name);
    for (std::size_t d = 0; d < world.successors.size(); ++d) {
      const WorldId next = world.successors[d];
      if (number[next] == no_world) {
        number[next] = static_cast<WorldId>(order.size());
        order.push_back(next);
        result.worlds.emplace_back();
      }
      const checker::pdl::Variable& step = expansions_.closure[world.set.diamonds[d]];
      result.worlds[step.backward ? number[next] : i].successors.emplace_back(step.name,
                                                                              step.backward ? i : number[next]);
    }
  }
  for (Kripke::World& world : result.worlds) sort_unique(world.successors);
  return result;
}

}  // namespace warrant::pdl
