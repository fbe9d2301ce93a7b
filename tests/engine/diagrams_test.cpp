#include <catch2/catch.hpp>

#include "checker/check.hpp"
#include "prover/diagrams/engine.hpp"
#include "prover/diagrams/order.hpp"
#include "prover/tableau.hpp"
#include "prover/tableau/side_search.hpp"
#include "tests/engine/random_system.hpp"

namespace warrant::testing {
namespace {

const Context by_diagrams{.strategies = StrategySet({"diagrams"})};

// Lean and --cross-check read the skeleton alone, so it must have clausal leaves too.
Finding compare_diagrams(const Goal& goal, const Context& context = by_diagrams) {
  Finding finding;
  REQUIRE_NOTHROW(finding = decide_over_system(goal, context));
  REQUIRE(finding.verdict == enumerated_verdict(goal));
  CAPTURE(finding.body);
  std::string clausal;
  REQUIRE_NOTHROW(clausal = rebuild_leaves(goal, finding.verdict, finding.body, {}));
  REQUIRE(accepted(goal, finding.verdict, clausal));
  if (finding.verdict == Verdict::refuted) REQUIRE(finding.trace);
  return finding;
}

std::vector<std::string> numerals(unsigned count) {
  std::vector<std::string> names;
  while (names.size() < count) names.push_back(std::to_string(names.size()));
  return names;
}

// A random graph on the values of three variables, with random pairs, and the goal that every fair run gets somewhere.
// If `more` is set, it has one more edge. Some have a plan with many one-step cycles.
Goal fair_graph(unsigned seed, bool more = false) {
  std::mt19937 random(seed);
  const auto below = [&](std::size_t bound) { return static_cast<std::uint32_t>(random() % bound); };
  auto system = std::make_shared<System>();
  Circuit& circuit = system->circuit;
  const bool planned = seed % 4 == 0;
  const Var plan = system->add_variable("plan", numerals(planned ? 10 : 3));
  const std::array vars{system->add_variable("a"), system->add_variable("b", numerals(3)), plan};
  const auto value = [&](Var var) { return Value{below(circuit.domain_size(var))}; };
  const auto fact = [&](Var var) { return circuit.is(var, value(var)); };
  const auto add = [&](Signal guard, std::vector<Update> updates) {
    system->add_command({std::to_string(system->commands().size()), guard, std::move(updates)}, {"step"});
  };
  const auto add_edge = [&] {
    const Var var = vars[below(3)];
    const Signal guard = circuit.all({fact(vars[below(3)]), ~fact(vars[below(3)])});
    add(guard, {Update::to(var, value(var))});
  };
  for (Value step{1}; planned && step < 10; ++step) {
    const Var var = vars[below(2)];
    add(circuit.all({circuit.is(plan, Value{0}), fact(vars[below(2)])}), {Update::to(plan, step)});
    add(circuit.is(plan, step), {Update::to(plan, Value{0}), Update::to(var, value(var))});
  }
  for (unsigned count = planned ? 2 : 10; count > 0; --count) add_edge();
  for (unsigned count = below(4); count > 0; --count) {
    Fairness& pair = system->fairness.emplace_back(Fairness{"pair", {below(2) == 0 ? top : fact(vars[below(3)])}, {}});
    for (unsigned i = 0; i < 2; ++i) pair.response.by_command[CommandId{below(system->commands().size())}] = top;
  }
  auto formulas = std::make_shared<Formulas>();
  const Formula there = formulas->atom("there", circuit.all({fact(vars[0]), ~fact(vars[1])}));
  const Formula start = formulas->atom("init", exactly(circuit, State(3)));
  const Formula ends = formulas->inevitably(formulas->disjunction({there, formulas->box(formulas->step(), there)}));
  if (more) add_edge();
  return {{"g"}, {}, system, formulas, formulas->implication(start, seed % 2 == 0 ? formulas->always(ends) : ends)};
}

// The text with one word, from the first node on, dropped or changed.
std::string with_a_changed_word(std::string body, std::mt19937& random) {
  const std::size_t first = body.find("group");
  const std::size_t from = body.find_first_of(" \n", first + random() % (body.size() - first - 1)) + 1;
  const std::array<std::string, 5> words{"", ".", "anywhere", "-1", std::to_string(random() % 8)};
  return body.replace(from, body.find_first_of(" \n", from) - from, words[random() % words.size()]);
}

// Two Booleans, whose atoms are the signals 2 and 3.
struct Switches {
  std::shared_ptr<System> system = std::make_shared<System>();
  std::shared_ptr<Formulas> f = std::make_shared<Formulas>();
  Var p = system->add_variable("p");
  Var q = system->add_variable("q");
  Formula q_holds = f->atom("q", system->circuit.is(q));

