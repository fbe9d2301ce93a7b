// Certified verdicts on contracts, against known answers and against search on the interpreter.
#include <catch2/catch.hpp>
#include <set>

#include "analysis/clashes.hpp"
#include "analysis/contracts/analyse.hpp"
#include "interpreters/contracts/slips.hpp"
#include "tests/contracts/support.hpp"
#include "tests/support/process.hpp"
#include "tests/support/shared.hpp"

namespace warrant::contracts::testing {
namespace {

ProveOptions alone() {
  return {.timeout = 60, .jobs = 1};
}

Result decided(InterpretedModel& model, const std::string& goal = "conflict_free") {
  Result result = std::move(prove(model, {{goal}}, alone()).front());
  INFO(result.reason);
  REQUIRE(result.certified);
  return result;
}

std::string ending_of(const Result& result) {
  std::string text;
  for (const std::string& line : result.stories.at(0).ending) text += line + '\n';
  return text;
}

std::string conflict_in(const std::string& text) {
  return ending_of(decided(*model_of(text)));
}

// "kind:line" for each observation, each of which must be certified if it has a goal.
std::string outline_of(const Analysis& analysis) {
  CHECK(analysis.undecided.empty());
  std::string text;
  for (const Observation& observation : analysis.observations) {
    if (observation.evidence) CHECK(observation.evidence->certified);
    text += (text.empty() ? "" : " ") + observation.kind;
    if (observation.span.source) text += ':' + std::to_string(observation.span.line());
  }
  return text;
}

std::string findings_in(const std::string& text) {
  return outline_of(analyse(*model_of(text), alone()));
}

std::string answers_to(const std::string& text, const Queries& queries) {
  return outline_of(answer(*model_of(text), queries, alone()));
}

std::string revision(const std::string& old, const std::string& revised) {
  const warrant::testing::Scratch scratch;
  return outline_of(
      answer(*model_of(revised, scratch.path() / "new.cl"), {.against = scratch.write("old.cl", old)}, alone()));
}

}  // namespace

TEST_CASE("the public contracts get their known verdicts, also in English", "[shared]") {
  const auto folder = warrant::testing::shared_path("public/contracts");
  if (!folder) return;
  for (const Expected& row : expectations(*folder)) {
    std::vector files{row.file};
    if (row.file.extension() == ".xml") files.push_back(std::filesystem::path(row.file).replace_extension(".anacon"));
    for (const std::filesystem::path& file : files) {
      INFO(file);
      const Result result = decided(*model_of(warrant::testing::read_text(file), file));
      REQUIRE(to_string(result.verdict) == row.verdict);
      if (row.steps) CHECK(result.trace->moves.size() == *row.steps);
    }
  }
}

TEST_CASE("on random contracts, verdicts and trace lengths are those of the interpreter") {
  std::array<std::size_t, 2> conflicts{};
  std::array<std::size_t, 2> entailments{};
  for (unsigned seed = 0; seed < 250; ++seed) {
    RandomContracts random(seed);
    std::string text = random.contract();
    text += "goal g: " + random.goal();
    INFO("seed " << seed << '\n' << text);
    const auto model = model_of(text);
    const Result conflict = decided(*model);
    const std::optional<std::size_t> distance = distance_to_conflict(model->contract());
    REQUIRE((conflict.verdict == Verdict::refuted) == distance.has_value());
    if (distance) REQUIRE(conflict.trace->moves.size() == *distance);
    ++conflicts.at(distance ? 1 : 0);
    const ClauseId goal = model->contract().goals[0].clause;
    const bool entailed = entails_by_search(model->contract(), goal) && permits_by_search(model->contract(), goal);
    REQUIRE((decided(*model, "g").verdict == Verdict::proved) == entailed);
    ++entailments.at(entailed ? 1 : 0);
  }
  CHECK(std::ranges::min(conflicts) > 50);
  CHECK(std::ranges::min(entailments) > 50);
}

TEST_CASE("a conflict has a kind and a minimal set of norms") {
  CHECK(conflict_in("x: O(a)\nO(b)\ny: F(a)") ==
        "conflict: obliged and forbidden\n  O(a) (x, line 1)\n  F(a) (y, line 3)\n");
  CHECK(conflict_in("P(a + b)\nF(b)") ==
        "conflict: permitted and forbidden\n  P(a + b) (line 1), as it permits b\n  F(b) (line 2)\n");
  CHECK(conflict_in("O(a) ^ O(b)\na # b") ==
        "conflict: two obligations that exclude each other\n  O(a) (line 1)\n  O(b) (line 1)\n  a # b (line 2)\n");
  CHECK_THAT(conflict_in("O(a) ^ P(b)\na # b"),
             Catch::StartsWith("conflict: an obligation that excludes a permission"));
  CHECK_THAT(conflict_in("F(a & b) ^ O(a) ^ O(c) ^ O(b)"),
             Catch::StartsWith("conflict: 3 norms") && !Catch::Contains("O(c)"));
  CHECK_THAT(conflict_in("O(a)\n[b*]false"), Catch::Contains("false from the start\n  [b*]false (line 2)"));
  CHECK(decided(*model_of("[a]O(c) ^ [b]F(c) ^ P(d)")).stories.at(0).steps.at(0).title == "a & b");
}

TEST_CASE("entailment looks at infinite traces only") {
  const auto verdict = [](const std::string& text) { return decided(*model_of(text), "g").verdict; };
  CHECK(verdict("[a][1][1]false\ngoal g: F(a)") == Verdict::proved);
  CHECK(verdict("[a][1][b]false\ngoal g: F(a)") == Verdict::refuted);
  CHECK(verdict("O(a)_O(fine)\ngoal g: O(a)") == Verdict::refuted);
  CHECK(verdict("O(a)\na # b\ngoal g: F(b)") == Verdict::proved);
}

TEST_CASE("a goal's permission needs a compliant step wherever it is in force") {
  const auto ending = [](const std::string& text) {
    const Result result = decided(*model_of(text), "g");
    return result.verdict == Verdict::proved ? "proved"
                                             : std::to_string(result.trace->moves.size()) + ": " + ending_of(result);
  };
  CHECK(ending("F(a)_O(b)\ngoal g: P(a)") ==
        "0: P(a) (g, line 2) is in force, but no compliant step holds a, because of:\n  F(a) (line 1)\n");
  CHECK(ending("F(a)\ngoal g: [1]P(a)") == "proved");
  CHECK(ending("[1*]O(a + b)\na # b\ngoal g: [1*]P(a + b . a)") == "proved");
  CHECK_THAT(ending("[a]F(b)\ngoal g: P(a . b)"), Catch::StartsWith("1: P(b)"));
  CHECK_THAT(ending("F(b)\ngoal g: P(a + b)"), Catch::Contains("holds b"));
  CHECK_THAT(ending("[1*][c]O(b)\na # b\ngoal g: [1][1][1*]P(a)"),
             Catch::StartsWith("2: ") && Catch::Contains("b # a"));
  CHECK_THAT(ending("[a]O(0)\ngoal g: F(a) ^ [a]P(1)"), Catch::Contains("no compliant step is left"));
  CHECK_THAT(ending("[1*]O(b)\ngoal g: P(a) ^ F(a)"), Catch::Contains("the goal is violated by step 1"));
  CHECK_THAT(refusal_of("F(a) F(b)\ngoal g: P(a) or P(b)"), Catch::Contains("a goal of its own"));
  CHECK_THAT(refusal_of("F(a)\ngoal g: P(a . 0)"), Catch::Contains("no step could start it"));
}

TEST_CASE("a goal whose norm never comes into force is noted as vacuous") {
  const auto notes = [](const std::string& text) {
    const auto model = model_of(text);
    std::string found;
    for (const Probe& probe : model->probes(model->goal({"g"}), Verdict::proved)) {
      const Result result = std::move(prove(*model, {probe.question}, alone()).front());
      REQUIRE(result.certified);
      CHECK(probe.vacuity);
      if (result.verdict == probe.when) found += probe.note;
    }
    return found;
  };
  CHECK_THAT(notes("[1*]F(steal)\ngoal g: [steal]O(ship)"), Catch::StartsWith("O(ship) (g, line 2) holds vacuously"));
  CHECK(notes("[1*][pay]O(ship)\ngoal g: [pay]O(ship)_O(fine)").empty());
  CHECK_THAT(notes("[1]O(0)\ngoal g: O(a)"), Catch::Contains("entails anything"));
  CHECK_THAT(notes("[a][1][1]false\ngoal g: [a]O(b)"), Catch::StartsWith("O(b) (g, line 2) holds vacuously"));
  CHECK_THAT(notes("F(a)\ngoal g: [O(a)?]O(b)"), Catch::Contains("[O(a)?]O(b)"));
  CHECK_THAT(notes("F(a)\ngoal g: [([1*]F(a))?]O(b)"), Catch::Contains("holds vacuously"));
  CHECK_THAT(notes("F(a) O(c)\ngoal g: O(c) ^ ([a]O(b) or O(b))"), Catch::Contains("holds vacuously"));
  CHECK_THAT(notes("[a]F(b)\ngoal g: [a][b]P(c)"), Catch::StartsWith("P(c)"));
  CHECK(notes("O(b)\ngoal g: [O(a)?]O(b)").empty());
  CHECK(notes("O(a)_[b]O(c)\ngoal g: O(a)_[b]O(c)").empty());
  CHECK(notes("[a]O(b)\ngoal g: [a]O(b) or [a]O(c)").empty());
  CHECK(notes("F(a)\ngoal g: [a]false").empty());
}

TEST_CASE("every clash is listed, even one that another always hides") {
  const auto model = model_of("O(a)\nF(a)\nO(b)_true\nF(b)_true\nP(b)\n[c]O(d)");
  const Result first = decided(*model);
  const std::vector<Result> rest = further_clashes(*model, first, alone());
  REQUIRE(rest.size() == 3);
  CHECK(rest.back().verdict == Verdict::proved);
  std::set<std::vector<std::size_t>> lines;
  for (const Result* result : {&first, rest.data(), &rest[1]}) {
    std::vector<std::size_t> clash;
    for (const ClauseId norm : model->replayed(result->goal, *result->trace).culprits)
      clash.push_back(model->contract().clauses[norm].span.line());
    lines.insert(clash);
  }
  CHECK(lines == std::set<std::vector<std::size_t>>{{1, 2}, {3, 4}, {4, 5}});
}

TEST_CASE("the analyses find the thesis's examples, and no more") {
  CHECK(findings_in("F(a)\n[a]O(b)_O(c)\n[b]O(b)") == "dead_norm:2");
  CHECK(findings_in("[a]O(b)\n[a & b]O(b)") == "superfluous:2");
  CHECK(findings_in("[a](O(b) ^\nO(b))") == "superfluous:2");
  CHECK(findings_in("[a]O(b)\n[b]O(b)") == "overlap:2");
  CHECK(findings_in("[a]F(b + c)\n[b]F(c)") == "overlap:2");
  CHECK(findings_in("[a]O(c)\n[!a]O(c)").empty());
  CHECK(findings_in("O(a + b)\nF(a)") == "weak_conflict:1");
  CHECK(findings_in("O(a.b + a.c)\n[1]F(c)") == "weak_conflict:1");
  CHECK(findings_in("[a]O(c)\n[b]F(c)") == "conflict:1");
  CHECK(findings_in("[1*][x]O(y)\n[1*][x]F(y)\n[1]O(x)") == "conflict:1 unsatisfiable:1");
  CHECK(findings_in("[order]O(deliver)\n[1][delive]O(pay)") == "typo:2");
  // No trace violates these, yet each says something.
  CHECK(findings_in("P(a)\nO(b)_true").empty());
  CHECK(findings_in("P(a + b)\nP(a)") == "superfluous:2");
}

TEST_CASE("every analysis of a random contract is decided, and confirmed by the interpreter") {
  std::set<std::string> kinds;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::string text = RandomContracts(seed).contract();
    INFO("seed " << seed << '\n' << text);
    const Analysis analysis = analyse(*model_of(text), alone());
    for (const Result& result : analysis.undecided) FAIL(result.goal.ref.query << ": " << result.reason);
    for (const Observation& observation : analysis.observations) kinds.insert(observation.kind);
  }
  CHECK(kinds.size() >= 5);
}

