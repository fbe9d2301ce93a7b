#include "cli/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <nlohmann/json.hpp>

#include "checker/verifier/verifier.hpp"
#include "report/json.hpp"

namespace warrant::cli {
namespace {

// Options that the user gave must be those of the certificate.
CommonOptions with_settings_of(const checker::Statement& statement, const ReplayCall& call, CommonOptions common) {
  const Settings given = common.settings(call.file);
  for (const auto& [name, value] : given.parameters) {
    if (!statement.parameters.contains(name) || statement.parameters.at(name) != value)
      refuse({}, "{} was not made with -D {}={}", "leave -D out: the certificate has its own", call.certificate, name,
             value);
  }
  if (!given.goals_file.empty() && given.goals_file != statement.goals_file)
    refuse({}, "{} was not made with this file of goals", "leave --goals out", call.certificate);
  common.definitions.clear();
  for (const auto& [name, value] : statement.parameters)
    common.definitions.push_back(fmt::format("{}={}", name, value));
  if (!statement.goals_file.empty())
    common.goals_file = std::filesystem::path(call.file).parent_path() / statement.goals_file;
  return common;
}

// A place in one story: so many of its steps are taken.
class Playback {
 public:
  explicit Playback(const Story& story) : story_(&story) {}

  [[nodiscard]] bool at_end() const { return taken_ == story_->steps.size(); }

  void forward() {
    print(report::steps_text(*story_, taken_, taken_ + 1, ""));
    ++taken_;
  }

  void run_to(std::uint64_t number) {
    while (!at_end() && story_->steps[taken_].number <= number) forward();
  }

  // To the last step of the story that is no later than this one.
  void jump_to(std::uint64_t number) {
    taken_ = static_cast<std::size_t>(std::ranges::upper_bound(story_->steps, number, {}, &Story::Step::number) -
                                      story_->steps.begin());
    if (taken_ > 0) print(report::step_text(story_->steps[taken_ - 1].number, story_->steps[taken_ - 1], ""));
    show_state();
  }

  void back() { jump_to(taken_ < 2 ? 0 : story_->steps[taken_ - 2].number); }

  void show_state() const {
    print(report::state_text(taken_ == 0 ? story_->first : story_->steps[taken_ - 1].state, "  now  "));
  }

 private:
  const Story* story_;
  std::size_t taken_ = 0;
};

// Returns false if the user quits.
bool step_with_the_user(Playback& playback) {
  while (!playback.at_end()) {
    std::fputs("Enter steps on; `b` goes back, a number to that step, `c` to the end; `?` shows the state, `q` quits> ",
               stderr);
    std::string line;
    if (!std::getline(std::cin, line)) return false;
    boost::trim(line);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    if (line == "q") return false;
    if (line.empty()) {
      playback.forward();
    } else if (line == "b") {
      playback.back();
    } else if (line == "c") {
      playback.run_to(UINT64_MAX);
    } else if (line == "?") {
      playback.show_state();
    } else if (error == std::errc() && end == line.data() + line.size()) {
      playback.jump_to(number);
    } else {
      warn(fmt::format("`{}` is none of these", printable(line)));
    }
  }
  return true;
}

void play(const Result& result, const ReplayCall& call) {
  print(printable(fmt::format("{} is {}\n", on_one_line(result.goal.ref.name), to_string(result.verdict))));
  for (std::size_t index = 0; index < result.stories.size(); ++index) {
    const Story& story = result.stories[index];
    print(printable(report::path_heading(result, index)) + '\n' + report::start_text(story, ""));
    Playback playback(story);
    if (!call.interactive || call.steps != UINT64_MAX) playback.run_to(call.steps);
    if (call.interactive && !step_with_the_user(playback)) return;
    playback.show_state();
    if (playback.at_end()) print(report::ending_text(story, ""));
  }
}

}  // namespace

void replay_certificate(const ReplayCall& call, const CommonOptions& common) {
  if (common.json && (call.interactive || call.steps != UINT64_MAX))
    refuse({}, "--replay with --json prints every path whole", "leave out --interactive and --steps");
  try {
    const checker::Statement statement = statement_in(read_file(call.certificate, SIZE_MAX));
    const CommonOptions options = with_settings_of(statement, call, common);
    const std::unique_ptr<InterpretedModel> model = options.load(call.file);
    const Claim claim = [&] {
      const Phase phase = options.phase("building the goal of " + call.certificate);
      return claim_of(*model, statement);
    }();
    const Result result =
        prove({{.model = model.get(), .ref = statement.goal, .built = claim.goal, .recheck = call.certificate}},
              options.prove_options())
            .front();
    if (result.verdict == Verdict::unknown) throw InputError({}, result.reason);
    if (result.stories.empty()) {
      refuse({}, "{} has no path to step through", "{1}", call.certificate,
             result.countermodel ? "it holds a countermodel, which `warrant prove` prints"
                                 : "it is a proof about every run");
    }
    common.json ? print(report::json_text(report::result_json(result))) : play(result, call);
  } catch (const checker::Rejection& rejection) {
    refuse({}, "{} is rejected: {}", "", call.certificate, rejection.what());
  }
}

}  // namespace warrant::cli
