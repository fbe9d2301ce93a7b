// The commands of an institution.
#include <ranges>
#include <utility>

#include "encoders/fievel/grounder.hpp"

namespace warrant::fievel {
namespace {

class Encoder {
 public:
  explicit Encoder(Encoding& encoding) : encoding_(encoding) {
    after_.is = std::bind_front(&Encoder::is_afterwards, this);
    after_.last_events = [this](const Ground& /*pattern*/) -> const Events& { return occasion_.happens; };
    after_.aged = std::bind_front(&Encoder::aged, this);
  }

  void run() {
    set_initial_state();
    watch_obligations();
    for (std::size_t type = 0; type < institution_.events.size(); ++type) {
      if (!institution_.events[type].base) continue;
      const Grid choices(institution_, institution_.events[type], false);
      for (const Tuple& values : choices.tuples) encode({type, values});
    }
    encoding_.system.fairness.push_back({"time passes", {top, {}}, {bottom, {{CommandId{0}, top}}}});
    for (const FairEvent& fair : institution_.fairness) {
      before_.bind(fair.binders, fair.span, {}, std::bind_front(&Encoder::assume, this, std::cref(fair)));
    }
  }

 private:
  void disjoin(Signal& into, Signal signal) { into = circuit_.any({into, signal}); }
  [[nodiscard]] bool ticks() const { return occasion_.happens.contains({time_event, {}}); }

  // The state after the command in hand, in terms of the state before it.
  Signal is_afterwards(Var var, Value value) {
    Signal result = circuit_.is(var, value);
    const auto& source = updates_.contains(var) ? updates_ : idle_;
    if (!source.contains(var)) return result;
    for (const Update::Case& option : std::views::reverse(source.at(var))) {
      result = circuit_.ite(option.condition, top.negated_if(option.value != value), result);
    }
    return result;
  }

  Signal aged(Relation relation, std::int64_t number) {
    std::vector<Signal> ages;
    for (std::uint32_t age = 0; age < duty_.ages; ++age) {
      if (relation.holds(age + (ticks() ? 1 : 0), number))
        ages.push_back(before_.is(duty_.stage, stage::activated + age));
    }
    return ages.size() == duty_.ages ? top : circuit_.any(ages);
  }

  // The value that the variable of its key has while this instance is assigned.
  [[nodiscard]] Value value_of(const Ground& instance) const {
    return Value{layout_.statuses[instance.type].rest.matching(instance.values).at(0) + 1};
  }

  [[nodiscard]] const StatusLayout& status_of(const Duty& duty) const {
    return layout_.statuses[institution_.obligations[duty.type].status];
  }

  // The instances of a status function whose subject is this agent.
  [[nodiscard]] Ground held_by(Individual agent, std::size_t status) const {
    Ground pattern{status, {agent}};
    pattern.values.resize(institution_.statuses[status].attributes.size(), anyone);
    return pattern;
  }

  void set_initial_state() {
    State& state = encoding_.initial;
    for (const Ground& instance : institution_.initially) {
      const StatusLayout& status = layout_.statuses[instance.type];
      state[status.first + status.keys.matching(instance.values).at(0)] = value_of(instance);
    }
    Grounder initially = before_;
    initially.is = [&](Var var, Value value) { return top.negated_if(state[var] != value); };
    for (const Duty& duty : std::views::join(layout_.duties)) {
      if (state[status_of(duty).first + duty.key] == 0) continue;
      const bool starts = of_instance(institution_.obligations[duty.type].start, duty, initially, initially) == top;
      state[duty.stage] = starts ? stage::activated : stage::unfired;
    }
  }

