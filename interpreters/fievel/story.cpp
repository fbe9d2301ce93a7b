#include "interpreters/fievel/story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "interpreters/chronicle.hpp"
#include "interpreters/fievel/attempts.hpp"
#include "interpreters/fievel/grounds.hpp"
#include "logic/evaluator.hpp"

namespace warrant::fievel {
namespace {

std::string stage_name(const Life& life) {
  if (life.phase == Phase::inactive) return life.fulfilled ? "fulfilled" : "inactive";
  if (life.phase == Phase::unfired) return "unfired";
  return life.age == 0 ? "activated" : fmt::format("activated+{}", life.age);
}

std::string spell_status(const Institution& institution, std::size_t type, const Tuple& values) {
  return institution.spell(institution.statuses[type], values);
}

std::string spell_obligation(const Institution& institution, const Ground& obligation) {
  return institution.spell(institution.obligations[obligation.type], obligation.values);
}

class Narrator {
 public:
  explicit Narrator(const Institution& institution) : institution_(&institution), interpreter_(institution) {}

  [[nodiscard]] std::vector<std::string> describe(const World& world) const {
    std::vector<std::string> lines;
    lines.reserve(world.assigned.size() + world.lives.size());
    for (const auto& [key, values] : world.assigned) lines.push_back(spell_status(*institution_, key.type, values));
    for (const auto& [obligation, life] : world.lives) lines.push_back(life_text(obligation, life));
    if (lines.empty()) lines.emplace_back("no status function is assigned");
    return lines;
  }

  // A part for each status function, and one for each obligation.
  [[nodiscard]] std::vector<Story::Part> parts(const World& world) const {
    std::vector<Story::Part> found;
    found.reserve(institution_->statuses.size() + institution_->obligations.size());
    for (const Signature& status : institution_->statuses) found.push_back({"", status.name});
    for (const Obligation& obligation : institution_->obligations) found.push_back({"", obligation.name});
    for (const auto& [key, values] : world.assigned)
      found[key.type].facts.push_back(spell_status(*institution_, key.type, values));
    for (const auto& [obligation, life] : world.lives)
      found[institution_->statuses.size() + obligation.type].facts.push_back(life_text(obligation, life));
    return found;
  }

  [[nodiscard]] Story::Step narrate(const World& before, const Ground& event, const Transition& transition) const {
    Story::Step step{institution_->spell_event(event)};
    step.line = institution_->events[event.type].span.line();
    add_place(step.spans, institution_->events[event.type].span);
    add_parties(event, step);
    std::set<Ground> told;
    for (const Attempt& attempt : transition.attempts) {
      if (attempt.result != Attempt::Result::happens || !told.insert(attempt.target).second) continue;
      add_place(step.spans, institution_->conventions[attempt.convention].span);
      add_place(step.spans, institution_->events[attempt.target.type].span);
      step.changes.push_back("counts as " + institution_->events[attempt.target.type].name);
      if (!institution_->conventions[attempt.convention].binders.empty()) {
        step.changes.back() = "counts as " + institution_->spell_event(attempt.target);
      }
    }
    const auto list_missing = [&](char sign, const World& from, const World& in) {
      for (const auto& [key, values] : from.assigned) {
        const auto found = in.assigned.find(key);
        if (found != in.assigned.end() && found->second == values) continue;
        step.changes.push_back(sign + spell_status(*institution_, key.type, values));
      }
    };
    list_missing('-', before, transition.after);
    list_missing('+', transition.after, before);
    constexpr std::array verbs{"creates", "activates", "fulfils", "violates", "cancels"};
    for (const Turn& turn : transition.turns) {
      add_place(step.spans, institution_->obligations[turn.obligation.type].span);
      step.changes.push_back(fmt::format("{} {}", verbs.at(static_cast<std::size_t>(turn.kind)), duty_of(turn)));
    }
    return step;
  }

  // Why the attempts of the conventions that `counts` came to nothing.
  [[nodiscard]] std::vector<std::string> failures(const World& before, const Transition& transition,
                                                  const AttemptTest& counts) const {
    std::vector<std::string> lines;
    for (const Attempt& attempt : transition.attempts) {
      if (attempt.result == Attempt::Result::happens || !counts(attempt) || lines.size() == 3) continue;
      lines.push_back(fmt::format("{} does not count as {}: {}", institution_->events[attempt.source.type].name,
                                  institution_->spell_event(attempt.target), obstacle(before, attempt)));
    }
    return lines;
  }

