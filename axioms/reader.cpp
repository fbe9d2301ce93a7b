// The grammar of `.axioms` files.
#include <algorithm>

#include "axioms/letters.hpp"
#include "encoders/syntax/while_programs.hpp"

namespace warrant::axioms {
namespace {

using syntax::Expression;
using syntax::Scanner;

bool is_temporal(const Expression& expression) {
  return expression.name == "always" || expression.name == "possibly" || expression.name == "inevitably";
}

bool is_modal(const Expression& expression) {
  return is_temporal(expression) || expression.kind == Expression::Kind::box ||
         expression.kind == Expression::Kind::diamond || expression.kind == Expression::diamond_and_box;
}

const Expression* first_converse(const Expression& expression) {
  if (expression.kind == Expression::Kind::converse) return &expression;
  for (const Expression& operand : expression.operands) {
    if (const Expression* found = first_converse(operand)) return found;
  }
  return nullptr;
}

void collect_plans(const Expression& expression, std::vector<Pieces>& plans) {
  if (expression.detail.has_value()) {
    const Leaf& leaf = leaf_of(expression);
    if (leaf.kind == Leaf::Kind::all || leaf.kind == Leaf::Kind::any) return;
    if (leaf.kind == Leaf::Kind::plan) plans.push_back(leaf.plan);
  }
  for (const Expression& operand : expression.operands) collect_plans(operand, plans);
}

class FormReader : public syntax::Dialect {
 public:
  FormReader(Scanner& scanner, const Declarations& declarations)
      : scanner_(scanner), letters_(scanner, declarations, form_) {
    has_converse = true;
  }

  Form read(bool rule) {
    const std::size_t begin = scanner_.next();
    if (rule) {
      scanner_.expect("from");
      do {
        form_.premises.push_back(statement());
      } while (scanner_.accept(",") || scanner_.accept("and"));
      scanner_.expect("derive");
    } else if (scanner_.peek("from")) {
      scanner_.expected("a formula", "a rule starts with `rule NAME:`");
    }
    form_.conclusion = statement();
    form_.span = scanner_.span_from(begin);
    form_.text = syntax::one_line(form_.span);
    while (scanner_.accept("where")) {
      do {
        side_condition();
      } while (scanner_.accept(",") || scanner_.accept("and"));
    }
    form_.has_converse = converse_.source != nullptr;
    if (form_.has_converse && form_.about_program)
      refuse(converse_, "a schema about a 3APL program cannot have a converse", "only plain PDL has one");
    return std::move(form_);
  }

  std::optional<Expression> atom(Scanner& /*scanner*/) override {
    const std::size_t begin = scanner_.next();
    Expression result{Expression::Kind::atom};
    Leaf leaf;
    result.name = scanner_.accept_any({"x", "init", "blocked", "halted", "always", "possibly", "inevitably"});
    if (is_temporal(result)) result.operands.push_back(syntax::read_prefixed(scanner_, *this));
    if (result.name.empty() && !call(leaf, result)) {
      if (!at_name()) return std::nullopt;
      leaf = {Leaf::Kind::letter, SignedLetter{letters_.letter({Type::formula, Type::atom})}};
    }
    return finished(std::move(result), std::move(leaf), begin);
  }

  std::optional<Expression> action(Scanner& /*scanner*/) override {
    const std::size_t begin = scanner_.next();
    if (std::optional<Expression> defined = syntax::read_while_program(scanner_, *this)) {
      defined->detail = Leaf{};
      return defined;
    }
    Expression result{Expression::Kind::action};
    if (scanner_.accept("step")) {
      result.name = "step";
      return finished(std::move(result), {}, begin);
    }
    if (opens({"t"})) return finished(std::move(result), {Leaf::Kind::test, closed({Type::query})}, begin);
    if (!at_name()) return std::nullopt;
    // The shared grammar does not see a test past a prime, as in `φ'?`.
    if (letters_.next_type() == Type::formula) {
      Expression tested = syntax::read_formula(scanner_, *this);
      if (!scanner_.accept("?")) {
        refuse(tested.span, "`{}` is a formula, and this place takes a program", "its test is `{0}?`",
               tested.span.text());
      }
      return Expression{Expression::Kind::test, "", {std::move(tested)}};
    }
    const LetterId id = letters_.letter({Type::program, Type::action, Type::rule});
    return finished(std::move(result), {Leaf::Kind::letter, SignedLetter{id}}, begin);
  }

 private:
  Expression statement() {
    Expression formula = syntax::read_formula(scanner_, *this);
    syntax::refuse_unclear_reach(formula, is_temporal, is_modal);
    collect_plans(formula, form_.plans);
    if (const Expression* found = first_converse(formula)) converse_ = found->span.source ? found->span : formula.span;
    return formula;
  }

