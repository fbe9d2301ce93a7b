// Terms, domains, predicates, actions and agents.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

bool is_mailbox(const std::string& name, std::size_t arity) {
  return arity >= 2 && (name == "received" || name == "sent");
}

// A quoted constant is the plain one if it can be written so.
Expr quoted_constant(const std::string& text) {
  const auto plain = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; };
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z' && std::ranges::all_of(text, plain)) {
    return {Expr::Kind::symbol, text};
  }
  std::string name = "\"";
  for (const char letter : text) name.append(letter == '"' ? 2 : 1, letter);
  return {Expr::Kind::symbol, name + '"'};
}

const Expr* family_named(const Specification& specification, const std::string& name) {
  const auto found = std::ranges::find_if(specification.agents,
                                          [&](const Agent& agent) { return agent.name && agent.name->name == name; });
  return found == specification.agents.end() ? nullptr : &*found->name;
}

bool performs(const Specification& specification, std::optional<std::size_t> agent, const Activity& activity) {
  if (!activity.agent) return true;
  Binding binding;
  return agent && specification.agents[*agent].name &&
         match(*activity.agent, *specification.agents[*agent].name, binding);
}

void check_performer(const Specification& specification, const Activity& activity, const Span& span) {
  std::vector<std::string> known;
  for (std::size_t agent = 0; agent < specification.agents.size(); ++agent) {
    if (performs(specification, agent, activity)) return;
    known.push_back(prefix(specification, agent, ""));
  }
  const std::string name = to_string(*activity.agent);
  throw InputError(span, fmt::format("there is no agent `{}`", name), suggestion(name, known));
}

// Of every agent, and the events, in the order in which they were first named.
std::set<std::size_t> actions_named(const Vocabulary& vocabulary, const std::string& name) {
  std::set<std::size_t> found;
  const auto add = [&](std::optional<std::size_t> agent) {
    const auto last = vocabulary.actions.upper_bound({agent, name, SIZE_MAX});
    for (auto at = vocabulary.actions.lower_bound({agent, name, 0}); at != last; ++at) found.insert(at->second);
  };
  add(std::nullopt);
  for (std::size_t agent = 0; agent < vocabulary.specification.agents.size(); ++agent) add(agent);
  return found;
}

void check_rule_name(const Vocabulary& vocabulary, const Activity& activity, const Span& span) {
  const Specification& specification = vocabulary.specification;
  for (std::size_t agent = 0; agent < specification.agents.size() && !activity.arguments; ++agent) {
    if (vocabulary.rules.contains({agent, activity.name}) && performs(specification, agent, activity)) return;
  }
  std::vector<std::string> known;
  for (std::size_t agent = 0; agent < specification.agents.size(); ++agent) {
    if (activity.arguments || !performs(specification, agent, activity)) continue;
    for (const Rule& rule : specification.agents[agent].planning_rules) known.push_back(rule.name);
    for (const Rule& rule : specification.agents[agent].revision_rules) known.push_back(rule.name);
  }
  for (const Action& action : specification.actions) known.push_back(action.name);
  throw InputError(span, fmt::format("the program has no action or rule `{}`", to_string(activity)),
                   suggestion(activity.name, known));
}

}  // namespace

std::string describe(const Domain& domain) {
  if (domain.empty()) return "{}";
  const Expr& last = *domain.rbegin();
  if (last.kind == Expr::Kind::number && domain.size() > 2 &&
      domain.begin()->number == last.number - static_cast<std::int64_t>(domain.size() - 1)) {
    return fmt::format("{}..{}", domain.begin()->number, last.number);
  }
  std::string text;
  for (const Expr& value : domain) text += (text.empty() ? "{" : ", ") + to_string(value);
  return text + '}';
}

const Expr* Scope::constant(const std::string& name) const {
  for (const Binding* table : {&place_.constants, &std::as_const(vocabulary_.constants)}) {
    if (const auto found = table->find(name); found != table->end()) return &found->second;
  }
  return nullptr;
}

bool Scope::is_variable(const Phrase& phrase) const {
  return phrase.kind == Phrase::Kind::call && phrase.parts.empty() && constant(phrase.text) == nullptr &&
         (phrase.text[0] == '_' || (phrase.text[0] >= 'A' && phrase.text[0] <= 'Z'));
}

// Only the parts of a call, a comparison and what is inside those are terms.
void Scope::gather_variables(const Phrase& phrase, Names& names) const {
  for (const Phrase& part : phrase.parts) {
    if (phrase.kind <= Phrase::Kind::membership && is_variable(part)) names.insert(part.text);
    gather_variables(part, names);
  }
}

