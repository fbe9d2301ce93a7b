// From a file as it was written to its institution.
#include <fmt/format.h>

#include "encoders/fievel/goals.hpp"
#include "encoders/fievel/scope.hpp"
#include "encoders/syntax/spelling.hpp"
#include "logic/graph.hpp"

namespace warrant::fievel {
namespace {

using written::Rule;

constexpr double max_base_events = 200'000;
constexpr double max_state_values = 1'000'000;
constexpr std::size_t max_individuals = 10'000;
constexpr std::size_t max_declarations = 5'000;
// More individuals than this were generated, and comparing each two would take long.
constexpr std::size_t max_typed_individuals = 300;

// Whether a quantifier over a status function stands outside every temporal operator.
bool binds_initial_instances(const Condition& formula) {
  return formula.kind < Condition::Kind::all_next &&
         (formula.binder.over_status || std::ranges::any_of(formula.parts, binds_initial_instances));
}

// Each pass reports all its errors. The next runs only if there were none, so that no error is the echo of another.
class Declarations {
 public:
  explicit Declarations(Advice advice) : advice_(advice) {}

  Institution check(const written::File& file) && {
    known_.name = file.name.text;
    known_.span = file.name.span;
    known_.sorts = {{"AID"}, {"OID"}, {"INT"}};
    known_.events = {{{"time"}, true}};
    each(file.sorts, &Declarations::declare_sort).throw_if_failed();
    each(file.sorts, &Declarations::place_sort).throw_if_failed();
    each(file.populations, &Declarations::populate).throw_if_failed();
    for (Sort& sort : known_.sorts) {
      std::ranges::sort(sort.members);
      sort.members.erase(std::ranges::unique(sort.members).begin(), sort.members.end());
    }
    each(file.events, &Declarations::declare_event);
    each(file.statuses, &Declarations::declare_status).throw_if_failed();
    each(file.obligations, &Declarations::declare_obligation).throw_if_failed();
    each(file.powers, &Declarations::define_power);
    each(file.obligations, &Declarations::define_obligation);
    each(file.preconditions, &Declarations::define_precondition);
    each(file.effects, &Declarations::define_effect);
    each(file.conventions, &Declarations::declare_convention);
    each(file.conventions, &Declarations::define_convention);
    each(file.initially, &Declarations::impose);
    known_.fairness_caveats = {time_caveat_};
    each(file.fairness, &Declarations::assume).throw_if_failed();
    order_conventions();
    known_.built_in_goals = mapped(properties, [](const Wording& property) { return std::string(property.name); });
    mark_clashes();
    each(file.assumptions, &Declarations::state_assumption);
    each(file.goals, &Declarations::state_goal).throw_if_failed();
    return std::move(known_);
  }

 private:
  template <class Item>
  const Diagnostics& each(const std::vector<Item>& items, void (Declarations::*check_one)(const Item&)) {
    for (const Item& item : items) {
      try {
        (this->*check_one)(item);
      } catch (const InputError& error) {
        const Diagnostic& found = error.diagnostics().front();
        diagnostics_.error(found.span, found.message, found.hint);
      }
    }
    return diagnostics_;
  }

  void declare(const Name& name) {
    require(names_.insert(name.text).second, name.span, "`{}` is already declared", "", name.text);
    require(names_.size() <= max_declarations, name.span, "a file may declare at most 5,000 names");
  }

  void declare_sort(const written::Typed& sort) {
    declare(sort.name);
    known_.sorts.push_back({sort.name.text});
  }

  void place_sort(const written::Typed& sort) {
    if (sort.sort.text.empty()) return;
    const std::size_t child = find_named(known_.sorts, sort.name, "sort");
    const std::size_t parent = find_named(known_.sorts, sort.sort, "sort");
    require(known_.root_of(parent) != child, sort.sort.span, "this makes `{}` a subtype of itself", "", sort.name.text);
    known_.sorts[child].parent = parent;
  }

  void populate(const written::Population& population) {
    const std::vector<std::size_t> sorts = known_.ancestors(find_named(known_.sorts, population.sort, "sort"));
    const std::size_t earlier = known_.individuals.size();
    if (sorts[0] == integer_sort) known_.lists_integers = true;
    for (const Reference& member : population.members) {
      if (sorts.back() != integer_sort) {
        require(member.is_word(), member.span, "the individuals of `{}` are names", "only a subtype of INT has numbers",
                population.sort.text);
        if (enlist(member.head, sorts) >= earlier) warn_of_slip(member.head, sorts.back(), earlier);
        continue;
      }
      const Reference& last = member.arguments.empty() ? member : member.arguments[0];
      require(member.number && last.number >= member.number, member.span,
              "expected an integer, or a range such as `1..3`");
      for (std::int64_t number = *member.number;; ++number) {
        enlist({std::to_string(number), member.span}, sorts, number);
        if (number == last.number) break;
      }
    }
  }