  [[nodiscard]] std::string text_from(std::size_t begin) const { return syntax::one_line(scanner_.span_from(begin)); }

  Expression finished(Expression expression, Leaf leaf, std::size_t begin) {
    if (leaf.kind != Leaf::Kind::letter) form_.about_program = true;
    leaf.text = text_from(begin);
    expression.detail = std::move(leaf);
    return expression;
  }

  bool at_name() {
    const std::size_t before = scanner_.position();
    const bool found = scanner_.name().has_value();
    scanner_.seek(before);
    return found;
  }

  // Without the bracket, `B`, `P` and `t` are free to be letters.
  bool opens(std::initializer_list<std::string_view> words) {
    const std::size_t before = scanner_.position();
    if (!scanner_.accept_any(words).empty() && scanner_.accept("(")) return true;
    scanner_.seek(before);
    return false;
  }

  SignedLetter closed(Types types) {
    const SignedLetter letter = letters_.signed_letter(types);
    scanner_.expect(")");
    return letter;
  }

  // `B(...)`, `G(...)`, `P(...)`, `all(...)` or `any(...)`.
  bool call(Leaf& leaf, Expression& expression) {
    using enum Type;
    if (opens({"B", "fb"})) {
      leaf = {Leaf::Kind::belief, closed({atom, literal, goal, query, precondition, outcome})};
    } else if (opens({"G", "fg"})) {
      leaf = {Leaf::Kind::goal, closed({atom, literal, goal})};
    } else if (opens({"P"})) {
      leaf = held_plan();
    } else if (opens({"all"})) {
      leaf = quantified(Leaf::Kind::all, expression);
    } else if (opens({"any"})) {
      leaf = quantified(Leaf::Kind::any, expression);
    } else {
      return false;
    }
    return true;
  }

  Leaf held_plan() {
    Leaf leaf{Leaf::Kind::plan};
    if (!scanner_.accept("skip")) {
      if (!scanner_.accept("true")) leaf.letter = SignedLetter{letters_.letter({Type::goal})};
      scanner_.expect(":");
      leaf.plan = letters_.plan();
    }
    scanner_.expect(")");
    return leaf;
  }

  Leaf quantified(Leaf::Kind kind, Expression& expression) {
    Leaf leaf{kind};
    do {
      const std::size_t before = scanner_.position();
      leaf.binders.push_back(letters_.bind());
      if (!scanner_.peek("of")) continue;
      scanner_.seek(before);
      leaf.conditions.push_back(condition());
    } while (scanner_.accept(","));
    for (bool more = scanner_.accept("where"); more; more = scanner_.accept(",") || scanner_.accept("and"))
      leaf.conditions.push_back(condition());
    scanner_.expect(":");
    expression.operands.push_back(syntax::read_formula(scanner_, *this));
    scanner_.expect(")");
    letters_.release(leaf.binders.size());
    return leaf;
  }

  void side_condition() {
    const std::size_t begin = scanner_.next();
    if (const auto type = letters_.next_type(); type == Type::formula || type == Type::program) {
      bans(letters_.frame(), begin);
    } else {
      const std::vector<Relation>& relations = form_.conditions.emplace_back(condition()).alternatives;
      // Distinct fresh atoms and actions meet no other condition for sure.
      if (relations.size() > 1 || relations[0].kind != Relation::Kind::equal || !relations[0].negated)
        form_.about_program = true;
    }
    form_.side_conditions.push_back(text_from(begin));
  }

  void expect_words(std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) scanner_.expect(word);
  }

  void bans(LetterId subject, std::size_t begin) {
    if (!scanner_.accept("is")) {
      if (!scanner_.accept("has")) scanner_.expected("`has no` or `is`");
      do {
        form_.bans.push_back(absence(subject));
      } while (continues_with_no());
    } else if (scanner_.accept("atomic")) {
      form_.bans.push_back({Ban::Kind::compound, subject, {}, "is atomic"});
    } else if (form_.letters[subject].type == Type::program && scanner_.accept("a")) {
      scanner_.expect("test");
      form_.bans.push_back({Ban::Kind::all_but_tests, subject, {}, "is a test"});
    } else {
      scanner_.expected(form_.letters[subject].type == Type::program ? "`atomic` or `a test`" : "`atomic`");
    }
    const auto has = [&](Ban::Kind kind) {
      return std::ranges::any_of(form_.bans,
                                 [&](const Ban& ban) { return ban.subject == subject && ban.kind == kind; });
    };
    if (has(Ban::Kind::all_but_tests) && (has(Ban::Kind::test) || has(Ban::Kind::compound)))
      refuse(scanner_.span_from(begin), "no program meets the conditions on `{}`", "", form_.letters[subject].name);
  }

