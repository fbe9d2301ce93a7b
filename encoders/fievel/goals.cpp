#include "encoders/fievel/goals.hpp"

#include <fmt/format.h>

#include "encoders/fievel/grounder.hpp"

namespace warrant::fievel {
namespace {

// Each goal has a system of its own, which remembers only as much of past events as the goal asks about.
class GoalBuilder {
 public:
  explicit GoalBuilder(const Encoding& encoding) : encoding_(encoding) {
    present_.last_events = [this](const Ground& pattern) -> const Events& {
      if (!histories_.contains(pattern.type)) remember(pattern.type);
      return histories_[pattern.type];
    };
  }

  Goal property(Property property, const Members& members, bool whole) {
    const Wording& wording = properties.at(static_cast<std::size_t>(property));
    const std::vector<std::string> names = mapped(members, &Members::value_type::second);
    goal_.description = whole ? fmt::format("every {} {}", wording.kind, wording.does)
                              : fmt::format("the {} {} {}", wording.kind, names[0], wording.does);
    goal_.shortest = property == Property::no_self_release;
    if (members.empty()) {
      goal_.description += " (there is none)";
      return finish(f_.truth(), false);
    }
    auto claims = mapped(members, [&](const auto& member) { return about(property, member.first, member.second); });
    system_->add_variable(std::string(member_variable), names);
    for (Value i{}; i < claims.size(); ++i) claims[i] = initially(claims[i], i);
    const std::string text = fmt::format("init -> (forall m in {{{}}}: {})", fmt::join(names, ", "), wording.formula);
    return finish(f_.abbreviation(text, f_.conjunction(claims)), property == Property::obligations_end);
  }

  Goal claim(const Claim& claim) {
    goal_.span = claim.span;
    goal_.caveats = claim.caveats;
    goal_.text = claim.text;
    const Formula meaning = f_.abbreviation('(' + claim.text + ')', translate(claim.formula, {}));
    return finish(initially(meaning), claim.formula.mentions(Condition::Kind::all_until));
  }

  Goal linear_claim(const Claim& claim, bool witnessed, temporal::Claim& runs) {
    goal_.span = claim.span;
    goal_.caveats = claim.caveats;
    runs = {.system = system_, .formulas = formulas_, .formula = translate(claim.formula, {})};
    for (const Claim& assumption : institution_.assumptions) {
      const std::string text = assumption.name + ": " + assumption.text;
      runs.assumptions.push_back(f_.abbreviation(text, translate(assumption.formula, {})));
      for (const std::string& caveat : assumption.caveats)
        goal_.caveats.push_back(fmt::format("in the assumption `{}`: {}", assumption.name, caveat));
    }
    runs.initial = initial({});
    runs.span = claim.formula.span;
    runs.text = "ltl " + claim.text;
    finish(nullptr, true);
    temporal::reduce(runs, witnessed, goal_);
    return goal_;
  }

  Goal agreement() {
    goal_.description =
        "no step gives one key two values, between which only the order of the individuals would choose";
    goal_.text = "";
    const Formula clashed = once("clashed", std::bind_front(&GoalBuilder::clash, this));
    return finish(initially(f_.always(f_.negation(clashed))), false);
  }

 private:
  // The variables that the goal has added start as 0, but for the last.
  Signal initial(std::optional<Value> last) {
    State start = encoding_.initial;
    start.resize(system_->variables().size());
    if (last) start.back() = *last;
    return exactly(circuit_, start);
  }

  Formula initially(Formula claim, std::optional<Value> last = {}) {
    return f_.implication(f_.atom("init", initial(last)), claim);
  }

  // Fairness bears on A[f U g] and linear time alone, and is not cited beside other verdicts.
  Goal finish(Formula formula, bool needs_fairness) {
    for (Command& command : commands_) system_->add_command(std::move(command), {std::string(step_label)});
    const std::vector<std::string>& assumed = institution_.fairness_caveats;
    if (needs_fairness) goal_.caveats.insert(goal_.caveats.begin(), assumed.begin(), assumed.end());
    if (!needs_fairness) system_->fairness.clear();
    goal_.formula = formula;
    return goal_;
  }

