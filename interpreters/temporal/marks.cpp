#include "interpreters/temporal/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "interpreters/temporal/valuation.hpp"
#include "logic/evaluator.hpp"

namespace warrant::temporal {
namespace {

constexpr std::size_t longest_mark = 100;
constexpr std::size_t most_marks = 3;  // of each kind, at one position

// An atom of FIEVeL is a whole condition in brackets. Those are needed only inside a formula, and round several words.
std::string unbracketed(const std::string& name, bool inner) {
  const bool needed = inner && name.find(' ') != std::string::npos;
  return name.starts_with('(') && !needed ? name.substr(1, name.size() - 2) : name;
}

// In the syntax of goals. It stops once the text is too long to show.
class LinearPrinter {
 public:
  std::string operator()(Formula formula) {
    text_.clear();
    print(formula, false);
    if (text_.size() > longest_mark) text_ = text_.substr(0, text_.rfind(' ', longest_mark)) + " ...";
    return text_;
  }

 private:
  void print(Formula formula, bool inner) {
    using enum Term::Kind;
    if (text_.size() > longest_mark) return;
    static const std::map<Term::Kind, std::string_view> signs{
        {conjunction, " & "}, {disjunction, " | "}, {implication, " -> "}, {equivalence, " <-> "}};
    if (const std::optional<Operator> applied = operator_of(formula)) return print(*applied);
    const bool joins = signs.contains(formula->kind) && !formula->operands.empty();
    if (joins && inner) text_ += '(';
    if (!is_linear_(formula)) {
      text_ += formula->kind == atom ? unbracketed(formula->name, inner) : to_string(formula);
    } else {
      for (const Formula& operand : formula->operands) {
        if (formula->kind == negation) text_ += '~';
        if (&operand != formula->operands.data()) text_ += signs.at(formula->kind);
        print(operand, true);
      }
    }
    if (joins && inner) text_ += ')';
  }

  void print(const Operator& applied) {
    const bool binary = applied.word == "until" || applied.word == "release";
    if (binary) {
      text_ += '(';
      print(applied.left, true);
      text_ += ' ';
    }
    text_.append(applied.word).append(applied.word.size() > 2 ? " " : "");
    print(applied.right, true);
    if (binary) text_ += ')';
  }

  std::string text_;
  Linearity is_linear_;
};

// Follows the reason for the formula's value, from the first position to the state formulas that settle it.
class Marks {
 public:
  Marks(Valuation& values, Formula root) : values_(values), marks_(values.size()) {
    for (pending_.push_back({root, 0}); !pending_.empty(); pending_.pop_front()) {
      const Task task = pending_.front();
      Place& place = marks_[task.at];
      if (task.within != nullptr && operator_of(task.formula)) place.outer.insert(task.within);
      if (place.seen.insert(task.formula).second) follow(task);
    }
  }

  // The innermost operators that the reason passes at this position, and the state formulas.
  std::string remark(std::size_t at) {
    std::vector<std::string> operators;
    std::vector<std::string> facts;
    for (const Formula formula : marks_[at].marked) {
      const bool temporal = operator_of(formula).has_value();
      std::vector<std::string>& texts = temporal ? operators : facts;
      if (marks_[at].outer.contains(formula) || texts.size() > most_marks) continue;
      const bool holds = values_(formula)[at] == Truth::yes;
      const std::string_view verb = temporal ? (holds ? "holds" : "fails") : (holds ? "is true" : "is false");
      if (!texts_.contains(formula)) texts_[formula] = print_(formula);
      texts.push_back(texts.size() == most_marks ? "..." : fmt::format("`{}` {}", texts_[formula], verb));
    }
    return fmt::format("{}{}{}", fmt::join(operators, ", "), operators.empty() || facts.empty() ? "" : ": ",
                       fmt::join(facts, ", "));
  }

  // The first few atoms that are marked at this position, whose grounds the language can tell.
  std::vector<Reason> facts(std::size_t at) {
    std::vector<Reason> found;
    for (const Formula formula : marks_[at].marked) {
      if (formula->kind == Term::Kind::atom && found.size() < most_marks)
        found.push_back({formula, values_(formula)[at] == Truth::yes});
    }
    return found;
  }

 private:
  struct Task {
    Formula formula;
    std::size_t at;
    Formula within = nullptr;  // the nearest operator around it, if that is marked at the same position
  };
  struct Place {
    std::set<Formula> seen;
    std::vector<Formula> marked;
    std::set<Formula> outer;
  };

  void follow(const Task& task) {
    using enum Term::Kind;
    const Term& term = *task.formula;
    const std::optional<Operator> applied = operator_of(&term);
    const bool plain = term.kind == atom || term.kind == abbreviation;
    if (applied || plain) marks_[task.at].marked.push_back(&term);
    if (applied) return follow(task, *applied);
    if (plain) return;
    const Truth value = values_(&term)[task.at];
    const bool one_is_enough = term.kind == conjunction ? value == Truth::no : value == Truth::yes;
    for (const Formula& operand : term.operands) {
      const bool antecedent = term.kind == implication && &operand == term.operands.data();
      if (term.kind != negation && term.kind != equivalence && one_is_enough) {
        const Truth settles = antecedent ? Truth::no : value;
        if (values_(operand)[task.at] == settles) return pending_.push_back({operand, task.at, task.within});
      } else if (!antecedent || !is_linear_(operand)) {  // a hypothesis about the run would drown what fails
        pending_.push_back({operand, task.at, task.within});
      }
    }
  }