  bool continues_with_no() {
    const std::size_t before = scanner_.position();
    if (!scanner_.accept_any({",", "and"}).empty() && scanner_.peek("no")) return true;
    scanner_.seek(before);
    return false;
  }

  Ban absence(LetterId subject) {
    using enum Ban::Kind;
    static const std::map<std::string_view, Ban::Kind> words{
        {"modality", modality},    {"star", star}, {"test", test},     {"converse", converse},
        {"plan", Ban::Kind::plan}, {"x", x},       {"belief", belief}, {"goal", goal}};
    const std::size_t begin = scanner_.next();
    scanner_.expect("no");
    const std::optional<LetterId> owner = form_.letters[subject].index;
    Ban ban{letter, subject};
    const auto word = std::ranges::find_if(words, [&](const auto& entry) { return scanner_.accept(entry.first); });
    if (word != words.end()) {
      ban.kind = word->second;
    } else if (letters_.next_type()) {
      ban.object = letters_.letter({Type::atom, Type::literal, Type::action, Type::rule}, owner);
    } else {
      scanner_.expected("`modality`, `star`, `test`, `converse`, `plan`, `x`, `belief`, `goal` or a letter");
    }
    if ((ban.kind == belief || ban.kind == goal) && scanner_.accept("that")) {
      ban.object = letters_.letter({Type::outcome, Type::precondition, Type::action}, owner);
      scanner_.expect(ban.kind == belief ? "sets" : "achieves");
    }
    if (ban.kind > letter) form_.about_program = true;
    ban.text = "has " + text_from(begin);
    return ban;
  }

  Condition condition() {
    const std::size_t begin = scanner_.next();
    Condition result;
    do {
      result.alternatives.push_back(relation());
    } while (scanner_.accept("or"));
    result.text = text_from(begin);
    return result;
  }

  Relation relation() {
    using enum Type;
    using Kind = Relation::Kind;
    const std::size_t begin = scanner_.next();
    Relation result{.subject =
                        letters_.letter({plan, action, goal, query, atom, literal, rule, precondition, outcome})};
    const Type type = form_.letters[result.subject].type;
    const auto with = [&](Kind kind, Types object) {
      result.kind = kind;
      result.object = {letters_.letter(object)};
      if (result.object.id == result.subject) refuse(scanner_.span_from(begin), "both sides are the same letter");
      return result;
    };
    if (const std::string_view sign = scanner_.accept_any({"!=", "="}); !sign.empty()) {
      result.negated = sign == "!=";
      if (type != plan) return with(Kind::equal, {type});
      result.kind = Kind::same_plan;
      result.body = letters_.plan();
    } else if (type == precondition && scanner_.accept("overlaps")) {
      return with(Kind::overlaps, {precondition});
    } else if (type == precondition && scanner_.accept("of")) {
      return with(Kind::part, {action});
    } else if (type == outcome && scanner_.accept("of")) {
      return with(Kind::part, {precondition, action});
    } else if (type == literal && scanner_.accept("of")) {
      return with(Kind::part, {outcome, precondition});
    } else if (type == plan && (scanner_.peek("starts") || scanner_.peek("does"))) {
      first_step(result);
    } else if ((type == action || type == goal || type == rule) && scanner_.accept("is")) {
      description(type, result);
    } else {
      scanner_.expected("a condition", conditions_on(type, form_.letters[result.subject].name));
    }
    return result;
  }

  static std::string conditions_on(Type type, const std::string& name) {
    static const std::map<Type, std::string_view> more{{Type::literal, ", `of`"},
                                                       {Type::goal, ", `is the only goal`"},
                                                       {Type::plan, ", `starts with`, `does not start with`"},
                                                       {Type::action, ", `is abstract`, `is not abstract`"},
                                                       {Type::rule, ", `is HEAD <- QUERY | PLAN`"},
                                                       {Type::precondition, ", `of`, `overlaps`"},
                                                       {Type::outcome, ", `of`"}};
    return fmt::format("after `{}` may come `=`, `!=`{}", name, more.contains(type) ? more.at(type) : "");
  }

  void first_step(Relation& relation) {
    relation.kind = Relation::Kind::starts_with;
    relation.negated = !scanner_.accept("starts");
    if (relation.negated) expect_words({"does", "not", "start"});
    scanner_.expect("with");
    relation.object = opens({"t"}) ? closed({Type::query}) : SignedLetter{letters_.letter({Type::action})};
  }

