#include "encoders/agents/encoding/plan_graph.hpp"

#include <numeric>
#include <utility>

#include "logic/diagnostic.hpp"

namespace warrant::agents {
namespace {

using Target = PlanGraph::Target;

constexpr std::size_t max_positions = 100'000;
constexpr std::size_t max_plan_text_bytes = std::size_t{512} << 20U;
constexpr std::size_t max_probed_positions = 20'000;
constexpr std::size_t max_positions_on_retry = 5'000;
constexpr std::size_t max_forgotten_instances = 256;

bool is_slot(const std::string& variable) {
  return variable.starts_with('$');
}

bool is_closed(const Expr& term) {
  return term.kind == Expr::Kind::variable ? is_slot(term.name) : std::ranges::all_of(term.arguments, is_closed);
}

std::size_t step_count(const Plan& plan) {
  std::size_t count = plan.size();
  for (const StepPtr& step : plan) count += step_count(step->body) + step_count(step->otherwise);
  return count;
}

Plan suffix(const Plan& plan, std::size_t skipped) {
  return {plan.begin() + static_cast<std::ptrdiff_t>(skipped), plan.end()};
}

Names slots_of(const Plan& plan) {
  Names slots;
  for (const StepPtr& step : plan) std::ranges::copy_if(step->variables, std::inserter(slots, slots.end()), is_slot);
  return slots;
}

// Whether the steps after the first `count` read a variable that a test among those binds. Steps that were cut off may.
bool reads_across(const Plan& plan, std::size_t count, bool cut) {
  Binding bound;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Binder& binder : plan[i]->binds) {
      if (plan[i]->kind == Step::Kind::test && binder.domain) bound[binder.name] = Expr::of(0);
    }
  }
  return !bound.empty() && (cut || to_string(substitute(suffix(plan, count), bound)) != to_string(suffix(plan, count)));
}

// Whether its comparisons of values give the query this truth value, whatever is believed. Prolog may raise an error.
bool is_settled(const Query& query, bool value) {
  using enum Query::Kind;
  if (query.kind > atom) return query.failure != Query::Failure::fatal && truth(query, query.arguments) == value;
  const auto settled = [&](const Query& operand) { return is_settled(operand, value != (query.kind == negation)); };
  if ((query.kind == conjunction) != value) return std::ranges::any_of(query.operands, settled);
  return !query.operands.empty() && std::ranges::all_of(query.operands, settled);
}

std::string position_key(const Plan& plan, bool cut) {
  std::string key = cut ? "+" : "";
  for (const StepPtr& step : plan) key.append(step->text).append(1, '\n').append(step->binder_text).append(1, '\n');
  return key;
}

struct HeadMatcher : HeadMatch {
  const Specification& specification;

  template <typename Part>
  bool same(const std::vector<Part>& patterns, const std::vector<Part>& parts) {
    return std::ranges::equal(patterns, parts, [&](const Part& a, const Part& b) { return this->same(a, b); });
  }

  bool same(const StepPtr& pattern, const StepPtr& step) {
    if (pattern->kind != step->kind || pattern->action != step->action) return false;
    if (step->kind != Step::Kind::call) {
      return same(pattern->shape, step->shape) && same(pattern->body, step->body) &&
             same(pattern->otherwise, step->otherwise);
    }
    if (!same(pattern->arguments, step->arguments)) return false;
    const Action& action = specification.actions[step->action];
    if (!action.declared || !std::ranges::all_of(step->arguments, is_closed)) return true;
    for (std::size_t i = 0; i < action.domains.size(); ++i) require(membership(step->arguments[i], action.domains[i]));
    return true;
  }

  bool same(const Query& pattern, const Query& query) {
    return pattern.kind == query.kind && pattern.name == query.name && same(pattern.arguments, query.arguments) &&
           same(pattern.operands, query.operands);
  }

