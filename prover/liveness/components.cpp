// Tarjan, "Depth-First Search and Linear Graph Algorithms", SIAM Journal on Computing 1, 1972.
#include "prover/liveness/components.hpp"

#include <algorithm>

namespace warrant {

std::vector<std::uint32_t> strong_components(std::size_t vertices,
                                             const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  std::vector<std::vector<std::uint32_t>> successors(vertices);
  for (const auto& [from, to] : edges) successors[from].push_back(to);
  std::vector<std::uint32_t> component(vertices, unseen);
  std::vector<std::uint32_t> place(vertices, unseen);  // on the stack
  std::vector<std::uint32_t> stack;
  std::uint32_t count = 0;
  const auto visit = [&](const auto& self, std::uint32_t vertex) -> std::uint32_t {
    if (place[vertex] != unseen) return component[vertex] == unseen ? place[vertex] : unseen;
    std::uint32_t low = place[vertex] = static_cast<std::uint32_t>(stack.size());
    stack.push_back(vertex);
    for (const std::uint32_t next : successors[vertex]) low = std::min(low, self(self, next));
    if (low < place[vertex]) return low;
    for (; stack.size() > low; stack.pop_back()) component[stack.back()] = count;
    ++count;
    return unseen;
  };
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) visit(visit, vertex);
  return component;
}

}  // namespace warrant
