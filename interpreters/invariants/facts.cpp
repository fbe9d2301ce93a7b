#include "interpreters/invariants/facts.hpp"

#include <algorithm>
#include <functional>

#include "logic/mapped.hpp"

namespace warrant::invariants {
namespace {

constexpr std::size_t max_holes = 4;
constexpr std::size_t steps_to_look_up = 30;

void add_constants(std::vector<Range>& universes, const Wording& wording) {
  universes.resize(wording.constants.size());
  for (std::size_t index = 0; index < universes.size(); ++index) universes[index].insert(wording.constants[index]);
}

// Whether another wording of the same shape has a different constant in that place.
bool varies(const Wording& wording, std::size_t place, const std::vector<const Wording*>& others) {
  return std::ranges::any_of(others, [&](const Wording* other) {
    return other->pieces == wording.pieces && other->constants[place] != wording.constants[place];
  });
}

}  // namespace

Phrase phrase_of(const Glossary& glossary, const Pattern& pattern, std::span<const std::string> filling) {
  std::size_t place = 0;
  const auto filled = [&](Wording wording) {
    for (std::string& constant : wording.constants) {
      if (place < pattern.holes.size() && pattern.holes[place] != Pattern::fixed)
        constant = filling[pattern.holes[place]];
      ++place;
    }
    return wording;
  };
  const Gloss& gloss = glossary.variables[pattern.example.var];
  Phrase phrase{gloss.kind, filled(gloss.name), {}, pattern.example.negated};
  if (gloss.kind == Gloss::Kind::flag) return phrase;
  for (const Value value : pattern.example.values) phrase.values.push_back(filled(gloss.values[value]).text());
  return phrase;
}

// One choice of holes, whose ranges start with the bound's own constants, and grow while every instance is entailed.
class Generaliser::Attempt {
 public:
  // Equal constants share a hole, with `by_universe` only if they are drawn from the same set. With `shared_only`, a
  // constant is fixed if another condition of the same shape has a different one in its place.
  Attempt(Generaliser& generaliser, const Bound& bound, bool by_universe, bool shared_only)
      : fact{{}, bound.limit}, generaliser_(&generaliser) {
    const std::vector<Gloss>& glosses = generaliser.glossary_->variables;
    const auto names = mapped(bound.conditions, [&](const Condition& one) { return &glosses[one.var].name; });
    for (const Condition& condition : bound.conditions) {
      const Gloss& gloss = glosses[condition.var];
      std::vector<std::size_t>& holes = fact.patterns.emplace_back(Pattern{condition}).holes;
      const auto add_holes = [&](const Wording& wording, const std::vector<Range>& universes,
                                 const std::vector<const Wording*>& rivals) {
        for (std::size_t place = 0; place < universes.size(); ++place) {
          const bool fixed = universes[place].size() == 1 || varies(wording, place, rivals);
          holes.push_back(fixed ? Pattern::fixed : hole_for(wording.constants[place], universes[place], by_universe));
        }
      };
      add_holes(gloss.name, generaliser.name_universes_.at(gloss.name.pieces),
                shared_only ? names : std::vector<const Wording*>());
      if (gloss.kind != Gloss::Kind::value) continue;
      const auto values = mapped(condition.values, [&](Value value) { return &gloss.values[value]; });
      for (const Wording* value : values) add_holes(*value, generaliser.universes_of(condition.var, *value), values);
    }
  }

  [[nodiscard]] bool has_holes_of(const Attempt& other) const {
    return std::ranges::equal(fact.patterns, other.fact.patterns, {}, &Pattern::holes, &Pattern::holes);
  }

