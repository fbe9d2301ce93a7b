#include "axioms/small_programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <random>
#include <set>

namespace warrant::axioms {
namespace {

constexpr unsigned most_options = 7;
constexpr unsigned choice_range = 420;  // Each number of options divides it.

std::string joined_parts(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, separator));
}

// It reads every choice whether or not it uses it, and always in the same order.
class Sketch {
 public:
  explicit Sketch(std::vector<unsigned> choices) : program_{std::move(choices)} {}

  SmallProgram write() {
    const std::vector<std::string> planning{planning_rule("r1"), perhaps(planning_rule("r2"))};
    std::vector<std::string> revising{perhaps(revision_rule())};
    const std::string rules = joined_parts(planning, " ") + revising[0];
    const auto used = [&](const char* name) { return rules.find(name) != std::string::npos; };
    std::vector<std::string> updates;
    for (const char* name : {"a1", "a2"}) {
      const std::string text = update(name);
      if (used(name)) updates.push_back(text);
    }
    if (used("u1") && !revising[0].starts_with("p1: u1")) revising.emplace_back("p2: u1 <- true | skip");
    add_section("BeliefUpdates", updates);
    add_section("PG-rules", planning);
    add_section("PR-rules", revising);
    const std::string& text = program_.text;
    const auto in_word = [&](std::size_t at) { return std::isalnum(static_cast<unsigned char>(text[at])) != 0; };
    for (std::size_t at = 1; at < text.size(); ++at) program_.size += in_word(at) && !in_word(at - 1) ? 1 : 0;
    program_.size += static_cast<std::size_t>(std::ranges::count(text, '-'));
    return std::move(program_);
  }

 private:
  void add_section(std::string_view title, const std::vector<std::string>& entries) {
    const std::string lines = joined_parts(entries, ",\n  ");
    if (!lines.empty()) program_.text += fmt::format("{}:\n  {}\n", title, lines);
  }

  std::string pick(const std::vector<std::string>& options) {
    if (next_ == program_.choices.size()) program_.choices.push_back(0);
    unsigned& choice = program_.choices[next_++];
    choice %= options.size();
    return options[choice];
  }

  std::string perhaps(const std::string& text) { return pick({"", text}); }
  std::string guard() { return pick({"true", "p", "-p", "q", "-q", "p or q"}); }
  std::string call() { return pick({"skip", "a1", "a2", "u1"}); }

  std::string step() {
    const std::string query = pick({"p", "-p", "q", "(p or q)"});
    const std::string one = call();
    const std::string other = call();
    return pick({"", "a1", "a2", "u1", query + '?', fmt::format("while {} do {}", query, one),
                 fmt::format("if {} then {}{}", query, one, other == "skip" ? "" : " else " + other)});
  }

  std::string plan(const std::string& if_empty) {
    const std::string steps = joined_parts({step(), step(), step()}, "; ");
    return steps.empty() ? if_empty : steps;
  }

  std::string planning_rule(std::string_view name) {
    const std::string goal = pick({"", "p ", "q ", "-p "});
    const std::string query = guard();
    return fmt::format("{}: {}<- {} | {}", name, goal, query, plan("skip"));
  }

  std::string revision_rule() {
    const std::string head = plan("u1");
    const std::string query = guard();
    return fmt::format("p1: {} <- {} | {}", head, query, plan("skip"));
  }

  std::string outcome() { return '{' + joined_parts({pick({"", "p", "-p"}), pick({"", "q", "-q"})}, ", ") + '}'; }

  std::string outcomes() { return '{' + joined_parts({outcome(), perhaps(outcome())}, ", ") + '}'; }

  // A second precondition is the opposite of the first.
  std::string update(std::string_view name) {
    const std::string precondition = pick({"", "p", "-p", "q"});
    const std::string first = fmt::format("{{{}}} {} {}", precondition, name, outcomes());
    const std::string opposite = precondition == "-p" ? "p" : '-' + precondition;
    const std::string second = perhaps(fmt::format("{{{}}} {} {}", opposite, name, outcomes()));
    return joined_parts({first, precondition.empty() ? "" : second}, ",\n  ");
  }

  SmallProgram program_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<SmallProgram> small_programs(std::size_t count) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run is to see the same programs
  std::vector<unsigned> choices = Sketch({}).write().choices;
  std::vector<SmallProgram> programs;
  std::set<std::string> seen;
  for (std::size_t draw = 0; programs.size() < count; ++draw) {
    // From half of the choices being the simplest, to none but by chance.
    const std::size_t simplest_in_four = draw % 3;
    for (unsigned& choice : choices) choice = random() % 4 < simplest_in_four ? 0 : random() % choice_range;
    SmallProgram program = Sketch(choices).write();
    if (seen.insert(program.text).second) programs.push_back(std::move(program));
  }
  std::ranges::stable_sort(programs, {}, &SmallProgram::size);
  return programs;
}

std::vector<SmallProgram> simpler_programs(const SmallProgram& program) {
  std::vector<SmallProgram> simpler;
  std::set<std::string> seen{program.text};
  for (std::size_t place = 0; place < program.choices.size(); ++place) {
    std::vector<unsigned> choices = program.choices;
    for (choices[place] = 0; choices[place] < most_options; ++choices[place]) {
      SmallProgram next = Sketch(choices).write();
      const bool lower = next.size == program.size && next.choices < program.choices;
      if ((next.size < program.size || lower) && seen.insert(next.text).second) simpler.push_back(std::move(next));
    }
  }
  std::ranges::stable_sort(simpler, {}, &SmallProgram::size);
  return simpler;
}

}  // namespace warrant::axioms
