// Queries, outcomes, goals, and the plans that are made of them.
#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {
namespace {

void flatten(const Phrase& plan, std::vector<const Phrase*>& steps) {
  if (plan.kind != Phrase::Kind::sequence) return steps.push_back(&plan);
  for (const Phrase& part : plan.parts) flatten(part, steps);
}

// Whether the paper's language has the action.
bool is_propositional(const Specification& specification, const Action& action) {
  const auto is_plain = [&](const Literal& literal) {
    return is_proposition(specification.predicates[literal.atom.predicate]);
  };
  return action.domains.empty() && std::ranges::all_of(action.clauses, [&](const Clause& clause) {
           return has_only_literals(clause.precondition) &&
                  std::ranges::all_of(literals_of(clause.precondition), is_plain) &&
                  std::ranges::all_of(std::views::join(clause.outcomes), is_plain);
         });
}

bool is_self(const Phrase& phrase, const Scope::Place& place) {
  return phrase.is_name() && phrase.text == "self" && place.constants.contains("self");
}

// Whether it is an agent, or a value of a domain or a predicate.
bool is_known_value(const Vocabulary& vocabulary, const Expr& value) {
  const auto has_it = [&](const Domain& domain) { return domain.contains(value); };
  const auto defines = [&](const auto& entry) { return entry.second.domain && has_it(*entry.second.domain); };
  const auto takes = [&](const Predicate& predicate) { return std::ranges::any_of(predicate.domains, has_it); };
  return std::ranges::any_of(vocabulary.definitions, defines) ||
         std::ranges::any_of(vocabulary.specification.predicates, takes);
}

// Which of = != < <= > >= the sign stands for.
std::string relation(const std::string& sign) {
  if (source::is_one_of(sign, {"==", "=:=", "is"})) return "=";
  if (source::is_one_of(sign, {"\\=", "\\==", "=\\="})) return "!=";
  return sign == "=<" ? "<=" : sign;
}

}  // namespace

Query Scope::comparison(const Phrase& phrase) {
  Query result{Query::Kind::comparison, {}, relation(phrase.text), terms(phrase)};
  for (std::size_t side = 0; side < 2; ++side) {
    const Phrase& written = phrase.parts[side];
    const Phrase& other = phrase.parts[1 - side];
    Expr& operand = result.arguments[side];
    if (source::calculates(phrase, side)) {
      require_number(operand, written.span);
      // `is`, `=:=` and `=\=` take only numbers, and never bind what they calculate.
      if (operand.kind == Expr::Kind::variable && !is_order(result))
        operand = {Expr::Kind::operation, "+", {operand, Expr::of(0)}};
    }
    if (!in_head_ && is_self(other, place_)) require_agent(written, operand);
    // A name that a quantifier's variable is compared with must be one of its values.
    const bool quantified = place_.constants.contains(other.text) && !place_.constants.contains(written.text);
    if (!place_.property || in_head_ || !quantified || operand.kind != Expr::Kind::symbol) continue;
    const Diagnostic never{written.span, fmt::format("`{}` is never `{}`", other.text, written.span.text())};
    Binding any;
    note_stray(written.span, match(operand, result.arguments[1 - side], any) ? std::nullopt : std::optional(never));
  }
  return result;
}

// `X in {a, b}` compares `X` with each name. A set may be wider than the quantifier, by constants of the program.
void Scope::check_members(const Phrase& membership, const Expr& element) {
  const Phrase& subject = membership.parts[0];
  const bool self = is_self(subject, place_);
  if (!self && (!place_.property || in_head_ || !place_.constants.contains(subject.text))) return;
  for (const Phrase& member : membership.parts[1].parts) {
    if ((member.kind != Phrase::Kind::call && member.kind != Phrase::Kind::string) || named_domain(member)) continue;
    Domain values;
    gather_values(member, values);
    if (self) {
      for (const Expr& name : values) require_agent(member, name);
    } else if (definition(member) == nullptr && !place_.constants.contains(member.text)) {
      const bool known =
          values.contains(element) || (member.parts.empty() && vocabulary_.constants.contains(member.text)) ||
          std::ranges::all_of(values, [&](const Expr& value) { return is_known_value(vocabulary_, value); });
      const Diagnostic never{member.span, fmt::format("`{}` is never `{}`", subject.text, member.span.text())};
      note_stray(member.span, known ? std::nullopt : std::optional(never));
    }
  }
}