  [[nodiscard]] std::string duty_of(const Turn& turn) const {
    return fmt::format("{}'s obligation {}", institution_->individuals[turn.liable],
                       spell_obligation(*institution_, turn.obligation));
  }

 private:
  [[nodiscard]] std::string life_text(const Ground& obligation, const Life& life) const {
    return fmt::format("{} is {}{}", spell_obligation(*institution_, obligation), stage_name(life),
                       life.violated ? ", and has been violated" : "");
  }

  void add_parties(const Ground& event, Story::Step& step) const {
    const EventType& type = institution_->events[event.type];
    if (!type.action) return;
    step.actor = institution_->individuals[event.values[0]];
    const auto receiver = std::ranges::find(type.attributes, "receiver", &Attribute::name);
    if (receiver == type.attributes.end()) return;
    Tuple content = event.values;
    const Individual to = std::exchange(content[static_cast<std::size_t>(receiver - type.attributes.begin())], anyone);
    content[0] = anyone;
    step.messages = {{step.actor, institution_->individuals[to], institution_->spell(type, content)}};
  }

  [[nodiscard]] std::string obstacle(const World& before, const Attempt& attempt) const {
    const EventType& type = institution_->events[attempt.target.type];
    if (attempt.result == Attempt::Result::lacks_precondition) {
      const Condition* culprit = &type.precondition;
      while (culprit->kind == Condition::Kind::conjunction) {
        culprit = &*std::ranges::find_if(culprit->parts, [&](const Condition& part) {
          return !interpreter_.holds(part, before, attempt.target.values);
        });
      }
      return fmt::format("the precondition `{}` (line {}) is false", one_line(culprit->span), culprit->span.line());
    }
    std::vector<std::string> holders;
    for (const Power& power : institution_->powers) {
      const std::string& holder = institution_->statuses[power.status].name;
      if (power.action == attempt.target.type && std::ranges::count(holders, holder) == 0) holders.push_back(holder);
    }
    return fmt::format("{} lacks the power, which comes with {}", institution_->individuals[attempt.target.values[0]],
                       holders.empty() ? "no status function" : fmt::to_string(fmt::join(holders, " or ")));
  }

  const Institution* institution_;
  Interpreter interpreter_;
};

const Span& span_of(const Institution& institution, Property property, std::size_t member) {
  if (property == Property::events_happen) return institution.events[member].span;
  if (property == Property::conventions_fire) return institution.conventions[member].span;
  return institution.obligations[member].span;
}

class Replay {
 public:
  Replay(const Institution& institution, const System& system, const Trace& trace)
      : institution_(institution), narrator_(institution), loops_(trace.loop_start.has_value()) {
    const Interpreter interpreter(institution);
    const std::vector<Ground> events = interpreter.base_events();
    Evaluator evaluator(system.circuit, trace.start);
    last_.after = interpreter.initial();
    confirm_agreement(institution, last_.after, system, evaluator.state());
    story.start = narrator_.describe(last_.after);
    story.first = narrator_.parts(last_.after);
    Chronicle chronicle(trace, story);
    const auto note_stages = [&](std::size_t after) {
      while (worlds.size() < trace.stages.size() && trace.stages[worlds.size()].after == after)
        worlds.push_back(last_.after);
    };
    note_stages(0);
    for (std::size_t index = 0; index < trace.moves.size(); ++index) {
      const Move& move = trace.moves[index];
      const Command& command = system.commands().at(move.command);
      event_ = events.at(move.command);
      if (command.name != institution.spell_event(event_) || !evaluator.take(command, move)) {
        throw std::logic_error("the interpreter has no step " + command.name);
      }
      before_ = std::move(last_.after);
      last_ = interpreter.step(before_, event_);
      confirm_agreement(institution, last_.after, system, evaluator.state());
      note_stages(index + 1);
      if (chronicle.keeps(index))
        chronicle.add(index, narrator_.narrate(before_, event_, last_), [&] { return narrator_.parts(last_.after); });
      for (const Attempt& attempt : last_.attempts) {
        if (attempt.result == Attempt::Result::happens) successes_.push_back(attempt);
      }
      if (trace.loop_start && index >= *trace.loop_start) {
        for (const Turn& turn : last_.turns) turned_in_loop_.insert(turn.obligation);
      }
    }
  }

