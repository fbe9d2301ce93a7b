// Predicates, actions and agents.
#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

// `step` is what follows the family's name and a dot, if anything does.
[[noreturn]] void refuse_family(const Expr& member, const std::string& step, const Span& span) {
  const std::string any = to_string(member.name, std::vector(member.arguments.size(), Expr::variable("_")));
  refuse(span, "there is no agent `{0}`, only a family of that name", "{1}", member.name,
         step.empty()
             ? fmt::format("name a member, as in `{}`", to_string(member))
             : fmt::format("write `{0}.{2}` for one member, `{1}.{2}` for any, or a variable in place of `_` for each",
                           to_string(member), any, step));
}

// Those whose names the pattern matches, of which there must be one.
std::vector<std::size_t> agents_matching(const std::vector<Agent>& agents, const Expr& pattern, const Span& span,
                                         const std::string& step = {}) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < agents.size(); ++index) {
    if (Binding any; agents[index].name && match(pattern, *agents[index].name, any)) found.push_back(index);
  }
  if (!found.empty()) return found;
  for (const Agent& agent : agents) {
    if (agent.name && agent.name->name == pattern.name && pattern.arguments.empty())
      refuse_family(*agent.name, step, span);
  }
  const auto known = mapped(agents, [](const Agent& agent) { return agent.name ? to_string(*agent.name) : ""; });
  const std::string name = to_string(pattern);
  refuse(span, "there is no agent `{0}`", "{1}", name,
         suggestion(name, known, "a party with no program is declared as `agent NAME {}`"));
}

std::optional<Diagnostic> outside_domain(const Expr& value, const Symbol& symbol, std::size_t index, const Span& span) {
  const Domain& domain = symbol.domains[index];
  const auto matches = [&](const Expr& member) {
    Binding any;
    return match(value, member, any);
  };
  if (is_value(value) ? domain.contains(value) : std::ranges::any_of(domain, matches)) return std::nullopt;
  return Diagnostic{
      span, fmt::format("`{}` is never argument {} of `{}`", to_string(value), index + 1, symbol.name),
      fmt::format("its {} values are {}", symbol.declared ? "declared" : "possible", describe(domain, 100))};
}

[[noreturn]] void refuse_atom(const Specification& program, const std::string& name, std::size_t arity,
                              const Span& span) {
  const auto other = std::ranges::find(program.predicates, name, &Predicate::name);
  refuse(span, "the program has no atom `{0}`", "{1}", span.text(),
         other == program.predicates.end() ? suggestion(name, mapped(program.predicates, &Predicate::name))
         : other->domains.size() != arity
             ? fmt::format("`{}` takes {} arguments", name, other->domains.size())
             : fmt::format("it is one agent's own: write `B({}{})`", prefix(program, other->agent, ", "), span.text()));
}

}  // namespace

void Scope::extend(std::string what, const Span& span, bool if_used) {
  if (place_.property) return;
  if (!specification_.extension) specification_.extension = {span, std::move(what)};
  if (place_.used || !if_used) specification_.flagged = false;
}

void Scope::label(const std::string& name, const std::string& kind, const Span& span) {
  const std::string& earlier = vocabulary_.labels.try_emplace(name, kind).first->second;
  if (earlier != kind) refuse(span, "`{}` names both {} and {}", "give one of them another name", name, earlier, kind);
}

std::size_t Scope::predicate(const std::string& name, std::size_t arity, const Span& span) {
  mention(name, span);
  auto& table = vocabulary_.predicates;
  const bool has_agents = !vocabulary_.agent_names.empty();
  const auto owner = has_agents && (!place_.shared || is_mailbox(name, arity)) ? place_.agent : std::nullopt;
  for (const auto agent : {owner, std::optional<std::size_t>()}) {
    if (const auto found = table.find({agent, name, arity}); found != table.end()) return found->second;
  }
  if (place_.property) refuse_atom(specification_, name, arity, span);
  // Commas are optional, so `NOT p` would be two entries, and the outcome `NOT(p)` would delete nothing.
  if (arity < 2 && source::is_one_of(name, {"NOT", "Not", "AND", "And", "OR", "Or"}))
    refuse(span, "`{}` is no keyword here", "write it in small letters", name);
  if (!owner && has_agents && is_mailbox(name, arity))
    refuse(span, "each agent has its own `{}`, so it cannot be named outside one", "", name);
  for (const auto agent : {owner, std::optional<std::size_t>()}) {
    const auto other = table.lower_bound({agent, name, 0});
    if (other == table.end() || std::get<0>(other->first) != agent || std::get<1>(other->first) != name) continue;
    const Predicate& first = specification_.predicates[other->second];
    if (!first.declared && (place_.prolog || is_mailbox(name, arity))) continue;
    if (is_mailbox(name, arity) && is_mailbox(name, first.domains.size())) continue;  // messages differ in length
    refuse(span, "`{}` has {} arguments here and {} on line {}", "", name, arity, first.domains.size(),
           first.span.line());
  }
  if (arity > 0) extend("a predicate with arguments", span, true);
  const auto mailbox = vocabulary_.mailboxes.find({owner, name, arity});
  specification_.predicates.push_back({mailbox != vocabulary_.mailboxes.end()
                                           ? mailbox->second
                                           : Symbol{name, owner, std::vector<Domain>(arity), false, span}});
  return table[{owner, name, arity}] = specification_.predicates.size() - 1;
}

