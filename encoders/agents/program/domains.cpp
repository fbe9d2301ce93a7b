// Infers the values that each argument and variable can take, by following constants through the program until nothing
// grows. The result only has to be large enough: the encoder sends a value that it lacks to `out_of_range`.
#include <cmath>
#include <numeric>

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_rounds_of_arithmetic = 1'000;
constexpr std::size_t max_term_size = 64;
constexpr std::size_t max_inference_work = 3'000'000;

using Possible = std::map<std::string, Domain>;

std::size_t size_of(const Expr& term) {
  return std::transform_reduce(term.arguments.begin(), term.arguments.end(), std::size_t{1}, std::plus(), size_of);
}

// No value of the term is larger, nor any on the way to it. Infinite if it may be no number, or have no value.
double magnitude(const Expr& term, const Possible& possible) {
  if (term.kind == Expr::Kind::number) return std::abs(static_cast<double>(term.number));
  if (const auto found = possible.find(term.name); term.kind == Expr::Kind::variable && found != possible.end()) {
    const Domain& values = found->second;
    return values.empty() ? 0 : std::max(magnitude(*values.begin(), {}), magnitude(*values.rbegin(), {}));
  }
  if (term.kind != Expr::Kind::operation || term.name == "rdiv") return INFINITY;
  const bool divides = term.name != "+" && term.name != "-" && term.name != "*" && is_infix(term);
  if (divides && term.arguments[1].number == 0) return INFINITY;
  const double left = magnitude(term.arguments.front(), possible) + 1;
  const double right = magnitude(term.arguments.back(), possible) + 1;
  return term.name == "*" ? left * right : left + right;
}

bool may_lack_value(const Expr& term, bool must_be_number, const Possible& possible) {
  if (must_be_number || term.kind == Expr::Kind::operation) return magnitude(term, possible) > 0x1p62;
  return std::ranges::any_of(term.arguments, [&](const Expr& part) { return may_lack_value(part, false, possible); });
}

// Those in branches too.
void for_each_step(const Plan& plan, const std::function<void(const Step&)>& visit) {
  for (const StepPtr& step : plan) {
    visit(*step);
    for_each_step(step->body, visit);
    for_each_step(step->otherwise, visit);
  }
}

class Flow {
 public:
  explicit Flow(Specification& specification) : specification_(specification) {}

  void run() {
    for (const Agent& agent : specification_.agents) {
      for (const RevisionRule& rule : agent.revision_rules) for_each_step(rule.head, [&](const Step& s) { watch(s); });
    }
    for (grew_ = true; std::exchange(grew_, false); ++rounds_) round();
    settled_ = true;
    work_ = 0;
    round();
  }

 private:
  // A PR-rule's head may take a value from a test, so what such a predicate is asked about flows too.
  void watch(const Step& step) {
    matched_.emplace(step.kind, step.shape.name);
    for_each_leaf(step.shape, [&](const Query& leaf, bool /*negated*/) {
      if (leaf.kind == Query::Kind::atom && !std::ranges::all_of(leaf.arguments, is_value))
        asked_.try_emplace(leaf.predicate, Symbol{leaf.name, {}, std::vector<Domain>(leaf.arguments.size())});
    });
  }

  void for_each_watched(const Step& step, const std::function<void(const std::vector<Expr>&, Symbol&)>& visit) {
    for_each_leaf(step.shape, [&](const Query& leaf, bool /*negated*/) {
      const auto watched = asked_.find(leaf.predicate);
      if (leaf.kind == Query::Kind::atom && watched != asked_.end()) visit(leaf.arguments, watched->second);
    });
  }

