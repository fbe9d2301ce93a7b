#include "encoders/fievel/scope.hpp"

#include <array>
#include <ranges>

#include "encoders/temporal/syntax.hpp"

namespace warrant::fievel {
namespace {

using Kind = Condition::Kind;

constexpr std::int64_t max_deadline = 1'000;
// Those about obligations come first, in the order of `Phase`.
constexpr std::array<std::string_view, 8> predicates{"inactive",  "unfired",  "activated", "violated",
                                                     "fulfilled", "assigned", "happens",   "done"};

Phase phase_named(std::string_view name) {
  return static_cast<Phase>(std::ranges::find(predicates, name) - predicates.begin());
}

Condition compound(Kind kind, const Span& span, Condition part) {
  Condition result{kind, span};
  result.parts.push_back(std::move(part));
  return result;
}

Relation relation_of(std::string_view text) {
  if (text == "!=") return {.less = true, .greater = true};
  return {text.starts_with('<'), text.ends_with('='), text.find('>') != std::string_view::npos};
}

}  // namespace

std::vector<const Reference*> by_attribute(const Reference& pattern, const Signature& signature) {
  std::vector<const Reference*> arguments(signature.attributes.size());
  for (const Reference& argument : pattern.arguments) {
    require(!argument.label.text.empty(), argument.span, "write this argument as `ATTRIBUTE = VALUE`");
    const std::size_t place = find_named(signature.attributes, argument.label, "attribute");
    require(arguments[place] == nullptr, argument.label.span, "`{}` already has a value", "", argument.label.text);
    arguments[place] = &argument;
  }
  return arguments;
}

std::vector<std::size_t> Vocabulary::ancestors(std::size_t sort) const {
  std::vector<std::size_t> line{sort};
  while (sorts[line.back()].parent) line.push_back(*sorts[line.back()].parent);
  return line;
}

Individual Vocabulary::intern(const std::string& text, std::size_t root, std::optional<std::int64_t> number) {
  const auto [entry, fresh] = by_name.try_emplace(text, static_cast<Individual>(roots.size()));
  if (fresh) {
    individuals.push_back(text);
    numbers.push_back(number.value_or(entry->second));
    roots.push_back(root);
  }
  return entry->second;
}

double Vocabulary::count(const std::vector<Attribute>& attributes) const {
  double product = 1;
  for (const Attribute& attribute : attributes) product *= static_cast<double>(sorts[attribute.sort].members.size());
  return product;
}

std::size_t Vocabulary::inhabited_sort(const Name& given) {
  const std::size_t sort = find_named(sorts, given, "sort");
  if (sort == integer_sort && !lists_integers) {
    warn(given.span, "`INT` has only the integers that its subtypes list", "name a subtype, or list `INT = {...};`");
  }
  const char* example = root_of(sort) == integer_sort ? "1..3" : "first, second";
  require(!sorts[sort].members.empty(), given.span, "the sort `{}` has no individuals",
          "list them: `individuals: {} = {{{}}};`", given.text, example);
  return sort;
}

void Vocabulary::warn(const Span& where, const std::string& message, const std::string& hint) {
  if (std::ranges::count(warnings, message, &Diagnostic::message) > 0) return;
  warnings.push_back({where, message, hint, Diagnostic::Severity::warning});
}

void Scope::push(const std::vector<Attribute>& attributes, bool open, const Name& variable) {
  if (!variable.text.empty()) symbols_.push_back({variable.text, size_, {}, &attributes});
  for (const Attribute& attribute : attributes) {
    if (open) symbols_.push_back({attribute.name, size_, attribute.sort});
    ++size_;
  }
}

void Scope::push_open_value(const Attribute& attribute) {
  symbols_.push_back({attribute.name, size_++, attribute.sort, nullptr, {}, find(attribute.name) != nullptr});
}

std::vector<Binder> Scope::bind(const std::vector<written::Typed>& binders) {
  const std::vector<std::string> statuses = mapped(known_.statuses, &Signature::name);
  return mapped(binders, [&](const written::Typed& given) {
    const auto& [variable, range] = given;
    require(variable.text != "activation", variable.span, "this word is reserved");
    Binder binder{std::ranges::count(statuses, range.text) > 0, 0, variable.text};
    if (binder.over_status) {
      binder.range = find_named(known_.statuses, range, "status function");
      push(known_.statuses[binder.range].attributes, false, variable);
      symbols_.back().status = binder.range;
      choices_ *= known_.count(known_.statuses[binder.range].attributes);
    } else {
      binder.range = find_named(known_.sorts, range, "sort or status function", statuses);
      push({{variable.text, known_.inhabited_sort(range)}}, true);
      choices_ *= static_cast<double>(known_.sorts[binder.range].members.size());
    }
    require(choices_ <= 1e7 && size_ <= 1000, variable.span, "too many quantifiers are nested here",
            "together they may bind 1,000 attributes, which may take 10,000,000 values");
    return binder;
  });
}

const Scope::Symbol* Scope::find(const std::string& name) const {
  const auto found = std::ranges::find(symbols_.rbegin(), symbols_.rend(), name, &Symbol::name);
  return found == symbols_.rend() ? nullptr : &*found;
}

Scope::Sorted Scope::term(const Reference& given) {
  if (given.number) {
    return {{true, known_.intern(std::to_string(*given.number), integer_sort, given.number)}, integer_sort};
  }
  // The paper writes `subject(p)` beside `p.subject`.
  const bool applied =
      given.is_unary() && given.arguments[0].is_word() && find(given.arguments[0].head.text) != nullptr;
  require(applied || given.arguments.empty(), given.span, "expected an individual or a variable");
  const auto& [name, where] = applied ? given.arguments[0].head : given.head;
  const Name& field = applied ? given.head : given.field;
  const Symbol* symbol = find(name);
  if (symbol != nullptr && symbol->fields != nullptr) {
    require(!field.text.empty(), where, "`{}` is no individual", "name one of its attributes, as in `{}.ATTRIBUTE`",
            name);
    const std::size_t place = find_named(*symbol->fields, field, "attribute");
    return {{false, symbol->place + static_cast<std::uint32_t>(place)}, (*symbol->fields)[place].sort};
  }

  const auto individual = known_.by_name.find(name);
  if (symbol == nullptr && individual == known_.by_name.end()) {
    std::vector<std::string> names = known_.individuals;
    for (const Symbol& other : symbols_) names.push_back(other.name);
    refuse(where, "there is no variable or individual `{}` here", "{1}", name, suggestion(name, names));
  }
  require(field.text.empty(), field.span, "`{}` has no attributes", "", name);
  if (symbol == nullptr) return {{true, individual->second}, known_.roots[individual->second]};
  require(!symbol->ambiguous, where, "`{}` may be that of the source, or the target's `any`",
          "for the source's, write `SOURCE s [... s.{} ...]`; for the target's, rename it", name);
  if (individual != known_.by_name.end() && known_.roots[individual->second] == known_.root_of(*symbol->sort)) {
    known_.warn(where, fmt::format("`{}` is a variable here, and not the individual of that name", name),
                "rename one of the two");
  }
  return {{false, symbol->place}, *symbol->sort};
}

Operand Scope::value_of(const Reference& given, const Attribute& attribute, bool exact) {
  const auto [operand, sort] = term(given);
  const Sort& wanted = known_.sorts[attribute.sort];
  if (operand.constant) {
    require(std::ranges::binary_search(wanted.members, operand.index), given.span,
            "`{}` takes an individual of `{}`, and `{}` is none", "", attribute.name, wanted.name,
            known_.individuals[operand.index]);
    return operand;
  }
  const std::size_t bound = exact ? attribute.sort : known_.root_of(attribute.sort);
  require(std::ranges::count(known_.ancestors(sort), bound) > 0, given.span,
          "`{}` has the sort `{}`, but is given a term of the sort `{}`", "", attribute.name, wanted.name,
          known_.sorts[sort].name);
  return operand;
}

Pattern Scope::Symbol::as_pattern(std::size_t type) const {
  Pattern instance{type};
  for (std::uint32_t i = 0; i < fields->size(); ++i) instance.arguments.push_back({false, place + i});
  return instance;
}

Pattern Scope::pattern(std::size_t type, const Reference& given, const Signature& signature, Omission omission,
                       bool whole) {
  Pattern result{type};
  for (const Reference* argument : by_attribute(given, signature)) {
    const Attribute& attribute = signature.attributes[result.arguments.size()];
    require(argument != nullptr || !whole, given.span, "`{}` needs a value for `{}`", "", signature.name,
            attribute.name);
    result.arguments.push_back(argument == nullptr ? Operand{} : value_of(*argument, attribute, whole));
  }
  for (std::size_t place = 0; place < result.arguments.size(); ++place) {
    omission.attribute = signature.attributes[place];
    if (result.arguments[place].index == anyone) note(omission, result);
  }
  return result;
}

Pattern Scope::status(const Reference& given, bool whole) {
  require(given.is_call(), given.span, "expected a status function");
  const Symbol* instance = find(given.head.text);
  if (instance != nullptr && instance->status && given.is_word()) return instance->as_pattern(*instance->status);
  const std::size_t type = find_named(known_.statuses, given.head, "status function");
  return pattern(type, given, known_.statuses[type], {given.span, type}, whole);
}

Pattern Scope::event(Reference given, const Reference* actor) {
  require(given.is_call(), given.span, "expected an event");
  const std::size_t type = find_named(known_.events, given.head, "event");
  if (actor != nullptr) {
    require(known_.events[type].action, given.span, "`{}` has no actor", "use `happens`", given.head.text);
    given.arguments.emplace_back(*actor).label = {"actor", actor->span};
  }
  return pattern(type, given, known_.events[type], {given.span});
}

std::size_t Scope::obligation_named(const Reference& given, const Symbol* instance) const {
  const std::string& head = instance != nullptr ? known_.statuses[*instance->status].name : given.head.text;
  if (!given.is_call())
    return find_named(known_.obligations, {head + '.' + given.field.text, given.span}, "obligation");
  const auto shortened = [](const Obligation& one) { return Signature{one.name.substr(one.name.find('.') + 1)}; };
  const std::vector<Signature> short_names = mapped(known_.obligations, shortened);
  require(std::ranges::count(short_names, head, &Signature::name) <= 1, given.span,
          "several status functions have an obligation `{}`", "write `STATUS.{}`", head);
  return find_named(short_names, given.head, "obligation");
}

Pattern Scope::duty(const Reference& given, Phase phase) {
  require(!given.number, given.span, "expected an obligation");
  const Symbol* instance = find(given.head.text);
  if (instance != nullptr && (!instance->status || given.is_call())) instance = nullptr;
  const std::size_t type = obligation_named(given, instance);
  require(!obligation || type < *obligation, given.span,
          "an obligation's conditions may read only the obligations declared above it");
  if (instance != nullptr) {
    require(given.arguments.empty(), given.span, "`{}` already fixes the key", "", given.head.text);
    return instance->as_pattern(type);
  }

  const Obligation& norm = known_.obligations[type];
  for (const Reference& argument : given.arguments) {
    const auto attribute = std::ranges::find(norm.attributes, argument.label.text, &Attribute::name);
    require(attribute == norm.attributes.end() || attribute->in_key, argument.label.span,
            "an obligation is known by its key, and `{1}` is not in it", "write `exists p in {} (p.{} = ... and ...)`",
            known_.statuses[norm.status].name, argument.label.text);
  }
  return pattern(type, given, norm, {given.span, norm.status, phase == Phase::inactive});
}

Condition Scope::condition(const Expression& given) {
  if (temporal::is_operator(given)) {
    const auto parts = mapped(given.operands, std::bind_front(&Scope::condition, this));
    return {.kind = Kind::linear, .span = given.span, .parts = parts, .word = given.name};
  }
  if (const auto* atom = std::any_cast<written::Atom>(&given.detail)) {
    if (!atom->binders.empty()) return quantifier(given, *atom);
    if (atom->terms.empty()) return temporal_operator(given);
    if (atom->terms.size() == 1) return predicate(given.span, atom->terms[0]);
    return comparison(given.span, relation_of(given.name), atom->terms[0], atom->terms[1]);
  }
  static const std::map<Expression::Kind, Kind> kinds{{Expression::Kind::negation, Kind::negation},
                                                      {Expression::Kind::conjunction, Kind::conjunction},
                                                      {Expression::Kind::disjunction, Kind::disjunction},
                                                      {Expression::Kind::implication, Kind::implication},
                                                      {Expression::Kind::equivalence, Kind::equivalence}};
  return {kinds.at(given.kind), given.span, mapped(given.operands, std::bind_front(&Scope::condition, this))};
}

// AF f is A[TRUE U f], and EG f is not AF not f. The same goes for EF and AG.
Condition Scope::temporal_operator(const Expression& given) {
  require(temporal, given.span, "only a goal may use a temporal operator");
  const std::string& word = given.name;
  std::vector<Condition> parts = mapped(given.operands, std::bind_front(&Scope::condition, this));
  if (word == "AX" || word == "EX")
    return {word == "AX" ? Kind::all_next : Kind::some_next, given.span, std::move(parts)};
  const bool globally = word == "AG" || word == "always" || word == "EG";
  const bool all = word == "A" || word == "AF" || word == "inevitably" || word == "EG";
  if (globally) parts[0] = compound(Kind::negation, {}, std::move(parts[0]));
  if (parts.size() == 1) parts.emplace(parts.begin());
  Condition until{all ? Kind::all_until : Kind::some_until, given.span, std::move(parts)};
  if (globally) until = compound(Kind::negation, given.span, std::move(until));
  return until;
}

Condition Scope::quantifier(const Expression& given, const written::Atom& atom) {
  const auto outer = std::tuple(symbols_, size_, choices_);
  const std::vector<Binder> binders = bind(atom.binders);
  const bool at_most = given.name == "<=";
  require(!given.name.ends_with('=') || binders.size() == 1, given.span, "a counting quantifier binds one variable");
  Condition result = condition(given.operands[0]);
  std::tie(symbols_, size_, choices_) = outer;
  for (const Binder& binder : std::views::reverse(binders)) {
    result = compound(given.name == "forall" ? Kind::forall : Kind::exists, given.span, std::move(result));
    result.binder = binder;
  }
  // No binder has more values than this.
  result.count = std::min<std::size_t>(atom.count, 10'000'001) + (at_most ? 1 : 0);
  if (at_most) result = compound(Kind::negation, given.span, std::move(result));
  return result;
}

Condition Scope::comparison(const Span& span, Relation relation, const Reference& left, const Reference& right) {
  const auto is_clock = [](const Reference& side) { return side.is_word() && side.head.text == "activation"; };
  const auto is_state = [](const Reference& side) { return side.is_unary() && side.head.text == "state"; };
  const bool orders = relation.less != relation.greater;
  if (is_clock(left)) return deadline(span, relation, right);
  if (is_state(left)) {
    const Phase phase = phase_named(right.head.text);
    require(right.is_word() && phase <= Phase::activated && !orders, right.span,
            "the state of an obligation is equal to `unfired`, `activated` or `inactive`");
    const Condition result{
        .kind = Kind::phase, .span = span, .pattern = duty(left.arguments[0], phase), .phase = phase};
    return relation.equal ? result : compound(Kind::negation, span, result);
  }
  if (is_clock(right) || is_state(right)) {
    return comparison(span, {relation.greater, relation.equal, relation.less}, right, left);
  }

  const auto [first, first_sort] = term(left);
  const auto [second, second_sort] = term(right);
  require(known_.root_of(first_sort) == known_.root_of(second_sort), span,
          "this compares a term of the sort `{}` with one of the sort `{}`", "", known_.sorts[first_sort].name,
          known_.sorts[second_sort].name);
  require(!orders || known_.root_of(first_sort) == integer_sort, span, "only integers are ordered");
  if (!first.constant && !second.constant && first.index == second.index) {
    known_.warn(span, fmt::format("`{}` compares a value with itself", one_line(span)),
                "a power names its action's attributes through a variable, as in `give g <- g.good = good`");
  }
  return {Kind::comparison, span, {}, relation, first, second};
}

Condition Scope::deadline(const Span& span, Relation relation, const Reference& bound) {
  require(timed, span, "only an obligation's fulfillment and violation may read `activation`");
  const auto [operand, sort] = term(bound);
  require(known_.root_of(sort) == integer_sort, bound.span, "`activation` is an integer");
  std::uint32_t& horizon = known_.obligations[*obligation].horizon;
  for (const Individual value : operand.constant ? Tuple{operand.index} : known_.sorts[sort].members) {
    require(known_.numbers[value] <= max_deadline, bound.span, "a deadline may be at most 1,000 time events away");
    horizon = static_cast<std::uint32_t>(std::max<std::int64_t>(horizon, known_.numbers[value] + 1));
  }
  return {Kind::activation, span, {}, relation, {}, operand};
}

Condition Scope::predicate(const Span& span, const Reference& given) {
  require(given.is_call(), span, "expected a condition");
  const std::string& word = given.head.text;
  if (std::ranges::count(predicates, word) == 0) {
    const char* advice = "write `assigned(STATUS)`, `happens(EVENT)`, `violated(OBLIGATION)` or a comparison";
    refuse(span, "`{}` is no predicate", "{1}", word, suggestion(word, {predicates.begin(), predicates.end()}, advice));
  }
  const bool done = word == "done";
  const std::vector<Reference>& arguments = given.arguments;
  const auto labelled = [](const Reference& argument) { return !argument.label.text.empty(); };
  require(arguments.size() == (done ? 2 : 1) && std::ranges::none_of(arguments, labelled), span, "`{}` takes {}", "",
          word, done ? "two arguments: `done(ACTION, AGENT)`" : "one argument, with no name");

  if (word == "assigned") return {.kind = Kind::assigned, .span = span, .pattern = status(arguments[0], false)};
  if (!done && word != "happens") {
    const Phase phase = phase_named(word);
    return {.kind = Kind::phase, .span = span, .pattern = duty(arguments[0], phase), .phase = phase};
  }
  require(temporal || obligation, span, "only an obligation or a goal may ask what happens",
          "this condition reads the state before the step");
  return {.kind = Kind::happens, .span = span, .pattern = event(arguments[0], done ? &arguments[1] : nullptr)};
}

}  // namespace warrant::fievel
