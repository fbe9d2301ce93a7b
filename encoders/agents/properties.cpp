#include "encoders/agents/properties.hpp"

#include "encoders/syntax/while_programs.hpp"
#include "encoders/temporal/formula.hpp"
#include "encoders/temporal/syntax.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_goal_instances = 400'000;

const source::Leaf& leaf_of(const Expression& expression) {
  return *std::any_cast<source::Leaf>(&expression.detail);
}

bool is_keyword(const Expression& expression, std::string_view word) {
  return expression.kind == Expression::Kind::atom && expression.name == word;
}

bool implies_init(const Expression& formula) {
  return is_keyword(formula, "init") ||
         (formula.kind == Expression::Kind::conjunction && std::ranges::any_of(formula.operands, implies_init));
}

// Whether the formula says nothing about states that are not initial.
bool starts_from_init(const Expression& formula) {
  if (formula.kind == Expression::Kind::implication)
    return implies_init(formula.operands[0]) || starts_from_init(formula.operands[1]);
  if (formula.kind == Expression::Kind::conjunction || is_keyword(formula, "forall"))
    return !formula.operands.empty() && std::ranges::all_of(formula.operands, starts_from_init);
  return is_keyword(formula, "complies") || source::is_linear(formula);
}

bool has_modality(const Expression& formula) {
  return source::is_modality(formula) || std::ranges::any_of(formula.operands, has_modality);
}

// What a formula asks about the past.
struct Hindsight {
  Names actions;                      // in `done`
  std::set<const Expression*> inits;  // those that do not lead, as an antecedent or its conjunct under no modality does

  void add(const Expression& formula, bool premise = false, bool modal = false) {
    if (is_keyword(formula, "done")) actions.insert(leaf_of(formula).phrases[0].text);
    if (is_keyword(formula, "init") && (modal || !premise)) inits.insert(&formula);
    for (const Expression& operand : formula.operands) {
      const bool antecedent = formula.kind == Expression::Kind::implication && &operand == formula.operands.data();
      add(operand, antecedent || (premise && formula.kind == Expression::Kind::conjunction),
          modal || source::is_modality(formula));
    }
  }
};

class Lowering {
 public:
  Lowering(Vocabulary& vocabulary, Encoding& encoding, Epistemic& knowledge)
      : vocabulary_(vocabulary), encoding_(encoding), knowledge_(knowledge) {}

  Formula run(const Expression& formula) {
    encoding_.beliefs.work = 0;
    vocabulary_.strays.clear();
    hindsight_.add(formula);
    linear_ = source::is_linear(formula);
    Formula result = lower(formula);
    // A quantifier may range over more than the program has, but not wholly beside it.
    for (const auto& [begin, stray] : vocabulary_.strays) {
      if (stray) errors_.try_emplace(begin, *stray);
    }
    if (!errors_.empty()) throw InputError(mapped(errors_, [](const auto& entry) { return entry.second; }));
    return result;
  }

 private:
  const Term* lower(const Expression& expression) {
    return syntax::to_term(expression, formulas_, [&](const Expression& leaf) {
      if (leaf.name == "forall" || leaf.name == "exists") return quantified(leaf, 0);
      if (leaf.detail.has_value() && leaf.operands.empty()) return checked(leaf);
      const auto parts = mapped(leaf.operands, [&](const Expression& operand) { return lower(operand); });
      if (source::is_linear(leaf)) return parts[0];
      if (source::is_knowledge(leaf)) return known(leaf, parts[0]);
      if (temporal::is_operator(leaf)) return temporal::apply(formulas_, leaf.name, parts);
      if (leaf.name == "always") return formulas_.always(parts[0]);
      if (leaf.name == "possibly") return formulas_.possibly(parts[0]);
      if (leaf.name == "inevitably") return encoding_.all_until(formulas_.truth(), parts[0]);
      if (leaf.name == "A") return encoding_.all_until(parts[0], parts[1]);
      if (leaf.name == "E") return formulas_.some_until(parts[0], parts[1]);
      return syntax::while_program(leaf.name, parts, formulas_);
    });
  }

