// Decisions about meaning, each with a small program whose verdicts were worked out from the docs. A goal named
// `..._fails` must be refuted, `..._open` unknown, and any other proved.
#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "tests/agents/programs.hpp"

namespace warrant::agents::testing {
namespace {

void check_verdicts(const std::string& text) {
  const auto model = program(text);
  std::vector<GoalRef> goals;
  for (const std::string& name : model->goal_names()) goals.push_back({name});
  REQUIRE(!goals.empty());
  for (const Result& result : prove(*model, goals, {.timeout = 60, .jobs = 1})) {
    const std::string& name = result.goal.ref.name;
    INFO(name << ' ' << result.reason);
    const bool fails = name.ends_with("fails") || (name == "in_range" && text.find("// strays") != std::string::npos);
    CHECK(to_string(result.verdict) ==
          (name.ends_with("open") ? "unknown" : to_string(fails ? Verdict::refuted : Verdict::proved)));
    CHECK_FALSE(result.reason.starts_with("internal"));
  }
}

}  // namespace

TEST_CASE("an agent's declaration of its mailbox holds in the actions that are open to all", "[engine]") {
  check_verdicts(R"(
    Actions: Send(agents, {hi, bye})
    BeliefUpdates: {-received(a, M)} miss {{missed(M)}}
    agent a { Predicates: received(agents, {hi}) PlanBase: Send(b, hi) }
    agent b { Predicates: received(agents, {hi, bye}) PlanBase: received(a, hi)?; miss }
    goal misses: init -> inevitably B(missed(bye))
    goal both_fails: init -> possibly B(missed(hi))
    goal wider_set: forall M in {hi}: M in {hi, bye}
  )");
}

TEST_CASE("each instance of an any_of may or may not hold at the start", "[engine]") {
  check_verdicts(R"(
    Predicates: dirty(1..2, {a, b})
    BeliefBase: any_of {dirty(X, Y), dark}, any_of {dirty(1, a)}, lit
    agent w(I in 1..2) { BeliefBase: any_of {tired, dark} }
    goal none_fails: init -> B(dirty(_, _)) | B(dark) | B(w(1), tired)
    goal all_fails: init -> ~(B(dark) & forall X in 1..2, Y in {a, b}: B(dirty(X, Y)))
    goal apart_fails: init -> (B(dirty(1, a)) -> B(dirty(1, b)) | B(dark))
    goal own_fails: init -> (B(w(1), tired) -> B(w(2), tired))
    goal facts_stay: init -> B(lit)
  )");
  check_verdicts("BeliefBase: any_of, p PG-rules: <- any_of | skip goal a_belief: init -> B(any_of and p)");
}

TEST_CASE("a broadcast is a Send to each member but the sender, in one step", "[engine]") {
  check_verdicts(R"(
    Domains: crowd = {w(1..3)}
    agent boss {
      BeliefBase: one_of {n(1..2)}
      PlanBase: n(N)?; Broadcast(w, call, N); sent(w(1), call, N)?; Broadcast({boss}, void); Send(spy, secret)
    }
    agent w(I in 1..3) { PlanBase: if I = 1 then Broadcast(agents, secret) else Send(self, secret) }
    agent spy {}
    goal at_once: init -> always forall A, C in crowd: B(A, received(boss, call, 2)) -> B(C, received(boss, call, 2))
    goal as_bound: init -> always (B(w(3), received(boss, call, 2)) -> B(boss, n(2)))
    goal members_only: init -> always ~B(spy, received(_, _, _))
    goal not_itself: init -> always ~B(w(1), received(w(1), _))
    goal never_blocks: init -> inevitably B(spy, received(boss, secret) and received(w(1), secret))
    goal by_any_spelling: init -> always (done(Broadcast(crowd, call, 1)) <-> done(boss.Broadcast({w(1..3)}, _, 1)))
    goal is_each_send: init -> always (done(Broadcast(_, call, 1)) <-> done(Send(w(2), call, 1)))
    goal done_fails: init -> always ~done(w(1).Send(spy, secret))
    goal program_fails: init -> always [w(1).Send(spy, secret)]false
    goal wildcard_fails: init -> always [Send(_, call, 2)]false
    goal no_other_send: init -> always [w(1).Send(w(1), secret)]false
    goal as_plan: init -> possibly P(w(1), true: Broadcast(agents, secret))
  )");
  check_verdicts(R"(
    Actions: Send(agents, 1..2) // strays
    agent a { BeliefBase: one_of {n(2..3)} PlanBase: n(N)?; Broadcast(agents, N) }
    agent b {}
    goal in_bounds: init & B(a, n(2)) -> inevitably B(b, received(a, 2))
  )");
  for (const std::string subject :
       {"Broadcast", "a.Broadcast(agents, hi)", "Send(A, hi)", "Send -> {received(a, hi)}"}) {
    check_verdicts(
        "agent a { PlanBase: Broadcast(agents, hi) } agent b { PlanBase: while true do skip } Fairness: weak " +
        subject + " goal arrives: init -> inevitably B(b, received(a, hi))");
  }
}

TEST_CASE("a file's own Broadcast keeps its meaning", "[engine]") {
  check_verdicts(R"(
    agent a { BeliefUpdates: {} Broadcast(To, M) {{said(To, M)}} PlanBase: Broadcast(b, hi) }
    agent b { PlanBase: received(a, hi)? }
    goal own: init -> inevitably B(a, said(b, hi)) & always ~B(b, received(a, hi))
  )");
  check_verdicts(R"(
    agent a { PlanBase: Broadcast(b, hi) PR-rules: Broadcast(To, M) <- true | Send(To, ho) }
    agent b {}
    goal own: init -> inevitably B(b, received(a, ho))
  )");
}

TEST_CASE("a rule can be fair for each value of its variables", "[engine]") {
  const std::string rules = GENERATE("PG-rules: allow: <- T in 1..2 and U in {a, b} | admit(T); note(U)",
                                     "PG-rules: allow: wish(T) <- true | admit(T) GoalBase: wish(1..2)",
                                     "PG-rules: <- true | pick PR-rules: allow: pick <- T in 1..2 | admit(T)",
                                     "Strategy: interleaved PG-rules: <- T in 1..2 | ask(T) PR-rules: ask(_) <- true | "
                                     "skip, allow: ask(T) <- true | admit(T)");
  const std::string text =
      "agent controller { Predicates: wish(1..2) BeliefUpdates: {} admit(T) {{let(T)}} {} note(U) {{}} " + rules +
      " }\n";
  const std::string claim = ": init -> inevitably B(controller, let(1) and let(2))";
  const bool is_asked_first = rules.starts_with("Strategy");
  const std::string asking = is_asked_first ? "Fairness: strong r1(T) " : "";
  check_verdicts(text + asking + "Fairness: strong controller.allow(T) goal each" + claim);
  check_verdicts(text + asking + "Fairness: strong controller.allow goal whole_fails" + claim);
  check_verdicts(text + asking + "Fairness: weak allow(T) goal weak_fails" + claim);
}

TEST_CASE("a family takes turns in the order in which its members are written", "[engine]") {
  check_verdicts(R"(
    Domains: colour = {white, black}
    Schedule: turns
    BeliefUpdates: {} move {{moved(self)}}
    agent player(I in 1..2, C in {colour, white, amber}) { PlanBase: move }
    goal white_starts: init -> [step]B(moved(player(1, white)))
    goal black_follows: init -> [step; step]B(moved(player(1, black)))
    goal next_index: init -> [step; step; step; step]B(moved(player(2, white)))
    goal amber_starts_fails: init -> <step>B(moved(player(1, amber)))
  )");
}

TEST_CASE("a plan may end with an action named goal", "[engine]") {
  check_verdicts(R"(
    BeliefUpdates: {} kick {{}} {} goal {{won}}
    GoalBase: won
    PG-rules: won <- true | kick; goal
      rest: won <- false | kick; goal
      wait: idle <- false | kick; goal
    Domains: n = 3
    PlanBase: kick; goal
    BeliefBase: idle
    Properties:
    goal wins: init -> inevitably B(won)
  )");
}

TEST_CASE("the wildcard matches anything in a family whose index has no name", "[engine]") {
  check_verdicts(R"(
    BeliefUpdates: {} go {{}}
    agent w(_ in 1..2) { BeliefBase: v(1) PlanBase: v(_)?; go }
    goal second_goes: init -> possibly done(w(2).go)
    goal second_waits_fails: init -> always ~done(w(2).go)
  )");
}

TEST_CASE("a mailbox has a declaration for each length of message", "[engine]") {
  check_verdicts(R"(
    agent a { Predicates: received(agents, {hi}), received(agents, {bid}, 1..3) }
    agent w(I in 1..2) { Predicates: received(agents, {hi}) PlanBase: Send(a, hi); Send(a, bid, I) }
    goal arrives: init -> inevitably B(a, received(w(1), hi) and received(w(2), bid, 2))
    goal wider_set: forall A in {w(1)}: A in {w(1), w(2)}
  )");
}

TEST_CASE("every binding is explored, and a loop binds anew", "[engine]") {
  check_verdicts(R"(
    BeliefUpdates: {todo(X)} take(X) {{-todo(X), -last(_), last(X)}}
    BeliefBase: todo(1..3)
    PlanBase: while todo(X) do take(X)
    goal any_last: init -> forall X in 1..3: possibly (halted & B(last(X)))
    goal all_taken: init -> inevitably ~B(todo(_))
    goal one_last: init -> always ~B(last(1) and last(2))
    goal by_label: init -> possibly <take(2)>done(take(2)) & always [take(_)]B(last(_))
    goal order_fails: init -> A[B(todo(3)) until ~B(todo(1))])");
}

TEST_CASE("inputs choose where a guard has many answers", "[engine]") {
  check_verdicts(R"(
    Domains: d = 1..20 Predicates: f(d), g(d), h(d)
    BeliefUpdates: {} a(X) {{f(X)}} {} b(X) {{g(X)}} {} c(X) {{h(X)}}
    PlanBase: (X in d and Y in d and Z in d and X < Y and Y < Z)?; a(X); b(Y); c(Z)
    goal ordered: init -> always ~B(f(7) and g(7))
    goal reaches: init -> possibly B(f(3) and g(9) and h(20))
    goal ends: init -> inevitably B(h(_))
    goal some_fails: init -> always ~B(h(3)))");
}

TEST_CASE("belief rules take their least fixpoint, stratum by stratum", "[engine]") {
  check_verdicts(R"(
    BeliefUpdates: {link(X, Y)} cut(X, Y) {{-link(X, Y)}}
    BeliefBase: link(1, 2), link(2, 3), link(3, 2), reached(1)
      reached(Y) :- reached(X), link(X, Y).
      lost :- X in 1..3, not reached(X).
    PlanBase: cut(1, 2)
    goal first: init -> B(reached(3)) & ~B(lost)
    goal no_self_support: init -> [step]B(lost and -reached(2) and -reached(3)))");
}

TEST_CASE("a value out of range is reported, and decides no other goal", "[engine]") {
  check_verdicts(R"( // strays
    Predicates: at(1..2)
    BeliefUpdates: {at(F)} up {{-at(F), at(F + 1)}}
    BeliefBase: at(1) PlanBase: up; up
    goal before: init -> inevitably B(at(2))
    goal before_fails: init -> always B(at(1))
    goal after_open: init -> always B(at(_))
    goal halts_open: init -> inevitably halted)");
  check_verdicts(R"(
    Predicates: at(1..2)
    BeliefUpdates: {at(F)} up {{-at(F), at(F + 1)}}
    BeliefBase: at(1) PlanBase: while -at(2) do up
    goal guarded: init -> always B(at(_)) & inevitably halted)");
}

TEST_CASE("a conjunctive goal lasts until all of it holds at once", "[engine]") {
  check_verdicts(R"(
    BeliefUpdates: {} see(X) {{seen(X), -seen(3 - X)}} {} never {{bad}}
    GoalBase: seen(1) and seen(2)
    PG-rules: seen(X) <- true | see(X); never
    goal stays: init -> always (G(seen(1) and seen(2)) & (B(seen(1)) <-> ~G(seen(1))))
    goal plan_dropped: init -> always ~B(bad))");
  check_verdicts(R"(
    BeliefUpdates: {} never {{bad}}
    PlanBase: AdoptGoal(clean); AdoptGoal(-bad)
    PG-rules: clean <- true | DropGoal(clean); never
    goal adopted: init -> ~G(clean) & inevitably G(clean) & always ~G(-bad)
    goal dropped: init -> inevitably (halted & ~G(clean) & ~B(bad)))");
}

TEST_CASE("a blocked plan waits for the environment, which fairness obliges", "[engine]") {
  const std::string text = R"(
    Environment: {-green} go {{green}} {green} stop {{-green}}
    BeliefUpdates: {green} cross {{over}}
    PlanBase: cross
    goal can: init -> blocked & always possibly B(over)
  )";
  check_verdicts(text + "goal must_fails: init -> inevitably B(over) Fairness: weak cross, weak environment");
  check_verdicts(text +
                 "goal must_fails: init -> inevitably B(over) Fairness: strong cross, strong agents, strong stop");
  check_verdicts(text + "goal must: init -> inevitably B(over) Fairness: strong cross, weak go");
}

