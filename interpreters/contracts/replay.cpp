#include "interpreters/contracts/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "interpreters/chronicle.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/contracts/steps.hpp"

namespace warrant::contracts {
namespace {

void confirm(bool agreed, std::string_view what) {
  if (!agreed) throw std::logic_error(fmt::format("the contract's interpreter does not find that {}", what));
}

class Replayer {
 public:
  Replayer(const Contract& contract, const Contract* other, const Question& question, const System& system,
           const Trace& trace)
      : contract_(contract), question_(question), system_(system), trace_(trace), own_(contract) {
    using enum Question::Kind;
    if (question.kind == entails) second_.emplace(contract, std::vector{question.clause});
    if (question.kind == respelt) second_.emplace(contract);
    if (other != nullptr) second_.emplace(*other);
  }

  Replay run() {
    for (const Step& step : question_.history) own_.take(step);
    result_.story.start = own_.state(8);
    result_.story.first = own_.parts();
    if (second_ && second_->violated()) second_fault_ = "is false from the start";
    for (std::size_t at = 0; at < trace_.moves.size(); ++at) {
      if (trace_.loop_start == at) loop_state_ = own_.residual;
      take(trace_.moves[at], at + 1);
    }
    conclude();
    std::ranges::sort(result_.culprits);
    result_.culprits.erase(std::unique(result_.culprits.begin(), result_.culprits.end()), result_.culprits.end());
    return std::move(result_);
  }

 private:
  using Events = std::vector<Interpreter::Event>;
  using Filter = std::function<bool(ClauseId)>;

  [[nodiscard]] Step step_of(const Move& move, const Contract& contract) const {
    Step step;
    for (const auto& [input, value] : move.inputs) {
      if (const std::optional<ActionId> action = contract.find_action(system_.variables()[input].name))
        step.push_back(*action);
    }
    std::ranges::sort(step);
    return step;
  }

  void take(const Move& move, std::size_t number) {
    const Step step = step_of(move, contract_);
    confirm(!excluded(contract_, step), "the trace respects the exclusions");
    std::string title;
    for (const auto& [input, value] : move.inputs)
      title += (title.empty() ? "" : " & ") + system_.variables()[input].name;
    Story::Step told{contract_.spell({})};
    const bool kept = chronicle_.keeps(number - 1);
    // Any other command only shows that a step exists.
    if (system_.commands()[move.command].name == step_label) {
      confirm(!own_.violated() || question_.kind == Question::Kind::superfluous ||
                  question_.kind == Question::Kind::respelt,
              "the trace goes on without a violation");
      const Interpreter::Residual before = kept ? own_.residual : Interpreter::Residual();
      own_.take(step);
      broke_norm_ = broke_norm_ || breach(own_, all);
      if (second_) take_second(move, number);
      if (kept) told = own_.told(step, before);
    } else {
      told.changes = {"(not taken: it shows that another step complies)"};
    }
    if (!title.empty()) told.title = std::move(title);
    if (kept) chronicle_.add(number - 1, std::move(told), [&] { return own_.parts(); });
  }

  void take_second(const Move& move, std::size_t number) {
    const Contract& contract = second_->interpreter.contract();
    Step step = step_of(move, contract);
    if (question_.kind == Question::Kind::respelt) {
      std::erase(step, question_.step[0]);
      if (std::ranges::binary_search(step, question_.step[1]))
        step.insert(std::ranges::lower_bound(step, question_.step[0]), question_.step[0]);
    }
    second_->take(step);
    if (!second_fault_.empty()) return;
    if (const auto event = violation(*second_, all)) {
      second_fault_ = fmt::format("is violated by step {}, at {}", number, mention(second_->interpreter, event->piece));
      second_place_ = second_->place(event->piece);
      fault_step_ = number;
    } else if (const std::optional<Excluded> pair = excluded(contract, step)) {
      second_fault_ = fmt::format("rules out step {}, by {}", number, exclusion_text(contract, *pair));
      second_place_ = contract.exclusions[pair->exclusion].span;
      fault_step_ = number;
    }
  }

  static bool all(ClauseId /*origin*/) { return true; }

  // Of the last step, among the pieces whose origin passes.
  static std::optional<Interpreter::Event> violation(const Narrator& narrator, const Filter& filter) {
    for (const Interpreter::Event& event : narrator.events) {
      if (event.kind == Interpreter::Event::Kind::violated && filter(narrator.interpreter.origin(event.piece)))
        return event;
    }
    return std::nullopt;
  }
  static std::optional<Interpreter::Event> breach(const Narrator& narrator, const Filter& filter) {
    for (const Interpreter::Event& event : narrator.events) {
      if (event.kind != Interpreter::Event::Kind::repaired && filter(narrator.interpreter.origin(event.piece)))
        return event;
    }
    return std::nullopt;
  }

