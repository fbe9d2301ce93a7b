#include <algorithm>
#include <array>
#include <utility>

#include "encoders/fievel/syntax.hpp"
#include "encoders/syntax/items.hpp"
#include "encoders/syntax/x3.hpp"
#include "encoders/temporal/syntax.hpp"

namespace warrant::fievel::written {
namespace {

namespace x3 = syntax::x3;
using syntax::lift, syntax::must, syntax::need, syntax::Scanner, syntax::token;

auto into(auto& target) {
  return [&target](auto& context) { target = std::move(x3::_attr(context)); };
}
auto onto(auto& items) {
  return [&items](auto& context) { items.push_back(std::move(x3::_attr(context))); };
}

// Whichever of the tokens is there.
constexpr auto one_of(auto... tokens) {
  return lift([=](Scanner& scanner) {
    const std::string found(scanner.accept_any({tokens...}));
    return found.empty() ? std::nullopt : std::optional(found);
  });
}

constexpr auto need_name(std::string_view what) {
  return must(syntax::name, what);
}

// A name, if the symbol follows it.
constexpr auto name_before(const char* symbol) {
  return lift([=](Scanner& scanner) {
    const std::optional<Name> found = scanner.name();
    return found && scanner.accept(symbol) ? found : std::nullopt;
  });
}

std::optional<Reference> read_reference(Scanner& scanner);
constexpr auto reference = syntax::spanned(syntax::nested(lift(read_reference)));

std::optional<Reference> read_reference(Scanner& scanner) {
  Reference found;
  Name label;
  const auto take_label = [&] { found.arguments.back().label = std::exchange(label, {}); };
  const auto argument = -name_before("=")[into(label)] >> must(reference, "a term")[onto(found.arguments)][take_label];
  const auto arguments = token("(") >> (token(")") | (argument % token(",") >> need(")")));
  const auto call = syntax::name[into(found.head)] >> -(token(".") >> need_name("an attribute")[into(found.field)]);
  const auto negative = token("-") >> syntax::number[([&](auto& context) { found.number = -x3::_attr(context); })];
  if (!syntax::parse(scanner, syntax::number[into(found.number)] | negative | (call >> -arguments))) return {};
  return found;
}

// `x, y in S, z in T`
auto binders(std::vector<Typed>& found) {
  const auto binder = lift([&found](Scanner& scanner) {
    std::vector<Name> variables;
    syntax::parse(scanner, need_name("a variable")[onto(variables)] % token(",") >> need("in"));
    const Name range = scanner.expect_name("a sort or a status function");
    for (const Name& variable : variables) found.push_back({variable, range});
    return true;
  });
  return binder % token(",");
}

struct Conditions : syntax::Dialect {
  Conditions() { has_words = groups_equivalences_right = true; }
  std::optional<Expression> operand(Scanner& scanner) override;

