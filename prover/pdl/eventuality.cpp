#include "prover/pdl/eventuality.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::pdl {
namespace {

class Unwinding {
 public:
  Unwinding(const Expansions& expansions, Saturator& saturator, Worlds& worlds)
      : expansions_(expansions), saturator_(saturator), worlds_(worlds), permanent_(saturator.fresh()) {}

  std::variant<WorldId, checker::pdl::Step> run(const Request& request) {
    std::optional<WorldId> start = open({.request = request});
    while (!start && !pending_.empty()) start = visit(pending_.back());
    saturator_.add({-permanent_});
    for (const std::size_t index : tentative_) saturator_.add({-nodes_[index].activation});
    if (start) return *start;
    checker::pdl::Step step{.induction = true};
    for (const Node& node : nodes_) {
      for (Clause& clause : clauses(node.request.wanted, node.core)) step.clauses.push_back(std::move(clause));
    }
    sort_unique(step.clauses);
    return step;
  }

 private:
  struct Node {
    Request request;
    std::size_t depth = 0;
    std::size_t parent = 0;
    HintikkaSet origin;  // the parent's set that made the request
    // A tentative label is in force while its activation literal is assumed. Other labels are never withdrawn.
    Literal activation = 0;
    std::vector<Literal> label;
    std::vector<Literal> core;            // the part of the label that the last proof needed
    std::vector<std::size_t> dependents;  // nodes whose proofs used the tentative label
    bool pending = true;
  };

  [[nodiscard]] std::vector<Clause> clauses(Literal wanted, std::span<const Literal> given) const {
    std::vector<Clause> result;
    for (const Literal owner : expansions_[wanted].owners) {
      std::optional<Clause> clause = owner < 0 ? modal_clause(owner, given, expansions_) : std::nullopt;
      if (clause) result.push_back(std::move(*clause));
    }
    return result;
  }

  // Forbids the thread to step to a request with these literals.
  void cover(Literal wanted, std::span<const Literal> given, Literal activation) {
    for (Clause& clause : clauses(wanted, given)) {
      clause[0] = expansions_.closure.mark(clause[0]);
      clause.push_back(-activation);
      saturator_.add(clause);
    }
  }

  bool ask(std::vector<Literal> assumptions, Literal wanted, std::span<const Literal> given) {
    assumptions.push_back(expansions_.threaded(wanted));
    assumptions.insert(assumptions.end(), given.begin(), given.end());
    return saturator_.satisfiable(assumptions);
  }

  // Whether the thread can leave its cycle, or step to a request that no label covers.
  bool has_exit(Literal wanted, std::span<const Literal> given) {
    std::vector<Literal> activations{permanent_};
    for (const std::size_t index : tentative_) activations.push_back(nodes_[index].activation);
    return ask(std::move(activations), wanted, given);
  }

  // Adds a node. If its thread can end at once, returns the start of the path.
  std::optional<WorldId> open(Node fresh) {
    const std::size_t index = nodes_.size();
    Node& node = nodes_.emplace_back(std::move(fresh));
    const Request& request = node.request;
    if (const std::optional<WorldId> known = worlds_.find(request)) return build_path(index, *known);
    const Expansion& wanted = expansions_[request.wanted];
    if (wanted.may_leave && ask({saturator_.at_once(wanted.cycle)}, request.wanted, request.given)) {
      return build_path(index, worlds_.add(request, saturator_.hintikka_set(request, true)));
    }
    pending_.push_back(index);
    if (node.depth < tuning::pdl::tentative_depth) {
      tentative_.push_back(index);
      relabel(node, wanted.may_leave ? saturator_.core(request.given) : std::vector<Literal>());
    } else {
      // The solver is given this label only if the search meets the request again.
      not_yet_covered_.insert(request);
    }
    return std::nullopt;
  }