  void grow(Propagator& whole) {
    if (own_.size() > max_holes) return;
    // Most of the effort is kept for the facts to come.
    reserve_ = generaliser_->effort_->left / 4 * 3;
    const auto holds = [&](const Filling& filling) {
      if (generaliser_->effort_->left <= reserve_) return false;
      const std::optional<Bound> bound = instance(filling);
      return bound && whole.entails(*bound);
    };
    // A constant that another hole has gives no instance until that hole has grown, so it waits for the last round.
    for (const Round round : {Round::numbers, Round::any, Round::last}) {
      // That round completes a family, so it has some effort of its own.
      if (round == Round::last) reserve_ = std::min(reserve_, generaliser_->effort_->left / 8 * 7);
      for (std::size_t hole = 0; hole < own_.size(); ++hole) {
        if (round != Round::numbers || as_number(own_[hole])) grow(hole, round == Round::last, holds);
      }
    }
    for (const auto& pair : std::set(fact.apart)) {
      fact.apart.erase(pair);
      const auto holds_if_equal = [&](const Filling& filling) {
        return filling[pair.first] != filling[pair.second] || holds(filling);
      };
      if (!each_filling(fact.ranges, holds_if_equal)) fact.apart.insert(pair);
    }
  }

  // Drops the constants that add nothing, unless they complete a family. Returns how many instances are new.
  std::size_t trim(Propagator& said) {
    std::vector<Range> needed(own_.size());
    std::set<Conditions> fresh;
    each_filling(fact.ranges, [&](const Filling& filling) {
      Bound bound = instance(filling).value();
      if (filling != own_ && said.entails(bound)) return true;
      for (std::size_t hole = 0; hole < filling.size(); ++hole) needed[hole].insert(filling[hole]);
      std::ranges::sort(bound.conditions);
      fresh.insert(std::move(bound.conditions));
      return true;
    });
    // The others only put its conditions in another order.
    if (fresh.size() == 1) needed = mapped(own_, [](const std::string& constant) { return Range{constant}; });
    for (std::size_t hole = 0; hole < own_.size(); ++hole) {
      if (needed[hole].size() == 1 || fact.ranges[hole] != *universes_[hole]) fact.ranges[hole] = needed[hole];
    }
    for (const auto& [one, other] : fact.apart) {
      if (needed[one].size() == 1) fact.ranges[other].erase(own_[one]);
      if (needed[other].size() == 1) fact.ranges[one].erase(own_[other]);
    }
    std::erase_if(fact.apart, [&](const auto& pair) {
      return std::ranges::none_of(fact.ranges[pair.first],
                                  [&](const std::string& one) { return fact.ranges[pair.second].contains(one); });
    });
    return fresh.size();
  }

  Fact finish() {
    each_filling(fact.ranges, [&](const Filling& filling) {
      fact.instances.push_back(instance(filling).value());
      return true;
    });
    for (Pattern& pattern : fact.patterns) {
      for (std::size_t& hole : pattern.holes) {
        if (hole != Pattern::fixed && fact.ranges[hole].size() == 1) hole = Pattern::fixed;
      }
    }
    return std::move(fact);
  }

  Fact fact;

 private:
  using Filling = std::vector<std::string>;
  using Test = std::function<bool(const Filling&)>;
  enum class Round { numbers, any, last };

  std::size_t hole_for(const std::string& constant, const Range& universe, bool by_universe) {
    for (std::size_t hole = 0; hole < own_.size(); ++hole) {
      if (own_[hole] == constant && (!by_universe || *universes_[hole] == universe)) return hole;
    }
    for (std::size_t hole = 0; hole < own_.size() && own_.size() < max_holes; ++hole) {
      if (own_[hole] != constant && universe.contains(own_[hole]) && universes_[hole]->contains(constant))
        fact.apart.emplace(hole, own_.size());
    }
    own_.push_back(constant);
    universes_.push_back(&universe);
    fact.ranges.push_back({constant});
    return own_.size() - 1;
  }

  void grow(std::size_t hole, bool without_instances, const Test& holds) {
    std::vector<Range> slice = fact.ranges;
    for (const std::string& constant : *universes_[hole]) {
      if (generaliser_->effort_->left <= reserve_) return;
      if (fact.ranges[hole].contains(constant)) continue;
      slice[hole] = {constant};
      bool accepted = without_instances;
      each_filling(slice, [&](const Filling& filling) { return accepted = holds(filling); });
      if (accepted) fact.ranges[hole].insert(constant);
    }
  }