  // Finds what each obligation does on a step that is nothing to it, and what a step must touch to be more. Commands
  // then cost, and update, only the obligations that they touch.
  void watch_obligations() {
    Grounder watcher = after_;
    watcher.is = [&](Var var, Value value) {
      variable_watchers_[var].insert(duty_);
      return after_.is(var, value);
    };
    watcher.last_events = [&](const Ground& pattern) -> const Events& {
      event_watchers_[pattern].insert(duty_);
      shapes_[pattern.type].insert(mapped(pattern.values, [](Individual one) { return one == anyone ? anyone : 0; }));
      return occasion_.happens;
    };
    for (const Duty& duty : std::views::join(layout_.duties)) {
      advance(duty, watcher, anyone);
      event_watchers_[{time_event, {}}].insert(duty);
    }
    shapes_[time_event].emplace();
    idle_ = std::exchange(updates_, {});
    std::erase_if(idle_, [](const auto& entry) { return entry.second.empty(); });
  }

  void encode(const Ground& base) {
    const EventType& type = institution_.events[base.type];
    occasion_ = {{institution_.spell_event(base)}, {{base, top}}};
    for (std::size_t index = 0; index < institution_.conventions.size(); ++index) apply_convention(index);
    add_effects();
    advance_obligations(type.action ? base.values[0] : anyone);
    updates_.insert(idle_.begin(), idle_.end());
    before_.spend(40 * updates_.size(), type.span);
    for (auto& [var, cases] : std::exchange(updates_, {})) {
      if (!cases.empty()) occasion_.command.updates.push_back({var, std::move(cases)});
    }
    encoding_.occasions.push_back(std::move(occasion_));
  }

  // Axioms 4 and 5.
  void apply_convention(std::size_t index) {
    const Convention& convention = institution_.conventions[index];
    std::vector<Signal> fired;
    auto source = occasion_.happens.lower_bound({convention.source, {}});
    for (; source != occasion_.happens.end() && source->first.type == convention.source; ++source) {
      before_.bind(convention.binders, convention.span, source->first.values, [&](const Tuple& frame, Signal) {
        before_.spend(100, convention.span);
        const Signal tried = circuit_.all({source->second, before_.ground(convention.condition, frame)});
        if (tried == bottom) return;
        const Ground target = convention.target.in(frame);
        fired.push_back(circuit_.all({tried, permitted(target)}));
        if (fired.back() != bottom) disjoin(occasion_.happens[target], fired.back());
      });
    }
    if (!fired.empty()) disjoin(occasion_.caused[convention.target.type], occasion_.fired[index] = circuit_.any(fired));
  }

  // The precondition of an institutional event, and for an action the actor's power.
  Signal permitted(const Ground& event) {
    if (const auto known = permitted_.find(event); known != permitted_.end()) return known->second;
    const EventType& type = institution_.events[event.type];
    const Signal precondition = before_.ground(type.precondition, event.values);
    if (!type.action || precondition == bottom) return permitted_[event] = precondition;
    std::vector<Signal> grants;
    for (const Power& power : institution_.powers) {
      if (power.action != event.type) continue;
      const Ground holder = held_by(event.values[0], power.status);
      Tuple frame = holder.values;
      frame.insert(frame.end(), event.values.begin(), event.values.end());
      before_.instances(holder, frame.data(), [&](Signal held) {
        const Signal condition = before_.ground(power.condition, frame);
        if (condition != bottom) grants.push_back(circuit_.all({held, condition}));
      });
    }
    return permitted_[event] = circuit_.all({precondition, circuit_.any(grants)});
  }

  void add_effects() {
    std::vector<Ground> events = mapped(occasion_.happens, &Events::value_type::first);
    std::ranges::stable_sort(events, {}, [&](const Ground& event) { return institution_.events[event.type].depth; });
    for (const Ground& event : events) {
      const EventType& type = institution_.events[event.type];
      for (const Effect& effect : type.effects) {
        before_.bind(effect.binders, type.span, event.values, [&](const Tuple& frame, Signal in_range) {
          const Signal when =
              circuit_.all({occasion_.happens[event], in_range, before_.ground(effect.condition, frame)});
          if (when != bottom) add_effect(event, effect, when, effect.status.in(frame));
        });
      }
    }
  }