TEST_CASE("slips are told from siblings and opposites") {
  CHECK(looks_like_slip("reqest", "request"));
  CHECK(looks_like_slip("openCheckin", "openCheckIn"));
  CHECK(looks_like_slip("send_bill", "sendBill"));
  CHECK(looks_like_slip("{p,q}recieve", "{p,q}receive"));
  CHECK_FALSE(looks_like_slip("request1", "request2"));
  CHECK_FALSE(looks_like_slip("payA", "payB"));
  CHECK_FALSE(looks_like_slip("unsubscribed", "subscribed"));
  CHECK_FALSE(looks_like_slip("GET", "SET"));
  CHECK_FALSE(looks_like_slip("order_selected", "order_rejected"));
  CHECK_FALSE(looks_like_slip("login", "logout"));
  CHECK_FALSE(looks_like_slip("{p,q}receive", "{p,r}receive"));
}

TEST_CASE("queries start from the history") {
  const std::string contract = "[a]O(b)_O(fine)\n[a & c]F(b)_true\n[d][1]O(0)\nF(e)\n[e]O(fine)";
  CHECK(answers_to(contract, {.obliged = {"fine"}}) == "obliged:1 never_obliged:5");
  CHECK(answers_to(contract, {{"fine"}, {"a; b"}}) == "never_obliged:1 never_obliged:5");
  CHECK(answers_to(contract, {.history = {"a"}}) == "way_out");
  CHECK(answers_to(contract, {.history = {"a & c"}}) == "breach_ahead way_out");
  CHECK(answers_to(contract, {.history = {"d"}}) == "breach_ahead doomed");
  CHECK(answers_to(contract, {.history = {"a", "-", "-"}}) == "violated:1");
  CHECK_THROWS_WITH(answers_to(contract, {.obliged = {"fien"}}), Catch::Contains("did you mean `fine`?"));
}