  bool linear = false;
};

template <Expression (*read)(Scanner&, syntax::Dialect&)>
constexpr auto in_dialect = lift([](Scanner& scanner) {
  Conditions dialect;
  return std::optional(read(scanner, dialect));
});
constexpr auto condition = in_dialect<syntax::read_formula>;

std::optional<Expression> Conditions::operand(Scanner& scanner) {
  if (auto found = linear ? temporal::read_operand(scanner, *this) : std::nullopt) return found;
  Expression result;
  if (syntax::parse(scanner, token("(") >> condition[into(result)] >> need(")"))) return result;
  if (syntax::parse(scanner, one_of("TRUE", "true"))) return Expression{Expression::Kind::conjunction};
  if (syntax::parse(scanner, one_of("FALSE", "false"))) return Expression{Expression::Kind::disjunction};
  const auto inner = [&](auto* read) {
    return lift([this, read](Scanner& rest) { return std::optional(read(rest, *this)); })[onto(result.operands)];
  };
  const auto whole = inner(syntax::read_formula);
  const auto next = inner(syntax::read_prefixed);
  if (syntax::parse(scanner, token("!")[([&] { result.kind = Expression::Kind::negation; })] >> next)) return result;

  Atom& detail = result.detail.emplace<Atom>();
  const auto named = into(result.name);
  const auto temporal = one_of("AX", "EX", "AF", "EF", "AG", "EG", "always", "possibly", "inevitably")[named] >>
                        in_dialect<syntax::read_prefixed>[onto(result.operands)];
  const auto side = condition[onto(result.operands)];
  const auto until = &(one_of("A", "E") >> token("[")) >> one_of("A", "E")[named] >> token("[") >> side >>
                     must(one_of("U", "until"), "`U`") >> side >> need("]");
  const auto count = one_of("<=", ">=")[named] >> must(syntax::number, "a number")[into(detail.count)];
  const auto quantified = (one_of("forall")[named] | (one_of("exists")[named] >> -count)) >> binders(detail.binders) >>
                          ((one_of(":", ".") >> whole) | next);
  const auto relation = one_of("==", "=", "!=", "<>", "<=", ">=", "<", ">");
  const auto comparison = relation[named] >> must(reference, "a term")[onto(detail.terms)];
  const auto simple = reference[onto(detail.terms)] >> -comparison;
  syntax::parse(scanner, must(quantified | temporal | until | simple, "a condition"));
  if (detail.terms.size() == 2 && syntax::parse(scanner, &relation)) {
    scanner.expected("a connective", "comparisons do not chain: join them with `and`");
  }
  return result;
}

bool is_temporal(const Expression& formula) {
  const auto* atom = std::any_cast<Atom>(&formula.detail);
  return atom != nullptr ? atom->terms.empty() && atom->binders.empty() : temporal::is_operator(formula);
}

// `AG`, `AF`, `EG` and `EF`, in either spelling, and `eventually`.
bool is_lasting(const Expression& formula) {
  if (temporal::is_operator(formula)) return formula.name == "always" || formula.name == "eventually";
  return is_temporal(formula) && formula.operands.size() == 1 && !formula.name.ends_with('X');
}

auto forall_prefix(Rule& rule) {
  return *(token("forall") >> binders(rule.binders) >> -one_of(":", "."));
}

constexpr std::array openers{
    "basic-types", "base-events",          "institution", "status-function", "key",       "powers",   "deontic", "pre",
    "eff",         "institutional-events", "conventions", "individuals",     "initially", "fairness", "goal"};

syntax::Lexicon lexicon() {
  syntax::Lexicon words{.reserved = {"and",  "or",    "not", "forall", "exists",   "in",        "TRUE", "FALSE",
                                     "true", "false", "if",  "then",   "when",     "AX",        "EX",   "AF",
                                     "EF",   "AG",    "EG",  "always", "possibly", "inevitably"}};
  words.reserved.insert(words.reserved.end(), openers.begin(), openers.end());
  return words;
}

// A file is a flat list of items, each a heading or an entry under the last heading, so that an error costs one item.
class Reader : Scanner {
 public:
  explicit Reader(const SourcePtr& source) : Scanner(source, lexicon()) {}

  File read() {
    Diagnostics diagnostics;
    const auto starts_item = [&] {
      return accept(";") || (starts_line() && (peek("}") || at_opener() || at_assumption()));
    };
    read_items(diagnostics, std::bind_front(&Reader::read_item, this), starts_item);
    diagnostics.throw_if_failed();
    if (!open_.empty()) throw InputError(open_.back(), "this block is never closed", "add its `}`");
    if (!file_.name.span.source) expected("`institution NAME { ... }`");
    return std::move(file_);
  }

 private:
  using Entry = void (Reader::*)();

  bool run(const auto& grammar) { return syntax::parse(*this, grammar); }
  bool at_opener() {
    return std::ranges::any_of(openers, [&](const char* opener) { return peek(opener); });
  }

  // `assume` is no reserved word.
  bool at_assumption() {
    const std::size_t start = position();
    const bool found = accept("assume") && name() && peek(":");
    seek(start);
    return found;
  }

  auto heading(const char* keyword, Entry entry) {
    return token(keyword)[([this, entry] { entry_ = entry; })] >> -token(":");
  }