  // Stops at the first that fails the test.
  // NOLINTNEXTLINE(modernize-use-nodiscard): some callers only visit
  bool each_filling(const std::vector<Range>& ranges, const Test& test) const {
    Filling filling;
    const auto extend = [&](const auto& self) -> bool {
      if (filling.size() == ranges.size()) {
        const auto meet = [&](const auto& pair) { return filling[pair.first] == filling[pair.second]; };
        return std::ranges::any_of(fact.apart, meet) || test(filling);
      }
      return std::ranges::all_of(ranges[filling.size()], [&](const std::string& constant) {
        filling.push_back(constant);
        const bool passed = self(self);
        filling.pop_back();
        return passed;
      });
    };
    return extend(extend);
  }

  [[nodiscard]] std::optional<Bound> instance(const Filling& filling) const {
    if (filling == own_) return Bound{mapped(fact.patterns, &Pattern::example), fact.limit};
    Bound bound{{}, fact.limit};
    for (const Pattern& pattern : fact.patterns) {
      std::optional<Condition> condition =
          generaliser_->condition_of(phrase_of(*generaliser_->glossary_, pattern, filling));
      if (!condition) return std::nullopt;
      bound.conditions.push_back(std::move(*condition));
    }
    return bound;
  }

  Generaliser* generaliser_;
  std::int64_t reserve_ = 0;
  Filling own_;  // it gives the bound itself
  std::vector<const Range*> universes_;
};

Generaliser::Generaliser(const Glossary& glossary, Effort& effort) : glossary_(&glossary), effort_(&effort) {
  for (Var var{}; var < glossary.variables.size(); ++var) {
    const Gloss& gloss = glossary.variables[var];
    variables_[gloss.kind].emplace(gloss.name.text(), var);
    add_constants(name_universes_[gloss.name.pieces], gloss.name);
  }
}

Fact Generaliser::generalise(const Bound& bound, Propagator& whole, Propagator& said) {
  std::vector<Attempt> attempts;
  for (const bool shared_only : {true, false}) {
    for (const bool by_universe : {true, false}) {
      if (!shared_only && !bound.is_clause()) continue;
      Attempt attempt(*this, bound, by_universe, shared_only);
      if (std::ranges::none_of(attempts, [&](const Attempt& other) { return attempt.has_holes_of(other); }))
        attempts.push_back(std::move(attempt));
    }
  }
  const std::vector<std::size_t> gains = mapped(attempts, [&](Attempt& attempt) {
    attempt.grow(whole);
    return attempt.trim(said);
  });
  return attempts[static_cast<std::size_t>(std::ranges::max_element(gains) - gains.begin())].finish();
}

const std::vector<Range>& Generaliser::universes_of(Var var, const Wording& value) {
  const auto [entry, added] = value_universes_.try_emplace({var, value.pieces});
  if (!added) return entry->second;
  for (const Wording& other : glossary_->variables[var].values) {
    if (other.pieces == value.pieces) add_constants(entry->second, other);
  }
  return entry->second;
}

std::optional<Condition> Generaliser::condition_of(const Phrase& phrase) {
  effort_->spend(steps_to_look_up);
  const auto variable = variables_[phrase.kind].find(phrase.name.text());
  if (variable == variables_[phrase.kind].end()) return std::nullopt;
  Condition condition{variable->second, {}, phrase.negated};
  if (phrase.kind == Gloss::Kind::flag) condition.values = {Value{1}};
  const std::vector<Wording>& names = glossary_->variables[condition.var].values;
  std::unordered_map<std::string, Value>& values = values_[condition.var];
  if (values.empty()) {
    for (Value value{}; value < names.size(); ++value) values.emplace(names[value].text(), value);
  }
  for (const std::string& name : phrase.values) {
    const auto value = values.find(name);
    if (value == values.end()) return std::nullopt;
    condition.values.push_back(value->second);
  }
  std::ranges::sort(condition.values);
  if (std::ranges::adjacent_find(condition.values) != condition.values.end()) return std::nullopt;
  return condition;
}

}  // namespace warrant::invariants
