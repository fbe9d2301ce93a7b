#include "interpreters/invariants/reduction.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "logic/mapped.hpp"

namespace warrant::invariants {
namespace {

constexpr std::size_t max_facts = 200;
constexpr std::size_t max_values_to_try = 128;

// The order in which to take the members of a list, by their keys.
template <typename Key>
std::vector<std::size_t> order_by(const std::vector<Key>& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(keys[index], index); });
  return order;
}

bool is_unit(const Fact& fact) {
  return fact.patterns.size() <= 1;
}

class Reducer {
 public:
  Reducer(const Circuit& circuit, const Glossary& glossary, const std::vector<Bound>& background, Effort& effort)
      : glossary_(glossary), effort_(effort), given_(settled(circuit, background, effort)) {}

  // Each bound that does not follow from the facts so far is made as strong and as general as it can be.
  Reduction reduce(const std::vector<Bound>& bounds, Generaliser& generaliser) {
    for (const Bound& bound : bounds) whole_.add(bound);
    whole_.settle();
    Reduction reduction;
    for (const std::size_t index : order_by(mapped(bounds, [&](const Bound& bound) { return lateness(bound); }))) {
      if (said_.entails(bounds[index])) continue;
      if (effort_.is_spent() || reduction.facts.size() == max_facts) {
        ++reduction.left_out;
        continue;
      }
      Fact fact = generaliser.generalise(strengthened(bounds[index]), whole_, said_);
      for (const Bound& instance : fact.instances) said_.add(instance);
      said_.settle();
      reduction.facts.push_back(std::move(fact));
    }
    drop_consequences(reduction.facts);
    return reduction;
  }

 private:
  static Propagator settled(const Circuit& circuit, const std::vector<Bound>& bounds, Effort& effort) {
    Propagator propagator(circuit, effort);
    for (const Bound& bound : bounds) propagator.add(bound);
    propagator.settle();
    return propagator;
  }

  // Short bounds come first. Of a family's instances, one in which no two constants happen to be equal shows best
  // where the holes are.
  [[nodiscard]] std::tuple<std::size_t, bool, std::size_t> lateness(const Bound& bound) const {
    std::size_t open = 0;
    std::set<std::string_view> constants;
    for (const Condition& condition : bound.conditions) {
      if (!whole_.is_true(condition)) ++open;
      const Wording& name = glossary_.variables[condition.var].name;
      constants.insert(name.constants.begin(), name.constants.end());
    }
    return {bound.is_clause() ? open : 2, bound.is_clause(), SIZE_MAX - constants.size()};
  }

  Bound strengthened(Bound bound) {
    Conditions& conditions = bound.conditions;
    if (!bound.is_clause()) {
      Conditions possible = conditions;
      std::erase_if(possible, [&](const Condition& member) { return said_.is_true(~member); });
      if (possible.size() >= 2) conditions = std::move(possible);
    } else {
      for (std::size_t index = conditions.size(); index-- > 0;) {
        Conditions others = conditions;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
        if (whole_.refutes(others)) conditions = std::move(others);
      }
      for (std::size_t index = 0; index < conditions.size(); ++index) widen(conditions, index);
      bound.limit = conditions.size();
      if (conditions.size() == 2) add_rivals(conditions);
    }
    for (Condition& condition : conditions) condition = shortest_form(glossary_, condition, &said_);
    return bound;
  }

  // Gives one condition of a refuted conjunction each value that leaves it refuted.
  void widen(Conditions& conjunction, std::size_t index) {
    const Condition narrow = conjunction[index];
    const std::size_t size = glossary_.variables[narrow.var].values.size();
    if (size <= 2 || size > max_values_to_try) return;
    Condition wide{narrow.var, {}};
    for (Value value{}; value < size; ++value) {
      conjunction[index] = {narrow.var, {value}};
      if (narrow.admits(value) || whole_.refutes(conjunction)) wide.values.push_back(value);
    }
    conjunction[index] = std::move(wide);
  }