Names Scope::variables_in(const Phrase& phrase) const {
  Names names;
  gather_variables(phrase, names);
  return names;
}

bool Scope::has_variable(const Phrase& phrase) const {
  return !variables_in(phrase).empty();
}

Expr Scope::term(const Phrase& phrase) {
  if (phrase.kind == Phrase::Kind::number) return Expr::of(phrase.number);
  if (phrase.kind == Phrase::Kind::string) return quoted_constant(phrase.text);
  if (phrase.kind > Phrase::Kind::operation) throw InputError(phrase.span, "expected one value here, not a domain");
  if (is_variable(phrase)) {
    if (phrase.text == "_") return Expr::variable(fmt::format("_#{}", ++anonymous_));
    if (place_.property) {
      throw InputError(phrase.span, fmt::format("no quantifier binds `{}`", phrase.text),
                       fmt::format("write `forall {} in DOMAIN: ...`, or `_` for any value", phrase.text));
    }
    return Expr::variable(phrase.text);
  }
  if (const Expr* known = constant(phrase.text); known != nullptr && phrase.parts.empty()) return *known;
  const bool arithmetic = phrase.kind == Phrase::Kind::operation;
  Expr result{arithmetic ? Expr::Kind::operation : Expr::Kind::symbol, phrase.text};
  for (const Phrase& part : phrase.parts) {
    result.arguments.push_back(term(part));
    if (arithmetic && result.arguments.back().kind == Expr::Kind::symbol) {
      throw InputError(part.span, fmt::format("`{}` is not a number", to_string(result.arguments.back())),
                       "name a number under `Domains:`, as in `floors = 20`");
    }
  }
  if (!arithmetic || !std::ranges::all_of(result.arguments, is_value)) return result;
  result = substitute(result, {});
  if (!is_value(result)) throw InputError(phrase.span, fmt::format("`{}` has no value", to_string(result)));
  return result;
}

Expr Scope::value(const Phrase& phrase) {
  Expr result = term(phrase);
  if (!is_value(result)) {
    throw InputError(phrase.span, fmt::format("`{}` is not a constant", to_string(result)),
                     "a name that starts with a capital or `_` is a variable");
  }
  return result;
}

void Scope::gather_values(const Phrase& phrase, Domain& values) {
  const auto check_size = [&](std::uint64_t count) {
    if (count > max_instances) {
      throw InputError(phrase.span, fmt::format("this domain has more values than the limit of {}", max_instances));
    }
  };
  const auto named = vocabulary_.domains.find(phrase.text);
  if (phrase.kind == Phrase::Kind::set) {
    for (const Phrase& part : phrase.parts) gather_values(part, values);
  } else if (phrase.kind == Phrase::Kind::range) {
    std::vector<std::int64_t> ends;
    for (const Phrase& part : phrase.parts) {
      const Expr end = value(part);
      if (end.kind != Expr::Kind::number)
        throw InputError(part.span, fmt::format("`{}` is not a number", to_string(end)));
      ends.push_back(end.number);
    }
    if (ends[0] > ends[1]) return;
    const std::uint64_t width = static_cast<std::uint64_t>(ends[1]) - static_cast<std::uint64_t>(ends[0]);
    check_size(width);
    for (std::uint64_t i = 0; i <= width; ++i) values.insert(Expr::of(ends[0] + static_cast<std::int64_t>(i)));
  } else if (phrase.kind == Phrase::Kind::call && phrase.parts.empty() && named != vocabulary_.domains.end()) {
    values.insert(named->second->begin(), named->second->end());
  } else if (phrase.kind == Phrase::Kind::call && !phrase.parts.empty()) {
    std::vector<Domain> parts(phrase.parts.size());
    Expr pattern{Expr::Kind::symbol, phrase.text};
    Ranges ranges;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      gather_values(phrase.parts[i], parts[i]);
      ranges.emplace_back(std::to_string(i), &parts[i]);
      pattern.arguments.push_back(Expr::variable(ranges.back().first));
    }
    check_size(combinations(ranges));
    for_each_binding(ranges, {}, [&](const Binding& binding) { values.insert(substitute(pattern, binding)); });
  } else {
    values.insert(value(phrase));
  }
  check_size(values.size());
}