  static std::map<std::set<std::string>, Interpreter::Piece> permissions(const Narrator& narrator,
                                                                         const Filter& filter) {
    const Interpreter& interpreter = narrator.interpreter;
    std::map<std::set<std::string>, Interpreter::Piece> result;
    for (const Interpreter::Piece piece : narrator.residual) {
      if (interpreter.kind(piece) != Operator::permission || !filter(interpreter.origin(piece))) continue;
      for (const Step& step : interpreter.first_steps(piece)) {
        std::set<std::string> names;
        for (const ActionId action : step) names.insert(interpreter.contract().actions[action]);
        result.emplace(std::move(names), piece);
      }
    }
    return result;
  }

  void say(std::string line) { result_.story.ending.push_back(std::move(line)); }
  void blame(const Span& place) { add_place(result_.story.blamed, place); }
  void say_clash(const Clash& clash) {
    for (std::string& line : own_.clash_lines(clash)) say(std::move(line));
    own_.blame(clash, result_.story.blamed);
  }
  [[nodiscard]] std::string title(bool own) const {
    return own == question_.reversed ? question_.text : "this contract";
  }

  void conclude() {
    using enum Question::Kind;
    if (question_.kind != superfluous && question_.kind != respelt && !trace_.moves.empty()) {
      confirm(!own_.violated(), "the trace is free of violations");
    }
    switch (question_.kind) {
      case conflict_free:
        return conclude_conflict();
      case entails:
        if (trace_.loop_start || !conclude_unusable()) conclude_violation("the goal", "the contract");
        return;
      case entails_other:
        return conclude_violation(title(false), title(true));
      case doomed:
      case doomed_to_break:
        confirm(trace_.loop_start && (question_.kind == doomed || !broke_norm_),
                "the trace honours the contract for ever");
        return conclude_endless("the contract");
      case never_in_force:
      case never_obliged:
        return conclude_in_force();
      case apart:
        return conclude_overlap();
      case open:
        return conclude_closed();
      case superfluous: {
        const Filter removed = [&](ClauseId origin) {
          const auto holds = [&](ClauseId root) { return root <= origin && origin < contract_.clauses[root].end; };
          return holds(question_.clause) || std::ranges::any_of(question_.clauses, holds);
        };
        return conclude_addition(own_, removed, own_, std::not_fn(removed), "the clause");
      }
      case covers_other:
        return conclude_addition(*second_, all, own_, all, title(false));
      default:
        return conclude_respelling();
    }
  }

  // The first step of a permission that the start of the trace asks for.
  [[nodiscard]] std::optional<Step> asked_step() const {
    const std::optional<Var> var = system_.find_variable(asked_variable);
    if (!var || trace_.start[*var] == 0) return std::nullopt;
    Step step;
    for (const std::string& name : names_in_step(system_.variables()[*var].values[trace_.start[*var]])) {
      if (const std::optional<ActionId> action = contract_.find_action(name)) step.push_back(*action);
    }
    return step;
  }

  // False unless the goal has a permission in force whose first step is part of no compliant step.
  bool conclude_unusable() {
    const std::optional<Step> asked = asked_step();
    const Interpreter& goal = second_->interpreter;
    const auto permission = std::ranges::find_if(second_->residual, [&](Interpreter::Piece piece) {
      return goal.kind(piece) == Operator::permission && std::ranges::count(goal.first_steps(piece), asked) > 0;
    });
    if (!asked || permission == second_->residual.end()) return false;
    const Compliance found = find_compliant_step(own_.interpreter, own_.residual, *asked);
    if (found.step) return false;
    say(fmt::format("{} is in force, but no compliant step {}, because of:", mention(goal, *permission),
                    asked->empty() ? "is left" : "holds " + contract_.spell(*asked)));
    blame(second_->place(*permission));
    say_clash(found.clash);
    return true;
  }

  void conclude_violation(const std::string& violated, const std::string& kept) {
    confirm(!second_fault_.empty(), "the trace violates the goal");
    say(fmt::format("{} {}", violated, second_fault_));
    blame(second_place_);
    for (Story::Step& step : result_.story.steps) {
      if (step.number != fault_step_) continue;
      add_place(step.spans, second_place_);
      if (step.number < trace_.moves.size()) step.remark = fmt::format("here {} is violated", violated);
    }
    conclude_endless(kept);
  }

  void conclude_conflict() {
    Interpreter::Residual heeded = own_.residual;
    std::erase_if(heeded, [&](Interpreter::Piece piece) {
      const std::optional<Var> var =
          system_.find_variable(std::string(heeded_prefix) + contract_.clauses[own_.interpreter.origin(piece)].name);
      return var && trace_.start[*var] == 0;
    });
    const std::optional<Conflict> conflict = own_.conflict(heeded, asked_step().value_or(Step()));
    confirm(conflict.has_value(), "the trace ends in a conflict");
    result_.story.ending = own_.explain(*conflict);
    if (conflict->permission) blame(own_.place(*conflict->permission));
    own_.blame(conflict->clash, result_.story.blamed);
    for (const Interpreter::Piece piece : conflict->clash.pieces)
      result_.culprits.push_back(own_.interpreter.origin(piece));
    if (conflict->permission) result_.culprits.push_back(own_.interpreter.origin(*conflict->permission));
  }

