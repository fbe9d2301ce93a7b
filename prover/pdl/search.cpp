#include "prover/pdl/search.hpp"

#include <algorithm>
#include <utility>

#include "prover/pdl/eventuality.hpp"

namespace warrant::pdl {
namespace {

class ModelSearch {
 public:
  ModelSearch(const Expansions& expansions, const Context& context)
      : expansions_(expansions), context_(context), saturator_(expansions, context), worlds_(expansions) {}

  std::variant<Kripke, Skeleton> run() {
    const Request failure{-expansions_.closure.goal()};
    std::optional<WorldId> root = saturate(failure);
    while (root && !explore(*root)) {
      if (!worlds_[*root].alive) root = saturate(failure);
    }
    context_.count("pdl: worlds", worlds_.size());
    context_.count("pdl: steps learnt", steps_.size());
    if (root) return worlds_.model(*root);
    return std::move(steps_);
  }

 private:
  std::optional<WorldId> saturate(const Request& request) {
    std::vector<Literal> assumptions{request.wanted};
    assumptions.insert(assumptions.end(), request.given.begin(), request.given.end());
    if (!saturator_.satisfiable(assumptions)) return std::nullopt;
    return worlds_.add(request, saturator_.hintikka_set(request, false));
  }

  // One pass over all that the root reaches. If it removes no world, they are a model.
  bool explore(WorldId root) {
    ++pass_;
    bool intact = true;
    std::vector<WorldId> path;
    const auto enter = [&](WorldId id) {
      if (std::exchange(worlds_[id].pass, pass_) == pass_) return;
      worlds_[id].explored = 0;
      path.push_back(id);
    };
    for (enter(root); !path.empty();) {
      context_.poll();
      const WorldId id = path.back();
      World& world = worlds_[id];
      // All of a world's diamonds are tried before any successor's, since one of them may fail at once.
      if (world.linked < world.successors.size()) {
        const std::uint32_t diamond = world.linked++;
        if (world.successors[diamond] != no_world || find_successor(id, diamond)) continue;
        worlds_.remove(id);
        intact = false;
      } else if (world.explored < world.successors.size()) {
        enter(world.successors[world.explored++]);
      } else {
        path.pop_back();
      }
    }
    return intact;
  }

  // Links the diamond to a successor, or learns why it has none.
  bool find_successor(WorldId id, std::uint32_t index) {
    const World& world = worlds_[id];
    const Literal diamond = world.set.diamonds[index];
    const Request request = world.set.request(diamond, expansions_);
    std::optional<WorldId> found = known_successor(world, request);
    if (!found && expansions_[request.wanted].cycle == 0) {
      found = saturate(request);
      if (!found) learn({false, {*modal_clause(diamond, saturator_.core(request.given), expansions_)}});
    } else if (!found) {
      auto outcome = fulfil(request, expansions_, saturator_, worlds_);
      if (auto* step = std::get_if<checker::pdl::Step>(&outcome)) {
        learn(std::move(*step));
      } else {
        found = std::get<WorldId>(outcome);
      }
    }
    if (found) worlds_.link(id, index, *found);
    return found.has_value();
  }

  [[nodiscard]] std::optional<WorldId> known_successor(const World& world, const Request& request) const {
    const WorldId first = world.successors.front();
    return first != no_world && worlds_.serves(first, request) ? first : worlds_.find(request);
  }

  void learn(checker::pdl::Step step) {
    for (const Clause& clause : step.clauses) saturator_.add(clause);
    steps_.push_back(std::move(step));
  }

  const Expansions& expansions_;
  const Context& context_;
  Saturator saturator_;
  Worlds worlds_;
  Skeleton steps_;
  std::uint32_t pass_ = 0;
};

}  // namespace

std::variant<Kripke, Skeleton> search(const Expansions& expansions, const Context& context) {
  return ModelSearch(expansions, context).run();
}

}  // namespace warrant::pdl