Query Scope::leaf(const Phrase& phrase) {
  const std::string& name = phrase.text;
  if (phrase.kind == Phrase::Kind::comparison) return comparison(phrase);
  if (phrase.kind == Phrase::Kind::membership) {
    const Phrase& range = phrase.parts[1];
    Query result{Query::Kind::membership, {}, range.text, {term(phrase.parts[0])}, 0, domain(range)};
    if (!named_domain(range)) result.name = describe(*result.domain);
    if (range.kind == Phrase::Kind::set) check_members(phrase, result.arguments[0]);
    return result;
  }
  if (phrase.span.text() == name && source::is_variable(phrase) &&
      (place_.prolog || name == "_" || visible_.contains(name) || place_.constants.contains(name)))
    refuse(phrase.span, "`{}` is a variable, which cannot stand for a belief or a goal",
           "make it an argument, as in `holds({})`", name);
  if (source::is_type_test(phrase) && (place_.prolog || !vocabulary_.file->own.contains(phrase.title())))
    return {Query::Kind::type_test, {}, name, terms(phrase)};
  const std::size_t index = predicate(name, phrase.parts.size(), phrase.span);
  Predicate& symbol = specification_.predicates[index];
  if (place_.used && !is_proposition(symbol)) specification_.flagged = false;
  symbol.called |= place_.prolog && asking_;
  if (place_.agent && !symbol.agent && !place_.property) specification_.agents[*place_.agent].shared.insert(index);
  const bool takes_anything = vocabulary_.procedures.contains(index);
  return {Query::Kind::atom, {}, name, takes_anything ? terms(phrase) : arguments(phrase, symbol), index};
}

Query Scope::formula(const Phrase& phrase) {
  if (phrase.kind < Phrase::Kind::negation) {
    Query result = leaf(phrase);
    if (place_.prolog) result.failure = Query::Failure::fatal;
    if (result.kind != Query::Kind::atom) extend("a comparison", phrase.span, true);
    if (in_head_ && std::ranges::any_of(result.arguments, has_operation))
      refuse(phrase.span, "arithmetic cannot be matched", "match the test with a variable in its place");
    return result;
  }
  Query result{phrase.kind == Phrase::Kind::negation      ? Query::Kind::negation
               : phrase.kind == Phrase::Kind::conjunction ? Query::Kind::conjunction
                                                          : Query::Kind::disjunction};
  // In Prolog, a variable that first occurs under a negation is another one after it.
  const bool encloses = place_.prolog && asking_ && !in_head_ && result.kind == Query::Kind::negation;
  const Binding outer = encloses ? visible_ : Binding();
  for (const Phrase& part : phrase.parts) result.operands.push_back(formula(part));
  if (encloses) visible_ = outer;
  return result;
}

Query Scope::query(const Phrase& phrase) {
  ++part_;
  asking_ = true;
  Query result = normal_form(formula(phrase), false);
  asking_ = false;
  ++part_;
  return result;
}

Query Scope::literals(const Phrase& phrase, std::string_view what) {
  Query result = normal_form(formula(phrase), false);
  if (has_only_literals(result)) return result;
  refuse(phrase.span, "{} can hold only atoms and their negations", "", what);
}