  Individual enlist(const Name& name, const std::vector<std::size_t>& sorts, std::optional<std::int64_t> number = {}) {
    const Individual individual = known_.intern(name.text, sorts.back(), number);
    const std::size_t root = known_.roots[individual];
    require(root == sorts.back(), name.span, "`{}` is already an individual of `{}`", "", name.text,
            known_.sorts[root].name);
    require(++listed_ <= max_individuals, name.span, "a file may list at most 10,000 individuals");
    for (const std::size_t sort : sorts) known_.sorts[sort].members.push_back(individual);
    return individual;
  }

  // A subtype may list an individual again, and a slip there would be one more individual.
  void warn_of_slip(const Name& name, std::size_t root, std::size_t earlier) {
    for (std::size_t other = 0; other < earlier && listed_ <= max_typed_individuals; ++other) {
      if (known_.roots[other] != root || !syntax::is_near(name.text, known_.individuals[other])) continue;
      known_.warn(name.span, fmt::format("`{}` and `{}` are two individuals", known_.individuals[other], name.text),
                  "if they are one, spell them alike");
    }
  }

  // The agent, `actor` or `subject`, comes first. Declaring it narrows its sort.
  Signature signature_of(const written::Declaration& given, const std::string& agent) {
    declare(given.name);
    require(given.attributes.size() <= 100, given.name.span, "a declaration may have at most 100 attributes");
    std::vector<Attribute> attributes;
    for (const auto& [name, sort_name] : given.attributes) {
      require(std::ranges::count(attributes, name.text, &Attribute::name) == 0, name.span,
              "`{}` already has an attribute `{}`", "", given.name.text, name.text);
      require(name.text != "activation" && name.text != "any", name.span, "this word is reserved");
      const std::size_t sort = known_.inhabited_sort(sort_name);
      require(name.text != agent || known_.root_of(sort) == agent_sort, sort_name.span,
              "the {} is an agent, so its sort is AID or a subtype", "", agent);
      attributes.insert(name.text == agent ? attributes.begin() : attributes.end(), {name.text, sort});
    }
    if (!agent.empty() && (attributes.empty() || attributes[0].name != agent)) {
      attributes.insert(attributes.begin(), {agent, known_.inhabited_sort({"AID", given.name.span})});
    }
    return {given.name.text, given.name.span, attributes};
  }

  static double within(double amount, double limit, const Span& where, std::string_view what) {
    require(amount <= limit, where, "with this, the individuals give more than {:.0f} {}",
            "use fewer individuals, fewer attributes or narrower sorts", limit, what);
    return amount;
  }

  void declare_event(const written::Declaration& event) {
    const Signature head = signature_of(event, event.action ? "actor" : "");
    const double added = event.base ? known_.count(head.attributes) : 0;
    base_events_ = within(base_events_ + added, max_base_events, head.span, "base events");
    known_.events.push_back({head, event.base, event.action});
  }

  void declare_status(const written::Declaration& status) {
    Signature head = signature_of(status, "subject");
    for (Attribute& attribute : head.attributes) attribute.in_key = status.key.empty();
    for (const Name& name : status.key) head.attributes[find_named(head.attributes, name, "attribute")].in_key = true;
    state_values_ = within(state_values_ + known_.count(head.attributes), max_state_values, head.span, "state values");
    known_.statuses.push_back(head);
  }

  void declare_obligation(const written::Obligation& given) {
    const std::size_t status = find_named(known_.statuses, given.status, "status function");
    const std::string name = given.status.text + '.' + given.name.text;
    declare({name, given.name.span});
    known_.obligations.push_back({{name, given.name.span, known_.statuses[status].attributes}, status});
  }

  void define_power(const Rule& power) {
    const std::size_t action = find_named(known_.events, power.event, "institutional action");
    const EventType& type = known_.events[action];
    require(!type.base && type.action, power.event.span, "`{}` is no institutional action",
            "other events need no power", type.name);
    Scope scope(known_);
    scope.owner = find_named(known_.statuses, power.owner, "status function");
    scope.push(known_.statuses[*scope.owner].attributes, true);
    scope.push(type.attributes, false, power.variable);
    known_.powers.push_back({*scope.owner, action, scope.condition(power.condition)});
  }

  void define_obligation(const written::Obligation& given) {
    Scope scope(known_);
    scope.obligation = find_named(known_.obligations, {given.status.text + '.' + given.name.text}, "obligation");
    Obligation& obligation = known_.obligations[*scope.obligation];
    scope.owner = obligation.status;
    scope.push(obligation.attributes, true);
    obligation.start = scope.condition(given.conditions[0]);
    scope.timed = true;
    obligation.fulfillment = scope.condition(given.conditions[1]);
    obligation.violation = scope.condition(given.conditions[2]);
    double added = obligation.horizon + 6;
    for (const Attribute& attribute : obligation.attributes) added *= attribute.in_key ? known_.count({attribute}) : 1;
    state_values_ = within(state_values_ + added, max_state_values, obligation.span, "state values");
  }