  // What follows `is`.
  void description(Type type, Relation& relation) {
    using Kind = Relation::Kind;
    relation.negated = type != Type::rule && scanner_.accept("not");
    if (type == Type::action) {
      relation.kind = Kind::abstract;
      return scanner_.expect("abstract");
    }
    if (type == Type::goal) {
      relation.kind = Kind::only_goal;
      return expect_words({"the", "only", "goal"});
    }
    relation.kind = letters_.next_type() == Type::goal ? Kind::planning_rule : Kind::revision_rule;
    if (relation.kind == Kind::planning_rule) {
      relation.goal = letters_.letter({Type::goal});
    } else {
      relation.head = letters_.plan();
    }
    scanner_.expect("<-");
    relation.object = letters_.signed_letter({Type::query});
    scanner_.expect("|");
    relation.body = letters_.plan();
  }

  Scanner& scanner_;
  Form form_;
  LetterReader letters_;
  Span converse_;
};

syntax::Lexicon schema_lexicon() {
  syntax::Lexicon lexicon{.reserved = {"schema", "also", "where",   "from",   "derive", "true",     "false",
                                       "x",      "init", "blocked", "halted", "always", "possibly", "inevitably",
                                       "step",   "skip", "fail",    "if",     "then",   "else",     "while",
                                       "do",     "not",  "and",     "or",     "no"}};
  lexicon.reserved.insert(lexicon.reserved.end(), type_names.begin(), type_names.end());
  return lexicon;
}

class FileReader {
 public:
  explicit FileReader(const SourcePtr& source) : scanner_(source, schema_lexicon()), file_{source} {}

  SchemaFile read() {
    Diagnostics diagnostics;
    const auto starts_item = [&] { return scanner_.starts_line() && (scanner_.peek("schema") || at_type()); };
    scanner_.read_items(
        diagnostics, [&] { item(); }, starts_item);
    diagnostics.throw_if_failed();
    if (file_.schemas.empty()) scanner_.expected("a schema", "write `schema NAME: FORMULA`");
    return std::move(file_);
  }

 private:
  bool at_type() {
    return std::ranges::any_of(type_names, [&](std::string_view name) { return scanner_.peek(name); });
  }

  // `rule r` declares a letter, and `rule R:` states a rule of inference.
  bool accept_inference() {
    const std::size_t before = scanner_.position();
    const bool found = scanner_.accept("rule") && scanner_.word() && scanner_.peek(":");
    scanner_.seek(before);
    return found && scanner_.accept("rule");
  }

  void item() {
    if (scanner_.accept("schema")) return schema(false);
    if (accept_inference()) return schema(true);
    for (std::size_t type = 0; type < type_names.size(); ++type) {
      if (scanner_.accept(type_names.at(type))) return declaration(static_cast<Type>(type));
    }
    if (!scanner_.starts_line()) scanner_.expected("a connective, `where` or the end of the schema");
    scanner_.expected("`schema`, `rule` or a declaration", "write `formula φ, ψ` or `schema NAME: FORMULA`");
  }

  void declaration(Type type) {
    do {
      const std::optional<syntax::Name> name = read_letter_name(scanner_);
      if (!name) scanner_.expected("a letter", "a word of the language, such as `x` or `step`, cannot be one");
      declarations_[name->text] = type;
    } while (scanner_.accept(","));
    if (scanner_.peek(":"))
      scanner_.expected("the end of the declaration", "a claim is written `schema NAME: FORMULA`");
  }

  void schema(bool rule) {
    const syntax::Name name = scanner_.expect_name(rule ? "the rule's name" : "the schema's name");
    if (const Schema* earlier = file_.find(name.text)) {
      refuse(name.span, "line {} already has `{}`", "a second form of it starts with `also`",
             earlier->forms[0].span.line(), name.text);
    }
    if (name.text == "PC" || name.text == "hypothesis")
      refuse(name.span, "`{}` has a meaning of its own in derivations", "choose another name", name.text);
    scanner_.expect(":");
    Schema result{name.text};
    do {
      const Form& form = result.forms.emplace_back(FormReader(scanner_, declarations_).read(rule));
      if (form.premises.size() != result.forms[0].premises.size())
        refuse(form.span, "each form of a rule has the same number of premises");
    } while (scanner_.accept("also"));
    file_.schemas.push_back(std::move(result));
  }

  Scanner scanner_;
  SchemaFile file_;
  Declarations declarations_;
};

}  // namespace

SchemaFile read_schemas(const SourcePtr& source) {
  return FileReader(source).read();
}

}  // namespace warrant::axioms
