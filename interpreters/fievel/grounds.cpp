#include "interpreters/fievel/grounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "encoders/fievel/goals.hpp"
#include "encoders/fievel/grounder.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/reasons.hpp"

namespace warrant::fievel {
namespace {

constexpr std::size_t max_ground_lines = 24;
constexpr std::size_t max_values_told = 3;

// A part of the claim with no temporal operator, and the values of the quantifiers round it.
struct Occurrence {
  const Condition* condition = nullptr;
  Tuple frame;
  std::vector<const Binder*> binders;
};

std::size_t width_of(const Institution& institution, const Binder& binder) {
  return binder.over_status ? institution.statuses[binder.range].attributes.size() : 1;
}

// The goal has one atom for each signal, with the text of a condition but not the values of its variables. So the
// conditions are grounded again, in a copy of the circuit, until one gives that signal.
class Occurrences {
 public:
  Occurrences(const Institution& institution, const System& system)
      : institution_(institution), system_(system), circuit_(system.circuit) {
    grounder_.last_events = [this](const Ground& pattern) -> const Events& { return history(pattern.type); };
  }

  std::optional<Occurrence> find(const Term& atom, Occurrence at) {
    const Condition& condition = *at.condition;
    if (!condition.is_temporal() && condition.span.source) {
      effort_ = 0;
      const bool is_it =
          atom.name == '(' + one_line(condition.span) + ')' && grounder_.ground(condition, at.frame) == atom.signal;
      return is_it ? std::optional(at) : std::nullopt;
    }
    std::optional<Occurrence> found;
    if (condition.kind == Condition::Kind::forall || condition.kind == Condition::Kind::exists) {
      at.binders.push_back(&condition.binder);
      grounder_.bind({&condition.binder, 1}, condition.span, at.frame, [&](const Tuple& inner, Signal /*in_range*/) {
        if (!found) found = find(atom, {condition.parts.data(), inner, at.binders});
      });
      return found;
    }
    for (const Condition& part : condition.parts) {
      if (!found) found = find(atom, {&part, at.frame, at.binders});
    }
    return found;
  }

 private:
  // The goal's system has a variable for the type, or one for each event.
  const Events& history(std::size_t type) {
    const auto [entry, fresh] = histories_.try_emplace(type);
    if (!fresh) return entry->second;
    const std::optional<Var> shared = system_.find_variable(goal_variable_mark + institution_.events[type].name);
    std::map<std::string, Value> values;
    for (Value value{}; shared && value < system_.variables()[*shared].values.size(); ++value)
      values[system_.variables()[*shared].values[value]] = value;
    for (Tuple& arguments : tuples_of(institution_, institution_.events[type].attributes)) {
      const Ground event{type, std::move(arguments)};
      const std::string name = institution_.spell_event(event);
      if (values.contains(name)) {
        entry->second.emplace(event, circuit_.is(*shared, values.at(name)));
      } else if (const std::optional<Var> own = system_.find_variable(goal_variable_mark + name)) {
        entry->second.emplace(event, circuit_.is(*own));
      }
    }
    return entry->second;
  }

  const Institution& institution_;
  const System& system_;
  Circuit circuit_;
  System bare_;
  Layout layout_{institution_, bare_};
  std::size_t effort_ = 0;
  Grounder grounder_{institution_, layout_, circuit_, effort_};
  std::map<std::size_t, Events> histories_;
};

bool reads_frame(const Condition& condition, std::size_t begin, std::size_t end) {
  const auto reads = [&](Operand operand) {
    return !operand.constant && begin <= operand.index && operand.index < end;
  };
  return reads(condition.left) || reads(condition.right) || std::ranges::any_of(condition.pattern.arguments, reads) ||
         std::ranges::any_of(condition.parts, [&](const Condition& part) { return reads_frame(part, begin, end); });
}

std::string value_text(const Institution& institution, const Binder& binder, const Tuple& frame, std::size_t begin) {
  if (!binder.over_status) return binder.name + " = " + institution.individuals[frame[begin]];
  const auto own = std::span(frame).subspan(begin, width_of(institution, binder));
  return binder.name + " = " + institution.spell(institution.statuses[binder.range], {own.begin(), own.end()});
}

// Of the variables that the condition reads.
std::vector<std::string> values_of(const Institution& institution, const Occurrence& at) {
  std::vector<std::string> values;
  std::size_t begin = 0;
  for (const Binder* binder : at.binders) {
    const std::size_t end = begin + width_of(institution, *binder);
    if (reads_frame(*at.condition, begin, end)) values.push_back(value_text(institution, *binder, at.frame, begin));
    begin = end;
  }
  return values;
}

class GroundsTeller {
 public:
  GroundsTeller(const Institution& institution, const World& world, std::size_t after, Story& story)
      : institution_(institution), interpreter_(institution), world_(world), after_(after), story_(story) {}

  std::vector<std::string> tell(const Occurrence& at) {
    const std::vector<std::string> values = values_of(institution_, at);
    if (!values.empty()) say(0, fmt::format("for {}:", fmt::join(values, ", ")));
    why(*at.condition, at.frame, values.empty() ? 0 : 1);
    return std::move(lines_);
  }

