// Random 3APL files, each written again in ways that keep its meaning. The plain text reuses the same few variables in
// every scope, declares no domain, and names its constants.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/support/wording.hpp"

namespace warrant::testing {
namespace {

using Words = std::vector<std::string>;

class ProgramWriter {
 public:
  explicit ProgramWriter(Wording& wording) : w_(wording), dice_(wording.dice) {}

  std::string file() {
    shape_ = w_.feature({"the paper's language", "one agent", "one agent", "agents", "a family"});
    paper_ = shape_ == "the paper's language";
    several_ = shape_ == "agents" || shape_ == "a family";
    Words sections{section("BeliefUpdates", updates()), section("BeliefBase", beliefs())};
    if (!paper_) add_extensions(sections);
    add_agents(sections);
    if (dice_.one_in(3)) sections.push_back("Fairness: " + fairness());
    if (w_.has("an unused definition")) sections.push_back(unused());
    sections.push_back(section("Properties", goals(), "\n  "));
    return w_.joined(sections, w_.line_break(), "reordered sections");
  }

 private:
  void uses(const std::string& feature) { w_.features.insert(feature); }
  bool sometimes(const std::string& feature, std::size_t odds) { return dice_.one_in(odds) && (uses(feature), true); }

  std::string section(const std::string& title, const Words& entries, const std::string& separator = ",\n  ") {
    return title + ": " +
           w_.joined(entries, w_.has("repeated headings") ? '\n' + title + ": " : separator, "reordered entries");
  }

  // A variable that no enclosing scope has. Outside a family, its index is one of them.
  std::string fresh(const Words& bound) {
    if (w_.has("renamed variables")) return fmt::format("V{}", ++variables_);
    const Words names = in_family_ ? Words{"X", "Y", "Z"} : Words{"I", "X", "Y"};
    return bound.size() < names.size() ? names[bound.size()] : fmt::format("W{}", bound.size());
  }

  [[nodiscard]] std::string two() const { return w_.has("inlined definitions") ? "2" : "top"; }
  [[nodiscard]] std::string range() const { return w_.has("inlined definitions") ? "1..2" : "d"; }

  std::string term(const Words& bound) {
    if (in_family_ && sometimes("a family's index", 4)) return w_.has("renamed variables") ? "Index" : "I";
    return !bound.empty() && !dice_.one_in(3) ? dice_.pick(bound) : dice_.word({"1", two()});
  }

  std::string stored(const Words& bound) {
    if (paper_ || dice_.one_in(3)) return dice_.word({"p", "q"});
    const std::string name = dice_.word({"f", "g"});
    return name + '(' + term(bound) + ')';
  }

  std::string literal(const Words& bound) {
    const std::string sign = dice_.word({"", "", "-"});
    return sign + stored(bound);
  }

  Piece both(const Piece& left, const Piece& right) { return w_.commuting(left, {"and"}, right, 2); }

  Piece simple_query(const Words& bound) {
    if (paper_ || dice_.one_in(2)) return {literal(bound)};
    const std::string kind = w_.feature({"comparison", "arithmetic", "functions", "local variable",
                                         "anonymous variable", "derived belief", "type test", "nested term"});
    const std::string left = term(bound);
    const std::string right = term(bound);
    const std::string relation = dice_.word({" = ", " != ", " < ", " <= ", " > ", " >= "});
    const std::string operation = dice_.word({" + ", " - ", " * ", " / ", " mod "});
    if (kind == "comparison") return {left + relation + right, 3};
    if (kind == "arithmetic") return {left + operation + right + relation + "1", 3};
    if (kind == "functions") return {fmt::format("max({}, abs(0 - {})){}2", left, right, relation), 3};
    if (kind == "local variable") return {fmt::format("not (f({0}) and g({0}))", local(bound)), 3};
    if (kind == "anonymous variable") return {"not f(_)", 3};
    if (kind == "type test") return {"number(" + left + ')'};
    if (kind == "nested term") return {"box(pair(" + left + ", 'a b'))"};
    return {derived_ ? "h(" + left + ')' : "k(" + left + ')'};
  }