TEST_CASE("a revision is equivalent, stricter or looser") {
  CHECK(revision("[a]O(c) ^ [b]O(c)", "[a + b]O(c)") == "equivalent allows_no_more allows_no_less");
  CHECK(revision("O(a)", "O(a & b)") == "stricter allows_no_more newly_forbidden");
  CHECK(revision("O(a & b)", "O(a)") == "looser allows_no_less newly_allowed");
  CHECK(revision("O(a)", "O(b)") == "incomparable newly_allowed newly_forbidden");
  CHECK(revision("O(a + b)", "O(a + b)\na # b") == "stricter allows_no_more newly_forbidden");
  CHECK(revision("O(a) ^ P(b)", "O(a)") == "same_violations allows_no_more allows_no_less norm_dropped");
}

TEST_CASE("a query names its question exactly") {
  const auto model = model_of("x: O(a + b)\ngoal g: O(a)");
  CHECK(model->goal({"q", R"q(open clause "x: O(a + b)" step "a")q"}).description.starts_with("wherever O(a + b)"));
  CHECK_THROWS_WITH(model->goal({"conflict_free", "doomed"}), Catch::Contains("takes no query"));
  CHECK_THROWS_WITH(model->goal({"q", "never-in-force"}), Catch::Contains("malformed"));
  CHECK_THROWS_WITH(model->goal({"q", R"q(never-in-force clause "g: O(a)")q"}), Catch::Contains("means nothing"));
  CHECK_THROWS_WITH(model->goal({"q", "entails"}), Catch::Contains("no question"));
}