  bool same(const Expr& pattern, const Expr& term) {
    const bool variable = pattern.kind == Expr::Kind::variable;
    if (pattern.kind == term.kind && !variable && (term.kind == Expr::Kind::symbol || !is_closed(term)))
      return pattern.name == term.name && same(pattern.arguments, term.arguments);
    if (!is_closed(term)) {
      if (variable) open.emplace(pattern.name, term);
      return variable;
    }
    const bool plain = is_value(term) || term.kind == Expr::Kind::variable;
    if (variable && plain && !equated.contains(pattern.name) && aliases.try_emplace(pattern.name, term).second)
      return true;
    const Expr left = substitute(pattern, aliases);
    if (left == term && plain) return true;
    if (is_value(left) && is_value(term)) return false;
    collect_variables({left}, equated);
    require({Query::Kind::comparison, {}, "=", {left, term}});
    return true;
  }

  // A term with no value matches nothing. It is a fault once its step is taken.
  void require(Query conjunct) {
    conjunct.failure = Query::Failure::none;
    condition.operands.push_back(std::move(conjunct));
  }
};

// What is done with a plan that is longer than the bound. Probing and guessing give up if the graph grows too large.
enum class Policy { probe, guess, cut };
struct GiveUp {};

struct Explorer {
  const Specification& specification;
  const Agent& agent;
  Policy policy;
  std::size_t length;
  std::size_t position_limit;
  PlanGraph graph;
  std::map<std::string, std::vector<const RevisionRule*>> rules_by_name;
  std::map<std::string, std::size_t> indices;
  std::map<std::string, std::size_t> stub_indices;
  std::vector<std::pair<Plan, bool>> forgotten;  // and whether more had been forgotten after it
  Names forgotten_keys;
  std::size_t bytes = 0;
  Span blame;

  PlanGraph run(const std::vector<Entry>& entries, const Plan& first_plan) {
    reach({}, false);
    graph.start = reach(first_plan, false).position;
    for (const auto& [rule, fixed, heads] : entries) {
      blame = rule->span;
      graph.firings.push_back({rule, substitute(rule->guard, fixed), bind(rule->binds, fixed, rule->body, {}, false)});
    }
    for (const RevisionRule& rule : agent.revision_rules) {
      rules_by_name[rule.head[0]->name].push_back(&rule);
      if (!specification.flagged) continue;
      blame = rule.span;
      reach(rule.head, false);
      reach(rule.body, false);
    }
    std::size_t expanded = 1;
    do {
      while (expanded < graph.positions.size()) expand(graph.positions[expanded++]);
    } while (guess());
    return std::move(graph);
  }

  void expand(PlanGraph::Position& position) {
    const Step& step = *position.steps[0];
    const Plan rest = suffix(position.steps, 1);
    blame = step.span;
    if (step.kind == Step::Kind::conditional || step.kind == Step::Kind::loop) {
      position.next =
          bind(step.binds, {}, step.body, step.kind == Step::Kind::loop ? position.steps : rest, position.cut);
      position.otherwise = bind({}, {}, step.otherwise, rest, position.cut);
    } else if (step.kind != Step::Kind::call || specification.flagged ||
               !specification.actions[step.action].clauses.empty()) {
      position.next = bind(step.binds, {}, rest, {}, position.cut);
    }
    for (const RevisionRule* rule : rules_by_name[step.name]) revise(position, *rule);
  }