  // Two negations in one rule must not share it.
  std::string local(const Words& bound) {
    const std::size_t number = ++locals_;
    return w_.has("renamed variables") ? fresh(bound) : fmt::format("L{}", number);
  }

  Piece nested_query(const Words& bound, int depth) {
    const std::size_t shape = depth == 0 ? 0 : dice_.below(6);
    if (shape < 3) return simple_query(bound);
    const Piece left = nested_query(bound, depth - 1);
    if (shape == 3) return {"not (" + left.text + ')', 3};
    const Piece right = nested_query(bound, depth - 1);
    return shape == 4 ? both(left, right) : w_.commuting(left, {"or"}, right, 1);
  }

  // It may bind a further variable.
  std::string query(Words& bound) {
    if (paper_ || dice_.one_in(2)) return dice_.one_in(3) ? "true" : nested_query(bound, 1).text;
    const std::string kind =
        w_.feature({"binding atom", "membership", "equation", "binding disjunction", "unbound variable"});
    const std::string other = term(bound);
    const std::string& x = bound.emplace_back(fresh(bound));
    Piece binder{"f(" + x + ')'};
    if (kind == "membership") binder = {x + " in " + range(), 3};
    if (kind == "equation") binder = {x + " = 3 - " + other, 3};
    if (kind == "binding disjunction") binder = w_.commuting(binder, {"or"}, {"g(" + x + ')'}, 1);
    if (kind == "unbound variable") binder = both({"-fixed(" + x + ')'}, {x + " in 1..2", 3});
    return dice_.one_in(2) ? binder.text : both(binder, nested_query(bound, 1)).text;
  }

  std::string step(Words& bound, int depth) {
    Words kinds{"action", "action", "test", "abstract plan"};
    if (depth > 0) kinds.insert(kinds.end(), {"if", "while"});
    if (!paper_) kinds.insert(kinds.end(), {"action with arguments", "AdoptGoal", "DropGoal"});
    if (several_) kinds.insert(kinds.end(), {"Send", "Broadcast"});
    const std::string kind = w_.feature(kinds);
    if (kind == "action") return dice_.word({"a", "c"});
    if (kind == "test") return '(' + query(bound) + ")?";
    if (kind == "abstract plan") return paper_ ? "m" : "m(" + term(bound) + ')';
    if (kind == "action with arguments") return "b(" + term(bound) + ')';
    if (kind == "AdoptGoal" || kind == "DropGoal") return kind + '(' + stored(bound) + ')';
    if (kind == "Send") return fmt::format("Send({}, {})", first_agent(), term(bound));
    if (kind == "Broadcast") {
      const Words everyone = shape_ == "agents" ? Words{"agents", "{bo, al}"} : Words{"agents", "bot", "{bot(1..2)}"};
      return fmt::format("Broadcast({}, {})", w_.spelling(everyone), term(bound));
    }
    Words inner = bound;
    const std::string condition = query(inner);
    const std::string body = plan(inner, depth - 1);
    if (kind == "while") return fmt::format("while {} do {{{}}}", condition, body);
    const std::string otherwise = sometimes("else", 2) ? " else {" + plan(bound, depth - 1) + '}' : "";
    return fmt::format("if {} then {{{}}}{}", condition, body, otherwise);
  }

  std::string plan(Words bound, int depth) {
    std::string text = w_.has("idle steps") ? "skip; " : "";
    text += step(bound, depth);
    return dice_.one_in(2) ? text : text + "; " + step(bound, depth);
  }