TEST_CASE("a run may rest where no agent can move, and a rest is no step", "[engine]") {
  const std::string text = R"(
    Environment: {-help} arrives {{help}, {}} {} tick {{}}
    BeliefUpdates: {help} escape {{safe}}
    PlanBase: escape
    goal no_step: init -> idle & ~halted & [step](done(arrives) | done(tick)) & possibly B(safe)
  )";
  check_verdicts(text + R"(
    goal acts_fails: init -> inevitably done(tick) | inevitably (done(tick) | done(arrives))
    goal may_rest: init -> ~A[true until done(tick) | done(arrives)] & [(~inevitably ~init)?]~B(safe)
    goal met_at_once: init -> inevitably idle & A[false until init])");
  check_verdicts(text + R"(Fairness: weak environment, weak escape
    goal some_event: init -> inevitably (done(tick) | done(arrives))
    goal that_event_fails: init -> inevitably done(arrives))");
  check_verdicts(text + R"(Fairness: weak arrives -> {help}, weak escape
    goal rescued: init -> inevitably B(safe)
    goal rests_afterwards: init -> always (done(escape) & ~done(tick) -> ~inevitably done(tick)))");
}

TEST_CASE("a tautology holds whatever follows a fault", "[engine]") {
  check_verdicts(R"( // strays
    Predicates: at(1..2)
    BeliefUpdates: {at(F)} up {{-at(F), at(F + 1)}}
    BeliefBase: at(1) PlanBase: up; up
    goal plain: init -> always true
    goal added: init -> B(at(1)) & always (B(at(2)) | ~B(at(2))) & always possibly true
    goal modal: init -> (always B(at(_)) -> always B(at(_)))
    goal chained: init -> [step; step]((B(at(1)) -> B(at(2))) & B(at(1)) -> B(at(2)))
    goal absurd_fails: init -> possibly (B(at(1)) & ~B(at(1)))
    goal converse_open: init -> [step; step]((B(at(1)) -> B(at(2))) & B(at(2)) -> B(at(1)))
    goal third_step_open: init -> <step; step; step>true
    goal added_open: init -> always (B(at(_)) & true))");
  check_verdicts(R"( // strays
    BeliefBase: one_of {n(0)}, {n(1)}
      big :- n(X), 4 / X > 2.
    goal any_start: init -> always true
    goal each_start_open: init -> B(n(_)))");
}