  void define_precondition(const Rule& rule) {
    EventType& type = known_.events[find_named(known_.events, rule.owner, "event")];
    Scope scope(known_);
    scope.push(type.attributes, true);
    type.precondition.parts.push_back(scope.condition(rule.condition));
  }

  void define_effect(const Rule& rule) {
    EventType& type = known_.events[find_named(known_.events, rule.owner, "event")];
    Scope scope(known_);
    scope.push(type.attributes, true);
    type.effects.push_back({scope.bind(rule.binders), scope.condition(rule.condition), rule.assigns,
                            scope.status(rule.target, rule.assigns)});
  }

  void declare_convention(const Rule& rule) {
    const auto& [name, where] = rule.owner;
    require(name.empty() || convention_names_[name]++ == 0, where, "another convention has this name");
  }

  std::string convention_name(const Rule& rule) {
    require(known_.conventions.size() < max_declarations, rule.event.span, "a file may have at most 5,000 conventions");
    if (!rule.owner.text.empty()) return rule.owner.text;
    const std::string stem = rule.event.text + "_to_" + rule.target.head.text;
    std::string name = stem;
    for (int number = convention_names_[stem]; convention_names_[name]++ > 0;)
      name = fmt::format("{}_{}", stem, ++number);
    return name;
  }

  void define_convention(const Rule& rule) {
    const Name& head = rule.target.head;
    Convention convention{convention_name(rule), (rule.owner.text.empty() ? rule.event : rule.owner).span,
                          find_named(known_.events, rule.event, "event")};
    convention.target.type = find_named(known_.events, head, "event");
    const EventType& source = known_.events[convention.source];
    const EventType& target = known_.events[convention.target.type];
    require(!target.base, head.span, "nothing counts as a base event");
    require(source.action || !target.action, rule.event.span,
            "`{}` has no actor, so it cannot count as the action `{}`", "make `{1}` an `institutional-event`",
            source.name, target.name);

    Scope scope(known_);
    scope.push(source.attributes, true, rule.variable);
    std::vector<Operand>& values = convention.target.arguments;
    std::vector<Attribute> open;
    for (const Reference* given : by_attribute(rule.target, target)) {
      const Attribute& attribute = target.attributes[values.size()];
      require(given != nullptr || std::ranges::count(source.attributes, attribute.name, &Attribute::name) > 0,
              head.span, "`{1}` needs a value for `{0}`", "add `[TERM =c=> {0}]`, or `[any =c=> {0}]` for every value",
              attribute.name, target.name);
      const Reference value =
          given != nullptr ? *given : Reference{.head = {attribute.name, head.span}, .span = head.span};
      if (value.is_word() && value.head.text == "any") {
        require(!known_.by_name.contains("any"), value.span, "`any` is every value here, and also an individual",
                "rename the individual");
        values.push_back({false, static_cast<std::uint32_t>(source.attributes.size() + open.size())});
        convention.binders.push_back({false, attribute.sort});
        open.push_back(attribute);
      } else {
        values.push_back(scope.value_of(value, attribute, true));
      }
      require(!target.action || (!values[0].constant && values[0].index == 0), value.label.span,
              "an action counts only as an action of the same actor");
    }
    within(known_.count(open), max_base_events, head.span, "events in one step");
    for (const Attribute& attribute : open) scope.push_open_value(attribute);
    convention.condition = scope.condition(rule.condition);
    known_.conventions.push_back(std::move(convention));
  }

  // By the depth of their source.
  void order_conventions() {
    std::vector<EventType>& events = known_.events;
    Successors sources(events.size());
    for (const Convention& one : known_.conventions) sources[one.target.type].push_back(one.source);
    const std::vector<std::size_t> component = strong_components(sources);
    std::multimap<std::size_t, const Convention*> sources_first;
    for (const Convention& one : known_.conventions) sources_first.emplace(component[one.source], &one);
    for (const auto& [number, one] : sources_first) {
      EventType& target = events[one->target.type];
      require(number != component[one->target.type], one->span, "through this convention, `{}` counts as itself", "",
              target.name);
      target.depth = std::max(target.depth, events[one->source].depth + 1);
    }
    std::ranges::stable_sort(known_.conventions, {}, [&](const Convention& one) { return events[one.source].depth; });
  }