  Words updates() {
    Words entries{
        fmt::format("{{{}}} a {{{{p}}, {{{}}}}}", dice_.word({"", "-p", "q"}), dice_.word({"-p", "q", "-q"}))};
    if (paper_) {
      entries.emplace_back("{q} c {{-q}}");
      entries.emplace_back("{-q} c {{q, -p}}");
      return entries;
    }
    const Words x{fresh({})};
    entries.push_back(fmt::format("{{k({0})}} c {{{{f({0})}}, {{-f(_), g({0}), -q}}}}", x[0]));
    const Words y{fresh({})};
    const std::string precondition = dice_.one_in(2) ? "" : literal(y);
    entries.push_back(fmt::format("{{{}}} b({}) {{{{{}}}}}", precondition, y[0], literal(y)));
    return entries;
  }

  Words beliefs() {
    Words entries{dice_.word({"p", "-p"}), dice_.word({"q", "-q"})};
    if (paper_) return entries;
    entries.insert(entries.end(),
                   {"k(1.." + two() + ')', "fixed(1)", "box(pair(1, 'a b'))", "f(" + term({}) + ')', "g(1)"});
    if (sometimes("one_of", 5)) {
      entries.emplace_back("one_of {f(2)}, {g(2)}");
    } else if (sometimes("any_of", 5)) {
      entries.push_back(w_.spelling({"any_of {fixed(2..3)}", "one_of {fixed(2)}, {} one_of {fixed(3)}, {}"}));
    }
    return entries;
  }

  void add_extensions(Words& sections) {
    sections.push_back(section("Domains", {"top = 2", "d = {1, rest}", "rest = 2.." + two()}));
    sections.emplace_back("Predicates: fixed(1..3)");
    if (w_.has("declared domains")) sections.emplace_back("Predicates: f(0..3), g(1..4), k(1..2) Actions: b(0..2)");
    if (sometimes("belief rules", 2)) {
      Words bound{fresh({})};
      const std::string head = "h(" + bound[0] + ") :- ";
      Words rules{head + w_.joined({"k(" + bound[0] + ')', '(' + query(bound) + ')'}, ", ", "swapped operands") + '.'};
      if (sometimes("recursion", 2)) {
        const Words pair{fresh({}), fresh({""})};
        const Words body{"h(" + pair[1] + ')', pair[0] + " = 3 - " + pair[1], "g(" + pair[0] + ')'};
        rules.push_back("h(" + pair[0] + ") :- " + w_.joined(body, ", ", "swapped operands") + '.');
      }
      sections.push_back(section(w_.spelling({"BeliefBase", "BeliefRules"}), rules, "\n  "));
      derived_ = true;
    }
    events_ = sometimes("environment", 3);
    if (events_) sections.push_back(fmt::format("Environment: {{f({0})}} rain {{{{-f({0}), q}}}}", fresh({})));
    if (several_ && sometimes("turns", 3)) sections.emplace_back("Schedule: turns");
  }

  std::string planning_rule(const std::string& name) {
    locals_ = 0;
    Words bound;
    std::string head = dice_.word({"", "p"});
    if (!paper_ && sometimes("a variable in a head", 4)) head = "g(" + bound.emplace_back(fresh(bound)) + ')';
    const std::string guard = query(bound);
    return fmt::format("{}: {} <- {} | {}", name, head, guard, plan(bound, several_ ? 0 : 1));
  }

  Words revision_rules() {
    locals_ = 0;
    Words bound;
    const std::string head = paper_ ? "m" : "m(" + bound.emplace_back(fresh(bound)) + ')';
    if (!paper_) mended_ = bound[0];
    const bool tail = !paper_ && sometimes("tails", 2);
    const std::string guard = query(bound);
    const std::string body = dice_.word({"a", "c", "skip"});
    Words rules{fmt::format("mend: {0}{1} <- {2} | {3}{1}", head, tail ? "; ..." : "", guard, body)};
    if (!paper_ && sometimes("a test in a head", 3))
      rules.push_back(fmt::format("retry: f({})?; ... <- q | c", fresh({})));
    return rules;
  }