  void round() {
    for (Predicate& predicate : specification_.predicates) {
      for (BeliefRule& rule : predicate.rules) {
        span_ = rule.span;
        Possible possible;
        examined_ = settled_ ? &rule : nullptr;
        narrow(rule.body, possible);
        pour(rule.head, possible, predicate);
        for (std::size_t i = 0; settled_ && predicate.declared && i < rule.head.size(); ++i)
          rule.may_fail |= !std::ranges::includes(predicate.domains[i], values(rule.head[i], possible).value());
      }
    }
    examined_ = nullptr;
    for (Action& action : specification_.actions) {
      for (const Clause& clause : action.clauses) follow_clause(action, clause);
    }
    for (Agent& agent : specification_.agents) follow_agent(agent);
  }

  void follow_clause(Action& action, const Clause& clause) {
    span_ = clause.span;
    Possible possible;
    for (std::size_t i = 0; action.agent && i < clause.parameters.size(); ++i) {
      if (is_value(clause.parameters[i]) && !action.domains[i].contains(clause.parameters[i])) return;
      constrain(clause.parameters[i], action.domains[i], possible);
    }
    narrow(clause.precondition, possible);
    if (!action.agent) pour(clause.parameters, possible, action);
    for (const std::size_t receiver : clause.receivers) {
      Action& send = specification_.actions[*action.send];
      pour(send.clauses[receiver].parameters, possible, send);
    }
    for (const auto& [atom, positive] : std::views::join(clause.outcomes)) {
      if (positive) pour(atom.arguments, possible, specification_.predicates[atom.predicate]);
    }
  }

  void follow_agent(Agent& agent) {
    agent_ = &agent;
    for (const Plan& plan : agent.plans) follow(plan, {});
    for (const PlanningRule& rule : agent.planning_rules) {
      Possible possible;
      for (const Literal& literal : rule.goal)
        constrain(literal.atom.arguments, specification_.predicates[literal.atom.predicate], possible);
      follow_rule(rule, possible);
    }
    for (const RevisionRule& rule : agent.revision_rules) {
      Possible possible;
      for_each_step(rule.head, [&](const Step& step) {
        if (step.kind == Step::Kind::call) constrain(step.arguments, specification_.actions[step.action], possible);
        for_each_watched(step, [&](const auto& terms, const Symbol& asked) { constrain(terms, asked, possible); });
      });
      for (const std::string& name : rule.used) {
        if (possible.contains(name)) continue;
        refuse(rule.span, "`{}` must be an argument of an action or an atom in this rule's head", "", spelling(name));
      }
      follow_rule(rule, possible);
    }
  }

  void follow_rule(const Rule& rule, Possible possible) {
    span_ = rule.span;
    follow(rule.body, assuming(rule.guard, rule.binds, std::move(possible)));
  }

  void follow(const Plan& plan, Possible possible) {
    for (const StepPtr& step : plan) {
      span_ = step->span;
      for (const Binder& binder : step->binds) possible.erase(binder.name);
      for_each_watched(*step, [&](const auto& terms, Symbol& asked) { pour(terms, possible, asked); });
      if (step->kind == Step::Kind::call) {
        pour(step->arguments, possible, specification_.actions[step->action]);
      } else if (step->kind == Step::Kind::adoption) {
        adopt(step->condition, possible);
      } else if (step->kind != Step::Kind::abandonment) {
        Possible holds = assuming(step->condition, step->binds, possible);
        Possible fails = possible;
        if (matched_.contains({step->kind, step->shape.name})) {
          // A PR-rule may take the step away or apart, whatever the condition says of the variables that it reads.
          for (const auto& [name, domain] : possible) holds[name] = domain;
        } else if (step->condition.kind == Query::Kind::comparison && step->binds.empty()) {
          filter(step->condition, false, fails);
        }
        follow(step->body, holds);
        follow(step->otherwise, fails);
        if (step->kind == Step::Kind::test) possible = std::move(holds);
      }
    }
  }