  // The file orders events and effects, but not individuals. So changes of one key may clash if they come from one
  // effect under a `forall`, or from one event that a step causes with two sets of values.
  void mark_clashes() {
    std::vector<bool> repeated(known_.events.size());
    std::vector<std::set<std::size_t>> causes(repeated.size());  // base events
    for (const Convention& convention : known_.conventions) {
      const std::size_t source = convention.source;
      const std::size_t target = convention.target.type;
      if (known_.events[source].base) causes[source] = {source};
      if (repeated[source] || !convention.binders.empty()) repeated[target] = true;
      for (const std::size_t cause : causes[source]) {
        if (!causes[target].insert(cause).second) repeated[target] = true;
      }
    }
    for (std::size_t type = 0; type < repeated.size(); ++type) {
      const std::vector<Effect>& effects = known_.events[type].effects;
      known_.events[type].may_clash = std::ranges::any_of(effects, [&](const Effect& effect) {
        const auto undoes = [&](const Effect& other) {
          return !other.assigns && other.status.type == effect.status.type;
        };
        const bool has_values =
            !std::ranges::all_of(known_.statuses[effect.status.type].attributes, &Attribute::in_key);
        if (!repeated[type]) return effect.assigns && has_values && !effect.binders.empty();
        return effect.assigns && (has_values || std::ranges::any_of(effects, undoes));
      });
    }
    if (std::ranges::any_of(known_.events, &EventType::may_clash)) known_.built_in_goals.emplace_back(agreement_name);
  }

  void impose(const Reference& given) {
    Ground key = known_.initially.emplace_back(Scope(known_).status(given, true).in({}));
    for (std::size_t place = 0; place < key.values.size(); ++place) {
      if (!known_.statuses[key.type].attributes[place].in_key) key.values[place] = anyone;
    }
    require(keys_.insert(key).second, given.span, "an earlier instance of `{}` has the same key", "", given.head.text);
  }

  void assume(const Rule& rule) {
    Scope scope(known_);
    scope.quantified_only = true;
    FairEvent fair{rule.target.span, scope.bind(rule.binders), scope.event(rule.target)};
    if (!scope.omissions.empty()) {
      const auto names = mapped(scope.omissions, [](const Omission& omission) { return omission.attribute.name; });
      known_.fairness_caveats.push_back(fmt::format("the fairness of `{}` is for some `{}`, and not for each",
                                                    one_line(fair.span), fmt::join(names, "` and `")));
    }
    fair.condition = scope.condition(rule.condition);
    for (const auto& binder : rule.binders)
      fair.ranges += fmt::format("for each {} in {}, ", binder.name.text, binder.sort.text);
    if (fair.event.type == time_event && fair.binders.empty() && !fair.condition.span.source) {
      std::erase(known_.fairness_caveats, time_caveat_);
    }
    known_.fairness.push_back(std::move(fair));
  }

  void state_goal(const written::Goal& goal) {
    const auto& [name, where] = goal.name;
    const bool is_built_in = std::ranges::count(known_.built_in_goals, name) > 0;
    require(!(is_built_in && goal.formula) && goals_.insert(name).second, where, "the file already has a goal `{}`", "",
            name);
    if (goal.expected == Verdict::refuted) known_.expected_refuted.insert(name);
    if (is_built_in) return;
    require(goal.formula.has_value(), where, "`{}` is no built-in goal, so it needs a formula", "{1}", name,
            suggestion(name, known_.built_in_goals, "write `goal NAME expect refuted: FORMULA`"));
    known_.claims.push_back(claim_of(goal));
  }

  void state_assumption(const written::Goal& assumption) { known_.assumptions.push_back(claim_of(assumption)); }

  Claim claim_of(const written::Goal& goal) {
    Scope scope(known_);
    scope.temporal = scope.quantified_only = true;
    Claim claim{goal.name.text, goal.name.span, scope.condition(*goal.formula), one_line(goal.formula->span)};
    claim.linear = goal.linear;
    claim.caveats = scope.review_omissions(goal.formula->span, advice_);
    if (!claim.formula.is_temporal()) {
      claim.caveats.emplace_back("with no `AG` or other temporal operator, this is about the initial state alone");
    } else if (binds_initial_instances(claim.formula)) {
      claim.caveats.emplace_back("outside `AG`, a quantifier ranges only over the instances that are there initially");
    }
    return claim;
  }

  const std::string time_caveat_ = "runs on which time stops are left out, as if the file said `fairness: time;`";
  Advice advice_;
  Vocabulary known_;
  Diagnostics diagnostics_;
  std::set<std::string> names_{"AID", "OID", "INT", "time"};
  std::map<std::string, int> convention_names_;  // how often each was asked for
  std::set<std::string> goals_;
  std::set<Ground> keys_;
  std::size_t listed_ = 0;
  double base_events_ = 0;
  double state_values_ = 0;
};

}  // namespace

Institution read_institution(const SourcePtr& source, Advice advice) {
  return Declarations(advice).check(written::parse(source));
}

}  // namespace warrant::fievel