TEST_CASE("a query has nothing that would make its goal differ from its description") {
  const auto model = model_of("x: O(a & b)\ny: [a]F(c) ^ [b]O(c)");
  for (const char* query :
       {R"(conflict-free after "a & b")", R"(respelt step "a" "b" after "a & b")", R"(doomed after "b & a")",
        R"q(superfluous clause "x: O(a & b)" after "a & b")q", R"q(never-obliged clause "x: O(a & b)" step "b" "a")q",
        R"q(open clause "x: O(a & b)" step "a" "a")q", "doomed reversed", R"(doomed text "a")"}) {
    INFO(query);
    CHECK_THROWS_WITH(model->goal({"q", query}), Catch::Contains("malformed"));
  }
  CHECK_THROWS_WITH(model->goal({"q", R"q(never-in-force clause "y: [a]F(c) ^ [b]O(c)")q"}),
                    Catch::Contains("no norm"));
}

TEST_CASE("a history is read exactly, even if a phrase holds the name of another action") {
  const warrant::testing::Scratch scratch;
  scratch.write("t.goals", "goal g: F(D)");
  const auto source = Source::from_file(
      scratch.write("t.anacon", "[clauses]{R & D & QA} may pay {x}[/clauses][contradictions][/contradictions]"));
  InterpretedContract model(source, {.goals_file = "t.goals"});
  const Question question{.kind = Question::Kind::doomed, .history = {{0}, {}, {0, 1}, {1}}};
  CHECK(question_of(model.contract(), reference(model.contract(), "q", question)).history == question.history);
}

TEST_CASE("the checker rebuilds each generated goal, and rejects its certificate for another contract") {
  const warrant::testing::Scratch scratch;
  const std::string source = scratch.write("new.cl", "F(a)\n[a]O(b)\nO(c + a)\n[c]F(a)\n[c & b]F(a)");
  const std::string old = scratch.write("old.cl", "F(a)");
  const std::string out = scratch.path() / "out";
  CHECK(warrant::testing::run_warrant({"analyse", source, "--out", out}).status == 1);
  CHECK(warrant::testing::run_warrant({"analyse", source, "--against", old, "--after", "c", "--out", out}).status == 1);
  std::vector<std::string> arguments{source};
  for (const auto& entry : std::filesystem::directory_iterator(out)) arguments.push_back(entry.path());
  CHECK(arguments.size() > 10);
  CHECK(warrant::testing::run_checker(arguments).status == 0);
  scratch.write("new.cl", "F(a)_true\n[a]O(b)\nO(c + a)\n[c]F(a)\n[c & b]F(a)");
  CHECK(warrant::testing::run_checker({source, out + "/new.dead_1.cert"}).status == 1);
  CHECK(warrant::testing::run_checker({source, out + "/new.revision_1.cert"}).status == 1);
}

}  // namespace warrant::contracts::testing
