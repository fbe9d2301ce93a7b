#include "checker/pdl/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/dynamic_bitset.hpp>

#include "logic/diagnostic.hpp"

namespace warrant::checker::pdl {
namespace {

// Variables are evaluated in order. A star is first taken to hold wherever its `k` does. When its `again` is known,
// falsity spreads backwards from there, which leaves the greatest fixpoint. Until a star is complete, all that
// depends on it does so positively, so no value ever turns from false to true.
class Valuation {
 public:
  using Worlds = boost::dynamic_bitset<>;

  Valuation(const Closure& closure, const Kripke& model)
      : closure_(closure), everywhere_(model.worlds.size()), users_(index(closure.size()) + 1) {
    everywhere_.set();
    for (std::size_t from = 0; from < model.worlds.size(); ++from) {
      for (const std::string& atom : model.worlds[from].atoms) atoms_[atom].push_back(from);
      for (const auto& [action, to] : model.worlds[from].successors) {
        edges_[action][0].emplace_back(to, from);
        if (closure.looks_back()) edges_[action][1].emplace_back(from, to);
      }
    }
    for (auto& [action, both_ways] : edges_) std::ranges::for_each(both_ways, std::ranges::sort);
    for (Literal v = 1; v <= closure.size(); ++v) add(v);
  }

  [[nodiscard]] Worlds worlds(Literal literal) const {
    return literal > 0 ? values_[index(literal)] : ~values_[index(literal)];
  }

 private:
  using Edge = std::pair<std::size_t, std::size_t>;  // the target, then the source

  static std::size_t index(Literal literal) { return static_cast<std::size_t>(std::abs(literal)) - 1; }
  [[nodiscard]] bool holds(Literal literal, std::size_t world) const {
    return values_[index(literal)][world] == (literal > 0);
  }

  const std::vector<Edge>& edges(const Variable& box) { return edges_[box.name][box.backward ? 1 : 0]; }

  Worlds evaluate(Literal v) {
    const Variable& variable = closure_[v];
    Worlds result = everywhere_;
    if (variable.kind == Variable::Kind::atom) {
      result.reset();
      for (const std::size_t world : atoms_[variable.name]) result.set(world);
    } else if (variable.kind == Variable::Kind::guard) {
      result = worlds(-variable.operands[0]) | worlds(variable.operands[1]);
    } else if (variable.kind == Variable::Kind::box) {
      for (const auto& [to, from] : edges(variable)) {
        if (!holds(variable.operands[0], to)) result.reset(from);
      }
    } else {
      for (const Literal operand : variable.operands) {
        if (std::abs(operand) < v) result &= worlds(operand);
      }
    }
    return result;
  }

  void add(Literal v) {
    values_.push_back(evaluate(v));
    for (const Literal operand : closure_[v].operands) {
      if (operand > 0) users_[index(operand)].push_back(v);
    }
    if (users_[index(v)].empty()) return;
    for (std::size_t world = 0; world < everywhere_.size(); ++world) {
      if (!holds(v, world)) spread_falsity(v, world);
    }
  }

  void spread_falsity(Literal start, std::size_t start_world) {
    std::vector<std::pair<Literal, std::size_t>> pending{{start, start_world}};
    const auto falsify = [&](Literal v, std::size_t world) {
      if (values_[index(v)].test_set(world, false)) pending.emplace_back(v, world);
    };
    while (!pending.empty()) {
      const auto [v, world] = pending.back();
      pending.pop_back();
      for (const Literal user : users_[index(v)]) {
        const Variable& variable = closure_[user];
        if (variable.kind == Variable::Kind::box) {
          for (const Edge& edge : std::ranges::equal_range(edges(variable), world, {}, &Edge::first)) {
            falsify(user, edge.second);
          }
        } else if (variable.kind != Variable::Kind::guard || holds(variable.operands[0], world)) {
          falsify(user, world);
        }
      }
    }
  }

  const Closure& closure_;
  Worlds everywhere_;
  std::unordered_map<std::string, std::vector<std::size_t>> atoms_;
  std::unordered_map<std::string, std::array<std::vector<Edge>, 2>> edges_;  // of an action, and of its converse
  std::vector<Worlds> values_;
  std::vector<std::vector<Literal>> users_;
};

}  // namespace

Kripke read_model(Reader& reader) {
  reader.expect("model");
  Kripke model;
  std::size_t highest = 0;
  while (reader.accept("world")) {
    Kripke::World& world = model.worlds.emplace_back();
    while (reader.at_name()) world.atoms.push_back(reader.name());
    while (reader.accept("to")) {
      std::string action = reader.name();
      world.successors.emplace_back(std::move(action), reader.index(SIZE_MAX, "world"));
      highest = std::max(highest, world.successors.back().second);
    }
  }
  if (highest >= model.worlds.size()) reader.reject(fmt::format("there is no world {}", highest));
  return model;
}

std::optional<std::string> find_flaw(const Closure& closure, const Kripke& model) {
  if (model.worlds.size() * static_cast<std::size_t>(closure.size()) > std::size_t{1} << 35U) {
    throw LimitError("evaluating the countermodel would pass the limit of 4 GB");
  }
  const Valuation valuation(closure, model);
  for (std::size_t i = 0; i < closure.assumptions().size(); ++i) {
    const Valuation::Worlds failures = valuation.worlds(-closure.assumptions()[i]);
    if (failures.any()) return fmt::format("assumption {} fails in world {}", i + 1, failures.find_first());
  }
  if (valuation.worlds(closure.goal()).test(0)) return "the goal holds in world 0";
  return std::nullopt;
}

}  // namespace warrant::checker::pdl