  void command(const std::string& name, Signal guard, std::vector<Update> updates) const {
    system->add_command({name, guard, std::move(updates)}, {"step"});
  }

  [[nodiscard]] std::string judge(Formula formula, const std::string& nodes, const std::string& descents = "") const {
    const std::string body =
        R"(tableau atom "p" "true" atom "q" "true" )" + nodes + " leaves diagrams . " + descents + " end";
    try {
      checker::Reader reader(body);
      checker::check({{"g"}, {}, system, f, formula}, Verdict::proved, reader);
      return "accepted";
    } catch (const checker::Rejection& rejection) {
      return rejection.what();
    }
  }

  // For `inevitably q`, whose vertices are E = 6, X = 8, N = 10 and Y = 12.
  [[nodiscard]] std::string judge_descent(const std::string& bit, const std::string& descent) const {
    const std::string rank = " rank " + bit + " . ";
    return judge(f->inevitably(q_holds),
                 "group . node 6 -3 group 0 . node 8 1" + rank + "uses 2 . node 12 -3" + rank +
                     "uses 0 3 . node 10 -3" + rank + "uses 1 . root uses 1 .",
                 descent);
  }
};

}  // namespace

TEST_CASE("diagrams alone give random goals the verdict of enumeration") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    Goal goal = random_goal(random);
    goal.shortest = false;
    CAPTURE(seed, to_string(goal.formula));
    compare_diagrams(goal);
  }
}

TEST_CASE("the explorer alone decides random goals and fair graphs, with leaves by diagrams") {
  Statistics statistics;
  const Context by_explorer{.statistics = &statistics, .strategies = StrategySet({"explorer"})};
  std::map<std::string, unsigned> uses;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    Goal goal = seed < 400 ? fair_graph(seed) : random_goal(random);
    goal.shortest = false;
    if (!goal.formula->modal) continue;
    CAPTURE(seed, to_string(goal.formula));
    const Finding finding = compare_diagrams(goal, by_explorer);
    REQUIRE(statistics.counts().at("goals decided by the explorer") == ++uses["goals"]);
    for (const char* word : {"split", "starve", "loop", " set "})
      uses[word] += finding.body.find(word) != std::string::npos ? 1 : 0;
  }
  for (const auto& [word, count] : uses) {
    CAPTURE(word);
    CHECK(count > 0);
  }
}

TEST_CASE("the explorer ranks a long run in binary") {
  auto system = std::make_shared<System>();
  Circuit& circuit = system->circuit;
  std::vector<Signal> ones;
  std::vector<Update> flips;
  while (ones.size() < 7) {
    const Var bit = system->add_variable(std::to_string(ones.size()));
    flips.push_back(Update::to(bit, ~circuit.iff(circuit.is(bit), circuit.all(ones))));
    ones.push_back(circuit.is(bit));
  }
  system->add_command({"count", top, flips}, {"step"});
  auto formulas = std::make_shared<Formulas>();
  const Goal goal{{"g"}, {}, system, formulas, formulas->inevitably(formulas->atom("full", circuit.all(ones)))};
  const Finding finding = compare_diagrams(goal, {.strategies = StrategySet({"explorer"})});
  CHECK(finding.verdict == Verdict::proved);
  CHECK_THAT(finding.explanation.at(1), Catch::StartsWith("rank: 7 bits"));
  const Finding clausal = decide_over_system(goal, {.strategies = StrategySet({"explorer"}), .clausal = true});
  CHECK_THAT(clausal.body, !Catch::Contains("diagrams"));
}

TEST_CASE("diagrams rank random fair graphs, and no text near such a proof passes for a graph where it fails") {
  std::map<std::string, unsigned> uses;
  unsigned forgeries = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const Finding finding = compare_diagrams(fair_graph(seed));
    for (const char* word : {"split", "starve", "anywhere", "loop"})
      uses[word] += finding.body.find(word) != std::string::npos ? 1 : 0;
    const Goal other = fair_graph(seed, true);
    if (enumerated_verdict(other) == finding.verdict) continue;
    REQUIRE_FALSE(accepted(other, finding.verdict, finding.body));
    std::mt19937 random(seed);
    for (int i = 0; i < 20; ++i, ++forgeries)
      REQUIRE_FALSE(accepted(other, finding.verdict, with_a_changed_word(finding.body, random)));
  }
  for (const auto& [word, count] : uses) {
    CAPTURE(word);
    CHECK(count > 0);
  }
  CHECK(forgeries > 200);
}