Query Scope::aim(const Phrase& phrase, bool is_head) {
  const bool outer = std::exchange(in_head_, in_head_ || is_head);
  Query result = literals(phrase, "a goal");
  in_head_ = outer;
  if (place_.property) return result;
  const std::vector<Literal> parts = literals_of(result);
  if (parts.size() > 1) extend("a conjunctive goal", phrase.span);
  for (const Literal& literal : parts) {
    Predicate& predicate = specification_.predicates[literal.atom.predicate];
    predicate.wanted = vocabulary_.mentions[predicate.name].asked = true;
  }
  return result;
}

Step Scope::step(const Phrase& phrase, const Names& bound) {
  using enum Phrase::Kind;
  Step result{.span = phrase.span};
  if (phrase.kind == tail) refuse(phrase.span, "`...` can only end the head or the body of a PR-rule");
  if (phrase.kind == call) {
    result.action = action(phrase);
    result.name = phrase.text;
    result.arguments = arguments(phrase, specification_.actions[result.action]);
    if (place_.used && specification_.flagged)
      specification_.flagged = is_propositional(specification_, specification_.actions[result.action]);
  } else if (phrase.kind == adoption || phrase.kind == abandonment) {
    result.kind = phrase.kind == adoption ? Step::Kind::adoption : Step::Kind::abandonment;
    result.name = phrase.kind == adoption ? "AdoptGoal" : "DropGoal";
    result.condition = aim(phrase.parts[0]);
    if (literals_of(result.condition).empty()) refuse(phrase.span, "`true` is not a goal");
    extend(result.name, phrase.span);
  } else {
    result.kind = phrase.kind == test   ? Step::Kind::test
                  : phrase.kind == loop ? Step::Kind::loop
                                        : Step::Kind::conditional;
    const Binding outer = visible_;
    result.condition = query(phrase.parts[0]);
    for (std::size_t branch = 1; branch < phrase.parts.size(); ++branch) {
      (branch == 1 ? result.body : result.otherwise) = plan(phrase.parts[branch]);
      if (!in_head_) visible_ = outer;
    }
    return result;
  }
  const Names unbound = without(variables_of(result.arguments, result.condition), bound);
  if (in_head_ || unbound.empty()) return result;
  refuse(phrase.span, "nothing gives the variable `{}` a value here",
         "bind it in the rule's guard or in an earlier test; what `if` and `while` bind ends with their branch",
         spelling(*unbound.begin()));
}

// Names are looked up from the first step on. Then, from the last step back, each test learns what is read after it.
Plan Scope::plan(const Phrase& phrase, bool* tail) {
  std::vector<const Phrase*> parts;
  flatten(phrase, parts);
  if (tail != nullptr && !parts.empty() && parts.back()->kind == Phrase::Kind::tail) {
    extend("a plan's tail", parts.back()->span);
    *tail = true;
    parts.pop_back();
  }
  auto steps = mapped(parts, [&](const Phrase* part) {
    Names bound;
    for (const auto& entry : visible_) bound.insert(entry.second.name);
    return std::pair(step(*part, bound), bound);
  });
  Plan result(steps.size());
  Names later;
  for (std::size_t i = steps.size(); i-- > 0;) {
    auto& [next, bound] = steps[i];
    next.shape = normal_form(next.condition, true);
    if (in_head_) {
      next.condition = next.shape;
    } else if (next.kind != Step::Kind::call && next.kind < Step::Kind::adoption) {
      const Names& readers = next.kind == Step::Kind::test ? later : variables_of(next.body);
      next.binds = bind(next.condition, bound, {}, readers, next.span);
    }
    result[i] = finish(std::move(next));
    later.insert(result[i]->variables.begin(), result[i]->variables.end());
    if (!place_.property) vocabulary_.plan_bytes += result[i]->text.size();
    if (vocabulary_.plan_bytes > max_source_bytes * 2)
      refuse(result[i]->span, "the nested plans here, written out, are larger than the limit of 128 MB");
  }
  return result;
}

Plan Scope::head(const Phrase& phrase, bool& tail) {
  in_head_ = true;
  Plan result = plan(phrase, &tail);
  in_head_ = false;
  return result;
}

}  // namespace warrant::agents