  void conclude_endless(const std::string& subject) {
    say(fmt::format("{} is never violated if {}", subject,
                    trace_.loop_start ? "the loop repeats for ever" : "nothing more is done"));
    if (loop_state_ == own_.residual) return;
    // The interpreter tells apart some residuals that the system does not, so its own loop may close later.
    std::set<Interpreter::Residual> seen;
    while (!own_.violated() && seen.insert(own_.residual).second && seen.size() < max_story_steps) {
      if (!trace_.loop_start) own_.take({});
      for (std::size_t at = trace_.loop_start.value_or(trace_.moves.size()); at < trace_.moves.size(); ++at) {
        own_.take(step_of(trace_.moves[at], contract_));
      }
    }
    confirm(!own_.violated(), "the trace can go on for ever");
  }

  [[nodiscard]] std::optional<Interpreter::Piece> obligation_offering(
      const std::function<bool(const Step&)>& wanted) const {
    const Interpreter& interpreter = own_.interpreter;
    for (const Interpreter::Piece piece : own_.residual) {
      if (interpreter.origin(piece) == question_.clause && interpreter.kind(piece) == Operator::obligation &&
          std::ranges::any_of(interpreter.first_steps(piece), wanted)) {
        return piece;
      }
    }
    return std::nullopt;
  }

  void conclude_in_force() {
    std::optional<Interpreter::Piece> found;
    if (question_.kind == Question::Kind::never_obliged) {
      found = obligation_offering([&](const Step& step) { return std::ranges::includes(step, question_.step); });
    } else {
      for (const Interpreter::Piece piece : own_.residual) {
        if (std::ranges::count(own_.interpreter.norms(piece), question_.clause) > 0) found = piece;
      }
    }
    confirm(found.has_value(), "the norm is in force");
    blame(own_.place(*found));
    say("in force: " + mention(own_.interpreter, *found));
  }

  void conclude_overlap() {
    say("in force together:");
    for (const Interpreter::Piece piece : norms_in_force(own_.interpreter, own_.residual)) {
      const ClauseId origin = own_.interpreter.origin(piece);
      if (std::ranges::count(question_.clauses, origin) == 0 || std::ranges::count(result_.culprits, origin) > 0)
        continue;
      result_.culprits.push_back(origin);
      blame(own_.place(piece));
      if (result_.culprits.size() <= 8) say("  " + mention(own_.interpreter, piece));
    }
    confirm(result_.culprits.size() > 1, "two of the norms are in force");
  }

  void conclude_closed() {
    const std::optional<Interpreter::Piece> piece =
        obligation_offering([&](const Step& step) { return step == question_.step; });
    const Compliance with = find_compliant_step(own_.interpreter, own_.residual, question_.step);
    const Compliance any = find_compliant_step(own_.interpreter, own_.residual);
    confirm(piece && !with.step && (any.step || !any.clash.minimal), "the alternative is closed and another is open");
    say(fmt::format("{} is in force, but {} is ruled out by:", mention(own_.interpreter, *piece),
                    contract_.spell(question_.step)));
    blame(own_.place(*piece));
    say_clash(with.clash);
  }

  void conclude_addition(const Narrator& more, const Filter& added, const Narrator& fewer, const Filter& kept,
                         const std::string& subject) {
    std::optional<Interpreter::Event> event = violation(fewer, kept) ? std::nullopt : violation(more, added);
    if (!event && !breach(fewer, kept)) event = breach(more, added);
    if (event) {
      blame(more.place(event->piece));
      return say(fmt::format("only under {}, the last step {}", subject, event_text(more.interpreter, *event)));
    }
    const auto others = permissions(fewer, kept);
    for (const auto& [names, norm] : permissions(more, added)) {
      if (others.contains(names)) continue;
      blame(more.place(norm));
      return say(fmt::format("only under {}, {} is in force", subject, mention(more.interpreter, norm)));
    }
    confirm(false, "the clauses make a difference");
  }

  void conclude_respelling() {
    const auto outcome = [&](const Narrator& narrator) -> std::string {
      if (violation(narrator, all)) return "violates the contract";
      return breach(narrator, all) ? "breaks a norm that can be repaired" : "breaks no norm";
    };
    confirm(outcome(own_) != outcome(*second_), "the spelling makes a difference");
    for (const ActionId action : question_.step) blame(contract_.uses[action].first);
    say(fmt::format("as written, the last step {}; with {} for {}, it {}", outcome(own_),
                    contract_.actions[question_.step[1]], contract_.actions[question_.step[0]], outcome(*second_)));
  }

  const Contract& contract_;
  const Question& question_;
  const System& system_;
  const Trace& trace_;
  Narrator own_;
  std::optional<Narrator> second_;
  std::string second_fault_;
  Span second_place_;
  std::size_t fault_step_ = 0;
  std::optional<Interpreter::Residual> loop_state_;
  bool broke_norm_ = false;
  Replay result_;
  Chronicle chronicle_{trace_, result_.story};
};

}  // namespace

Replay replay(const Contract& contract, const Contract* other, const Question& question, const System& system,
              const Trace& trace) {
  return Replayer(contract, other, question, system, trace).run();
}

}  // namespace warrant::contracts