  void adopt(const Query& goal, const Possible& possible) {
    const std::vector<Literal> literals = literals_of(goal);
    for (const Literal& literal : literals)
      pour(literal.atom.arguments, possible, specification_.predicates[literal.atom.predicate]);
    const std::optional<Ranges> ranges = ranges_of(variables_of(goal), possible);
    if (!settled_ || !ranges) return;
    enumerate(*ranges, [&](const Binding& binding) {
      const auto exists = [&](const Literal& literal) {
        return within(specification_.predicates[literal.atom.predicate], literal.atom.arguments);
      };
      if (Aim aim = ground_aim(literals, binding); std::ranges::all_of(aim, exists))
        agent_->adoptable.insert(std::move(aim));
    });
  }

  // What is possible once a guard or a test holds, which gives its binders their domains.
  Possible assuming(const Query& condition, const std::vector<Binder>& binders, Possible possible) {
    narrow(condition, possible);
    for (const Binder& binder : binders) {
      if (settled_ && binder.domain) specification_.binders[*binder.domain] = possible[binder.name];
    }
    return possible;
  }

  void narrow(const Query& query, Possible& possible) {
    for (const Expr& term : query.arguments) {
      if (examined_ != nullptr && may_lack_value(term, is_order(query), possible)) examined_->may_fail = true;
    }
    if (query.kind == Query::Kind::atom) {
      constrain(query.arguments, specification_.predicates[query.predicate], possible);
    } else if (query.kind == Query::Kind::membership) {
      constrain(query.arguments[0], *query.domain, possible);
    } else if (query.kind == Query::Kind::conjunction) {
      for (const Query& operand : query.operands) narrow(operand, possible);
    } else if (query.kind == Query::Kind::disjunction) {
      narrow_by_either(query, possible);
    } else if (query.kind == Query::Kind::negation) {
      const Query& operand = query.operands[0];
      if (Possible inside; examined_ != nullptr) narrow(operand, inside = possible);
      if (operand.kind == Query::Kind::comparison || operand.kind == Query::Kind::type_test)
        filter(operand, false, possible);
    } else if (query.name != "=") {
      filter(query, true, possible);
    } else {
      for (std::size_t side = 0; side < 2; ++side) {
        if (const auto known = values(query.arguments[side], possible))
          constrain(query.arguments[1 - side], *known, possible);
      }
    }
  }

  void narrow_by_either(const Query& query, Possible& possible) {
    std::optional<Possible> either;
    for (const Query& operand : query.operands) {
      Possible branch = possible;
      narrow(operand, branch);
      if (either) {
        std::erase_if(branch, [&](const auto& entry) { return !either->contains(entry.first); });
        for (auto& [name, domain] : branch) domain.merge(either->at(name));
      }
      either = std::move(branch);
    }
    if (either) possible = std::move(*either);
  }