  void follow(const Task& task, const Operator& applied) {
    const std::optional<std::size_t> after = values_.after(task.at);
    if (applied.kind == Operator::Kind::next) return pending_.push_back({applied.right, after.value()});
    const Truth value = values_(task.formula)[task.at];
    const auto cite = [&](Formula side) {
      const bool agrees = values_(side)[task.at] == value;
      if (agrees) pending_.push_back({side, task.at, task.formula});
      return agrees;
    };
    // An until that holds, like a release that fails, ends with its right side. Otherwise the left ends it.
    const bool right_ends = (value == Truth::yes) == (applied.kind == Operator::Kind::until);
    const bool ends = right_ends ? cite(applied.right) : cite(applied.right) && cite(applied.left);
    if (!ends) pending_.push_back({task.formula, after.value()});
  }

  Valuation& values_;
  std::vector<Place> marks_;
  std::deque<Task> pending_;
  Linearity is_linear_;
  LinearPrinter print_;
  std::map<Formula, std::string> texts_;
};

// The product's trace without what the tableau adds, and its last state.
std::pair<Trace, State> project(const System& product, const System& system, const Trace& trace) {
  Trace run{trace.start};
  Evaluator evaluator(product.circuit, trace.start);
  for (const Move& move : trace.moves) {
    if (trace.loop_start && &move == &trace.moves[*trace.loop_start]) run.loop_start = run.moves.size();
    const Command& command = product.commands()[move.command];
    if (!evaluator.take(command, move)) throw std::logic_error("the trace cannot take " + command.name);
    if (move.command < system.commands().size()) {
      std::erase_if(run.moves.emplace_back(move).inputs,
                    [&](const auto& input) { return input.first >= system.variables().size(); });
    } else if (command.name == restart_command) {
      run = {evaluator.state()};  // it starts again, in an initial state
    }
  }
  run.start.resize(system.variables().size());
  State last = evaluator.state();
  last.resize(run.start.size());
  return {run, last};
}

// Whether the run meets the assumptions and fails the formula.
Truth refutes(const Claim& claim, Valuation& values) {
  const Truth holds = values(claim.formula)[0];
  Truth result = holds == Truth::no ? Truth::yes : (holds == Truth::yes ? Truth::no : holds);
  for (const Formula assumption : claim.assumptions) result = std::min(result, values(assumption)[0]);
  return result;
}

// Has the language tell the grounds of the atoms that are marked at the end. If one is false for ever, the run waits
// for it in vain, and the language says what is in the way.
void add_stages(Marks& marks, Valuation& values, const State& last, bool stays, Trace& run) {
  const std::size_t end = run.loop_start.value_or(run.moves.size());
  std::optional<Stage> wait;
  for (const Reason& fact : marks.facts(end)) {
    Stage stage{.after = run.moves.size(), .state = last, .reason = fact, .halts = stays};
    const std::vector<Truth>& history = values(fact.formula);
    const auto since =
        static_cast<std::size_t>(history.rend() - std::find(history.rbegin(), history.rend(), Truth::yes));
    if (!wait && since <= end && (stays || run.loop_start)) {
      stage.awaited_since = since;
      wait = std::move(stage);
    } else {
      run.stages.push_back(std::move(stage));
    }
  }
  if (wait) run.stages.push_back(std::move(*wait));
}

void add_remarks(Marks& marks, const Trace& run, Story& story) {
  for (Story::Step& step : story.steps)
    step.remark = marks.remark(step.number == run.moves.size() ? run.loop_start.value_or(step.number) : step.number);
  if (const std::string first = marks.remark(0); !first.empty()) story.start.push_back(first);
}

}  // namespace

Story tell(const Claims& claims, const Goal& goal, const Trace& trace, const Teller& teller) {
  const auto found = claims.find({goal.ref.name, goal.ref.query});
  if (found == claims.end()) return teller(goal, trace);
  const Claim& claim = found->second;
  auto [run, last] = project(*goal.system, *claim.system, trace);
  Formulas scratch;
  Goal plain = goal;
  plain.system = claim.system;
  plain.formula = scratch.truth();
  if (run.moves.size() < trace.moves.size()) {  // it leaves the tableau behind
    Story story = teller(plain, run);
    story.ending.emplace_back("this path is about a state formula of the goal, and is not the run that refutes it");
    return story;
  }
  std::optional<Valuation> values(std::in_place, claim, run, false);
  Evaluator end(claim.system->circuit, last);
  const bool can_stay = !run.loop_start && (end.holds(claim.halts) || end.holds(claim.rests));
  const bool stays = can_stay && refutes(claim, *values) == Truth::unknown;
  if (stays) values.emplace(claim, run, true);
  if (refutes(claim, *values) == Truth::no && !values->met_modality())
    throw std::logic_error("the run does not refute the formula of " + goal.ref.name);
  const bool fails = (*values)(claim.formula)[0] == Truth::no;
  // Only the prover's own account can say why a state formula with a modality fails.
  if (!fails && goal.system == claim.system) return teller(goal, trace);

  // A teller speaks of resting only for a goal that does.
  if (stays) plain.formula = scratch.atom("rests", claim.rests);
  std::optional<Marks> marks;
  if (fails) marks.emplace(*values, claim.formula);
  if (fails) add_stages(*marks, *values, last, stays, run);
  Story story = teller(plain, run);
  if (fails) add_remarks(*marks, run, story);
  if (stays) {
    story.ending.push_back(
        fmt::format("the run {}, so it stays in this state for ever", end.holds(claim.halts) ? "halts" : "rests"));
  } else if (!run.loop_start && fails) {
    story.ending.emplace_back("the goal fails on every run that starts so");
  }
  if (!fails) story.ending.emplace_back("the goal fails by a state formula that also speaks of other runs");
  return story;
}

}  // namespace warrant::temporal