  void count(const Expression& leaf, std::size_t instances) {
    if (!constants_.empty() || instances > 1) instances_ += instances;
    if (instances_ > max_goal_instances)
      refuse(leaf.span, "this goal's quantifiers pass the limit of {} instances", "", max_goal_instances);
  }

  Formula quantified(const Expression& leaf, std::size_t index) {
    const std::vector<Phrase>& phrases = leaf_of(leaf).phrases;
    if (index == phrases.size()) return lower(leaf.operands[0]);
    const Phrase& variable = phrases[index];
    const Expr term = Scope(vocabulary_, {}).term(variable);
    if (term.kind != Expr::Kind::variable || is_anonymous(term.name))
      refuse(variable.span, "`{}` is not a variable", "a variable starts with a capital", variable.span.text());
    const DomainPtr domain = Scope(vocabulary_, {.constants = constants_, .property = true}).domain(phrases[index + 1]);
    if (domain->empty() && constants_.empty())
      refuse(phrases[index + 1].span, "this domain is empty, so the goal would say nothing");
    count(leaf, domain->size());
    const Binding outer = constants_;
    if (outer.empty()) shares_instances_ = has_modality(leaf);
    const auto instances = mapped(*domain, [&](const Expr& value) {
      constants_[variable.text] = value;
      return quantified(leaf, index + 2);
    });
    constants_ = outer;
    return leaf.name == "forall" ? formulas_.conjunction(instances) : formulas_.disjunction(instances);
  }

  Formula known(const Expression& leaf, Formula fact) {
    count(leaf, 1);
    const Phrase& who = leaf_of(leaf).phrases[0];
    if (!specification_.agents[0].name)
      refuse(leaf.span, "`{}` needs an agent with a name", "put the program in `agent NAME {{ ... }}`", leaf.name);
    Scope scope(vocabulary_, {.constants = constants_, .property = true});
    if (leaf.name == "K") {
      const std::size_t agent = scope.agent(who);
      return formulas_.abbreviation(fmt::format("K({}{})", prefix(specification_, agent, ", "), to_string(fact)),
                                    knowledge_.knows(agent, fact, leaf.span));
    }
    const Domain names = scope.members_of(who);
    if (names.empty()) refuse(who.span, "this group has no member");
    const auto group = mapped(names, [&](const Expr& name) { return scope.agent(name, who.span); });
    return formulas_.abbreviation(
        fmt::format("Common({}, {})", who.is_name() ? who.text : describe(names), to_string(fact)),
        knowledge_.common(group, fact, leaf.span));
  }

  const Term* checked(const Expression& leaf) {
    count(leaf, 1);
    const source::Leaf& detail = leaf_of(leaf);
    try {
      Scope::Place place{.constants = constants_, .property = true};
      const bool attitude = leaf.name == "B" || leaf.name == "G" || leaf.name == "P";
      if (attitude && detail.agent) {
        place.agent = Scope(vocabulary_, place).agent(*detail.agent);
      } else if (specification_.agents.size() == 1) {
        place.agent = 0;
      } else if (attitude && leaf.name != "B") {
        refuse(leaf.span, "there are several agents, so this must name one", "write `{}({}...)`", leaf.name,
               prefix(specification_, 0, ", "));
      }
      Scope scope(vocabulary_, place);
      return leaf.kind == Expression::Kind::action ? action(leaf, scope) : atom(leaf, scope, place.agent);
    } catch (const InputError& error) {
      errors_.try_emplace(leaf.span.begin, error.diagnostics().front());
      return formulas_.truth();
    }
  }