  // Two changes of one key clash if they differ, and come from one effect, or from one event with two sets of values.
  Signal clash(const Occasion& occasion) {
    std::vector<Signal> ways;
    for (const auto& [var, changes] : occasion.changes) {
      present_.spend(changes.size() * changes.size(), institution_.events[changes[0].event.type].span);
      for (const Change& a : changes) {
        for (const Change& b : std::span(changes.data(), &a)) {
          const bool unordered = a.event == b.event ? a.effect == b.effect : a.event.type == b.event.type;
          if (unordered && a.value != b.value) ways.push_back(circuit_.all({a.when, b.when}));
        }
      }
    }
    return circuit_.any(ways);
  }

  // A variable that turns true on the first step that has the property, and stays so. Under `possibly` and `always ~`
  // that is as good as `happens`, and other commands need not reset it.
  Formula once(const std::string& name, const std::function<Signal(const Occasion&)>& when) {
    const Var var = system_->add_variable(goal_variable_mark + name);
    for (std::size_t id = 0; id < commands_.size(); ++id) {
      const Signal signal = when(encoding_.occasions[id]);
      if (signal != bottom) commands_[id].updates.push_back({var, {{signal, Value{1}}}});
    }
    return f_.atom(name, circuit_.is(var));
  }

  Formula about(Property property, std::size_t index, const std::string& name) {
    const auto ever = [&](std::string_view verb, std::map<std::size_t, Signal> Occasion::*table) {
      return once(fmt::format("{}({})", verb, name), [&](const Occasion& occasion) {
        return (occasion.*table).contains(index) ? (occasion.*table).at(index) : bottom;
      });
    };
    using enum Property;
    if (property == events_happen) return f_.possibly(ever("happened", &Occasion::caused));
    if (property == conventions_fire) return f_.possibly(ever("fired", &Occasion::fired));
    if (property == no_self_release) return f_.always(f_.negation(ever("self_released", &Occasion::self_release)));

    const std::vector<Duty>& duties = encoding_.layout.duties[index];
    if (property == obligations_activate) {
      const auto instances =
          mapped(duties, [&](const Duty& duty) { return present_.in_phase(duty, Phase::activated); });
      return f_.possibly(f_.atom(fmt::format("activated({})", name), circuit_.any(instances)));
    }
    return f_.always(f_.conjunction(mapped(duties, [&](const Duty& duty) { return once_activated(property, duty); })));
  }

  Formula once_activated(Property property, const Duty& duty) {
    const std::string argument = '(' + system_->variables()[duty.stage].name + ')';
    const Formula activated = f_.atom("activated" + argument, present_.in_phase(duty, Phase::activated));
    if (property == Property::obligations_violable) {
      return f_.implication(activated,
                            f_.some_until(activated, f_.atom("EX violates" + argument, next_violates(duty))));
    }
    const Formula inactive = f_.atom("inactive" + argument, present_.in_phase(duty, Phase::inactive));
    return f_.implication(activated, f_.all_until(activated, inactive));
  }

  // That some step would violate it now. `violated` would not do, since that stays true of its later activations.
  Signal next_violates(const Duty& duty) {
    if (first_cases_.empty()) {
      for (const Command& command : commands_) {
        for (const Update& update : command.updates) first_cases_[update.var].push_back(update.cases[0].condition);
      }
    }
    return circuit_.any(first_cases_[duty.violated]);
  }

