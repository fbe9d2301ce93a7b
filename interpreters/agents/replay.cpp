#include "interpreters/agents/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <tuple>

#include "interpreters/agents/ending.hpp"
#include "interpreters/agents/narration.hpp"
#include "interpreters/agents/positions.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/contracts/compliance.hpp"
#include "interpreters/institutions/compliance.hpp"
#include "logic/evaluator.hpp"

namespace warrant::agents {
namespace {

using interpreter::Configuration;

bool agree(const Encoding& encoding, const State& state, const Configuration& decoded, const Configuration& real) {
  if (decoded.out_of_range || real.out_of_range) return decoded.out_of_range == real.out_of_range;
  if (decoded.beliefs != real.beliefs || decoded.x != real.x || decoded.turn != real.turn) return false;
  for (std::size_t agent = 0; agent < real.minds.size(); ++agent) {
    if (decoded.minds[agent].goals != real.minds[agent].goals ||
        decoded.minds[agent].plans.size() != real.minds[agent].plans.size())
      return false;
  }
  return std::ranges::all_of(encoding.threads, [&](const Thread& thread) {
    if (state[thread.plan] == PlanGraph::empty) return true;
    const auto& [goal, plan] = decoded.minds[thread.agent].plans.at(thread.key);
    const auto other = real.minds[thread.agent].plans.find(thread.key);
    if (other == real.minds[thread.agent].plans.end() || other->second.goal != goal) return false;
    const Plan& whole = other->second.plan;
    const bool fits =
        thread.graph.positions[state[thread.plan]].cut ? whole.size() > plan.size() : whole.size() == plan.size();
    return fits && std::equal(plan.begin(), plan.end(), whole.begin(),
                              [](const StepPtr& a, const StepPtr& b) { return a->text == b->text; });
  });
}

bool speaks_of_rests(const Term* term, std::set<const Term*>& seen) {
  if (term->kind == Term::Kind::atom) return term->name == "rests";
  return seen.insert(term).second &&
         std::ranges::any_of(term->operands, [&](const Term* operand) { return speaks_of_rests(operand, seen); });
}

bool has_cut_plan(const Encoding& encoding, const State& state) {
  return std::ranges::any_of(encoding.threads,
                             [&](const Thread& thread) { return thread.graph.positions[state[thread.plan]].cut; });
}

// The configuration that a state stands for. Along a trace, it looks again only at the beliefs and goals that a command
// updates, since there may be thousands of others.
class Decoder {
 public:
  Decoder(const Encoding& encoding, const State& state) : encoding_(&encoding), meanings_(state.size()) {
    const std::map<Atom, Var>& variables = encoding.beliefs.variables;
    for (const auto& [atom, var] : variables) meanings_[var].belief = &atom;
    for (const Atom& atom : encoding.specification.beliefs) {
      if (!variables.contains(atom)) result_.beliefs.insert(atom);
    }
    result_.minds.resize(encoding.goals.size());
    for (std::size_t agent = 0; agent < encoding.goals.size(); ++agent) {
      for (const auto& [aim, var] : encoding.goals[agent]) meanings_[var] = {nullptr, &aim, agent};
    }
    for (Var var{}; var < state.size(); ++var) read(state, var);
    read_plans(state);
  }

  [[nodiscard]] const Configuration& configuration() const { return result_; }

  // `state` is the one after the command.
  void follow(const Command& command, const State& state) {
    for (const Update& update : command.updates) read(state, update.var);
    read_plans(state);
  }

 private:
  struct Meaning {
    const Atom* belief = nullptr;
    const Aim* goal = nullptr;
    std::size_t agent = 0;
  };

  void read(const State& state, Var var) {
    const auto put = [&](auto& members, const auto& member) {
      if (state[var] != 0) {
        members.insert(member);
      } else {
        members.erase(member);
      }
    };
    const Meaning& meaning = meanings_[var];
    if (meaning.belief != nullptr) put(result_.beliefs, *meaning.belief);
    if (meaning.goal != nullptr) put(result_.minds[meaning.agent].goals, *meaning.goal);
  }

  void read_plans(const State& state) {
    const Encoding& encoding = *encoding_;
    for (interpreter::Mind& mind : result_.minds) mind.plans.clear();
    for (const Thread& thread : encoding.threads) {
      if (state[thread.plan] == PlanGraph::empty) continue;
      const PlanGraph::Position& position = thread.graph.positions[state[thread.plan]];
      Binding values;
      for (const std::string& name : position.slots) {
        const Register& slot = thread.slots.at(name);
        values[name] = *std::next(slot.domain->begin(), state[slot.var]);
      }
      const Aim& goal = thread.goals.at(thread.goal ? state[*thread.goal] - 1 : Value{0});
      result_.minds[thread.agent].plans[thread.key] = {goal, substitute(position.steps, values)};
    }
    result_.x = encoding.x && state[*encoding.x] != 0;
    result_.turn = encoding.turn ? state[*encoding.turn] : Value{0};
    result_.out_of_range = encoding.fault && state[*encoding.fault] == out_of_range;
  }

  const Encoding* encoding_;
  std::vector<Meaning> meanings_;  // of each variable
  Configuration result_;
};

// Takes the moves of a trace, and has the interpreter take those that the story keeps.
class Follower {
 public:
  Follower(const Encoding& encoding, const Trace& trace, Story& story)
      : evaluator(encoding.circuit, trace.start),
        encoding_(encoding),
        chronicle_(trace, story),
        decoder_(encoding, evaluator.state()),
        now_(decoder_.configuration()) {}