TEST_CASE("an agent that is passed over does not make the others idle", "[engine]") {
  check_verdicts(R"(
    Environment: {-open} opens {{open}}
    Schedule: turns
    agent u { PlanBase: open?; Send(v, go) }
    agent v { BeliefUpdates: {} work {{worked}} PlanBase: work }
    goal works: init -> ~idle & A[~idle until B(v, worked) | B(open)]
    goal told_fails: init -> inevitably B(v, received(u, go)))");
}

TEST_CASE("a rest is known even where what follows an event is not", "[engine]") {
  check_verdicts(R"( // strays
    Predicates: level(0..1)
    Environment: {level(L)} rise {{-level(L), level(L + 1)}}
    BeliefBase: level(0)
    goal rises_fails: init -> inevitably B(level(1))
    goal may_stay: init -> ~inevitably B(level(1))
    goal stays_low_open: init -> always B(level(_)))");
}

TEST_CASE("agents keep their own beliefs, and take turns if asked", "[engine]") {
  const std::string text = R"(
    agent u, v { BeliefUpdates: {} one {{p}} {} two {{q}} PlanBase: one; two }
    agent w { PlanBase: Send(u, hello, 1) }
    goal private: init -> possibly (B(u, p) & ~B(v, p))
    goal delivered: init -> inevitably B(u, received(w, hello, 1)) & [u]~B(v, p)
  )";
  check_verdicts(text + "goal abreast_fails: init -> always (B(u, q) -> B(v, p))");
  check_verdicts(text + "goal abreast: init -> always (B(u, q) -> B(v, p)) & inevitably B(v, q) Schedule: turns");
}

