// What a refutation says in each language, and `simulate --replay`.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <set>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

using Catch::Contains;
using Lines = std::vector<std::string>;

constexpr const char* workshop = R"(Domains: n = 1..4, doors = 1
Predicates: edge(n, n), reach(n)
BeliefBase: edge(1, 2), edge(2, 1), edge(2, 3), one_of {key}, {}
  reach(1) :- true.
  reach(Y) :- reach(X), edge(X, Y).
agent worker {
  BeliefUpdates: {} toss {{a}, {b}}, {} link {{edge(3, 4)}}, {key} open {{opened}}
  PlanBase: toss; link; open
}
agent keeper { BeliefUpdates: {received(boss, go)} hand {{key}} PlanBase: hand }
agent boss { PlanBase: (reach(X) and X > 4 * doors)?; Send(keeper, go) }
agent idler { BeliefUpdates: {tired} nap {{}}, {} dream {{tired}} PlanBase: nap; dream }
Properties:
  goal either: init -> inevitably B(worker, a) | inevitably B(worker, b)
  goal near: init -> always forall X in 3..4: B(worker, a) -> ~B(reach(X) and X > 3)
  goal opens: init -> always (B(worker, a) -> inevitably B(worker, opened))
  goal lives: init -> always ~halted
  goal stays: init -> always B(edge(1, 2))
)";

nlohmann::json refutation(const std::string& name, const std::string& text, const std::string& goal) {
  const Scratch folder;
  const Exit exit = run_warrant({"prove", folder.write(name, text), "--json", "--notes", "0", "--goal", goal});
  CAPTURE(exit.err);
  return goal_named(exit, goal).at("counterexample");
}

std::string ending_text_of(const nlohmann::json& path) {
  std::string text;
  for (const nlohmann::json& line : path.at("ending")) text += line.get<std::string>() + '\n';
  return text;
}

std::set<int> lines_at(const nlohmann::json& places) {
  std::set<int> lines;
  for (const nlohmann::json& place : places) lines.insert(place.at("line").get<int>());
  return lines;
}

Lines facts_in(const nlohmann::json& state, const nlohmann::json& owner, const std::string& name) {
  for (const nlohmann::json& part : state) {
    if (part.at("owner") == owner && part.at("name") == name) return part.at("facts");
  }
  throw std::runtime_error("the state has no part " + name);
}

}  // namespace

TEST_CASE("a refutation ends with the failing instance, and derives its beliefs from stored ones", "[evidence]") {
  const nlohmann::json path = refutation("a.3apl", workshop, "near");
  CHECK(path["ending"] ==
        Lines{"`B(worker, a) -> ~B(reach(4) and 4 > 3)` is false:", "  worker believes `a` (since step 1)",
              "  `reach(4)` is believed, by the rule on line 5", "    `reach(3)` is believed, by the rule on line 5",
              "      `reach(2)` is believed, by the rule on line 5",
              "        `reach(1)` is believed, by the rule on line 4", "        `edge(1, 2)` is believed",
              "      `edge(2, 3)` is believed", "    `edge(3, 4)` is believed (since step 2)"});
  CHECK(lines_at(path["blamed"]) == std::set{4, 5, 15});
  const nlohmann::json& last = path["steps"].at(1);
  CHECK(last["actor"] == "worker");
  CHECK(lines_at(last["places"]) == std::set{7, 8});
  CHECK(facts_in(path["first_state"], nullptr, "derived beliefs").size() == 3);
  CHECK(facts_in(last["state"], nullptr, "derived beliefs").size() == 4);
  CHECK(facts_in(last["state"], "worker", "plan") == Lines{"open"});
}

TEST_CASE("a failing instance shows the comparison that is false", "[evidence]") {
  const std::string program =
      "BeliefBase: p(1), p(2)\nProperties: goal g: init -> forall X, Y in 1..2: B(p(X)) -> X <= Y";
  CHECK(refutation("a.3apl", program, "g").at("ending")[0] == "`B(p(2)) -> (2 <= 1)` is false:");
}

TEST_CASE("a refutation blames just the blocked plans that stand in the way of its goal", "[evidence]") {
  const std::string waiting = ending_text_of(refutation("a.3apl", workshop, "opens"));
  CHECK_THAT(waiting, Contains("worker's plan is blocked") && Contains("keeper's plan is blocked") &&
                          Contains("boss's plan is blocked") && Contains("`1 > 4` is false") && !Contains("idler"));
  CHECK_THAT(waiting, Contains("`B(worker, opened)` never holds"));
  CHECK_THAT(ending_text_of(refutation("a.3apl", workshop, "lives")), Contains("idler's plan is blocked"));
}

TEST_CASE("a refutation shows each path of its reason", "[evidence]") {
  const nlohmann::json first = refutation("a.3apl", workshop, "either");
  const nlohmann::json& second = first["other_paths"].at(0);
  CHECK(first["other_paths"].size() == 1);
  CHECK(first["title"] == "`inevitably B(worker, a)` is false");
  CHECK(second["title"] == "`inevitably B(worker, b)` is false");
  CHECK(first["steps"][0]["changes"] == Lines{"+worker.b"});
  CHECK(second["steps"][0]["changes"] == Lines{"+worker.a"});
  CHECK(first["first_state"] == second["first_state"]);
}