  Words mind() {
    Words goals{"p"};
    if (!paper_) goals.push_back(sometimes("conjunctive goal", 3) ? both({"g(2)"}, {"q"}).text : "g(2)");
    Words rules{planning_rule("first")};
    if (!several_ && dice_.one_in(2)) rules.push_back(planning_rule("second"));
    Words sections{section("GoalBase", goals), section("PG-rules", rules), section("PR-rules", revision_rules())};
    if (!paper_ && sometimes("PlanBase", 3)) sections.push_back("PlanBase: " + plan({}, 0));
    if (!paper_ && !several_ && sometimes("interleaved plans", 5)) sections.emplace_back("Strategy: interleaved");
    return sections;
  }

  [[nodiscard]] std::string first_agent() const { return shape_ == "a family" ? "bot(1)" : "al"; }

  void add_agents(Words& sections) {
    in_family_ = shape_ == "a family";
    Words own = mind();
    in_family_ = false;
    if (!several_) return static_cast<void>(sections.insert(sections.end(), own.begin(), own.end()));
    own.emplace_back("BeliefBase: me(self)");
    const std::string index = w_.has("renamed variables") ? "Index" : "I";
    const std::string name = shape_ == "a family" ? fmt::format("bot({} in {})", index, range()) : "al";
    std::string agents = fmt::format("agent {} {{\n{}\n}}", name, w_.joined(own, "\n", "reordered sections"));
    // Turns follow the order of the agents, so they stay together.
    if (shape_ == "agents")
      agents += sometimes("the platform's dialect", 2) ? "\nagent bo from \"bo.3apl\"" : "\nagent bo { PlanBase: c }";
    sections.push_back(agents);
  }

  std::string fairness() {
    Words subjects{"a", "c", "first", "a -> {p}"};
    if (events_) subjects.insert(subjects.end(), {"rain", "environment"});
    if (several_) subjects.insert(subjects.end(), {"agents", first_agent()});
    const std::string strength = w_.feature({"weak", "strong"});
    const bool each = !paper_ && sometimes("a rule's bindings", 4);
    const std::string subject = each ? "mend(" + mended_ + ')' : dice_.word(subjects);
    return w_.joined({strength + ' ' + subject, "weak c"}, ", ", "reordered entries");
  }

  [[nodiscard]] std::string unused() const {
    const std::string common =
        "Domains: spare = 7, colour = {red, green}\nBeliefUpdates: {idle_flag} unused_action {{-idle_flag}}";
    return paper_ ? common : common + "\nBeliefBase: other(9) unused_rule(X) :- other(X), not k(X).";
  }

  Piece state_formula(const Words& bound) {
    const std::string kind = w_.feature({"B", "B", "B", "G", "P", "done", "halted", "idle", "blocked", "init"});
    const std::string agent = several_ ? first_agent() + ", " : "";
    if (kind == "B") return {"B(" + agent + literal(bound) + ')'};
    if (kind == "G") return {"G(" + agent + "p)"};
    if (kind == "P") return {"P(" + agent + "skip)"};
    return {kind == "done" ? dice_.word({"done(a)", "done(c)"}) : kind};
  }

  Piece formula(Words bound, int depth) {
    if (depth == 0) return state_formula(bound);
    Words kinds{"~", "&", "|", "->", "<->", "always", "possibly", "inevitably", "A", "E", "box", "diamond"};
    if (!paper_) kinds.insert(kinds.end(), {"forall", "exists"});
    const std::string kind = w_.feature(kinds);
    if (kind == "forall" || kind == "exists") {
      const std::string variable = bound.emplace_back(fresh(bound));
      return {fmt::format("({} {} in {}: {})", kind, variable, range(), formula(bound, depth - 1).text)};
    }
    const Piece first = formula(bound, depth - 1);
    if (kind == "~") return {w_.spelling({"~", "¬"}) + w_.operand(first, 5), 5};
    if (kind == "box" || kind == "diamond") {
      const std::string program = dice_.word({"step", "first; a", "(a + c + first)*", "run", "B(p)?; step"});
      return {fmt::format(fmt::runtime(kind == "box" ? "[{}]{}" : "<{}>{}"), program, w_.operand(first, 5)), 5};
    }
    if (kind.size() > 3) return {'(' + kind + ' ' + w_.operand(first, 5) + ')'};
    const Piece second = formula(bound, depth - 1);
    if (kind == "A" || kind == "E") return {fmt::format("{}[{} until {}]", kind, first.text, second.text)};
    return w_.connective(kind, first, second, false);
  }

