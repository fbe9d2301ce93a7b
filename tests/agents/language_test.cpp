// What the reader accepts, and how it refuses the rest.
#include <catch2/catch.hpp>

#include "tests/agents/programs.hpp"

namespace warrant::agents::testing {
namespace {

using Catch::Contains;

std::string repeated(const std::string& text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

std::string plan_text(const std::string& plan) {
  return to_string(program("BeliefUpdates: {} a {{p, q, r}} PG-rules: <- true | " + plan)
                       ->specification()
                       .agents[0]
                       .planning_rules[0]
                       .body);
}

}  // namespace

TEST_CASE("plans are flat, and queries are left-grouped with negation inside") {
  CHECK(plan_text("{a; {skip; a}}; skip") == "a; a");
  CHECK(plan_text("if p then a else skip; a") == "if p then {a}; a");
  CHECK(plan_text("if p then if q then a else a") == "if p then {if q then {a} else {a}}");
  CHECK(plan_text("not (p or not q)?") == "(-p and q)?");
  CHECK(plan_text("((p and q) and r)?") == "(p and q and r)?");
  CHECK(plan_text("(p and (q and r))?") == "(p and (q and r))?");
  CHECK(plan_text("(¬p ∧ (q ∨ r))?") == "(-p and (q or r))?");
}

TEST_CASE("brackets and the signs of a comment are text inside a quotation") {
  const std::string text = GENERATE(R"("/tmp/*")", R"("http://a")", "\":)\"", "':('", "'say ''['''");
  const std::string guard = GENERATE("said(@)", "said(P) and msg(@) = P", "(said(P) and msg(@) != P)", "-said(@)");
  std::string source = "BeliefUpdates: {} a {{p}}\nBeliefBase: said(@), said(msg(@))\nPG-rules: <- " + guard + " | a\n";
  for (auto at = source.find('@'); at != std::string::npos; at = source.find('@')) source.replace(at, 1, text);
  CAPTURE(source);
  CHECK(program(source)->specification().agents[0].planning_rules.size() == 1);
}

TEST_CASE("commas between entries are optional, and an action may list several preconditions") {
  const auto model = program(
      "BeliefUpdates: {p}, {-p} a {{q}}, {{}, {r}} {} b {{}}\nBeliefBase: p -q\nGoalBase: q -p\n"
      "PG-rules: q <- p | a\n -p <- p | b\nPR-rules: a <- q | b\n (p or q)? <- q | b");
  const paper::Signature& signature = model->signature();
  CHECK(signature.actions[0].clauses.size() == 2);
  CHECK(signature.actions[0].clauses[1].outcomes.size() == 2);
  CHECK(signature.initial_beliefs.size() == 1);
  CHECK(signature.initial_goals.size() == 2);
  CHECK(signature.planning_rules[1].name == "r2");
  CHECK(signature.plans[signature.revision_rules[1].head].text == "(p or q)?");
}

TEST_CASE("a faulty program is refused with the place and the cause") {
  const std::string base = "BeliefUpdates: {} a {{p}} GoalBase: p PG-rules: p <- true | a; a\n";
  const std::string typed = "Domains: d = 1..2 Predicates: f(d) BeliefUpdates: {} a(X) {{f(X)}}\n";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {base + "goal g: G(q)", "2:11: error: the program has no atom `q`"},
      {base + "goal g: [b]true", "no action or rule `b`"},
      {base + "goal g: [t(p)]true", "no test `t(p)`"},
      {base + "goal g: P(p: a; a; a)", "no remainder"},
      {base + "goal g: P(true: a)", "no PG-rule is for `true`"},
      {base + "goal g: p", "a belief is written `B(p)`"},
      {base + "Fairness: weak environment", "has no events"},
      {base + "Environment: {} environment {{}} Fairness: weak environment", "both built in"},
      {base + "goal g: done(r1)", "not a belief update"},
      {base + "goal g: x goal g: x", "already has a goal `g`"},
      {base + "Belefbase: p", "did you mean `BeliefBase`?"},
      {base + "Propertes:\ngoal g: x", "did you mean `Properties`?"},
      {base + "PR-rules: skip <- p | a", "head needs a step"},
      {base + "PR-rules: a: a <- p | a", "names both an action and a rule"},
      {base + "PR-rules: z: a <- p | a, z: a <- -p | a", "is also named `z`"},
      {base + "BeliefUpdates: {} plans {{}} Fairness: weak plans", "both built in and a name"},
      {base + "PR-rules: a <- p | a; ...", "the head does not"},
      {base + "Fairness: weak b", "no action or rule `b`"},
      {base + "Fairness: strong a -> {-p}", "no step of `a` has this outcome"},
      {base + "Fairness: weak agents -> {zz}", "no step of `agents` has this outcome"},
      {base + "goal g: complies \"absent.cl\"", "2:18: error: cannot read"},
      {base + "agent u {}", "must be inside one"},
      {"BeliefUpdates: {} a {{p, -p}}", "both `p` and `-p`"},
      {"BeliefUpdates: {} a {p}", "a set of sets"},
      {"BeliefUpdates: {p} a {{-p}} {q} a {{-q, p}} BeliefBase: p", "can hold together"},
      {"BeliefUpdates: {p} a {{-p, q}} {q} a {{p}} BeliefBase: p", "can hold together"},
      {"BeliefBase: p, -p", "decides `p`"},
      {"BeliefBase: p :- not q. q :- p.", "depends on its own negation"},
      {"agent u { BeliefBase: p", "never closed"},
      {"agent u { PG-rules: <- true | Send(w, hello) }", "no agent `w`"},
      {"agent u, v { BeliefBase: p } goal g: B(p)", "write `B(u, p)`"},
      {"Domains: N = 3 BeliefBase: f(N)", "`N` reads as a variable here"},
      {"Domains: a = {b, agents}", "no domain `agents`"},
      {"Domains: a = {b}, b = {a}", "defined in terms of itself"},
      {"Domains: u = 1 agent u {}", "both an agent and a definition"},
      {"agent A { BeliefBase: f(1). g(A) :- f(A). }", "write `'A'` for the agent"},
      {"agent u(I in 1..2), v { BeliefBase: p(1). q :- p(I). }", "an index of only some agents"},
      {"agent _ {}", "cannot name an agent"},
      {"agent u(I in 1..2, I in 1..2) {}", "a name of its own"},
      {"Environment: {} e {{f(self)}} agent u {}", "outside every agent"},
      {"PlanBase: Broadcast(agents, hi)", "needs a domain of the file's agents"},
      {"agent a { PlanBase: Broadcast(hi) }", "and a message"},
      {"agent a { PlanBase: Broadcast({a, c}, hi) }", "there is no agent `c`"},
      {"agent w(I in 1..2) { PlanBase: Broadcast({w(I + 1)}, hi) }", "there is no agent `w(3)`"},
      {"Domains: w = {w(1)} agent w(I in 1..2) { PlanBase: Broadcast(w, hi) }", "both a family and another domain"},
      {"agent a { PlanBase: Broadcast(all, hi) }", "there is no domain `all`"},
      {"agent a, b { PlanBase: (X in agents)?; Broadcast({X}, hi) }", "`X` is not a constant"},
      {"Actions: Send({a}, {hi}) agent a, b { PlanBase: Broadcast(agents, hi) }", "`b` is never argument 1 of `Send`"},
      {"agent a, b { PlanBase: Broadcast(agents, hi) } goal g: done(Broadcast({b}, hi))", "`{b}` is never argument 1"},
      {"PG-rules: r: <- T in 1..2 | AdoptGoal(p(T)) Fairness: strong r(U)", "`U` is no variable that the rule `r`"},
      {"PG-rules: r: <- T in 1..2 | AdoptGoal(p(T)) Fairness: strong r(1)", "`1` is no variable"},
      {"PG-rules: r: <- T in 1..2 | AdoptGoal(p) Fairness: strong r(T)", "`T` is no variable"},
      {"BeliefBase: any_of {p, -q}", "takes atoms"},
      {"BeliefBase: any_of {p and q}", "takes atoms"},
      {"BeliefBase: any_of {p}, {q}", "expected the next entry"},
      {"BeliefBase: p(1), any_of {p(1..2)}", "another entry of the belief base decides `p(1)`"},
      {"BeliefBase: any_of {p} one_of {p}, {q}", "another entry of the belief base decides `p`"},
      {"BeliefBase: one_of {p, -p}, {q}", "both an atom and its negation"},
      {"BeliefBase: p(1). q :- not p(X) or not p(X).", "nothing gives the variable `X` a value"},
      {"BeliefBase: p(a). q :- p(X), X > 1.", "`a > 1` is neither true nor false"},
      {"BeliefBase: p(4). q :- p(X), Y is sqrt(X), Y > 1.", "`sqrt(X)` is not a number"},
      {"BeliefBase: p(1 / 0)", "has no value"},
      {typed + "BeliefBase: f(X) :- X = 3.", "outside the declared range"},
      {typed + "BeliefBase: g(d)", "write `{d}` for each member"},
      {typed + "BeliefBase: f(3)", "never argument 1 of `f`"},
      {typed + "BeliefBase: f(1, 2)", "has 2 arguments here and 1"},
      {typed + "PG-rules: <- true | a(X)", "nothing gives the variable `X` a value"},
      {typed + "PG-rules: <- true | if f(X) then a(X); a(X)", "ends with their branch"},
      {typed + "PG-rules: <- true | f(X)?; a(X) PR-rules: f(_)?; ... <- true | skip; ...", "read what it binds"},
      {typed + "goal g: ~B(f(X))", "no quantifier binds `X`"},
      {typed + "goal g: forall X in 5..6: ~B(f(X))", "never argument 1"},
      {typed + "goal g: forall X in 2..1: false", "domain is empty"},
      {typed + "goal g: forall X in {ann, bob}: X != anne", "`X` is never `anne`"},
      {typed + "goal g: forall X in {ann, bob}: B(not X in {bob, anne})", "`X` is never `anne`"},
      {typed + "goal g: forall X in {bid(ann)}: ~X in {bid(anne)}", "`X` is never `bid(anne)`"},
      {"agent a(I in 1..2) { BeliefBase: ok :- self in {a(1), a(3)}. }", "there is no agent `a(3)`"},
      {"agent a(I in 1..2) { BeliefBase: ok :- self in {b(1..2)}. }", "there is no agent `b(1)`"},
      {"agent a { Predicates: sent(agents, {hi}), sent(agents, {bye}) }", "already has `sent`"},
      {"BeliefUpdates: {received(a, bye)} read {{}} agent a { Predicates: received(agents, {hi}) }",
       "`bye` is never argument 2 of `received`"},
      {typed + "PG-rules: <- true | a(1); PR-rules: b <- true | skip", "no step follows this `;`"},
      {typed + "PlanBase: a(1); goal g: true", "no step follows this `;`"},
      {typed + "PG-rules: <- true | a(1);\ngoal g expect refuted: init", "no step follows this `;`"},
      {typed + "PlanBase: a(1);\nagent b {}", "no step follows this `;`"},
      {"BeliefUpdates: {} go {{p}} agent w(I in 1..2) { PlanBase: go } Fairness: strong w.go",
       "write `w(1).go` for one member, `w(_).go` for any"},
      {"agent w(I in 1..2) { PlanBase: Send(w, hi) }", "name a member, as in `w(1)`"},
      {"BeliefUpdates: {} go {{p}} agent b(I in 1..2) { PlanBase: go } Fairness: weak b -> {-p} goal g: true",
       "no step of `b` has"},
      {typed + "goal g: forall X in e: true", "no domain `e`"},
      {"PROGRAM \"p\" PG-RULES { <- TRUE | { Java(\"C\", m(), R) } }", "a Java action cannot be verified"},
      {"PROGRAM \"p\" BELIEFBASE { queue([]). }", "a list cannot be verified"},
      {"PROGRAM \"p\" BELIEFBASE { level(0.5). }", "a fraction cannot be verified"},
      {"PROGRAM \"p\" CAPABILITIES { {n(X)} Up() {NOT n(X), n(X+1)} } BELIEFBASE { n(0). }", "`Predicates: n(0..100)`"},
      {"PROGRAM \"p\" BELIEFBASE { n(z). n(s(X)) :- n(X). }", "ever deeper terms"},
  }));
  INFO(text);
  CHECK_THAT(refusal(text), Contains(message));
}

TEST_CASE("the encoder takes a slip as it is written, so that a certificate of that meaning can be checked") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"agent a, b { PlanBase: Broadcast({self, b}, hi) }", "leaves out its sender"},
      {"BeliefBase: one_of {car, bus}", "this is one set"},
      {"BeliefBase: at(1-3)", "could be meant as a range"},
      {"BeliefBase: go :- light = green.", "so it is never `green`"},
      {"BeliefBase: go :- True.", "no keyword here"},
      {"BeliefUpdates: {} a {{p}} PlanBase: a a", "between plans that are interleaved"},
  }));
  CAPTURE(text);
  CHECK_NOTHROW(AgentModel(Source::from_text("test.3apl", text), {}));
  CHECK_THAT(refusal(text), Contains(message));
}

TEST_CASE("the encoder itself refuses a connective in capitals, which would turn a meaning round") {
  const std::string text = GENERATE("BeliefBase: NOT ajar", "BeliefBase: Not (ajar)", "GoalBase: p And q",
                                    "GoalBase: p OR (q)", "BeliefUpdates: {open} close {{NOT(open)}}");
  CAPTURE(text);
  CHECK_THROWS_WITH(AgentModel(Source::from_text("test.3apl", text), {}), Contains("is no keyword here"));
  CHECK(refusal("BeliefBase: AND(a, b, out), NOT(a, b)").empty());
}

TEST_CASE("`received` is not taken for a misspelling of a name of the program") {
  const auto model = program("BeliefBase: me(receiver), greeted :- received(_, hello).");
  REQUIRE(model->warnings.size() == 1);
  CHECK_THAT(model->warnings[0].message, Contains("no `Send` gives `received`"));
}

TEST_CASE("whether preconditions exclude each other does not depend on their order") {
  const std::string a = "{p} go {{-p, r, mark}} {q} go {{-q, p}} ";
  const std::string b = "{r} back {{-r, q}} ";
  CHECK(refusal("BeliefBase: p BeliefUpdates: " + a + b).empty());
  CHECK(refusal("BeliefBase: p BeliefUpdates: " + b + a).empty());
}

TEST_CASE("one run reports several errors") {
  const std::string errors = refusal("BeliefUpdates:\n {p a {{}}\n {} b {q}\nProperties:\n goal g: B(\n goal h: x");
  CHECK_THAT(errors, Contains("test.3apl:2:") && Contains("test.3apl:3:") && Contains("test.3apl:6:"));
}

TEST_CASE("any_of without braces gets a warning") {
  const auto model = program("BeliefBase: any_of p");
  REQUIRE(model->warnings.size() == 1);
  CHECK_THAT(model->warnings[0].hint, Contains("any_of {p, q}"));
}

TEST_CASE("a goal that is believed from the start is dropped with a warning") {
  const auto model = program("BeliefBase: p GoalBase: p, -q, r");
  CHECK(model->warnings.size() == 2);
  CHECK(model->signature().initial_goals.size() == 1);
}

TEST_CASE("-D replaces a definition, and must name one") {
  const std::string text = "Domains: floors = 2, floor = 1..floors Predicates: at(floor)";
  CHECK(program(text, {{{"floors", "7"}}})->specification().predicates[0].domains[0].size() == 7);
  CHECK_THAT(refusal(text, {{{"flors", "7"}}}), Contains("did you mean `floors`?"));
  CHECK_THAT(refusal(text, {{{"floors", "many"}}}), Contains("must be a number"));
}

TEST_CASE("input past a limit is refused, naming what explodes") {
  const std::string rule = "BeliefUpdates: {} a {{p}} PG-rules: <- ";
  CHECK_THAT(refusal(rule + repeated("(", 1'000'000)), Contains("nested deeper"));
  CHECK_THAT(refusal(rule + repeated("not ", 100'000) + "p | a"), Contains("nested deeper"));
  CHECK_THAT(refusal(rule + "1" + repeated(" + 1", 100'000) + " = 2 | a"), Contains("nested deeper"));
  CHECK_THAT(refusal(rule + "p | " + repeated("{", 1'000'000)), Contains("nested deeper"));
  CHECK_THAT(refusal("Domains: d = 1..9000000000000"), Contains("more values than the limit"));
  CHECK_THAT(refusal("Domains: d = 1..100 Predicates: big(d, d, d) BeliefUpdates: {} a {{big(1, 1, 1)}}"),
             Contains("the predicate `big`"));
  CHECK_THAT(refusal("Domains: d = 1..100 BeliefUpdates: {} a(X, Y, Z) {{}} PG-rules: huge: <- X in d and Y in d and Z "
                     "in d | a(X, Y, Z)"),
             Contains("1:"));
}

TEST_CASE("a plan is not copied for each value of its variables") {
  const auto model = program(
      "Domains: d = 1..100 Predicates: f(d) BeliefUpdates: {} a(X) {{f(X)}}\n"
      "PG-rules: <- -f(X) and -f(Y) and -f(Z) | a(X); a(Y); a(Z) goal g: init -> true");
  CHECK(model->goal({"g"}).system->commands().size() == 301);
}

TEST_CASE("the encoding has the documented names") {
  const auto model =
      program("BeliefUpdates: {-q} a {{p}, {}} GoalBase: p PG-rules: p <- true | a; q? PR-rules: q? <- true | skip");
  const Goal goal = model->goal({"g", "true"});
  std::vector<std::string> names;
  for (const Variable& variable : goal.system->variables()) names.push_back(variable.name);
  for (const Command& command : goal.system->commands()) names.push_back(command.name);
  CHECK(names == std::vector<std::string>{"B(q)", "B(p)", "G(q)", "G(-q)", "G(p)", "G(-p)", "x", "plan", "goal", "r1",
                                          "a; q? @ 1.1", "a; q? @ 1.2", "a; q? @ blocked", "q? @ true", "q? @ blocked",
                                          "p1", "@ x"});
}

TEST_CASE("names stay text in the drawing of the plans") {
  const auto model = program("BeliefUpdates: {} say(X) {{}} PG-rules: <- true | say('a\"\\&')");
  CHECK_THAT(*model->render("dot"), Contains(R"(say(\"a\"\"\\&amp;\"))"));
}

}  // namespace warrant::agents::testing