DomainPtr Scope::domain(const Phrase& phrase) {
  if (phrase.kind == Phrase::Kind::call && phrase.parts.empty()) {
    if (const auto named = vocabulary_.domains.find(phrase.text); named != vocabulary_.domains.end())
      return named->second;
    std::vector<std::string> known;
    known.reserve(vocabulary_.domains.size());
    for (const auto& entry : vocabulary_.domains) known.push_back(entry.first);
    const std::string near = suggestion(phrase.text, known);
    throw InputError(
        phrase.span, fmt::format("there is no domain `{}`", phrase.text),
        near.empty() ? "a domain is a range such as `1..5`, a set such as `{a, b}`, or a name for one" : near);
  }
  Domain values;
  gather_values(phrase, values);
  return std::make_shared<const Domain>(std::move(values));
}

void Scope::unknown_predicate(const std::string& name, std::size_t arity, const Span& span) const {
  std::vector<std::string> known;
  std::string hint;
  for (const Predicate& other : vocabulary_.specification.predicates) {
    known.push_back(other.name);
    if (other.name != name || !hint.empty()) continue;
    hint = other.domains.size() == arity
               ? fmt::format("it is one agent's own: write `B({}{})`",
                             prefix(vocabulary_.specification, other.agent, ", "), span.text())
               : fmt::format("`{}` takes {} arguments", name, other.domains.size());
  }
  throw InputError(span, fmt::format("the program has no atom `{}`", span.text()),
                   hint.empty() ? suggestion(name, known) : hint);
}

std::size_t Scope::predicate(const std::string& name, std::size_t arity, const Span& span) {
  auto& table = vocabulary_.predicates;
  Specification& specification = vocabulary_.specification;
  const bool named = place_.agent && specification.agents[*place_.agent].name;
  const auto owner = named && (!place_.shared || is_mailbox(name, arity)) ? place_.agent : std::nullopt;
  for (const auto agent : {owner, std::optional<std::size_t>()}) {
    if (const auto found = table.find({agent, name, arity}); found != table.end()) return found->second;
  }
  if (place_.property) unknown_predicate(name, arity, span);
  if (!owner && is_mailbox(name, arity) && specification.agents[0].name) {
    throw InputError(span, fmt::format("each agent has its own `{}`, so it cannot be named outside one", name));
  }
  for (const auto agent : {owner, std::optional<std::size_t>()}) {
    const auto other = table.lower_bound({agent, name, 0});
    if (other == table.end() || std::get<0>(other->first) != agent || std::get<1>(other->first) != name) continue;
    const Predicate& earlier = specification.predicates[other->second];
    if (!earlier.declared && (place_.prolog || is_mailbox(name, arity))) continue;
    throw InputError(span, fmt::format("`{}` has {} arguments here and {} on line {}", name, arity,
                                       earlier.domains.size(), earlier.span.line()));
  }
  if (arity > 0) vocabulary_.extend("a predicate with arguments", span);
  specification.predicates.push_back({{name, owner, std::vector<Domain>(arity), false, span}});
  return table[{owner, name, arity}] = specification.predicates.size() - 1;
}

std::size_t Scope::action(const Phrase& call) {
  const Vocabulary::Key key{place_.agent, call.text, call.parts.size()};
  if (const auto found = vocabulary_.actions.find(key); found != vocabulary_.actions.end()) return found->second;
  std::vector<Action>& actions = vocabulary_.specification.actions;
  if (place_.property) {
    std::vector<std::string> known;
    known.reserve(actions.size());
    for (const Action& other : actions) known.push_back(other.name);
    throw InputError(call.span, fmt::format("the program has no action `{}`", call.span.text()),
                     suggestion(call.text, known));
  }
  if (!call.parts.empty()) vocabulary_.extend("an action with arguments", call.span);
  actions.push_back({{call.text, place_.agent, std::vector<Domain>(call.parts.size()), false, call.span}});
  if (call.text == "Send" && call.parts.size() >= 2 && place_.agent) add_sending(actions.back());
  return vocabulary_.actions[key] = actions.size() - 1;
}

// `Send(to, ...)` is a belief update with a clause for each receiver. The sender keeps `sent` if it ever names that.
void Scope::add_sending(Action& send) {
  const std::vector<Agent>& agents = vocabulary_.specification.agents;
  const std::size_t arity = send.domains.size();
  for (std::size_t receiver = 0; receiver < agents.size(); ++receiver) {
    Clause clause{.outcomes = {{}}, .span = send.span};
    for (std::size_t i = 0; i < arity; ++i) clause.parameters.push_back(Expr::variable(fmt::format("M{}", i)));
    if (const std::optional<Expr>& name = agents[receiver].name) {
      Atom received{Scope(vocabulary_, {receiver}).predicate("received", arity, send.span), clause.parameters};
      received.arguments[0] = *agents[*place_.agent].name;
      clause.parameters[0] = *name;
      clause.outcomes[0].push_back({std::move(received)});
    } else {
      predicate("sent", arity, send.span);
    }
    send.clauses.push_back(std::move(clause));
  }
}

