// The features that touch every command.
#include "encoders/agents/encoding/encoding.hpp"

namespace warrant::agents {
namespace {

bool is_event(const Draft& draft) {
  return draft.act.thread == nullptr;
}

void require(Circuit& circuit, Draft& draft, Signal condition) {
  draft.command.guard = circuit.all({draft.command.guard, condition});
  draft.enabled = circuit.all({draft.enabled, condition});
}

// An agent may move when it is its turn, or the turn of an earlier one and none from there on can move.
void take_turns(Encoding& encoding, std::vector<Draft>& drafts) {
  Circuit& circuit = encoding.circuit;
  const std::size_t count = encoding.specification.agents.size();
  std::vector<std::string> names;
  for (std::size_t agent = 0; agent < count; ++agent) names.push_back(prefix(encoding.specification, agent, ""));
  encoding.turn = encoding.system->add_variable("turn", names);
  encoding.history.insert(*encoding.turn);
  std::vector<std::vector<Signal>> moves(count);
  for (const Draft& draft : drafts) {
    if (!is_event(draft)) moves[draft.act.thread->agent].push_back(draft.enabled);
  }
  const auto stuck = mapped(moves, [&](const std::vector<Signal>& options) { return ~circuit.any(options); });
  std::vector<Signal> may_move(count, bottom);
  for (std::size_t agent = 0; agent < count; ++agent) {
    for (std::size_t before = agent; before < agent + count; ++before) {
      const Signal passed = circuit.all({may_move[agent], stuck[before % count]});
      may_move[agent] = circuit.any({circuit.is(*encoding.turn, static_cast<Value>((before + 1) % count)), passed});
    }
  }
  for (Draft& draft : drafts) {
    if (is_event(draft)) continue;
    require(circuit, draft, may_move[draft.act.thread->agent]);
    draft.assign(*encoding.turn, static_cast<Value>((draft.act.thread->agent + 1) % count));
  }
}

// An event leaves the last action as it is. An action ends the memory of an event.
void remember(Encoding& encoding, std::vector<Draft>& drafts, bool events) {
  std::vector<std::string> names{"(other)"};
  std::map<std::string, Value> values;
  std::vector<Act> acts;
  for (const Draft& draft : drafts) {
    const Act& act = draft.act;
    const Names& asked = encoding.needs.remembered;
    const bool remembered = asked.contains(act.name) || (!act.messages.empty() && asked.contains("Send"));
    if (act.kind != Act::Kind::action || is_event(draft) != events || !remembered ||
        !values.try_emplace(act.label(), static_cast<Value>(names.size())).second)
      continue;
    names.push_back(act.label());
    acts.push_back(act);
  }
  if (events ? acts.empty() : encoding.needs.remembered.empty()) return;
  const Var last = encoding.system->add_variable(events ? "last event" : "last action", names);
  encoding.history.insert(last);
  for (const Act& act : acts) encoding.is_last.emplace_back(act, encoding.circuit.is(last, values[act.label()]));
  for (Draft& draft : drafts) {
    if (draft.act.kind == Act::Kind::action && (events || !is_event(draft)))
      draft.assign(last, is_event(draft) == events ? values[draft.act.label()] : Value{0});
  }
}

void observe(Encoding& encoding, std::vector<Draft>& drafts) {
  std::map<Deed, std::vector<Update>> updates;
  std::vector<Deed> deeds;
  for (const Draft& draft : drafts) {
    if (draft.act.kind != Act::Kind::action || !encoding.observer->observes(draft.act.deed())) continue;
    if (updates.try_emplace(draft.act.deed()).second) deeds.push_back(draft.act.deed());
  }
  encoding.norms = encoding.observer->attach(*encoding.system, "norms: ", deeds);
  encoding.heard = encoding.system->add_variable("observed");
  for (const Deed& deed : deeds) updates[deed] = encoding.observer->updates(*encoding.system, deed);
  for (Draft& draft : drafts) {
    const bool observed = draft.act.kind == Act::Kind::action && updates.contains(draft.act.deed());
    if (observed) std::ranges::copy(updates[draft.act.deed()], std::back_inserter(draft.command.updates));
    draft.assign(*encoding.heard, static_cast<Value>(observed));
  }
}

void stop_at_faults(Encoding& encoding, std::vector<Draft>& drafts) {
  for (const Draft& draft : drafts) encoding.faults.insert(draft.fault);
  if (encoding.undefined != bottom) encoding.faults.insert(out_of_range);
  encoding.faults.erase(no_fault);
  if (encoding.faults.empty()) return;
  encoding.fault = encoding.system->add_variable("fault", {"none", "out of range", "plan too long"});
  const Signal sound = encoding.circuit.all({encoding.circuit.is(*encoding.fault, no_fault), ~encoding.undefined});
  for (Draft& draft : drafts) {
    require(encoding.circuit, draft, sound);
    if (draft.fault != no_fault) draft.command.updates = {Update::to(*encoding.fault, draft.fault)};
  }
}

// Each set of the assumption that the act is in, as the values of its named variables.
std::set<Binding> sets_with(Encoding& encoding, const Act& act, const Assumption& assumption) {
  std::set<Binding> sets;
  const auto extend = [&](const auto& self, std::size_t index, Binding binding) -> void {
    if (index == assumption.outcome.size()) {
      std::erase_if(binding, [](const auto& entry) { return is_anonymous(entry.first); });
      sets.insert(std::move(binding));
      return encoding.beliefs.spend(index, sets.size());
    }
    const auto& [wanted, sign] = assumption.outcome[index];
    for (const auto& [written, positive] : act.outcome) {
      if (positive != sign || encoding.specification.predicates[written.predicate].name != wanted.name) continue;
      for (const Atom& atom : encoding.beliefs.instances(written)) {
        if (Binding extended = binding; match(wanted.arguments, atom.arguments, extended))
          self(self, index + 1, extended);
      }
    }
  };
  if (Binding start; encoding.is_instance(act, assumption.activity, start)) extend(extend, 0, start);
  for (const Act& message : act.messages) sets.merge(sets_with(encoding, message, assumption));
  return sets;
}

// Each pair asks that a set of steps be taken if it is enabled for ever, or again and again. Every finite path can be
// continued so, by always serving the enabled set that has waited longest, and resting only where none is enabled.
void add_fairness(Encoding& encoding, std::vector<Draft>& drafts, const Assumption& assumption) {
  std::map<std::pair<Binding, std::string>, std::map<CommandId, Signal>> sets;
  encoding.beliefs.blame("the assumption", assumption.text, assumption.span);
  for (CommandId id{}; id < drafts.size(); ++id) {
    if (assumption.only_events && !is_event(drafts[id])) continue;
    for (const Binding& binding : sets_with(encoding, drafts[id].act, assumption)) {
      sets[{binding, assumption.each_plan ? drafts[id].act.thread->key : ""}][id] = top;
      drafts[id].assumed = true;
    }
  }
  if (sets.empty() && !assumption.outcome.empty()) {
    const std::string subject = assumption.text.substr(assumption.text.find(' ') + 1);
    refuse(assumption.span, "no step of `{}` has this outcome", "", subject.substr(0, subject.rfind(" -> {")));
  }
  for (const auto& [instance, taken] : sets) {
    std::string subject;
    for (const auto& [variable, value] : instance.first) {
      if (!value.name.empty() || value.kind == Expr::Kind::number)
        subject += (subject.empty() ? ", for " : ", ") + to_string(value);
    }
    if (!instance.second.empty()) subject += (subject.empty() ? ", for " : ": ") + instance.second;
    const Signal enabled =
        encoding.circuit.any(mapped(taken, [&](const auto& step) { return drafts[step.first].enabled; }));
    encoding.system->fairness.push_back({assumption.text + subject,
                                         {assumption.strong ? enabled : top, {}},
                                         {assumption.strong ? bottom : ~enabled, taken},
                                         assumption.text});
  }
}

// Where no agent can move, a run may rest for ever. That leaves each enabled event enabled and never taken, so it is
// unfair, weakly and strongly alike, exactly if an assumption names one of them.
void add_rests(Encoding& encoding, const std::vector<Draft>& drafts) {
  if (std::ranges::none_of(drafts, is_event)) return;
  std::vector<Signal> moves;
  std::vector<Signal> due;
  for (const Draft& draft : drafts) {
    if (!is_event(draft) || draft.assumed) (is_event(draft) ? due : moves).push_back(draft.enabled);
  }
  encoding.idle = ~encoding.circuit.any(moves);
  const bool all_assumed = moves.size() + due.size() == drafts.size();
  if (!all_assumed) encoding.rests = encoding.circuit.all({*encoding.idle, ~encoding.circuit.any(due)});
}

std::vector<std::string> labels_of(const Act& act) {
  std::vector<std::string> labels{std::string(step_label), act.agent()};
  if (!act.name.empty()) labels.insert(labels.end(), {act.name, to_string(act.name, act.arguments), act.label()});
  if (!act.name.empty() && !act.agent().empty()) labels.push_back(act.agent() + '.' + act.name);
  for (const Act& message : act.messages) std::ranges::copy(labels_of(message), std::back_inserter(labels));
  std::erase(labels, "");
  return labels;
}

// C8. An action that is itself named `step` stays out, since these loops are not steps.
void add_idling(Encoding& encoding) {
  Names labels;
  for (const Action& action : encoding.specification.actions) labels.insert(action.name);
  for (const PlanGraph::Position& position : encoding.threads[0].graph.positions) {
    if (position.steps.empty() || position.steps[0]->kind == Step::Kind::call) continue;
    labels.insert({test_label(position.steps[0]->condition), test_label(negated(position.steps[0]->condition))});
  }
  labels.erase(std::string(step_label));
  encoding.system->add_command({"@ x", encoding.circuit.is(*encoding.x), {}}, {labels.begin(), labels.end()});
  encoding.acts.push_back({Act::Kind::idling, encoding.threads.data()});
}

}  // namespace

void add_commands(Encoding& encoding, std::vector<Draft> drafts) {
  if (encoding.specification.turns) take_turns(encoding, drafts);
  for (const bool events : {false, true}) remember(encoding, drafts, events);
  if (encoding.observer) observe(encoding, drafts);
  stop_at_faults(encoding, drafts);
  for (const Assumption& assumption : encoding.specification.fairness) add_fairness(encoding, drafts, assumption);
  add_rests(encoding, drafts);
  encoding.halts = ~encoding.circuit.any(mapped(drafts, &Draft::enabled));
  for (Draft& draft : drafts) {
    Command& command = draft.command;
    command.guard = encoding.circuit.all(encoding.circuit.conjuncts(command.guard));
    const std::size_t length = command.name.size();
    for (int copy = 2; encoding.system->find_command(command.name); ++copy)
      command.name.replace(length, std::string::npos, fmt::format(" #{}", copy));
    encoding.system->add_command(std::move(command), labels_of(draft.act));
    encoding.acts.push_back(std::move(draft.act));
  }
  if (encoding.x) add_idling(encoding);
}

}  // namespace warrant::agents
