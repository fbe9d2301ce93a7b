#include "prover/pdl/shrink.hpp"

#include <algorithm>

#include "checker/pdl/model.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::pdl {
namespace {

// The worlds that the root reaches, with `both_ways` also against the edges, in the order of their distance.
Kripke generated_by(const Kripke& model, std::size_t root, bool both_ways) {
  Kripke result;
  std::vector<std::size_t> order{root};
  for (std::size_t i = 0; i < order.size(); ++i) {
    auto& [atoms, edges] = result.worlds.emplace_back(model.worlds[order[i]]);
    for (auto& [action, to] : edges) {
      const auto number = static_cast<std::size_t>(std::ranges::find(order, to) - order.begin());
      if (number == order.size()) order.push_back(to);
      to = number;
    }
    sort_unique(atoms);
    sort_unique(edges);
    for (std::size_t from = 0; both_ways && from < model.worlds.size(); ++from) {
      const auto leads_here = [&](const auto& edge) { return edge.second == order[i]; };
      if (std::ranges::any_of(model.worlds[from].successors, leads_here) && std::ranges::count(order, from) == 0)
        order.push_back(from);
    }
  }
  return result;
}

class Shrinker {
 public:
  Shrinker(const checker::pdl::Closure& closure, Kripke model, const Context& context)
      : closure_(closure), context_(context), model_(std::move(model)) {}

  Kripke run() {
    while (attempts_ > 0 && (move_root() || drop_edge() || merge_worlds() || drop_atom())) {
    }
    return std::move(model_);
  }

 private:
  // Makes the change, and keeps it if a countermodel remains.
  bool attempt(const std::function<void(Kripke&)>& change, std::size_t root = 0) {
    if (attempts_ == 0) return false;
    --attempts_;
    context_.poll();
    Kripke candidate = model_;
    change(candidate);
    candidate = generated_by(candidate, root, closure_.looks_back());
    if (root != 0 && candidate.worlds.size() == model_.worlds.size()) return false;
    if (checker::pdl::find_flaw(closure_, candidate)) return false;
    model_ = std::move(candidate);
    return true;
  }

  bool move_root() {
    for (std::size_t root = model_.worlds.size() - 1; root > 0; --root) {
      if (attempt([](Kripke&) {}, root)) return true;
    }
    return false;
  }

  bool merge_worlds() {
    for (std::size_t from = 1; from < model_.worlds.size(); ++from) {
      for (std::size_t into = 0; into < model_.worlds.size(); ++into) {
        const auto redirect = [&](Kripke& model) {
          for (Kripke::World& world : model.worlds) {
            for (auto& edge : world.successors) edge.second = edge.second == from ? into : edge.second;
          }
          model.worlds[from].successors.clear();
        };
        const auto unite = [&](Kripke& model) {
          const Kripke::World& gone = model.worlds[from];
          std::ranges::copy(gone.atoms, std::back_inserter(model.worlds[into].atoms));
          std::ranges::copy(gone.successors, std::back_inserter(model.worlds[into].successors));
          redirect(model);
        };
        if (into != from && (attempt(redirect) || attempt(unite))) return true;
      }
    }
    return false;
  }

  template <typename Item>
  bool drop(std::vector<Item> Kripke::World::*items) {
    bool dropped = false;
    for (std::size_t world = 0; world < model_.worlds.size(); ++world) {
      for (std::size_t i = 0; world < model_.worlds.size() && i < (model_.worlds[world].*items).size();) {
        const auto erase = [&](Kripke& model) {
          std::vector<Item>& list = model.worlds[world].*items;
          list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
        };
        if (attempt(erase)) {
          dropped = true;
        } else {
          ++i;
        }
      }
    }
    return dropped;
  }
  bool drop_edge() { return drop(&Kripke::World::successors); }
  bool drop_atom() { return drop(&Kripke::World::atoms); }

  const checker::pdl::Closure& closure_;
  const Context& context_;
  Kripke model_;
  std::size_t attempts_ =
      tuning::pdl::shrinking_budget / (static_cast<std::size_t>(closure_.size()) + 10 * model_.worlds.size());
};

}  // namespace

Kripke shrink(const checker::pdl::Closure& closure, Kripke model, const Context& context) {
  if (model.worlds.size() > tuning::pdl::readable_worlds) return model;
  return Shrinker(closure, std::move(model), context).run();
}

}  // namespace warrant::pdl