void Scope::check_value(const Expr& value, const Symbol& symbol, std::size_t index, const Span& span) {
  const Domain& domain = symbol.domains[index];
  const bool fits = is_value(value) ? domain.contains(value) : std::ranges::any_of(domain, [&](const Expr& member) {
    Binding binding;
    return match(value, member, binding);
  });
  if (fits || stray) return;
  std::string values = describe(domain);
  if (values.size() > 100)
    values.replace(values.rfind(", ", 100) == std::string::npos ? 1 : values.rfind(", ", 100), std::string::npos,
                   " ...}");
  Diagnostic error{span, fmt::format("`{}` is never argument {} of `{}`", to_string(value), index + 1, symbol.name),
                   fmt::format("its {} values are {}", symbol.declared ? "declared" : "possible", values)};
  if (!place_.property) throw InputError({std::move(error)});
  stray = std::move(error);
}

std::vector<Expr> Scope::arguments(const Phrase& call, Symbol& symbol, bool pattern) {
  std::vector<Expr> terms;
  for (const Phrase& part : call.parts) {
    const std::size_t index = terms.size();
    const Expr& argument = terms.emplace_back(term(part));
    if ((pattern || in_head_) && has_operation(argument)) {
      throw InputError(part.span, "arithmetic cannot be matched", "use a variable here, and an equation in the guard");
    }
    // `self` and a family's index differ from agent to agent, so a branch that one never takes may stray.
    const bool fixed =
        is_value(argument) && (place_.constants.empty() ||
                               !Scope(vocabulary_, {}).has_variable({.kind = Phrase::Kind::call, .parts = {part}}));
    if (place_.property ? argument.kind != Expr::Kind::variable : symbol.declared && fixed) {
      check_value(argument, symbol, index, part.span);
    } else if (!symbol.declared && is_value(argument)) {
      symbol.domains[index].insert(argument);
    } else if (symbol.declared && argument.kind == Expr::Kind::variable && !types_.contains(argument.name)) {
      const Domain& domain = symbol.domains[index];
      types_[argument.name] = {describe(domain), std::make_shared<const Domain>(domain)};
    }
  }
  return terms;
}

std::size_t Scope::agent(const Phrase& phrase) {
  const Expr name = value(phrase);
  const std::vector<Agent>& agents = vocabulary_.specification.agents;
  const auto found = std::ranges::find(agents, name, &Agent::name);
  if (found != agents.end()) return static_cast<std::size_t>(found - agents.begin());
  std::vector<std::string> known;
  for (const Agent& other : agents) {
    if (other.name) known.push_back(to_string(*other.name));
  }
  throw InputError(phrase.span, fmt::format("there is no agent `{}`", to_string(name)),
                   suggestion(to_string(name), known));
}

Activity Scope::activity(const std::optional<Phrase>& agent, const Phrase& call) {
  const Specification& specification = vocabulary_.specification;
  Activity result;
  const bool aliased = call.parts.empty() && place_.constants.contains(call.text);
  const Expr* family = family_named(specification, aliased ? constant(call.text)->name : call.text);
  if (agent) {
    result.agent = term(*agent);
    check_performer(specification, result, agent->span);
  } else if (family != nullptr) {
    result.agent = term(call);
    // A family's bare name stands for each of its members.
    while (result.agent->arguments.size() < family->arguments.size()) {
      result.agent->arguments.push_back(
          Expr::variable(fmt::format("{}{}", place_.property ? "_#" : "I", ++anonymous_)));
    }
    check_performer(specification, result, call.span);
    return result;
  }
  result.name = call.text;
  if (!call.parts.empty()) result.arguments = term(call).arguments;
  std::optional<Diagnostic> misfit;
  for (const std::size_t index : actions_named(vocabulary_, call.text)) {
    const Action& action = specification.actions[index];
    if (!performs(specification, action.agent, result)) continue;
    if (result.arguments && call.parts.size() != action.domains.size()) continue;
    Scope checker(vocabulary_, {.property = true});
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
      checker.check_value((*result.arguments)[i], action, i, call.parts[i].span);
    }
    if (!checker.stray) return result;
    misfit = checker.stray;
  }
  if (!misfit) {
    check_rule_name(vocabulary_, result, call.span);
  } else if (place_.property) {
    stray = misfit;
  } else {
    throw InputError({*misfit});
  }
  return result;
}

}  // namespace warrant::agents
