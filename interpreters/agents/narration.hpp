// Configurations and steps in words.
#pragma once

#include "interpreters/agents/interpreter.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::agents::interpreter {

// "car.fast"
std::string belief_text(const Specification& specification, const Atom& atom);
// A line for each part that is not empty.
std::vector<std::string> describe(const Specification& specification, const Configuration& configuration);
// The whole configuration, with the derived beliefs.
std::vector<Story::Part> parts_of(const Specification& specification, const Configuration& configuration);
// `position` names where the plan is after the step. If it is empty, the plan's next step gives the name.
Story::Step narrate(const Specification& specification, const Configuration& from, const Transition& transition,
                    const std::string& position = {});

// A plan that is blocked, or an agent that starts none.
struct Obstacle {
  struct Line {
    std::string text;
    std::vector<Query> needs = {};  // the queries that it says to fail
  };
  std::size_t agent = 0;
  const Intention* intention = nullptr;  // in the configuration
  std::string thread;
  std::vector<Line> lines;
};

// Why each plan that cannot go on is blocked, and with `idle`, why each agent starts no new one. The configuration must
// have no flaw.
std::vector<Obstacle> obstacles(const Specification& specification, const Configuration& configuration, bool idle);
std::vector<std::string> flaw_lines(const Diagnostic& flaw);

std::unique_ptr<Simulation> simulation(const Specification& specification);

}  // namespace warrant::agents::interpreter
