#include "tests/agents/random_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::agents::testing {
namespace {

using Words = std::vector<std::string>;

struct RuleVariable {
  std::string owner;
  std::string rule;
  std::string variable;
};

// Each call of the dice is a statement of its own, since C++ leaves the order of arguments open.
class Writer {
 public:
  Writer(Dice& dice, bool paper)
      : dice_(dice), paper_(paper), atoms_(paper && dice.one_in(2) ? Words{"p", "q", "r"} : Words{"p", "q"}) {}

  RandomProgram paper_program() {
    text_ = "BeliefUpdates:\n";
    for (const char* action : {"a", "b", "c"}) {
      const std::string split = dice_.word(atoms_);
      const Words preconditions = dice_.one_in(3) ? Words{split, '-' + split} : Words{literals()};
      for (const std::string& precondition : preconditions)
        text_ += fmt::format("  {{{}}} {} {}\n", precondition, action, outcomes({}));
    }
    text_ += "BeliefBase: ";
    for (const std::string& atom : atoms_) text_ += (dice_.one_in(3) ? "" : "-") + atom + ", ";
    rules();
    fairness({"a", "b", "r1"});
    return {text_, fairness_};
  }

  RandomProgram system(bool observers) {
    observers_ = observers;
    const bool agents = observers || dice_.one_in(3);
    declared_ = dice_.one_in(2);
    derived_ = dice_.one_in(2);
    tails_ = !observers && dice_.one_in(2);
    text_ = "Domains: d = 1..2\n";
    text_ += declared_ ? "Predicates: f(d), g(d), n(0..2)\n" : "Predicates: n(0..2)\n";
    text_ += "BeliefBase: n(0), f(1), -p, -q, -g(2)\n";
    if (dice_.one_in(3)) text_ += dice_.word({"  one_of {f(2)}, {g(1)}, {}\n", "  any_of {f(2), g(1)}\n"});
    if (derived_)
      text_ += "  h(X) :- " +
               dice_.word({"f(X), not g(X).", "g(X); X in d, p.", "g(X). h(X) :- h(Y), X in d, f(Y), X != Y."}) + '\n';
    text_ += "BeliefUpdates:\n  {n(N)" + dice_.word({", N < 2", ", N < 2", ""}) + "} c {{-n(N), n(N + 1)}}\n";
    Words bound;
    text_ += fmt::format("  {{{}}} a ", guard(bound));
    text_ += outcomes(bound) + '\n';
    bound = {"X"};
    text_ += fmt::format("  {{{}}} b(X) ", guard(bound));
    text_ += outcomes(bound) + '\n';
    Words subjects{"a", "b", "r1"};
    for (const char* event : {"e", "w"}) {
      if (!dice_.one_in(2)) break;
      bound = {};
      text_ += fmt::format("Environment: {{{}}} {} ", guard(bound), event);
      text_ += outcomes(bound) + '\n';
      subjects.insert(subjects.end(), {event, event, "environment"});
    }
    if (dice_.one_in(4)) text_ += "Strategy: interleaved\n";
    if (agents && dice_.one_in(2)) text_ += "Schedule: turns\n";
    for (const char* name : agents ? std::vector{"u", "v"} : std::vector{""}) {
      peer_ = agents ? (name[0] == 'u' ? "v" : "u") : "";
      if (agents) text_ += fmt::format("agent {} {{\n", name);
      rules();
      if (observers) senses();
      if (agents) text_ += "}\n";
    }
    fairness(subjects);
    if (!rule_variables_.empty() && dice_.one_in(3)) fairness_for_each(dice_.pick(rule_variables_));
    if (agents && dice_.one_in(2)) {
      text_ += "Fairness: weak agents\n";
      for (const std::size_t agent : {0U, 1U})
        fairness_.push_back({false, [agent](const interpreter::Transition& step) { return step.agent == agent; }});
    }
    return {text_, fairness_};
  }

 private:
  // What an agent sees, and beliefs of its own.
  void senses() {
    text_ += "Observes:";
    for (const char* seen : {" p", " q", " f(1)", " f(_)", " g(1..2)", " n(0)", " n({1, 2})", derived_ ? " h(2)" : ""})
      text_ += dice_.one_in(5) ? seen : "";
    text_ += "\nBeliefUpdates: {" + dice_.word({"", "p", "-g(1)"}) + "} mark {{o}, {-o}}\n";
    if (dice_.one_in(3)) text_ += "BeliefBase: any_of {secret}\n";
    if (dice_.one_in(3)) text_ += "BeliefBase: hunch(X) :- " + dice_.word({"f(X), not q.", "g(X), o."}) + '\n';
  }

