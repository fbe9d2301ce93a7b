// From the entries of a file to a specification.
#include <variant>

#include "encoders/agents/program/stages.hpp"

namespace warrant::agents {
namespace {

bool has_step(const Phrase& plan, std::string_view name) {
  if (plan.kind != Phrase::Kind::sequence) return plan.kind == Phrase::Kind::call && plan.text == name;
  return std::ranges::any_of(plan.parts, [&](const Phrase& part) { return has_step(part, name); });
}

// Whether the file declares, defines or revises an action of this name.
bool has_action(const source::File& file, std::string_view name) {
  const auto is_it = [&](const Phrase& plan) { return has_step(plan, name); };
  const auto has_it = [&](const source::Sections& sections) {
    return std::ranges::any_of(sections.actions, is_it) ||
           std::ranges::any_of(sections.updates, is_it, &source::Update::call) ||
           std::ranges::any_of(sections.revision_rules, is_it, &source::Rule::head);
  };
  return has_it(file.top) || std::ranges::any_of(file.agents, has_it, &source::Agent::sections) ||
         std::ranges::any_of(file.events, is_it, &source::Update::call);
}

class Resolver : Findings {
 public:
  explicit Resolver(const source::File& file) : file_(file) {}

  Vocabulary run(const std::map<std::string, std::string>& parameters) {
    members_ = list_members(vocabulary_, parameters);
    vocabulary_.broadcasts = !has_action(file_, "Broadcast");
    const Place world{.shared = true, .prolog = file_.top.platform};
    declare_predicates(file_.top, world);
    for (const Member& member : members_) {
      if (&member.sections != &file_.top) declare_mailboxes(member);
    }
    for (const Member& member : members_) add_actions(file_.top, member.outside);
    add_beliefs(file_.top, world);
    add_actions(file_.top, {.shared = true});
    each(file_.events, [&](const source::Update& event) { add_clause(event, {.shared = true}); });
    for (const Member& member : members_) {
      if (&member.sections != &file_.top) declare_predicates(member.sections, member.inside);
    }
    for (const Member& member : members_) add_agent(member.sections, member.inside);
    each(unordered_clauses_, [](const std::function<void()>& order) { order(); });
    for (std::size_t agent = 0; agent < members_.size(); ++agent) name_rules(agent);
    classify_predicates(vocabulary_, *this);
    throw_if_failed();
    infer_domains(specification_);
    add_observations(vocabulary_, members_, *this);
    each(file_.fairness, [&](const source::Fairness& fairness) { add_fairness(vocabulary_, fairness); });
    throw_if_failed();
    return std::move(vocabulary_);
  }

 private:
  using Place = Scope::Place;
  // What a fact says of an atom, the number of the `one_of` that has it, or 0 for `any_of`.
  using Decision = std::variant<bool, std::size_t>;
  struct WrittenRule {
    std::size_t predicate;
    BeliefRule rule;
    Scope scope;

    [[nodiscard]] BeliefRule ordered() const {
      return {rule.head, Scope(scope).order(rule.body, {}, variables_of(rule.head), rule.span), rule.span};
    }
  };

  static void declare(Symbol& symbol, const Phrase& call, Scope& scope) {
    if (symbol.declared || symbol.span.source != call.span.source || symbol.span.begin != call.span.begin)
      refuse(call.span, "line {} already has `{}`", "", symbol.span.line(), call.text);
    symbol.domains = mapped(call.parts, [&](const Phrase& part) { return *scope.domain(part); });
    symbol.declared = true;
  }

  void declare_predicates(const source::Sections& sections, const Place& place) {
    each(sections.predicates, [&](const Phrase& call) {
      Scope scope(vocabulary_, place);
      const std::size_t index = scope.predicate(call.text, call.parts.size(), call.span);
      if (place.shared || !is_mailbox(call.text, call.parts.size()))
        declare(specification_.predicates[index], call, scope);
    });
  }

  void declare_mailboxes(const Member& member) {
    each(member.sections.predicates, [&](const Phrase& call) {
      const std::size_t arity = call.parts.size();
      if (!is_mailbox(call.text, arity)) return;
      Scope scope(vocabulary_, member.inside);
      const Symbol fresh{call.text, member.inside.agent, std::vector<Domain>(arity), false, call.span};
      declare(vocabulary_.mailboxes.try_emplace({fresh.agent, call.text, arity}, fresh).first->second, call, scope);
    });
  }

