#include "interpreters/agents/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "interpreters/agents/narration.hpp"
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

void tell_of_rest(const std::vector<interpreter::Transition>& events, Story& story) {
  if (std::ranges::any_of(events, [](const interpreter::Transition& step) { return step.agent.has_value(); }))
    throw std::logic_error("the trace rests where the interpreter can move an agent");
  story.ending.emplace_back("the run may rest here for ever: no agent can move, and an event need not happen");
  story.ending.push_back(fmt::format(
      "  to assume that one does, add `Fairness: weak {}`, or `weak environment` for any", events.front().name));
}

void conclude(const Encoding& encoding, const Trace& trace, const Configuration& last, bool rests, Story& story) {
  const Specification& specification = encoding.specification;
  if (last.out_of_range)
    story.ending.emplace_back("the last step is at fault; guard it, or widen any declared range that it leaves");
  if (last.out_of_range || trace.loop_start) return;
  const std::vector<interpreter::Transition> next = interpreter::steps(specification, last);
  if (next.empty()) {
    story.ending.emplace_back("nothing more can happen");
  } else if (rests) {
    tell_of_rest(next, story);
  }
  const bool idle =
      std::ranges::none_of(next, [](const interpreter::Transition& step) { return step.agent.has_value(); });
  std::ranges::copy(interpreter::obstacles(specification, last, idle), std::back_inserter(story.ending));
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

}  // namespace

Configuration decode(const Encoding& encoding, const State& state) {
  return Decoder(encoding, state).configuration();
}

bool represents(const Encoding& encoding, const State& state, const Configuration& configuration) {
  return agree(encoding, state, decode(encoding, state), configuration);
}

Story replay(const Vocabulary& /*vocabulary*/, const Encoding& encoding, const Goal& goal, const Trace& trace) {
  const Specification& specification = encoding.specification;
  Evaluator evaluator(encoding.circuit, trace.start);
  const bool from_init = evaluator.holds(encoding.initial);
  Decoder decoder(encoding, evaluator.state());
  Configuration now = decoder.configuration();
  Story story{interpreter::describe(specification, now)};
  std::vector<Deed> history;
  for (const Move& move : trace.moves) {
    const Command& command = encoding.system->commands()[move.command];
    const Act& act = encoding.acts[move.command];
    if (!evaluator.take(command, move)) throw std::logic_error("the trace cannot take " + command.name);
    if (encoding.heard && act.kind == Act::Kind::action && encoding.observer->observes(act.deed()))
      history.push_back(act.deed());
    if (story.steps.size() == max_story_steps) continue;
    const State& state = evaluator.state();
    if (act.kind == Act::Kind::idling) {
      if (!now.x) throw std::logic_error("the trace idles without `x`");
      story.steps.push_back({"the rest of the plan is passed over, since `x` holds"});
      continue;
    }
    const bool lost = encoding.fault && state[*encoding.fault] == plan_too_long;
    decoder.follow(command, state);
    const Configuration& decoded = decoder.configuration();
    std::vector<interpreter::Transition> options = interpreter::steps(specification, now, act.name);
    const auto taken = std::ranges::find_if(options, [&](const interpreter::Transition& option) {
      const bool same_place =
          act.thread == nullptr ? !option.agent : option.agent == act.thread->agent && option.thread == act.thread->key;
      return same_place && option.arguments == act.arguments &&
             (lost || agree(encoding, state, decoded, option.target));
    });
    if (taken == options.end()) throw std::logic_error("the interpreter cannot take the step " + command.name);
    story.steps.push_back(interpreter::narrate(specification, now, *taken));
    now = std::move(taken->target);
  }
  if (trace.moves.size() > max_story_steps) now = decode(encoding, evaluator.state());
  if (encoding.observer) {
    const SourcePtr& norms = encoding.observer->norms;
    story.ending =
        (boost::iends_with(norms->path(), ".pl") ? institutions::judge_deeds : contracts::judge_deeds)(norms, history);
  }
  std::set<const Term*> seen;
  const bool rests = evaluator.holds(encoding.rests) && !evaluator.holds(encoding.has(plan_too_long)) &&
                     !evaluator.holds(encoding.norms.violated) && speaks_of_rests(goal.formula, seen);
  conclude(encoding, trace, now, rests, story);
  const auto is_cut = [&](const Thread& thread) { return thread.graph.positions[evaluator.state()[thread.plan]].cut; };
  if (trace.loop_start && std::ranges::any_of(encoding.threads, is_cut))
    story.ending.emplace_back("the loop may leave the plan longer each time");
  if (!from_init) {
    story.ending.emplace_back("the first state is not initial; a goal without `init ->` speaks of every state");
  }
  return story;
}

}  // namespace warrant::agents
