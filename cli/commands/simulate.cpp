#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "cli/common.hpp"
#include "cli/replay.hpp"
#include "report/json.hpp"

namespace warrant::cli::simulate_command {
namespace {

constexpr std::uint64_t steps_not_given = UINT64_MAX;
constexpr std::uint64_t default_steps = 50;

struct Call {
  std::string file;
  std::uint64_t seed = 1;
  std::uint64_t steps = steps_not_given;
  std::vector<std::string> choices;
  bool interactive = false;
  std::string certificate;
  CommonOptions common;
};

// A run so far. Text is printed as it happens, and JSON at the end.
class Walk {
 public:
  Walk(std::unique_ptr<Simulation> simulation, bool json) : simulation_(std::move(simulation)), json_(json) {
    record_ = {{"start", simulation_->state()}, {"steps", report::Json::array()}};
    show_state("start  ");
  }

  [[nodiscard]] std::vector<std::string> choices() const { return simulation_->choices(); }

  // A choice is its text, or else its number in the list.
  void take(std::string choice) {
    const std::vector<std::string> listed = choices();
    std::size_t number = 0;
    const char* end = choice.data() + choice.size();
    const bool numeric = std::from_chars(choice.data(), end, number).ptr == end;
    if (numeric && number >= 1 && number <= listed.size() && std::ranges::count(listed, choice) == 0) {
      choice = listed[number - 1];
    }
    const Story::Step step = simulation_->take(choice);
    ++length_;
    if (!json_) return print(report::step_text(length_, step, ""));
    record_["steps"].push_back(report::step_json(step));
    record_["steps"].back()["choice"] = choice;
  }

  void finish() {
    const std::vector<std::string> open = choices();
    show_state(open.empty() ? "  end  " : "  now  ");
    if (!json_ && !open.empty()) print(printable(fmt::format(" next  {}\n", fmt::join(open, "\n       "))));
    record_["state"] = simulation_->state();
    record_["choices"] = open;
    if (json_) print(report::json_text(record_));
  }

  void show_state(std::string_view label) const {
    if (!json_) print(printable(fmt::format("{}{}\n", label, fmt::join(simulation_->state(), "\n       "))));
  }

 private:
  std::unique_ptr<Simulation> simulation_;
  bool json_;
  std::size_t length_ = 0;
  report::Json record_;
};

// Returns whether every choice could be taken. A slip does not end the dialogue.
bool follow_the_user(Walk& walk) {
  bool all_taken = true;
  for (std::vector<std::string> choices = walk.choices(); !choices.empty(); choices = walk.choices()) {
    std::string menu;
    for (std::size_t index = 0; index < choices.size(); ++index)
      menu += fmt::format("  [{}] {}\n", index + 1, choices[index]);
    std::fputs(printable(menu + "choice (number or text; `?` shows the state, `q` quits)> ").c_str(), stderr);
    std::string line;
    if (!std::getline(std::cin, line)) break;
    try {
      line = Source::from_text("choice", line)->text();
      line.erase(line.find_last_not_of(" \t\n") + 1).erase(0, line.find_first_not_of(" \t"));
      if (line == "q" && std::ranges::count(choices, line) == 0) break;
      if (line == "?") {
        walk.show_state("  now  ");
      } else if (!line.empty()) {
        walk.take(line);
      }
    } catch (const InputError& error) {
      std::fputs(error.what(), stderr);
      all_taken = false;
    }
  }
  return all_taken;
}

void follow_chance(Walk& walk, std::uint64_t seed, std::uint64_t steps) {
  // The engine's numbers are the same everywhere, unlike those of the standard distributions.
  std::mt19937_64 random(seed);
  for (std::uint64_t step = 0; step < steps; ++step) {
    const std::vector<std::string> choices = walk.choices();
    if (choices.empty()) return;
    walk.take(choices[random() % choices.size()]);
  }
}

int run(const Call& call) {
  if (!call.certificate.empty()) {
    if (!call.choices.empty()) refuse({}, "--replay takes its steps from the certificate", "leave out --choose");
    replay_certificate({call.file, call.certificate, call.steps, call.interactive}, call.common);
    return exit_success;
  }
  const std::unique_ptr<InterpretedModel> model = call.common.load(call.file);
  const Phase phase = call.common.phase("simulating " + call.file);
  std::unique_ptr<Simulation> simulation = model->simulate();
  if (!simulation) throw InputError({}, fmt::format("{} has no model to step through", call.file));
  Walk walk(std::move(simulation), call.common.json);
  for (const std::string& choice : call.choices) walk.take(choice);
  const bool chosen = call.interactive || !call.choices.empty();
  const bool all_taken = !call.interactive || follow_the_user(walk);
  const std::uint64_t unless_given = chosen ? 0 : default_steps;
  follow_chance(walk, call.seed, call.steps == steps_not_given ? unless_given : call.steps);
  walk.finish();
  return all_taken ? exit_success : exit_wrong_input;
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{
      {"FILE", &call->file, "The source", "", {}, true},
      {"--seed", &call->seed, "Seed the random choices (default: 1)", "N"},
      {"--steps", &call->steps, "Take at most this many random steps (default: 50, or none after choices)", "N"},
      {"--choose", &call->choices, "Take this step first, given by its text or number (repeatable)", "STEP"},
      {"--replay", &call->certificate, "Step through the counterexample or witness in this certificate", "CERTIFICATE"},
      {"-i,--interactive", &call->interactive, "Ask for each step on standard input"},
      {"--json", &call->common.json, "Print one JSON object"}};
  return {"simulate", "Step through a model, at random or by your choices",
          joined({own, call->common.source_options(), call->common.limit_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::simulate_command