  Words goals() {
    std::string claim = '(' + formula({}, 2).text + ')';
    if (w_.has("a tautology")) claim = '(' + claim + " & (done(c) | ~done(c)) & always (B(q) -> B(q)))";
    const bool everywhere = paper_ && sometimes("every state", 4);
    const std::string expectation = sometimes("expect refuted", 4) ? " expect refuted" : "";
    Words entries{fmt::format("goal g{}: {}{}", expectation, everywhere ? "" : "init -> ", claim)};
    if (sometimes("complies", 8)) entries.emplace_back("goal h: complies \"norms.cl\"");
    if (w_.has("another goal")) entries.emplace_back("goal other: init -> always (done(a) -> B(p) | B(q))");
    return entries;
  }

  Wording& w_;
  Dice& dice_;
  std::string shape_;
  std::string mended_;  // the variable in the head of the rule `mend`
  bool paper_ = false;
  bool several_ = false;
  bool in_family_ = false;
  bool derived_ = false;
  bool events_ = false;
  std::size_t variables_ = 0;
  std::size_t locals_ = 0;
};

}  // namespace

TEST_CASE("3APL files that mean the same get the same verdicts", "[metamorphic]") {
  const Words changes{"renamed variables", "reordered sections", "reordered entries",   "repeated headings",
                      "swapped operands",  "declared domains",   "inlined definitions", "an unused definition",
                      "another goal",      "a tautology",        "idle steps",          "all brackets",
                      "other spellings"};
  const auto draw = [&](Dice& dice) {
    Sample sample = reworded(
        dice, changes, [](Wording& wording) { return ProgramWriter(wording).file(); },
        setting("WARRANT_PAIRS", 0) > 0 ? SIZE_MAX : 3);
    sample.beside = {{"norms.cl", "[1*][a]O(c + 1.c)"},
                     {"bo.3apl",
                      "PROGRAM \"bo\" CAPABILITIES { {true} Note(X) {noted(X)} }\n"
                      "BELIEFBASE { pos(self, 1). } PLANBASE { pos(self, X)?; Note(X); SEND(al, X) }"}};
    return sample;
  };
  check_metamorphic({".3apl",
                     draw,
                     {"the paper's language",
                      "one agent",
                      "agents",
                      "a family",
                      "a family's index",
                      "the platform's dialect",
                      "turns",
                      "environment",
                      "weak",
                      "strong",
                      "one_of",
                      "any_of",
                      "belief rules",
                      "recursion",
                      "derived belief",
                      "comparison",
                      "arithmetic",
                      "functions",
                      "type test",
                      "nested term",
                      "local variable",
                      "anonymous variable",
                      "unbound variable",
                      "binding atom",
                      "binding disjunction",
                      "membership",
                      "equation",
                      "action",
                      "action with arguments",
                      "abstract plan",
                      "test",
                      "if",
                      "else",
                      "while",
                      "AdoptGoal",
                      "DropGoal",
                      "Send",
                      "Broadcast",
                      "a rule's bindings",
                      "PlanBase",
                      "interleaved plans",
                      "conjunctive goal",
                      "a variable in a head",
                      "a test in a head",
                      "tails",
                      "B",
                      "G",
                      "P",
                      "done",
                      "halted",
                      "idle",
                      "blocked",
                      "init",
                      "~",
                      "&",
                      "|",
                      "->",
                      "<->",
                      "always",
                      "possibly",
                      "inevitably",
                      "A",
                      "E",
                      "box",
                      "diamond",
                      "forall",
                      "exists",
                      "every state",
                      "expect refuted",
                      "complies"},
                     changes,
                     400});
}

}  // namespace warrant::testing
