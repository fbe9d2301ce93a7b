#include "prover/diagrams/descent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "logic/mapped.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

// The search within one region.
class Descender {
 public:
  Descender(StateSets& sets, Descent& descent, Diagram region, Steps steps)
      : sets_(sets), pairs_(sets.system().fairness), descent_(descent), region_(region), steps_(std::move(steps)) {}

  void run() {
    while (steps_.all != never) {
      if (narrow_by_variables(sets_, steps_, descent_) || drop_disabled() || starve_unanswered()) continue;
      if (freeze_a_variable() || split_by_fairness()) continue;
      settle();
      break;
    }
    descent_.text += ".\n";
  }

 private:
  // The states from which a path can take at least 1, 2, ... steps of some kind, and those from which it can take
  // infinitely many.
  struct Layers {
    std::vector<Diagram> finite;
    Diagram endless = never;
  };

  bool occurs(Diagram relation) { return sets_.leads(region_, relation, region_); }

  // If there are more than `most` layers, the last counts as endless.
  Layers layers_of(Diagram kind, std::size_t most = SIZE_MAX) {
    Layers layers;
    for (Diagram layer = region_;;) {
      Diagram next = sets_.sources(layer, kind, layer);
      if (kind != steps_.all) next = sets_.closure(StateSets::Direction::backward, next, steps_.all, layer);
      if (next == never) return layers;
      if (next == layer || layers.finite.size() == most) {
        if (!layers.finite.empty()) layers.finite.pop_back();
        layers.endless = layer;
        return layers;
      }
      layers.finite.push_back(layer = next);
    }
  }

  void strike(const std::vector<Diagram>& layers, const std::vector<std::size_t>& commands) {
    for (const Diagram layer : layers) descent_.bits.push_back({layer});
    descent_.text += fmt::format("cells {} narrow {} .\n", layers.size(), fmt::join(commands, " "));
    for (const std::size_t index : commands) steps_.relations[index] = never;
    steps_.all = sets_.merged(steps_.relations);
  }

  void starve(const std::vector<Diagram>& layers, std::uint32_t pair) {
    for (const Diagram layer : layers) descent_.bits.push_back({layer});
    descent_.bits.push_back({always, {}, pair + 1});
    descent_.text += fmt::format("cells {} starve {}\n", layers.size() + 1, pair);
    for (std::size_t index = 0; index < steps_.relations.size(); ++index) {
      const CommandId id = steps_.commands[index];
      Diagram& relation = steps_.relations[index];
      relation = sets_.minus(relation, sets_.of(pairs_[pair].request.at(id)));
      relation = sets_.minus(relation, sets_.of(pairs_[pair].response.at(id)));
    }
    steps_.all = sets_.merged(steps_.relations);
  }

  // By halves, so that many commands which never occur cost one walk of the region.
  void find_disabled(std::size_t first, std::size_t count, std::vector<std::size_t>& disabled) {
    if (!occurs(sets_.merged(std::span(steps_.relations).subspan(first, count)))) {
      for (std::size_t index = first; index < first + count; ++index) {
        if (steps_.relations[index] != never) disabled.push_back(index);
      }
    } else if (count > 1) {
      find_disabled(first, count / 2, disabled);
      find_disabled(first + count / 2, count - count / 2, disabled);
    }
  }

  bool drop_disabled() {
    std::vector<std::size_t> disabled;
    find_disabled(0, steps_.relations.size(), disabled);
    if (!disabled.empty()) strike({}, disabled);
    return !disabled.empty();
  }

  bool is_requested(std::uint32_t pair) { return occurs(sets_.restricted(steps_, pairs_[pair].request).all); }
  Diagram responses(std::uint32_t pair) { return sets_.restricted(steps_, pairs_[pair].response).all; }

  bool starve_unanswered() {
    for (std::uint32_t pair = 0; pair < pairs_.size(); ++pair) {
      if (!is_requested(pair) || occurs(responses(pair))) continue;
      starve({}, pair);
      return true;
    }
    return false;
  }

  // The Boolean that most steps depend on, of those that have not been tried, and the steps that make it true.
  std::optional<std::pair<Var, std::vector<std::size_t>>> next_to_freeze() {
    std::map<Var, std::size_t> uses;
    std::map<Var, std::vector<std::size_t>> setters;
    for (std::size_t index = 0; index < steps_.relations.size(); ++index) {
      const StateSets::Support& support = sets_.support(steps_.relations[index]);
      for (const Var var : support.tested) ++uses[var];
      for (const Var var : support.written) {
        if (sets_.system().circuit.domain_size(var) != 2 || tried_.contains(var)) continue;
        if (std::ranges::count(sets_.changes(steps_.relations[index], var), std::pair(Value{0}, Value{1})) > 0)
          setters[var].push_back(index);
      }
    }
    const auto best = std::ranges::max_element(setters, {}, [&](const auto& entry) { return uses[entry.first]; });
    if (best == setters.end()) return std::nullopt;
    return *best;
  }

  // If no path sets a Boolean more than a few times, its setters go, and the graphs of variables often do the rest.
  bool freeze_a_variable() {
    while (patience_ > 0) {
      const auto choice = next_to_freeze();
      if (!choice) break;
      tried_.insert(choice->first);
      const auto relations = mapped(choice->second, [&](std::size_t index) { return steps_.relations[index]; });
      const Layers layers = layers_of(sets_.merged(relations), tuning::fixpoints::most_layers);
      if (layers.endless == never) {
        ++patience_;
        strike(layers.finite, choice->second);
        return true;
      }
      --patience_;
    }
    return false;
  }

  // Splits off the states from which some pair gets only finitely many responses. True if that struck out steps here,
  // and false once every pair that is requested can be answered for ever.
  bool split_by_fairness() {
    for (std::uint32_t pair = 0, stable = 0; stable < pairs_.size(); ++stable, pair = (pair + 1) % pairs_.size()) {
      if (!is_requested(pair)) continue;
      const Layers layers = layers_of(responses(pair));
      if (layers.endless == region_) continue;
      if (layers.endless == never) {
        starve(layers.finite, pair);
        return true;
      }
      descent_.bits.push_back({layers.endless});
      descent_.text += "split\n";
      const std::size_t first_bit = descent_.bits.size();
      Descender lower(sets_, descent_, sets_.minus(region_, layers.endless), steps_);
      ++descent_.open_splits;
      lower.starve(layers.finite, pair);
      lower.run();
      --descent_.open_splits;
      for (Descent::Bit& bit : std::span(descent_.bits).subspan(first_bit)) bit.outside.push_back(layers.endless);
      region_ = layers.endless;
      stable = 0;
    }
    return false;
  }

  // Fairness has nothing more to say, so if there is an infinite path then there is a fair one.
  void settle() {
    const Layers layers = layers_of(steps_.all);
    if (layers.endless != never) return descent_.cores.push_back({layers.endless, steps_});
    std::vector<std::size_t> commands(steps_.relations.size());
    std::iota(commands.begin(), commands.end(), 0);
    strike(layers.finite, commands);
  }

  StateSets& sets_;
  const std::vector<Fairness>& pairs_;
  Descent& descent_;
  Diagram region_;
  Steps steps_;
  std::set<Var> tried_;
  unsigned patience_ = 3;  // how many more variables may fail to freeze
};

}  // namespace

Descent find_descent(StateSets& sets, Diagram region, const Steps& steps) {
  Descent descent;
  if (region != never) Descender(sets, descent, region, steps).run();
  return descent;
}

}  // namespace warrant::diagrams
