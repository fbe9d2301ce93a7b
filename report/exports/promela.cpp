// Promela, for Spin: Holzmann, "The SPIN Model Checker", 2003. One process takes one command in each `d_step`, so that
// Spin stores just the states of the system.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "logic/diagnostic.hpp"
#include "prover/search/start.hpp"
#include "report/exports/exports.hpp"
#include "report/exports/notation.hpp"

namespace warrant::report {
namespace {

constexpr Syntax promela_syntax{"true", "false", "!{}", "({})", " && ", "({})", " || ", "({} == {})"};

bool is_certain(const Update& update) {
  return !update.cases.empty() && update.cases.front().condition == top;
}

void add_conditions(const Command& command, std::vector<Signal>& signals) {
  signals.push_back(command.guard);
  for (const Update& update : command.updates) {
    for (const Update::Case& option : update.cases) signals.push_back(option.condition);
  }
}

class PromelaWriter {
 public:
  explicit PromelaWriter(const PathProblem& problem)
      : problem_(&problem),
        circuit_(&problem.circuit),
        sole_(sole_start({circuit_, {}, top, problem.initial}).has_value()),
        start_(pinned_values(*circuit_, problem.initial)),
        spell_(problem, promela_syntax, roots()) {}

  [[nodiscard]] bool too_large() const { return spell_.expanded_size() > 2e7; }

  std::string write(const std::string& goal_name) {
    const bool liveness = problem_->recurring != bottom;
    std::string commands;
    for (const Command& command : problem_->commands) commands += option(command);
    std::string text = fmt::format(
        "/* The goal {} holds if a complete search finds no error:\n"
        "   spin -a FILE && cc -O2 {}-DVECTORSZ=65536 -o pan pan.c && ./pan {}-m10000000 */\n\n",
        comment_text(goal_name), liveness ? "" : "-DSAFETY ", liveness ? "-a " : "");
    for (Var var = 0; var < start_.size(); ++var) text += declaration(var);
    if (temporaries_ > 0) text += fmt::format("hidden int after[{}];\n", temporaries_);
    for (const auto& layer : spell_.definitions()) {
      for (const auto& [name, body] : layer) text += fmt::format("#define {} {}\n", name, body);
    }
    text += "\nactive proctype model() {\n";
    if (!sole_) {
      text += "  atomic {\n";
      for (Var var = 0; var < start_.size(); ++var) text += start_[var] == unpinned ? "    " + choice(var) + ";\n" : "";
      text += fmt::format("    if :: {} :: else -> goto stop fi\n  }};\n", spell_(problem_->initial));
    }
    const std::string check = fmt::format("  :: d_step {{ {} -> assert(false) }}; goto stop\n", spell_(problem_->bad));
    if (!liveness) return text + "end:\n  do\n" + check + commands + "  od;\nstop:\n  skip\n}\n";
    text += fmt::format("again:\n  if\n  :: {} -> accept: skip\n  :: else\n  fi;\n", spell_(problem_->recurring));
    return text + "end:\n  if\n" + check + commands + "  fi;\n  goto again;\nstop:\n  skip\n}\n";
  }

 private:
  [[nodiscard]] std::vector<Signal> roots() const {
    std::vector<Signal> signals{problem_->bad, problem_->recurring, sole_ ? top : problem_->initial};
    for (const Command& command : problem_->commands) add_conditions(command, signals);
    return signals;
  }

  [[nodiscard]] std::string declaration(Var var) const {
    const Value size = circuit_->domain_size(var);
    if (size == 1) return "";
    std::string text;
    for (const std::string& line : spell_.legend(var)) text += fmt::format("/* {} */\n", line);
    const std::string start = spell_.value(var, start_[var] == unpinned ? 0 : start_[var]);
    if (size == 2) return text + fmt::format("bool {} = {};\n", spell_.name(var), start);
    return text + fmt::format("unsigned {} : {} = {};\n", spell_.name(var), std::bit_width(size - 1), start);
  }

  [[nodiscard]] std::string choice(Var var) const {
    std::string text = "if";
    for (Value value = 0; value < circuit_->domain_size(var); ++value) {
      text += fmt::format(" :: {} = {}", spell_.name(var), spell_.value(var, value));
    }
    return text + " fi";
  }

  [[nodiscard]] std::string outcome(const Update& update) const {
    const auto last = std::ranges::find(update.cases, top, &Update::Case::condition);
    std::string text;
    for (auto option = update.cases.begin(); option != last; ++option) {
      text += fmt::format("({} -> {} : ", spell_(option->condition), spell_.value(update.var, option->value));
    }
    text += last == update.cases.end() ? spell_.name(update.var) : spell_.value(update.var, last->value);
    return text + std::string(last - update.cases.begin(), ')');
  }

  // Updates are simultaneous, so those that read the state are worked out before any is made.
  std::string assignments(const Command& command) {
    std::string reads;
    std::string writes;
    std::size_t count = 0;
    for (const Update& update : command.updates) {
      if (circuit_->domain_size(update.var) == 1) continue;
      if (!is_certain(update)) reads += fmt::format("; after[{}] = {}", count++, outcome(update));
      writes += fmt::format("; {} = {}", spell_.name(update.var),
                            is_certain(update) ? outcome(update) : fmt::format("after[{}]", count - 1));
    }
    temporaries_ = std::max(temporaries_, count);
    return reads + writes;
  }

  std::string option(const Command& command) {
    std::vector<Signal> conditions;
    add_conditions(command, conditions);
    std::erase_if(conditions, [&](Signal signal) { return !circuit_->reads_input(signal); });
    std::string choices;
    std::string resets;
    for (const Var var : circuit_->support(conditions)) {
      if (!circuit_->is_input(var)) continue;
      choices += choice(var) + "; ";
      resets += fmt::format("; {} = 0", spell_.name(var));
    }
    std::string step = fmt::format("d_step {{ {}{}{} }}", spell_(command.guard), assignments(command), resets);
    if (!choices.empty()) step = fmt::format("atomic {{ {}if :: {} :: else{}; goto stop fi }}", choices, step, resets);
    return fmt::format("  /* {} */\n  :: {}\n", comment_text(command.name), step);
  }

  const PathProblem* problem_;
  const Circuit* circuit_;
  bool sole_;
  State start_;
  Notation spell_;
  std::size_t temporaries_ = 0;
};

}  // namespace

std::string to_promela(const Goal& goal) {
  const PathProblem problem = path_problem(goal);
  PromelaWriter writer(problem);
  if (writer.too_large()) {
    throw InputError(
        goal.span, fmt::format("the goal `{}` is too large for Promela, which cannot share expressions", goal.ref.name),
        "try `aiger` or `smv`");
  }
  return writer.write(goal.ref.name);
}

}  // namespace warrant::report