  Formula atom(const Expression& leaf, Scope& scope, std::optional<std::size_t> agent) {
    const source::Leaf& detail = leaf_of(leaf);
    const std::string owner = detail.agent ? prefix(specification_, agent, ", ") : "";
    if (leaf.name == "init") return init(leaf);
    if (leaf.name == "idle" && encoding_.idle) return formulas_.atom("idle", *encoding_.idle);
    // A tableau can read a circuit, and would have to guess a modality.
    if (linear_ && (leaf.name == "idle" || leaf.name == "halted")) return formulas_.atom(leaf.name, encoding_.halts);
    if (leaf.name == "idle") return formulas_.abbreviation("idle", formulas_.halted());
    if (leaf.name == "halted") return formulas_.halted();
    if (leaf.name == "x" && encoding_.x) return formulas_.atom("x", circuit_.is(*encoding_.x));
    if (leaf.name == "x" || leaf.name == "blocked") return formulas_.atom(leaf.name, some_thread(&Thread::blocked));
    if (leaf.name == "done") return done(leaf, scope);
    if (leaf.name == "P") return plan(leaf, scope, *agent, owner);
    if (leaf.name == "complies") {
      if (!encoding_.observer) refuse(leaf.span, "`complies` must be a goal by itself");
      return formulas_.abbreviation(std::string(leaf.span.text()), compliance(encoding_));
    }
    if (leaf.name == "G") {
      const Aim aim = goal(detail.phrases[0], scope);
      if (aim.empty()) refuse(leaf.span, "`true` is not a goal");
      return formulas_.atom(fmt::format("G({}{})", owner, to_string(specification_, aim)),
                            encoding_.wants(*agent, aim));
    }
    const Query query = scope.order(scope.query(detail.phrases[0]), {}, {}, leaf.span);
    const bool negative = query.kind == Query::Kind::negation;
    const Query& positive = negative ? query.operands[0] : query;
    encoding_.beliefs.blame("the query", leaf.span.text(), leaf.span);
    const Signal holds = encoding_.beliefs.satisfiable(positive, {});
    if (leaf.name == "=") {
      const Formula value = formulas_.atom(holds == top ? "true" : "false", holds == top ? top : bottom);
      return shares_instances_ || constants_.empty() ? value
                                                     : formulas_.abbreviation('(' + to_string(query) + ')', value);
    }
    const Formula belief = formulas_.atom(fmt::format("B({}{})", owner, to_string(positive)), holds);
    return negative ? formulas_.negation(belief) : belief;
  }

  // A leading `init ->` says that nothing has happened yet. Any other `init` is about the configuration alone.
  Formula init(const Expression& leaf) {
    const Signal holds = hindsight_.inits.contains(&leaf) ? encoding_.at_start() : encoding_.initial;
    if (holds == encoding_.initial) return formulas_.atom("init", holds);
    return formulas_.abbreviation("init", formulas_.atom("at_start", holds));
  }

  Signal some_thread(const std::function<Signal(const Thread&)>& condition) {
    return circuit_.any(mapped(encoding_.threads, condition));
  }

  Aim goal(const Phrase& phrase, Scope& scope) const {
    Aim aim = ground_aim(literals_of(scope.aim(phrase)), {});
    for (const Literal& literal : aim) {
      const Predicate& predicate = specification_.predicates[literal.atom.predicate];
      if (!is_ground(literal.atom)) refuse(phrase.span, "a goal cannot hold `_`", "use `exists`");
      if (!specification_.flagged && !predicate.wanted)
        refuse(phrase.span, "`{}` is in none of the program's goals", "", predicate.name);
    }
    return aim;
  }