  // For an agent, its actions. For no agent, the declarations of events.
  void add_actions(const source::Sections& sections, const Place& place) {
    each(sections.actions, [&](const Phrase& call) {
      const auto is_named = [&](const source::Update& event) { return event.call.text == call.text; };
      if (place.agent.has_value() == (&sections == &file_.top && std::ranges::any_of(file_.events, is_named))) return;
      Scope scope(vocabulary_, place);
      declare(specification_.actions[scope.action(call)], call, scope);
    });
    if (place.agent) each(sections.updates, [&](const source::Update& update) { add_clause(update, place); });
  }

  void add_clause(const source::Update& update, const Place& place) {
    Scope scope(vocabulary_, place);
    const Phrase& call = update.call;
    const Span& span = update.precondition.span;
    if (!place.agent) scope.extend("an environment", call.span);
    if (is_sending(call.text, call.parts.size())) refuse(call.span, "`Send` is built in");
    const std::size_t index = scope.action(call);
    Action& action = specification_.actions[index];
    Clause clause{scope.arguments(call, action, true), scope.query(update.precondition), {}, call.span};
    Names wanted = variables_of(clause.parameters);
    const Names bound = place.agent ? wanted : Names();
    for (const Phrase& outcome : update.outcomes) {
      const auto& literals = clause.outcomes.emplace_back(literals_of(scope.literals(outcome, "an outcome")));
      const std::set<Literal> distinct(literals.begin(), literals.end());
      for (const auto& [atom, positive] : literals) {
        if (!place.prolog && distinct.contains({atom, !positive}))
          refuse(outcome.span, "this outcome has both `{0}` and `-{0}`", "", to_string(specification_, atom));
        for (const std::string& name : variables_of(atom.arguments)) {
          const bool wildcard = !positive && (is_anonymous(name) || place.prolog);
          if (!wildcard || calculated(atom.arguments).contains(name)) wanted.insert(name);
        }
      }
    }
    if (!has_only_literals(clause.precondition))
      scope.extend("a precondition that is not a list of literals", span, true);
    action.exclusive |= place.agent && !place.prolog;
    // This waits for the belief rules, since a precondition may call a procedure.
    unordered_clauses_.emplace_back([=, this, number = action.clauses.size()]() mutable {
      Query& precondition = specification_.actions[index].clauses[number].precondition;
      precondition = scope.order(precondition, bound, wanted, span);
    });
    action.clauses.push_back(std::move(clause));
  }

  // The instances of an atom or a goal. A range stands for each of its values, and so does a typed variable.
  std::vector<Aim> instances(const Phrase& phrase, Place place, bool goal) {
    place.spreads = true;
    Scope scope(vocabulary_, place);
    const Query query = goal ? scope.aim(phrase) : scope.literals(phrase, "a belief base");
    const std::vector<Literal> literals = literals_of(query);
    for (const Literal& literal : literals) specification_.predicates[literal.atom.predicate].given |= !goal;
    Ranges ranges;
    for (const std::string& name : variables_of(query)) ranges.emplace_back(name, &scope.type_of(name, phrase.span));
    if (combinations(ranges) > max_instances)
      refuse(phrase.span, "this has more instances than the limit of {}", "", max_instances);
    std::vector<Aim> result;
    for_each_binding(ranges, {}, [&](const Binding& binding) {
      for (const auto& [atom, positive] : result.emplace_back(ground_aim(literals, binding))) {
        Predicate& predicate = specification_.predicates[atom.predicate];
        if (!std::ranges::all_of(atom.arguments, is_value) ||
            (predicate.declared && !within(predicate, atom.arguments)))
          refuse(phrase.span, "`{}` is outside the range of `{}`", "", to_string(specification_, atom), predicate.name);
        for (std::size_t i = 0; i < atom.arguments.size(); ++i) predicate.domains[i].insert(atom.arguments[i]);
      }
    });
    return result;
  }

  // Only facts that agree may speak of the same atom.
  void decide(const Atom& atom, const Decision& decision, const Span& span) {
    if (decisions_.try_emplace(atom, decision).first->second != decision)
      refuse(span, "another entry of the belief base decides `{}`", "", to_string(specification_, atom));
    if (decision != Decision(false)) specification_.predicates[atom.predicate].stored = true;
  }