  std::string term(const Words& bound) {
    return !bound.empty() && !dice_.one_in(4) ? dice_.word(bound) : dice_.word({"1", "2"});
  }

  std::string atom(const Words& bound, bool stored) {
    if (paper_ || dice_.one_in(3)) return dice_.word(atoms_);
    const std::string name = derived_ && !stored ? dice_.word({"f", "g", "h"}) : dice_.word({"f", "g"});
    return name + '(' + term(bound) + ')';
  }

  std::string literal(const Words& bound, bool stored = false) {
    const std::string sign = dice_.one_in(3) ? "-" : "";
    return sign + atom(bound, stored);
  }

  std::string literals(const Words& bound = {}) {
    Words used;
    std::string text;
    for (std::size_t count = dice_.below(3); count > 0; --count) {
      const std::string next = atom(bound, true);
      if (std::ranges::find(used, next) != used.end()) continue;
      used.push_back(next);
      text += (text.empty() ? "" : ", ") + dice_.word({"", "", "-"}) + next;
    }
    return text;
  }

  std::string outcomes(const Words& bound) {
    std::string text = "{{" + literals(bound);
    if (dice_.one_in(2)) text += "}, {" + literals(bound);
    if (!paper_ && dice_.one_in(6)) text += "}, {-f(_), f(" + term(bound) + ')';
    return text + "}}";
  }

  std::string query(const Words& bound, int depth = 2) {
    const std::size_t shape = dice_.below(depth > 0 ? 9 : 4);
    if (shape == 0 && !paper_) {
      if (!peer_.empty() && dice_.one_in(2)) return "received(_, " + term(bound) + ')';
      const std::string left = term(bound);
      const std::string relation = dice_.word({" = ", " != ", " < ", " + 1 >= "});
      return dice_.one_in(3) ? dice_.word({"not f(_)", "g(_)", "n(2)"}) : left + relation + term(bound);
    }
    if (shape < 4) return literal(bound);
    if (shape < 6) return "true";
    const std::string left = query(bound, depth - 1);
    if (shape == 6) return "not (" + left + ')';
    return '(' + left + (shape == 7 ? " and " : " or ") + query(bound, depth - 1) + ')';
  }

  // It may bind a new variable.
  std::string guard(Words& bound) {
    if (paper_ || !dice_.one_in(2)) return query(bound);
    const std::string variable = bound.size() % 2 == 0 ? "Y" : "Z";
    if (std::ranges::find(bound, variable) != bound.end()) return query(bound);
    const std::string other = "@ = 3 - " + term(bound);
    std::string binder = dice_.word({"f(@)", "g(@)", "@ in d", "(f(@) or g(@))", other});
    for (std::size_t at = binder.find('@'); at != std::string::npos; at = binder.find('@'))
      binder.replace(at, 1, variable);
    bound.push_back(variable);
    return dice_.one_in(2) ? binder : binder + " and " + query(bound, 1);
  }

  std::string step(Words& bound, int depth) {
    if (observers_ && dice_.one_in(6)) return "mark";
    const std::size_t shape = dice_.below(depth > 0 ? 11 : 8);
    if (shape == 5) return paper_ ? "m" : "m(" + term(bound) + ')';
    if (shape == 6) return '(' + guard(bound) + ")?";
    if (shape == 7 && !paper_) {
      if (!peer_.empty() && dice_.one_in(2)) {
        const std::string start = dice_.word({"Send(" + peer_, "Send(" + peer_, "Broadcast(agents", "Broadcast({u}"});
        return start + ", " + term(bound) + ')';
      }
      const std::string verb = dice_.word({"AdoptGoal(", "AdoptGoal(", "DropGoal("});
      return verb + literal(bound) + ')';
    }
    if (shape < 8)
      return paper_ || dice_.one_in(2) ? dice_.word({"a", paper_ ? "b" : "a", "c"}) : "b(" + term(bound) + ')';
    Words inner = bound;
    std::string text = (shape == 8 ? "while " : "if ") + guard(inner);
    text += (shape == 8 ? " do {" : " then {") + join(plan(inner, depth - 1)) + '}';
    return shape == 10 ? text + " else {" + join(plan(bound, depth - 1)) + '}' : text;
  }

  Words plan(Words bound, int depth) {
    Words steps(dice_.one_in(10) ? 0 : 1 + dice_.below(depth > 0 ? 3 : 2));
    for (std::string& text : steps) text = step(bound, depth);
    return steps;
  }

