// What norms mean, on cases worked out from the definition.
#include <catch2/catch.hpp>

#include "analysis/institutions/analyse.hpp"
#include "tests/institutions/support.hpp"
#include "tests/support/process.hpp"

namespace warrant::institutions::samples {

TEST_CASE("a norm on one run") {
  using Labels = std::vector<std::string>;
  const auto [labels, norm, feasible, enforced] = GENERATE(table<Labels, std::string, bool, bool>(
      {// A norm's variable has one value.
       {{"order(a)", "send(b)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", false, false},
       {{"order(a)", "order(b)", "send(a)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, false},
       {{"order(I)", "send(a)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, false},
       // An agent may put anything for an open value, unless a precondition's edge has a variable of that name.
       {{"order(a)", "send(I)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, false},
       {{"order(I)", "send(J)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, false},
       {{"order(_)", "send(_)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, false},
       {{"order(I)", "send(I)"}, "norm(n, [(s, order(X))], [(s, send(X))]).", true, true},
       {{"order(I)", "send(I)"}, "norm(n, [(s, order(a))], [(s, send(a))]).", true, true},
       {{"order(I, J)", "send(J)"}, "norm(n, [(s, order(X, _))], [(s, send(X))]).", true, false},
       {{"order(a)", "send(I)"}, "norm(n, [(s, order(X))], [(s, send(_))]).", true, true},
       {{"quote(P)", "bill(P)"}, "norm(n, [], [(s, quote(X)), (s, bill(X))]).", true, false},
       {{"bid(P)", "bid(P)"}, "norm(n, [], [(s, bid(X)), (s, bid(X))]). ordered(n).", true, false},
       // An edge's variables are fresh each time, and one step says one thing.
       {{"pay(P)", "pay(P)"}, "norm(n, [(s, pay(1))], [(s, pay(2))]).", true, false},
       {{"pay(P)"}, "norm(n, [(s, pay(1))], [(s, pay(2))]).", false, false},
       {{"pay(P)"}, "norm(n, [(s, pay(1))], [(s, pay(X))]).", true, true},
       {{"pair(A, A)"}, "norm(n, [], [(s, pair(X, f(X)))]).", false, false},
       // Order.
       {{"b", "a"}, "norm(n, [(s, a)], [(s, b)]).", true, true},
       {{"b", "a"}, "norm(n, [(s, a)], [(s, b)]). ordered(n).", false, false},
       {{"a", "b", "a"}, "norm(n, [(s, a)], [(s, b)]). ordered(n).", true, false},
       // Prohibitions.
       {{"b", "a"}, "norm(n, [(s, a)], [forbidden(s, b)]).", false, false},
       {{"b", "a"}, "norm(n, [(s, a)], [forbidden(s, b)]). ordered(n).", true, true},
       {{"a(1)", "b(2)"}, "norm(n, [(s, a(X))], [forbidden(s, b(X))]).", true, true},
       {{"a"}, "norm(n, [], [(s, a), forbidden(s, a)]).", false, false},
       {{"bid(90)"}, "norm(n, [], [forbidden(s, bid(P), [P > 100])]).", true, true},
       // Integers.
       {{"buy(100)"}, "norm(n, [(s, buy(P)), P > 100], [(s, tax)]).", false, true},
       {{"buy(Q)"}, "norm(n, [(s, buy(P)), P > 100, P < 101], []).", false, true},
       {{"buy(A)", "pay(B)"}, "norm(n, [(s, buy(P)), P > 100], [(s, pay(Q)), Q > P]).", true, false},
       {{"buy(A)", "pay(A)"}, "norm(n, [(s, buy(P)), P > 100], [(s, pay(Q)), Q >= P]).", true, true},
       {{"buy(A)", "pay(A)"}, "norm(n, [(s, buy(P)), P > 100], [(s, pay(Q)), Q > P]).", true, false},
       // A variable that the preconditions lack belongs to its own list.
       {{"a(A)", "b(1)"}, "norm(n, [], [(s, a(X)), forbidden(s, b(X), [X > 1])]).", true, true},
       {{"buy(A)", "pay(B)"}, "norm(n, [(s, buy(P)), P > 100], [(s, pay(Q)), 2 * Q =:= P]).", true, false},
       {{"buy(A)", "pay(1)", "pay(2)"}, "norm(n, [(s, buy(P)), P > 0, P < 3], [(s, pay(P))]).", true, true},
       {{"buy(A)", "pay(1)", "pay(2)"}, "norm(n, [(s, buy(P)), P > 0, P < 4], [(s, pay(P))]).", true, false},
       {{"buy(99999999999999999999)"}, "norm(n, [], [(s, buy(P)), P * P > P]).", true, true}}));
  INFO(norm << " after " << labels.front());
  CHECK(decided(in_a_row(labels, norm), "n.feasible").verdict == (feasible ? Verdict::proved : Verdict::refuted));
  CHECK(decided(in_a_row(labels, norm), "n.enforced").verdict == (enforced ? Verdict::proved : Verdict::refuted));
}

TEST_CASE("a verdict says whether it rests on the solvers") {
  const std::string norm = "norm(n, [(s, buy(P)), P > 100], []).";
  CHECK(decided(in_a_row({"buy(150)"}, norm), "n.feasible").certified);
  const Result open = decided(in_a_row({"buy(Any)"}, norm), "n.feasible");
  CHECK(open.verdict == Verdict::proved);
  CHECK_FALSE(open.certified);
  CHECK_THAT(open.explanation.at(0), Catch::StartsWith("taken from Z3 and cvc5: P > 100 can hold"));
}

TEST_CASE("no certificate is accepted for a goal that rests on the solvers") {
  const std::string norm = "norm(n, [(s, buy(P)), P > 100], [(s, tax)]).";
  const GoalRef goal =
      GENERATE(GoalRef{"n.enforced"}, GoalRef{"n.avoided"}, GoalRef{"q", "no_prefix([triggers([n])])"});
  const testing::Scratch scratch;
  // Where the label fails the constraint, the system is the one that is left if no solver answers.
  const std::string file = scratch.write("i.pl", in_a_row({"buy(50)"}, norm));
  const Result fixed = prove(*document(testing::read_text(file)), {goal}, {.timeout = 60}).front();
  REQUIRE(fixed.verdict == Verdict::proved);
  const std::string certificate = scratch.write("n.cert", fixed.certified->text());
  CHECK(testing::run_checker({file, certificate}).status == 0);
  scratch.write("i.pl", in_a_row({"buy(Any)"}, norm));
  const testing::Exit exit = testing::run_checker({file, certificate});
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out + exit.err, Catch::Contains("a claim about numbers has no certificate"));
}

TEST_CASE("dead parts are found, and told from unreachable ones") {
  const auto model = document(
      one_scene("theta(s, [w0, a, w1]). theta(s, [w1, b, end]). theta(s, [w1, c, w2]). theta(s, [w2, d, w2]).\n"
                "theta(s, [w3, e, end]). theta(s, [w0, f, w4]). theta(s, [w4, g, w1]). norm(n, [(s, c)], [(s, e)])."));
  const std::optional<Analysis> analysis = analyse(*model, {});
  std::vector<std::string> found;
  for (const Observation& observation : analysis->observations) {
    CHECK(observation.evidence->certified);
    found.push_back(observation.kind + (observation.message.starts_with("no ") ? ": " + observation.message : ""));
  }
  CHECK(found == std::vector<std::string>{
                     "dead_state: no complete run uses the state s:w2", "dead_state: no run reaches the state s:w3",
                     "dead_edge: no complete run uses the edge s:w1 -> w2, c",
                     "dead_edge: no complete run uses the edge s:w2 -> w2, d",
                     "dead_edge: no run reaches the edge s:w3 -> end, e", "avoidable", "not_enforced"});
}

TEST_CASE("a run that cannot complete must still keep a norm") {
  const auto [edges, enforced] = GENERATE(
      table<std::string, bool>({{"", false},
                                {"theta(s, [w2, hand, w3]).", true},
                                {"theta(s, [w2, sorry, w2]).", false},
                                {"theta(s, [w2, sorry, w2]). theta(s, [w2, hand, end]).", true},
                                {"theta(s, [w2, hand, w3]). theta(s, [w3, pay, w2]).", true},
                                {"theta(s, [w2, hand, w3]). theta(s, [w3, pay, w4]). theta(s, [w4, nil, w4]).", false},
                                {"theta(s, [w2, hand, w3]). theta(s, [w3, steal, w3]).", false}}));
  INFO(edges);
  const std::string text = one_scene(
      "theta(s, [w0, nil, end]). theta(s, [w0, pay, w2]). ordered(n).\n"
      "norm(n, [(s, pay)], [(s, hand), forbidden(s, steal)]).\n" +
      edges);
  const Result result = decided(text, "n.enforced");
  CHECK(result.verdict == (enforced ? Verdict::proved : Verdict::refuted));
  CHECK(result.stories.empty() == enforced);
}

TEST_CASE("a query cannot pass for a goal of the file, or name what is not there") {
  const auto model = document(in_a_row({"a"}, "norm(n, [], [(s, b)])."));
  CHECK_THROWS_WITH(model->goal({"n.feasible", "some_run([])"}), Catch::Contains("takes no query"));
  CHECK_THROWS_WITH(model->goal({"q", "no_run([uses(['state s:w9'])])"}), Catch::Contains("has no state s:w9"));
  CHECK_THROWS_WITH(model->goal({"q", "every_run([fulfils([n]), direct])"}), Catch::Contains("takes neither"));
}

}  // namespace warrant::institutions::samples
