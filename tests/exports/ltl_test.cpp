// `ltl` goals against Spin, which gets the same random program written in Promela by the test, and its own `ltl`
// claims. So neither Warrant's encoder nor its tableau has a part in Spin's verdict. Then the exports of the same
// goals.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <map>

#include "api/prove.hpp"
#include "interpreters/language.hpp"
#include "tests/support/linear_time.hpp"
#include "tests/support/process.hpp"

namespace warrant::testing {
namespace {

// A plan of three actions, and two events, over three beliefs. The second event may be strongly fair.
class TwinPrograms {
 public:
  explicit TwinPrograms(unsigned seed) : dice_(seed), fair_(seed % 2 == 1) {
    std::string busy = "false";
    for (int place = 0; place < 3; ++place) {
      agents += "BeliefUpdates: ";
      const std::string turn = fmt::format("place == {}", place);
      busy += " || " + add_step(fmt::format("a{}", place), turn, "place++; taken = 0");
    }
    agents += "BeliefBase: p, -q, -r\nPlanBase: a0; a1; a2\nEnvironment: ";
    add_step("e", "true", "taken = 0");
    enabled_ = add_step("w", "true", "taken = 1");
    agents += fair_ ? "Fairness: strong w\nProperties:\n" : "Properties:\n";
    // A rest is a step that changes no belief, after which Spin repeats the last state.
    promela = fmt::format(
        "bool p = 1, q, r, taken; byte place;\nactive proctype agent() {{\n  do\n{}"
        "  :: atomic {{ !({}) -> taken = 0; break }}\n  od\n}}\n",
        options_, busy);
  }

  void add_goal(const std::string& name) {
    const auto atom = [&] { return Ltl{"B(" + dice_.word({"p", "q", "r"}) + ')'}; };
    Ltl formula = random_ltl(dice_, atom, 4);
    // Debian's Spin is built without `X`.
    while (formula.text().find("next") != std::string::npos) formula = random_ltl(dice_, atom, 4);
    const std::string claim = formula.text([](const std::string& word) {
      static const std::map<std::string, std::string> words{
          {"~", "!"}, {"&", "&&"}, {"|", "||"}, {"until", "U"}, {"release", "V"}};
      if (word.starts_with("B(")) return word.substr(1);
      return words.contains(word) ? words.at(word) : word;
    });
    agents += fmt::format("  goal {}: ltl {}\n", name, formula.text());
    const std::string fairness = fmt::format("(([] <> {}) -> ([] <> taken)) -> ", enabled_);
    promela += fmt::format("ltl {} {{ {}{} }}\n", name, fair_ ? fairness : "", claim);
  }

  std::string agents;
  std::string promela;

 private:
  // Returns its guard.
  std::string add_step(const std::string& name, const std::string& turn, const std::string& bookkeeping) {
    std::vector<std::string> beliefs{"p", "q", "r"};
    dice_.shuffle(beliefs);
    const bool guarded = dice_.one_in(2);
    const bool wanted = dice_.one_in(2);
    std::string guard = fmt::format("({} && {}{})", turn, guarded && !wanted ? "!" : "", guarded ? beliefs[0] : "true");
    std::vector<std::string> outcomes;
    for (std::size_t count = 1 + dice_.below(2); count > 0; --count) {
      const bool value = dice_.one_in(2);
      outcomes.push_back(fmt::format("{{{}{}}}", value ? "" : "-", beliefs[count]));
      options_ += fmt::format("  :: d_step {{ {} -> {} = {}; {} }}\n", guard, beliefs[count], value, bookkeeping);
    }
    const std::string condition = guarded ? (wanted ? "" : "-") + beliefs[0] : "";
    agents += fmt::format("{{{}}} {} {{{}}}\n", condition, name, fmt::join(outcomes, ", "));
    return guard;
  }

  Dice dice_;
  bool fair_;
  std::string enabled_;
  std::string options_;
};

std::string shell(const Scratch& folder, const std::string& command) {
  const Exit exit = run_program({"sh", "-c", "cd \"$0\" && " + command, folder.path()});
  return exit.out + exit.err;
}

}  // namespace

TEST_CASE("Spin's own ltl claims get Warrant's verdicts") {
  std::map<Verdict, unsigned> counts;
  const unsigned programs = setting("WARRANT_PROGRAMS", 2);
  for (unsigned seed = 0; seed < programs; ++seed) {
    TwinPrograms twins(seed);
    std::vector<GoalRef> goals;
    while (goals.size() < 15) twins.add_goal(goals.emplace_back(GoalRef{fmt::format("g{}", goals.size())}).name);
    INFO(twins.agents << twins.promela);
    const Scratch folder;
    folder.write("twin.pml", twins.promela);
    INFO(shell(folder, "spin -a twin.pml && cc -w -DNOREDUCE -o pan pan.c"));
    const std::unique_ptr<InterpretedModel> model = load(Source::from_text("twin.3apl", twins.agents));
    for (const Result& result : prove(*model, goals, {.jobs = 1})) {
      CAPTURE(result.goal.ref.name, result.reason);
      ++counts[result.verdict];
      CHECK_THAT(shell(folder, "./pan -a -b -n -w12 -N " + result.goal.ref.name),
                 Catch::Contains(result.verdict == Verdict::proved ? "errors: 0" : "errors: 1"));
    }
  }
  CHECK(counts[Verdict::unknown] == 0);
  CHECK(counts[Verdict::proved] >= 2 * programs);
  CHECK(counts[Verdict::refuted] >= 2 * programs);
}

TEST_CASE("the exports carry ltl goals and their assumptions") {
  const auto [file, goal] = GENERATE(table<std::string, std::string>({{"link", "arrives_holds"},
                                                                      {"link", "stays_up_fails"},
                                                                      {"persistence", "settles_holds"},
                                                                      {"toss", "heads_fails"}}));
  CAPTURE(file, goal);
  const bool holds = goal.ends_with("_holds");
  const Scratch folder;
  const std::string source = project_path("tests/cases/ltl/" + file + ".3apl");
  for (const std::string format : {"aiger", "promela", "smtlib", "smv"}) {
    const Exit exit = run_warrant({"export", source, "--goal", goal, "--to", format, "--out", folder.path() / format});
    REQUIRE(exit.status == 0);
    CHECK((exit.err.find("some run meets the assumptions") != std::string::npos) == (file == "link"));
  }
  CHECK_THAT(shell(folder, "berkeley-abc -c 'read_aiger aiger; pdr'"),
             Catch::Contains(holds ? "Property proved" : "was asserted"));
  CHECK_THAT(shell(folder, "spin -a promela && cc -w -o pan pan.c && ./pan -a -b -n -w12"),
             Catch::Contains(holds ? "errors: 0" : "errors: 1"));
  CHECK(shell(folder, "z3 -smt2 smtlib") == (holds ? "sat\n" : "unsat\n"));
}

}  // namespace warrant::testing
