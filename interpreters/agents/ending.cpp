#include "interpreters/agents/ending.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "encoders/agents/program/scope.hpp"
#include "interpreters/agents/grounds.hpp"
#include "interpreters/agents/relevance.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/reasons.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_obstacles = 8;

bool is_one_of(const std::string& name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_added_atom(Formula atom) {
  return is_one_of(atom->name, {"fault", "after_fault", "undefined", "rests"});
}

class Ending {
 public:
  Ending(const Vocabulary& vocabulary, const Encoding& encoding, const Trace& trace,
         const std::vector<interpreter::Configuration>& configurations, Story& story)
      : vocabulary_(vocabulary), encoding_(encoding), trace_(trace), configurations_(configurations), story_(story) {}

  void tell(bool may_rest) {
    if (last().out_of_range) {
      story_.ending.emplace_back("the last step is at fault; guard it, or widen any declared range that it leaves");
      if (!story_.steps.empty()) story_.blamed = story_.steps.back().spans;
      return;
    }
    const std::vector<interpreter::Transition> next = interpreter::steps(specification_, last());
    if (const std::optional<Diagnostic> flaw =
            next.empty() ? interpreter::flaw(specification_, last()) : std::nullopt) {
      std::ranges::move(interpreter::flaw_lines(*flaw), std::back_inserter(story_.ending));
      return add_place(story_.blamed, flaw->span);
    }
    tell_of_obstacles(next, may_rest);
    // The formula of `complies` is about the monitor, and the norms have had their say.
    if (encoding_.observer) return;
    tell_reasons(trace_, {is_added_atom, std::bind_front(&Ending::facts, this)}, story_);
  }

 private:
  [[nodiscard]] const interpreter::Configuration& last() const { return configurations_.back(); }

  // The encoder keeps only the text of a goal's query, so it is read again. That may add to the vocabulary.
  std::optional<Query> query_of(Formula atom) {
    if (!atom->name.starts_with("B(")) return std::nullopt;
    if (!names_) names_ = vocabulary_;
    try {
      const syntax::Expression written = source::read_formula(Source::from_text("goal", atom->name));
      const auto* leaf = std::any_cast<source::Leaf>(&written.detail);
      if (leaf == nullptr) return std::nullopt;
      Scope::Place place{.property = true};
      if (leaf->agent) place.agent = Scope(*names_, place).agent(*leaf->agent);
      if (specification_.agents.size() == 1) place.agent = 0;
      Scope scope(*names_, place);
      Query query = scope.order(scope.query(leaf->phrases[0]), {}, {}, written.span);
      if (names_->specification.predicates.size() == specification_.predicates.size()) return query;
    } catch (const InputError&) {
      names_.reset();
    }
    return std::nullopt;
  }

  // The agent that an atom such as `G(car, fast)` or `P(skip)` is about.
  [[nodiscard]] std::optional<std::size_t> agent_of(Formula atom) const {
    if (!atom->name.starts_with("G(") && !atom->name.starts_with("P(")) return std::nullopt;
    for (std::size_t agent = 0; agent < specification_.agents.size(); ++agent) {
      if (std::string_view(atom->name).substr(2).starts_with(prefix(specification_, agent, ", "))) return agent;
    }
    return 0;
  }

  // The obstacles that the goal's value at the end depends on, or nothing if it does not depend on what can happen.
  std::optional<std::vector<interpreter::Obstacle>> at_fault(bool idle, bool may_rest) {
    std::vector<interpreter::Obstacle> all = interpreter::obstacles(specification_, last(), idle);
    if (trace_.stages.empty()) return may_rest && idle && !trace_.loop_start ? std::optional(all) : std::nullopt;
    std::vector<Formula> awaited;
    for (const Stage& stage : trace_.stages) {
      if (stage.after < trace_.moves.size()) continue;
      for (const Reason& leaf : leaves_of(stage.reason)) {
        const Term& term = *leaf.formula;
        const bool stuck = means_halted(&term) || is_one_of(term.name, {"blocked", "x", "idle"}) ||
                           (term.name == "rests" && encoding_.observer);
        if (stuck && leaf.holds) return all;
        // Either the run waits for it in vain, or it holds for want of steps.
        const bool pathless = term.modal && idle && leaf.holds != (term.kind == Term::Kind::diamond);
        if (stage.halts || (stage.awaited_since && is_fruitless(stage)) || pathless) awaited.push_back(&term);
      }
      if (stage.awaited_since && is_fruitless(stage) && awaited.empty()) return std::vector<interpreter::Obstacle>();
    }
    if (awaited.empty()) return std::nullopt;
    if (trace_.loop_start) std::erase_if(all, [&](const auto& obstacle) { return moves_in_loop(obstacle); });
    return in_the_way(std::move(all), std::move(awaited));
  }

  // Whether the wait ends because the run loops, halts or rests.
  [[nodiscard]] bool is_fruitless(const Stage& wait) const {
    const auto is_added = [](const Reason& leaf) { return is_added_atom(leaf.formula); };
    return &wait == &trace_.stages.back() || std::ranges::all_of(leaves_of((&wait)[1].reason), is_added);
  }

  [[nodiscard]] bool moves_in_loop(const interpreter::Obstacle& obstacle) const {
    const auto loop = std::span(trace_.moves).subspan(*trace_.loop_start);
    return obstacle.intention == nullptr || std::ranges::any_of(loop, [&](const Move& move) {
             const Thread* thread = encoding_.acts[move.command].thread;
             return thread != nullptr && thread->agent == obstacle.agent && thread->key == obstacle.thread;
           });
  }

  std::vector<interpreter::Obstacle> in_the_way(std::vector<interpreter::Obstacle> all, std::vector<Formula> terms) {
    if (all.empty()) return all;
    std::vector<Query> queries;
    std::set<std::size_t> agents;
    for (std::set<const Term*> seen; !terms.empty();) {
      const Term* term = terms.back();
      terms.pop_back();
      if (!seen.insert(term).second) continue;
      terms.insert(terms.end(), term->operands.begin(), term->operands.end());
      if (term->kind == Term::Kind::action && term->name != step_label) return all;
      if (term->kind != Term::Kind::atom || is_added_atom(term) || is_one_of(term->name, {"true", "false"})) continue;
      if (std::optional<Query> query = query_of(term)) {
        queries.push_back(std::move(*query));
      } else if (const std::optional<std::size_t> agent = agent_of(term)) {
        agents.insert(*agent);
      } else {
        return all;
      }
    }
    if (queries.empty() && agents.empty() && !trace_.loop_start) return all;
    return interpreter::relevant(specification_, std::move(all), queries, agents);
  }

  // With the beliefs that fail a query, unless the line has said as much.
  void tell_line(const interpreter::Obstacle::Line& line) {
    story_.ending.push_back(line.text);
    const std::string indent(line.text.starts_with(' ') ? 4 : 2, ' ');
    for (const Query& query : line.needs) {
      const std::vector<std::string> facts = grounds_at(last(), trace_.moves.size()).of(query);
      if (facts.size() < 2) continue;
      for (const std::string& fact : facts) story_.ending.push_back(indent + fact);
    }
  }

  interpreter::Grounds grounds_at(const interpreter::Configuration& now, std::size_t after) {
    const auto dating = [this, after](const Atom& belief, bool believed) {
      return since(story_, after, (believed ? '+' : '-') + interpreter::belief_text(specification_, belief));
    };
    return {specification_, now.beliefs, dating, story_.blamed};
  }

  void tell_of_obstacles(const std::vector<interpreter::Transition>& next, bool may_rest) {
    const bool idle = std::ranges::none_of(next, [](const auto& step) { return step.agent.has_value(); });
    const auto obstacles = at_fault(idle, may_rest);
    if (!obstacles) return;
    if (next.empty()) {
      story_.ending.emplace_back("nothing more can happen");
    } else if (may_rest && !trace_.loop_start) {
      if (!idle) throw std::logic_error("the trace rests where the interpreter can move an agent");
      story_.ending.emplace_back("the run may rest here for ever: no agent can move, and an event need not happen");
      story_.ending.push_back(fmt::format(
          "  to assume that one does, add `Fairness: weak {}`, or `weak environment` for any", next.front().name));
    }
    for (const interpreter::Obstacle& obstacle :
         std::span(*obstacles).first(std::min(obstacles->size(), max_obstacles))) {
      for (const interpreter::Obstacle::Line& line : obstacle.lines) tell_line(line);
      if (obstacle.intention != nullptr) add_place(story_.blamed, obstacle.intention->plan[0]->span);
    }
    if (obstacles->size() > max_obstacles)
      story_.ending.push_back(fmt::format("and others that cannot go on: {}", obstacles->size() - max_obstacles));
  }

  std::vector<std::string> facts(const Stage& stage, const Reason& atom) {
    const interpreter::Configuration& now = configurations_[static_cast<std::size_t>(&stage - trace_.stages.data())];
    const std::string& name = atom.formula->name;
    if (is_one_of(name, {"true", "false"}) || (name == "init" && atom.holds)) return {};
    if (const std::optional<Query> query = query_of(atom.formula)) {
      if (!grounds_.contains(&stage)) grounds_.emplace(&stage, grounds_at(now, stage.after));
      interpreter::Grounds& grounds = grounds_.at(&stage);
      if (grounds.holds(*query) == atom.holds) return grounds.of(*query);
    }
    std::string line = fmt::format("`{}` is {}", name == "at_start" ? "init" : name, atom.holds);
    if (const std::optional<std::size_t> agent = agent_of(atom.formula);
        agent && !(atom.holds && name.starts_with('P'))) {
      const interpreter::Mind& mind = now.minds[*agent];
      const auto goal_text = [&](const Aim& goal) { return '`' + to_string(specification_, goal) + '`'; };
      const auto plan_text = [](const auto& entry) { return '`' + to_string(entry.second.plan) + '`'; };
      const bool of_goals = name.starts_with('G');
      const std::string list = of_goals ? joined(mind.goals, ", ", goal_text) : joined(mind.plans, ", ", plan_text);
      line += fmt::format("; {}{}: {}", prefix(specification_, agent, "'s "), of_goals ? "goals" : "plans",
                          list.empty() ? "none" : list);
    }
    return {line};
  }

  const Vocabulary& vocabulary_;
  const Encoding& encoding_;
  const Specification& specification_ = encoding_.specification;
  const Trace& trace_;
  const std::vector<interpreter::Configuration>& configurations_;
  Story& story_;
  std::optional<Vocabulary> names_;
  std::map<const Stage*, interpreter::Grounds> grounds_;
};

}  // namespace

void tell_ending(const Vocabulary& vocabulary, const Encoding& encoding, const Trace& trace,
                 const std::vector<interpreter::Configuration>& configurations, bool may_rest, Story& story) {
  Ending(vocabulary, encoding, trace, configurations, story).tell(may_rest);
}

}  // namespace warrant::agents