  void add_fact(const Phrase& fact, const Place& place) {
    for (const Aim& instance : instances(fact, place, false)) {
      decide(instance[0].atom, instance[0].positive, fact.span);
      if (instance[0].positive) specification_.beliefs.insert(instance[0].atom);
    }
  }

  // Each instance of a set is an alternative, so `one_of {at(1..3)}` has three.
  void add_choice(const Phrase& choice, const Place& place) {
    outside_.extend("`one_of`", choice.span);
    std::vector<std::set<Atom>>& alternatives = specification_.choices.emplace_back();
    for (const Phrase& set : choice.parts) {
      for (const Aim& instance : instances(set, place, false)) {
        if (std::ranges::adjacent_find(instance, {}, &Literal::atom) != instance.end())
          refuse(set.span, "this set has both an atom and its negation");
        alternatives.emplace_back();
        for (const auto& [atom, positive] : instance) {
          decide(atom, specification_.choices.size(), set.span);
          if (positive) alternatives.back().insert(atom);
        }
      }
    }
    if (alternatives.empty()) refuse(choice.span, "there is nothing to choose from");
  }

  // Each instance is `one_of {instance}, {}`.
  void add_option(const Phrase& option, const Place& place) {
    outside_.extend("`any_of`", option.span);
    for (const Aim& instance : instances(option, place, false)) {
      if (!decisions_.contains(instance[0].atom)) specification_.choices.push_back({{instance[0].atom}, {}});
      decide(instance[0].atom, std::size_t{0}, option.span);
    }
  }

  void add_beliefs(const source::Sections& sections, const Place& place) {
    each(sections.beliefs, [&](const Phrase& fact) { add_fact(fact, place); });
    each(sections.choices, [&](const Phrase& choice) { add_choice(choice, place); });
    each(sections.options, [&](const Phrase& option) { add_option(option, place); });
    std::vector<WrittenRule> rules;
    each(sections.belief_rules, [&](const source::BeliefRule& written) {
      const Phrase& head = written.head;
      Scope scope(vocabulary_, place);
      scope.extend("a belief rule", head.span, true);
      const std::size_t index = scope.predicate(head.text, head.parts.size(), head.span);
      Predicate& predicate = specification_.predicates[index];
      if (written.is_fact && predicate.declared) return add_fact(head, place);
      if (!place.shared && !predicate.agent)
        refuse(head.span, "`{}` is shared by all agents, so its rules go outside them", "", head.text);
      rules.push_back({index, {scope.arguments(head, predicate, true), scope.query(written.body), head.span}, scope});
    });
    if (place.prolog) find_procedures(rules);
    each(rules, [&](const WrittenRule& rule) {
      if (!vocabulary_.procedures.contains(rule.predicate))
        specification_.predicates[rule.predicate].rules.push_back(rule.ordered());
    });
  }

  // A procedure has a rule that Prolog cannot run with the variables of its head unbound, perhaps since it calls
  // another.
  void find_procedures(const std::vector<WrittenRule>& rules) {
    const std::size_t known = vocabulary_.procedures.size();
    for (const WrittenRule& rule : rules) {
      try {
        if (!vocabulary_.procedures.contains(rule.predicate)) static_cast<void>(rule.ordered());
      } catch (const InputError&) {
        for (const WrittenRule& other : rules) {
          if (other.predicate == rule.predicate) vocabulary_.procedures[rule.predicate].push_back(other.rule);
        }
      }
    }
    if (vocabulary_.procedures.size() > known) find_procedures(rules);
  }