  void relabel(Node& node, std::vector<Literal> label) {
    if (node.activation != 0) saturator_.add({-node.activation});
    node.activation = saturator_.fresh();
    node.label = std::move(label);
    cover(node.request.wanted, node.label, node.activation);
    for (const std::size_t index : std::exchange(node.dependents, {})) {
      if (!std::exchange(nodes_[index].pending, true)) pending_.push_back(index);
    }
  }

  std::optional<WorldId> visit(std::size_t index) {
    const Node& node = nodes_[index];
    const Request& request = node.request;
    // With the label first, a core tends to stay inside it.
    std::vector<Literal> given = node.label;
    std::ranges::set_difference(request.given, node.label, std::back_inserter(given));
    if (!has_exit(request.wanted, given)) {
      close(index);
      return std::nullopt;
    }
    HintikkaSet set = saturator_.hintikka_set(request, true);
    Request next = set.request(set.deferral(request.wanted), expansions_);
    if (not_yet_covered_.erase(next) == 0) return open({std::move(next), node.depth + 1, index, std::move(set)});
    cover(next.wanted, next.given, permanent_);
    return std::nullopt;
  }

  // The node's request has just been found to have no way out.
  void close(std::size_t index) {
    Node& node = nodes_[index];
    const Request& request = node.request;
    std::vector<std::size_t> used;
    const auto note_proof = [&](std::span<const Literal> given) {
      node.core = saturator_.core(given);
      used.clear();
      std::ranges::copy_if(tentative_, std::back_inserter(used),
                           [&](std::size_t other) { return saturator_.failed(nodes_[other].activation); });
    };
    note_proof(request.given);
    std::vector<Literal> growth;
    if (node.activation != 0) std::ranges::set_difference(node.core, node.label, std::back_inserter(growth));
    for (const Literal extra : growth) {
      std::vector<Literal> smaller;
      std::ranges::set_union(node.core, node.label, std::back_inserter(smaller));
      if (std::erase(smaller, extra) > 0 && !has_exit(request.wanted, smaller)) note_proof(smaller);
    }

    node.pending = false;
    pending_.pop_back();
    for (const std::size_t other : used) nodes_[other].dependents.push_back(index);
    if (node.activation == 0) {
      not_yet_covered_.erase(request);
      cover(request.wanted, used.empty() ? node.core : request.given, permanent_);
    } else if (!std::ranges::includes(node.label, node.core)) {
      std::vector<Literal> label;
      std::ranges::set_union(node.core, node.label, std::back_inserter(label));
      relabel(node, std::move(label));
    }
  }

  WorldId build_path(std::size_t index, WorldId world) {
    for (; index != 0; index = nodes_[index].parent) {
      const Request& request = nodes_[nodes_[index].parent].request;
      HintikkaSet& set = nodes_[index].origin;
      const auto diamond = std::ranges::find(set.diamonds, set.deferral(request.wanted)) - set.diamonds.begin();
      const WorldId before = worlds_.add(request, std::move(set));
      worlds_.link(before, static_cast<std::uint32_t>(diamond), world);
      world = before;
    }
    return world;
  }

  const Expansions& expansions_;
  Saturator& saturator_;
  Worlds& worlds_;
  Literal permanent_;  // activates the labels that are never withdrawn
  std::deque<Node> nodes_;
  std::vector<std::size_t> pending_;
  std::vector<std::size_t> tentative_;
  std::set<Request> not_yet_covered_;
};

}  // namespace

std::variant<WorldId, checker::pdl::Step> fulfil(const Request& request, const Expansions& expansions,
                                                 Saturator& saturator, Worlds& worlds) {
  return Unwinding(expansions, saturator, worlds).run(request);
}

std::optional<Clause> modal_clause(Literal diamond, std::span<const Literal> given, const Expansions& expansions) {
  Clause clause{-diamond};
  for (const Literal body : given) {
    const Literal box = expansions.box(expansions[diamond].action, body);
    if (box == 0) return std::nullopt;
    clause.push_back(-box);
  }
  return clause;
}

}  // namespace warrant::pdl
