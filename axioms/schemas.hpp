// The axiomatic system of PDL-3APL: Definition 13 of Alechina, Dastani, Logan and Meyer, "Reasoning about plan revision
// in BDI agent programs", Theoretical Computer Science 412 (2011).
//
// The printed side conditions admit instances that are false in the paper's own models, so each has a sound reading
// too.
#pragma once

#include <functional>

#include "axioms/parameters.hpp"

namespace warrant::axioms {

enum class Reading { sound, printed };

// What a frame formula may not hold.
enum Ban : unsigned { no_plan = 1, no_x = 2, no_post_belief = 4, no_post_goal = 8, no_modality = 16 };

struct Frame {
  std::string letter;
  unsigned printed = 0;
  unsigned also = 0;  // in the sound reading

  [[nodiscard]] unsigned bans(Reading reading) const { return reading == Reading::sound ? printed | also : printed; }
};

// A side condition on the parameters.
struct Proviso {
  std::string text;
  std::function<bool(const Parameters&, const Material&)> holds;
  std::optional<Reading> only = {};
};

using Domain = Choices (Material::*)();

struct Schema {
  std::string name;
  // In the syntax of properties. A letter that the parameters do not bind stands for any formula or program, within
  // its frame condition. `all_j` and `any_j` range over the outcomes.
  std::string text;
  std::vector<Domain> domains = {};  // the parameters are one choice from each
  std::vector<Frame> frames = {};
  std::vector<Proviso> provisos = {};
  bool printed = true;  // whether the paper has it
};

// In the paper's order. The first, CL, stands for every propositional tautology and has no text.
const std::vector<Schema>& schemas();

struct Rule {
  std::string name;
  std::vector<std::string> premises;
  std::string conclusion;
};

const std::vector<Rule>& rules();

}  // namespace warrant::axioms