std::size_t Scope::action(const Phrase& call) {
  const Vocabulary::Key key{place_.agent, call.text, call.parts.size()};
  if (const auto found = vocabulary_.actions.find(key); found != vocabulary_.actions.end()) return found->second;
  std::vector<Action>& actions = specification_.actions;
  if (place_.property)
    refuse(call.span, "the program has no action `{0}`", "{1}", call.span.text(),
           suggestion(call.text, mapped(actions, &Action::name)));
  label(call.text, place_.agent ? "an action" : "an event", call.span);
  std::optional<std::size_t> send;
  if (is_broadcast(call)) {
    if (call.parts.size() < 2 || vocabulary_.agent_names.empty())
      refuse(call.span, "`Broadcast` needs a domain of the file's agents, and a message",
             "write `Broadcast(agents, hello)`");
    send = action({call.kind, "Send", call.parts, 0, call.span});
  }
  if (!call.parts.empty()) extend("an action with arguments", call.span, true);
  actions.push_back({{call.text, place_.agent, std::vector<Domain>(call.parts.size()), false, call.span, send}});
  if (is_sending(call.text, call.parts.size()) && place_.agent) add_sending(actions.back());
  // The declared range of a message holds however it is sent.
  if (send && actions[*send].declared) {
    actions.back().declared = true;
    actions.back().domains = actions[*send].domains;
    actions.back().domains[0].clear();
  }
  return vocabulary_.actions[key] = actions.size() - 1;
}

// `Send(to, ...)` is a belief update with a clause for each receiver. The sender keeps `sent` if it ever names that.
void Scope::add_sending(Action& send) {
  const std::vector<Agent>& agents = specification_.agents;
  const std::size_t arity = send.domains.size();
  for (std::size_t receiver = 0; receiver < agents.size(); ++receiver) {
    Clause& clause = send.clauses.emplace_back(Clause{.outcomes = {{}}, .span = send.span});
    for (std::size_t i = 0; i < arity; ++i) clause.parameters.push_back(Expr::variable(fmt::format("M{}", i)));
    if (const std::optional<Expr>& name = agents[receiver].name) {
      Atom received{Scope(vocabulary_, {receiver}).predicate("received", arity, send.span), clause.parameters};
      received.arguments[0] = *agents[*place_.agent].name;
      clause.parameters[0] = *name;
      clause.outcomes[0].push_back({std::move(received)});
    } else {
      predicate("sent", arity, send.span);
    }
  }
}

bool Scope::is_broadcast(const Phrase& call) const {
  return vocabulary_.broadcasts && call.text == "Broadcast" && !place_.prolog;
}

Domain Scope::members_of(const Phrase& group) {
  Domain members;
  for (const Agent& agent : specification_.agents) {
    if (agent.name && group.is_name() && agent.name->name == group.text) members.insert(*agent.name);
  }
  if (members.empty()) members = *domain(group);
  if (const DomainPtr named = named_domain(group); named && *named != members)
    refuse(group.span, "`{}` names both a family and another domain", "give one of them another name", group.text);
  return members;
}

// The first argument of a `Broadcast`, as one value. Given the action, it adds a clause for that value.
Expr Scope::group(const Phrase& phrase, Action* broadcast) {
  const std::vector<Agent>& agents = specification_.agents;
  if (broadcast == nullptr && phrase.is_name() && phrase.text == "_") return term(phrase);
  Domain members = members_of(phrase);
  const std::string text = phrase.is_name() ? phrase.text : describe(members);
  const Expr& name = vocabulary_.groups.try_emplace(members, Expr{Expr::Kind::symbol, text}).first->second;
  if (broadcast == nullptr || !broadcast->domains[0].insert(name).second) return name;
  const Action& send = specification_.actions[*broadcast->send];
  Clause& clause = broadcast->clauses.emplace_back(Clause{send.clauses[0].parameters, {}, {{}}, phrase.span});
  clause.parameters[0] = name;
  for (std::size_t index = 0; index < agents.size(); ++index) {
    if (members.erase(*agents[index].name) == 0 || index == place_.agent) continue;
    if (send.declared) note_stray(phrase.span, outside_domain(*agents[index].name, send, 0, phrase.span));
    clause.receivers.push_back(index);
  }
  if (!members.empty()) agents_matching(agents, *members.begin(), phrase.span);
  return name;
}

void Scope::note_stray(const Span& span, const std::optional<Diagnostic>& error) {
  if (error && !place_.property) throw InputError({*error});
  if (!error || !vocabulary_.strays.contains(span.begin)) vocabulary_.strays[span.begin] = error;
}