  static std::string join(const Words& steps, std::size_t from = 0) {
    std::string text;
    for (std::size_t i = from; i < steps.size(); ++i) text += (text.empty() ? "" : "; ") + steps[i];
    return text.empty() ? "skip" : text;
  }

  void note_variables(const std::string& rule, const Words& bound, const std::string& head_and_plan) {
    for (const std::string& variable : bound) {
      if (head_and_plan.find(variable) != std::string::npos)
        rule_variables_.push_back({peer_.empty() ? "" : peer_ == "v" ? "u." : "v.", rule, variable});
    }
  }

  void rules() {
    const std::string first_goal = literal({});
    text_ += "\nGoalBase: " + first_goal;
    text_ += (paper_ || dice_.one_in(2) ? ", " : " and ") + literal({});
    text_ += "\nPG-rules:\n";
    std::vector<Words> plans;
    for (std::size_t count = 1 + dice_.below(2); count > 0; --count) {
      Words bound;
      std::string head = dice_.one_in(2) ? first_goal : literal({});
      if (dice_.one_in(3)) head.clear();
      if (!paper_ && dice_.one_in(4)) {
        head = dice_.word({"f(X)", "g(X)", "-f(X)"});
        bound = {"X"};
      }
      text_ += "  " + head + " <- " + guard(bound);
      const std::string body = join(plans.emplace_back(plan(bound, 1)));
      text_ += " | " + body + ",\n";
      note_variables(fmt::format("r{}", plans.size()), bound, head + body);
    }
    text_ += "PR-rules:\n";
    const std::size_t planning_rules = plans.size();
    for (std::size_t count = 1 + dice_.below(3); count > 0; --count) {
      Words bound = paper_ ? Words() : Words{"X"};
      std::string head = paper_ ? "m" : "m(X)";
      const Words origin = dice_.pick(plans);
      if (count > 1 && paper_ && !origin.empty()) head = join(origin, dice_.below(origin.size()));
      if (count > 1 && !paper_) head = dice_.word({"b(X)", "b(X); b(X)", "f(X)?", "m(X); a", "b(X); b(_)"});
      const bool tail = tails_ && !dice_.one_in(4);
      text_ += "  " + head + (tail ? "; ... <- " : " <- ") + guard(bound);
      text_ += " | " + join(plans.emplace_back(plan(bound, 0)));
      note_variables(fmt::format("p{}", plans.size() - planning_rules), bound, head + join(plans.back()));
      text_ += tail && !dice_.one_in(4) ? "; ...,\n" : ",\n";
    }
  }

  void fairness(const Words& subjects) {
    for (std::size_t count = dice_.one_in(3) ? 1 + dice_.below(2) : 0; count > 0; --count) {
      const bool strong = dice_.one_in(2);
      const std::string name = dice_.word(subjects);
      text_ += fmt::format("Fairness: {} {}\n", strong ? "strong" : "weak", name);
      fairness_.push_back({strong, [name](const interpreter::Transition& step) {
                             if (name == "environment") return !step.agent;
                             return step.name == name && step.kind != interpreter::Transition::Kind::blocking;
                           }});
    }
  }

  void fairness_for_each(const RuleVariable& subject) {
    const bool strong = dice_.one_in(2);
    text_ += fmt::format("Fairness: {} {}{}({})\n", strong ? "strong" : "weak", subject.owner, subject.rule,
                         subject.variable);
    for (const int value : {1, 2}) {
      fairness_.push_back({strong, [subject, value](const interpreter::Transition& step) {
                             return step.name == subject.rule && step.agent == (subject.owner == "v." ? 1U : 0U) &&
                                    step.bound.at(subject.variable) == Expr::of(value);
                           }});
    }
  }

  Dice& dice_;
  bool paper_;
  Words atoms_;
  bool declared_ = false;
  bool derived_ = false;
  bool tails_ = false;
  bool observers_ = false;
  std::string peer_;
  std::string text_;
  std::vector<FairSteps> fairness_;
  std::vector<RuleVariable> rule_variables_;
};

}  // namespace

RandomProgram random_paper_program(Dice& dice) {
  return Writer(dice, true).paper_program();
}

RandomProgram random_system(Dice& dice) {
  return Writer(dice, false).system(false);
}

RandomProgram random_observers(Dice& dice) {
  return Writer(dice, false).system(true);
}

}  // namespace warrant::agents::testing
