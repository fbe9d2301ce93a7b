// Limits and signals hold in every phase. Nothing here is timed: each input would run for minutes without its limit.
#include <catch2/catch.hpp>

#include "logic/limits.hpp"
#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

using Catch::Contains;

std::string limit_case(const std::string& name) {
  return project_path("tests/cases/limits/" + name);
}

// Thirteen pigeons are each owed one of twelve holes.
std::string contract_of_pigeons() {
  constexpr int holes = 12;
  const auto sits = [](int pigeon, int hole) { return "p" + std::to_string(pigeon) + "_" + std::to_string(hole); };
  std::string text;
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    for (int hole = 0; hole < holes; ++hole) text += (hole == 0 ? "O(" : " + ") + sits(pigeon, hole);
    text += ")\n";
  }
  for (int hole = 0; hole < holes; ++hole) {
    for (int pigeon = 0; pigeon <= holes; ++pigeon) text += sits(pigeon, hole) + (pigeon < holes ? " # " : "\n");
  }
  return text;
}

}  // namespace

TEST_CASE("a file that takes too much to read ends with the limit that it passed") {
  const std::string file = GENERATE("broadcast.3apl", "doubling.3apl", "goal_pairs.3apl");
  const Exit exit = run_warrant({"prove", limit_case(file), "--timeout", "1", "--memory", "500"});
  INFO(file);
  CHECK(exit.status >= 2);
  CHECK_THAT(exit.out + exit.err, Contains("limit"));
}

TEST_CASE("an unknown says how far the search got, and shows its counters") {
  const Scratch folder;
  const std::string file = folder.write(
      "a.3apl",
      run_program({"/usr/bin/python3", project_path("bench/families/agent_families.py"), "counter", "50"}).out);
  const Exit exit = run_warrant({"prove", file, "--goal", "endless_fails", "--timeout", "1", "--stats"});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.out, Contains("the search got as far as") && Contains("steps deep"));
  CHECK_THAT(exit.out, Contains("reachability questions"));
}

TEST_CASE("strategies can be chosen or left out, and a wrong name is refused") {
  const auto prove = [](const std::string& names) {
    return run_warrant({"prove", project_path("examples/retry.3apl"), "--stats", "--strategy", names});
  };
  CHECK_THAT(prove("explorer").out, Contains("goals decided by the explorer") && !Contains("regression"));
  CHECK_THAT(prove("ic3,guided,no-guided").out, Contains("searches won by ic3") && !Contains("relaxed plans"));
  CHECK_THAT(prove("no-regression").out, Contains("proved") && !Contains("won by regression"));
  CHECK_THAT(prove("guided").out, Contains("the chosen strategies gave up"));
  for (const std::string wrong : {"ic4", "no-", "ic3,"}) {
    const Exit exit = prove(wrong);
    CHECK(exit.status == 2);
    CHECK_THAT(exit.err, Contains("is no strategy") && Contains("regression, conservative"));
  }
  CHECK_THAT(prove("ic3,no-ic3").err, Contains("every strategy is left out"));
}

TEST_CASE("a simulation heeds the time limit") {
  const Exit exit =
      run_script(R"("$1" simulate "$2" --steps 1000000000 --timeout 1 >/dev/null)", {limit_case("flip.3apl")});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.err, Contains("the time limit of 1 s was reached while simulating"));
}

TEST_CASE("the questions that an analysis makes up share one time limit") {
  const Scratch folder;
  std::string text = contract_of_pigeons();
  for (int clause = 0; clause < 500; ++clause) text += "[go]F(a" + std::to_string(clause) + ")\n";
  const Exit exit = run_warrant({"analyse", folder.write("a.cl", text), "--timeout", "1", "--jobs", "1"});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.out + exit.err, Contains("the time limit of 1 s was reached"));
}

TEST_CASE("a monitor that reaches its limit prints the incidents so far, as one whole object") {
  const Scratch folder;
  const Exit exit = run_script(R"((echo steal; yes pay) | "$1" monitor "$2" --json --timeout 1)",
                               {folder.write("a.cl", "[1*]F(steal) [1*]P(pay)")});
  CHECK(exit.status == 3);
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  CHECK(output.at("events").size() == 1);
  CHECK(output.at("error") == "a limit was reached");
}

TEST_CASE("a report is written even if its model is too large to draw") {
  const Scratch folder;
  run_warrant({"report", folder.write("a.cl", contract_of_pigeons()), "--timeout", "1", "--out", folder.path()});
  CHECK_THAT(read_text(folder.path() / "index.html"), Contains("\"a.conflict_free\">"));
}

TEST_CASE("a short certificate of a long trace heeds the time limit, in the checker and in a rerun") {
  const Exit checked = run_checker({limit_case("flip.3apl"), limit_case("flip.cert"), "--timeout", "1"});
  CHECK(checked.status == 3);
  CHECK_THAT(checked.err, Contains("the time limit of 1 s was reached while checking"));

  const Scratch folder;
  folder.write("flip.g.cert", read_text(limit_case("flip.cert")));
  const Exit rerun =
      run_warrant({"prove", limit_case("flip.3apl"), "--out", folder.path(), "--timeout", "0.3", "--json"});
  CHECK_THAT(goal_named(rerun, "g")["reason"], Contains("time limit of 0.3 s"));
}

TEST_CASE("hard goals do not keep an easy one waiting, and SIGTERM prints the verdicts so far") {
  const Scratch folder;
  const std::string hard = pigeonhole();
  const std::string file = folder.write("a.pdl", "goal one: " + hard + "\ngoal two: " + hard + "\ngoal easy: p -> p");
  const std::string command = GENERATE("prove", "report");
  const Exit exit = run_script(R"(mkdir "$3"; "$1" "$4" "$2" --jobs 1 --timeout 200 --out "$3" &
      if [[ $4 == prove ]]; then until [[ -e $3/a.easy.cert ]]; do sleep 0.02; done; else sleep 1; fi
      kill -TERM $!; wait $!)",
                               {file, folder.path() / "out", command});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.out + exit.err, Contains("interrupted") && !Contains("time limit"));
  if (command == "prove") CHECK_THAT(exit.out, Contains("proved   easy"));
  CHECK(!std::filesystem::exists(folder.path() / "out/verify.sh"));
}

TEST_CASE("the memory of a process is the least that its control groups allow") {
  const Scratch root;
  for (const char* folder : {"slice/job/step", "memory/jobs/7"}) create_directories(root.path() / folder);
  root.write("slice/memory.max", "4000\n");
  root.write("slice/job/memory.max", "3000\n");
  root.write("slice/job/step/memory.max", "max\n");
  root.write("memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("memory/jobs/7/memory.limit_in_bytes", "2000\n");
  const auto limit = [&](const std::string& membership) {
    return control_group_limit(root.write("membership", membership).c_str(), root.path().c_str());
  };
  CHECK(limit("0::/slice/job/step\n") == 3000);
  CHECK(limit("5:cpu,cpuacct:/slice\n4:memory:/jobs/7\n0::/\n") == 2000);
  CHECK(limit("0::/\n") == SIZE_MAX);
}

}  // namespace warrant::testing
