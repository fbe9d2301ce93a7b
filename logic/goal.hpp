#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "logic/formula.hpp"
#include "logic/source.hpp"
#include "logic/system.hpp"

namespace warrant {

struct Arithmetic;

enum class Verdict { proved, refuted, unknown };

constexpr std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::unknown) return "unknown";
  return verdict == Verdict::proved ? "proved" : "refuted";
}

// Names a goal so that its encoder can build it again from the source alone.
struct GoalRef {
  std::string name;
  // Empty for a goal of the file. For a generated goal, the text from which the encoder rebuilds it, such as a formula.
  std::string query = {};
};

struct Goal {
  GoalRef ref;
  Span span;

  // With a system, the formula is to hold in each of its states. Without one, in each state of each model of the
  // assumptions.
  std::shared_ptr<const System> system;
  std::shared_ptr<const Formulas> formulas;
  Formula formula = nullptr;
  std::vector<Formula> assumptions;
  // A claim about numbers has none of the above, and no certificate. Only an interpreter says what it asks.
  std::shared_ptr<const Arithmetic> arithmetic;

  std::string description;  // the claim in words, for a goal whose formula the user did not write
  // What a reader of the verdict must know, such as an assumption in the reading. They are shown wherever it is.
  std::vector<std::string> caveats;
  Verdict expected = Verdict::proved;
  bool shortest = false;  // a counterexample must be a shortest one, with as few inputs set as will do
  // As its source writes it, where that is not how the formula prints. It is empty if the description says it all.
  std::optional<std::string> text = {};

  [[nodiscard]] std::string statement() const;
  // The source's assumptions of fairness, if the verdict can depend on them.
  [[nodiscard]] std::vector<std::string> fairness() const;
  [[nodiscard]] bool about_numbers() const { return formula == nullptr; }
};

// A finite model of plain PDL. State 0 is the one that the goal fails in.
struct Kripke {
  struct World {
    std::vector<std::string> atoms;
    std::vector<std::pair<std::string, std::size_t>> successors;
  };
  std::vector<World> worlds;
};

}  // namespace warrant