  // Keeps the values under which the comparison can come out so, if there are few enough to try.
  void filter(const Query& comparison, bool outcome, Possible& possible) {
    const Names variables = variables_of(comparison);
    const std::optional<Ranges> ranges = ranges_of(variables, possible);
    if (!ranges || (ranges->size() > 1 && combinations(*ranges) > 2'000)) return;
    Possible kept;
    enumerate(*ranges, [&](const Binding& binding) {
      if (truth(comparison, substitute(comparison.arguments, binding)).value_or(false) != outcome) return;
      for (const auto& [name, value] : binding) kept[name].insert(value);
    });
    for (const std::string& name : variables) possible[name] = std::move(kept[name]);
  }

  void constrain(const std::vector<Expr>& patterns, const Symbol& symbol, Possible& possible) {
    for (std::size_t i = 0; i < patterns.size(); ++i) constrain(patterns[i], symbol.domains[i], possible);
  }

  void constrain(const Expr& pattern, const Domain& domain, Possible& possible) {
    if (pattern.kind == Expr::Kind::variable) {
      if (is_anonymous(pattern.name) && possible.contains(pattern.name)) return;
      spend(domain.size() / 8);
      const auto [entry, fresh] = possible.try_emplace(pattern.name, domain);
      if (!fresh) std::erase_if(entry->second, [&](const Expr& value) { return !domain.contains(value); });
    }
    if (pattern.kind != Expr::Kind::symbol || is_value(pattern)) return;
    for (std::size_t i = 0; i < pattern.arguments.size(); ++i) {
      Domain parts;
      for (const Expr& value : domain) {
        if (value.name == pattern.name && value.arguments.size() == pattern.arguments.size())
          parts.insert(value.arguments[i]);
      }
      constrain(pattern.arguments[i], parts, possible);
    }
  }

  // Nothing if a variable is unbound.
  static std::optional<Ranges> ranges_of(const Names& variables, const Possible& possible) {
    if (!std::ranges::all_of(variables, [&](const std::string& name) { return possible.contains(name); })) return {};
    return mapped(variables, [&](const std::string& name) { return std::pair(name, &possible.at(name)); });
  }

  void enumerate(const Ranges& ranges, const std::function<void(const Binding&)>& visit) {
    if (!ranges.empty()) spend(combinations(ranges) > max_instances ? max_inference_work + 1 : combinations(ranges));
    for_each_binding(ranges, {}, visit);
  }

  std::optional<Domain> values(const Expr& term, const Possible& possible) {
    const std::optional<Ranges> ranges = ranges_of(variables_of(std::vector{term}), possible);
    if (!ranges) return std::nullopt;
    if (term.kind == Expr::Kind::variable) return possible.at(term.name);
    Domain result;
    enumerate(*ranges, [&](const Binding& binding) {
      if (Expr value = substitute(term, binding); is_value(value)) result.insert(std::move(value));
    });
    return result;
  }

  void pour(const std::vector<Expr>& terms, const Possible& possible, Symbol& symbol) {
    for (std::size_t i = 0; i < terms.size() && !symbol.declared; ++i) {
      for (const Expr& value : values(terms[i], possible).value_or(Domain())) {
        if (!symbol.domains[i].insert(value).second) continue;
        grew_ = true;
        growing_ = {&symbol, i, span_};
        if (size_of(value) > max_term_size || symbol.domains[i].size() > max_instances ||
            rounds_ > max_rounds_of_arithmetic)
          endless();
      }
    }
  }

  void spend(std::size_t amount) {
    work_ += amount;
    if (work_ <= max_inference_work) return;
    if (rounds_ > 5) endless();
    refuse(span_, "this has more instances than the limit of {}", "use fewer variables in one term, or smaller domains",
           max_instances);
  }

  [[noreturn]] void endless() const {
    const auto& [symbol, index, span] = growing_;
    const bool numbers = symbol->domains[index].rbegin()->kind == Expr::Kind::number;
    std::vector<std::string> example(symbol->domains.size(), "{...}");
    if (numbers) example[index] = "0..100";
    const auto is_it = [sought = symbol](const Action& action) { return &action == sought; };
    refuse(span, "argument {1} of `{0}` can take {2} without end",
           "declare its range, as in `{3}: {0}({4})`; for a program of the platform, in the file of --goals",
           symbol->name, index + 1, numbers ? "new numbers" : "ever deeper terms",
           std::ranges::any_of(specification_.actions, is_it) ? "Actions" : "Predicates",
           joined(example, ", ", std::identity()));
  }

  Specification& specification_;
  std::map<std::size_t, Symbol> asked_;
  std::set<std::pair<Step::Kind, std::string>> matched_;  // the steps of PR-rules' heads, roughly
  BeliefRule* examined_ = nullptr;                        // for whether it may fail
  Agent* agent_ = nullptr;
  Span span_;
  std::tuple<const Symbol*, std::size_t, Span> growing_;
  std::size_t rounds_ = 0;
  std::size_t work_ = 0;
  bool grew_ = false;
  bool settled_ = false;
};

}  // namespace

void infer_domains(Specification& specification) {
  if (specification.extension) Flow(specification).run();
}

}  // namespace warrant::agents