  // An effect overrides the earlier ones, so its case goes before theirs.
  void add_effect(const Ground& event, const Effect& effect, Signal when, const Ground& instance) {
    const EventType& type = institution_.events[event.type];
    const StatusLayout& status = layout_.statuses[instance.type];
    const Value value = effect.assigns ? value_of(instance) : Value{0};
    for (const std::uint32_t key : status.keys.matching(instance.values)) {
      const Signal applies = effect.assigns ? when : circuit_.all({when, after_.assigned(instance, key)});
      std::vector<Update::Case>& cases = updates_[status.first + key];
      before_.spend(40 + status.rest.tuples.size() + 10 * cases.size(), type.span);
      if (applies != bottom) cases.insert(cases.begin(), {applies, value});
      if (type.may_clash) occasion_.changes[status.first + key].push_back({event, &effect, when, value});
    }
  }

  void advance_obligations(Individual actor) {
    std::set<Duty> touched;
    const auto touch = [&](const auto& watchers, const auto& watched) {
      const auto found = watchers.find(watched);
      if (found != watchers.end()) touched.insert(found->second.begin(), found->second.end());
    };
    for (const auto& entry : updates_) touch(variable_watchers_, entry.first);
    for (const auto& [event, signal] : occasion_.happens) {
      for (Tuple shape : shapes_[event.type]) {
        for (std::size_t i = 0; i < shape.size(); ++i) shape[i] = shape[i] == anyone ? anyone : event.values[i];
        touch(event_watchers_, Ground{event.type, shape});
      }
    }
    // An obligation reads earlier ones only, so this meets each after all that it depends on.
    while (!touched.empty()) {
      const Duty duty = touched.extract(touched.begin()).value();
      advance(duty, after_, actor);
      touch(variable_watchers_, duty.stage);
      touch(variable_watchers_, duty.violated);
    }
  }

  // A condition of an obligation at the moment `when`, for the attributes that its instance has at the moment `whose`.
  Signal of_instance(const Condition& condition, const Duty& duty, const Grounder& when, const Grounder& whose) {
    const StatusLayout& status = status_of(duty);
    std::vector<Signal> by_value;
    Tuple frame = status.keys.tuples[duty.key];
    for (std::uint32_t rest = 0; rest < status.rest.tuples.size(); ++rest) {
      status.fill(duty.key, rest, frame.data());
      by_value.push_back(when.ground(condition, frame));
    }
    if (std::ranges::count(by_value, by_value[0]) == std::ssize(by_value)) return by_value[0];
    for (std::uint32_t rest = 0; rest < by_value.size(); ++rest) {
      if (by_value[rest] == bottom) continue;
      by_value[rest] = circuit_.all({whose.is(status.first + duty.key, Value{rest + 1}), by_value[rest]});
    }
    return circuit_.any(by_value);
  }