  void add_agent(const source::Sections& sections, Place place) {
    Agent& agent = specification_.agents[*place.agent];
    if (sections.platform) {
      specification_.extension.reset();
      outside_.extend("the platform's dialect", {});
    }
    if (&sections != &file_.top) {
      add_actions(sections, place);
      add_beliefs(sections, place);
    }
    place.used = true;
    const std::optional<source::Name>& strategy = sections.strategy ? sections.strategy : file_.top.strategy;
    agent.interleaved = strategy ? strategy->text == "interleaved" : sections.plans.size() > 1;
    if (strategy && agent.interleaved) outside_.extend("interleaved plans", strategy->span);
    if (!agent.interleaved && sections.plans.size() > 1 && is_new(strategy->span))
      error(strategy->span, "several initial plans must be interleaved");
    each(sections.goals, [&](const Phrase& goal) {
      for (const Aim& aim : instances(goal, place, true)) {
        if (aim.empty()) refuse(goal.span, "`true` is not a goal");
        vocabulary_.goal_spans.try_emplace({*place.agent, aim}, goal.span);
        agent.goals.insert(aim);
      }
    });
    each(sections.plans, [&](const Phrase& plan) {
      outside_.extend("an initial plan", plan.span);
      if (Plan steps = Scope(vocabulary_, place).plan(plan); !steps.empty()) agent.plans.push_back(std::move(steps));
    });
    each(sections.planning_rules, [&](const source::Rule& rule) { add_planning_rule(rule, place); });
    each(sections.revision_rules, [&](const source::Rule& rule) { add_revision_rule(rule, place); });
    for (Predicate& own : specification_.predicates)
      own.dynamic |= (!own.agent || own.agent == place.agent) && sections.dynamic.contains(own.title());
  }

  // `bound` are the variables of the head.
  Rule rule_of(const source::Rule& written, Scope& scope, std::size_t agent, const Names& bound, bool* tail) {
    Rule rule{written.name, scope.query(written.guard), {}, scope.plan(written.body, tail), written.span};
    rule.binds = scope.bind(rule.guard, bound, bound, variables_of(rule.body), written.guard.span);
    if (rule.name.empty()) return rule;
    scope.label(rule.name, "a rule", rule.span);
    const auto [earlier, fresh] = vocabulary_.rules.try_emplace({agent, rule.name}, rule.span);
    if (!fresh) refuse(rule.span, "the rule on line {} is also named `{}`", "", earlier->second.line(), rule.name);
    return rule;
  }

  void add_planning_rule(const source::Rule& written, const Place& place) {
    Scope scope(vocabulary_, place);
    const Query head = scope.aim(written.head, true);
    const Rule rule = rule_of(written, scope, *place.agent, variables_of(head), nullptr);
    specification_.agents[*place.agent].planning_rules.push_back({rule, literals_of(head)});
  }

  void add_revision_rule(const source::Rule& written, const Place& place) {
    Scope scope(vocabulary_, place);
    bool head_tail = false;
    bool body_tail = false;
    const Plan head = scope.head(written.head, head_tail);
    if (head.empty()) refuse(written.head.span, "a PR-rule's head needs a step");
    if (head[0]->kind == Step::Kind::call) specification_.actions[head[0]->action].revised = true;
    const Rule rule = rule_of(written, scope, *place.agent, variables_of(head), &body_tail);
    if (body_tail && !head_tail) refuse(written.body.span, "this body ends with `...`, and the head does not");
    const Names used = among(variables_of(rule.guard, rule.body), variables_of(head));
    specification_.agents[*place.agent].revision_rules.push_back(
        {rule, head, used, head_tail || place.prolog, body_tail || place.prolog, place.prolog});
  }

  // A rule with no name gets one by its position, which gives way to every name that the user chose.
  void name_rules(std::size_t agent) {
    const auto name_each = [&](auto& rules, char letter) {
      for (std::size_t position = 0; Rule & rule : rules) {
        std::string name = fmt::format("{}{}", letter, ++position);
        if (!rule.name.empty()) continue;
        while (vocabulary_.labels.try_emplace(name, "a rule").first->second != "a rule" ||
               !vocabulary_.rules.try_emplace({agent, name}, rule.span).second)
          name += '_';
        rule.name = name;
      }
    };
    name_each(specification_.agents[agent].planning_rules, 'r');
    name_each(specification_.agents[agent].revision_rules, 'p');
  }

  const source::File& file_;
  Vocabulary vocabulary_{&file_};
  Specification& specification_ = vocabulary_.specification;
  Scope outside_{vocabulary_, {}};  // every agent and every rule
  std::vector<Member> members_;
  std::vector<std::function<void()>> unordered_clauses_;
  std::map<Atom, Decision> decisions_;
};

}  // namespace

Vocabulary resolve(const source::File& file, const std::map<std::string, std::string>& parameters) {
  return Resolver(file).run(parameters);
}

}  // namespace warrant::agents