TEST_CASE("in the platform's dialect a PR-rule matches a prefix, blocked or not", "[engine]") {
  const auto model = program(R"(program "p"
    capabilities { {} A() {a()}, {} B() {b()}, {} C(X) {c(X), NOT c(1)} }
    planbase { {A(); C(1);} }
    pr-rules { A() <- TRUE | { B() } })");
  for (const Result& result : prove(*model, {{"eager", "init -> possibly B(a) & possibly B(b and -a)"},
                                             {"adds_last", "init -> inevitably B(c(1))"}})) {
    CHECK(result.verdict == Verdict::proved);
  }
}

TEST_CASE("a plan that grows without end gets no verdict from a bound", "[engine]") {
  const std::string text = R"(
    Domains: depth = 3
    Predicates: n(0..depth)
    BeliefUpdates: {} down {{}} {n(N), N < depth} up {{-n(N), n(N + 1)}} {n(depth)} up {{}} {} finish {{over}}
    BeliefBase: n(0) PlanBase: dive; finish
    PR-rules: dive; ... <- true | down; dive; up; ...
              dive; ... <- true | skip; ...
    goal deep_fails: init -> always ~B(n(depth))
    goal endless_fails: init -> inevitably B(over)
    goal reachable: init -> possibly B(over and n(2))
    goal safe: init -> always (B(over) -> halted)
    goal returns_open: init -> always possibly B(over)
    goal everywhere_open: B(over) | ~B(over))";
  check_verdicts(text);
  // True up to every bound that is tried, and false.
  check_verdicts(R"(
    Predicates: n(0..36)
    BeliefUpdates: {n(N), N < 36} up {{-n(N), n(N + 1)}}
    BeliefBase: n(0) PlanBase: dive
    PR-rules: dive; ... <- true | dive; up; ...
              dive; ... <- true | skip; ...
    goal shallow_open: init -> always ~B(n(36)))");
}

}  // namespace warrant::agents::testing