  // Two flags that exclude each other may be part of a larger group: all the atoms of their predicate, those that
  // differ from them in one argument, or flags with no arguments.
  void add_rivals(Conditions& group) {
    if (!std::ranges::all_of(group, [&](const Condition& member) { return is_flag(member.var) && !member.negated; }))
      return;
    const Wording& name = glossary_.variables[group[0].var].name;
    const auto is_kin = [&](Var var) {
      const Wording& other = glossary_.variables[var].name;
      return is_flag(var) && (name.constants.empty() ? other.constants.empty() : other.pieces == name.pieces);
    };
    if (!is_kin(group[1].var)) return;
    effort_.spend(glossary_.variables.size());
    Conditions candidates;
    for (Var var{}; var < glossary_.variables.size(); ++var) {
      if (var != group[0].var && var != group[1].var && is_kin(var) && whole_.is_possible(var, Value{1}))
        candidates.push_back({var, {Value{1}}});
    }
    Conditions all = group;
    all.insert(all.end(), candidates.begin(), candidates.end());
    if (whole_.entails(Bound::at_most_one(all))) {
      group = std::move(all);
    } else {
      for (const Condition& rival : candidates) {
        const auto fits = [&](const Condition& member) {
          return differences(member.var, rival.var) <= 1 && whole_.refutes(Conditions{member, rival});
        };
        if (std::ranges::all_of(group, fits)) group.push_back(rival);
      }
    }
    std::ranges::sort(group, {}, &Condition::var);
  }

  [[nodiscard]] bool is_flag(Var var) const { return glossary_.variables[var].kind == Gloss::Kind::flag; }

  [[nodiscard]] std::size_t differences(Var one, Var other) const {
    const std::vector<std::string>& a = glossary_.variables[one].name.constants;
    const std::vector<std::string>& b = glossary_.variables[other].name.constants;
    return std::inner_product(a.begin(), a.end(), b.begin(), std::size_t{0}, std::plus(), std::not_equal_to());
  }

  // Later facts may imply an earlier one. Those that are long, or that relate many members, are the first to go.
  void drop_consequences(std::vector<Fact>& facts) {
    const auto add = [&](const Fact& fact) {
      return mapped(fact.instances, [&](const Bound& instance) { return given_.add(instance); });
    };
    for (const Fact& fact : facts) {
      if (is_unit(fact)) add(fact);
    }
    given_.settle();
    const auto numbers =
        mapped(facts, [&](const Fact& fact) { return is_unit(fact) ? std::vector<std::size_t>() : add(fact); });
    const auto worth = [](const Fact& fact) {
      return std::tuple(SIZE_MAX - fact.limit, fact.patterns.size(), SIZE_MAX - fact.instances.size());
    };
    for (const std::size_t index : order_by(mapped(facts, worth))) {
      Fact& fact = facts[index];
      if (is_unit(fact)) continue;
      for (const std::size_t number : numbers[index]) given_.set_active(number, false);
      if (std::ranges::all_of(fact.instances, [&](const Bound& instance) { return given_.entails(instance); })) {
        fact.instances.clear();
        continue;
      }
      for (const std::size_t number : numbers[index]) given_.set_active(number, true);
    }
    std::erase_if(facts, [](const Fact& fact) { return fact.instances.empty(); });
  }

  const Glossary& glossary_;
  Effort& effort_;
  Propagator given_;           // the background
  Propagator whole_ = given_;  // with the bounds
  Propagator said_ = given_;   // with the facts
};

}  // namespace

Reduction reduce(const Circuit& circuit, const Glossary& glossary, Generaliser& generaliser,
                 const std::vector<Bound>& background, const std::vector<Bound>& bounds, Effort& effort) {
  return Reducer(circuit, glossary, background, effort).reduce(bounds, generaliser);
}

Condition shortest_form(const Glossary& glossary, const Condition& condition, const Propagator* known) {
  const Gloss& gloss = glossary.variables[condition.var];
  if (gloss.kind == Gloss::Kind::flag) return condition;
  Condition listed{condition.var, {}};
  Condition excepted{condition.var, {}, true};
  for (Value value{}; value < gloss.values.size(); ++value) {
    if (known == nullptr || known->is_possible(condition.var, value))
      (condition.admits(value) ? listed : excepted).values.push_back(value);
  }
  if (listed.values.empty() || excepted.values.empty()) return condition;
  return listed.values.size() <= excepted.values.size() ? listed : excepted;
}

}  // namespace warrant::invariants