  void revise(PlanGraph::Position& position, const RevisionRule& rule) {
    if (!rule.head_tail && (position.cut || position.steps.size() != rule.head.size())) return;
    std::optional<HeadMatch> found = head_match(specification, rule.head, position.steps);
    if (!found) return;
    blame = rule.span;
    if (rule.keeps_tail && reads_across(position.steps, rule.head.size(), position.cut)) {
      refuse(rule.span, "this rule removes a test from `{}`, and the steps after it read what it binds",
             "match those steps in the head too, or bind the variable before the test", position.text);
    }
    for (const auto& [name, term] : found->open) {
      if (!rule.used.contains(name) && !rule.fair_for.contains(name)) continue;
      refuse(rule.span, "this rule reads `{}`, which has no value yet in the plan `{}`",
             "use another variable in the guard and the body", spelling(name), position.text);
    }
    // Each value of such a variable needs a command of its own, even if a slot holds it.
    for (const auto& [name, term] : restricted(found->aliases, rule.fair_for))
      found->condition.operands.push_back({Query::Kind::comparison, {}, "=", {Expr::variable(name), term}});
    found->condition.operands.push_back(substitute(rule.guard, found->aliases));
    if (is_settled(found->condition, false)) return;  // or `count(X) <- X < 3 | count(X + 1)` would count on
    const Plan tail = rule.keeps_tail ? suffix(position.steps, rule.head.size()) : Plan();
    Target target = bind(rule.binds, found->aliases, rule.body, tail, position.cut && rule.keeps_tail);
    position.revisions.push_back({&rule, std::move(found->condition), std::move(target), rule.eager});
  }

  // The way to `scope` and then `rest`, with a slot in `scope` for each binder that is not known.
  Target bind(const std::vector<Binder>& binders, const Binding& known, const Plan& scope, const Plan& rest, bool cut) {
    Plan steps = known.empty() ? scope : substitute(scope, known);
    Names taken = slots_of(steps);
    taken.merge(slots_of(rest));
    std::vector<PlanGraph::Slot> fills;
    Binding fresh;
    for (const Binder& binder : binders) {
      if (!binder.domain || known.contains(binder.name)) continue;
      const Domain& values = specification.binders[*binder.domain];
      fills.push_back({values.size() > 1 ? slot_for(spelling(binder.name), values, taken) : "", binder.name, &values});
      if (values.empty()) return {PlanGraph::empty, std::move(fills)};
      fresh[binder.name] = values.size() > 1 ? Expr::variable(fills.back().name) : *values.begin();
    }
    if (!fresh.empty()) steps = substitute(steps, fresh);
    steps.insert(steps.end(), rest.begin(), rest.end());
    Target target = reach(std::move(steps), cut);
    target.fills = std::move(fills);
    return target;
  }

  std::string slot_for(const std::string& variable, const Domain& values, const Names& taken) {
    std::size_t namesakes = 0;
    for (const PlanGraph::Slot& slot : graph.slots) {
      if (slot.variable != variable) continue;
      if (!taken.contains(slot.name) && *slot.values == values) return slot.name;
      ++namesakes;
    }
    std::string name = '$' + variable + (namesakes == 0 ? "" : fmt::format("'{}", namesakes + 1));
    graph.slots.push_back({name, variable, &values});
    return name;
  }

  // The position or the stub of the plan, which is added if it is new.
  Target reach(Plan steps, bool cut) {
    if (policy == Policy::probe && (steps.size() > length || graph.positions.size() > max_probed_positions))
      throw GiveUp{};
    if (steps.size() > length) forget(steps, std::exchange(cut, true));
    const bool stub = cut && steps.size() < graph.lookahead;
    const bool guessing = policy == Policy::guess;
    if (stub && !guessing) return {PlanGraph::too_long};
    const std::size_t count = stub ? graph.stubs.size() : graph.positions.size();
    const auto [entry, fresh] = (stub ? stub_indices : indices).try_emplace(position_key(steps, cut), count);
    if (guessing && (fresh || stub) && count > max_positions_on_retry) throw GiveUp{};
    if (stub && fresh) graph.stubs.push_back({steps});
    if (stub) return {PlanGraph::too_long, {}, slots_of(steps), entry->second};
    if (fresh) add_position(steps, cut, entry->first.size());
    return {entry->second, {}, graph.positions[entry->second].slots};
  }

  void add_position(const Plan& steps, bool cut, std::size_t key_bytes) {
    bytes += key_bytes * 3 + steps.size() * sizeof(StepPtr);
    if (graph.positions.size() > position_limit || bytes > max_plan_text_bytes) {
      refuse(blame, "the remainders of the plans here pass the limit of {} plans or 512 MB",
             "split a long plan over several rules, or declare the range of an argument that grows", position_limit);
    }
    graph.positions.push_back({steps, cut, to_string(steps) + (cut ? "; ..." : ""), slots_of(steps)});
  }