  void read_item() {
    if (accept(";")) return;
    if (!open_.empty() && accept("}")) return close_block();
    if (in_status_) return read_in_status();
    if (accept("institution")) return read_institution();
    if (accept("status-function")) return read_status();
    if (accept("goal")) return read_goal();
    if (at_assumption()) return read_assumption();
    const auto headings =
        heading("basic-types", &Reader::read_sort) | heading("base-events", &Reader::read_base_event) |
        heading("institutional-events", &Reader::read_institutional_event) |
        heading("conventions", &Reader::read_convention) | heading("individuals", &Reader::read_population) |
        heading("initially", &Reader::read_initial) | heading("fairness", &Reader::read_fairness);
    if (!run(headings)) (this->*entry_)();
  }

  void read_in_status() {
    const auto key =
        token("key") >> -token(":") >> need_name("an attribute")[onto(file_.statuses.back().key)] % token(",");
    if (run(key | heading("powers", &Reader::read_power) | heading("deontic", &Reader::read_obligation))) return;
    if (!at_opener()) return (this->*entry_)();
    const Span block = open_.back();
    close_block();
    throw InputError(block, "this status function is never closed", "add its `}`");
  }

  void read_stray() {
    const std::string_view rest = text().substr(next());
    expected(in_status_ ? "`key`, `powers`, `deontic` or `}`" : "a heading, a status function or a goal",
             suggestion(rest.substr(0, rest.find_first_of(" \t\n:;({")), {openers.begin(), openers.end()}));
  }

  // The block is open even if its head has an error.
  void open_block() {
    entry_ = &Reader::read_stray;
    open_.push_back({source(), next(), next()});
  }

  void close_block() {
    entry_ = &Reader::read_stray;
    open_.pop_back();
    in_status_ = false;
  }

  void read_institution() {
    const bool second = file_.name.span.source != nullptr;
    open_block();
    run(need_name("the institution's name")[into(file_.name)] >> need("{"));
    if (second) throw InputError(file_.name.span, "a file holds one institution, and this is a second");
  }

  void read_goal() {
    entry_ = &Reader::read_stray;
    Goal& goal = file_.goals.emplace_back(Goal{expect_name("the goal's name")});
    const bool expects = peek("expect");
    goal.expected = syntax::read_expectation(*this);
    if (expects && !peek(":")) return;
    expect(":");
    read_claim(goal);
  }

  void read_assumption() {
    entry_ = &Reader::read_stray;
    expect("assume");
    Goal& assumption = file_.assumptions.emplace_back(Goal{.name = expect_name("a name"), .linear = true});
    expect(":");
    read_claim(assumption);
  }

  void read_claim(Goal& goal) {
    Conditions dialect;
    dialect.linear = goal.linear = accept("ltl") || goal.linear;
    goal.formula = (goal.linear ? temporal::read_formula : syntax::read_formula)(*this, dialect);
    if (!at_end() && !starts_line() && !at_opener() && !peek(";") && !peek("}") && !at_assumption())
      expected("a connective");
    syntax::refuse_unclear_reach(*goal.formula, is_lasting, is_temporal);
  }

  void read_signature(Declaration& declaration, std::string_view what) {
    std::vector<Typed>& attributes = declaration.attributes;
    const auto add = [&](auto& context) { attributes.push_back({x3::_attr(context), {}}); };
    const auto set_sort = [&](auto& context) { attributes.back().sort = x3::_attr(context); };
    const auto attribute = need_name("an attribute")[add] >> need(":") >> need_name("a sort")[set_sort];
    declaration.name = expect_name(what);
    run(token("(") >> (token(")") | (attribute % token(",") >> need(")"))));
  }

  void read_sort() {
    Typed& sort = file_.sorts.emplace_back(Typed{expect_name("a sort")});
    run(-(token("subtype-of") >> need_name("a sort")[into(sort.sort)]) >> must(token(";"), "`subtype-of` or `;`"));
  }

  void read_status() {
    open_block();
    in_status_ = true;
    read_signature(file_.statuses.emplace_back(), "the status function's name");
    expect("{");
  }