 private:
  void say(std::size_t depth, const std::string& line) {
    if (lines_.size() <= max_ground_lines)
      lines_.push_back(std::string(2 * depth, ' ') + (lines_.size() < max_ground_lines ? line : "..."));
  }

  [[nodiscard]] bool holds(const Condition& condition, const Tuple& frame) const {
    return interpreter_.holds(condition, world_, frame);
  }

  void why(const Condition& condition, const Tuple& frame, std::size_t depth) {
    using enum Condition::Kind;
    if (lines_.size() > max_ground_lines) return;
    if (condition.kind == forall || condition.kind == exists) return why_quantified(condition, frame, depth);
    if (condition.kind > equivalence) return say(depth, fact(condition, frame));
    for (const Condition& part : condition.parts) {
      const bool decisive =
          condition.kind == disjunction || (condition.kind == implication && &part != condition.parts.data());
      if (condition.kind != equivalence && holds(part, frame) == decisive) return why(part, frame, depth);
    }
    for (const Condition& part : condition.parts) why(part, frame, depth);
  }

  void why_quantified(const Condition& condition, const Tuple& frame, std::size_t depth) {
    const bool universal = condition.kind == Condition::Kind::forall;
    const Binder& binder = condition.binder;
    std::vector<Tuple> frames = interpreter_.bindings({binder}, world_, frame);
    if (frames.empty() && binder.over_status)
      return say(depth, fmt::format("no `{}` is assigned", institution_.statuses[binder.range].name));
    const bool by_instances = holds(condition, frame) != universal;
    if (by_instances || frames.size() > max_values_told)
      std::erase_if(frames, [&](const Tuple& inner) { return holds(condition.parts[0], inner) == universal; });
    if (by_instances) {
      frames.resize(universal ? 1 : condition.count);
    } else if (frames.empty() || condition.count > 1) {
      const std::string body = one_line(condition.parts[0].span);
      const std::string how_many = universal ? "every" : condition.count > 1 ? "too few" : "no";
      say(depth, fmt::format("`{}` holds for {} {}", body, how_many, binder.name));
    }
    for (const Tuple& inner : frames) {
      say(depth, fmt::format("for {}:", value_text(institution_, binder, inner, frame.size())));
      why(condition.parts[0], inner, depth + 1);
    }
  }

  std::string fact(const Condition& condition, const Tuple& frame) {
    const bool is_so = holds(condition, frame);
    Ground ground = condition.pattern.in(frame);
    if (condition.kind == Condition::Kind::happens) {
      add_place(story_.blamed, institution_.events[ground.type].span);
      return fmt::format("`{}` has {}just happened", institution_.spell_event(ground), is_so ? "" : "not ");
    }
    if (condition.kind == Condition::Kind::phase) {
      constexpr std::array phases{"inactive", "unfired", "activated", "violated", "fulfilled"};
      const Obligation& obligation = institution_.obligations[ground.type];
      add_place(story_.blamed, obligation.span);
      return fmt::format("the obligation `{}` is {}{}",
                         institution_.spell(obligation, key_of(obligation, ground.values)), is_so ? "" : "not ",
                         phases.at(static_cast<std::size_t>(condition.phase)));
    }
    if (condition.kind != Condition::Kind::assigned) return fmt::format("`{}` is {}", one_line(condition.span), is_so);
    for (const auto& [key, values] : world_.assigned) {
      if (key.type == ground.type && matches(ground.values, values)) ground.values = values;
    }
    add_place(story_.blamed, institution_.statuses[ground.type].span);
    const std::string name = institution_.spell(institution_.statuses[ground.type], ground.values);
    return fmt::format("`{}` is {}assigned{}", name, is_so ? "" : "not ",
                       since(story_, after_, (is_so ? '+' : '-') + name));
  }

  const Institution& institution_;
  Interpreter interpreter_;
  const World& world_;
  std::size_t after_;
  Story& story_;
  std::vector<std::string> lines_;
};

}  // namespace

void tell_grounds(const Institution& institution, const Claim& claim, const System& system, const Trace& trace,
                  const std::vector<World>& worlds, Story& story) {
  if (trace.stages.empty()) return;
  Occurrences occurrences(institution, system);
  const auto facts = [&](const Stage& stage, const Reason& atom) -> std::vector<std::string> {
    const std::optional<Occurrence> found = occurrences.find(*atom.formula, {&claim.formula});
    if (!found) return {fmt::format("`{}` is {}", atom.formula->name, atom.holds)};
    const World& world = worlds[static_cast<std::size_t>(&stage - trace.stages.data())];
    if (Interpreter(institution).holds(*found->condition, world, found->frame) != atom.holds)
      throw std::logic_error("the interpreter and the encoding disagree about " + atom.formula->name);
    return GroundsTeller(institution, world, stage.after, story).tell(*found);
  };
  const auto values = [&](Formula atom) {
    const std::optional<Occurrence> found = occurrences.find(*atom, {&claim.formula});
    return found ? values_of(institution, *found) : std::vector<std::string>();
  };
  tell_reasons(trace, {[](Formula atom) { return atom->name == "init"; }, facts, values}, story);
}

}  // namespace warrant::fievel