  // The first three properties may have a witness, which shows no fault. The others have counterexamples only.
  void conclude(Property property, std::size_t member, const std::string& name) {
    if (property == Property::events_happen || property == Property::conventions_fire) {
      const auto counts = [&](const Attempt& attempt) {
        return (property == Property::events_happen ? attempt.target.type : attempt.convention) == member;
      };
      if (std::ranges::any_of(successes_, counts)) return;
      name_attempt(counts);
    } else if (property == Property::obligations_activate) {
      if (!activated(member).empty()) return;
    } else {
      if (property == Property::no_self_release) name_releases(member);
      if (property == Property::obligations_violable) name_inviolable(member);
      if (property == Property::obligations_end) name_endless(member);
      if (!story.ending.empty()) return;
    }
    story.ending.push_back(fault_text(property, name));
  }

  Story story;
  std::vector<World> worlds;  // of the stages

 private:
  // No path shows that something never happens, but one on which it is tried shows why.
  void name_attempt(const AttemptTest& counts) {
    const std::optional<AttemptRun> run = find_attempt(institution_, last_.after, counts);
    if (!run) return;
    const auto events = mapped(run->events, [&](const Ground& event) { return institution_.spell_event(event); });
    story.ending = narrator_.failures(run->before, run->last, counts);
    story.ending.insert(story.ending.begin(), fmt::format("an attempt: {}", fmt::join(events, ", then ")));
  }

  void name_releases(std::size_t type) {
    for (const Turn& turn : last_.turns) {
      if (turn.kind != Turn::Kind::released || turn.obligation.type != type) continue;
      if (!institution_.events[event_.type].action || turn.liable != event_.values[0]) continue;
      story.ending.push_back(fmt::format("{}'s own action cancels {}, which is neither fulfilled nor violated",
                                         institution_.individuals[turn.liable], narrator_.duty_of(turn)));
    }
  }

  // The instances of the obligation that are activated at the end.
  [[nodiscard]] std::vector<Ground> activated(std::size_t type) const {
    std::vector<Ground> instances;
    for (const auto& [obligation, life] : last_.after.lives) {
      if (obligation.type == type && life.phase == Phase::activated) instances.push_back(obligation);
    }
    return instances;
  }

  // A path does not show which of several activated instances cannot be violated.
  void name_inviolable(std::size_t type) {
    const auto names = mapped(activated(type), [&](const Ground& one) { return spell_obligation(institution_, one); });
    if (names.empty()) return;
    story.ending.push_back(fmt::format(
        "the obligation {} is activated, and no run from here violates it before it ends", fmt::join(names, " or ")));
  }

  void name_endless(std::size_t type) {
    for (const Ground& obligation : activated(type)) {
      if (!loops_ || turned_in_loop_.contains(obligation)) continue;
      story.ending.push_back(fmt::format("the obligation {} stays activated for ever, although time passes",
                                         spell_obligation(institution_, obligation)));
      return;
    }
  }

  const Institution& institution_;
  Narrator narrator_;
  World before_;
  Ground event_;
  Transition last_;
  bool loops_;
  std::set<Ground> turned_in_loop_;
  std::vector<Attempt> successes_;
};

class InstitutionRun : public Simulation {
 public:
  explicit InstitutionRun(const Institution& institution)
      : institution_(institution), interpreter_(institution), narrator_(institution), world_(interpreter_.initial()) {}

  [[nodiscard]] std::vector<std::string> state() const override { return narrator_.describe(world_); }

  // Time, and the events that count as something or turn an obligation.
  [[nodiscard]] std::vector<std::string> choices() const override {
    std::vector<std::string> names;
    for (const Ground& event : events_) {
      const Transition transition = interpreter_.step(world_, event);
      if (event.type == time_event || transition.after.happened.size() > 1 || !transition.turns.empty()) {
        names.push_back(institution_.spell_event(event));
      }
      if (names.size() == 200) break;
    }
    return names;
  }