  void read_power() {
    Rule& power = file_.powers.emplace_back(Rule{file_.statuses.back().name, expect_name("an institutional action")});
    run(-syntax::name[into(power.variable)] >> -(token("<-") >> condition[into(power.condition)]) >> need(";"));
  }

  void read_obligation() {
    Obligation duty{file_.statuses.back().name, expect_name("the obligation's name")};
    const auto part = condition[onto(duty.conditions)];
    run(need("obligation") >> need("(") >> part >> must(token(","), "`,` and the condition of fulfillment") >> part >>
        must(token(","), "`,` and the condition of violation") >> part >> need(")") >> need(";"));
    file_.obligations.push_back(std::move(duty));
  }

  void read_base_event() {
    const bool action = accept("message") || accept("action");
    if (!action && !accept("event")) expected("`message`, `action` or `event`");
    read_signature(file_.events.emplace_back(Declaration{.base = true, .action = action}), "the event's name");
    expect(";");
  }

  void read_institutional_event() {
    const bool action = accept("institutional-action");
    if (!action && !accept("institutional-event")) expected("`institutional-action` or `institutional-event`");
    entry_ = &Reader::read_after_event;
    read_signature(file_.events.emplace_back(Declaration{.action = action}), "the event's name");
  }

  void read_after_event() {
    const Name& event = file_.events.back().name;
    if (accept("pre")) {
      run(-token(":") >> condition[into(file_.preconditions.emplace_back(Rule{event}).condition)] >> need(";"));
    } else if (accept("eff")) {
      const auto effect =
          lift([&](Scanner& /*scanner*/) { return read_effect(file_.effects.emplace_back(Rule{event})); });
      run(-token(":") >> effect % one_of(",", "and") >> need(";"));
    } else {
      read_institutional_event();
    }
  }

  bool read_effect(Rule& effect) {
    return run(forall_prefix(effect) >> -(token("if") >> condition[into(effect.condition)] >> need("then")) >>
               (token("assign")[([&] { effect.assigns = true; })] | must(token("revoke"), "`assign` or `revoke`")) >>
               must(reference, "a status function")[into(effect.target)]);
  }

  void read_convention() {
    Rule& rule = file_.conventions.emplace_back();
    const auto event = need_name("an event")[into(rule.event)];
    const auto label = [&](auto& context) { rule.target.arguments.back().label = x3::_attr(context); };
    const auto mapping = reference[onto(rule.target.arguments)] >> need("=c=>") >> need_name("an attribute")[label];
    run(-name_before(":")[into(rule.owner)] >> ((token("exch-Msg") >> need("(") >> event >> need(")")) | event) >>
        -syntax::name[into(rule.variable)] >> -(token("[") >> condition[into(rule.condition)] >> need("]")));
    run(need("=c=>") >> need_name("an institutional event")[into(rule.target.head)] >>
        -(token("[") >> *(mapping >> -token(",")) >> need("]")) >> need(";"));
  }

  void read_population() {
    std::vector<Reference>& members = file_.populations.emplace_back(Population{expect_name("a sort")}).members;
    const auto end_range = [&](auto& context) {
      members.back().span.end = members.back().arguments.emplace_back(x3::_attr(context)).span.end;
    };
    const auto member =
        must(reference, "an individual")[onto(members)] >> -(token("..") >> must(reference, "a number")[end_range]);
    run(need("=") >> need("{") >> member % token(",") >> need("}") >> need(";"));
  }

  void read_initial() { run(must(reference, "a status function")[onto(file_.initially)] % token(",") >> need(";")); }

  void read_fairness() {
    Rule& rule = file_.fairness.emplace_back();
    run(forall_prefix(rule) >> must(reference, "an event")[into(rule.target)] >>
        -(token("when") >> condition[into(rule.condition)]) >> need(";"));
  }

  File file_;
  Entry entry_ = &Reader::read_stray;
  std::vector<Span> open_;  // the names of the blocks that are open
  bool in_status_ = false;
};

}  // namespace

File parse(const SourcePtr& source) {
  return Reader(source).read();
}

}  // namespace warrant::fievel::written