  Formula plan(const Expression& leaf, Scope& scope, std::size_t agent, const std::string& owner) {
    const std::vector<Phrase>& phrases = leaf_of(leaf).phrases;
    const Aim aim = phrases.size() == 2 ? goal(phrases[0], scope) : Aim();
    bool tail = false;
    const Plan steps = scope.head(phrases.back(), tail);
    if (steps.empty() && !tail) {
      const auto is_busy = [&](const Thread& thread) {
        return thread.agent == agent ? ~encoding_.at(thread, PlanGraph::empty) : bottom;
      };
      return formulas_.atom(fmt::format("P({}skip)", owner), ~some_thread(is_busy));
    }
    if (phrases.size() == 1) refuse(leaf.span, "this plan needs its goal", "write `P(goal: plan)`, or `P(true: plan)`");
    const auto pursues = [&](const Thread& thread) {
      return thread.agent == agent && thread.goal_values.contains(aim);
    };
    const Signal holds = some_thread([&](const Thread& thread) {
      if (!pursues(thread)) return bottom;
      if (const std::size_t most = thread.graph.lookahead; thread.graph.limit && steps.size() > most)
        throw LimitError(fmt::format("plans can grow without end, so `P` can look at no more than {} steps", most));
      const Signal position = encoding_.has_plan(thread, steps, tail ? Encoding::Fit::start : Encoding::Fit::whole);
      return circuit_.all({position, encoding_.pursues(thread, aim)});
    });
    const auto alike = [](const Literal& a, const Literal& b) {
      return a.atom.predicate == b.atom.predicate && a.positive == b.positive;
    };
    const auto may_serve = [&](const PlanningRule& rule) {
      return std::ranges::is_permutation(rule.goal, aim, alike) &&
             !std::ranges::all_of(rule.goal, is_ground, &Literal::atom);
    };
    const std::string text = steps.empty() ? "..." : to_string(steps) + (tail ? "; ..." : "");
    const auto pursuer = std::ranges::find_if(encoding_.threads, pursues);
    std::optional<Diagnostic> stray;
    if (pursuer == encoding_.threads.end()) {
      if (std::ranges::none_of(specification_.agents[agent].planning_rules, may_serve))
        stray = {phrases[0].span, fmt::format("no PG-rule is for `{}`", to_string(specification_, aim))};
    } else if (holds == bottom) {
      stray = {phrases[1].span, fmt::format("`{}` is no remainder of the program's plans", text),
               suggestion(text, mapped(pursuer->graph.positions, &PlanGraph::Position::text))};
    }
    scope.note_stray(leaf.span, stray);
    return formulas_.atom(fmt::format("P({}{}: {})", owner, to_string(specification_, aim), text), holds);
  }

  Formula done(const Expression& leaf, Scope& scope) {
    const Activity activity = scope.activity(leaf_of(leaf).agent, leaf_of(leaf).phrases[0]);
    const auto defines = [&](const Action& action) { return action.name == activity.name && !action.clauses.empty(); };
    if (std::ranges::none_of(specification_.actions, defines))
      refuse(leaf.span, "`{}` is not a belief update or an event", "", to_string(activity));
    std::vector<Signal> options;
    for (const auto& [act, is_last] : encoding_.is_last) {
      if (encoding_.performs(act, activity)) options.push_back(is_last);
    }
    return formulas_.atom(fmt::format("done({})", to_string(activity)), circuit_.any(options));
  }

  Program action(const Expression& leaf, Scope& scope) {
    const source::Leaf& detail = leaf_of(leaf);
    const Phrase& call = detail.phrases[0];
    if (leaf.name == "t") {
      if (!specification_.flagged)
        refuse(leaf.span, "`t(...)` is only for programs in the paper's language", "use `step`");
      const std::string label = test_label(scope.query(call));
      if (!encoding_.system->labels().contains(label)) refuse(leaf.span, "the program has no test `{}`", "", label);
      return formulas_.action(label);
    }
    if (!detail.agent && call.parts.empty() && (call.text == step_label || call.text == "run")) {
      if (vocabulary_.labels.contains(call.text))
        refuse(leaf.span, "`{}` is both built in and a name in the program", "rename the program's", call.text);
      return call.text == step_label ? formulas_.step() : formulas_.abbreviation("run", whole_run());
    }
    if (!detail.agent && call.span.text() == "fail" && !vocabulary_.labels.contains(call.text))
      return syntax::while_program(call.text, {}, formulas_);
    const Activity activity = scope.activity(detail.agent, call);
    Names wildcards = variables_of(activity.arguments.value_or(std::vector<Expr>()));
    if (activity.agent) collect_variables({*activity.agent}, wildcards);
    if (wildcards.empty()) return label(to_string(activity));
    Names labels;
    for (const Act& act : encoding_.acts) {
      if (encoding_.performs(act, activity)) labels.insert(activity.name.empty() ? act.agent() : act.label());
    }
    const Program options = formulas_.choice(mapped(labels, [&](const std::string& name) { return label(name); }));
    return formulas_.abbreviation(to_string(activity), options);
  }

