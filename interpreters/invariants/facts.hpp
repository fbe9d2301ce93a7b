// Bounds with quantifiers. An instance of one is what its words say when constants fill the holes.
#pragma once

#include <set>
#include <unordered_map>

#include "interpreters/invariants/glossary.hpp"
#include "interpreters/invariants/propagator.hpp"

namespace warrant::invariants {

using Range = std::set<std::string, ConstantOrder>;

// A condition of which some constants are holes.
struct Pattern {
  static constexpr std::size_t fixed = SIZE_MAX;

  Condition example;
  // For the constants of the name, and then for those of each value. Any others are fixed.
  std::vector<std::size_t> holes = {};
};

// A condition in words.
struct Phrase {
  Gloss::Kind kind = Gloss::Kind::flag;
  Wording name;
  std::vector<std::string> values;
  bool negated = false;
};

Phrase phrase_of(const Glossary& glossary, const Pattern& pattern, std::span<const std::string> filling);

// A bound for each way to fill the holes from their ranges, in which holes that are apart differ.
struct Fact {
  std::vector<Pattern> patterns;
  std::size_t limit = 0;
  std::vector<Range> ranges = {};
  std::set<std::pair<std::size_t, std::size_t>> apart = {};
  std::vector<Bound> instances = {};
};

class Generaliser {
 public:
  Generaliser(const Glossary& glossary, Effort& effort);

  // A fact that has the bound as an instance. `whole` entails all its instances, and `said` as few as could be found.
  Fact generalise(const Bound& bound, Propagator& whole, Propagator& said);

 private:
  class Attempt;

  // For each constant of the value, the constants that stand in its place in the variable's other values.
  const std::vector<Range>& universes_of(Var var, const Wording& value);
  std::optional<Condition> condition_of(const Phrase& phrase);

  const Glossary* glossary_;
  Effort* effort_;
  std::map<Gloss::Kind, std::unordered_map<std::string, Var>> variables_;
  std::map<Var, std::unordered_map<std::string, Value>> values_;
  // By the pieces of a name, or by a variable and the pieces of a value.
  std::map<std::vector<std::string>, std::vector<Range>> name_universes_;
  std::map<std::pair<Var, std::vector<std::string>>, std::vector<Range>> value_universes_;
};

}  // namespace warrant::invariants