TEST_CASE_METHOD(Switches, "leaves by diagrams reject each false step of a descent") {
  using Catch::Contains;
  const Signal is_p = system->circuit.is(p);
  command("set", ~is_p, {Update::to(p, top)});
  command("finish", is_p, {Update::to(q, top)});
  CHECK(judge_descent("-2", "cells 1 narrow 0 . .") == "accepted");
  CHECK(judge_descent("-2", "split . .") == "accepted");
  CHECK_THAT(judge_descent("2", "cells 1 narrow 0 . ."), Contains("can rise"));
  CHECK_THAT(judge_descent("-2", "cells 2 ."), Contains("too few bits"));

  command("wait", is_p, {});
  CHECK_THAT(judge_descent("-2", "cells 1 narrow 0 1 2 . ."), Contains("its descent leaves"));
  CHECK_THAT(judge_descent("-2", "split . ."), Contains("its descent leaves"));
  CHECK_THAT(judge_descent("-2", "starve 0 ."), Contains("no fairness pair"));
  system->fairness = {{"to finish", {top}, {bottom, {{CommandId{1}, top}}}},
                      {"to wait", {top}, {bottom, {{CommandId{2}, top}}}},
                      {"never asked", {bottom}, {bottom}}};
  CHECK(judge_descent("-2", "starve 0 .") == "accepted");
  CHECK_THAT(judge_descent("-2", "starve 1 ."), Contains("has a response"));
  CHECK_THAT(judge_descent("-2", "starve 2 ."), Contains("its descent leaves"));
}

TEST_CASE_METHOD(Switches, "leaves by diagrams reject false nodes, and cycles of least nodes with no descent") {
  using Catch::Contains;
  command("flip", top, {Update::to(p, ~system->circuit.is(p))});
  const Formula reaches = f->diamond(f->star(f->step()), q_holds);
  CHECK_THAT(judge(reaches, "group . node 2 1 uses 1 . node 4 1 uses 0 . root uses 0 ."), Contains("its own group"));
  CHECK_THAT(judge(reaches, "group . node 2 1 root uses 0 ."), Contains("does not follow"));
  CHECK_THAT(judge(reaches, "group . node 2 3 root uses 0 ."), Contains("does not cover"));
  CHECK_THAT(judge(f->box(f->step(), q_holds), "group . node 3 1 root uses 0 ."), Contains("does not follow"));
  // Each of two boxes has no cycle of its own.
  CHECK_THAT(judge(f->inevitably(q_holds),
                   "group . node 6 1 group . node 8 1 uses 2 . node 12 1 uses 0 3 4 . node 10 2 uses 1 . "
                   "node 10 -2 uses 1 . root uses 1 .",
                   ". ."),
             Contains("its own group"));
}

TEST_CASE("a command that saves and restarts many variables stays cheap, since each copy is beside its original") {
  constexpr std::uint32_t count = 60;
  auto system = std::make_shared<System>();
  Circuit& circuit = system->circuit;
  for (std::uint32_t i = 0; i < 2 * count; ++i) system->add_variable("v" + std::to_string(i));
  Command save{"save", top, {}};
  std::vector<Signal> agree;
  for (Var var{}; var < count; ++var) {
    system->add_command({"set " + std::to_string(var), top, {Update::to(var, top)}}, {"step"});
    save.updates.push_back(Update::to(var + count, circuit.is(var)));
    save.updates.push_back(Update::to(var, Value{0}));
    agree.push_back(circuit.iff(circuit.is(var), circuit.is(var + count)));
  }
  system->add_command(save, {"save"});
  auto f = std::make_shared<Formulas>();
  const Formula first = f->atom("first", circuit.is(Var{0}));
  const Program considers =
      f->sequence({f->action("save"), f->star(f->step()), f->test(f->atom("agree", circuit.all(agree)))});
  const Formula start = f->atom("init", exactly(circuit, State(2 * count)));
  const Goal goal{
      {"g"}, {}, system, f, f->implication(start, f->always(f->implication(first, f->box(considers, first))))};

  const std::vector<Var> order = diagrams::variable_order(checker::Skeleton(goal), [] {});
  for (std::size_t i = 0; i < order.size(); i += 2) REQUIRE(order[i + 1] == order[i] + count);
  const Finding finding = decide_over_system(goal, by_diagrams);
  CHECK(finding.verdict == Verdict::proved);
  CHECK(finding.explanation.at(0) == "invariant: a decision diagram of about 1.2e+18 states");

  const Context context;
  SideSearch runner(goal, context, decide_by_diagrams, {1, 1});
  CHECK_FALSE(runner.on_work(1000));
  std::optional<Finding> paced;
  for (int slice = 0; slice < 10'000 && !paced; ++slice) paced = runner.on_work(10'000);
  REQUIRE(paced);
  CHECK(paced->body + "end\n" == finding.body);
}

}  // namespace warrant::testing