  // Adds variables for whether the events of a type happened in the last step. One serves them all, unless a step can
  // cause two.
  void remember(std::size_t type) {
    const Ground any_values{type, Tuple(institution_.events[type].attributes.size(), anyone)};
    std::map<Ground, Value> numbers;
    bool several = false;
    for (const Occasion& occasion : encoding_.occasions) {
      several = several || fitting(occasion.happens, any_values).size() > 1;
      for (const auto& [event, signal] : occasion.happens) {
        if (event.type == type) numbers[event];
      }
    }
    std::vector<std::string> values{"(none)"};
    for (auto& [event, number] : numbers) {
      number = static_cast<Value>(values.size());
      values.push_back(institution_.spell_event(event));
      if (several) record(system_->add_variable(goal_variable_mark + values.back()), type, {{event, Value{1}}});
    }
    if (several) return;
    record(system_->add_variable(goal_variable_mark + institution_.events[type].name, values), type, numbers);
  }

  // The variable becomes the number of the event that happens, or 0.
  void record(Var var, std::size_t type, const std::map<Ground, Value>& numbers) {
    present_.spend(40 * commands_.size(), institution_.events[type].span);
    for (std::size_t id = 0; id < commands_.size(); ++id) {
      std::vector<Update::Case>& cases = commands_[id].updates.emplace_back(Update::to(var, Value{0})).cases;
      for (const auto& [event, signal] : encoding_.occasions[id].happens) {
        if (numbers.contains(event)) cases.insert(cases.begin(), {signal, numbers.at(event)});
      }
    }
    for (const auto& [event, number] : numbers) histories_[type].emplace(event, circuit_.is(var, number));
  }

  Formula translate(const Condition& condition, const Tuple& frame) {
    present_.spend(500, goal_.span);
    // The negation inside AG and EG has no text, so it cannot be an atom.
    if (!condition.is_temporal() && condition.span.source) {
      const Signal signal = present_.ground(condition, frame);
      // One atom for a signal, so that the closure does not depend on how its copies are spelt.
      if (!atoms_.contains(signal)) atoms_[signal] = f_.atom('(' + one_line(condition.span) + ')', signal);
      return atoms_[signal];
    }
    using enum Condition::Kind;
    const Condition::Kind kind = condition.kind;
    if (kind == forall || kind == exists) return quantify(condition, frame);
    std::vector<Formula> parts;
    for (const Condition& part : condition.parts) {
      parts.push_back(translate(part, frame));
      if (kind == implication && parts[0] == f_.falsity()) return f_.truth();
    }
    if (kind == conjunction) return f_.conjunction(parts);
    if (kind == disjunction) return f_.disjunction(parts);
    if (kind == negation) return f_.negation(parts[0]);
    if (kind == implication) return f_.implication(parts[0], parts[1]);
    if (kind == equivalence) return f_.equivalence(parts[0], parts[1]);
    if (kind == linear) return temporal::apply(f_, condition.word, parts);
    if (kind == all_next) return f_.box(f_.step(), parts[0]);
    if (kind == some_next) return f_.diamond(f_.step(), parts[0]);
    if (kind == all_until) return f_.all_until(parts[0], parts[1]);
    return parts[0] == f_.truth() ? f_.possibly(parts[1]) : f_.some_until(parts[0], parts[1]);
  }

  Formula quantify(const Condition& condition, const Tuple& frame) {
    const bool universal = condition.kind == Condition::Kind::forall;
    std::vector<Formula> instances;
    present_.bind({&condition.binder, 1}, condition.span, frame, [&](const Tuple& inner, Signal in_range) {
      present_.spend(500 * condition.count, condition.span);
      const Formula body = translate(condition.parts[0], inner);
      if (body == (universal ? f_.truth() : f_.falsity())) return;
      if (!condition.binder.over_status) return instances.push_back(body);
      const Tuple values(inner.begin() + std::ssize(frame), inner.end());
      const std::string name = institution_.spell(institution_.statuses[condition.binder.range], values);
      const Formula held = f_.atom("assigned(" + name + ')', in_range);
      instances.push_back(universal ? f_.implication(held, body) : f_.conjunction({held, body}));
    });
    if (condition.count == 1) return universal ? f_.conjunction(instances) : f_.disjunction(instances);
    const auto either = [&](Formula a, Formula b, Formula c) { return f_.disjunction({a, f_.conjunction({b, c})}); };
    return at_least(condition.count, instances, f_.truth(), f_.falsity(), either);
  }