  Story::Step take(const std::string& choice) override {
    const auto packed = [](std::string text) {
      std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
      return text;
    };
    std::vector<std::string> known;
    for (const Ground& event : events_) {
      known.push_back(institution_.spell_event(event));
      if (packed(known.back()) != packed(choice)) continue;
      Transition transition = interpreter_.step(world_, event);
      Story::Step step = narrator_.narrate(world_, event, transition);
      for (std::string& line : narrator_.failures(world_, transition, [](const Attempt&) { return true; })) {
        step.changes.push_back(std::move(line));
      }
      world_ = std::move(transition.after);
      return step;
    }
    throw InputError({}, fmt::format("`{}` is no base event", choice), suggestion(choice, known));
  }

 private:
  const Institution& institution_;
  Interpreter interpreter_;
  Narrator narrator_;
  World world_;
  std::vector<Ground> events_ = interpreter_.base_events();
};

}  // namespace

void confirm_agreement(const Institution& institution, const World& world, const System& system, const State& state) {
  std::map<std::string, std::string> expected;
  for (const auto& [key, values] : world.assigned) {
    const Signature& function = institution.statuses[key.type];
    Tuple rest = values;
    for (std::size_t place = 0; place < rest.size(); ++place) {
      if (function.attributes[place].in_key) rest[place] = anyone;
    }
    expected[institution.spell(function, key.values)] =
        key.values == values ? "assigned" : institution.spell(function.attributes, rest);
  }
  for (const auto& [obligation, life] : world.lives) {
    const std::string name = spell_obligation(institution, obligation);
    if (stage_name(life) != "inactive") expected[name] = stage_name(life);
    if (life.violated) expected["violated " + name] = "true";
  }
  std::map<std::string, std::string> found;
  for (Var var{}; var < state.size(); ++var) {
    const Variable& variable = system.variables()[var];
    if (state[var] == 0 || variable.name.starts_with(goal_variable_mark)) continue;
    found[variable.name] = variable.values[state[var]];
  }
  if (expected == found) return;
  const auto [wanted, got] = std::ranges::mismatch(expected, found);
  throw std::logic_error("the interpreter and the encoding disagree about " +
                         (got == found.end() || (wanted != expected.end() && *wanted < *got) ? wanted : got)->first);
}

Story tell_story(const Institution& institution, std::optional<Property> property, const Goal& goal,
                 const Trace& trace) {
  Replay replay(institution, *goal.system, trace);
  const std::optional<Var> chosen = goal.system->find_variable(member_variable);
  if (property && chosen) {
    const Members members = members_of(institution, *property);
    const std::string& name = goal.system->variables()[*chosen].values[trace.start[*chosen]];
    const std::size_t member = std::ranges::find(members, name, &Members::value_type::second)->first;
    replay.conclude(*property, member, name);
    add_place(replay.story.blamed, span_of(institution, *property, member));
  } else if (const auto claim = std::ranges::find(institution.claims, goal.ref.name, &Claim::name);
             claim != institution.claims.end()) {
    tell_grounds(institution, *claim, *goal.system, trace, replay.worlds, replay.story);
    add_place(replay.story.blamed, claim->span);
  } else if (goal.ref.name == agreement_name && !replay.story.steps.empty()) {
    replay.story.ending = {"the last step gives one key two values, and only the order of the individuals chose"};
    replay.story.blamed = replay.story.steps.back().spans;
  }
  return std::move(replay.story);
}

std::unique_ptr<Simulation> start_simulation(const Institution& institution) {
  return std::make_unique<InstitutionRun>(institution);
}

std::string fault_text(Property property, const std::string& member) {
  constexpr std::array<std::string_view, properties.size()> faults{
      "the event {} happens on no run",
      "the convention {} fires on no run",
      "the obligation {} is activated on no run",
      "the obligation {} can be activated with no way to violate it",
      "the obligation {} can stay activated for ever",
      "the obligation {} can be cancelled by the agent who is liable"};
  return fmt::format(fmt::runtime(faults.at(static_cast<std::size_t>(property))), member);
}

}  // namespace warrant::fievel