  void take(const Move& move, std::size_t index) {
    const Command& command = encoding_.system->commands()[move.command];
    const Act& act = encoding_.acts[move.command];
    const bool kept = chronicle_.keeps(index);
    if (kept) catch_up();
    if (!evaluator.take(command, move)) throw std::logic_error("the trace cannot take " + command.name);
    if (encoding_.heard && act.kind == Act::Kind::action && encoding_.observer->observes(act.deed()))
      history.push_back(act.deed());
    behind_ = !kept;
    if (!kept) return;
    chronicle_.add(index, interpret(command, act),
                   [&] { return interpreter::parts_of(encoding_.specification, now_); });
  }

  // A story keeps the step before each stage, and the last.
  [[nodiscard]] const Configuration& now() const { return now_; }

  Evaluator evaluator;
  std::vector<Deed> history;  // what the observer has seen

 private:
  void catch_up() {
    if (!behind_) return;
    decoder_ = Decoder(encoding_, evaluator.state());
    now_ = decoder_.configuration();
    partial_ = partial_ || has_cut_plan(encoding_, evaluator.state());
  }

  std::string position(const Thread& thread) {
    std::vector<std::string>& names = positions_[&thread];
    if (names.empty()) names = position_names(encoding_.specification.agents[thread.agent], thread.graph);
    return names[evaluator.state()[thread.plan]];
  }

  Story::Step interpret(const Command& command, const Act& act) {
    const Specification& specification = encoding_.specification;
    const State& state = evaluator.state();
    if (act.kind == Act::Kind::idling) {
      if (!now_.x) throw std::logic_error("the trace idles without `x`");
      return {"the rest of the plan is passed over, since `x` holds"};
    }
    const bool lost = encoding_.fault && state[*encoding_.fault] == plan_too_long;
    decoder_.follow(command, state);
    const Configuration& decoded = decoder_.configuration();
    std::vector<interpreter::Transition> options = interpreter::steps(specification, now_, act.name);
    auto taken = std::ranges::find_if(options, [&](const interpreter::Transition& option) {
      const bool same_place =
          act.thread == nullptr ? !option.agent : option.agent == act.thread->agent && option.thread == act.thread->key;
      return same_place && option.arguments == act.arguments && std::ranges::includes(option.bound, act.bound) &&
             (lost || agree(encoding_, state, decoded, option.target));
    });
    if (taken == options.end()) {
      if (!partial_) throw std::logic_error("the interpreter cannot take the step " + command.name);
      taken = options.insert(options.end(), {.title = command.name, .target = decoded});
      if (act.thread != nullptr) std::tie(taken->agent, taken->thread) = std::pair(act.thread->agent, act.thread->key);
    }
    Story::Step step =
        interpreter::narrate(specification, now_, *taken, lost || act.thread == nullptr ? "" : position(*act.thread));
    now_ = std::move(taken->target);
    return step;
  }

  const Encoding& encoding_;
  Chronicle chronicle_;
  Decoder decoder_;
  Configuration now_;
  std::map<const Thread*, std::vector<std::string>> positions_;
  bool behind_ = false;   // the interpreter has not taken the last move
  bool partial_ = false;  // it went on from a state that has only the first steps of a plan
};

}  // namespace

Configuration decode(const Encoding& encoding, const State& state) {
  return Decoder(encoding, state).configuration();
}

bool represents(const Encoding& encoding, const State& state, const Configuration& configuration) {
  return agree(encoding, state, decode(encoding, state), configuration);
}

Story replay(const Vocabulary& vocabulary, const Encoding& encoding, const Goal& goal, const Trace& trace) {
  Story story;
  Follower follower(encoding, trace, story);
  Evaluator& evaluator = follower.evaluator;
  const bool from_init = evaluator.holds(encoding.initial);
  story.start = interpreter::describe(encoding.specification, follower.now());
  story.first = interpreter::parts_of(encoding.specification, follower.now());
  std::vector<Configuration> configurations;
  std::size_t taken = 0;
  const auto advance = [&](std::size_t moves) {
    for (; taken < moves; ++taken) follower.take(trace.moves[taken], taken);
    configurations.push_back(follower.now());
  };
  for (const Stage& stage : trace.stages) advance(stage.after);
  advance(trace.moves.size());
  if (encoding.observer) {
    const SourcePtr& norms = encoding.observer->norms;
    const auto judge = boost::iends_with(norms->path(), ".pl") ? institutions::judge_deeds : contracts::judge_deeds;
    story.ending = judge(norms, follower.history, story.blamed);
  }
  std::set<const Term*> seen;
  const bool rests = evaluator.holds(encoding.rests) && !evaluator.holds(encoding.has(plan_too_long)) &&
                     !evaluator.holds(encoding.norms.violated);
  const bool halts =
      !rests && trace.stages.empty() && interpreter::steps(encoding.specification, follower.now()).empty();
  tell_ending(vocabulary, encoding, trace, configurations, (rests || halts) && speaks_of_rests(goal.formula, seen),
              story);
  add_place(story.blamed, goal.span);
  if (trace.loop_start && has_cut_plan(encoding, evaluator.state()))
    story.ending.emplace_back("the loop may leave the plan longer each time");
  if (!from_init) {
    story.ending.emplace_back("the first state is not initial; a goal without `init ->` speaks of every state");
  }
  return story;
}

}  // namespace warrant::agents
