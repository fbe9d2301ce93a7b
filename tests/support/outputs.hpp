// Reads what the real binaries print, and makes inputs that several suites need.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace warrant::testing {

// The entry of "goals" with this name. Throws if there is none.
inline nlohmann::json goal_named(const Exit& exit, const std::string& name) {
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  for (const nlohmann::json& goal : output.at("goals")) {
    if (goal.at("name") == name) return goal;
  }
  throw std::runtime_error("the output has no goal " + name);
}

// A bash script, in which $1 is warrant and the arguments follow.
inline Exit run_script(const std::string& script, const std::vector<std::string>& arguments = {}) {
  std::vector<std::string> words{"bash", "-c", script, "bash", binary_path("warrant")};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return run_program(words);
}

// A valid formula that no test has the time to prove: twenty pigeons do not fit nineteen holes.
inline std::string pigeonhole() {
  constexpr int holes = 19;
  const auto sits = [](int pigeon, int hole) { return "p" + std::to_string(pigeon) + "_" + std::to_string(hole); };
  std::string housed = "true";
  std::string shared = "false";
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    housed += " & (false";
    for (int hole = 0; hole < holes; ++hole) {
      housed += " | " + sits(pigeon, hole);
      for (int other = 0; other < pigeon; ++other) shared += " | " + sits(pigeon, hole) + " & " + sits(other, hole);
    }
    housed += ")";
  }
  return housed + " -> " + shared;
}

inline constexpr const char* two_goals = "assume p -> [a]p\ngoal yes: p -> [a*]p\ngoal no: p -> [b]p\n";

}  // namespace warrant::testing