  // Figure 2, with axioms 1 to 3.
  void advance(const Duty& duty, const Grounder& after, Individual actor) {
    duty_ = duty;
    const Obligation& obligation = institution_.obligations[duty.type];
    const StatusLayout& status = status_of(duty);
    before_.spend(100 + duty.ages * status.rest.tuples.size(), obligation.span);

    const Signal was_absent = before_.is(status.first + duty.key, Value{0});
    const Signal absent = after.is(status.first + duty.key, Value{0});
    const Signal imposed = circuit_.all({was_absent, ~absent});
    const Signal revoked = circuit_.all({~was_absent, absent});
    const Signal activated = before_.in_phase(duty, Phase::activated);
    const Signal violation = of_instance(obligation.violation, duty, after, before_);
    const Signal fulfillment = of_instance(obligation.fulfillment, duty, after, before_);
    const Signal start = of_instance(obligation.start, duty, after, after);
    // A start condition that reads only the state is false while the obligation is unfired.
    const bool as_before = !obligation.start.mentions(Condition::Kind::happens) &&
                           start == of_instance(obligation.start, duty, before_, before_);
    const Signal unfired = as_before ? bottom : before_.in_phase(duty, Phase::unfired);

    const Signal violated = circuit_.all({activated, violation});
    std::vector<Update::Case> cases{
        {violated, stage::inactive},
        {circuit_.all({activated, fulfillment}), stage::fulfilled},
        {circuit_.all({revoked, ~before_.in_phase(duty, Phase::fulfilled)}), stage::inactive},
        {circuit_.all({circuit_.any({imposed, unfired}), start}), stage::activated},
        {start == top ? bottom : imposed, stage::unfired}};
    for (std::uint32_t age = 1; ticks() && age < duty.ages; ++age) {
      cases.push_back({before_.is(duty.stage, stage::activated + age - 1), stage::activated + age});
    }
    std::erase_if(cases, [](const Update::Case& option) { return option.condition == bottom; });
    updates_[duty.stage] = std::move(cases);
    updates_[duty.violated].assign(violated == bottom ? 0 : 1, {violated, Value{1}});

    if (actor == anyone || revoked == bottom) return;
    const Individual subject = status.keys.tuples[duty.key][0];
    const Signal liable = subject == anyone ? before_.assigned(held_by(actor, obligation.status), duty.key)
                                            : top.negated_if(subject != actor);
    const Signal released = circuit_.all({activated, revoked, ~violation, ~fulfillment});
    disjoin(occasion_.self_release[duty.type], circuit_.all({released, liable}));
  }

  // The request is that a response is possible, so a scheduler that serves the pairs in turn is fair from any state.
  void assume(const FairEvent& fair, const Tuple& frame, Signal in_range) {
    before_.spend(10 * encoding_.occasions.size(), fair.span);
    const Ground pattern = fair.event.in(frame);
    const Signal condition = circuit_.all({in_range, before_.ground(fair.condition, frame)});
    std::string demand = " is not put off for ever";
    if (fair.condition.span.source) demand += " when " + one_line(fair.condition.span);
    Fairness pair{institution_.spell_event(pattern) + demand};
    if (!fair.binders.empty()) pair.entry = fair.ranges + one_line(fair.span) + demand;
    std::vector<Signal> responses;
    for (CommandId id{}; id < encoding_.occasions.size(); ++id) {
      Signal happens = bottom;
      for (const Signal way : fitting(encoding_.occasions[id].happens, pattern)) disjoin(happens, way);
      if (happens != bottom) responses.push_back(pair.response.by_command[id] = circuit_.all({condition, happens}));
    }
    pair.request.otherwise = circuit_.any(responses);
    if (pair.request.otherwise != bottom) encoding_.system.fairness.push_back(std::move(pair));
  }

  Encoding& encoding_;
  const Institution& institution_ = encoding_.institution;
  const Layout& layout_ = encoding_.layout;
  Circuit& circuit_ = encoding_.system.circuit;
  std::size_t effort_ = 0;
  const Grounder before_{institution_, layout_, circuit_, effort_};
  Grounder after_ = before_;
  std::map<Ground, Signal> permitted_;

  // The command in hand, its updates so far, and the obligation whose `activation` is meant.
  Occasion occasion_;
  std::map<Var, std::vector<Update::Case>> updates_;
  Duty duty_;

  std::map<Var, std::vector<Update::Case>> idle_;  // the updates of a step that touches nothing
  std::map<Var, std::set<Duty>> variable_watchers_;
  std::map<Ground, std::set<Duty>> event_watchers_;
  std::map<std::size_t, std::set<Tuple>> shapes_;  // for each event, the places that its watchers leave open
};

}  // namespace

Encoding::Encoding(const Institution& source) : institution(source) {
  Encoder(*this).run();
}

}  // namespace warrant::fievel