  Program label(const std::string& name) {
    encoding_.system->declare_label(name);
    return formulas_.action(name);
  }

  // f_p of the paper's definition 12, after the given programs.
  Program translated(std::vector<Program> parts, const Plan& plan) {
    for (const StepPtr& step : plan) {
      if (step->kind == Step::Kind::call) {
        parts.push_back(label(step->name));
        continue;
      }
      const Program holds = label(test_label(step->condition));
      const Program fails = label(test_label(negated(step->condition)));
      if (step->kind == Step::Kind::test) {
        parts.push_back(holds);
      } else if (step->kind == Step::Kind::conditional) {
        parts.push_back(formulas_.choice({translated({holds}, step->body), translated({fails}, step->otherwise)}));
      } else {
        parts.insert(parts.end(), {formulas_.star(translated({holds}, step->body)), fails});
      }
    }
    return formulas_.sequence(std::move(parts));
  }

  // tr(R) leads from a state where every plan is over or blocked to a later one, which defines it for any program.
  Program whole_run() {
    if (!specification_.flagged || vocabulary_.labels.contains(std::string(step_label))) {
      const Signal busy = some_thread([&](const Thread& thread) {
        return circuit_.all({~encoding_.at(thread, PlanGraph::empty), ~thread.blocked});
      });
      const Program resting = formulas_.test(formulas_.atom("resting", ~busy));
      return formulas_.sequence({resting, formulas_.step(), formulas_.star(formulas_.step()), resting});
    }
    std::vector<Program> rounds;
    const auto add = [&](const Rule& rule) { rounds.push_back(translated({label(rule.name)}, rule.body)); };
    std::ranges::for_each(specification_.agents[0].planning_rules, add);
    std::ranges::for_each(specification_.agents[0].revision_rules, add);
    return formulas_.sequence({formulas_.choice(rounds), formulas_.star(formulas_.choice(rounds))});
  }

  Vocabulary& vocabulary_;
  Encoding& encoding_;
  Epistemic& knowledge_;
  const Specification& specification_ = vocabulary_.specification;
  Formulas& formulas_ = *encoding_.formulas;
  Circuit& circuit_ = encoding_.circuit;
  Binding constants_;
  Hindsight hindsight_;
  bool linear_ = false;
  // Instances with a modality are one vertex if only their comparisons differ, so those keep no text.
  bool shares_instances_ = false;
  std::map<std::size_t, Diagnostic> errors_;
  std::size_t instances_ = 0;
};

}  // namespace

Needs needs_of(const Expression& formula, const std::vector<source::Property>& assumptions) {
  Hindsight hindsight;
  hindsight.add(formula);
  for (const source::Property& assumption : assumptions) {
    if (source::is_linear(formula)) hindsight.add(assumption.formula);
  }
  const Cutting cutting{.spares_first_plan = !hindsight.inits.empty()};
  const Phrase* path = norms_of(formula);
  return {starts_from_init(formula), cutting, hindsight.actions, path == nullptr ? "" : path->text};
}

const Phrase* norms_of(const Expression& formula) {
  const bool guarded = formula.kind == Expression::Kind::implication && is_keyword(formula.operands[0], "init");
  const Expression& claim = guarded ? formula.operands[1] : formula;
  return is_keyword(claim, "complies") ? leaf_of(claim).phrases.data() : nullptr;
}

Formula to_formula(const Expression& formula, Vocabulary& vocabulary, Encoding& encoding, Epistemic& knowledge) {
  return Lowering(vocabulary, encoding, knowledge).run(formula);
}

}  // namespace warrant::agents