TEST_CASE("a long trace keeps its loop and its end", "[evidence]") {
  std::string text;
  std::string lower;
  std::string cleared;
  for (int bit = 0; bit < 14; ++bit) {
    const std::string name = "b" + std::to_string(bit);
    text += fmt::format("Environment: {{{0}-{1}}} set{1} {{{{{2}{1}}}}}\n", lower, name, cleared);
    lower += name + ", ";
    cleared += "-" + name + ", ";
  }
  text += "goal low: init -> always ~B(b13 and b12)\n";
  const nlohmann::json path = refutation("a.3apl", text, "low");
  CHECK(path["length"] == 12'288);
  CHECK(path["steps"].size() == 10'100);
  CHECK(path["steps"].back()["number"] == 12'288);
  CHECK(facts_in(path["steps"].back()["state"], nullptr, "beliefs") == Lines{"b12", "b13"});
  CHECK_THAT(ending_text_of(path), Contains("`b12` is believed (since step 12288)"));

  text += "Environment: {" + lower.substr(0, lower.size() - 2) +
          "} again {{-b0}}\nFairness: weak environment\ngoal ends: init -> inevitably halted\n";
  const Scratch folder;
  CHECK_THAT(run_warrant({"prove", folder.write("a.3apl", text), "--notes", "0", "--goal", "ends"}).out,
             Contains("more steps") && Contains("repeat for ever\n         16383. ") && Contains("back to step 16383"));
}

TEST_CASE("a contract's conflict has its clauses, its parties and its norms at each step", "[evidence]") {
  const nlohmann::json path =
      refutation("a.rcl", "[{buyer,shop}order]{shop,buyer}O(ship);\n{shop,buyer}P(ask);\n[1]{shop,buyer}F(ship);\n",
                 "conflict_free");
  CHECK(lines_at(path["blamed"]) == std::set{1, 3});
  const nlohmann::json& step = path["steps"].at(0);
  CHECK(step["messages"].at(0) == nlohmann::json{{"from", "buyer"}, {"to", "shop"}, {"text", "order"}});
  CHECK(step["actor"] == "buyer");
  CHECK(lines_at(step["places"]) == std::set{1, 3});
  CHECK(facts_in(path["first_state"], "line 3", "in force").empty());
  CHECK(facts_in(step["state"], "line 3", "in force").size() == 1);
}

TEST_CASE("a FIEVeL refutation names the individuals for which its goal fails", "[evidence]") {
  const std::string text = read_text(project_path("examples/property.fievel")) +
                           "goal buys: AG forall a in AID: happens(request(actor=a)) -> AX assigned(owner(subject=a))\n"
                           "goal owns: forall a in AID: EX assigned(possessor(subject=a))\n"
                           "goal keeps: AG forall o in owner: assigned(possessor(subject=o.subject, good=o.good))\n";
  const nlohmann::json buys = refutation("a.fievel", text, "buys");
  CHECK_THAT(ending_text_of(buys), Contains("for a = bob:\n    `request(actor=bob)` has just happened") &&
                                       Contains("for a = bob:\n    `owner(subject=bob)` is not assigned"));
  CHECK(buys["steps"].at(0)["actor"] == "bob");
  CHECK(facts_in(buys["steps"][0]["state"], nullptr, "proposed").size() == 1);
  CHECK_THAT(ending_text_of(refutation("a.fievel", text, "owns")), Contains("is true, for a = bob"));
  CHECK_THAT(ending_text_of(refutation("a.fievel", text, "keeps")),
             Contains("is false:\n  for o = owner(subject=alice, good=book):\n"
                      "    `possessor(subject=alice, good=book)` is not assigned (since step 2)"));
}

TEST_CASE("a countermodel says where each part of its goal fails", "[evidence]") {
  const Scratch folder;
  CHECK_THAT(run_warrant({"prove", folder.write("a.pdl", "goal g: [a]p -> [a; a]p\n")}).out,
             Contains("`[a]p` is true in w0") && Contains("`[a ; a]p` is false in w0, by the path w0, w"));
}

TEST_CASE("a certificate is replayed with its own parameters, as far as the user goes", "[evidence]") {
  const Scratch folder;
  const std::string source = folder.write("a.3apl", workshop);
  const std::filesystem::path out = std::filesystem::path(source).parent_path() / "out";
  const Exit proved = run_warrant({"prove", source, "-D", "doors=2", "--json", "--notes", "0", "--out", out});
  const auto replay = [&](const std::string& goal, Lines options = {}, const std::string& input = {}) {
    options.insert(options.begin(), {"simulate", source, "--replay", goal_named(proved, goal).at("certificate")});
    return run_warrant(options, input);
  };
  CHECK(nlohmann::json::parse(replay("opens", {"--json"}).out)["counterexample"] ==
        goal_named(proved, "opens")["counterexample"]);
  CHECK_THAT(replay("either").out, Contains("path 2 of 2") && Contains("never holds"));
  CHECK_THAT(replay("near", {"--steps", "1"}).out, Contains("worker, plan: link; open") && !Contains("is false"));
  CHECK_THAT(replay("near", {"-i"}, "\nb\nq\n").out,
             Contains("1. worker: toss") && !Contains("2. worker") && Contains("worker, plan: toss; link; open"));
  CHECK_THAT(replay("near", {"-i"}, "2\n").out, Contains("2. worker: link") && Contains("is false"));
  CHECK_THAT(replay("stays").err, Contains("has no path"));
  CHECK_THAT(replay("near", {"-D", "doors=3"}).err, Contains("was not made with -D doors=3"));
  CHECK(replay("near", {"--choose", "1"}).status == 2);

  std::string changed = workshop;
  std::ignore = folder.write("a.3apl", changed.replace(changed.find("edge(3, 4)"), 10, "edge(4, 4)"));
  const Exit stale = replay("near");
  CHECK(stale.status == 2);
  CHECK_THAT(stale.err, Contains("is rejected"));
}

}  // namespace warrant::testing