  // Cuts the plan. The slots of what is cut off lose their values, so each instance of it is kept for guessing.
  void forget(Plan& steps, bool cut) {
    if (policy == Policy::guess) {
      const Plan part = suffix(steps, length);
      Ranges ranges;
      for (const std::string& name : slots_of(part))
        ranges.emplace_back(name, std::ranges::find(graph.slots, name, &PlanGraph::Slot::name)->values);
      if (reads_across(steps, length, false) || combinations(ranges) > max_forgotten_instances) throw GiveUp{};
      for_each_binding(ranges, {}, [&](const Binding& binding) {
        const Plan instance = substitute(part, binding);
        if (forgotten_keys.insert(position_key(instance, cut)).second) forgotten.emplace_back(instance, cut);
      });
    }
    steps.resize(length);
    graph.limit = length;
  }

  // Continues each stub with each forgotten part. Returns whether that found anything.
  bool guess() {
    bool found = false;
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds stubs
    for (std::size_t index = 0; index < graph.stubs.size(); ++index) {
      PlanGraph::Stub& stub = graph.stubs[index];
      for (; stub.guessed < forgotten.size(); ++stub.guessed) {
        const auto [part, cut] = forgotten[stub.guessed];
        const Target target = bind({}, {}, stub.steps, part, cut);
        target.stub ? stub.longer_stubs.insert(*target.stub) : stub.positions.insert(target.position);
        found = true;
      }
      for (const std::size_t longer : stub.longer_stubs) {
        for (const std::size_t position : graph.stubs[longer].positions)
          found = stub.positions.insert(position).second || found;
      }
    }
    return found;
  }
};

}  // namespace

PlanGraph explore_plans(const Specification& specification, const Agent& agent, const std::vector<Entry>& entries,
                        const Plan& first_plan, Cutting cutting) {
  std::size_t lookahead = std::max<std::size_t>(1, cutting.spares_first_plan ? first_plan.size() : 0);
  std::vector<std::size_t> lengths{step_count(first_plan)};
  for (const Entry& entry : entries) lengths.push_back(step_count(entry.rule->body));
  for (const RevisionRule& rule : agent.revision_rules) {
    lookahead = std::max(lookahead, rule.head.size());
    lengths.push_back(step_count(rule.body));
  }
  const auto explore = [&](Policy policy, std::size_t length, std::size_t positions) -> std::optional<PlanGraph> {
    try {
      Explorer explorer{specification, agent, policy, length, positions, {.lookahead = lookahead}};
      return explorer.run(entries, first_plan);
    } catch (const GiveUp&) {
      return std::nullopt;
    }
  };
  // Only a tail lets plans grow, and one that is longer than all rules together has used some rule inside itself.
  std::optional<PlanGraph> graph =
      std::ranges::any_of(agent.revision_rules, &RevisionRule::keeps_tail)
          ? explore(Policy::probe, std::accumulate(lengths.begin(), lengths.end(), lookahead), max_positions)
          : explore(Policy::cut, SIZE_MAX, max_positions);
  const std::size_t length = std::ranges::max(lengths) + lookahead + (std::size_t{2} << cutting.depth) - 2;
  const std::size_t positions = cutting.depth > 0 ? max_positions_on_retry : max_positions;
  if (!graph && cutting.guess) graph = explore(Policy::guess, length, positions);
  return graph ? std::move(*graph) : *explore(Policy::cut, length, positions);
}

std::optional<HeadMatch> head_match(const Specification& specification, const Plan& head, const Plan& plan) {
  if (plan.size() < head.size()) return std::nullopt;
  HeadMatcher matcher{{}, specification};
  for (std::size_t i = 0; i < head.size(); ++i) {
    if (!matcher.same(head[i], plan[i])) return std::nullopt;
  }
  return static_cast<HeadMatch>(std::move(matcher));
}

}  // namespace warrant::agents