  const Encoding& encoding_;
  const Institution& institution_ = encoding_.institution;
  std::shared_ptr<System> system_ = std::make_shared<System>(encoding_.system);
  std::shared_ptr<Formulas> formulas_ = std::make_shared<Formulas>();
  Goal goal_{.span = institution_.span, .system = system_, .formulas = formulas_};
  Circuit& circuit_ = system_->circuit;
  Formulas& f_ = *formulas_;
  std::size_t effort_ = 0;
  Grounder present_{institution_, encoding_.layout, circuit_, effort_};
  std::vector<Command> commands_ = mapped(encoding_.occasions, &Occasion::command);
  std::map<std::size_t, Events> histories_;
  std::map<Var, std::vector<Signal>> first_cases_;  // of its updates
  std::map<Signal, Formula> atoms_{{top, f_.truth()}, {bottom, f_.falsity()}};
};

}  // namespace

std::optional<Property> property_of(std::string_view name) {
  const auto found = std::ranges::find(properties, name.substr(0, name.find('.')), &Wording::name);
  return found == properties.end() ? std::nullopt : std::optional(static_cast<Property>(found - properties.begin()));
}

Members members_of(const Institution& institution, Property property) {
  Members members;
  if (property == Property::events_happen) {
    for (std::size_t i = 0; i < institution.events.size(); ++i) {
      if (!institution.events[i].base) members[i] = institution.events[i].name;
    }
  } else if (property == Property::conventions_fire) {
    for (const Convention& convention : institution.conventions) members.emplace(members.size(), convention.name);
  } else {
    for (const Obligation& obligation : institution.obligations) members.emplace(members.size(), obligation.name);
  }
  return members;
}

std::vector<std::string> InstitutionModel::goal_names() const {
  std::vector<std::string> names = institution_.built_in_goals;
  for (const Claim& claim : institution_.claims) names.push_back(claim.name);
  return names;
}

Goal InstitutionModel::goal(const GoalRef& ref) {
  const auto builder = [&] { return GoalBuilder(encoding_ ? *encoding_ : encoding_.emplace(institution_)); };
  const auto stated = std::ranges::find(institution_.claims, ref.name, &Claim::name);
  const std::optional<Property> property = property_of(ref.name);
  const std::size_t dot = ref.name.find('.');
  const bool whole = dot == std::string::npos;
  Members members = property ? members_of(institution_, *property) : Members();
  std::erase_if(members, [&](const auto& member) { return !whole && member.second != ref.name.substr(dot + 1); });

  Goal result;
  if (const auto claim = stated != institution_.claims.end() ? *stated : side_question(ref.name)) {
    result = claim->linear ? builder().linear_claim(*claim, ref.query.empty(), linear_claims_[{ref.name, ref.query}])
                           : builder().claim(*claim);
  } else if (ref.name == agreement_name) {
    result = builder().agreement();
  } else if (property && (whole || !members.empty())) {
    result = builder().property(*property, members, whole);
  } else {
    refuse({}, "there is no goal `{}`", "{1}", ref.name, suggestion(ref.name, goal_names()));
  }
  if (!ref.query.empty() && (ref.query != refutation_query || result.assumptions.empty()))
    throw InputError({}, "this FIEVeL goal takes no query");
  result.ref = ref;
  if (ref.name != agreement_name && institution_.built_in_goals.back() == agreement_name) {
    result.caveats.emplace_back("unless `effects_agree` is proved, this may depend on the order of the individuals");
  }
  if (institution_.expected_refuted.contains(ref.name)) result.expected = Verdict::refuted;
  return result;
}

std::optional<std::string> InstitutionModel::doubt(const Goal& goal, Verdict verdict) const {
  if (goal.assumptions.empty() || goal.ref.query.empty() == (verdict == Verdict::proved)) return std::nullopt;
  return fmt::format("the answer depends on {}", temporal::doubt_of_runs);
}

}  // namespace warrant::fievel
