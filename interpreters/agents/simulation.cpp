#include <fmt/core.h>

#include <algorithm>

#include "interpreters/agents/narration.hpp"

namespace warrant::agents::interpreter {
namespace {

// The first choices of a run pick an alternative of each `one_of`, and whether each atom of an `any_of` holds.
class Run : public Simulation {
 public:
  explicit Run(const Specification& specification) : specification_(specification) { look_ahead(); }

  [[nodiscard]] std::vector<std::string> state() const override {
    if (!now_) return {"the first beliefs have yet to be chosen"};
    std::vector<std::string> lines = describe(specification_, *now_);
    if (now_->out_of_range) return {"a value is out of range or missing, which ends the run"};
    const bool idle = std::ranges::none_of(next_, [](const Transition& step) { return step.agent.has_value(); });
    if (!idle) return lines;
    if (const std::optional<Diagnostic> found = flaw(specification_, *now_)) {
      std::ranges::move(flaw_lines(*found), std::back_inserter(lines));
      return lines;
    }
    for (const Obstacle& obstacle : obstacles(specification_, *now_, true)) {
      for (const Obstacle::Line& line : obstacle.lines) lines.push_back(line.text);
    }
    return lines;
  }

  [[nodiscard]] std::vector<std::string> choices() const override { return choices_; }

  Story::Step take(const std::string& choice) override {
    const auto found = std::ranges::find(choices_, choice);
    if (found == choices_.end())
      throw InputError({}, fmt::format("`{}` cannot happen now", choice), suggestion(choice, choices_));
    const auto index = static_cast<std::size_t>(found - choices_.begin());
    Story::Step step{choice};
    if (now_) {
      step = narrate(specification_, *now_, next_[index]);
      now_ = std::move(next_[index].target);
    } else {
      chosen_.push_back(index);
    }
    look_ahead();
    return step;
  }

 private:
  [[nodiscard]] std::string braced(const std::vector<Literal>& literals) const {
    return '{' + (literals.empty() ? "" : to_string(specification_, literals, ", ")) + '}';
  }

  void look_ahead() {
    choices_.clear();
    if (chosen_.size() < specification_.choices.size()) {
      for (const std::set<Atom>& atoms : specification_.choices[chosen_.size()]) {
        std::vector<Literal> literals;
        literals.reserve(atoms.size());
        for (const Atom& atom : atoms) literals.push_back({atom});
        choices_.push_back("start with " + braced(literals));
      }
      return;
    }
    if (!now_) now_ = initial(specification_, chosen_);
    next_ = steps(specification_, *now_);
    std::map<std::string, std::size_t> titles;
    std::map<std::string, std::size_t> uses;
    for (const Transition& transition : next_) ++titles[transition.title];
    for (const Transition& transition : next_) {
      std::string text = transition.title;
      if (titles[text] > 1 && transition.kind == Transition::Kind::action) text += " -> " + braced(transition.outcome);
      if (const std::size_t count = ++uses[text]; count > 1) text += fmt::format(" #{}", count);
      choices_.push_back(std::move(text));
    }
  }

  const Specification& specification_;
  std::vector<std::size_t> chosen_;
  std::optional<Configuration> now_;
  std::vector<Transition> next_;
  std::vector<std::string> choices_;
};

}  // namespace

std::unique_ptr<Simulation> simulation(const Specification& specification) {
  return std::make_unique<Run>(specification);
}

}  // namespace warrant::agents::interpreter