// The last of a family may well name `next(I + 1)`, which is nobody.
void Scope::require_agent(const Phrase& phrase, const Expr& term) const {
  const Names& agents = vocabulary_.agent_names;
  const auto is_numeral = [](const Phrase& index) { return index.kind == Phrase::Kind::number; };
  if (!agents.empty() && is_value(term) &&
      (std::ranges::all_of(phrase.parts, is_numeral) || !agents.contains(phrase.text)))
    agents_matching(specification_.agents, term, phrase.span);
}

std::vector<Expr> Scope::arguments(const Phrase& call, Symbol& symbol, bool pattern) {
  const bool sending = is_sending(call.text, call.parts.size());
  const bool message = sending || symbol.send || is_mailbox(call.text, call.parts.size());
  std::vector<Expr> terms;
  for (const Phrase& part : call.parts) {
    const std::size_t index = terms.size();
    const std::size_t index_uses = index_uses_;
    // A word of a message, or a declared value, is a constant even if a domain has its name.
    const bool word =
        source::is_variable(part)
            ? message && index == 0 && vocabulary_.agent_names.contains(part.text)
            : message || (symbol.declared && symbol.domains[index].contains({Expr::Kind::symbol, part.text}));
    const bool to_group = symbol.send && index == 0;
    const Expr& argument =
        terms.emplace_back(to_group ? group(part, place_.property ? nullptr : &static_cast<Action&>(symbol))
                                    : term(part, word && part.is_name() && !place_.prolog));
    if (index == 0 && !to_group &&
        (sending || (message && !place_.property && !vocabulary_.file->own.contains(call.title()))))
      require_agent(part, argument);
    if ((pattern || in_head_) && has_operation(argument))
      refuse(part.span, "arithmetic cannot be matched", "use a variable here, and an equation in the guard");
    // A family's index differs from agent to agent, so a branch that one never takes may stray.
    const bool constant = is_value(argument) && index_uses == index_uses_;
    if (place_.property ? argument.kind != Expr::Kind::variable : symbol.declared && constant) {
      note_stray(part.span, outside_domain(argument, symbol, index, part.span));
    } else if (!symbol.declared && is_value(argument)) {
      symbol.domains[index].insert(argument);
    } else if (symbol.declared && argument.kind == Expr::Kind::variable && !(place_.prolog && asking_)) {
      // A variable that a branch of Prolog leaves unbound is not confined to the range of another branch.
      Type& type = types_.try_emplace(argument.name, Type{part_}).first->second;
      if (type.part == part_) type.values.insert(symbol.domains[index].begin(), symbol.domains[index].end());
    }
  }
  return terms;
}

std::size_t Scope::agent(const Expr& name, const Span& span) const {
  return agents_matching(specification_.agents, name, span).front();
}

Activity Scope::activity(const std::optional<Phrase>& agent, const Phrase& call) {
  const std::vector<Agent>& agents = specification_.agents;
  const auto alias = call.parts.empty() ? place_.constants.find(call.text) : place_.constants.end();
  const std::string& word = alias == place_.constants.end() ? call.text : alias->second.name;
  if (!agent && vocabulary_.agent_names.contains(word)) {
    Expr name = term(call, call.parts.empty());
    // A family's bare name stands for each of its members.
    const Agent& member = *std::ranges::find(agents, word, [](const Agent& other) { return other.name->name; });
    while (name.arguments.size() < member.name->arguments.size())
      name.arguments.push_back(Expr::variable(fmt::format("{}{}", place_.property ? "_#" : "I", ++anonymous_count_)));
    agents_matching(agents, name, call.span);
    return {name};
  }
  Activity result{agent ? std::optional(term(*agent, agent->parts.empty())) : std::nullopt, call.text};
  const auto argument = [&](const Phrase& part) {
    return is_broadcast(call) && &part == call.parts.data() ? group(part, nullptr) : term(part);
  };
  if (!call.parts.empty()) result.arguments = mapped(call.parts, argument);
  // With no agent named, the events and every agent may perform it.
  std::vector<std::optional<std::size_t>> performers(agent ? 0 : 1);
  for (std::size_t index = 0; !agent && index < agents.size(); ++index) performers.emplace_back(index);
  if (agent)
    std::ranges::copy(agents_matching(agents, *result.agent, agent->span, std::string(call.span.text())),
                      std::back_inserter(performers));
  std::optional<Diagnostic> error;
  for (const std::optional<std::size_t>& performer : performers) {
    if (performer && !result.arguments && vocabulary_.rules.contains({*performer, call.text})) return result;
    const auto& table = vocabulary_.actions;
    const auto last = table.upper_bound({performer, call.text, result.arguments ? call.parts.size() : SIZE_MAX});
    for (auto at = table.lower_bound({performer, call.text, call.parts.size()}); at != last; ++at) {
      error.reset();
      for (std::size_t i = 0; i < call.parts.size() && !error; ++i)
        error = outside_domain((*result.arguments)[i], specification_.actions[at->second], i, call.parts[i].span);
      if (error) continue;
      note_stray(call.span, {});
      return result;
    }
  }
  note_stray(call.span, error);
  if (error) return result;
  refuse(call.span, "the program has no action or rule `{0}`", "{1}", to_string(result),
         suggestion(call.text, names_in(vocabulary_.labels)));
}

}  // namespace warrant::agents
